#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/core/function_ref.hpp"
#include "kernels/points/method.hpp"
#include "reference/spots.hpp"
#include "skerry/seed.hpp"

namespace skerry {

struct MaximalTile {
  Seed seed;
  const reference::DiskGrid& grid;
  Window core;
  /// For each cell of the core, by rows of `stride`: 1 if it has a point and 0 if not, and where.
  std::uint32_t* counts;
  reference::Spot* spots;
  std::size_t stride;
};

/// Each tile first tries a halo of `first_halo` cells, 2 or more. Only the time depends on it.
void generate_maximal(const Request& request, std::int64_t first_halo, PointSink& sink);

/// Sorts by the high words, which are random, in linear time. Equal ones go by `goes_before`.
/// `spare` has room for as many keys.
void sort_random_keys(std::span<std::uint64_t> keys, std::uint64_t* spare,
                      FunctionRef<bool(std::uint64_t, std::uint64_t)> goes_before);

}  // namespace skerry

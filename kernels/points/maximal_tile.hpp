#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/core/function_ref.hpp"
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

/// Sorts by the high words, which are random, in linear time. Equal ones go by `goes_before`.
/// `spare` has room for as many keys.
void sort_random_keys(std::span<std::uint64_t> keys, std::uint64_t* spare,
                      FunctionRef<bool(std::uint64_t, std::uint64_t)> goes_before);

}  // namespace skerry

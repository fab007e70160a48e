#pragma once

// What the endless methods share. A method only says which cells have a point; the code behind
// this header cuts the box into pieces, clips them to the box, and writes the points in order.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/core/function_ref.hpp"
#include "kernels/points/pieces.hpp"

namespace skerry {

/// A closed range on one axis, in units of 2^-32 cells: the high word is a cell, and the low word
/// is a hash that places a point in it.
struct FixedRange {
  std::int64_t first;
  std::int64_t last;

  [[nodiscard]] std::int64_t first_cell() const { return first >> 32; }
  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>((last >> 32) - first_cell() + 1);
  }
  /// The part in `count` cells, from `skip` cells after the first.
  [[nodiscard]] FixedRange part(std::size_t skip, std::size_t count) const;
};

struct FixedBox {
  FixedRange x;
  FixedRange y;

  [[nodiscard]] Window cells() const {
    return {x.first_cell(), y.first_cell(), x.cells(), y.cells()};
  }
};

/// Where a cell's point is.
struct Placement {
  Seed seed;
  double side;
  /// The salt of candidate 0's x.
  std::uint32_t salt;
  /// At the cell's centre instead.
  bool centred = false;
  std::size_t candidates = 1;

  [[nodiscard]] bool has_candidates() const { return candidates > 1; }
};

/// The cells of one piece that have a point.
struct Selection {
  FixedBox bounds;
  /// Between bands of `kept`, and between rows of `winners`. A multiple of kMaxLanes.
  std::size_t stride;
  /// Bit (row % 32) of kept[row / 32 * stride + column]. Bits past the bounds mean nothing.
  std::uint32_t* kept;
  /// Each kept cell's candidate, if the placement has candidates.
  std::uint8_t* winners;
};

/// Writes the points of the request's box to `sink`, at most `piece_cells` cells at a time.
/// `select` fills in each piece; `by_reference` gives the points of some cells the plain way.
void generate_endless(const Request& request, const Placement& placement, std::size_t piece_cells,
                      PointSink& sink, FunctionRef<void(const Selection&)> select,
                      FunctionRef<std::vector<Point>(const Window&)> by_reference);

}  // namespace skerry

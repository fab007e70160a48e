#pragma once

// An endless set is made a piece at a time, so that its memory is bounded, and a piece in tiles.

#include <algorithm>
#include <cstddef>

#include "kernels/core/function_ref.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/core/scratch.hpp"
#include "kernels/points/method.hpp"

namespace skerry {

/// Rows of cells are held as the bits of a word, so one lane covers this many.
inline constexpr std::size_t kBandRows = 32;

struct PieceLimits {
  std::size_t cells;
  std::size_t width;
};

/// Calls visit() on parts of `cells`, in an order that keeps rows whole.
inline void for_each_piece(const Window& cells, PieceLimits limits,
                           FunctionRef<void(const Window&)> visit) {
  if (cells.width == 0) return;
  const std::size_t columns = std::min(cells.width, limits.width);
  std::size_t rows = columns < cells.width
                         ? 1
                         : std::max<std::size_t>(1, limits.cells / round_up(columns, kMaxLanes));
  if (rows > kBandRows) rows -= rows % kBandRows;
  for (std::size_t row = 0; row < cells.height; row += rows) {
    for (std::size_t column = 0; column < cells.width; column += columns) {
      visit(cells.part(column, row, columns, rows));
    }
  }
}

/// The side of equal tiles, a multiple of `step`, that cover `cells` and are about `most` at most.
constexpr std::size_t tile_side(std::size_t cells, std::size_t most, std::size_t step) {
  return round_up(divide_up(cells, divide_up(cells, most)), step);
}

}  // namespace skerry

#pragma once

// A root is within 3 cells of every place that it owns, so its indices modulo 8 are enough to name
// it there. Those six bits are its "tag", and a map of tags takes a byte a cell.

#include <cstddef>
#include <cstdint>

#include "skerry/geometry.hpp"

namespace skerry {

constexpr std::uint8_t tag_of(Cell root) {
  return static_cast<std::uint8_t>((root.i & 7) << 3 | (root.j & 7));
}

inline constexpr std::uint8_t kTagMask = 63;
/// Added to a cell's tag unless every site within 3 cells has that tag, in which case so has every
/// place in the cell, at any depth.
inline constexpr std::uint8_t kUnsettled = 64;

/// The tags of the sites of a window of one layer. Rows may be read and written a vector too far.
struct TagMap {
  int layer;
  Window cells;
  std::size_t stride;
  std::uint8_t* tags;

  /// Counted from the window's corner.
  [[nodiscard]] std::uint8_t* at(std::ptrdiff_t column, std::ptrdiff_t row) const {
    return tags + row * static_cast<std::ptrdiff_t>(stride) + column;
  }
  [[nodiscard]] std::uint8_t* at(Cell cell) const { return at(cell.i - cells.i, cell.j - cells.j); }
};

/// A map pays for itself if it has at most this many cells a side for each pixel or query, and
/// spares them at least this many layers.
inline constexpr double kMostCellsPerPlace = 1.5;
inline constexpr int kFewestLayersSpared = 2;

}  // namespace skerry

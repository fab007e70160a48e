#pragma once

// The cells of the sets with one radius. No cell's diagonal is over the radius, so each holds at
// most one point.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

#include "reference/cells.hpp"
#include "skerry/geometry.hpp"

namespace skerry::reference {

/// The side of a cell of the endless plane.
constexpr double disk_cell_side(double radius) { return radius / std::numbers::sqrt2; }

/// The radius squared, in such cells.
inline constexpr double kSquaredRadius = 2;
/// A rival is at most this many cells away. On a torus of narrow cells, its nearest copy is.
inline constexpr int kConflictReach = 2;

/// By default, the cells of the endless plane.
struct DiskGrid {
  /// A torus is an endless plane whose cells repeat.
  std::optional<Period> period{};
  /// A cell's width and height, over disk_cell_side().
  Point scale{1, 1};

  [[nodiscard]] constexpr Cell wrap(Cell cell) const { return reference::wrap(period, 0, cell); }
};

/// The fewest equal cells that fill `box`.
inline DiskGrid torus_grid(const Box& box, double radius) {
  const Point size{box.width() / disk_cell_side(radius), box.height() / disk_cell_side(radius)};
  const Point cells{std::max(1.0, std::ceil(size.x)), std::max(1.0, std::ceil(size.y))};
  return {Period{static_cast<std::int64_t>(cells.x), static_cast<std::int64_t>(cells.y)},
          {size.x / cells.x, size.y / cells.y}};
}

/// The first tile of a torus, in its cells.
constexpr Box first_tile(const Period& period) {
  return {0, 0, static_cast<double>(period.columns), static_cast<double>(period.rows)};
}

}  // namespace skerry::reference

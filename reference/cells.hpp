#pragma once

// The stack of grids that partitions and noise share. Layer L has cells of side cell / 2^L.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "skerry/geometry.hpp"

namespace skerry::reference {

/// A place in one layer: its cell, and its offset in that cell, which can round up to 1.
struct Place {
  Cell cell;
  Point offset;
};

inline Place locate(double cell, int layer, Point point) {
  const double scale = 1 << layer;
  const double x = (point.x / cell) * scale;
  const double y = (point.y / cell) * scale;
  return {{static_cast<std::int64_t>(std::floor(x)), static_cast<std::int64_t>(std::floor(y))},
          {x - std::floor(x), y - std::floor(y)}};
}

/// The column and row after a window's last.
constexpr Cell end_of(const Window& window) {
  return {window.i + static_cast<std::int64_t>(window.width),
          window.j + static_cast<std::int64_t>(window.height)};
}

/// From `first` up to `end`; empty if that is not after it.
constexpr Window window_between(Cell first, Cell end) {
  if (end.i <= first.i || end.j <= first.j) return {first.i, first.j, 0, 0};
  return {first.i, first.j, static_cast<std::size_t>(end.i - first.i),
          static_cast<std::size_t>(end.j - first.j)};
}

constexpr Window intersection(const Window& a, const Window& b) {
  return window_between({std::max(a.i, b.i), std::max(a.j, b.j)},
                        {std::min(end_of(a).i, end_of(b).i), std::min(end_of(a).j, end_of(b).j)});
}

constexpr Window grown(const Window& window, std::int64_t halo) {
  return window_between({window.i - halo, window.j - halo},
                        {end_of(window).i + halo, end_of(window).j + halo});
}

/// The cells, `up` layers above, that hold those of `window`.
constexpr Window coarser(const Window& window, int up) {
  return window_between({window.i >> up, window.j >> up},
                        {((end_of(window).i - 1) >> up) + 1, ((end_of(window).j - 1) >> up) + 1});
}

constexpr Window finer(const Window& window, int down) {
  return {window.i << down, window.j << down, window.width << down, window.height << down};
}

constexpr std::int64_t floor_modulo(std::int64_t index, std::int64_t period) {
  const std::int64_t rest = index % period;
  return rest < 0 ? rest + period : rest;
}

/// The cell of the first tile that `cell` repeats.
constexpr Cell wrap(const std::optional<Period>& period, int layer, Cell cell) {
  if (!period) return cell;
  return {floor_modulo(cell.i, period->columns << layer),
          floor_modulo(cell.j, period->rows << layer)};
}

}  // namespace skerry::reference

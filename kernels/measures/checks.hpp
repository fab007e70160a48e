#pragma once

// What every measure starts with.

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "skerry/execution.hpp"
#include "skerry/geometry.hpp"

namespace skerry {

inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

/// A plain pass over fewer is not worth a thread.
inline constexpr std::size_t kPointsPerTask = 1 << 13;

/// Throws Error unless the box has an area and encloses every point.
void require_measurable(std::span<const Point> points, const Box& box,
                        const Execution& execution = {});

constexpr Box united(const Box& a, const Box& b) {
  return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

Box bounding_box(std::span<const Point> points, const Execution& execution);

}  // namespace skerry

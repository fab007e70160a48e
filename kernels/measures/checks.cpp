#include "kernels/measures/checks.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <mutex>

#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "skerry/measures.hpp"

namespace skerry {

Box bounding_box(std::span<const Point> points) {
  if (points.empty()) return {0, 0, 0, 0};
  Box bounds{points[0].x, points[0].y, points[0].x, points[0].y};
  for (const Point p : points) bounds = united(bounds, {p.x, p.y, p.x, p.y});
  return bounds;
}

Box bounding_box(std::span<const Point> points, const Execution& execution) {
  Box bounds = bounding_box(points.first(std::min<std::size_t>(1, points.size())));
  std::mutex mutex;
  parallel_ranges(points.size(), kPointsPerTask, execution,
                  [&](std::size_t begin, std::size_t end) {
                    const Box more = bounding_box(points.subspan(begin, end - begin));
                    const std::scoped_lock lock(mutex);
                    bounds = united(bounds, more);
                  });
  return bounds;
}

void require_measurable(std::span<const Point> points, const Box& box, const Execution& execution) {
  // Squared distances must neither overflow nor vanish.
  constexpr double kShortestSide = 1e-100;
  constexpr double kLongestSide = 1e100;
  require_box(box);
  if (box.empty()) throw Error("box " + to_text(box) + " has no area to measure on");
  if (std::min(box.width(), box.height()) < kShortestSide ||
      std::max(box.width(), box.height()) > kLongestSide) {
    throw Error("box " + to_text(box) + " cannot be measured: its sides must be in 1e-100..1e100");
  }
  if (points.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("a measure takes fewer than 2^32 points");
  }
  parallel_ranges(points.size(), kPointsPerTask, execution,
                  [&](std::size_t begin, std::size_t end) {
                    for (const Point p : points.subspan(begin, end - begin)) {
                      if (!box.encloses(p))
                        throw Error("point " + to_text(p) + " is outside the box " + to_text(box));
                    }
                  });
}

}  // namespace skerry

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <mutex>
#include <numbers>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/measures/checks.hpp"
#include "reference/measures.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/measures/neighbours.cpp"
#include <hwy/foreach_target.h>

#include "kernels/measures/neighbours-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(nearest_in_leaves);
HWY_EXPORT(pairs_in_leaves);
HWY_EXPORT(histogram_of_leaves);

constexpr std::size_t kLeavesPerTask = 128;

BulkVector<double> nearest_squared(std::span<const Point> points, const Domain& domain,
                                   const Execution& execution) {
  if (execution.target.is_reference()) {
    const std::vector<double> nearest = reference::nearest_squared(points, domain);
    return {nearest.begin(), nearest.end()};
  }
  const PointTree tree(points, execution);
  BulkVector<double> nearest(points.size());
  parallel_ranges(tree.leaves().size(), kLeavesPerTask, execution,
                  [&](std::size_t begin, std::size_t end) {
                    SKERRY_KERNEL(execution.target, nearest_in_leaves)
                    (tree, reference::periods(domain), tree.leaves().subspan(begin, end - begin),
                     nearest.data());
                  });
  return nearest;
}

}  // namespace

Spacing spacing(std::span<const Point> points, const Domain& domain, const Execution& execution) {
  require_measurable(points, domain.box, execution);
  if (points.size() < 2)
    return {kUndefined, kUndefined, kUndefined, kUndefined, kUndefined, kUndefined};
  double least = std::numeric_limits<double>::infinity();
  double sum = 0;
  for (const double squared : nearest_squared(points, domain, execution)) {
    least = std::min(least, squared);
    sum += std::sqrt(squared);
  }
  const auto count = static_cast<double>(points.size());
  const double area_each = domain.box.area() / count;
  const double hexagonal = std::sqrt(2 * std::numbers::inv_sqrt3 * area_each);
  const double min_dist = std::sqrt(least);
  const double mean_nn = sum / count;
  return {min_dist,
          mean_nn,
          min_dist / hexagonal,
          mean_nn / hexagonal,
          std::numbers::pi / 4 * least / area_each,
          2 * mean_nn / std::sqrt(area_each)};
}

std::uint64_t close_pairs(std::span<const Point> points, double radius, const Domain& domain,
                          const Execution& execution) {
  require_positive("radius", radius);
  require_measurable(points, domain.box, execution);
  if (points.size() < 2) return 0;
  // Equal points are close at any radius, even one whose square is lost.
  const double limit = std::max((radius * kCloseShare) * (radius * kCloseShare),
                                std::numeric_limits<double>::denorm_min());
  if (execution.target.is_reference()) return reference::pairs_within(points, limit, domain);
  const PointTree tree(points, execution);
  std::atomic<std::uint64_t> pairs = 0;
  parallel_ranges(
      tree.leaves().size(), kLeavesPerTask, execution, [&](std::size_t begin, std::size_t end) {
        pairs += SKERRY_KERNEL(execution.target, pairs_in_leaves)(
            tree, reference::periods(domain), tree.leaves().subspan(begin, end - begin), limit);
      });
  return pairs;
}

std::vector<std::uint64_t> pair_histogram(std::span<const Point> points, double max_distance,
                                          int bins, const Domain& domain,
                                          const Execution& execution) {
  require_positive("max_distance", max_distance);
  require_within("bins", bins, 1, kMaxBins);
  require_positive("bins / max_distance", bins / max_distance);
  require_measurable(points, domain.box, execution);
  if (points.empty() || execution.target.is_reference())
    return reference::pair_histogram(points, bins / max_distance, bins, domain);
  const PointTree tree(points, execution);
  std::vector<std::uint64_t> counts(static_cast<std::size_t>(bins));
  std::mutex mutex;
  parallel_ranges(
      tree.leaves().size(), kLeavesPerTask, execution, [&](std::size_t begin, std::size_t end) {
        const std::vector<std::uint64_t> more =
            SKERRY_KERNEL(execution.target, histogram_of_leaves)(
                tree, reference::periods(domain), tree.leaves().subspan(begin, end - begin),
                bins / max_distance, counts.size());
        const std::scoped_lock lock(mutex);
        std::ranges::transform(counts, more, counts.begin(), std::plus());
      });
  return counts;
}

}  // namespace skerry
#endif

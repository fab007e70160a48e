#include <algorithm>
#include <cmath>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/measures/checks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/measures/largest_gap.cpp"
#include <hwy/foreach_target.h>

#include "kernels/measures/largest_gap-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(squared_gap_in);

/// From this many points on, the box is searched in parts. Their number is fixed, so that the
/// last bits of the result do not depend on the threads.
constexpr std::size_t kPointsWorthThreads = 20'000;
constexpr int kCuts = 4;

/// The diagonal of the cells of a grid that has a point in every cell.
double bound_on_gaps(std::span<const Point> points, const Box& box) {
  for (std::size_t per_cell = 16; per_cell < points.size(); per_cell *= 4) {
    const double cells = static_cast<double>(points.size()) / static_cast<double>(per_cell);
    const double columns = std::clamp(std::floor(std::sqrt(cells * box.width() / box.height())),
                                      1.0, std::floor(cells));
    const double rows = std::floor(cells / columns);
    const auto strip = [](double share, double count) {
      return static_cast<std::size_t>(std::min(share * count, count - 1));
    };
    std::vector<char> taken(static_cast<std::size_t>(columns * rows));
    for (const Point p : points) {
      taken[strip((p.y - box.y0) / box.height(), rows) * static_cast<std::size_t>(columns) +
            strip((p.x - box.x0) / box.width(), columns)] = 1;
    }
    const Point side{box.width() / columns, box.height() / rows};
    if (std::ranges::count(taken, 0) == 0)
      return 1.001 * std::sqrt(side.x * side.x + side.y * side.y);
  }
  return box.width() + box.height();
}

/// From the box's corner. On the torus, with each copy that can be nearest to a place in the box.
SiteList list_sites(std::span<const Point> points, const Domain& domain, double bound) {
  const Box& box = domain.box;
  const Point margin{std::min(bound, 0.501 * box.width()), std::min(bound, 0.501 * box.height())};
  const Box near{-margin.x, -margin.y, box.width() + margin.x, box.height() + margin.y};
  SiteList sites;
  sites.x.reserve(points.size() * 3 / 2);
  sites.y.reserve(points.size() * 3 / 2);
  for (const Point shift : reference::image_shifts(domain)) {
    for (const Point p : points) {
      const Point site{(p.x - box.x0) + shift.x, (p.y - box.y0) + shift.y};
      if (near.contains(site)) sites.add(site);
    }
  }
  sites.seal();
  return sites;
}

/// Among the places at least `margin` from every edge.
double gap_within(std::span<const Point> points, const Domain& domain, double margin,
                  const Execution& execution) {
  require_measurable(points, domain.box, execution);
  const Box places{margin, margin, domain.box.width() - margin, domain.box.height() - margin};
  if (points.empty() || places.empty()) return kUndefined;
  if (execution.target.is_reference()) return reference::largest_gap(points, domain, margin);

  const double bound = bound_on_gaps(points, domain.box);
  const SiteList sites = list_sites(points, domain, bound);
  const std::vector<Box> parts =
      cut_into_chunks(places, points.size() < kPointsWorthThreads ? 1 : kCuts);
  std::vector<double> squared(parts.size());
  parallel_for(parts.size(), execution, [&](std::size_t n) {
    squared[n] = SKERRY_KERNEL(execution.target, squared_gap_in)(sites, parts[n], bound);
  });
  return std::sqrt(std::ranges::max(squared));
}

}  // namespace

double largest_gap(std::span<const Point> points, const Domain& domain,
                   const Execution& execution) {
  return gap_within(points, domain, 0, execution);
}

double bulk_gap(std::span<const Point> points, const Domain& domain, const Execution& execution) {
  // Wider than the gaps of an even set, so that their circles lie wholly in the box.
  constexpr double kMarginInSpacings = 2;
  const double spacing =
      std::sqrt(domain.box.area() / static_cast<double>(std::max<std::size_t>(points.size(), 1)));
  return gap_within(points, domain, domain.torus ? 0 : kMarginInSpacings * spacing, execution);
}

}  // namespace skerry
#endif

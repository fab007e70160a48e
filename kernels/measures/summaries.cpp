// Measures that are a count or a short sum.

#include <algorithm>
#include <cmath>

#include "kernels/core/limits.hpp"
#include "kernels/measures/checks.hpp"
#include "reference/circle.hpp"
#include "reference/disk_grid.hpp"
#include "skerry/measures.hpp"

namespace skerry {

double packing(std::span<const Point> points, double radius, const Box& box) {
  require_positive("radius", radius);
  require_measurable(points, box);
  return static_cast<double>(points.size()) * radius * radius / box.area();
}

double bulk_packing(std::span<const Point> points, double radius, const Box& box) {
  require_positive("radius", radius);
  require_measurable(points, box);
  const double margin = 4 * radius;
  const Box inner{box.x0 + margin, box.y0 + margin, box.x1 - margin, box.y1 - margin};
  const auto inside = std::ranges::count_if(points, [&](Point p) { return inner.contains(p); });
  return inner.empty() ? kUndefined : static_cast<double>(inside) * radius * radius / inner.area();
}

double low_power(std::span<const Point> points, const Box& box, const Execution& execution) {
  const int reach =
      std::min(64, static_cast<int>(std::sqrt(static_cast<double>(points.size())) / 2));
  const Spectrum found = spectrum(points, reach, box, execution);
  double sum = 0;
  int frequencies = 0;
  for (int ky = -reach; ky <= reach; ++ky) {
    for (int kx = -reach; kx <= reach; ++kx) {
      if ((kx == 0 && ky == 0) || kx * kx + ky * ky > reach * reach) continue;
      sum += found.at(kx, ky);
      ++frequencies;
    }
  }
  return frequencies == 0 ? kUndefined : sum / frequencies;
}

double cell_power(std::span<const Point> points, double radius, const Box& box) {
  require_positive("radius", radius);
  require_measurable(points, box);
  const double side = reference::disk_cell_side(radius);
  if (points.empty() || std::max(box.width(), box.height()) / side > 2 * kMaxCells)
    return kUndefined;
  double power = 0;
  for (const auto axis : {&Point::x, &Point::y}) {
    Point sum{0, 0};
    for (const Point point : points) {
      const Point turn = reference::unit_circle((point.*axis - points[0].*axis) / side);
      sum = {sum.x + turn.x, sum.y + turn.y};
    }
    power += (sum.x * sum.x + sum.y * sum.y) / static_cast<double>(points.size()) / 2;
  }
  return power;
}

}  // namespace skerry

#include "kernels/points/method.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/core/limits.hpp"

namespace skerry {

double counted_points(const Request& request) {
  const double count = std::round(request.density * request.box.area());
  if (count >= 0x1p32) {
    throw Error("density * area is " + to_text(count) +
                " points, but this method makes fewer than 2^32");
  }
  return count;
}

double most_disk_points(const Request& request) {
  require_in_reach(request.box, reference::disk_cell_side(request.radius));
  // Oler's inequality, for a box widened by more than rounding can move a point.
  constexpr double kRounding = 1e-3;
  const double width = request.box.width() / request.radius + kRounding;
  const double height = request.box.height() / request.radius + kRounding;
  return std::floor(2 * std::numbers::inv_sqrt3 * width * height + width + height + 1);
}

void require_radius_ratio(std::string_view name, double ratio) {
  if (ratio >= 1 && ratio <= kMaxRadiusRatio) return;
  throw Error(std::string(name) + " must be in 1..256, not " + to_text(ratio));
}

void generate_stretched(const Request& request, PointSink& sink, GenerateOnGrid generate) {
  const Box& box = request.box;
  require_in_reach("the box's size", {box.width(), box.height()},
                   reference::disk_cell_side(request.radius));
  const reference::DiskGrid grid = reference::torus_grid(box, request.radius);
  Request in_cells = request;
  in_cells.box = reference::first_tile(grid.period.value());
  const Point size{box.width() / in_cells.box.x1, box.height() / in_cells.box.y1};
  const Point last{std::nextafter(box.x1, box.x0), std::nextafter(box.y1, box.y0)};
  const auto map_to_box = [&](std::size_t count, PointSink::Write write) {
    sink.append(count, [&](Point* out) {
      write(out);
      for (Point& p : std::span(out, count)) {
        p = {std::min(box.x0 + p.x * size.x, last.x), std::min(box.y0 + p.y * size.y, last.y)};
      }
    });
  };
  PointSink mapping(map_to_box);
  generate(in_cells, grid, 1, mapping);
}

void generate_on_grid(const Request& request, PointSink& sink, GenerateOnGrid generate) {
  if (request.params.torus) return generate_stretched(request, sink, generate);
  generate(request, {}, reference::disk_cell_side(request.radius), sink);
}

}  // namespace skerry

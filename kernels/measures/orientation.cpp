// Delaunay neighbours come from Boost's Voronoi diagram, which takes n log n whatever the points'
// shape. It wants whole numbers, so it is given the points on a fine grid.
//
// Neighbours are at most two of the largest gap apart. So a large set is cut into tiles, each with
// that margin, whose diagrams fit the cache and can be made by several threads.

#include "reference/orientation.hpp"

#include <algorithm>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>
#include <cmath>
#include <limits>

#include "kernels/core/bulk_vector.hpp"
#include "kernels/core/counting_sort.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/measures/checks.hpp"
#include "reference/cells.hpp"

namespace skerry {
namespace {

using Diagram = boost::polygon::voronoi_diagram<double>;

/// Boost's default of 32 bits would merge the points of a tight cluster. It takes doubles within 64
/// units in the last place as equal, which with 45 bits is still under one step of the grid.
constexpr int kGridBits = 45;

struct WideNumbers : boost::polygon::detail::voronoi_ctype_traits<std::int32_t> {
  using int_type = std::int64_t;
  /// Holds the product of two differences.
  using uint_x2_type = __uint128_t;
};

constexpr double kBytesPerSite = 700;

/// Maps the sites' bounds onto the grid. The scale is a power of two, so a lattice stays one.
class Grid {
 public:
  explicit Grid(std::span<const Point> sites) {
    const Box bounds = bounding_box(sites);
    corner_ = {bounds.x0, bounds.y0};
    const double side = std::max({bounds.width(), bounds.height(), 1e-200});
    scale_ = std::ldexp(1.0, kGridBits - 1 - std::ilogb(side));
  }

  [[nodiscard]] Point operator()(Point p) const {
    return {std::floor((p.x - corner_.x) * scale_), std::floor((p.y - corner_.y) * scale_)};
  }

 private:
  Point corner_{};
  double scale_;
};

/// Where a vertex is along the bisector of `a` and `b`, as reference::are_neighbours() takes it.
double along_bisector(const Diagram::vertex_type* vertex, Point a, Point b, double if_absent) {
  if (vertex == nullptr) return if_absent;
  const Point left{a.y - b.y, b.x - a.x};
  return ((vertex->x() - a.x) * left.x + (vertex->y() - a.y) * left.y) /
         (left.x * left.x + left.y * left.y);
}

/// The order of the first `own` sites.
reference::OrderSums order_of(std::span<const Point> sites, std::size_t own, const Domain& domain) {
  require_memory("the Voronoi diagram", kBytesPerSite * static_cast<double>(sites.size()));

  const Grid grid(sites);
  Diagram diagram;
  boost::polygon::voronoi_builder<std::int64_t, WideNumbers> builder;
  for (const Point site : sites)
    builder.insert_point(static_cast<std::int64_t>(grid(site).x),
                         static_cast<std::int64_t>(grid(site).y));
  builder.construct(&diagram);

  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  reference::OrderSums sums;
  std::vector<Point> neighbours;
  for (const Diagram::cell_type& cell : diagram.cells()) {
    if (cell.source_index() >= own || cell.is_degenerate()) continue;
    const Point a = sites[cell.source_index()];
    neighbours.clear();
    const Diagram::edge_type* edge = cell.incident_edge();
    do {
      const Point b = sites[edge->twin()->cell()->source_index()];
      if (reference::are_neighbours(
              a, b, along_bisector(edge->vertex0(), grid(a), grid(b), -kInfinity),
              along_bisector(edge->vertex1(), grid(a), grid(b), kInfinity), domain)) {
        neighbours.push_back({b.x - a.x, b.y - a.y});
      }
      edge = edge->next();
    } while (edge != cell.incident_edge());
    sums.add(neighbours);
  }
  return sums;
}

/// The points, sorted into tiles. The tiles do not depend on the threads, so nor do the last bits.
class Tiles {
 public:
  Tiles(std::span<const Point> points, const Domain& domain, const Execution& execution)
      : domain_(domain), sorted_(points.size()) {
    const Box& box = domain.box;
    const auto count = static_cast<double>(points.size());
    const bool is_large = count >= 4 * kPointsPerTile;
    margin_ = domain.torus || is_large ? 2.001 * largest_gap(points, domain, execution) : 0;
    if (is_large) {
      const double side = std::max(std::sqrt(box.area() * kPointsPerTile / count), 4 * margin_);
      const auto cuts = [&](double length) {
        return static_cast<std::int64_t>(std::clamp(length / side, 1.0, count / kPointsPerTile));
      };
      tiles_ = {cuts(box.width()), cuts(box.height())};
    }
    counting_sort(
        points.size(), size(), starts_, execution,
        [&](std::size_t n) { return tile_of(reference::on_near_edges(points[n], domain)); },
        [&](std::size_t n, std::size_t at) {
          sorted_[at] = reference::on_near_edges(points[n], domain);
        });
  }

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(tiles_.columns * tiles_.rows);
  }

  [[nodiscard]] reference::OrderSums order(std::size_t tile) const {
    const Cell own{static_cast<std::int64_t>(tile) % tiles_.columns,
                   static_cast<std::int64_t>(tile) / tiles_.columns};
    std::vector<Point> sites = reference::distinct_points(points_of(own), domain_);
    const std::size_t count = sites.size();
    if (count == 0) return {};
    const Box bounds = bounding_box(sites);
    const Box near{bounds.x0 - margin_, bounds.y0 - margin_, bounds.x1 + margin_,
                   bounds.y1 + margin_};
    for (const Cell other :
         {Cell{-1, 0}, {1, 0}, {0, -1}, {-1, -1}, {1, -1}, {0, 1}, {-1, 1}, {1, 1}}) {
      const Cell copy{own.i + other.i, own.j + other.j};
      const Cell source = reference::wrap(tiles_, 0, copy);
      if (source != copy && !domain_.torus) continue;
      const Point shift{
          source.i == copy.i ? 0 : static_cast<double>(other.i) * domain_.box.width(),
          source.j == copy.j ? 0 : static_cast<double>(other.j) * domain_.box.height()};
      for (const Point p : points_of(source)) {
        if (const Point image{p.x + shift.x, p.y + shift.y}; near.encloses(image))
          sites.push_back(image);
      }
    }
    return order_of(sites, count, domain_);
  }

 private:
  static constexpr double kPointsPerTile = 4096;

  [[nodiscard]] std::size_t tile_of(Point p) const {
    const auto strip = [](double share, std::int64_t count) {
      return std::min(static_cast<std::int64_t>(share * static_cast<double>(count)), count - 1);
    };
    const Box& box = domain_.box;
    return static_cast<std::size_t>(strip((p.y - box.y0) / box.height(), tiles_.rows) *
                                        tiles_.columns +
                                    strip((p.x - box.x0) / box.width(), tiles_.columns));
  }

  [[nodiscard]] std::span<const Point> points_of(Cell tile) const {
    const auto n = static_cast<std::size_t>(tile.j * tiles_.columns + tile.i);
    return std::span(sorted_).subspan(starts_[n], starts_[n + 1] - starts_[n]);
  }

  Domain domain_;
  double margin_;
  Period tiles_{1, 1};
  BulkVector<Point> sorted_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace

OrientationOrder orientation_order(std::span<const Point> points, const Domain& domain,
                                   const Execution& execution) {
  require_measurable(points, domain.box, execution);
  if (points.empty() || execution.target.is_reference())
    return reference::orientation_order(points, domain);
  const Tiles tiles(points, domain, execution);
  std::vector<reference::OrderSums> parts(tiles.size());
  parallel_for(parts.size(), execution, [&](std::size_t tile) { parts[tile] = tiles.order(tile); });
  reference::OrderSums sums;
  for (const reference::OrderSums& part : parts) sums.add(part);
  return sums.result();
}

}  // namespace skerry

#pragma once

// Orientation order: how nearly each point's Delaunay neighbours stand in a hexagon.

#include <cstddef>
#include <span>
#include <vector>

#include "skerry/measures.hpp"

namespace skerry::reference {

/// Whether the sites `a` and `b` are neighbours, given the stretch of their bisector that is nearer
/// to them than to any other. It runs `from`..`to` times their distance from their midpoint, to the
/// left as seen from `a`. On the plane, only the part inside the box counts.
bool are_neighbours(Point a, Point b, double from, double to, const Domain& domain);

/// Adds up the order, a point at a time.
class OrderSums {
 public:
  /// The offsets of one point's neighbours, in order round it.
  void add(std::span<const Point> neighbours);
  void add(const OrderSums& more);
  [[nodiscard]] OrientationOrder result() const;

 private:
  OrientationOrder sums_{0, 0};
  std::size_t neighbours_ = 0;
};

/// On the torus, a far edge is the near one.
Point on_near_edges(Point point, const Domain& domain);

/// Sorted, with each place once.
std::vector<Point> distinct_points(std::span<const Point> points, const Domain& domain);

OrientationOrder orientation_order(std::span<const Point> points, const Domain& domain);

}  // namespace skerry::reference

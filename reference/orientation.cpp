#include "reference/orientation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "reference/measures.hpp"

namespace skerry::reference {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// A shorter edge is taken as a corner, where four cells meet but for rounding.
constexpr double kShortestEdge = 1e-5;

/// Narrows from..to to where `slope` * t <= `limit`.
void narrow(double slope, double limit, double& from, double& to) {
  if (slope > 0) to = std::min(to, limit / slope);
  if (slope < 0) from = std::max(from, limit / slope);
  if (slope == 0 && limit < 0) to = -kInfinity;
}

/// Adds exp(6 i theta), for the direction of `v`, to `sum`.
void add_sixfold(Point v, Point& sum) {
  const double squared = v.x * v.x + v.y * v.y;
  if (squared == 0) return;
  const Point twice{(v.x * v.x - v.y * v.y) / squared, 2 * v.x * v.y / squared};
  sum = {sum.x + twice.x * (twice.x * twice.x - 3 * twice.y * twice.y),
         sum.y + twice.y * (3 * twice.x * twice.x - twice.y * twice.y)};
}

}  // namespace

bool are_neighbours(Point a, Point b, double from, double to, const Domain& domain) {
  if (!domain.torus) {
    const Point middle{a.x + (b.x - a.x) / 2, a.y + (b.y - a.y) / 2};
    const Point left{a.y - b.y, b.x - a.x};
    narrow(left.x, domain.box.x1 - middle.x, from, to);
    narrow(-left.x, middle.x - domain.box.x0, from, to);
    narrow(left.y, domain.box.y1 - middle.y, from, to);
    narrow(-left.y, middle.y - domain.box.y0, from, to);
  }
  return to - from > kShortestEdge;
}

void OrderSums::add(std::span<const Point> neighbours) {
  Point outward{0, 0};
  Point round{0, 0};
  for (std::size_t n = 0; n < neighbours.size(); ++n) {
    const Point next = neighbours[(n + 1) % neighbours.size()];
    add_sixfold(neighbours[n], outward);
    add_sixfold({next.x - neighbours[n].x, next.y - neighbours[n].y}, round);
  }
  sums_.textbook += std::sqrt(outward.x * outward.x + outward.y * outward.y);
  sums_.psa += std::sqrt(round.x * round.x + round.y * round.y);
  neighbours_ += neighbours.size();
}

void OrderSums::add(const OrderSums& more) {
  sums_ = {sums_.textbook + more.sums_.textbook, sums_.psa + more.sums_.psa};
  neighbours_ += more.neighbours_;
}

OrientationOrder OrderSums::result() const {
  const double count = neighbours_ == 0 ? std::numeric_limits<double>::quiet_NaN()
                                        : static_cast<double>(neighbours_);
  return {sums_.textbook / count, sums_.psa / count};
}

Point on_near_edges(Point point, const Domain& domain) {
  const Box& box = domain.box;
  if (!domain.torus) return point;
  return {point.x == box.x1 ? box.x0 : point.x, point.y == box.y1 ? box.y0 : point.y};
}

std::vector<Point> distinct_points(std::span<const Point> points, const Domain& domain) {
  std::vector<Point> distinct(points.begin(), points.end());
  for (Point& p : distinct) p = on_near_edges(p, domain);
  std::ranges::sort(distinct, {}, [](Point p) { return std::pair(p.x, p.y); });
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  return distinct;
}

OrientationOrder orientation_order(std::span<const Point> points, const Domain& domain) {
  const std::vector<Point> sites = distinct_points(points, domain);
  OrderSums sums;
  for (const Point site : sites) {
    std::vector<Point> others;
    for (const Point shift : image_shifts(domain)) {
      for (const Point p : sites)
        others.push_back({(p.x - site.x) + shift.x, (p.y - site.y) + shift.y});
    }
    std::erase(others, Point{0, 0});
    std::vector<Point> neighbours;
    for (const Point b : others) {
      double from = -kInfinity;
      double to = kInfinity;
      // The place b / 2 + t * (-b.y, b.x) is no nearer to c than to the site.
      for (const Point c : others)
        narrow(b.x * c.y - b.y * c.x, (c.x * (c.x - b.x) + c.y * (c.y - b.y)) / 2, from, to);
      if (are_neighbours(site, {site.x + b.x, site.y + b.y}, from, to, domain))
        neighbours.push_back(b);
    }
    std::ranges::sort(neighbours, {}, [](Point v) { return std::atan2(v.y, v.x); });
    sums.add(neighbours);
  }
  return sums.result();
}

}  // namespace skerry::reference

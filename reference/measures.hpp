#pragma once

// The measures by brute force.

#include <cstdint>
#include <span>
#include <vector>

#include "skerry/measures.hpp"

namespace skerry::reference {

/// The distances at which the domain repeats along x and y; infinite on the plane.
Point periods(const Domain& domain);

double squared_distance(Point a, Point b, Point period);

/// For each point, the squared distance to its nearest neighbour.
std::vector<double> nearest_squared(std::span<const Point> points, const Domain& domain);

std::uint64_t pairs_within(std::span<const Point> points, double squared_limit,
                           const Domain& domain);

/// A pair is in bin floor(distance * bins_per_length), if there is such a bin.
std::vector<std::uint64_t> pair_histogram(std::span<const Point> points, double bins_per_length,
                                          int bins, const Domain& domain);

/// The offsets of the copies of a point that can be nearest to a place in the domain.
std::vector<Point> image_shifts(const Domain& domain);

/// The places nearer to a site than to any neighbour yet shown: a convex polygon, held relative to
/// the site.
class VoronoiCell {
 public:
  /// Starts again from everything that `site` could own.
  void reset(Point site, const Domain& domain);
  /// Cuts away what is nearer to the neighbour at `offset` from the site.
  void clip(Point offset);

  /// The squared distance from the site to the farthest corner.
  [[nodiscard]] double squared_reach() const;

 private:
  std::vector<Point> corners_;
  std::vector<Point> clipped_;
};

/// Among the places at least `margin` from every edge. On a torus, `margin` is 0.
double largest_gap(std::span<const Point> points, const Domain& domain, double margin);

Spectrum spectrum(std::span<const Point> points, int max_frequency, const Box& box);

}  // namespace skerry::reference

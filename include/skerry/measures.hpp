#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "skerry/execution.hpp"
#include "skerry/geometry.hpp"
#include "skerry/points.hpp"

// Measures of a point set in a box. Each throws Error if the box has no area or a point lies
// outside it; points on its far edges are accepted. A figure that is not defined is NaN. Kernels
// give the same bits on every target and thread count. The reference is brute force, and agrees
// with them to 1e-9, or exactly for distances and counts.

namespace skerry {

struct Domain {
  Box box{};
  /// Distances wrap round the edges of the box.
  bool torus = false;
};

/// The least box that encloses the points; empty if there are none.
Box bounding_box(std::span<const Point> points);

/// Not defined for fewer than two points.
struct Spacing {
  /// The distance between the closest pair.
  double min_dist;
  /// The mean distance from a point to its nearest neighbour.
  double mean_nn;
  /// The same two over the spacing of a hexagonal lattice of as many points.
  double min_dist_hex;
  double mean_nn_hex;
  /// The area of discs of diameter min_dist round all the points, over that of the box.
  double coverage;
  /// mean_nn over its value for random points, with no correction for edges: under 1 if clustered.
  double clark_evans;
};

Spacing spacing(std::span<const Point> points, const Domain& domain = {},
                const Execution& execution = {});

/// The greatest distance from a place in the box to its nearest point; NaN with no points.
double largest_gap(std::span<const Point> points, const Domain& domain = {},
                   const Execution& execution = {});

/// largest_gap() among the places at least 2 sqrt(area / n) from every edge, where it does not
/// matter that the points beyond the box are missing. NaN if there are no such places. A torus has
/// no edge, so there the two are equal.
double bulk_gap(std::span<const Point> points, const Domain& domain = {},
                const Execution& execution = {});

/// A pair is close under this share of the radius. The slack covers the rounding of coordinates.
inline constexpr double kCloseShare = 1 - 1e-6;

/// The number of pairs closer than radius * kCloseShare.
std::uint64_t close_pairs(std::span<const Point> points, double radius, const Domain& domain = {},
                          const Execution& execution = {});

inline constexpr int kMaxBins = 1 << 16;

/// The number of pairs at distances in each of `bins` equal parts of 0..max_distance.
std::vector<std::uint64_t> pair_histogram(std::span<const Point> points, double max_distance,
                                          int bins, const Domain& domain = {},
                                          const Execution& execution = {});

/// The L2-star discrepancy, with the box as the unit square. This is the root, as in SciPy.
double l2_star(std::span<const Point> points, const Box& box = {}, const Execution& execution = {});

/// For each point, |sum of exp(6 i theta)|; added up, and divided by the number of all neighbours.
/// A hexagonal lattice gives 1. Neighbours are points whose Voronoi cells share an edge in the
/// domain; points within 1e-9 of the set's extent of each other may count as one.
struct OrientationOrder {
  /// Theta is the direction from the point to each neighbour.
  double textbook;
  /// Theta is the direction from each neighbour to the next, as in PSA and tables made with it.
  double psa;
};

OrientationOrder orientation_order(std::span<const Point> points, const Domain& domain = {},
                                   const Execution& execution = {});

inline constexpr int kMaxFrequency = 4096;

/// P(k) = |sum of exp(-2 pi i k.x)|^2 / n, with the box mapped to the unit square.
/// Random points give 1 on average, and no points give 0.
struct Spectrum {
  int max_frequency = 0;
  /// Rows by rising ky, each by rising kx, both in -max_frequency..max_frequency.
  std::vector<double> power{};

  [[nodiscard]] std::size_t side() const { return 2 * static_cast<std::size_t>(max_frequency) + 1; }
  [[nodiscard]] std::size_t index(int kx, int ky) const {
    return static_cast<std::size_t>(ky + max_frequency) * side() +
           static_cast<std::size_t>(kx + max_frequency);
  }
  [[nodiscard]] double at(int kx, int ky) const { return power[index(kx, ky)]; }
};

Spectrum spectrum(std::span<const Point> points, int max_frequency, const Box& box = {},
                  const Execution& execution = {});

/// The mean of the spectrum at 0 < |k| <= min(64, sqrt(n) / 2).
double low_power(std::span<const Point> points, const Box& box = {},
                 const Execution& execution = {});

/// The power at one cycle in radius / sqrt(2), along x and along y, where a sampler's grid would
/// show.
double cell_power(std::span<const Point> points, double radius, const Box& box = {});

/// n * radius^2 / area; and the same of what is 4 radii or more inside the box.
double packing(std::span<const Point> points, double radius, const Box& box = {});
double bulk_packing(std::span<const Point> points, double radius, const Box& box = {});

using Curve = std::vector<Point>;

/// The mean power in rings of the spectrum. x is in cycles over the root of the box's area, so that
/// rings are round in a box of any shape.
Curve radial_power(const Spectrum& spectrum, const Box& box = {});

/// The variance in those rings over their squared mean, in decibels. The mean spectrum of m sets
/// with no favoured direction gives -10 log10(m).
Curve anisotropy(const Spectrum& spectrum, const Box& box = {});

/// pair_histogram() over what random points would give, at the middle of each bin. `max_distance`
/// is at most half of the box's shorter side.
Curve pair_correlation(std::span<const Point> points, double max_distance, int bins,
                       const Domain& domain = {}, const Execution& execution = {});

/// PSA's two figures of the radial power; docs/formats.md defines them.
struct SpectralFigures {
  /// How far the power stays low, in units of sqrt(n) / 2.
  double effective_nyquist;
  /// How much it swings about 1 after that.
  double oscillation;
};

SpectralFigures spectral_figures(std::span<const Point> points, const Domain& domain = {},
                                 const Execution& execution = {});

inline constexpr int kDefaultCuts = 3;
inline constexpr int kMaxCuts = 1024;

/// `box` cut into cuts x cuts chunks, by row and then column. They share their edges exactly.
std::vector<Box> cut_into_chunks(const Box& box, int cuts);

struct Seams {
  /// Close pairs, at the sampler's radius, whose points come from different chunks.
  std::uint64_t close_pairs;
  /// The chunks together are exactly the set that the whole box gives.
  bool seamless;
};

/// Makes each of cut_into_chunks(box, cuts) alone, and looks at where they meet.
Seams seam_test(const Sampler& sampler, const Box& box = {}, int cuts = kDefaultCuts,
                const Execution& execution = {});

}  // namespace skerry

#pragma once

// Inputs built to land where a fast path could go wrong. The tests check that they do.

#include <array>
#include <cstdint>
#include <vector>

#include "experiments/cases/random.hpp"
#include "skerry/partition.hpp"

namespace skerry::cases {

/// Points on the border between two sites of the deepest layer, and a hair to either side.
std::vector<Point> near_ties(const PartitionParams& params, std::size_t count, Random& random);

/// Points whose nearest site in the deepest layer is outside the 3x3 cells round them.
std::vector<Point> beyond_3x3(const PartitionParams& params, std::size_t count, Random& random);

/// Points a hair from the influence radius of a site, in some layer where that can decide a stop.
std::vector<Point> at_influence_radius(const PartitionParams& params, std::size_t count,
                                       Random& random);

/// The places below were found by searching under this seed.
inline constexpr Seed kTieSeed = 1;

/// In over a third of the rows of each, candidate 0 or 1 has the same priority as the other
/// candidate of the next column, and conflicts with it.
inline constexpr std::array<std::int64_t, 2> kEqualPriorityColumns = {-1'878'824'371,
                                                                      -1'029'791'463};

/// With radius 1, and 1 and 2 candidates, a point joins here in round 7. That is after the kernel's
/// first guess at how many rounds decide a tile.
inline constexpr std::array<Point, 2> kLateJoiners = {{{15'810.08, 380.71}, {3'173.99, 459.38}}};

/// Every cell here has the same candidates as its diagonal neighbour, exactly one radius away.
inline constexpr std::int64_t kExactRadiusColumn = 716'385'414;

/// With radius 1, on a torus of side 2.13, a conflict across a corner of the 5x5 cells decides a
/// point.
inline constexpr std::array<int, 3> kCornerSeeds = {179, 310, 370};

/// In the first level of `variable`, a candidate here has the same place and priority as one of the
/// next cell along.
inline constexpr Cell kTwinDiscsCell{-481'694'301, -59};

/// Under this seed, every cell of this column gets the same darts as a diagonal neighbour.
inline constexpr Seed kTwinDartsSeed = 2;
inline constexpr std::int64_t kTwinDartsColumn = 160'329'074;

}  // namespace skerry::cases

#pragma once

// The maximal set: dart throwing that never stops, in an order that needs no first dart.
//
// At level L a cell is cut into 2^L x 2^L squares, and a Poisson number of darts, 1 on average,
// falls on each. At the last level a square is one spot, and gets exactly one dart. Darts are taken
// by level, and in a level by hashed priority; each joins unless it conflicts with one that has.
// Every spot is thus tried in the end, and no place is left more than half a spot's diagonal, or
// 7.6e-6 radii, out of reach.

#include <cstdint>
#include <vector>

#include "reference/spots.hpp"
#include "skerry/seed.hpp"

namespace skerry::reference {

inline constexpr int kLastLevel = kSpotBits;

/// The side of a square of `level`, in spots.
constexpr std::uint32_t square_side(int level) { return kSpotsASide >> level; }

/// The bits of a spot that say where it is in a square of `level`.
constexpr Spot within_square(int level) { return (square_side(level) - 1) * (kSpotsASide + 1); }

/// The points of `cells` that lie in `box`, by row and then column.
std::vector<Point> maximal(Seed seed, const DiskGrid& grid, double side, const Box& box,
                           const Window& cells);

}  // namespace skerry::reference

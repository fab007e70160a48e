#pragma once

// Dart throwing and the maximal set put their points on a lattice of 65,536 x 65,536 spots a cell.
// Differences of spots are exact in a float, so the test for a conflict is float arithmetic that
// every target does alike, and kernels need no margin.

#include <cstdint>

#include "reference/disk_grid.hpp"
#include "reference/lattices.hpp"

namespace skerry::reference {

inline constexpr int kSpotBits = 16;
inline constexpr std::uint32_t kSpotsASide = 1U << kSpotBits;

/// A spot of a cell: its column in the low half, and its row in the high half.
using Spot = std::uint32_t;

constexpr std::uint32_t spot_x(Spot spot) { return spot & (kSpotsASide - 1); }
constexpr std::uint32_t spot_y(Spot spot) { return spot >> kSpotBits; }

/// A spot stands for the centre of its square, so rounding never moves it out of its cell.
constexpr Point spot_point(Cell cell, Spot spot, double side) {
  return {coordinate(cell.i, (spot_x(spot) + 0.5) / kSpotsASide, side),
          coordinate(cell.j, (spot_y(spot) + 0.5) / kSpotsASide, side)};
}

/// The cells with a spot that may lie in `box`.
inline Window cells_with_spots(const Box& box, double side) {
  // A quarter of the least distance from a spot to an edge, and more than any rounding.
  constexpr double kSlack = 0x1p-19;
  const auto index = [](double cells) { return static_cast<std::int64_t>(std::floor(cells)); };
  return window_between({index(box.x0 / side + kSlack), index(box.y0 / side + kSlack)},
                        {index(box.x1 / side - kSlack) + 1, index(box.y1 / side - kSlack) + 1});
}

class SpotMetric {
 public:
  /// The radius squared, in spots, and more than conflict() and the farthest coordinates lose by
  /// rounding.
  static constexpr float kConflict = 0x1p33F * (1 + 0x1p-19F);

  explicit SpotMetric(const DiskGrid& grid)
      : weight_x(static_cast<float>(grid.scale.x * grid.scale.x)),
        weight_y(static_cast<float>(grid.scale.y * grid.scale.y)) {}

  /// Of two points this many spots apart. If it holds, it holds for any lesser |dx| and |dy|.
  [[nodiscard]] bool conflict(float dx, float dy) const {
    return (dx * dx) * weight_x + (dy * dy) * weight_y < kConflict;
  }

  /// Of `own` and `other`, whose cell is di columns and dj rows on.
  [[nodiscard]] bool conflict(Spot own, Spot other, int di, int dj) const {
    const auto apart = [](std::int64_t from, std::int64_t to, std::int64_t cells) {
      return static_cast<float>(cells * kSpotsASide + to - from);
    };
    return conflict(apart(spot_x(own), spot_x(other), di), apart(spot_y(own), spot_y(other), dj));
  }

  float weight_x;
  float weight_y;
};

}  // namespace skerry::reference

#pragma once

// One tile of hashed priority, as the two kernels see it. A round is two passes, join and drop, and
// each pass carries influence one radius.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/points/selection.hpp"
#include "reference/priority.hpp"

namespace skerry {

struct PriorityTile {
  const reference::PriorityRules& rules;
  /// Odd if the last round's drop is left out.
  int passes;
  /// The part of `selection` to decide. It starts at a whole vector's column and a band's row.
  FixedBox core;
  const Selection& selection;

  /// The cells that hold every candidate within `radii` radii of the core.
  [[nodiscard]] Window cells_within(int radii) const {
    if (rules.grid.period) return reference::grown(core.cells(), radii * reference::kConflictReach);
    constexpr std::int64_t kRadius = 6'074'001'001;  // sqrt(2) * 2^32, rounded up
    const std::int64_t reach = radii * kRadius;
    return FixedBox{{core.x.first - reach, core.x.last + reach},
                    {core.y.first - reach, core.y.last + reach}}
        .cells();
  }
  [[nodiscard]] std::size_t first_column() const {
    return static_cast<std::size_t>(core.x.first_cell() - selection.bounds.x.first_cell());
  }
  [[nodiscard]] std::size_t first_row() const {
    return static_cast<std::size_t>(core.y.first_cell() - selection.bounds.y.first_cell());
  }
};

// Conflicts are tested on the top 13 bits of each offset. Each axis of a difference is then off by
// less than 1. Near the radius, |dx| + |dy| is at most 2 cells, so the squared distance is off by
// less than 2 * (2 * 8192 + 2) + 2. Pairs within that margin go to the reference.
inline constexpr int kPlaceBits = 13;
inline constexpr std::int32_t kPlaceUnit = 1 << kPlaceBits;
inline constexpr std::int32_t kConflictMargin = 4 * kPlaceUnit + 8;
// On a torus, places are scaled to its narrower cells. That and the rounded distance between cells
// make each axis off by less than 4, so the margin is wider.
template <bool kTorus>
inline constexpr std::int32_t kSurelyConflicts = 2 * kPlaceUnit* kPlaceUnit -
                                                 (kTorus ? 4 : 1) * kConflictMargin;
template <bool kTorus>
inline constexpr std::int32_t kSurelyClear = 4 * kPlaceUnit* kPlaceUnit - kSurelyConflicts<kTorus>;

struct Direction {
  int di;
  int dj;
};

/// The later half of the cells that can hold a rival. After the first two they come in twos, the
/// second a row below the first. The last two are corners of the 5x5.
inline constexpr std::array<Direction, 12> kForward = {{{1, 0},
                                                        {-2, 1},
                                                        {2, 0},
                                                        {2, 1},
                                                        {-1, 1},
                                                        {-1, 2},
                                                        {0, 1},
                                                        {0, 2},
                                                        {1, 1},
                                                        {1, 2},
                                                        {-2, 2},
                                                        {2, 2}}};
/// Corners are too far, except on a torus, whose cells may be narrower.
template <bool kTorus>
inline constexpr std::size_t kDirections = kTorus ? 12 : 10;

}  // namespace skerry

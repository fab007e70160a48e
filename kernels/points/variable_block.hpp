#pragma once

#include <cstdint>
#include <span>

#include "reference/variable.hpp"

namespace skerry {

/// One block of `variable`. Its kernels count cells and positions from the block's corner, so that
/// they fit in 32 bits.
struct VariableBlock {
  const SamplerParams& params;
  const reference::Radii& radii;
  Box box;
  /// In cells of level 0.
  Cell corner;
  std::size_t side;

  /// The cells of `level` that are in the block, and may have a point in the box.
  [[nodiscard]] Window wanted(int level) const {
    const Window all = reference::cells_with_spots(box, radii.side(level));
    return reference::intersection(
        {all.i - (corner.i << level), all.j - (corner.j << level), all.width, all.height},
        reference::finer({0, 0, side, side}, level));
  }

  [[nodiscard]] Point centre(int level, std::int32_t x, std::int32_t y) const {
    // The same double as the reference's cell + offset, since both are exact.
    const auto along = [&](std::int64_t first, std::int32_t position) {
      return static_cast<double>((first << (level + reference::kPositionBits)) + position) *
             0x1p-17 * radii.side(level);
    };
    return {along(corner.i, x), along(corner.j, y)};
  }
};

/// A disc that has joined.
struct Placed {
  std::int32_t x;
  std::int32_t y;
  float reach;
  float value;
};

/// The cells round a window that decide it: a pass looks one cell far, and the last drop is moot.
inline constexpr std::int64_t kVariableHalo = 2 * reference::kVariableRounds - 1;

/// Throws Error, naming the first node whose value is not in 0..1.
void require_field_values(const Window& nodes, double step, std::span<const float> values);

}  // namespace skerry

#pragma once

#include <cstddef>
#include <cstdint>

#include "experiments/world/world.hpp"

namespace skerry::world {

/// The steps at which the map's symbols can be read.
inline constexpr double kLeastStep = 0.125;
inline constexpr double kGreatestStep = 4;

/// Paints `window` as three bytes a pixel, in rows `stride` bytes apart. A pixel depends only on
/// its place on the plane, so windows join without a seam.
void paint_map(const World& world, const Window& window, double step, std::uint8_t* out,
               std::size_t stride);

}  // namespace skerry::world

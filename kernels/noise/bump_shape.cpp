#include "kernels/noise/bump_shape.hpp"

#include <algorithm>
#include <cmath>

namespace skerry {

BumpShape::BumpShape(const NoiseParams& params)
    : stack_width(params.stack == Stack::two_by_two ? 2 : 3),
      radius(stack_width == 2 ? 1 << 15 : 1 << 16) {
  // Lighter octaves and sharper bumps than these would only make subnormal floats, which are slow.
  constexpr double kLightestWeight = 1e-12;
  constexpr double kLeastSoftness = 1e-15;
  if (params.softness == 0) return;

  const auto softness = static_cast<float>(std::max(params.softness, kLeastSoftness));
  const auto length = static_cast<float>(radius << (kOffsetBits - 16));
  const float at_radius = length * length + softness * length * length;
  profile = {softness * at_radius, softness * length * length, softness};
  // Rounding must not leave a bump any height at its radius.
  while (profile.numerator / at_radius > softness)
    profile.numerator = std::nextafter(profile.numerator, 0.0F);

  for (double weight = 0.5; octaves < params.octaves && weight > kLightestWeight;
       weight *= params.ratio) {
    const auto octave = static_cast<std::size_t>(octaves++);
    middles[octave] = static_cast<float>(weight * params.bias);
    per_levels[octave] = static_cast<float>(weight * params.range * 0x1p-31);
  }
}

}  // namespace skerry

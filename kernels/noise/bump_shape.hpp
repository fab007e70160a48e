#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "skerry/noise.hpp"

namespace skerry {

/// Kernels measure distances in units of 2^-28 cells.
inline constexpr int kOffsetBits = 28;

/// With s for the softness, s (1 - e) / (s + e) is s (1 + s) / (s + e) - s, which is a step
/// shorter. Here it is numerator / (denominator + squared distance) - softness.
struct BumpProfile {
  float numerator;
  float denominator;
  float softness;
};

/// A noise's parameters as the floats that its kernels use.
struct BumpShape {
  explicit BumpShape(const NoiseParams& params);

  /// Those that can show in a float.
  int octaves = 0;
  /// In cells.
  std::size_t stack_width;
  /// In units of 2^-16 cells.
  std::int32_t radius;
  BumpProfile profile{};
  /// For each octave, the middle height, and what each unit of a centred 32-bit hash adds to it.
  std::array<float, kMaxOctaves> middles{}, per_levels{};
};

}  // namespace skerry

#pragma once

#include <array>
#include <cstdint>

namespace skerry::reference {

inline constexpr int kMostPoisson = 12;

/// Entry n is 2^32 times the chance of n or fewer. A chance of more than 12 rounds to 0.
inline constexpr auto kPoissonBounds = [] {
  constexpr double kInverseE = 0.36787944117144233;
  std::array<std::uint32_t, kMostPoisson> bounds{};
  double chance = kInverseE;
  double sum = 0;
  for (std::uint32_t n = 0; n < bounds.size(); ++n) {
    sum += chance;
    bounds[n] = static_cast<std::uint32_t>(sum * 0x1p32);
    chance /= n + 1;
  }
  return bounds;
}();

/// 32 random bits as a Poisson number whose mean is 1.
constexpr int poisson(std::uint32_t bits) {
  int count = 0;
  for (const std::uint32_t bound : kPoissonBounds) count += bits >= bound ? 1 : 0;
  return count;
}

}  // namespace skerry::reference

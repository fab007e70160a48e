#pragma once

// Hashed priority with a variable radius. Level L takes the radii from half of R = radius_max / 2^L
// up to R, and has cells of side R. A cell offers 8 candidates, thinned by their radius r so that
// there are 2 for each r^2 of area, as in plain priority. The levels play in turn, the largest
// discs first, and each plays three rounds among the candidates that no larger disc overlaps.
//
// Positions are whole numbers, and the rest is float arithmetic that every target does alike.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "reference/spots.hpp"
#include "skerry/points.hpp"

namespace skerry::reference {

inline constexpr int kVariableRounds = 3;
inline constexpr std::uint32_t kDiscsACell = 8;
/// Candidate k stays if (k + a random fraction) * (r / R)^2 is under this.
inline constexpr float kDiscsASquare = 2;
inline constexpr int kMostLevels = 8;

/// Positions are in units of 2^-17 cells, so that the centre of a spot is an odd number.
inline constexpr int kPositionBits = kSpotBits + 1;
/// From r / R to half of r in those units, and more than all the roundings can lose.
inline constexpr float kReachOfSize = 0x1p16F * (1 + 0x1p-19F);

/// The spacing of one set, and what follows from it.
struct Radii {
  Radii(double least_radius, double greatest_radius)
      : least(least_radius),
        greatest(greatest_radius),
        least_size(static_cast<float>(least / greatest)),
        size_range(1 - least_size) {
    while (least_size * static_cast<float>(1 << levels) < 1) ++levels;
  }

  [[nodiscard]] double side(int level) const { return greatest / (1 << level); }

  /// r / R of `level`, for a value of the field.
  [[nodiscard]] float size(int level, float value) const {
    return std::min(least_size + size_range * value, 1.0F) * static_cast<float>(1 << level);
  }

  /// A level takes the sizes above this, up to 1. The last one takes the least radius too.
  [[nodiscard]] float size_floor(int level) const { return level + 1 < levels ? 0.5F : 0; }

  [[nodiscard]] double radius(float value) const {
    return value == 1 ? greatest : least + (greatest - least) * value;
  }

  double least;
  double greatest;
  float least_size;
  float size_range;
  int levels = 1;
};

/// The top 24 bits, as a fraction that is exact in a float.
constexpr float float_fraction(std::uint32_t bits) {
  return static_cast<float>(bits >> 8) * 0x1p-24F;
}

constexpr float interpolate(float from, float to, float share) {
  return from + (to - from) * share;
}

/// Of discs with these reaches, this far apart.
constexpr bool overlap(float dx, float dy, float reach, float other_reach) {
  return dx * dx + dy * dy < (reach + other_reach) * (reach + other_reach);
}

/// The id of the disc at a position of `level`: its square, of those a quarter as wide as the last
/// level's cells. No square holds two discs.
constexpr std::uint64_t disc_id(const Radii& radii, int level, std::int64_t x, std::int64_t y) {
  const int shift = kPositionBits - 2 - (radii.levels - 1 - level);
  return cell_id({x >> shift, y >> shift});
}

/// The discs whose centres are in `cells` of level 0 and in `box`: by level, row, column and
/// candidate.
std::vector<Disc> variable(const SamplerParams& params, const Radii& radii, const Box& box,
                           const Window& cells);

}  // namespace skerry::reference

#pragma once

// An endless world from all three of Skerry's families, and the worked example of its API. This
// file says what is where; map.cpp only paints it. Lengths are in pixels of a map at step 1.

#include <cstdint>
#include <span>
#include <vector>

#include "skerry/skerry.hpp"

namespace skerry::world {

/// What a window's pixels stand on, by rows.
struct Ground {
  std::vector<std::uint8_t> is_land;
  std::vector<std::uint32_t> countries;
  /// About -1..1. The sea is where this is low, give or take its fractal coast.
  std::vector<float> continents;
  /// About -1..1.
  std::vector<float> relief;
};

/// What stands in a box.
struct Symbols {
  std::vector<Disc> towns;
  std::vector<Disc> trees;
  std::vector<Disc> cushions;
};

/// Relief above this has cushion plants instead of trees and towns, and above the next has snow.
inline constexpr float kTreeLine = 0.13F;
inline constexpr float kSnowLine = 0.5F;

inline constexpr double kGreatestPlant = 20;
inline constexpr double kTownRadius = 13;

/// Immutable, so any number of threads may ask about any windows.
class World {
 public:
  World(Seed seed, Target target);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] Ground ground(const Window& window, double step) const;
  [[nodiscard]] Symbols symbols(const Box& box) const;

  /// A number in 0..1 for one use of one thing, such as a tree's shade of green.
  [[nodiscard]] float chance(std::uint64_t id, std::uint32_t use) const;

 private:
  /// The land is whole shires, and then some single parishes in the shallows: the skerries.
  [[nodiscard]] bool is_land(Cell shire) const;
  [[nodiscard]] bool is_skerry(Cell parish) const;
  /// Land, with relief from `low` to `high`.
  [[nodiscard]] Mask belt(float low, float high) const;

  Seed seed_;
  Execution execution_;
  Partition countries_;
  Partition shires_;
  Partition parishes_;
  Noise continents_;
  Noise relief_;
  Noise dryness_;
  Sampler towns_;
  Sampler trees_;
  Sampler cushions_;
};

}  // namespace skerry::world

#pragma once

// Points by region. Each kind of region is a window on its own endless set. Where two hard-core
// kinds meet, the one that ranks lower gives way: it loses each point that is nearer to one of the
// other's than the mean of their radii.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "skerry/partition.hpp"
#include "skerry/points.hpp"

namespace skerry::reference {

/// The rounds of the kind `priority`.
inline constexpr int kRegionRounds = 3;

/// A RegionKind with its radius filled in.
struct Pattern {
  Fill fill;
  double radius;

  [[nodiscard]] bool is_hard_core() const {
    return fill == Fill::priority || fill == Fill::maximal;
  }
  friend bool operator==(const Pattern&, const Pattern&) = default;
};

inline Pattern pattern_of(const RegionKind& kind) { return {kind.fill, kind.radius.value_or(0)}; }

/// The patterns of `kinds` that have points, each once: by falling radius, and then as listed.
void rank_patterns(const std::vector<RegionKind>& kinds, std::vector<Pattern>& ranked);

inline PartitionParams partition_of(const SamplerParams& params) {
  return {.seed = params.seed, .depth = params.depth, .cell = params.cell};
}

/// Throws Error if the caller's function gives an index past the kinds.
std::size_t kind_of(const SamplerParams& params, Cell root);

/// `box`, and more than a radius all round it.
constexpr Box with_margin(const Box& box, double radius) {
  const double margin = 1.01 * radius;
  return {box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
}

constexpr bool discs_overlap(const Disc& a, const Disc& b) {
  const double dx = (a.centre.x - b.centre.x) / a.radius;
  const double dy = (a.centre.y - b.centre.y) / a.radius;
  const double mean = (1 + b.radius / a.radius) / 2;
  return dx * dx + dy * dy < mean * mean;
}

/// The kind, over the low 30 bits of the row and of the column in a pattern's own id.
constexpr std::uint64_t region_id(std::size_t kind, std::uint64_t own_id) {
  constexpr std::uint64_t kLow = (1 << 30) - 1;
  return std::uint64_t{kind} << 60 | ((own_id >> 32) & kLow) << 30 | (own_id & kLow);
}

/// The points in `box`: by pattern, and then in the pattern's own order.
std::vector<Disc> regions(const SamplerParams& params, const Box& box);

}  // namespace skerry::reference

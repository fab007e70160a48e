// Candidates of hashed priority, in the form that both of its kernels compare.

#if defined(SKERRY_POINTS_CANDIDATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_CANDIDATES_INL_H
#undef SKERRY_POINTS_CANDIDATES_INL_H
#else
#define SKERRY_POINTS_CANDIDATES_INL_H
#endif

#include <cmath>

#include "kernels/core/parallel.hpp"
#include "kernels/hash/cell_keys-inl.h"
#include "kernels/points/priority_tile.hpp"
#include "reference/priority.hpp"
#include "reference/salts.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// How far `cells` cells of a torus reach, in the units of places.
inline std::int32_t scaled_corner(std::int64_t cells, double scale) {
  return static_cast<std::int32_t>(
      std::floor(static_cast<double>(cells * kPlaceUnit) * scale + 0.5));
}

/// The offset of candidate `k` in its cell, as a pair of kPlaceBits each. On a torus it is scaled
/// by `two_cells`, the pair of their scaled_corner().
template <bool kTorus>
HWY_INLINE I32 candidate_place(U32 cell, int k, std::int32_t two_cells) {
  const I32 place = rough_offset<kPlaceBits>(cell, reference::salts::candidate(k));
  if constexpr (!kTorus) return place;
  // A cell is 2^15 in the first factor, and 2^14 in the second.
  return hn::BitCast(i32, hn::MulHigh(hn::BitCast(i16, hn::ShiftLeft<2>(place)),
                                      hn::BitCast(i16, hn::Set(i32, two_cells))));
}

/// The hash of each column of `cells`, and up to a vector more.
HWY_INLINE void hash_columns(const reference::PriorityRules& rules, const Window& cells,
                             std::uint32_t* out) {
  CellKeys(rules.grid.period).x.fill(cells.i, cells.width, 0, out);
  const Columns columns(rules.seed);
  for (std::size_t n = 0; n < cells.width; n += lanes())
    hn::Store(columns(hn::Load(u32, out + n)), u32, out + n);
}

/// Sorts, as a signed number, as the priority of candidate `k` does.
HWY_INLINE I32 candidate_rank(U32 cell, int k) {
  const U32 h =
      rough_mix(eat(cell, scaled(reference::salts::candidate(k) + reference::salts::kPriority)));
  return as_i32(hn::Xor3(h, hn::ShiftRight<16>(h), hn::Set(u32, kTopBit)));
}

/// Rows hold a vector of padding on each side, and an odd number of cache lines so that a column
/// spreads over the cache.
HWY_INLINE std::size_t padded_stride(std::size_t width) {
  return ((divide_up(width, kMaxLanes) + 2) | 1) * kMaxLanes;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// One point's chain, where a batch would leave all lanes but one idle. Here the lanes are the 4x4
// cells round the point's nearest corner. Their edge is at least 1.5 cells away, so they hold the
// nearest site, and only a near tie goes to the reference. The margin is that of nearest-inl.h.

#if defined(SKERRY_PARTITION_LONE_CHAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_PARTITION_LONE_CHAIN_INL_H
#undef SKERRY_PARTITION_LONE_CHAIN_INL_H
#else
#define SKERRY_PARTITION_LONE_CHAIN_INL_H
#endif

#include "kernels/partition/nearest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// One axis of the chain, in the layer that it has come to.
struct LoneAxis {
  static constexpr std::size_t kCells = 16;

  std::int32_t base;
  /// The block's first cell.
  std::int32_t first;
  /// The place, from the centre of that cell.
  float place;
  /// Each cell's site, from its centre.
  Padded<float, kCells> sites;

  /// The place is in cell `local`, at an offset of 0..1 cells.
  HWY_INLINE void lay(std::int32_t local, float offset) {
    const std::int32_t back = offset < kCellLength / 2 ? 2 : 1;
    first = local - back;
    place = offset + (static_cast<float>(back) - 0.5F) * kCellLength;
  }

  /// Moves to the site of `lane`, which is in the block's `cell`, as a place in the layer above.
  HWY_INLINE void move_up(std::size_t lane, std::int32_t cell) {
    // The site is in the nearer half of its parent cell exactly when its own cell is even.
    const std::int32_t local = first + cell;
    first = ((local + 1) >> 1) - 2;
    place = sites[lane] / 2 + ((local & 1) == 0 ? 1.75F : 1.25F) * kCellLength;
  }

  [[nodiscard]] HWY_INLINE U32 keys(const AxisKeys& axis, I32 cells, int layer) const {
    return axis.key(hn::Set(i32, base), hn::Add(cells, hn::Set(i32, first)), layer);
  }

  /// From the place to a vector of sites, which it keeps.
  HWY_INLINE F32 apart(std::size_t lane, I32 cells, F32 site) {
    hn::Store(site, f32, &sites[lane]);
    return hn::Add(site, hn::MulSub(hn::ConvertTo(f32, cells), hn::Set(f32, kCellLength),
                                    hn::Set(f32, place)));
  }
};

/// The lane of the nearest site, or kUnsure.
HWY_INLINE std::int32_t nearest_lane(const Columns& columns, const CellKeys& keys, int layer,
                                     LoneAxis& x, LoneAxis& y) {
  const std::uint32_t salt = reference::salts::site(layer);
  Padded<std::int32_t, LoneAxis::kCells> ranks;
  I32 best = hn::Set(i32, std::numeric_limits<std::int32_t>::max());
#pragma GCC unroll 4
  for (std::size_t n = 0; n < LoneAxis::kCells; n += lanes()) {
    const I32 lane = hn::Iota(i32, static_cast<std::int32_t>(n));
    const I32 column = hn::And(lane, hn::Set(i32, 3));
    const I32 row = hn::ShiftRight<2>(lane);
    const U32 cell =
        eat(columns(x.keys(keys.x, column, layer)), scaled(y.keys(keys.y, row, layer)));
    const F32 dx = x.apart(n, column, rough_centred(cell, scaled(salt)));
    const F32 dy = y.apart(n, row, rough_centred(cell, scaled(salt + reference::salts::kY)));
    const I32 rank = hn::OrAnd(lane, hn::BitCast(i32, hn::MulAdd(dx, dx, hn::Mul(dy, dy))),
                               hn::Set(i32, ~kStepMask));
    hn::Store(rank, i32, &ranks[n]);
    best = hn::Min(best, rank);
  }
  best = hn::MinOfLanes(i32, best);
  const I32 bound = hn::BitCast(i32, hn::Add(hn::BitCast(f32, best), hn::Set(f32, kMargin)));
  std::size_t contenders = 0;
  for (std::size_t n = 0; n < LoneAxis::kCells; n += lanes())
    contenders += hn::CountTrue(i32, hn::Lt(hn::Load(i32, &ranks[n]), bound));
  if (HWY_UNLIKELY(contenders != 1)) return kUnsure;
  return hn::GetLane(best) & kStepMask;
}

/// Takes place `n` from the deepest layer to its ancestor in layer `top`. False after a near tie,
/// and the place is then unchanged.
HWY_INLINE bool follow_lone_chain(const PartitionParams& params, int top, Places& places,
                                  std::size_t n) {
  const Columns columns(params.seed);
  const CellKeys keys(params.period);
  LoneAxis x;
  LoneAxis y;
  x.base = places.x.bases_for(keys.x)[n];
  y.base = places.y.bases_for(keys.y)[n];
  x.lay(places.x.local[n], places.x.offset[n] * kCellLength);
  y.lay(places.y.local[n], places.y.offset[n] * kCellLength);
  for (int layer = params.depth;; --layer) {
    const std::int32_t lane = nearest_lane(columns, keys, layer, x, y);
    if (lane == kUnsure) return false;
    if (layer == top) {
      const int up = params.depth - top;
      places.x.local[n] >>= up;
      places.y.local[n] >>= up;
      places.step[n] = make_step(x.first + (lane & 3) - places.x.local[n],
                                 y.first + (lane >> 2) - places.y.local[n]);
      return true;
    }
    x.move_up(static_cast<std::size_t>(lane), lane & 3);
    y.move_up(static_cast<std::size_t>(lane), lane >> 2);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

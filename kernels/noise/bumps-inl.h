// The arithmetic of one bump at one place, which queries and rasters share so that they agree.
//
// Distances are whole numbers, in units of 2^-28 cells, and so do not depend on which corner they
// are measured from. Every step after that is one float operation, never fused. A bump adds exactly
// zero outside its radius, so a raster may skip it there, and both add in the same order: by
// octave, row, column and sample.

#if defined(SKERRY_NOISE_BUMPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_NOISE_BUMPS_INL_H
#undef SKERRY_NOISE_BUMPS_INL_H
#else
#define SKERRY_NOISE_BUMPS_INL_H
#endif

#include "kernels/hash/cell_keys-inl.h"
#include "kernels/noise/bump_shape.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// From the bits of a FixedAxis, the cell in `octave` less (base << octave).
HWY_INLINE I32 cell_in_octave(I32 high, I32 octave) {
  return as_i32(hn::Shr(as_u32(high), as_u32(hn::Sub(hn::Set(i32, 31), octave))));
}

/// The offset in that cell.
HWY_INLINE I32 offset_in_octave(I32 high, I32 low, I32 octave) {
  const U32 bits = hn::Or(hn::Shl(as_u32(hn::Add(high, high)), as_u32(octave)),
                          hn::Shr(as_u32(low), as_u32(hn::Sub(hn::Set(i32, 30), octave))));
  return as_i32(hn::ShiftRight<32 - kOffsetBits>(bits));
}

/// From a place's cell to the first of its stack: -1 or 0.
HWY_INLINE I32 first_of_stack(I32 offset, std::size_t width) {
  return hn::BroadcastSignBit(
      hn::Sub(offset, hn::Set(i32, width == 2 ? 1 << (kOffsetBits - 1) : 1 << kOffsetBits)));
}

/// One axis of a batch of places, exact enough for every octave.
struct FixedAxis {
  /// The cell of the first octave, and the same within the period.
  Batch<std::int32_t> base, wrapped;
  /// The first 31 bits of the offset in that cell, and the next 31.
  Batch<std::int32_t> high, low;

  HWY_INLINE void locate(std::size_t n, F64 in_cells) {
    // Each difference is of two whole numbers and is under 2^31, and so is exact.
    const F64 shift = hn::Set(f64, 0x1p31);
    const F64 cell = hn::Floor(in_cells);
    const F64 finer = hn::Floor(hn::Mul(in_cells, shift));
    const F64 finest = hn::Floor(hn::Mul(in_cells, hn::Set(f64, 0x1p62)));
    hn::Store(hn::DemoteTo(half_i32, cell), half_i32, &base[n]);
    hn::Store(hn::DemoteTo(half_i32, hn::NegMulAdd(cell, shift, finer)), half_i32, &high[n]);
    hn::Store(hn::DemoteTo(half_i32, hn::NegMulAdd(finer, shift, finest)), half_i32, &low[n]);
  }

  [[nodiscard]] const std::int32_t* bases_for(const AxisKeys& keys) const {
    return keys.periodic() ? wrapped.data() : base.data();
  }

  [[nodiscard]] HWY_INLINE I32 local(std::size_t n, int octave) const {
    return cell_in_octave(hn::Load(i32, &high[n]), hn::Set(i32, octave));
  }

  [[nodiscard]] HWY_INLINE I32 offset(std::size_t n, int octave) const {
    return offset_in_octave(hn::Load(i32, &high[n]), hn::Load(i32, &low[n]), hn::Set(i32, octave));
  }
};

// A bump's offset in its cell, from its position hash before the last step of mix(). That step
// XORs the high half, which is x, into the low half to make y.
HWY_INLINE U32 bump_x(U32 rough_position) { return hn::ShiftRight<16>(rough_position); }
HWY_INLINE U32 bump_y(U32 rough_position) {
  return hn::And(hn::Xor(rough_position, bump_x(rough_position)), hn::Set(u32, 0xFFFF));
}

/// From units of 2^-16 cells to those of distances.
HWY_INLINE I32 refined(I32 place) { return hn::ShiftLeft<kOffsetBits - 16>(place); }

/// With its octave's weight. The salt is that of its position, scaled. Without kBiased, the middle
/// height must be 0.
template <bool kBiased = true>
HWY_INLINE F32 bump_height(U32 cell, U32 salt, F32 middle, F32 per_level) {
  const U32 level =
      hn::And(rough_mix<true>(eat(cell, hn::Add(salt, scaled(reference::salts::kHeight)))),
              hn::Set(u32, 0xFFFF'0000));
  const F32 height = hn::Mul(hn::ConvertTo(f32, as_i32(level)), per_level);
  return kBiased ? hn::Add(height, middle) : height;
}

HWY_INLINE F32 squared_distance(I32 bump, I32 place) {
  const F32 distance = hn::ConvertTo(f32, hn::Sub(bump, place));
  return hn::Mul(distance, distance);
}

/// x's share of a bump's denominator. y's share is its squared distance.
HWY_INLINE F32 column_term(I32 bump, I32 place, const BumpProfile& profile) {
  return hn::Add(squared_distance(bump, place), hn::Set(f32, profile.denominator));
}

/// For a place that is measured from the corner of the bump's cell.
HWY_INLINE F32 bump_denominator(U32 rough_position, I32 x, I32 y, const BumpProfile& profile) {
  return hn::Add(column_term(refined(as_i32(bump_x(rough_position))), x, profile),
                 squared_distance(refined(as_i32(bump_y(rough_position))), y));
}

HWY_INLINE F32 bump_value(F32 denominator, F32 height, const BumpProfile& profile) {
  const F32 root = hn::Max(hn::Sub(hn::Div(hn::Set(f32, profile.numerator), denominator),
                                   hn::Set(f32, profile.softness)),
                           hn::Zero(f32));
  return hn::Mul(hn::Mul(root, root), height);
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// The vector types of all kernels, and stand-ins for what Highway 1.0.3 lacks or does slowly.
// SVE's vectors have no size, so none is ever kept in an array or a struct.

#if defined(SKERRY_CORE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_CORE_SIMD_INL_H
#undef SKERRY_CORE_SIMD_INL_H
#else
#define SKERRY_CORE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "kernels/core/scratch.hpp"
#include "skerry/geometry.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, kMaxLanes> u32;
inline constexpr hn::RebindToSigned<decltype(u32)> i32;
inline constexpr hn::RebindToFloat<decltype(u32)> f32;
inline constexpr hn::Repartition<std::int16_t, decltype(u32)> i16;
inline constexpr hn::Repartition<double, decltype(u32)> f64;
inline constexpr hn::RebindToSigned<decltype(f64)> i64;
/// As many lanes as f64 has.
inline constexpr hn::Rebind<std::int32_t, decltype(f64)> half_i32;
inline constexpr hn::Rebind<float, decltype(f64)> half_f32;
/// As many lanes as u32 has.
inline constexpr hn::Rebind<std::uint8_t, decltype(u32)> quarter_u8;

/// As many bytes as u32 has.
inline constexpr hn::Repartition<std::uint8_t, decltype(u32)> u8;

using U32 = hn::Vec<decltype(u32)>;
using I32 = hn::Vec<decltype(i32)>;
using F32 = hn::Vec<decltype(f32)>;
using F64 = hn::Vec<decltype(f64)>;
using MaskI32 = hn::Mask<decltype(i32)>;

inline constexpr std::uint32_t kTopBit = 1U << 31;

HWY_INLINE std::size_t lanes() { return hn::Lanes(u32); }

HWY_INLINE U32 as_u32(I32 v) { return hn::BitCast(u32, v); }
HWY_INLINE I32 as_i32(U32 v) { return hn::BitCast(i32, v); }

// By one count, or by a count for each lane.
HWY_INLINE I32 shift_left(I32 v, int bits) { return hn::ShiftLeftSame(v, bits); }
HWY_INLINE I32 shift_left(I32 v, I32 bits) { return hn::Shl(v, bits); }
HWY_INLINE I32 shift_right(I32 v, int bits) { return hn::ShiftRightSame(v, bits); }
HWY_INLINE I32 shift_right(I32 v, I32 bits) { return hn::Shr(v, bits); }

/// A vector of x, y, x, y, ...
HWY_INLINE F64 alternate(Point p) { return hn::OddEven(hn::Set(f64, p.y), hn::Set(f64, p.x)); }

/// Bit n is lane n of the mask.
template <class D>
HWY_INLINE std::uint32_t mask_bits(D d, hn::Mask<D> mask) {
  static_assert(std::endian::native == std::endian::little);
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(d, mask, bytes.data());
  // A load wider than the store before it would stall.
  if constexpr (hn::MaxLanes(D()) <= 8) return bytes[0];
  return std::bit_cast<std::array<std::uint16_t, 4>>(bytes)[0];
}

/// Stores the first `count` lanes, or all if there are no more, and touches nothing after them.
template <class D>
HWY_INLINE void store_up_to(hn::Vec<D> v, D d, hn::TFromD<D>* out, std::size_t count) {
  if (HWY_LIKELY(count >= hn::Lanes(d))) return hn::StoreU(v, d, out);
  Padded<hn::TFromD<D>, 0> whole;
  hn::Store(v, d, whole.data());
  std::memcpy(out, whole.data(), count * sizeof(*out));
}

/// Loads the first `count` lanes, or all if there are no more; the rest are zero.
template <class D>
HWY_INLINE hn::Vec<D> load_up_to(D d, const hn::TFromD<D>* in, std::size_t count) {
  if (HWY_LIKELY(count >= hn::Lanes(d))) return hn::LoadU(d, in);
  Padded<hn::TFromD<D>, 0> whole{};
  std::memcpy(whole.data(), in, count * sizeof(*in));
  return hn::Load(d, whole.data());
}

/// For each mask of eight lanes, the numbers of its true lanes.
inline constexpr auto kTrueLanes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < 8; ++lane) {
      if (((mask >> lane) & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

/// The lanes of `v` that `keep` selects, and then any others. Below AVX-512, Highway 1.0.3's own
/// Compress copies its tables on every call when g++ builds it.
template <class D>
HWY_INLINE hn::Vec<D> selected_first(D d, hn::Vec<D> v, MaskI32 keep) {
  if constexpr (hn::MaxLanes(u32) > 8) {
    return hn::Compress(v, hn::RebindMask(d, keep));
  } else {
    const I32 order =
        hn::PromoteTo(i32, hn::LoadU(quarter_u8, kTrueLanes[mask_bits(i32, keep)].data()));
    return hn::TableLookupLanes(v, hn::IndicesFromVec(d, order));
  }
}

/// Stores a whole vector that starts with the selected lanes.
template <class D>
HWY_INLINE void store_selected(hn::Vec<D> v, MaskI32 keep, D d, hn::TFromD<D>* out) {
  hn::StoreU(selected_first(d, v, keep), d, out);
}

HWY_INLINE void store_selected_doubles(F64 v, hn::Mask<decltype(f64)> keep, double* out) {
  const MaskI32 halves = hn::MaskFromVec(hn::BitCast(i32, hn::VecFromMask(f64, keep)));
  hn::StoreU(hn::BitCast(f64, selected_first(i32, hn::BitCast(i32, v), halves)), f64, out);
}

/// sum + more where the mask is true, else sum. AVX-512 masks the addition itself; on other targets
/// a blend costs more than masking the operand.
HWY_INLINE I32 add_where(MaskI32 mask, I32 sum, I32 more) {
  if constexpr (hn::MaxLanes(i32) > 8) return hn::IfThenElse(mask, hn::Add(sum, more), sum);
  return hn::Add(sum, hn::IfThenElseZero(mask, more));
}

// A "pair" is a lane that holds a signed 16-bit x in its low half, and y in its high half.

constexpr std::int32_t make_pair16(std::int64_t x, std::int64_t y) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>((x & 0xFFFF) | (y << 16)));
}

HWY_INLINE I32 add_pairs(I32 a, I32 b) {
  return hn::BitCast(i32, hn::Add(hn::BitCast(i16, a), hn::BitCast(i16, b)));
}

HWY_INLINE I32 subtract_pairs(I32 a, I32 b) {
  return hn::BitCast(i32, hn::Sub(hn::BitCast(i16, a), hn::BitCast(i16, b)));
}

HWY_INLINE I32 subtract_pairs_saturated(I32 a, I32 b) {
  return hn::BitCast(i32, hn::SaturatedSub(hn::BitCast(i16, a), hn::BitCast(i16, b)));
}

/// x * x + y * y.
HWY_INLINE I32 squared_length(I32 pairs) {
  const auto halves = hn::BitCast(i16, pairs);
  I32 rest = hn::Zero(i32);
  const I32 sums = hn::ReorderWidenMulAccumulate(i32, halves, halves, hn::Zero(i32), rest);
  return hn::RearrangeToOddPlusEven(sums, rest);
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

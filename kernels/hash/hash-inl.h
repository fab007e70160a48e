// The hash on a vector of keys, in steps, so that kernels can share the early ones: a column
// between its cells, and a cell between its salts.

#if defined(SKERRY_HASH_HASH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_HASH_HASH_INL_H
#undef SKERRY_HASH_HASH_INL_H
#else
#define SKERRY_HASH_HASH_INL_H
#endif

#include "kernels/core/simd-inl.h"
#include "reference/hash.hpp"
#include "reference/poisson.hpp"
#include "reference/salts.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// A word times kPrime3, which is how eat() takes it. Scaled words add as the words do.
HWY_INLINE U32 scaled(U32 word) { return hn::Mul(word, hn::Set(u32, reference::kPrime3)); }
HWY_INLINE U32 scaled(std::int64_t word) {
  return hn::Set(u32, reference::low_word(word) * reference::kPrime3);
}

HWY_INLINE U32 eat(U32 h, U32 scaled_word) {
  return hn::Mul(hn::RotateRight<32 - 17>(hn::Add(h, scaled_word)),
                 hn::Set(u32, reference::kPrime4));
}

/// mix() without its last step, so only the top 16 bits are right. With kCentred the top bit is
/// flipped too: read as signed, the result is then the fraction less a half. The flip comes before
/// the last product, which is odd and so passes it on, because AVX-512 does it for nothing there.
template <bool kCentred = false>
HWY_INLINE U32 rough_mix(U32 h) {
  h = hn::Mul(hn::Xor(h, hn::ShiftRight<15>(h)), hn::Set(u32, reference::kPrime2));
  h = kCentred ? hn::Xor3(h, hn::ShiftRight<13>(h), hn::Set(u32, kTopBit))
               : hn::Xor(h, hn::ShiftRight<13>(h));
  return hn::Mul(h, hn::Set(u32, reference::kPrime3));
}

HWY_INLINE U32 mix(U32 h) {
  h = rough_mix(h);
  return hn::Xor(h, hn::ShiftRight<16>(h));
}

/// The hash of a cell, which is eat(column, scaled(row)), under `salt`.
HWY_INLINE U32 salted(U32 cell, U32 scaled_salt) { return mix(eat(cell, scaled_salt)); }

/// unit() less a half, in units of 2^-32, to within 2^-16.
HWY_INLINE F32 rough_centred(U32 cell, U32 scaled_salt) {
  return hn::ConvertTo(f32, as_i32(rough_mix<true>(eat(cell, scaled_salt))));
}

/// Hashes with their top bits flipped, which orders them as signed numbers.
HWY_INLINE I32 centred(U32 hashes) { return as_i32(hn::Xor(hashes, hn::Set(u32, kTopBit))); }

/// `whole` plus reference::fraction() of the centred() hashes at `in`, exactly.
HWY_INLINE F64 load_fractions(const std::int32_t* in, int whole = 0) {
  return hn::MulAdd(hn::PromoteTo(f64, hn::LoadU(half_i32, in)), hn::Set(f64, 0x1p-32),
                    hn::Set(f64, whole + 0.5));
}

/// A point's offset in its cell as a pair, with kBits of each axis.
template <int kBits>
HWY_INLINE I32 rough_offset(U32 cell, std::uint32_t salt) {
  const U32 x = rough_mix(eat(cell, scaled(salt)));
  const U32 y = rough_mix(eat(cell, scaled(salt + reference::salts::kY)));
  return as_i32(hn::OrAnd(hn::ShiftRight<32 - kBits>(x), hn::ShiftRight<16 - kBits>(y),
                          hn::Set(u32, 0xFFFF'0000)));
}

/// Whether reference::poisson() of these hashes is over `count`.
HWY_INLINE MaskI32 poisson_exceeds(U32 hashes, std::size_t count) {
  return hn::Gt(centred(hashes), centred(hn::Set(u32, reference::kPoissonBounds[count] - 1)));
}

/// The low words of `first` and the numbers after it.
HWY_INLINE U32 counting_from(std::int64_t first) {
  return hn::Add(hn::Iota(u32, 0), hn::Set(u32, reference::low_word(first)));
}

/// reference::column() for one seed.
class Columns {
 public:
  explicit Columns(Seed seed)
      : smallxx_(seed.kind() == HashKind::smallxx),
        start_(smallxx_ ? seed.value() + reference::kPrime5
                        : reference::mix(seed.value() + reference::kPrime5)) {}

  HWY_INLINE U32 operator()(U32 a) const {
    const U32 start = hn::Set(u32, start_);
    return smallxx_ ? eat(start, scaled(a)) : mix(hn::Add(mix(a), start));
  }

  /// Of the columns from `first` on.
  [[nodiscard]] HWY_INLINE U32 from(std::int64_t first) const {
    return (*this)(counting_from(first));
  }

 private:
  bool smallxx_;
  std::uint32_t start_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

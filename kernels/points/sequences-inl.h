// Random, Halton, Sobol' and Owen points. All but the first are a table of the index's low digits
// combined with one number for its high digits, in arithmetic that is exact up to the reference's
// roundings.

#if defined(SKERRY_POINTS_SEQUENCES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_SEQUENCES_INL_H
#undef SKERRY_POINTS_SEQUENCES_INL_H
#else
#define SKERRY_POINTS_SEQUENCES_INL_H
#endif

#include <algorithm>
#include <bit>
#include <cmath>

#include "kernels/hash/hash-inl.h"
#include "reference/sequences.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Every range starts at a multiple of this.
inline constexpr std::size_t kRun = 256;

/// reference::map_to_box() on the points that unit(n) gives, x and y in turn from number `n` on.
template <class Unit>
HWY_INLINE void write_mapped(const Box& box, Point last, std::size_t count, Point* out, Unit unit) {
  const F64 corner = alternate({box.x0, box.y0});
  const F64 size = alternate({box.width(), box.height()});
  const F64 limit = alternate(last);
#pragma GCC unroll 2
  for (std::size_t n = 0; n < 2 * count; n += hn::Lanes(f64)) {
    const F64 mapped = hn::Add(corner, hn::Mul(size, unit(n)));
    // Not Min: for zeros of unlike sign, targets differ on which it gives.
    store_up_to(hn::IfThenElse(hn::Lt(limit, mapped), limit, mapped), f64, &out[n / 2].x,
                2 * count - n);
  }
}

HWY_INLINE Point last_inside(const Box& box) {
  return {std::nextafter(box.x1, box.x0), std::nextafter(box.y1, box.y0)};
}

inline void write_random(Seed seed, const Box& box, std::size_t first, std::size_t count,
                         Point* out) {
  const Point last = last_inside(box);
  const Columns columns(seed);
  Padded<std::int32_t, 2 * kRun> hashes;
  for (std::size_t done = 0; done < count; done += kRun) {
    const std::size_t run = std::min(kRun, count - done);
    for (std::size_t n = 0; n < run; n += lanes()) {
      const U32 cell = eat(columns.from(static_cast<std::int64_t>(first + done + n)),
                           scaled(reference::salts::kRandomRow));
      const U32 x = salted(cell, scaled(reference::salts::kSequence));
      const U32 y = salted(cell, scaled(reference::salts::kSequence + reference::salts::kY));
      hn::StoreInterleaved2(centred(x), centred(y), i32, &hashes[2 * n]);
    }
    write_mapped(box, last, run, out + done,
                 [&](std::size_t n) HWY_ATTR { return load_fractions(&hashes[n]); });
  }
}

/// The bits of the double 1 + digits / 2^32, less those of 1.
constexpr std::int64_t mantissa(std::uint32_t digits) { return std::int64_t{digits} << 20; }

/// The mantissas of the first kRun unshifted points, x and y in turn.
inline constexpr auto kSobolRun = [] {
  Padded<std::int64_t, 2 * kRun> table{};
  for (std::uint32_t n = 0; n < kRun; ++n) {
    table[2 * std::size_t{n}] = mantissa(reference::sobol_digits({0, 0}, n).x);
    table[2 * std::size_t{n} + 1] = mantissa(reference::sobol_digits({0, 0}, n).y);
  }
  return table;
}();

/// The digits of a run's first point, from those of the run before it. Adding kRun to an index
/// flips its bits from that one up to the lowest that is then set.
HWY_INLINE reference::Digits next_run(reference::Digits digits, std::size_t index) {
  static constexpr auto kFlips = [] {
    std::array<reference::Digits, 33> table{};
    for (std::size_t top = 0; top < 32; ++top) {
      const auto bits = static_cast<std::uint32_t>(((std::size_t{2} << top) - 1) & ~(kRun - 1));
      table[top] = reference::sobol_digits({0, 0}, bits);
    }
    return table;
  }();
  const reference::Digits flip = kFlips[static_cast<std::size_t>(std::countr_zero(index))];
  return {digits.x ^ flip.x, digits.y ^ flip.y};
}

/// The points, from number `n` of the run whose first point has `digits`, x and y in turn.
HWY_INLINE F64 sobol_units(reference::Digits digits, std::size_t n) {
  const F64 start =
      alternate({1 + reference::fraction(digits.x), 1 + reference::fraction(digits.y)});
  return hn::Sub(hn::Xor(start, hn::BitCast(f64, hn::Load(i64, &kSobolRun[n]))), hn::Set(f64, 1));
}

inline void write_sobol(Seed seed, const Box& box, std::size_t first, std::size_t count,
                        Point* out) {
  const Point last = last_inside(box);
  reference::Digits digits =
      reference::sobol_digits(reference::sobol_shift(seed), static_cast<std::uint32_t>(first));
  for (std::size_t done = 0; done < count; done += kRun) {
    write_mapped(box, last, std::min(kRun, count - done), out + done,
                 [digits](std::size_t n) HWY_ATTR { return sobol_units(digits, n); });
    digits = next_run(digits, first + done + kRun);
  }
}

/// reference::owen_scramble(). The digits before a group of five pick its hash, and the group's
/// own digits, under a leading 1, give the path down its tree.
HWY_INLINE U32 owen_scramble(std::uint32_t key, U32 digits) {
  constexpr int kGroup = reference::kDigitsAHash;
  const U32 one = hn::Set(u32, 1);
  U32 scrambled = digits;
#pragma GCC unroll 7
  for (int first = 0; first < 32; first += kGroup) {
    const U32 before = first == 0 ? hn::Zero(u32) : hn::ShiftRightSame(digits, 32 - first);
    const U32 tree = salted(eat(hn::Set(u32, key), scaled(before)), scaled(first));
    const U32 path =
        hn::Or(hn::ShiftRight<1>(hn::ShiftLeftSame(digits, first)), hn::Set(u32, kTopBit));
#pragma GCC unroll 5
    for (int depth = 0; depth < std::min(kGroup, 32 - first); ++depth) {
      const U32 flip = hn::And(hn::Shr(tree, hn::ShiftRightSame(path, 31 - depth)), one);
      scrambled = hn::Xor(scrambled, hn::ShiftLeftSame(flip, 31 - first - depth));
    }
  }
  return scrambled;
}

inline void write_owen(Seed seed, const Box& box, std::size_t first, std::size_t count,
                       Point* out) {
  static constexpr auto kDigits = [] {
    std::array<std::uint32_t, 2 * kRun> table{};
    for (std::uint32_t n = 0; n < kRun; ++n) {
      table[n] = reference::sobol_digits({0, 0}, n).x;
      table[kRun + n] = reference::sobol_digits({0, 0}, n).y;
    }
    return table;
  }();
  const Point last = last_inside(box);
  const reference::Digits keys = reference::owen_keys(seed);
  reference::Digits start = reference::sobol_digits({0, 0}, static_cast<std::uint32_t>(first));
  Padded<std::int32_t, 2 * kRun> units;
  for (std::size_t done = 0; done < count; done += kRun) {
    const std::size_t run = std::min(kRun, count - done);
    for (std::size_t n = 0; n < run; n += lanes()) {
      const U32 x = hn::Xor(hn::LoadU(u32, &kDigits[n]), hn::Set(u32, start.x));
      const U32 y = hn::Xor(hn::LoadU(u32, &kDigits[kRun + n]), hn::Set(u32, start.y));
      hn::StoreInterleaved2(centred(owen_scramble(keys.x, x)), centred(owen_scramble(keys.y, y)),
                            i32, &units[2 * n]);
    }
    write_mapped(box, last, run, out + done,
                 [&](std::size_t n) HWY_ATTR { return load_fractions(&units[n]); });
    start = next_run(start, first + done + kRun);
  }
}

// Every index has at most 21 digits in base 3. Padding the reversed digits to that many changes
// neither the quotient nor its rounding, and both terms stay exact in a double.
inline constexpr int kTernaryDigits = 21;
inline constexpr double kTernaryScale = 10'460'353'203;  // 3^21
inline constexpr std::size_t kTernaryRun = 729;

constexpr double reversed_ternary(std::size_t n) {
  std::uint64_t reversed = 0;
  for (int digit = 0; digit < kTernaryDigits; ++digit, n /= 3) reversed = 3 * reversed + n % 3;
  return static_cast<double>(reversed);
}

inline constexpr auto kReversedTernaryRun = [] {
  Padded<double, kTernaryRun> table{};
  for (std::size_t n = 0; n < kTernaryRun; ++n) table[n] = reversed_ternary(n);
  return table;
}();

inline constexpr auto kBinaryInverseRun = [] {
  Padded<double, kRun> table{};
  for (std::uint32_t n = 0; n < kRun; ++n) table[n] = reference::radical_inverse(n, 2);
  return table;
}();

inline void write_halton(Seed seed, const Box& box, std::size_t first, std::size_t count,
                         Point* out) {
  const Point last = last_inside(box);
  const Point shift = reference::halton_shift(seed);
  // Sobol's x is the radical inverse in base 2.
  reference::Digits binary = reference::sobol_digits({0, 0}, static_cast<std::uint32_t>(first));
  double ternary = reversed_ternary(first - first % kTernaryRun);
  Padded<double, 2 * kRun> inverses;
  for (std::size_t done = 0; done < count; done += kRun) {
    const std::size_t run = std::min(kRun, count - done);
    for (std::size_t n = 0; n < run;) {
      const std::size_t low = (first + done + n) % kTernaryRun;
      if (low == 0) ternary = reversed_ternary(first + done + n);
      const std::size_t length = std::min(run - n, kTernaryRun - low);
      for (std::size_t m = 0; m < length; m += hn::Lanes(f64)) {
        const F64 x = hn::Add(hn::LoadU(f64, &kBinaryInverseRun[n + m]),
                              hn::Set(f64, reference::fraction(binary.x)));
        const F64 y = hn::Add(hn::LoadU(f64, &kReversedTernaryRun[low + m]), hn::Set(f64, ternary));
        hn::StoreInterleaved2(x, hn::Div(y, hn::Set(f64, kTernaryScale)), f64,
                              &inverses[2 * (n + m)]);
      }
      n += length;
    }
    write_mapped(box, last, run, out + done, [&inverses, shift](std::size_t n) HWY_ATTR {
      const F64 shifted = hn::Add(hn::Load(f64, &inverses[n]), alternate(shift));
      const F64 one = hn::Set(f64, 1);
      return hn::Sub(shifted, hn::IfThenZeroElse(hn::Lt(shifted, one), one));
    });
    binary = next_run(binary, first + done + kRun);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

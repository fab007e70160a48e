#pragma once

// Sequences in the unit square, whose point n is known without the others.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "reference/hash.hpp"
#include "reference/salts.hpp"
#include "skerry/geometry.hpp"

namespace skerry::reference {

/// Maps the unit square to `box`. Rounding never puts a point on a far edge.
inline Point map_to_box(const Box& box, Point u) {
  return {std::min(box.x0 + box.width() * u.x, std::nextafter(box.x1, box.x0)),
          std::min(box.y0 + box.height() * u.y, std::nextafter(box.y1, box.y0))};
}

constexpr Point sequence_draw(Seed seed, std::uint32_t n, std::int64_t row) {
  return {unit(seed, n, row, salts::kSequence), unit(seed, n, row, salts::kSequence + salts::kY)};
}

constexpr Point random_point(Seed seed, std::uint32_t n) {
  return sequence_draw(seed, n, salts::kRandomRow);
}

/// The digits of `n` mirrored about the point, with one rounding.
constexpr double radical_inverse(std::uint32_t n, std::uint32_t base) {
  std::uint64_t reversed = 0;
  std::uint64_t power = 1;
  for (; n > 0; n /= base) {
    reversed = reversed * base + n % base;
    power *= base;
  }
  return static_cast<double>(reversed) / static_cast<double>(power);
}

constexpr Point halton_shift(Seed seed) { return sequence_draw(seed, 0, salts::kHaltonRow); }

inline Point halton_point(Point shift, std::uint32_t n) {
  const double x = radical_inverse(n, 2) + shift.x;
  const double y = radical_inverse(n, 3) + shift.y;
  return {x - std::floor(x), y - std::floor(y)};
}

/// A point of the unit square in units of 2^-32.
struct Digits {
  std::uint32_t x;
  std::uint32_t y;
};

constexpr Digits sobol_shift(Seed seed) {
  return {hash(seed, 0, salts::kSobolRow, salts::kSequence),
          hash(seed, 0, salts::kSobolRow, salts::kSequence + salts::kY)};
}

constexpr Digits sobol_digits(Digits shift, std::uint32_t n) {
  Digits digits = shift;
  Digits direction{1U << 31, 1U << 31};
  for (; n > 0; n >>= 1) {
    if ((n & 1) != 0) digits = {digits.x ^ direction.x, digits.y ^ direction.y};
    direction = {direction.x >> 1, direction.y ^ (direction.y >> 1)};
  }
  return digits;
}

constexpr Point sobol_point(Digits shift, std::uint32_t n) {
  const Digits digits = sobol_digits(shift, n);
  return {fraction(digits.x), fraction(digits.y)};
}

/// One hash has a bit for each node of a binary tree this deep.
inline constexpr int kDigitsAHash = 5;

/// Owen's nested scrambling: each digit is flipped, or not, by a random bit for the digits before
/// it. The bits for five digits are those of one hash, with the nodes numbered as in a heap.
constexpr std::uint32_t owen_scramble(std::uint32_t key, std::uint32_t digits) {
  std::uint32_t scrambled = digits;
  std::uint32_t tree = 0;
  std::uint32_t node = 0;
  for (int digit = 0; digit < 32; ++digit) {
    if (digit % kDigitsAHash == 0) {
      const auto before = static_cast<std::int64_t>(std::uint64_t{digits} >> (32 - digit));
      tree = hash_in_column(key, before, static_cast<std::uint32_t>(digit));
      node = 1;
    }
    scrambled ^= ((tree >> node) & 1) << (31 - digit);
    node = 2 * node + ((digits >> (31 - digit)) & 1);
  }
  return scrambled;
}

constexpr Digits owen_keys(Seed seed) {
  return {hash(seed, 0, salts::kOwenRow, salts::kSequence),
          hash(seed, 0, salts::kOwenRow, salts::kSequence + salts::kY)};
}

constexpr Point owen_point(Digits keys, std::uint32_t n) {
  const Digits digits = sobol_digits({0, 0}, n);
  return {fraction(owen_scramble(keys.x, digits.x)), fraction(owen_scramble(keys.y, digits.y))};
}

}  // namespace skerry::reference

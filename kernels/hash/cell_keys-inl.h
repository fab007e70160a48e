// From a cell's index on one axis to the 32 bits of it that are hashed.
//
// An index is held as (base << layer) + local, where `base` is a cell of layer 0 close by. That
// keeps both parts in 32 bits at every depth. With a period, the base is wrapped once, and what
// `local` adds to it is small enough to wrap by comparisons.

#if defined(SKERRY_HASH_CELL_KEYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_HASH_CELL_KEYS_INL_H
#undef SKERRY_HASH_CELL_KEYS_INL_H
#else
#define SKERRY_HASH_CELL_KEYS_INL_H
#endif

#include <optional>

#include "kernels/hash/hash-inl.h"
#include "reference/cells.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Points that a kernel takes through each of its steps together.
inline constexpr std::size_t kBatch = 256;
template <class T>
using Batch = Padded<T, kBatch>;

class AxisKeys {
 public:
  /// A period of 0 is none.
  explicit AxisKeys(std::int64_t period) : period_(period) {
    if (period == 0) return;
    const bool is_short = period < kMostOffset;
    last_ = static_cast<std::int32_t>(
        (is_short ? (kMostOffset + period - 1) / period * period : period) - 1);
    reciprocal_ = is_short ? static_cast<std::int32_t>((255 + period) / period) : 0;
  }

  [[nodiscard]] bool periodic() const { return period_ != 0; }

  /// Does nothing without a period.
  HWY_INLINE void wrap_bases(const std::int32_t* bases, std::int32_t* wrapped,
                             std::size_t count) const {
    const F64 period = hn::Set(f64, static_cast<double>(period_));
    for (std::size_t n = 0; n < count && periodic(); n += hn::Lanes(f64)) {
      const F64 base = hn::PromoteTo(f64, hn::Load(half_i32, bases + n));
      const F64 rest = hn::NegMulAdd(hn::Floor(hn::Div(base, period)), period, base);
      hn::Store(hn::DemoteTo(half_i32, rest), half_i32, wrapped + n);
    }
  }

  /// base + offset, for a wrapped base and an offset of at most kMostOffset either way.
  [[nodiscard]] HWY_INLINE I32 root(I32 base, I32 offset) const {
    I32 sum = hn::Add(base, offset);
    if (!periodic()) return sum;
    const I32 last = hn::Set(i32, last_);
    const I32 length = hn::Add(last, hn::Set(i32, 1));
    sum = add_where(hn::Lt(offset, hn::Neg(base)), sum, length);
    sum = add_where(hn::Gt(offset, hn::Sub(last, base)), sum, hn::Neg(length));
    if (reciprocal_ == 0) return sum;
    const I32 repeats = hn::ShiftRight<8>(hn::Mul(sum, hn::Set(i32, reciprocal_)));
    return hn::Sub(sum, hn::Mul(repeats, hn::Set(i32, static_cast<std::int32_t>(period_))));
  }

  /// `layer` is an int or a vector.
  template <class Layer>
  [[nodiscard]] HWY_INLINE U32 key(I32 base, I32 local, Layer layer) const {
    if (!periodic()) return as_u32(hn::Add(shift_left(base, layer), local));
    const I32 own_root = root(base, shift_right(local, layer));
    const I32 below_root = hn::Not(shift_left(hn::Set(i32, -1), layer));
    return as_u32(hn::OrAnd(shift_left(own_root, layer), local, below_root));
  }

  /// The keys of `count` cells in a row, from any index. It may write a vector more.
  void fill(std::int64_t first, std::size_t count, int layer, std::uint32_t* keys) const {
    if (!periodic()) {
      for (std::size_t n = 0; n < count; n += lanes()) {
        hn::StoreU(counting_from(first + static_cast<std::int64_t>(n)), u32, keys + n);
      }
      return;
    }
    std::int64_t index = reference::floor_modulo(first, period_ << layer);
    for (std::size_t n = 0; n < count; ++n) {
      keys[n] = reference::low_word(index);
      if (++index == period_ << layer) index = 0;
    }
  }

 private:
  static constexpr std::int64_t kMostOffset = 8;

  std::int64_t period_;
  /// One less than the least multiple of the period that is at least kMostOffset.
  std::int32_t last_ = 0;
  /// 256 / period, rounded up, for a period under kMostOffset.
  std::int32_t reciprocal_ = 0;
};

struct CellKeys {
  explicit CellKeys(const std::optional<Period>& period)
      : x(period ? period->columns : 0), y(period ? period->rows : 0) {}

  AxisKeys x;
  AxisKeys y;
};

/// Calls use(n, x, y) on vectors of the points' coordinates in cells of layer 0, where lanes past
/// the last point are 0. False if a point is not finite or is out of reach.
template <class Use>
HWY_INLINE bool for_each_in_cells(const Point* points, std::size_t count, double cell, Use use) {
  const std::size_t width = hn::Lanes(f64);
  auto in_reach = hn::FirstN(f64, width);
  for (std::size_t n = 0; n < count; n += width) {
    const std::size_t available = 2 * (count - n);
    const F64 low = load_up_to(f64, &points[n].x, available);
    const F64 high = available > width
                         ? load_up_to(f64, &points[n + width / 2].x, available - width)
                         : hn::Zero(f64);
    const F64 x = hn::Div(hn::ConcatEven(f64, high, low), hn::Set(f64, cell));
    const F64 y = hn::Div(hn::ConcatOdd(f64, high, low), hn::Set(f64, cell));
    in_reach = hn::And(in_reach, hn::And(hn::Le(hn::Abs(x), hn::Set(f64, kMaxCells)),
                                         hn::Le(hn::Abs(y), hn::Set(f64, kMaxCells))));
    use(n, x, y);
  }
  return hn::AllTrue(f64, in_reach);
}

/// Calls use(n, x) on vectors of the coordinates, in cells of layer 0, of `count` pixels in a row.
template <class Use>
HWY_INLINE void for_each_pixel_in_cells(std::int64_t first, std::size_t count, double step,
                                        double cell, Use use) {
  for (std::size_t n = 0; n < count; n += hn::Lanes(f64)) {
    const F64 index = hn::Add(
        hn::Iota(f64, 0), hn::Set(f64, static_cast<double>(first + static_cast<std::int64_t>(n))));
    const F64 last =
        hn::Set(f64, static_cast<double>(first + static_cast<std::int64_t>(count) - 1));
    use(n, hn::Div(hn::Mul(hn::Min(index, last), hn::Set(f64, step)), hn::Set(f64, cell)));
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

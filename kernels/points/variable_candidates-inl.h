// The candidates of one level in a window of cells, listed by row, column and number. First each
// cell gets a byte with a bit for each candidate that is worth hashing; most cells of most levels
// get none. Only those candidates are placed, looked up in the field, and thinned.

#if defined(SKERRY_POINTS_VARIABLE_CANDIDATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_VARIABLE_CANDIDATES_INL_H
#undef SKERRY_POINTS_VARIABLE_CANDIDATES_INL_H
#else
#define SKERRY_POINTS_VARIABLE_CANDIDATES_INL_H
#endif

#include <algorithm>
#include <bit>
#include <cstring>

#include "kernels/core/parallel.hpp"
#include "kernels/hash/hash-inl.h"
#include "kernels/points/field_patch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

struct CandidateList {
  GrowingArray<std::int32_t> xs;
  GrowingArray<std::int32_t> ys;
  GrowingArray<float> reaches;
  GrowingArray<float> values;
  /// Sort as signed numbers.
  GrowingArray<std::int32_t> ranks;
  std::size_t count = 0;

  void make_room(std::size_t more) {
    for (auto* array : {&xs, &ys, &ranks}) array->make_room(count + more);
    for (auto* array : {&reaches, &values}) array->make_room(count + more);
  }
};

/// What one level makes of a range of the field's values.
class LevelFilter {
 public:
  LevelFilter(const reference::Radii& radii, int level) : radii_(radii), level_(level) {
    const float scale = static_cast<float>(1 << level);
    // Far wider than any rounding, in sizes or in interpolation.
    const auto value_at = [&](float size) {
      return (size / scale - radii.least_size) / std::max(radii.size_range, 1e-9F);
    };
    constexpr float kSlack = 0x1p-12F;
    own_ = {value_at(radii.size_floor(level) * (1 - kSlack)), value_at(1 + kSlack)};
  }

  [[nodiscard]] HWY_INLINE bool may_have_discs(Range range) const {
    return range.low <= own_.high && range.high >= own_.low;
  }

  /// Whether about as many candidates can stay all through it.
  [[nodiscard]] HWY_INLINE bool is_even(Range range) const {
    return range.low >= own_.low && range.high <= own_.high &&
           radii_.size(level_, range.high) < 1.1F * radii_.size(level_, range.low);
  }

  /// The candidates that can stay anywhere in it: the first few.
  [[nodiscard]] HWY_INLINE std::uint8_t slots(Range range) const {
    // Interpolation may round a little past its ends, unless they are equal.
    const float low = range.low == range.high ? range.low : std::max(range.low - 0x1p-20F, 0.0F);
    return kSlotsBySize[static_cast<std::uint32_t>(std::min(radii_.size(level_, low), 1.0F) *
                                                   kSteps)];
  }

 private:
  static constexpr std::size_t kSteps = 128;
  static constexpr auto kSlotsBySize = [] {
    std::array<std::uint8_t, kSteps + 1> table{};
    for (std::size_t step = 0; step <= kSteps; ++step) {
      const float size = static_cast<float>(step) / kSteps;
      for (std::uint32_t k = 0; k < reference::kDiscsACell; ++k) {
        if (static_cast<float>(k) * (size * size) < reference::kDiscsASquare)
          table[step] |= static_cast<std::uint8_t>(1 << k);
      }
    }
    return table;
  }();

  reference::Radii radii_;
  int level_;
  Range own_{};
};

class CandidateFinder {
 public:
  /// `field` is null if each candidate draws its own value.
  CandidateFinder(const VariableBlock& block, const FieldPatch* field, int level,
                  const Window& cells, Scratch<std::uint8_t>& memory)
      : block_(block),
        field_(field),
        level_(level),
        filter_(block.radii, level),
        cells_(cells),
        stride_(round_up(cells.width, kVectorBytes)),
        slots_(memory.filled(stride_ * cells.height, 0)) {}

  void find(CandidateList& list) {
    field_ != nullptr ? mark_by_field() : mark_by_own_values();
    list.count = 0;
    Padded<std::int32_t, kBatch + 8 * reference::kDiscsACell> codes;
    std::size_t waiting = 0;
    for (std::size_t row = 0; row < cells_.height; ++row) {
      for (std::size_t first = 0; first < cells_.width; first += 8) {
        if (first % kVectorBytes == 0 && are_unmarked(slots_ + row * stride_ + first)) {
          first += kVectorBytes - 8;
          continue;
        }
        std::uint64_t eight = 0;
        std::memcpy(&eight, slots_ + row * stride_ + first, sizeof(eight));
        if (eight == 0) continue;
        auto code = static_cast<std::int32_t>((row << kColumnBits | first) << kSlotBits);
#pragma GCC unroll 8
        for (int n = 0; n < 8; ++n, eight >>= 8, code += 1 << kSlotBits) {
          waiting += list_slots(static_cast<std::uint8_t>(eight), code, &codes[waiting]);
        }
        if (waiting >= kBatch) draw(codes.data(), std::exchange(waiting, 0), list);
      }
    }
    draw(codes.data(), waiting, list);
    if (block_.params.mask) apply_mask(list);
  }

 private:
  static constexpr std::size_t kBatch = 512;
  // A candidate's code is its row, its column and its number.
  static constexpr int kSlotBits = 3;
  static constexpr int kColumnBits = 12;

  /// Of kVectorBytes cells.
  static HWY_INLINE bool are_unmarked(const std::uint8_t* slots) {
    auto any = hn::Zero(u8);
    for (std::size_t n = 0; n < kVectorBytes; n += hn::Lanes(u8))
      any = hn::Or(any, hn::Load(u8, slots + n));
    return hn::AllTrue(u8, hn::Eq(any, hn::Zero(u8)));
  }

  HWY_NOINLINE void mark_by_field() {
    const Window top = reference::coarser(cells_, level_);
    const LevelFilter filter = filter_;
    for (std::size_t row = 0; row < top.height; ++row) {
      const std::int64_t j = top.j + static_cast<std::int64_t>(row);
      const Range* ranges = field_->ranges_from(top.i, j);
      std::uint8_t* slots = slots_ + row * stride_;
      for (std::size_t n = 0; n < top.width; ++n) {
        if (!filter.may_have_discs(ranges[n])) continue;
        if (level_ == 0) {
          slots[n] = filter.slots(ranges[n]);
        } else {
          mark_square(0, {top.i + static_cast<std::int64_t>(n), j, 1, 1}, ranges[n]);
        }
      }
    }
  }

  /// Marks one cell of a level above this one, in quarters if its range is wide.
  HWY_NOINLINE void mark_square(int above, const Window& square, Range range) {
    const Window cells = reference::intersection(reference::finer(square, level_ - above), cells_);
    if (above + 1 < level_ && !filter_.is_even(range)) {
      const Window quarters = reference::coarser(cells, level_ - above - 1);
      for (std::int64_t j = quarters.j; j < reference::end_of(quarters).j; ++j) {
        for (std::int64_t i = quarters.i; i < reference::end_of(quarters).i; ++i) {
          const Range part = field_->range(above + 1, i, j);
          if (filter_.may_have_discs(part)) mark_square(above + 1, {i, j, 1, 1}, part);
        }
      }
      return;
    }
    const std::uint8_t slots = filter_.slots(range);
    std::uint8_t* row =
        slots_ + static_cast<std::size_t>(cells.j - cells_.j) * stride_ + (cells.i - cells_.i);
    for (std::size_t n = 0; n < cells.height; ++n, row += stride_) {
      if (cells.width > 2) std::memset(row, slots, cells.width);
      row[0] = row[cells.width - 1] = slots;
    }
  }

  void mark_by_own_values() {
    const Columns columns(block_.params.seed);
    for (std::size_t column = 0; column < cells_.width; column += lanes()) {
      const U32 hashes = columns.from(origin().i + static_cast<std::int64_t>(column));
      for (std::size_t row = 0; row < cells_.height; ++row) {
        const U32 cell = eat(hashes, scaled(origin().j + static_cast<std::int64_t>(row)));
        I32 slots = hn::Zero(i32);
#pragma GCC unroll 8
        for (std::uint32_t k = 0; k < reference::kDiscsACell; ++k) {
          const U32 bits =
              salted(cell, scaled(reference::salts::disc(level_, k) + reference::salts::kOwnValue));
          slots = add_where(is_of_level(size_of(fraction(bits))), slots, hn::Set(i32, 1 << k));
        }
        hn::StoreU(hn::DemoteTo(quarter_u8,
                                hn::IfThenElseZero(hn::FirstN(i32, cells_.width - column), slots)),
                   quarter_u8, slots_ + row * stride_ + column);
      }
    }
  }

  /// Writes the codes of a cell's marked candidates, and gives how many there are.
  static HWY_INLINE std::size_t list_slots(std::uint8_t slots, std::int32_t first,
                                           std::int32_t* out) {
    constexpr hn::CappedTag<std::int32_t, reference::kDiscsACell> kEight;
    constexpr hn::Rebind<std::uint8_t, decltype(kEight)> kBytes;
    for (std::size_t n = 0; n < reference::kDiscsACell; n += hn::Lanes(kEight)) {
      const auto numbers = hn::PromoteTo(kEight, hn::LoadU(kBytes, &kTrueLanes[slots][n]));
      hn::StoreU(hn::Add(numbers, hn::Set(kEight, first)), kEight, out + n);
    }
    return hwy::PopCount(slots);
  }

  /// The first cell, on the endless plane.
  [[nodiscard]] Cell origin() const {
    return {(block_.corner.i << level_) + cells_.i, (block_.corner.j << level_) + cells_.j};
  }

  // reference::float_fraction() and Radii::size().
  static HWY_INLINE F32 fraction(U32 bits) {
    return hn::Mul(hn::ConvertTo(f32, as_i32(hn::ShiftRight<8>(bits))), hn::Set(f32, 0x1p-24F));
  }
  [[nodiscard]] HWY_INLINE F32 size_of(F32 value) const {
    const F32 size = hn::Add(hn::Set(f32, block_.radii.least_size),
                             hn::Mul(hn::Set(f32, block_.radii.size_range), value));
    return hn::Mul(hn::Min(size, hn::Set(f32, 1)), hn::Set(f32, static_cast<float>(1 << level_)));
  }
  [[nodiscard]] HWY_INLINE MaskI32 is_of_level(F32 size) const {
    return hn::RebindMask(i32, hn::And(hn::Gt(size, hn::Set(f32, block_.radii.size_floor(level_))),
                                       hn::Le(size, hn::Set(f32, 1))));
  }

  /// Adds those of `count` coded candidates that the thinning leaves.
  HWY_NOINLINE void draw(std::int32_t* codes, std::size_t count, CandidateList& list) const {
    namespace salts = reference::salts;
    list.make_room(count);
    std::fill_n(codes + count, kMaxLanes, 0);
    const Columns columns(block_.params.seed);
    const auto column_of = [](I32 code) HWY_ATTR {
      return hn::And(hn::ShiftRight<kSlotBits>(code), hn::Set(i32, (1 << kColumnBits) - 1));
    };
    const auto row_of = [](I32 code)
                            HWY_ATTR { return hn::ShiftRight<kColumnBits + kSlotBits>(code); };
    const auto from = [](std::int64_t first, I32 steps) HWY_ATTR {
      return hn::Add(as_u32(steps), hn::Set(u32, reference::low_word(first)));
    };
    Padded<std::uint32_t, kBatch + 8 * reference::kDiscsACell> cells;
    for (std::size_t n = 0; n < count; n += lanes()) {
      const I32 code = hn::Load(i32, codes + n);
      hn::Store(
          eat(columns(from(origin().i, column_of(code))), scaled(from(origin().j, row_of(code)))),
          u32, &cells[n]);
    }
    std::size_t kept = list.count;
    for (std::size_t n = 0; n < count; n += lanes()) {
      const I32 code = hn::Load(i32, codes + n);
      const I32 k = hn::And(code, hn::Set(i32, reference::kDiscsACell - 1));
      const U32 first_salt = scaled(from(salts::disc(level_, 0), hn::ShiftLeft<2>(k)));
      static_assert(salts::disc(0, 1) - salts::disc(0, 0) == 1 << 2);
      const auto hashed = [&](std::uint32_t salt) HWY_ATTR {
        return salted(hn::Load(u32, &cells[n]), hn::Add(first_salt, scaled(salt)));
      };
      const auto position = [](U32 cell, U32 spot) HWY_ATTR {
        return as_i32(hn::Or3(hn::ShiftLeft<reference::kPositionBits>(cell), hn::Add(spot, spot),
                              hn::Set(u32, 1)));
      };
      const U32 spot = hashed(0);
      const I32 x = position(from(cells_.i, column_of(code)),
                             hn::And(spot, hn::Set(u32, reference::kSpotsASide - 1)));
      const I32 y =
          position(from(cells_.j, row_of(code)), hn::ShiftRight<reference::kSpotBits>(spot));
      const U32 priority = hashed(field_ != nullptr ? salts::kPriority : salts::kOwnValue);
      const F32 value = field_ != nullptr ? field_->at(level_, x, y) : fraction(priority);
      const F32 size = size_of(value);
      const F32 turn = hn::Add(hn::ConvertTo(f32, k), fraction(hashed(salts::kThinning)));
      const auto stays =
          hn::Lt(hn::Mul(turn, hn::Mul(size, size)), hn::Set(f32, reference::kDiscsASquare));
      const MaskI32 keep = hn::And(hn::And(is_of_level(size), hn::RebindMask(i32, stays)),
                                   hn::FirstN(i32, count - n));
      store_selected(x, keep, i32, &list.xs[kept]);
      store_selected(y, keep, i32, &list.ys[kept]);
      store_selected(hn::Mul(size, hn::Set(f32, reference::kReachOfSize)), keep, f32,
                     &list.reaches[kept]);
      store_selected(value, keep, f32, &list.values[kept]);
      store_selected(centred(priority), keep, i32, &list.ranks[kept]);
      kept += hn::CountTrue(i32, keep);
    }
    list.count = kept;
  }

  void apply_mask(CandidateList& list) const {
    constexpr std::size_t kAskedAtOnce = 2048;
    std::array<Point, kAskedAtOnce> places;
    std::array<std::uint8_t, kAskedAtOnce> allowed;
    std::size_t kept = 0;
    for (std::size_t first = 0; first < list.count; first += kAskedAtOnce) {
      const std::size_t count = std::min(kAskedAtOnce, list.count - first);
      for (std::size_t n = 0; n < count; ++n)
        places[n] = block_.centre(level_, list.xs[first + n], list.ys[first + n]);
      std::fill_n(allowed.begin(), count, 1);
      block_.params.mask({places.data(), count}, {allowed.data(), count});
      for (std::size_t n = 0; n < count; ++n) {
        for (auto* array : {&list.xs, &list.ys, &list.ranks}) (*array)[kept] = (*array)[first + n];
        for (auto* array : {&list.reaches, &list.values}) (*array)[kept] = (*array)[first + n];
        kept += allowed[n] != 0 ? 1U : 0U;
      }
    }
    list.count = kept;
  }

  const VariableBlock& block_;
  const FieldPatch* field_;
  int level_;
  LevelFilter filter_;
  Window cells_;
  std::size_t stride_;
  std::uint8_t* slots_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

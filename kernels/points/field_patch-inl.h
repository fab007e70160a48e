// The field of `variable` over one block and its halo: its values at the nodes, and the range that
// it takes in any square of cells. A bilinear patch has its extremes at its corners, so the range
// is known without looking inside, and a level skips the squares where no radius is its own.

#if defined(SKERRY_POINTS_FIELD_PATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_FIELD_PATCH_INL_H
#undef SKERRY_POINTS_FIELD_PATCH_INL_H
#else
#define SKERRY_POINTS_FIELD_PATCH_INL_H
#endif

#include <algorithm>
#include <bit>
#include <limits>

#include "kernels/core/simd-inl.h"
#include "kernels/points/variable_block.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

struct Range {
  float low;
  float high;

  void include(Range other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

/// Cells and positions are counted from the corner of the block.
class FieldPatch {
 public:
  /// Samples the field over `cells` of level 0. Throws Error for a value outside 0..1.
  void sample(const VariableBlock& block, const Window& cells) {
    const auto samples = static_cast<std::size_t>(block.params.field_samples);
    sample_bits_ = std::countr_zero(samples);
    cells_ = cells;
    stride_ = cells.width * samples + 1;
    const Window nodes{(block.corner.i + cells.i) << sample_bits_,
                       (block.corner.j + cells.j) << sample_bits_, stride_,
                       cells.height * samples + 1};
    // A node that the caller's function leaves out is then an error too.
    const std::size_t count = nodes.width * nodes.height;
    values_ = memory_.filled(count + kMaxLanes, std::numeric_limits<float>::quiet_NaN());
    std::fill_n(values_ + count, kMaxLanes, 0.0F);
    const double step = block.radii.greatest / block.params.field_samples;
    block.params.field(nodes, step, {values_, count});
    if (!find_ranges(samples)) require_field_values(nodes, step, {values_, count});
  }

  /// Over the whole patch.
  [[nodiscard]] Range range() const { return whole_; }

  /// Over each cell of a row of level 0, from (i, j) on.
  [[nodiscard]] HWY_INLINE const Range* ranges_from(std::int64_t i, std::int64_t j) const {
    return ranges_ + (j - cells_.j) * static_cast<std::int64_t>(cells_.width) + (i - cells_.i);
  }

  /// The least value in the 3x3 cells of level 0 round (i, j).
  [[nodiscard]] HWY_INLINE float least_round(std::int64_t i, std::int64_t j) const {
    float least = 1;
    for (const Range* row :
         {ranges_from(i - 1, j - 1), ranges_from(i - 1, j), ranges_from(i - 1, j + 1)}) {
      least = std::min({least, row[0].low, row[1].low, row[2].low});
    }
    return least;
  }

  /// Over the cell (i, j) of a later level.
  [[nodiscard]] HWY_INLINE Range range(int level, std::int64_t i, std::int64_t j) const {
    if (level > sample_bits_) return range_within_square(level - sample_bits_, i, j);
    const int span = sample_bits_ - level;
    const float* row = node(i << span, j << span);
    Range found{*row, *row};
    for (int down = 0; down <= 1 << span; ++down, row += stride_) {
      for (int across = 0; across <= 1 << span; ++across) found.include({row[across], row[across]});
    }
    return found;
  }

  /// As the reference interpolates it, at positions of `level`.
  [[nodiscard]] HWY_INLINE F32 at(int level, I32 x, I32 y) const {
    const int shift = reference::kPositionBits + level - sample_bits_;
    const auto share = [&](I32 position) HWY_ATTR {
      return hn::Mul(hn::ConvertTo(f32, hn::And(position, hn::Set(i32, (1 << shift) - 1))),
                     hn::Set(f32, 1 / static_cast<float>(1 << shift)));
    };
    const auto between = [](F32 from, F32 to, F32 part)
                             HWY_ATTR { return hn::Add(from, hn::Mul(hn::Sub(to, from), part)); };
    const I32 index = hn::Add(
        hn::Add(hn::ShiftRightSame(x, shift),
                hn::Set(i32, static_cast<std::int32_t>(node(0, 0) - values_))),
        hn::Mul(hn::ShiftRightSame(y, shift), hn::Set(i32, static_cast<std::int32_t>(stride_))));
    const auto along = [&](const float* row) HWY_ATTR {
      const F32 lower = gather_pairs(row, hn::LowerHalf(half_i32, index));
      const F32 upper = gather_pairs(row, hn::UpperHalf(half_i32, index));
      return between(hn::ConcatEven(f32, upper, lower), hn::ConcatOdd(f32, upper, lower), share(x));
    };
    const F32 value = between(along(values_), along(values_ + stride_), share(y));
    return hn::Min(hn::Max(value, hn::Zero(f32)), hn::Set(f32, 1));
  }

 private:
  /// values[index] and the next, for each index: half the loads of two plain gathers.
  static HWY_INLINE F32 gather_pairs(const float* values, hn::Vec<decltype(half_i32)> indices) {
    const auto bytes = hn::ShiftLeft<2>(hn::PromoteTo(i64, indices));
    return hn::BitCast(f32, hn::GatherOffset(f64, reinterpret_cast<const double*>(values), bytes));
  }

  [[nodiscard]] const float* node(std::int64_t i, std::int64_t j) const {
    return values_ + (j - (cells_.j << sample_bits_)) * static_cast<std::int64_t>(stride_) +
           (i - (cells_.i << sample_bits_));
  }

  /// Of a cell that is `depth` halvings smaller than a square of nodes.
  [[nodiscard]] Range range_within_square(int depth, std::int64_t i, std::int64_t j) const {
    const float* top = node(i >> depth, j >> depth);
    const float* bottom = top + stride_;
    const float side = 1 / static_cast<float>(1 << depth);
    const float left = static_cast<float>(i & ((1 << depth) - 1)) * side;
    const float up = static_cast<float>(j & ((1 << depth) - 1)) * side;
    Range found{1, 0};
    for (const float x : {left, left + side}) {
      const float from = reference::interpolate(top[0], top[1], x);
      const float to = reference::interpolate(bottom[0], bottom[1], x);
      for (const float y : {up, up + side}) {
        const float value = reference::interpolate(from, to, y);
        found.include({value, value});
      }
    }
    return found;
  }

  /// False if a value is outside 0..1.
  bool find_ranges(std::size_t samples) {
    ranges_ = range_memory_.get(cells_.width * cells_.height);
    float* lows = row_memory_.get(2 * (stride_ + 2 * kMaxLanes));
    float* highs = lows + stride_ + 2 * kMaxLanes;
    auto all_numbers = hn::FirstN(f32, lanes());
    whole_ = {values_[0], values_[0]};
    for (std::size_t j = 0; j < cells_.height; ++j) {
      for (std::size_t n = 0; n < stride_; n += lanes()) {
        F32 low = hn::Set(f32, 2);
        F32 high = hn::Set(f32, -1);
        for (std::size_t row = j * samples; row <= (j + 1) * samples; ++row) {
          const F32 values = hn::LoadU(f32, values_ + row * stride_ + n);
          all_numbers = hn::And(all_numbers, hn::Eq(values, values));
          low = hn::Min(low, values);
          high = hn::Max(high, values);
        }
        hn::StoreU(low, f32, lows + n);
        hn::StoreU(high, f32, highs + n);
      }
      // Each column's range becomes that of the `samples` + 1 columns from it on.
      for (std::size_t reach = 1; reach <= samples; reach *= 2) {
        const std::size_t apart = reach < samples ? reach : 1;
        for (std::size_t n = 0; n + apart < stride_; n += lanes()) {
          hn::StoreU(hn::Min(hn::LoadU(f32, lows + n), hn::LoadU(f32, lows + n + apart)), f32,
                     lows + n);
          hn::StoreU(hn::Max(hn::LoadU(f32, highs + n), hn::LoadU(f32, highs + n + apart)), f32,
                     highs + n);
        }
      }
      Range whole = whole_;
      for (std::size_t i = 0; i < cells_.width; ++i) {
        whole.include(ranges_[j * cells_.width + i] = {lows[i * samples], highs[i * samples]});
      }
      whole_ = whole;
    }
    return hn::AllTrue(f32, all_numbers) && whole_.low >= 0 && whole_.high <= 1;
  }

  Scratch<float> memory_;
  Scratch<float> row_memory_;
  Scratch<Range> range_memory_;
  int sample_bits_ = 0;
  Window cells_;
  std::size_t stride_ = 0;
  float* values_ = nullptr;
  /// Of each cell of level 0.
  Range* ranges_ = nullptr;
  Range whole_{};
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

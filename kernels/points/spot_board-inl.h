// The points placed so far on a grid of spots, laid out so that one place is tested against all its
// neighbours at once. Each row of cells keeps its own copy of the five rows round it, column by
// column. The 5x5 cells round any cell are then 25 numbers in a row: two or three vectors.

#if defined(SKERRY_POINTS_SPOT_BOARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_SPOT_BOARD_INL_H
#undef SKERRY_POINTS_SPOT_BOARD_INL_H
#else
#define SKERRY_POINTS_SPOT_BOARD_INL_H
#endif

#include <hwy/cache_control.h>

#include <limits>

#include "kernels/core/simd-inl.h"
#include "reference/spots.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Without kStretched, cells are those of the plane, whose weights are 1.
template <bool kStretched>
class SpotBoard {
 public:
  using Spot = reference::Spot;
  static constexpr std::size_t kReach = reference::kConflictReach;
  static constexpr std::size_t kSpan = 2 * kReach + 1;
  static constexpr std::size_t kNeighbours = kSpan * kSpan;

  /// Cells are numbered by rows of `stride`. Those that are used are kReach or more from the edges.
  SpotBoard(const reference::DiskGrid& grid, std::size_t stride, std::size_t rows,
            Scratch<float>& memory)
      : metric_(grid), stride_(stride) {
    const std::size_t length = stride * rows * kSpan + 2 * kMaxLanes;
    xs_ = memory.get(2 * length);
    ys_ = xs_ + length;
    std::memset(xs_, 0xFF, 2 * length * sizeof(float));  // Not a number, and so near nothing.
    column_starts_.fill(kNowhere);
    for (std::size_t n = 0; n < kNeighbours; ++n) {
      const Cell apart = neighbour(n);
      // Any other point of a copy of the cell is also in the cell itself.
      const bool is_copy = apart != Cell{0, 0} && grid.wrap(apart) == Cell{0, 0};
      copies_ |= std::uint32_t{is_copy} << n;
      if (!is_copy) column_starts_[n] = static_cast<float>(apart.i * reference::kSpotsASide);
    }
  }

  /// Where neighbour `n` is from the cell.
  static constexpr Cell neighbour(std::size_t n) {
    return {static_cast<std::int64_t>(n / kSpan) - reference::kConflictReach,
            static_cast<std::int64_t>(n % kSpan) - reference::kConflictReach};
  }

  [[nodiscard]] const reference::SpotMetric& metric() const { return metric_; }

  /// A bit for each neighbour that is a copy of the cell itself, on a narrow torus.
  [[nodiscard]] std::uint32_t copies() const { return copies_; }

  HWY_INLINE void add(std::size_t cell, Spot spot) {
    const auto x = static_cast<float>(reference::spot_x(spot));
    const auto y = static_cast<float>(reference::spot_y(spot));
    std::size_t at = (cell + kReach * stride_) * kSpan;
#pragma GCC unroll 5
    for (std::size_t n = 0; n < kSpan; ++n, at -= stride_ * kSpan - 1) {
      xs_[at] = x;
      ys_[at] = y + static_cast<float>(neighbour(n).j * reference::kSpotsASide);
    }
  }

  HWY_INLINE void prefetch(std::size_t cell) const {
    for (const float* axis : {xs_, ys_}) {
      hwy::Prefetch(axis + (cell - kReach) * kSpan);
      hwy::Prefetch(axis + (cell - kReach) * kSpan + kMaxLanes);
    }
  }

  /// Whether no point conflicts with one at this spot.
  [[nodiscard]] HWY_INLINE bool is_clear(std::size_t cell, Spot spot) const {
    auto hit = hn::FirstN(f32, 0);
    for_each_vector(cell, spot, [&](F32 dx, F32 dy) HWY_ATTR {
      hit = hn::Or(hit, conflict(along_x(dx), along_y(dy)));
    });
    return hn::AllFalse(f32, hit);
  }

  /// Sets covers[quarter * stride], by rows, to 0 if no one point covers that quarter of the square
  /// at `corner`. A quarter has `side` spots a side, and is covered if its farthest spot is.
  HWY_INLINE void cover_quarters(std::size_t cell, Spot corner, float side, std::uint32_t* covers,
                                 std::size_t stride) const {
    const F32 half = hn::Set(f32, (side - 1) / 2);
    const F32 second = hn::Add(half, hn::Set(f32, side));
    const auto farthest = [&](F32 apart, F32 centre)
                              HWY_ATTR { return hn::Add(hn::AbsDiff(apart, centre), half); };
    auto top_left = hn::FirstN(f32, 0);
    auto top_right = top_left;
    auto bottom_left = top_left;
    auto bottom_right = top_left;
    for_each_vector(cell, corner, [&](F32 dx, F32 dy) HWY_ATTR {
      const F32 left = along_x(farthest(dx, half));
      const F32 right = along_x(farthest(dx, second));
      const F32 top = along_y(farthest(dy, half));
      const F32 bottom = along_y(farthest(dy, second));
      top_left = hn::Or(top_left, conflict(left, top));
      top_right = hn::Or(top_right, conflict(right, top));
      bottom_left = hn::Or(bottom_left, conflict(left, bottom));
      bottom_right = hn::Or(bottom_right, conflict(right, bottom));
    });
    covers[0] = mask_bits(f32, top_left);
    covers[stride] = mask_bits(f32, top_right);
    covers[2 * stride] = mask_bits(f32, bottom_left);
    covers[3 * stride] = mask_bits(f32, bottom_right);
  }

 private:
  static constexpr float kNowhere = std::numeric_limits<float>::quiet_NaN();

  /// Calls use(dx, dy) with the neighbours as seen from a spot.
  template <class Use>
  HWY_INLINE void for_each_vector(std::size_t cell, Spot spot, Use use) const {
    const F32 x =
        hn::ConvertTo(f32, hn::Set(i32, static_cast<std::int32_t>(reference::spot_x(spot))));
    const F32 y =
        hn::ConvertTo(f32, hn::Set(i32, static_cast<std::int32_t>(reference::spot_y(spot))));
    const std::size_t start = (cell - kReach) * kSpan;
    // The first corner is out of reach on the plane, and AVX2 saves a vector by leaving it.
#pragma GCC unroll 7
    for (std::size_t n = kStretched ? 0 : 1; n < kNeighbours; n += lanes()) {
      use(hn::Add(hn::LoadU(f32, xs_ + start + n), hn::Sub(hn::LoadU(f32, &column_starts_[n]), x)),
          hn::Sub(hn::LoadU(f32, ys_ + start + n), y));
    }
  }

  // SpotMetric::conflict(), in its steps.
  [[nodiscard]] HWY_INLINE F32 along_x(F32 dx) const {
    return kStretched ? hn::Mul(hn::Mul(dx, dx), hn::Set(f32, metric_.weight_x)) : hn::Mul(dx, dx);
  }
  [[nodiscard]] HWY_INLINE F32 along_y(F32 dy) const {
    return kStretched ? hn::Mul(hn::Mul(dy, dy), hn::Set(f32, metric_.weight_y)) : hn::Mul(dy, dy);
  }
  static HWY_INLINE hn::Mask<decltype(f32)> conflict(F32 x_part, F32 y_part) {
    return hn::Lt(hn::Add(x_part, y_part), hn::Set(f32, reference::SpotMetric::kConflict));
  }

  Padded<float, kNeighbours> column_starts_;
  reference::SpotMetric metric_;
  std::size_t stride_;
  std::uint32_t copies_ = 0;
  float* xs_;
  float* ys_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

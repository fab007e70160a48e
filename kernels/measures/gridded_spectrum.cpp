// The spectrum by a non-uniform FFT: spread each point over a grid with a smooth window, transform
// the grid, and divide by the window's own transform. A cell adds up its points in one order, and a
// lane is a whole transform, so every target and thread count gives the same bits.

#include "kernels/measures/gridded_spectrum.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "kernels/core/counting_sort.hpp"
#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/measures/spreading_window.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/measures/gridded_spectrum.cpp"
#include <hwy/foreach_target.h>

#include "kernels/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

constexpr std::size_t kWidth = SpreadingWindow::kWidth;
/// Transforms run this many at a time. A row of a strip is their real parts, then their imaginary.
constexpr std::size_t kStrip = 8;

/// Adds points of one row of cells, given in cells, to the kWidth rows at `rows`.
void spread_row(const SpreadingWindow& window, std::span<const Point> points, double* const* rows) {
  Padded<double, 2 * kWidth> weights;
  for (const Point point : points) {
    const auto column = static_cast<std::int32_t>(point.x);
    const F64 x = hn::Set(f64, 2 * (point.x - column) - 1);
    const F64 y = hn::Set(f64, 2 * (point.y - static_cast<std::int32_t>(point.y)) - 1);
#pragma GCC unroll 4
    for (std::size_t n = 0; n < kWidth; n += hn::Lanes(f64)) {
      // Even and odd powers apart, which halves the chain.
      const auto weight = [&](F64 t) HWY_ATTR {
        const F64 squared = hn::Mul(t, t);
        const auto every_other = [&](std::size_t power) HWY_ATTR {
          F64 sum = hn::Load(f64, &window.factors[power][n]);
#pragma GCC unroll 6
          for (; power >= 2; power -= 2)
            sum = hn::Add(hn::Mul(sum, squared), hn::Load(f64, &window.factors[power - 2][n]));
          return sum;
        };
        static_assert(SpreadingWindow::kTerms % 2 == 1);
        return hn::Add(every_other(SpreadingWindow::kTerms - 1),
                       hn::Mul(every_other(SpreadingWindow::kTerms - 2), t));
      };
      hn::Store(weight(x), f64, &weights[n]);
      hn::Store(weight(y), f64, &weights[kWidth + n]);
    }
    for (std::size_t n = 0; n < kWidth; n += hn::Lanes(f64)) {
      const F64 along = hn::Load(f64, &weights[n]);
#pragma GCC unroll 16
      for (std::size_t row = 0; row < kWidth; ++row) {
        double* cells = rows[row] + column + n;
        hn::StoreU(
            hn::Add(hn::LoadU(f64, cells), hn::Mul(along, hn::Set(f64, weights[kWidth + row]))),
            f64, cells);
      }
    }
  }
}

/// In place, leaving the frequencies in bit-reversed order. `turns` are the first half of the
/// roots.
void transform_strip(double* strip, std::span<const Point> turns) {
  const std::size_t side = 2 * turns.size();
  for (std::size_t half = side / 2, skip = 1; half > 0; half /= 2, skip *= 2) {
    for (std::size_t first = 0; first < side; first += 2 * half) {
      for (std::size_t k = 0; k < half; ++k) {
        const F64 cosine = hn::Set(f64, turns[k * skip].x);
        const F64 sine = hn::Set(f64, turns[k * skip].y);
        for (std::size_t n = 0; n < kStrip; n += hn::Lanes(f64)) {
          double* a = strip + (first + k) * 2 * kStrip + n;
          double* b = a + half * 2 * kStrip;
          const F64 a_real = hn::Load(f64, a);
          const F64 b_real = hn::Load(f64, b);
          const F64 a_imaginary = hn::Load(f64, a + kStrip);
          const F64 b_imaginary = hn::Load(f64, b + kStrip);
          const F64 real = hn::Sub(a_real, b_real);
          const F64 imaginary = hn::Sub(a_imaginary, b_imaginary);
          hn::Store(hn::Add(a_real, b_real), f64, a);
          hn::Store(hn::Add(a_imaginary, b_imaginary), f64, a + kStrip);
          hn::Store(hn::Add(hn::Mul(real, cosine), hn::Mul(imaginary, sine)), f64, b);
          hn::Store(hn::Sub(hn::Mul(imaginary, cosine), hn::Mul(real, sine)), f64, b + kStrip);
        }
      }
    }
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(spread_row);
HWY_EXPORT(transform_strip);

using HWY_NAMESPACE::kStrip;
using HWY_NAMESPACE::kWidth;

class Gridding {
 public:
  Gridding(int max_frequency, const Execution& execution)
      : reach_(static_cast<std::size_t>(max_frequency)),
        side_(spectrum_grid_side(max_frequency)),
        // Room to wrap round, and an odd number of cache lines.
        stride_(side_ + kWidth + kStrip),
        strips_(divide_up(reach_ + 1, kStrip)),
        execution_(execution),
        turns_(side_ / 2),
        places_(side_) {
    for (std::size_t k = 0; k < turns_.size(); ++k) {
      turns_[k] = reference::unit_circle(static_cast<double>(k) / static_cast<double>(side_));
    }
    for (std::size_t k = 1; k < side_; ++k) places_[k] = places_[k / 2] / 2 + k % 2 * (side_ / 2);
    const std::size_t numbers = side_ * (stride_ + strips_ * 2 * kStrip);
    require_memory("the spectrum",
                   static_cast<double>(sizeof(double) * (numbers + 4 * reach_ * reach_)));
    // A large grid is not worth keeping for the next call.
    constexpr std::size_t kMostKept = 1 << 21;
    grid_ = (numbers <= kMostKept ? thread_workspace<Kept>().numbers : own_).get(numbers);
    halves_ = grid_ + side_ * stride_;
  }

  void spread(std::span<const Point> points, const Box& box) {
    static const SpreadingWindow kWindow;
    const auto side = static_cast<double>(side_);
    const auto in_cells = [&](Point p) {
      const auto wrapped = [&](double share) { return share < 1 ? share * side : 0; };
      return Point{wrapped((p.x - box.x0) / box.width()), wrapped((p.y - box.y0) / box.height())};
    };
    std::vector<std::uint32_t> starts;
    BulkVector<Point> by_row(points.size());
    counting_sort(
        points.size(), side_, starts, execution_,
        [&](std::size_t n) { return static_cast<std::uint32_t>(in_cells(points[n]).y); },
        [&](std::size_t n, std::size_t at) { by_row[at] = in_cells(points[n]); });

    // A task owns some rows. What its points add to other rows goes to a spare one.
    const std::size_t grain = std::max(4 * kWidth, side_ / thread_count(execution_));
    parallel_ranges(side_, grain, execution_, [&](std::size_t begin, std::size_t end) {
      std::fill(grid_ + begin * stride_, grid_ + end * stride_, 0);
      std::vector<double> spare(stride_);
      for (std::size_t top = begin + side_ + 1 - kWidth; top < end + side_; ++top) {
        std::array<double*, kWidth> rows{};
        for (std::size_t n = 0; n < kWidth; ++n) {
          const std::size_t row = top + n - side_;
          rows[n] = row >= begin && row < end ? grid_ + row * stride_ : spare.data();
        }
        const std::size_t own = top % side_;
        SKERRY_KERNEL(execution_.target, spread_row)
        (kWindow, std::span(by_row).subspan(starts[own], starts[own + 1] - starts[own]),
         rows.data());
      }
      for (double* row = grid_ + begin * stride_; row < grid_ + end * stride_; row += stride_) {
        for (std::size_t n = 0; n < kWidth; ++n) row[n] += row[side_ + n];
      }
    });
  }

  /// The grid is real, so one transform serves two columns, and half the frequencies say it all.
  /// They are stored doubled, as strips of ky with a row for each column.
  void transform_columns() {
    parallel_ranges(
        side_ / (2 * kStrip), strips_a_task(), execution_, [&](std::size_t begin, std::size_t end) {
          double* strip = thread_workspace<Kept>().strip.get(side_ * 2 * kStrip);
          for (std::size_t first = begin * 2 * kStrip; first < end * 2 * kStrip;
               first += 2 * kStrip) {
            for (std::size_t row = 0; row < side_; ++row) {
              std::copy_n(grid_ + row * stride_ + first, 2 * kStrip, strip + row * 2 * kStrip);
            }
            SKERRY_KERNEL(execution_.target, transform_strip)(strip, turns_);
            for (std::size_t ky = 0; ky < strips_ * kStrip; ++ky) {
              const double* plus = strip + places_[ky] * 2 * kStrip;
              const double* minus = strip + places_[(side_ - ky) % side_] * 2 * kStrip;
              double* out = halves_ + (ky / kStrip * side_ + first) * 2 * kStrip + ky % kStrip;
              for (std::size_t n = 0; n < kStrip; ++n, out += 2 * kStrip) {
                out[0] = plus[n] + minus[n];
                out[kStrip] = plus[kStrip + n] - minus[kStrip + n];
                out[2 * kStrip * kStrip] = plus[kStrip + n] + minus[kStrip + n];
                out[2 * kStrip * kStrip + kStrip] = minus[n] - plus[n];
              }
            }
          }
        });
  }

  Spectrum transform_rows(std::size_t points) {
    const auto reach = static_cast<int>(reach_);
    std::vector<double> gains(reach_ + 1);
    for (std::size_t k = 0; k <= reach_; ++k) {
      const double gain =
          SpreadingWindow::transform(static_cast<double>(k) / static_cast<double>(side_));
      gains[k] = 1 / (gain * gain);
    }
    Spectrum result{reach};
    result.power.resize(result.side() * result.side());
    parallel_ranges(strips_, strips_a_task(), execution_, [&](std::size_t begin, std::size_t end) {
      for (std::size_t ky = begin * kStrip; ky < std::min(end * kStrip, reach_ + 1); ++ky) {
        double* strip = halves_ + ky / kStrip * side_ * 2 * kStrip;
        if (ky % kStrip == 0) SKERRY_KERNEL(execution_.target, transform_strip)(strip, turns_);
        const double gain = gains[ky] / (4 * static_cast<double>(points));
        for (int kx = -reach; kx <= reach; ++kx) {
          const double* sum = strip +
                              places_[static_cast<std::size_t>(kx) & (side_ - 1)] * 2 * kStrip +
                              ky % kStrip;
          result.power[result.index(kx, static_cast<int>(ky))] =
              result.power[result.index(-kx, -static_cast<int>(ky))] =
                  (sum[0] * sum[0] + sum[kStrip] * sum[kStrip]) *
                  (gain * gains[static_cast<std::size_t>(std::abs(kx))]);
        }
      }
    });
    return result;
  }

 private:
  struct Kept {
    Scratch<double> numbers;
    Scratch<double> strip;
  };

  [[nodiscard]] std::size_t strips_a_task() const { return divide_up(2048, side_); }

  std::size_t reach_;
  std::size_t side_;
  std::size_t stride_;
  std::size_t strips_;
  Execution execution_;
  std::vector<Point> turns_;
  /// Where a transform leaves each frequency.
  std::vector<std::size_t> places_;
  Scratch<double> own_;
  double* grid_;
  double* halves_;
};

}  // namespace

std::size_t spectrum_grid_side(int max_frequency) {
  return std::bit_ceil(std::max(
      2 * kWidth, static_cast<std::size_t>(SpreadingWindow::kOversampling * max_frequency)));
}

Spectrum gridded_spectrum(std::span<const Point> points, int max_frequency, const Box& box,
                          const Execution& execution) {
  Gridding gridding(max_frequency, execution);
  gridding.spread(points, box);
  gridding.transform_columns();
  return gridding.transform_rows(points.size());
}

}  // namespace skerry
#endif

// The spectrum by its definition, for few points or few frequencies.
//
// exp(i (a + b)) is a product of a wave along x and one along y, so the sums for all frequencies
// are a matrix product. Four real sums at (kx, ky) give the power at all four of (+-kx, +-ky).
// Lanes are frequencies and points are added in order, so every target gives the same bits.

#include <algorithm>
#include <cmath>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/measures/checks.hpp"
#include "kernels/measures/gridded_spectrum.hpp"
#include "reference/circle.hpp"
#include "reference/measures.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/measures/spectrum.cpp"
#include <hwy/foreach_target.h>

#include "kernels/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

constexpr std::size_t kWavePoints = 32;
/// Waves advance this many frequencies at a time, whatever the vector's width.
constexpr std::size_t kWaveStep = 8;

/// The cosines, then the sines, of 2 pi k u for k in 0..count.
HWY_INLINE void fill_wave(double u, std::size_t count, double* wave) {
  double* cosines = wave;
  double* sines = wave + count;
  const Point turn = reference::unit_circle(u);
  Point at{1, 0};
  for (std::size_t k = 0; k < kWaveStep; ++k) {
    cosines[k] = at.x;
    sines[k] = at.y;
    at = {at.x * turn.x - at.y * turn.y, at.x * turn.y + at.y * turn.x};
  }
  const F64 step_cosine = hn::Set(f64, at.x);
  const F64 step_sine = hn::Set(f64, at.y);
  for (std::size_t k = 0; k + kWaveStep < count; k += hn::Lanes(f64)) {
    const F64 c = hn::Load(f64, cosines + k);
    const F64 s = hn::Load(f64, sines + k);
    hn::Store(hn::Sub(hn::Mul(c, step_cosine), hn::Mul(s, step_sine)), f64,
              cosines + k + kWaveStep);
    hn::Store(hn::Add(hn::Mul(c, step_sine), hn::Mul(s, step_cosine)), f64, sines + k + kWaveStep);
  }
}

/// Adds to rows `begin` to `end` of `sums`. Row ky holds, for `count` values of kx each, the sums
/// of cos x cos y, sin x cos y, cos x sin y and sin x sin y.
void add_wave_sums(std::span<const Point> points, const Box& box, std::size_t count,
                   std::size_t begin, std::size_t end, double* sums) {
  Scratch<double> scratch;
  double* waves = scratch.get(kWavePoints * 4 * count);
  for (std::size_t first = 0; first < points.size(); first += kWavePoints) {
    const std::size_t some = std::min(kWavePoints, points.size() - first);
    for (std::size_t n = 0; n < some; ++n) {
      fill_wave((points[first + n].x - box.x0) / box.width(), count, waves + 4 * n * count);
      fill_wave((points[first + n].y - box.y0) / box.height(), count, waves + (4 * n + 2) * count);
    }
    for (std::size_t kx = 0; kx < count; kx += hn::Lanes(f64)) {
      for (std::size_t ky = begin; ky < end; ++ky) {
        double* row = sums + 4 * ky * count + kx;
        F64 cos_cos = hn::LoadU(f64, row);
        F64 sin_cos = hn::LoadU(f64, row + count);
        F64 cos_sin = hn::LoadU(f64, row + 2 * count);
        F64 sin_sin = hn::LoadU(f64, row + 3 * count);
        for (const double* wave = waves; wave < waves + 4 * some * count; wave += 4 * count) {
          const F64 cos_x = hn::Load(f64, wave + kx);
          const F64 sin_x = hn::Load(f64, wave + count + kx);
          const F64 cos_y = hn::Set(f64, wave[2 * count + ky]);
          const F64 sin_y = hn::Set(f64, wave[3 * count + ky]);
          cos_cos = hn::Add(cos_cos, hn::Mul(cos_x, cos_y));
          sin_cos = hn::Add(sin_cos, hn::Mul(sin_x, cos_y));
          cos_sin = hn::Add(cos_sin, hn::Mul(cos_x, sin_y));
          sin_sin = hn::Add(sin_sin, hn::Mul(sin_x, sin_y));
        }
        hn::StoreU(cos_cos, f64, row);
        hn::StoreU(sin_cos, f64, row + count);
        hn::StoreU(cos_sin, f64, row + 2 * count);
        hn::StoreU(sin_sin, f64, row + 3 * count);
      }
    }
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(add_wave_sums);

/// Each task makes all the waves again, which a task of fewer rows would not repay.
constexpr std::size_t kRowsPerTask = 16;

/// By rough nanoseconds. The choice shows in the last bits, so it is the same on every target.
bool is_faster_on_a_grid(std::size_t points, int max_frequency) {
  const auto n = static_cast<double>(points);
  const auto side = static_cast<double>(spectrum_grid_side(max_frequency));
  return n * (max_frequency + 8) * (max_frequency + 1) / 10 > 40 * n + 3 * side * side;
}

}  // namespace

Spectrum spectrum(std::span<const Point> points, int max_frequency, const Box& box,
                  const Execution& execution) {
  require_within("max_frequency", max_frequency, 0, kMaxFrequency);
  require_measurable(points, box, execution);
  Spectrum result{max_frequency};
  require_memory("the spectrum",
                 static_cast<double>(2 * sizeof(double) * result.side() * result.side()));
  if (execution.target.is_reference()) return reference::spectrum(points, max_frequency, box);
  if (is_faster_on_a_grid(points.size(), max_frequency))
    return gridded_spectrum(points, max_frequency, box, execution);

  const auto rows = static_cast<std::size_t>(max_frequency) + 1;
  const std::size_t count = round_up(rows, HWY_NAMESPACE::kWaveStep);
  std::vector<double> sums(4 * rows * count);
  const std::size_t grain = std::max(kRowsPerTask, rows / thread_count(execution));
  parallel_ranges(rows, grain, execution, [&](std::size_t begin, std::size_t end) {
    SKERRY_KERNEL(execution.target, add_wave_sums)(points, box, count, begin, end, sums.data());
  });

  result.power.resize(result.side() * result.side());
  if (points.empty()) return result;
  const auto power = [&](double real, double imaginary) {
    return (real * real + imaginary * imaginary) / static_cast<double>(points.size());
  };
  for (int ky = 0; ky <= max_frequency; ++ky) {
    for (int kx = 0; kx <= max_frequency; ++kx) {
      const double* at =
          &sums[4 * static_cast<std::size_t>(ky) * count + static_cast<std::size_t>(kx)];
      const double cos_cos = at[0];
      const double sin_cos = at[count];
      const double cos_sin = at[2 * count];
      const double sin_sin = at[3 * count];
      result.power[result.index(kx, ky)] = result.power[result.index(-kx, -ky)] =
          power(cos_cos - sin_sin, sin_cos + cos_sin);
      result.power[result.index(kx, -ky)] = result.power[result.index(-kx, ky)] =
          power(cos_cos + sin_sin, sin_cos - cos_sin);
    }
  }
  return result;
}

}  // namespace skerry
#endif

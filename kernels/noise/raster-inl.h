// One tile of a noise's raster. Each bump is hashed once and splatted over the pixels that it
// covers, a quarter of the work that a query does. Octaves whose cells are only a few pixels wide
// have more bumps than pixels, and are added as queries.

#if defined(SKERRY_NOISE_RASTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_NOISE_RASTER_INL_H
#undef SKERRY_NOISE_RASTER_INL_H
#else
#define SKERRY_NOISE_RASTER_INL_H
#endif

#include <algorithm>

#include "kernels/core/parallel.hpp"
#include "kernels/noise/queries-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// A tile's sums stay in the first-level cache.
inline constexpr std::size_t kNoiseTileWidth = 128;
inline constexpr std::size_t kNoiseTileHeight = 64;
/// Splats need cells of this many pixels: they would not pay with fewer, and a vector of pixels
/// must lie within the 8 cells that a 32-bit distance spans.
inline constexpr double kFewestPixelsPerCell = 4;

/// A tile's pixels along one axis, from the corner of the first pixel's cell in one octave.
class SplatAxis {
 public:
  FixedAxis fixed;
  std::size_t count;
  /// The cells whose bumps can reach a pixel: the first, counted from that corner, and how many.
  std::int32_t first_cell;
  std::size_t cells;
  /// Their keys.
  Padded<std::uint32_t, kNoiseTileWidth> keys;
  /// Each pixel's place in units of 2^-28 cells, modulo 16 cells.
  Padded<std::int32_t, kNoiseTileWidth> place;

  void lay(int octave, std::int32_t radius, const AxisKeys& axis_keys) {
    const std::int64_t corner =
        (std::int64_t{fixed.base[0]} << octave) + (fixed.high[0] >> (31 - octave));
    for (std::size_t n = 0; n < count; n += lanes()) {
      const I32 index =
          hn::Add(hn::ShiftLeftSame(hn::Load(i32, &fixed.base[n]), octave), fixed.local(n, octave));
      const I32 cell = hn::Sub(index, as_i32(hn::Set(u32, reference::low_word(corner))));
      const I32 offset = fixed.offset(n, octave);
      hn::Store(hn::Or(hn::ShiftLeft<kOffsetBits>(cell), offset), i32, &place[n]);
      hn::Store(hn::Or(hn::ShiftLeft<16>(cell), hn::ShiftRight<kOffsetBits - 16>(offset)), i32,
                &coarse_[n]);
    }
    const std::int32_t last = coarse_[count - 1];
    first_cell = (coarse_[0] - radius) >> 16;
    const std::int32_t last_cell = (last + radius) >> 16;
    cells = static_cast<std::size_t>(std::ptrdiff_t{last_cell} - first_cell + 1);
    pixels_per_unit_ =
        static_cast<float>(count - 1) / static_cast<float>(std::max(1, last - coarse_[0]));
    axis_keys.fill(corner + first_cell, cells, octave, keys.data());
  }

  /// For a vector of places in units of 2^-16 cells, about how many pixels lie before each.
  [[nodiscard]] HWY_INLINE I32 guess_pixels_before(I32 places) const {
    const F32 pixels = hn::Mul(hn::ConvertTo(f32, hn::Sub(places, hn::Set(i32, coarse_[0]))),
                               hn::Set(f32, pixels_per_unit_));
    return hn::ConvertTo(
        i32, hn::Clamp(hn::Ceil(pixels), hn::Zero(f32), hn::Set(f32, static_cast<float>(count))));
  }

  /// Widens a guess at the pixels in from..to until it holds them all.
  HWY_INLINE void widen(std::int32_t from, std::int32_t to, std::size_t& begin,
                        std::size_t& end) const {
    while (HWY_UNLIKELY(begin > 0 && coarse_[begin - 1] >= from)) --begin;
    while (HWY_UNLIKELY(end < count && coarse_[end] < to)) ++end;
  }

 private:
  /// Each pixel's place in units of 2^-16 cells.
  Padded<std::int32_t, kNoiseTileWidth> coarse_;
  float pixels_per_unit_;
};

class NoiseTile {
 public:
  void draw(const NoiseParams& params, const BumpShape& shape, const Window& pixels, double step,
            float* out, std::size_t stride) {
    x_.count = pixels.width;
    y_.count = pixels.height;
    for_each_pixel_in_cells(pixels.i, pixels.width, step, params.cell,
                            [this](std::size_t n, F64 x) HWY_ATTR { x_.fixed.locate(n, x); });
    for_each_pixel_in_cells(pixels.j, pixels.height, step, params.cell,
                            [this](std::size_t n, F64 y) HWY_ATTR { y_.fixed.locate(n, y); });
    stride_ = round_up(pixels.width, kMaxLanes) + kMaxLanes;
    std::fill_n(sums_.begin(), pixels.height * stride_, 0.0F);

    const auto splats_pay = [&](int octave) HWY_ATTR {
      return pixels.width * pixels.height > 2 * lanes() &&
             step / params.cell * (1 << octave) * kFewestPixelsPerCell <= 1;
    };
    int octave = 0;
    for (; octave < shape.octaves && splats_pay(octave); ++octave)
      splat_octave(params, shape, octave);
    if (octave < shape.octaves) query_octaves(params, shape, octave);
    for (std::size_t row = 0; row < pixels.height; ++row) {
      for (std::size_t n = 0; n < pixels.width; n += lanes()) {
        store_up_to(hn::Load(f32, &sums_[row * stride_ + n]), f32, out + row * stride + n,
                    pixels.width - n);
      }
    }
  }

 private:
  /// A tile's width in the smallest cells that are splatted, with room for their reach and
  /// rounding.
  static constexpr std::size_t kMostCells = 48;

  /// The bumps of one sample in a row of cells.
  struct BumpRow {
    template <class T>
    using Row = std::array<T, kMostCells>;
    /// In units of 2^-16 cells.
    alignas(kVectorBytes) Row<std::int32_t> x;
    Row<std::int32_t> y;
    Row<float> height;
    Row<std::int32_t> left, right, top, bottom;
  };

  HWY_NOINLINE void splat_octave(const NoiseParams& params, const BumpShape& shape, int octave) {
    const CellKeys keys(params.period);
    const Columns columns(params.seed);
    x_.lay(octave, shape.radius, keys.x);
    y_.lay(octave, shape.radius, keys.y);
    for (std::size_t n = 0; n < x_.cells; n += lanes())
      hn::Store(columns(hn::Load(u32, &x_.keys[n])), u32, &x_.keys[n]);
    const auto samples = static_cast<std::size_t>(params.samples);
    for (std::size_t row = 0; row < y_.cells; ++row) {
      for (std::size_t sample = 0; sample < samples; ++sample)
        hash_bumps(shape, octave, row, sample);
      for (std::size_t column = 0; column < x_.cells; ++column) {
        for (std::size_t sample = 0; sample < samples; ++sample)
          splat(shape.profile, shape.radius, bumps_[sample], column);
      }
    }
  }

  HWY_INLINE void hash_bumps(const BumpShape& shape, int octave, std::size_t row,
                             std::size_t sample) {
    BumpRow& bumps = bumps_[sample];
    const std::uint32_t salt = reference::salts::bump(octave, static_cast<int>(sample));
    const F32 middle = hn::Set(f32, shape.middles[static_cast<std::size_t>(octave)]);
    const F32 per_level = hn::Set(f32, shape.per_levels[static_cast<std::size_t>(octave)]);
    const I32 radius = hn::Set(i32, shape.radius);
    const I32 row_corner =
        hn::Set(i32, (y_.first_cell + static_cast<std::int32_t>(row)) * (1 << 16));
    for (std::size_t n = 0; n < x_.cells; n += lanes()) {
      const U32 cell = eat(hn::Load(u32, &x_.keys[n]), scaled(y_.keys[row]));
      const U32 position = rough_mix(eat(cell, scaled(salt)));
      const U32 corner =
          hn::ShiftLeft<16>(counting_from(x_.first_cell + static_cast<std::int64_t>(n)));
      const I32 x = as_i32(hn::Or(corner, bump_x(position)));
      const I32 y = hn::Or(row_corner, as_i32(bump_y(position)));
      hn::Store(x, i32, &bumps.x[n]);
      hn::Store(y, i32, &bumps.y[n]);
      hn::Store(bump_height(cell, scaled(salt), middle, per_level), f32, &bumps.height[n]);
      hn::Store(x_.guess_pixels_before(hn::Sub(x, radius)), i32, &bumps.left[n]);
      hn::Store(x_.guess_pixels_before(hn::Add(x, radius)), i32, &bumps.right[n]);
      hn::Store(y_.guess_pixels_before(hn::Sub(y, radius)), i32, &bumps.top[n]);
      hn::Store(y_.guess_pixels_before(hn::Add(y, radius)), i32, &bumps.bottom[n]);
    }
  }

  HWY_INLINE void splat(const BumpProfile profile, std::int32_t radius, const BumpRow& bumps,
                        std::size_t n) {
    auto left = static_cast<std::size_t>(bumps.left[n]);
    auto right = static_cast<std::size_t>(bumps.right[n]);
    auto top = static_cast<std::size_t>(bumps.top[n]);
    auto bottom = static_cast<std::size_t>(bumps.bottom[n]);
    x_.widen(bumps.x[n] - radius, bumps.x[n] + radius, left, right);
    y_.widen(bumps.y[n] - radius, bumps.y[n] + radius, top, bottom);
    if (left >= right || top >= bottom) return;
    // Start on a whole vector if that takes no more of them.
    if (const std::size_t aligned = left - left % lanes();
        divide_up(right - aligned, lanes()) == divide_up(right - left, lanes()))
      left = aligned;

    const I32 x = refined(hn::Set(i32, bumps.x[n]));
    const I32 y = refined(hn::Set(i32, bumps.y[n]));
    const F32 height = hn::Set(f32, bumps.height[n]);
    const std::size_t rows = bottom - top;
    for (std::size_t row = 0; row < rows; row += lanes()) {
      hn::Store(squared_distance(y, hn::LoadU(i32, &y_.place[top + row])), f32, &row_terms_[row]);
    }
    std::size_t column = left;
    for (; column + lanes() < right; column += 2 * lanes())
      splat_columns<2>(profile, x, height, column, top, rows);
    if (column < right) splat_columns<1>(profile, x, height, column, top, rows);
  }

  template <int kVectors>
  HWY_INLINE void splat_columns(const BumpProfile& profile, I32 x, F32 height, std::size_t column,
                                std::size_t top, std::size_t rows) {
    const std::size_t stride = stride_;
    const F32 first = column_term(x, hn::LoadU(i32, &x_.place[column]), profile);
    const F32 second =
        column_term(x, hn::LoadU(i32, &x_.place[column + (kVectors - 1) * lanes()]), profile);
    float* sums = &sums_[top * stride + column];
    for (std::size_t row = 0; row < rows; ++row, sums += stride) {
      const F32 down = hn::Set(f32, row_terms_[row]);
      const F32 sum =
          hn::Add(hn::LoadU(f32, sums), bump_value(hn::Add(first, down), height, profile));
      if constexpr (kVectors == 2) {
        hn::StoreU(hn::Add(hn::LoadU(f32, sums + lanes()),
                           bump_value(hn::Add(second, down), height, profile)),
                   f32, sums + lanes());
      }
      hn::StoreU(sum, f32, sums);
    }
  }

  /// As many whole rows at a time as fit in a batch.
  HWY_NOINLINE void query_octaves(const NoiseParams& params, const BumpShape& shape, int first) {
    const std::size_t width = x_.count;
    for (std::size_t top = 0; top < y_.count; top += kBatch / width) {
      const std::size_t rows = std::min(kBatch / width, y_.count - top);
      for (std::size_t row = 0; row < rows; ++row) {
        for (const auto field : {&FixedAxis::base, &FixedAxis::high, &FixedAxis::low}) {
          std::copy_n((x_.fixed.*field).data(), width, &(queries_.x.*field)[row * width]);
          std::fill_n(&(queries_.y.*field)[row * width], width, (y_.fixed.*field)[top + row]);
        }
        std::copy_n(&sums_[(top + row) * stride_], width, &queries_.sums[row * width]);
      }
      queries_.add_octaves(params, shape, first, rows * width);
      for (std::size_t row = 0; row < rows; ++row)
        std::copy_n(&queries_.sums[row * width], width, &sums_[(top + row) * stride_]);
    }
  }

  SplatAxis x_, y_;
  std::size_t stride_;
  Padded<float, kNoiseTileHeight*(kNoiseTileWidth + kMaxLanes)> sums_;
  Padded<float, kNoiseTileHeight> row_terms_;
  std::array<BumpRow, kMaxSamples> bumps_;
  NoiseQueries queries_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

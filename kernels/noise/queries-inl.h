// Noise at a batch of places, one place a lane. Each step is a short loop over the whole batch, so
// that many hashes and divisions are in flight at once.

#if defined(SKERRY_NOISE_QUERIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_NOISE_QUERIES_INL_H
#undef SKERRY_NOISE_QUERIES_INL_H
#else
#define SKERRY_NOISE_QUERIES_INL_H
#endif

#include "kernels/noise/lone_query-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

class NoiseQueries {
 public:
  FixedAxis x, y;
  Batch<float> sums;

  /// Adds the octaves from `first` on to the sums of the first `count` places.
  void add_octaves(const NoiseParams& params, const BumpShape& shape, int first,
                   std::size_t count) {
    const CellKeys keys(params.period);
    keys.x.wrap_bases(x.base.data(), x.wrapped.data(), count);
    keys.y.wrap_bases(y.base.data(), y.wrapped.data(), count);
    if (count <= kMostLone && first == 0) {
      for (std::size_t n = 0; n < count; ++n) sums[n] = lone_noise(params, shape, x, y, n);
      return;
    }
    const Columns columns(params.seed);
    const std::size_t width = shape.stack_width;
    for (int octave = first; octave < shape.octaves; ++octave) {
      lay_stack(x, keys.x, octave, width, count, across_,
                [columns](U32 key) HWY_ATTR { return columns(key); });
      lay_stack(y, keys.y, octave, width, count, down_,
                [](U32 key) HWY_ATTR { return scaled(key); });
      for (std::size_t row = 0; row < width; ++row) {
        for (std::size_t column = 0; column < width; ++column)
          add_cell(shape, octave, params.samples, column, row, count);
      }
    }
  }

 private:
  /// Up to this many places are quicker one at a time.
  static constexpr std::size_t kMostLone = hn::MaxLanes(u32) / 4 + 1;

  /// One axis of each place's stack of cells.
  struct StackAxis {
    /// For each of its cells, the column's hash or the row's scaled key.
    std::array<Batch<std::uint32_t>, 3> hashed;
    /// The place, from the corner of each of its cells.
    std::array<Batch<std::int32_t>, 3> place;
  };

  template <class Hash>
  static HWY_NOINLINE void lay_stack(const FixedAxis& axis, const AxisKeys keys, int octave,
                                     std::size_t width, std::size_t count, StackAxis& stack,
                                     Hash hash) {
    const std::int32_t* bases = axis.bases_for(keys);
    for (std::size_t n = 0; n < count; n += lanes()) {
      const I32 offset = axis.offset(n, octave);
      const I32 back = first_of_stack(offset, width);
      I32 local = hn::Add(axis.local(n, octave), back);
      I32 place = hn::Sub(offset, hn::ShiftLeft<kOffsetBits>(back));
#pragma GCC unroll 3
      for (std::size_t cell = 0; cell < 3; ++cell) {
        if (cell == 2 && width == 2) break;
        hn::Store(hash(keys.key(hn::Load(i32, bases + n), local, octave)), u32,
                  &stack.hashed[cell][n]);
        hn::Store(place, i32, &stack.place[cell][n]);
        local = hn::Add(local, hn::Set(i32, 1));
        place = hn::Sub(place, hn::Set(i32, 1 << kOffsetBits));
      }
    }
  }

  HWY_NOINLINE void add_cell(const BumpShape& shape, int octave, int samples, std::size_t column,
                             std::size_t row, std::size_t count) {
    for (std::size_t n = 0; n < count; n += lanes()) {
      hn::Store(
          eat(hn::Load(u32, &across_.hashed[column][n]), hn::Load(u32, &down_.hashed[row][n])), u32,
          &cells_[n]);
    }
    int sample = 0;
    for (; sample + 4 <= samples; sample += 4) {
      shape.middles[static_cast<std::size_t>(octave)] == 0
          ? add_samples<4, false>(shape, octave, sample, column, row, count)
          : add_samples<4, true>(shape, octave, sample, column, row, count);
    }
    for (; sample < samples; ++sample)
      add_samples<1, true>(shape, octave, sample, column, row, count);
  }

  template <int kSamples, bool kBiased>
  HWY_INLINE void add_samples(const BumpShape& shape, int octave, int first, std::size_t column,
                              std::size_t row, std::size_t count) {
    const BumpProfile profile = shape.profile;
    const F32 middle = hn::Set(f32, shape.middles[static_cast<std::size_t>(octave)]);
    const F32 per_level = hn::Set(f32, shape.per_levels[static_cast<std::size_t>(octave)]);
    const auto salt = [=](std::size_t sample) HWY_ATTR {
      return scaled(reference::salts::bump(octave, first + static_cast<int>(sample)));
    };
    for (std::size_t n = 0; n < count; n += lanes()) {
      const U32 cell = hn::Load(u32, &cells_[n]);
#pragma GCC unroll 4
      for (std::size_t sample = 0; sample < kSamples; ++sample)
        hn::Store(rough_mix(eat(cell, salt(sample))), u32, &positions_[sample][n]);
    }
    // The heights' hashes fill the time that the divisions take.
    const std::int32_t* xs = across_.place[column].data();
    const std::int32_t* ys = down_.place[row].data();
    for (std::size_t n = 0; n < count; n += lanes()) {
      F32 sum = hn::Load(f32, &sums[n]);
#pragma GCC unroll 4
      for (std::size_t sample = 0; sample < kSamples; ++sample) {
        const F32 denominator =
            bump_denominator(hn::Load(u32, &positions_[sample][n]), hn::Load(i32, xs + n),
                             hn::Load(i32, ys + n), profile);
        const F32 height =
            bump_height<kBiased>(hn::Load(u32, &cells_[n]), salt(sample), middle, per_level);
        sum = hn::Add(sum, bump_value(denominator, height, profile));
      }
      hn::Store(sum, f32, &sums[n]);
    }
  }

  StackAxis across_, down_;
  Batch<std::uint32_t> cells_;
  std::array<Batch<std::uint32_t>, 4> positions_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Noise at one place, where a batch would leave all lanes but one idle. Here a lane is one cell of
// one octave's stack. The bumps are then added one by one, in the order that gives a batch's bits.

#if defined(SKERRY_NOISE_LONE_QUERY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_NOISE_LONE_QUERY_INL_H
#undef SKERRY_NOISE_LONE_QUERY_INL_H
#else
#define SKERRY_NOISE_LONE_QUERY_INL_H
#endif

#include <algorithm>

#include "kernels/noise/bumps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// What each lane stands for, by octave, row and column.
struct StackLanes {
  using Numbers = std::array<std::int32_t, kMaxOctaves * 9 + kMaxLanes>;
  Numbers octave{}, row{}, column{};

  explicit constexpr StackLanes(std::int32_t width) {
    for (std::int32_t n = 0; n < kMaxOctaves * width * width; ++n) {
      const auto lane = static_cast<std::size_t>(n);
      octave[lane] = n / (width * width);
      row[lane] = n / width % width;
      column[lane] = n % width;
    }
  }
};
inline constexpr std::array kStackLanes{StackLanes(2), StackLanes(3)};

/// Place `n` of the axes, whose bases are wrapped.
HWY_INLINE float lone_noise(const NoiseParams& params, const BumpShape& shape, const FixedAxis& x,
                            const FixedAxis& y, std::size_t n) {
  const CellKeys keys(params.period);
  const Columns columns(params.seed);
  const StackLanes& stack = kStackLanes[shape.stack_width - 2];
  const std::size_t cells =
      static_cast<std::size_t>(shape.octaves) * shape.stack_width * shape.stack_width;
  const auto samples = static_cast<std::size_t>(params.samples);
  Padded<float, kMaxSamples * kMaxLanes> bumps;
  float sum = 0;
  for (std::size_t first = 0; first < cells; first += lanes()) {
    const I32 octave = hn::LoadU(i32, &stack.octave[first]);
    const auto lay = [&](const FixedAxis& axis, const AxisKeys& axis_keys, const std::int32_t* cell,
                         I32& place) HWY_ATTR {
      const I32 high = hn::Set(i32, axis.high[n]);
      place = offset_in_octave(high, hn::Set(i32, axis.low[n]), octave);
      const I32 step = hn::Add(first_of_stack(place, shape.stack_width), hn::LoadU(i32, cell));
      place = hn::Sub(place, hn::ShiftLeft<kOffsetBits>(step));
      return axis_keys.key(hn::Set(i32, axis.bases_for(axis_keys)[n]),
                           hn::Add(cell_in_octave(high, octave), step), octave);
    };
    I32 place_x = hn::Zero(i32);
    I32 place_y = hn::Zero(i32);
    const U32 cell = eat(columns(lay(x, keys.x, &stack.column[first], place_x)),
                         scaled(lay(y, keys.y, &stack.row[first], place_y)));
    const F32 middle = hn::GatherIndex(f32, shape.middles.data(), octave);
    const F32 per_level = hn::GatherIndex(f32, shape.per_levels.data(), octave);
    const U32 of_octave = hn::Mul(
        as_u32(octave), scaled(reference::salts::bump(1, 0) - reference::salts::bump(0, 0)));
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const U32 salt =
          hn::Add(of_octave, scaled(reference::salts::bump(0, static_cast<int>(sample))));
      const F32 denominator =
          bump_denominator(rough_mix(eat(cell, salt)), place_x, place_y, shape.profile);
      hn::Store(bump_value(denominator, bump_height(cell, salt, middle, per_level), shape.profile),
                f32, &bumps[sample * kMaxLanes]);
    }
    for (std::size_t lane = 0; lane < std::min(lanes(), cells - first); ++lane) {
      for (std::size_t sample = 0; sample < samples; ++sample)
        sum += bumps[sample * kMaxLanes + lane];
    }
  }
  return sum;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

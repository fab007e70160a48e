#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/cases/field_inputs.hpp"
#include "skerry/noise.hpp"

namespace skerry::cases {
namespace {

/// The documented bound, for the heights that random_params() gives.
constexpr double kTolerance = 1e-5;

std::string describe(const NoiseParams& p) {
  return fmt::format(
      "cell {}, {} stack, {}, octaves {}, ratio {}, softness {}, samples {}, bias {}, range {}, {}",
      p.cell, p.stack == Stack::two_by_two ? "2x2" : "3x3", cases::describe(p.period), p.octaves,
      p.ratio, p.softness, p.samples, p.bias, p.range, cases::describe(p.seed));
}

NoiseParams random_params(int octaves, int samples, Random& random) {
  NoiseParams params{random.seed(),
                     random.one_of({1.0, 0.3, 512.0}),
                     random.one_of({Stack::two_by_two, Stack::three_by_three}),
                     random_period(random),
                     octaves,
                     random.one_of({0.5, 0.75, 1.0, random.real(0, 1), random.real(0, 0.1)}),
                     random.one_of({1.0, 0.25, random.real(0, 1), 1e-3}),
                     samples};
  double weights = 0;
  for (int octave = 0; octave < octaves; ++octave) weights += std::pow(params.ratio, octave);
  const double height = 1 / (std::max(1.0, samples / 4.0) * std::max(1.0, weights / 4));
  params.bias = height * random.one_of({0.0, 0.0, 1.0, random.real(-1, 1)});
  params.range = height - std::abs(params.bias);
  return params;
}

Job query_job(const NoiseParams& params, const std::vector<Point>& points) {
  const std::size_t count = points.size();
  return {fmt::format("{} points, {}", count, describe(params)), count * sizeof(float),
          [=](const Call& call) -> Output {
            NoiseParams varied = params;
            varied.seed = call.vary(params.seed);
            Noise(varied).values(points, call.as<float>(count), call.execution);
            return {count * sizeof(float), count};
          }};
}

std::vector<Job> query_trials(Random& random) {
  std::vector<Job> jobs;
  const auto add = [&](const NoiseParams& params, std::size_t count, double centre) {
    jobs.push_back(
        query_job(params, random.points(count, square(centre * params.cell, 50 * params.cell))));
  };
  for (int count = 0; count <= static_cast<int>(kEveryLengthUpTo); ++count) {
    add(random_params(1 + count % kMaxOctaves, 1 + count % 7, random),
        static_cast<std::size_t>(count), 0);
  }
  for (const int octaves : {1, 6, kMaxOctaves}) {
    const NoiseParams params = random_params(octaves, 4, random);
    add(params, 257, kFarCells);
    add(params, 255, -kFarCells);
    jobs.push_back(query_job(params, edge_points(params.cell)));
  }
  add(random_params(3, kMaxSamples, random), 300, 0);
  add({.softness = 0}, 20, 0);
  add({.ratio = 0}, 20, 0);
  add(random_params(6, 4, random), 20'000, 0);
  return jobs;
}

Job noise_raster_job(const NoiseParams& params, const View& view,
                     const std::vector<Window>& tiles = {}) {
  return raster_job<Noise, float>(describe(params), params, view, tiles);
}

std::vector<Job> raster_trials(Random& random) {
  std::vector<Job> jobs;
  const auto add = [&](std::size_t width, std::size_t height, int octaves, int samples,
                       bool in_tiles) {
    const NoiseParams params = random_params(octaves, samples, random);
    const double pixels_per_cell =
        std::ldexp(random.one_of({1.0, random.real(1, 2)}), random.integer(-1, octaves + 4));
    const View view = random_view(width, height, params.cell, pixels_per_cell, random);
    jobs.push_back(noise_raster_job(
        params, view, in_tiles ? random_tiles(view.window, random) : std::vector<Window>()));
  };
  for (std::size_t size = 0; size <= kEveryLengthUpTo; ++size) {
    const int octaves = random.integer(1, size % 4 == 0 ? kMaxOctaves : 6);
    add(size, 1 + size % 5, octaves, 1 + static_cast<int>(size % 5), false);
    add(1 + size % 5, size, octaves, 4, false);
  }
  for (int n = 0; n < 6; ++n) add(70, 50, 1 + n, 4, true);
  add(20, 20, 2, kMaxSamples, false);
  add(270, 140, 4, 2, false);
  return jobs;
}

Workload scattered(const char* name, std::size_t count) {
  return {name, [=] { return query_job({}, Random(0).points(count, square(0, 1e3))); },
          count > 10'000 ? Size::huge
          : count > 2000 ? Size::large
                         : Size::small};
}

Workload raster_of(const char* name, std::size_t side, const NoiseParams& params) {
  return {name, [=] { return noise_raster_job(params, benchmark_view(side)); },
          side > 256  ? Size::huge
          : side > 64 ? Size::large
                      : Size::small,
          side <= 256};
}

}  // namespace

std::vector<KernelCase> noise_cases() {
  return {
      {"noise",
       "noise",
       query_trials,
       {scattered("6_octaves_1", 1), scattered("6_octaves_8k", 1 << 13),
        scattered("6_octaves_64k", 1 << 16)},
       nullptr,
       kTolerance,
       sizeof(float)},
      {"noise",
       "noise_raster",
       raster_trials,
       {raster_of("64_cell512", 64, {.cell = 512}), raster_of("256_cell50", 256, {.cell = 50}),
        raster_of("64_cell512_3x3", 64, {.cell = 512, .stack = Stack::three_by_three}),
        raster_of("2048_cell512", 2048, {.cell = 512})},
       nullptr,
       kTolerance,
       sizeof(float)},
  };
}

}  // namespace skerry::cases

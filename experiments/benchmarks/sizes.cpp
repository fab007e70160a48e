// Every feature from one item to ten million, through C++ and C. No kernel was tuned on these
// parameters. python/benchmarks/interfaces.py does the same jobs through Python and the program.

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <memory>

#include "experiments/benchmarks/timing.hpp"
#include "skerry/skerry.h"
#include "skerry/skerry.hpp"

namespace skerry::benchmarks {
namespace {

using cases::Call;
using cases::Job;
using cases::Output;

constexpr std::array<Window, 5> kWindows{{{-4321, 987, 1, 1},
                                          {-4321, 987, 10, 10},
                                          {-4321, 987, 125, 80},
                                          {-4321, 987, 1250, 800},
                                          {-4321, 987, 4000, 2500}}};
constexpr double kCell = 37.3;
constexpr double kStep = 0.21;
constexpr int kDepth = 7;
constexpr int kOctaves = 5;
constexpr int kSamples = 3;
constexpr double kRadius = 0.37;
constexpr Box kScatter{-1e6, 3e5, -9e5, 4e5};
/// Calls take turns at this many seeds or inputs: too many for a branch predictor to learn.
constexpr std::uint32_t kTurns = 1021;

enum class Via : std::uint8_t { cpp, c };

std::size_t count_of(const Window& window) { return window.width * window.height; }

Runs runs_for(const Window& window) {
  return count_of(window) > 1'000'000 ? Runs::one : Runs::several;
}

template <class Make>
auto for_each_seed(Make make) {
  std::vector<decltype(make(0))> made;
  for (std::uint32_t seed = 0; seed < kTurns; ++seed) made.push_back(make(seed));
  return made;
}

void require_ok(skerry_status status) {
  if (status != SKERRY_OK) throw Error(skerry_last_error());
}

/// One generator in both interfaces.
template <class Generator, class Handle>
struct Twins {
  Generator cpp;
  std::shared_ptr<Handle> c;
};

Twins<Partition, skerry_partition> partition_of(std::uint32_t seed) {
  skerry_partition_params params = skerry_partition_defaults();
  params.seed.value = seed;
  params.depth = kDepth;
  params.cell = kCell;
  skerry_partition* handle = nullptr;
  require_ok(skerry_partition_create(&params, &handle));
  return {Partition({seed, kDepth, kCell}), {handle, skerry_partition_destroy}};
}

Twins<Noise, skerry_noise> noise_of(std::uint32_t seed) {
  skerry_noise_params params = skerry_noise_defaults();
  params.seed.value = seed;
  params.cell = kCell;
  params.octaves = kOctaves;
  params.samples = kSamples;
  skerry_noise* handle = nullptr;
  require_ok(skerry_noise_create(&params, &handle));
  return {Noise({.seed = seed, .cell = kCell, .octaves = kOctaves, .samples = kSamples}),
          {handle, skerry_noise_destroy}};
}

Twins<Sampler, skerry_sampler> sampler_of(const char* method, std::uint32_t seed) {
  const SamplerParams wanted{.seed = seed,
                             .radius = kRadius,
                             .rounds = 4,
                             .tries = 17,
                             .steps = 2,
                             .throws = 10,
                             .radius_max = 5 * kRadius,
                             .cell = kCell,
                             .depth = kDepth};
  skerry_sampler_params params = skerry_sampler_defaults();
  params.seed.value = seed;
  params.radius = kRadius;
  params.rounds = wanted.rounds;
  params.tries = wanted.tries;
  params.steps = wanted.steps;
  params.throws = wanted.throws;
  params.radius_max = 5 * kRadius;
  params.cell = kCell;
  params.depth = kDepth;
  skerry_sampler* handle = nullptr;
  require_ok(skerry_sampler_create(method, &params, &handle));
  return {Sampler(method, wanted), {handle, skerry_sampler_destroy}};
}

/// run(generator, call) writes `count` items of `bytes` each.
template <class Make, class Run>
Job job_of(std::size_t count, std::size_t bytes, Make make, Run run) {
  return {"", count * bytes, [=, made = for_each_seed(make)](const Call& call) -> Output {
            run(made[call.variation % kTurns], call);
            return {count * bytes, count};
          }};
}

using Points = std::shared_ptr<const std::vector<Point>>;

Points random_points(std::size_t count, const Box& box) {
  return std::make_shared<std::vector<Point>>(cases::Random(0).points(count, box));
}

const skerry_point* for_c(const Points& points) {
  return reinterpret_cast<const skerry_point*>(points->data());
}

skerry_window for_c(const Window& window) {
  return {window.i, window.j, window.width, window.height};
}

template <bool kAdaptive>
Job roots(const Window& window, Via via) {
  const std::size_t count = count_of(window);
  const std::size_t bytes = sizeof(Cell) + (kAdaptive ? 1 : 0);
  const auto run = [=, at = random_points(count, kScatter)](const auto& own, const Call& call) {
    const std::span<std::uint8_t> layers = call.as<std::uint8_t>(count * bytes).last(count);
    if (via == Via::c) {
      return require_ok(skerry_partition_roots(own.c.get(), for_c(at), count,
                                               call.as<skerry_cell>(count).data(),
                                               kAdaptive ? layers.data() : nullptr, nullptr));
    }
    if (kAdaptive) return own.cpp.roots_adaptive(*at, call.as<Cell>(count), layers, call.execution);
    own.cpp.roots(*at, call.as<Cell>(count), call.execution);
  };
  return job_of(count, bytes, partition_of, run);
}

Job distances(const Window& window, Via via) {
  const std::size_t count = count_of(window);
  const auto run = [=, at = random_points(count, kScatter)](const auto& own, const Call& call) {
    if (via == Via::cpp)
      return own.cpp.distances(*at, call.as<SiteDistances>(count), call.execution);
    require_ok(skerry_partition_distances(own.c.get(), for_c(at), count,
                                          call.as<skerry_site_distances>(count).data(), nullptr));
  };
  return job_of(count, sizeof(SiteDistances), partition_of, run);
}

Job noise(const Window& window, Via via) {
  const std::size_t count = count_of(window);
  const auto run = [=, at = random_points(count, kScatter)](const auto& own, const Call& call) {
    const std::span<float> out = call.as<float>(count);
    if (via == Via::cpp) return own.cpp.values(*at, out, call.execution);
    require_ok(skerry_noise_values(own.c.get(), for_c(at), count, out.data(), nullptr));
  };
  return job_of(count, sizeof(float), noise_of, run);
}

template <class Pixel, auto kMake, auto kInC>
Job raster(const Window& window, Via via) {
  return job_of(count_of(window), sizeof(Pixel), kMake, [=](const auto& own, const Call& call) {
    const std::span<Pixel> out = call.as<Pixel>(count_of(window));
    if (via == Via::cpp) return own.cpp.raster(window, kStep, out, window.width, call.execution);
    require_ok(
        kInC(own.c.get(), for_c(window), kStep, out.data(), out.size(), window.width, nullptr));
  });
}

Job hashes(const Window& window) {
  const auto run = [=](Seed seed, const Call& call) {
    hash_grid(seed, window, kFirstUserSalt, call.as<std::uint32_t>(count_of(window)), window.width,
              call.execution);
  };
  return job_of(
      count_of(window), sizeof(std::uint32_t), [](std::uint32_t seed) { return Seed(seed); }, run);
}

/// `packing` is the method's density * radius^2, so that the box holds about as many as are wanted.
Job points(const char* method, double packing, const Window& window, Via via) {
  const double unit = kRadius / std::sqrt(packing);
  const Box box{kScatter.x0, kScatter.y0, kScatter.x0 + unit * static_cast<double>(window.width),
                kScatter.y0 + unit * static_cast<double>(window.height)};
  const std::size_t room = count_of(window) * 3 / 2 + 1000;
  const auto made = for_each_seed([&](std::uint32_t seed) { return sampler_of(method, seed); });
  return {"", room * sizeof(Point), [=](const Call& call) -> Output {
            const auto& own = made[call.variation % kTurns];
            std::size_t count = 0;
            if (via == Via::cpp) {
              count = own.cpp.generate(box, call.as<Point>(room), call.execution);
            } else {
              require_ok(skerry_sampler_points(own.c.get(), {box.x0, box.y0, box.x1, box.y1},
                                               call.as<skerry_point>(room).data(), room, &count,
                                               nullptr));
            }
            return {count * sizeof(Point), count_of(window)};
          }};
}

using Measure = double (*)(std::span<const Point>, const Execution&);

Job measure(Measure figure, const Window& window) {
  const std::size_t count = count_of(window);
  constexpr std::size_t kApart = 100;
  return {"", sizeof(double),
          [=, pool = random_points(count + kApart * kTurns, {})](const Call& call) -> Output {
            call.as<double>(1)[0] =
                figure(std::span(*pool).subspan(kApart * (call.variation % kTurns), count),
                       call.execution);
            return {sizeof(double), count};
          }};
}

double usual_spacing(std::span<const Point> set) {
  return 1 / std::sqrt(static_cast<double>(set.size()));
}

constexpr auto kPackings = std::to_array<std::pair<const char*, double>>({
    {"grid", 0.65},
    {"hexagonal", 0.65},
    {"jittered", 0.65},
    {"random", 0.65},
    {"halton", 0.65},
    {"sobol", 0.65},
    {"owen", 0.65},
    {"darts", 0.55},
    {"bridson", 0.6},
    {"matern", 0.32},
    {"priority", 0.51},
    {"maximal", 0.7},
    {"variable", 0.089},
    {"regions", 0.46},
    {"lloyd", 0.65},
});

constexpr auto kMeasures = std::to_array<std::pair<const char*, Measure>>({
    {"spacing", [](auto set, const auto& how) { return spacing(set, {}, how).mean_nn; }},
    {"close_pairs",
     [](auto set, const auto& how) {
       return static_cast<double>(close_pairs(set, usual_spacing(set), {}, how));
     }},
    {"pair_histogram",
     [](auto set, const auto& how) {
       return static_cast<double>(pair_histogram(set, 3 * usual_spacing(set), 50, {}, how)[0]);
     }},
    {"largest_gap", [](auto set, const auto& how) { return largest_gap(set, {}, how); }},
    {"l2_star", [](auto set, const auto& how) { return l2_star(set, {}, how); }},
    {"orientation_order",
     [](auto set, const auto& how) { return orientation_order(set, {}, how).psa; }},
    {"spectrum", [](auto set, const auto& how) { return spectrum(set, 45, {}, how).at(1, 1); }},
});

/// Gives the workload's name.
std::string add_in_cpp(std::string_view feature, const Window& window,
                       const std::function<Job()>& make) {
  std::string path = fmt::format("sizes/{}/{}", feature, count_of(window));
  for (const Target target : Target::supported()) {
    if (target != Target() && target.name() != "AVX2") continue;
    add_benchmark(fmt::format("{}/{}/threads:1", path, target.name()), make, {1, target},
                  runs_for(window));
    add_benchmark(fmt::format("{}/{}/threads:all", path, target.name()), make, {kAllCores, target},
                  runs_for(window));
  }
  return path;
}

void add_generator(std::string_view feature, const std::function<Job(const Window&, Via)>& make) {
  for (const Window& window : kWindows) {
    const auto in_cpp = [=] { return make(window, Via::cpp); };
    const std::string path = add_in_cpp(feature, window, in_cpp);
    add_benchmark(
        path + "/any/via:C", [=] { return make(window, Via::c); }, {}, runs_for(window));
    add_fill_floor(path, in_cpp);
  }
}

}  // namespace

void add_sizes() {
  for (const Window& window : kWindows) {
    const auto make = [=] { return hashes(window); };
    add_fill_floor(add_in_cpp("hash_grid", window, make), make);
  }
  add_generator("partition", roots<false>);
  add_generator("adaptive", roots<true>);
  add_generator("site_distances", distances);
  add_generator("partition_raster", raster<std::uint32_t, partition_of, skerry_partition_raster>);
  add_generator("noise", noise);
  add_generator("noise_raster", raster<float, noise_of, skerry_noise_raster>);
  for (const auto& row : kPackings) {
    add_generator(row.first, [row](const Window& window, Via via) {
      return points(row.first, row.second, window, via);
    });
  }
  for (const auto& row : kMeasures) {
    for (const Window& window : kWindows)
      add_in_cpp(row.first, window, [=] { return measure(row.second, window); });
  }
}

}  // namespace skerry::benchmarks

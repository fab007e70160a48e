// The point methods that are built on spots, and those whose points differ in radius.

#include <algorithm>
#include <array>
#include <cmath>

#include "experiments/cases/hard_inputs.hpp"
#include "experiments/cases/sampler_jobs.hpp"
#include "reference/disk_grid.hpp"
#include "reference/variable.hpp"
#include "skerry/hash.hpp"

namespace skerry::cases {
namespace {

std::vector<Job> maximal_trials(Random& random) {
  Trials trials("maximal", random);
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    trials.add(0.57 * static_cast<double>(width), random.real(0, 5));
  }
  trials.add(3, 40);
  trials.add_chunks(20, 20);
  trials.add_edges_on_points();
  trials.add_tori();
  const double x = static_cast<double>(kTwinDartsColumn) * reference::disk_cell_side(1);
  trials.add_exactly({.seed = kTwinDartsSeed, .radius = 1}, {x - 3, -60, x + 3, 60});
  trials.add(120, 100);
  return trials.done();
}

std::vector<Job> darts_trials(Random& random) {
  Trials trials("darts", random);
  for (std::size_t count = 0; count <= kEveryLengthUpTo; ++count) {
    trials.add(static_cast<double>(count) / 4, 4, {.throws = 1});
  }
  trials.add(40, 30);
  for (const bool torus : {false, true}) trials.add(70, 60, {.throws = 25, .torus = torus});
  trials.add(3, 3, {.throws = 20'000});
  trials.add_tori();
  return trials.done();
}

/// Each node has a value of its own, in `steps` steps up to `top`, and cut off at 1: the steepest
/// that a field can be.
Field rough_field(std::uint32_t steps, float top = 1) {
  return [steps, top](const Window& nodes, double, std::span<float> out) {
    for (std::size_t n = 0; n < out.size(); ++n) {
      const Window node = nodes.part(n % nodes.width, n / nodes.width, 1, 1);
      out[n] = static_cast<float>(hash_key(0, node.i, node.j, kFirstUserSalt) % (steps + 1)) /
               static_cast<float>(steps);
      out[n] = std::min(out[n] * top, 1.0F);
    }
  };
}

Field constant_field(float value) {
  return [value](const Window&, double, std::span<float> out) { std::ranges::fill(out, value); };
}

/// Rises and falls along x and y every 2^bits nodes, and is cut off at 0 and 1. It costs next to
/// nothing, so that benchmarks show the sampler's own time.
Field ridge_field(int bits, float low, float high) {
  return [=](const Window& nodes, double, std::span<float> out) {
    const std::int32_t half = 1 << (bits - 1);
    const float slope = (high - low) / static_cast<float>(2 * half);
    const auto wave = [&](std::int64_t first, std::size_t n) {
      return static_cast<float>(std::abs(
          static_cast<std::int32_t>((first + static_cast<std::int64_t>(n)) & (2 * half - 1)) -
          half));
    };
    const std::size_t period = 2 * static_cast<std::size_t>(half);
    for (std::size_t row = 0; row < nodes.height; ++row) {
      float* line = &out[row * nodes.width];
      if (row >= period) {
        std::copy_n(line - period * nodes.width, nodes.width, line);
        continue;
      }
      for (std::size_t n = 0; n < std::min(period, nodes.width); ++n) {
        line[n] = std::clamp(low + slope * (wave(nodes.i, n) + wave(nodes.j, row)), 0.0F, 1.0F);
      }
      for (std::size_t n = period; n < nodes.width; n += period) {
        std::copy_n(line, std::min(period, nodes.width - n), line + n);
      }
    }
  };
}

std::vector<Job> variable_trials(Random& random) {
  Trials trials("variable", random);
  const Mask speckled =
      mask_of([](Point p) { return std::bit_cast<std::uint64_t>(p.x + p.y) % 7 > 1; });
  for (const double ratio : {1.0, 1.3, 2.0, 2.01, 5.0, 16.0, 256.0}) {
    const double side = std::min(10 * ratio, 45.0);
    const auto add = [&](const Field& field, int samples) {
      trials.add(random.real(0, side), side,
                 {.radius_max = ratio, .field = field, .field_samples = samples});
    };
    add({}, 1);
    for (const float value : {0.0F, 1.0F, static_cast<float>(random.real(0, 0.2))})
      add(constant_field(value), 2);
    add(rough_field(1), 1 << random.integer(0, 5));
    add(rough_field(1000), 1 << random.integer(0, 5));
    add(ridge_field(3, -1, 1), 1 << random.integer(0, 2));
    trials.add_chunks(side, side,
                      {.radius_max = ratio, .field = ridge_field(4, -0.3F, 1), .mask = speckled});
  }
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    trials.add(
        0.8 * static_cast<double>(width), random.real(0, 3),
        {.radius_max = random.real(1, 4), .field = width % 2 == 0 ? Field() : rough_field(9)});
  }
  trials.add_edges_on_points({.radius_max = 2});
  // Lone pits of small discs, beside large ones in the next cell.
  trials.add(250, 250, {.radius_max = 8, .field = rough_field(60, 60)});
  trials.add(300, 9, {.radius_max = 2, .field = ridge_field(6, -0.2F, 1.2F)});
  trials.add(200, 170, {.radius_max = 4, .field = ridge_field(7, -0.2F, 1.2F)});
  const Point twins{kTwinDiscsCell.i, kTwinDiscsCell.j};
  trials.add_exactly({.seed = kTieSeed, .radius = 0.5, .radius_max = 1, .field = constant_field(1)},
                     {twins.x - 3, twins.y - 3, twins.x + 4, twins.y + 4});
  return trials.done();
}

std::vector<Job> regions_trials(Random& random) {
  using enum Fill;
  Trials trials("regions", random);
  const std::vector<RegionKind> mixed{{none},        {priority, 3}, {maximal, 1},
                                      {jittered, 2}, {priority, 1}, {maximal, 1}};
  for (const int depth : {0, 3, 8}) {
    trials.add(30, 20, {.cell = 6, .depth = depth});
    trials.add(45, 45, {.cell = random.real(50, 300), .depth = depth, .kinds = mixed});
    trials.add_chunks(20, 20, {.cell = 5, .depth = depth, .kinds = mixed});
  }
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    trials.add(0.3 * static_cast<double>(width), random.real(0, 3),
               {.cell = 3, .depth = 2, .kinds = mixed});
  }
  trials.add(500, 5, {.cell = 20, .depth = 4, .kinds = {{priority, 1}, {maximal, 9}}});
  trials.add(9, 9, {.kinds = {{none}}});
  return trials.done();
}

Draw draw_maximal(Random& random) {
  return Trials("maximal", random)
      .draw(120, {.torus = random.integer(0, 3) == 0}, [](const Sampler& sampler, const Box& box) {
        // A dart is tested against the cells on every side.
        return 2 * count_pairs(sampler, box);
      });
}

Draw draw_darts(Random& random) {
  return Trials("darts", random)
      .draw(100, {.throws = random.integer(1, 100), .torus = random.integer(0, 1) == 0},
            [](const Sampler& sampler, const Box& box) {
              return std::floor(sampler.density() * box.area()) * sampler.params().throws;
            });
}

Draw draw_variable(Random& random) {
  const SamplerParams params{
      .radius_max = std::exp2(random.real(0, 5)),
      .field = random.one_of<Field>({{}, rough_field(1000), ridge_field(4, -0.3F, 1)}),
      .field_samples = 1 << random.integer(0, 3)};
  return Trials("variable", random).draw(200, params, [](const Sampler& sampler, const Box& box) {
    const reference::Radii radii(sampler.radius(), sampler.params().radius_max.value_or(0));
    const double side = radii.side(radii.levels - 1);
    return reference::kDiscsACell * std::floor(box.area() / (side * side));
  });
}

Draw draw_regions(Random& random) {
  using enum Fill;
  static constexpr std::array kMethods{"priority", "jittered", "priority", "maximal"};
  const SamplerParams params{.cell = random.real(3, 40),
                             .depth = random.integer(4, 16),
                             .kinds = {{priority, 1},
                                       {jittered, random.real(1, 2)},
                                       {priority, random.real(1.1, 3)},
                                       {maximal, random.real(3, 6)},
                                       {none}}};
  return Trials("regions", random).draw(150, params, [](const Sampler& sampler, const Box& box) {
    // Every point of each kind's endless set is led to its root.
    const SamplerParams& own = sampler.params();
    double points = 0;
    for (std::size_t n = 0; n < kMethods.size(); ++n)
      points += count_points(
          Sampler(kMethods[n], {.seed = own.seed, .radius = own.kinds[n].radius}), box);
    return points * (own.depth + 1);
  });
}

/// With radius_max 16 times the default radius. `packing` is the mean of density * radius^2.
Workload sixteen(const char* name, double count, Size size, const Field& field, double packing) {
  return square_of(name, "variable", count, size,
                   {.radius_max = 16 * Sampler("grid").radius(), .field = field}, packing);
}

}  // namespace

std::vector<KernelCase> disk_cases() {
  using enum Size;
  constexpr double kJammed = 0.696;
  const std::vector<RegionKind> kinds{
      {Fill::none}, {Fill::jittered}, {Fill::priority, 0.1}, {Fill::maximal}};
  return {
      {"points",
       "maximal",
       maximal_trials,
       {square_of("256", "maximal", 256, small, {}, kJammed),
        square_of("16k", "maximal", 1 << 14, large, {}, kJammed),
        square_of("64k", "maximal", 1 << 16, huge, {}, kJammed),
        square_of("1M", "maximal", 1e6, huge, {}, kJammed)},
       draw_maximal},
      {"points",
       "darts",
       darts_trials,
       {square_of("256", "darts", 256, small), square_of("64k", "darts", 1 << 16, huge)},
       draw_darts},
      {"points",
       "variable",
       variable_trials,
       {sixteen("ridges_256", 256, small, ridge_field(6, -0.2F, 1.2F), 0.0235),
        sixteen("ridges_16k", 1 << 14, large, ridge_field(6, -0.2F, 1.2F), 0.0235),
        sixteen("ridges_1M", 1e6, huge, ridge_field(6, -0.2F, 1.2F), 0.0235),
        sixteen("least_1M", 1e6, huge, constant_field(0), 0.5),
        sixteen("greatest_256k", 1 << 18, huge, constant_field(1), 0.002),
        sixteen("mostly_greatest_256k", 1 << 18, huge, ridge_field(7, 0, 6), 0.0023),
        sixteen("drawn_16k", 1 << 14, small, {}, 0.02), sixteen("drawn_1M", 1e6, huge, {}, 0.02)},
       draw_variable},
      {"points",
       "regions",
       regions_trials,
       {square_of("256", "regions", 256, small, {.cell = 0.2, .kinds = kinds}, 0.37),
        square_of("1M", "regions", 1e6, huge, {.cell = 4, .kinds = kinds}, 0.37)},
       draw_regions},
  };
}

}  // namespace skerry::cases

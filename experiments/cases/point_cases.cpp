#include "experiments/cases/hard_inputs.hpp"
#include "experiments/cases/sampler_jobs.hpp"
#include "reference/disk_grid.hpp"
#include "reference/lloyd.hpp"

namespace skerry::cases {
namespace {

/// A tall box round one column of priority's cells.
void add_column(Trials& trials, std::int64_t column, int candidates) {
  const double x = static_cast<double>(column) * reference::disk_cell_side(1);
  trials.add_exactly({.seed = kTieSeed, .radius = 1, .candidates = candidates},
                     {x - 4, -200, x + 4, 200});
}

std::vector<Job> lattice_trials(std::string_view method, Random& random) {
  Trials trials(method, random);
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    trials.add(static_cast<double>(width), 1);
    trials.add(random.real(0, 5), static_cast<double>(width));
  }
  for (int n = 0; n < 6; ++n) {
    trials.add_chunks(40, 40);
    trials.add_edges_on_points();
  }
  trials.add(600, 500);
  trials.add(1.1e6, 1.5);
  return trials.done();
}

std::vector<Job> sequence_trials(std::string_view method, Random& random) {
  Trials trials(method, random);
  for (std::size_t count = 0; count <= kEveryLengthUpTo; ++count)
    trials.add(static_cast<double>(count), 1);
  for (const double count : {255, 256, 257, 728, 729, 730, 200'003}) trials.add(1, count);
  // So narrow that rounding would put points on the far edge.
  trials.add_exactly({.seed = random.seed(), .density = 1}, {1e16, -1e16, 1e16 + 8, -1e16 + 8});
  return trials.done();
}

std::vector<Job> priority_trials(int fewest, int most, Random& random) {
  Trials trials("priority", random);
  const auto params = [&](int rounds) {
    return SamplerParams{.rounds = rounds, .candidates = random.integer(fewest, most)};
  };
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    const double size = 0.57 * static_cast<double>(width);
    const double other = random.real(0, 9);
    trials.add(size, other, params(1 + static_cast<int>(width % 4)));
    trials.add(other, size, params(1 + static_cast<int>(width % 3)));
  }
  for (const int rounds : {5, 6, 7, 8, 13, kAllRounds}) trials.add(30, 30, params(rounds));
  for (int n = 0; n < 4; ++n) {
    trials.add_chunks(25, 25, params(1 + n));
    trials.add_edges_on_points(params(1 + n));
  }
  const Point late = kLateJoiners.at(static_cast<std::size_t>(fewest - 1));
  for (const int rounds : {6, 7, 9, kAllRounds}) {
    trials.add_exactly({.seed = kTieSeed, .radius = 1, .rounds = rounds, .candidates = fewest},
                       {late.x - 1, late.y - 1, late.x + 1, late.y + 1});
  }
  add_column(trials, kExactRadiusColumn, fewest);
  if (most == 1) {
    trials.add(330, 230, params(3));
    trials.add(200, 200, params(kAllRounds));
    trials.add(5, 5, params(kMaxRounds));
  } else {
    trials.add(130, 90, params(3));
    trials.add(8, 8, {.rounds = 2, .candidates = kMaxCandidates});
    trials.add(6, 6, {.rounds = kAllRounds, .candidates = 17});
    trials.add(5, 5, {.rounds = kMaxRounds, .candidates = 2});
    for (const std::int64_t column : kEqualPriorityColumns) add_column(trials, column, 2);
  }
  return trials.done();
}

std::vector<Job> torus_trials(Random& random) {
  Trials trials("priority", random);
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    trials.add(0.57 * static_cast<double>(width), random.real(0, 9),
               {.candidates = random.integer(1, 2), .torus = true});
  }
  for (const int seed : kCornerSeeds)
    trials.add_exactly({.seed = seed, .radius = 1, .torus = true}, {0, 0, 2.13, 2.13});
  trials.add_tori();
  trials.add_tori({.rounds = kAllRounds, .candidates = 3});
  trials.add(130, 90, {.torus = true});
  // Several strips and bands of the bit planes, with a halo that wraps round.
  trials.add(330, 230, {.torus = true});
  trials.add(310, 12, {.rounds = 6, .torus = true});
  trials.add(60, 150, {.rounds = kAllRounds, .torus = true});
  trials.add(40, 40, {.rounds = 1, .candidates = 2, .torus = true});
  return trials.done();
}

std::vector<Job> matern_trials(Random& random) {
  Trials trials("matern", random);
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) {
    trials.add(0.57 * static_cast<double>(width), random.real(0, 9));
  }
  trials.add_chunks(25, 25);
  trials.add_edges_on_points();
  trials.add(130, 90);
  return trials.done();
}

std::vector<Job> bridson_trials(Random& random) {
  Trials trials("bridson", random);
  for (int tries = 1; tries <= static_cast<int>(kEveryLengthUpTo); ++tries) {
    trials.add(0.2 * tries, random.real(0, 12), {.tries = tries});
  }
  trials.add(0, 1);
  trials.add(300, 0.5);
  trials.add(6, 6, {.tries = kMaxTries});
  trials.add(150, 150);
  return trials.done();
}

std::vector<Job> lloyd_trials(Random& random) {
  Trials trials("lloyd", random);
  for (std::size_t count = 0; count <= kEveryLengthUpTo; ++count) {
    const double height = random.real(0.3, 8);
    trials.add(static_cast<double>(count) / height, height, {.steps = static_cast<int>(count % 3)});
  }
  trials.add(6, 6, {.steps = 20});
  trials.add(2000, 0.02, {.steps = 2});
  trials.add(0.2, 300, {.steps = 2});
  trials.add(27, 27, {.steps = 1});
  trials.add(90, 80, {.steps = 3}).reference_is_quick = false;
  return trials.done();
}

Draw draw_priority(int candidates, bool torus, Random& random) {
  const int rounds = random.one_of({1, 2, 3, 3, 3, random.integer(4, 8), kAllRounds});
  return Trials("priority", random)
      .draw(200, {.rounds = rounds, .candidates = candidates, .torus = torus},
            [](const Sampler& sampler, const Box& box) {
              return count_pairs(sampler, box) * sampler.params().candidates;
            });
}

Draw draw_bridson(Random& random) {
  // A point is given up only when all of its tries have failed.
  return Trials("bridson", random)
      .draw(100, {.tries = random.integer(8, 64)}, [](const Sampler& sampler, const Box& box) {
        return count_points(sampler, box) * sampler.params().tries;
      });
}

Draw draw_lloyd(Random& random) {
  return Trials("lloyd", random)
      .draw(16, {.steps = random.integer(1, 8)}, [](const Sampler& sampler, const Box& box) {
        const reference::LloydRaster raster =
            reference::lloyd_raster(box, static_cast<std::uint32_t>(count_points(sampler, box)));
        return static_cast<double>(raster.width * raster.height * sampler.params().steps);
      });
}

Workload priority_square(const char* name, double count, Size size,
                         const SamplerParams& params = {}) {
  return square_of(name, "priority", count, size, params, 0.507);
}

KernelCase simple_case(std::string_view method,
                       std::vector<Job> (*trials)(std::string_view, Random&)) {
  return {
      "points",
      std::string(method),
      [=](Random& random) { return trials(method, random); },
      {square_of("256", method, 256, Size::small), square_of("64k", method, 1 << 16, Size::large),
       square_of("1M", method, 1e6, Size::huge)},
      [=](Random& random) { return Trials(method, random).draw(500, {}, count_points); }};
}

}  // namespace

std::vector<KernelCase> point_cases() {
  using enum Size;
  return {
      simple_case("grid", lattice_trials),
      simple_case("hexagonal", lattice_trials),
      simple_case("jittered", lattice_trials),
      simple_case("random", sequence_trials),
      simple_case("halton", sequence_trials),
      simple_case("sobol", sequence_trials),
      simple_case("owen", sequence_trials),
      {"points",
       "priority",
       [](Random& random) { return priority_trials(1, 1, random); },
       {priority_square("256", 256, small), priority_square("64k", 1 << 16, large),
        priority_square("1M", 1e6, huge),
        priority_square("all_rounds_256", 256, small, {.rounds = kAllRounds}),
        priority_square("all_rounds_64k", 1 << 16, small, {.rounds = kAllRounds})},
       [](Random& random) { return draw_priority(1, false, random); }},
      {"points",
       "priority_candidates",
       [](Random& random) { return priority_trials(2, 5, random); },
       {priority_square("3_256", 256, small, {.candidates = 3}),
        priority_square("3_16k", 1 << 14, large, {.candidates = 3}),
        priority_square("32_256", 256, small, {.candidates = 32})},
       [](Random& random) { return draw_priority(random.integer(2, 5), false, random); }},
      {"points",
       "priority_torus",
       torus_trials,
       {priority_square("256", 256, small, {.torus = true}),
        priority_square("64k", 1 << 16, huge, {.torus = true})},
       [](Random& random) {
         return draw_priority(random.one_of({1, 1, 2}), true, random);
       }},
      {"points",
       "matern",
       matern_trials,
       {square_of("256", "matern", 256, small, {}, 0.318),
        square_of("64k", "matern", 1 << 16, huge, {}, 0.318)},
       [](Random& random) { return Trials("matern", random).draw(200, {}, count_pairs); }},
      {"points",
       "bridson",
       bridson_trials,
       {square_of("256", "bridson", 256, small), square_of("64k", "bridson", 1 << 16, huge)},
       draw_bridson},
      {"points",
       "lloyd",
       lloyd_trials,
       {square_of("256", "lloyd", 256, small), square_of("64k", "lloyd", 1 << 16, huge)},
       draw_lloyd},
  };
}

}  // namespace skerry::cases

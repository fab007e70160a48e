#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/cases/field_inputs.hpp"
#include "experiments/cases/hard_inputs.hpp"
#include "reference/partition.hpp"
#include "skerry/partition.hpp"

namespace skerry::cases {
namespace {

enum class Query : std::uint8_t { roots, adaptive, distances };

std::string describe(const PartitionParams& params) {
  return fmt::format("depth {}, layer {}, cell {}, {}, {}", params.depth, params.layer, params.cell,
                     cases::describe(params.period), cases::describe(params.seed));
}

Job query_job(const char* what, Query query, const PartitionParams& params,
              const std::vector<Point>& points) {
  static_assert(sizeof(Cell) == sizeof(SiteDistances));
  const std::size_t count = points.size();
  const std::size_t bytes = count * (sizeof(Cell) + (query == Query::adaptive ? 1 : 0));
  return {fmt::format("{} {}, {}", count, what, describe(params)), bytes,
          [=](const Call& call) -> Output {
            PartitionParams varied = params;
            varied.seed = call.vary(params.seed);
            const Partition partition(varied);
            if (query == Query::roots) {
              partition.roots(points, call.as<Cell>(count), call.execution);
            } else if (query == Query::distances) {
              partition.distances(points, call.as<SiteDistances>(count), call.execution);
            } else {
              partition.roots_adaptive(points, call.as<Cell>(count),
                                       call.as<std::uint8_t>(bytes).last(count), call.execution);
            }
            return {bytes, count};
          }};
}

/// So few points in each call that they take the kernel for a lone one.
Job few_at_a_time_job(const char* what, const PartitionParams& params,
                      const std::vector<Point>& points) {
  return {fmt::format("{} {}, a few at a time, {}", points.size(), what, describe(params)),
          points.size() * sizeof(Cell), [=](const Call& call) -> Output {
            const Partition partition(params);
            const std::span<Cell> out = call.as<Cell>(points.size());
            for (std::size_t n = 0, some = 1; n < out.size(); n += some) {
              some = std::min(3 - some, out.size() - n);
              partition.roots(std::span(points).subspan(n, some), out.subspan(n, some),
                              call.execution);
            }
            return {out.size_bytes(), out.size()};
          }};
}

PartitionParams plain_params(int depth, Search search, Random& random) {
  return {random.seed(), depth, random.one_of({1.0, 1.0, 0.3, 256.0, 1e5}), search};
}

/// Sometimes periodic, and sometimes with its roots in a lower layer.
PartitionParams any_params(int depth, Search search, Random& random) {
  PartitionParams params = plain_params(depth, search, random);
  params.layer = random.one_of({0, 0, random.integer(0, depth)});
  params.period = random_period(random);
  return params;
}

/// `bulk` is the size of the largest trial, which the reference must finish in a moment.
std::vector<Job> query_trials(Query query, Search search, int max_depth, std::size_t bulk,
                              Random& random) {
  std::vector<Job> jobs;
  const auto add = [&](const char* what, const PartitionParams& params,
                       const std::vector<Point>& points) {
    jobs.push_back(query_job(what, query, params, points));
  };
  const auto add_spread = [&](const PartitionParams& params, std::size_t count, double centre) {
    add("points", params, random.points(count, square(centre * params.cell, 50 * params.cell)));
  };
  for (std::size_t count = 0; count <= kEveryLengthUpTo; ++count) {
    add_spread(any_params(static_cast<int>(count) % (max_depth + 1), search, random), count, 0);
  }
  for (const int depth : {0, std::min(1, max_depth), max_depth}) {
    for (const auto make_params : {plain_params, any_params, any_params}) {
      const PartitionParams params = make_params(depth, search, random);
      add_spread(params, 257, kFarCells);
      add_spread(params, 255, -kFarCells);
      add("edge points", params, edge_points(params.cell));
    }
    const PartitionParams params = plain_params(depth, search, random);
    add("near ties", params, near_ties(params, 600, random));
  }
  const PartitionParams plain = plain_params(0, search, random);
  add("points beyond 3x3", plain, beyond_3x3(plain, 8, random));
  if (query == Query::adaptive) {
    const PartitionParams deep = plain_params(8, search, random);
    add("points at the influence radius", deep, at_influence_radius(deep, 2000, random));
  }
  add_spread(plain_params(std::min(12, max_depth), search, random), bulk, 0);
  return jobs;
}

std::vector<Job> lone_trials(Random& random) {
  std::vector<Job> jobs;
  for (const int depth : {0, 0, 1, 1, 2, 3, 5, 8, 12, 20, kMaxDepth}) {
    for (const double centre : {0.0, kFarCells, -kFarCells}) {
      const PartitionParams params = any_params(depth, Search::automatic, random);
      jobs.push_back(few_at_a_time_job(
          "points", params, random.points(300, square(centre * params.cell, 50 * params.cell))));
      jobs.push_back(few_at_a_time_job("edge points", params, edge_points(params.cell)));
    }
    const PartitionParams params = plain_params(depth, Search::automatic, random);
    jobs.push_back(few_at_a_time_job("near ties", params, near_ties(params, 600, random)));
  }
  const PartitionParams plain = plain_params(0, Search::automatic, random);
  jobs.push_back(few_at_a_time_job("points beyond 3x3", plain, beyond_3x3(plain, 8, random)));
  return jobs;
}

/// Points that lie close enough together to share a map, with some strays.
std::vector<Job> dense_trials(Random& random) {
  std::vector<Job> jobs;
  for (std::size_t extra = 0; extra <= kEveryLengthUpTo; ++extra) {
    const PartitionParams params =
        any_params(2 + static_cast<int>(extra % 29), Search::automatic, random);
    const double reach = std::ldexp(params.cell, random.integer(-6, 2) - params.layer);
    std::vector<Point> points = random.points(
        1024 + extra, square(random.one_of({0.0, 0.0, kFarCells, -77.7}) * params.cell, reach));
    // One is a whole 2^32 cells of some layer away, where a map's index wraps round.
    points[extra].x -= std::copysign(std::ldexp(params.cell, 32 - random.integer(2, params.depth)),
                                     points[extra].x);
    points.back() = {0, 0};
    jobs.push_back(query_job("dense points", Query::roots, params, points));
  }
  for (const int depth : {5, 9}) {
    jobs.push_back(query_job("dense points", Query::roots, {.seed = random.seed(), .depth = depth},
                             random.points(90'000, {-9, -4, 9, 4})));
  }
  return jobs;
}

Job partition_raster_job(const PartitionParams& params, const View& view,
                         const std::vector<Window>& tiles = {}) {
  return raster_job<Partition, std::uint32_t>(describe(params), params, view, tiles);
}

/// Small windows on the places where a search is hardest.
void add_hard_rasters(std::vector<Job>& jobs, Random& random) {
  for (const int depth : {0, 0, 2}) {
    const PartitionParams params{random.seed(), depth};
    std::vector<Point> places = near_ties(params, 6, random);
    for (const Point p : beyond_3x3(params, 3, random)) places.push_back(p);
    for (const Point p : places) {
      const double step = std::ldexp(1.0, -depth - random.integer(10, 33));
      jobs.push_back(partition_raster_job(
          params,
          {{std::llround(p.x / step) - 8, std::llround(p.y / step) - 8, 17, 17}, step, 17}));
    }
  }
}

std::vector<Job> raster_trials(Random& random) {
  std::vector<Job> jobs;
  const auto add = [&](std::size_t width, std::size_t height, int depth, int pixel_layer,
                       bool in_tiles) {
    PartitionParams params = any_params(depth, Search::automatic, random);
    // Mostly, keep borders in view.
    if (random.integer(0, 3) > 0)
      params.layer = std::clamp(pixel_layer - random.integer(2, 5), 0, depth);
    const double pixels_per_cell =
        std::ldexp(random.one_of({1.0, 0.67, random.real(0.5, 1)}), pixel_layer);
    const View view = random_view(width, height, params.cell, pixels_per_cell, random);
    jobs.push_back(partition_raster_job(
        params, view, in_tiles ? random_tiles(view.window, random) : std::vector<Window>()));
  };
  for (std::size_t size = 0; size <= kEveryLengthUpTo; ++size) {
    const int depth = random.integer(0, size % 4 == 0 ? kMaxDepth : 8);
    add(size, 1 + 200 / (size + 1), depth, depth + random.integer(-4, 4), false);
    add(random.integer<std::size_t>(1, 24), size, depth, random.integer(-2, depth + 2), false);
  }
  for (const int depth : {0, 1, 3, 5, 7}) {
    add(90, 70, depth, depth + random.integer(0, 1), true);
    add(70, 90, depth + 3, depth, true);
  }
  jobs.push_back(partition_raster_job({.seed = random.seed(), .depth = 4, .cell = 17},
                                      {{-300, -200, 530, 270}, 1, 530}));
  jobs.push_back(partition_raster_job({.seed = random.seed(), .depth = 0, .cell = 3},
                                      {{-300, -200, 530, 270}, 1, 530}));
  jobs.push_back(partition_raster_job({.seed = random.seed(), .depth = 6, .cell = 13},
                                      {{-300, -200, 530, 70}, 1, 530}));
  jobs.push_back(
      partition_raster_job(plain_params(1, Search::cells_9, random), {{0, 0, 300, 9}, 0.1, 300}));
  add_hard_rasters(jobs, random);
  return jobs;
}

/// A period doubles the reference's time, so few draws have one.
PartitionParams draw_params(int depth, Search search, Random& random) {
  PartitionParams params = any_params(depth, search, random);
  if (random.integer(0, 3) > 0) params.period.reset();
  return params;
}

/// The nearest sites that lead `count` places to their roots.
double choices(const PartitionParams& params, std::size_t count) {
  return static_cast<double>(count) * (params.depth - params.layer + 1);
}

std::vector<Point> draw_points(const PartitionParams& params, std::size_t most, double reach,
                               Random& random) {
  const double centre = random.one_of({0.0, random.real(-kFarCells, kFarCells)});
  return random.points(random.integer(most / 2, most),
                       square(centre * params.cell, reach * params.cell));
}

Draw draw_roots(Search search, Random& random) {
  const PartitionParams params = draw_params(random.integer(0, kMaxDepth), search, random);
  const std::vector<Point> points = draw_points(params, 10'000, 1e4, random);
  return {query_job("points", Query::roots, params, points), choices(params, points.size())};
}

Draw draw_lone(Random& random) {
  const PartitionParams params =
      draw_params(random.integer(0, kMaxDepth), Search::automatic, random);
  const std::vector<Point> points = draw_points(params, 10'000, 1e4, random);
  return {few_at_a_time_job("points", params, points), choices(params, points.size())};
}

Draw draw_dense(Random& random) {
  const PartitionParams params = draw_params(random.integer(2, 16), Search::automatic, random);
  const std::vector<Point> points =
      draw_points(params, 20'000, std::ldexp(1.0, random.integer(-4, 1) - params.layer), random);
  return {query_job("dense points", Query::roots, params, points), choices(params, points.size())};
}

Draw draw_adaptive(Random& random) {
  const PartitionParams params = draw_params(random.integer(0, 16), Search::automatic, random);
  const std::vector<Point> points = draw_points(params, 2000, 1e4, random);
  std::vector<Cell> roots(points.size());
  std::vector<std::uint8_t> stops(points.size());
  Partition(params).roots_adaptive(points, roots, stops);
  constexpr int kSide = 2 * reference::kInfluenceReach + 1;
  double sites = 0;
  for (const int stop : stops) sites += kSide * kSide * (stop - params.layer + 1);
  return {query_job("points", Query::adaptive, params, points), sites};
}

Draw draw_distances(Random& random) {
  const PartitionParams params = draw_params(random.integer(0, 12), Search::automatic, random);
  const std::vector<Point> points = draw_points(params, 100'000, 1e4, random);
  return {query_job("points", Query::distances, params, points),
          2 * static_cast<double>(points.size())};
}

Draw draw_raster(Random& random) {
  const PartitionParams params = draw_params(random.integer(0, 14), Search::automatic, random);
  // A root is from half a pixel to 256 across, so that borders are in view.
  const double pixels_per_cell = std::exp2(params.layer + random.real(-1, 8));
  const auto width = random.integer<std::size_t>(1, 300);
  const auto height = random.integer<std::size_t>(1, 300);
  return {partition_raster_job(params,
                               random_view(width, height, params.cell, pixels_per_cell, random)),
          choices(params, width * height)};
}

Workload scattered(const char* name, Query query, const PartitionParams& params, std::size_t count,
                   Size size = Size::small, double reach = 1e4) {
  return {
      name,
      [=] { return query_job("points", query, params, Random(0).points(count, square(0, reach))); },
      size, count < 100'000};
}

Workload raster_of(const char* name, std::size_t side, double cell, int depth) {
  return {
      name,
      [=] { return partition_raster_job({.depth = depth, .cell = cell}, benchmark_view(side)); },
      side > 1024  ? Size::huge
      : side > 256 ? Size::large
                   : Size::small,
      side <= 256};
}

KernelCase plain_search(const char* name, Search search) {
  return {"partition",
          name,
          [=](Random& random) { return query_trials(Query::roots, search, 2, 10'000, random); },
          {scattered("1k", Query::roots, {.depth = 0, .search = search}, 1024)},
          [=](Random& random) { return draw_roots(search, random); }};
}

}  // namespace

std::vector<KernelCase> partition_cases() {
  using enum Query;
  using enum Size;
  constexpr Search kAutomatic = Search::automatic;
  return {
      plain_search("nearest_3x3", Search::cells_9),
      plain_search("nearest_21", Search::cells_21),
      plain_search("nearest_5x5", Search::cells_25),
      plain_search("nearest_7x7", Search::cells_49),
      {"partition",
       "partition",
       [](Random& random) { return query_trials(roots, kAutomatic, kMaxDepth, 60'000, random); },
       {scattered("depth0_64k", roots, {.depth = 0}, 1 << 16, large),
        scattered("depth8_100", roots, {}, 100),
        scattered("depth12_64k", roots, {.depth = 12}, 1 << 16, huge),
        scattered("depth8_periodic_1k", roots, {.period = Period{5, 12}}, 1024)},
       [](Random& random) { return draw_roots(kAutomatic, random); }},
      {"partition", "lone_query", lone_trials, {scattered("depth8", roots, {}, 1)}, draw_lone},
      {"partition",
       "dense_queries",
       dense_trials,
       {scattered("depth8_64k", roots, {}, 1 << 16, large, 2),
        scattered("depth8_1M", roots, {}, 1 << 20, huge, 8)},
       draw_dense},
      {"partition",
       "adaptive",
       [](Random& random) { return query_trials(adaptive, kAutomatic, kMaxDepth, 3000, random); },
       {scattered("depth12_100", adaptive, {.depth = 12}, 100),
        scattered("depth12_4k", adaptive, {.depth = 12}, 4096, huge)},
       draw_adaptive},
      {"partition",
       "site_distances",
       [](Random& random) { return query_trials(distances, kAutomatic, 3, 60'000, random); },
       {scattered("16k", distances, {}, 1 << 14, large)},
       draw_distances},
      {"partition",
       "partition_raster",
       raster_trials,
       {raster_of("64_cell256_depth8", 64, 256, 8), raster_of("256_cell100_depth16", 256, 100, 16),
        raster_of("256_cell8_depth0", 256, 8, 0), raster_of("2048_cell8_depth0", 2048, 8, 0),
        raster_of("2048_cell256_depth0", 2048, 256, 0),
        raster_of("1024_cell256_depth8", 1024, 256, 8),
        raster_of("4096_cell256_depth8", 4096, 256, 8),
        raster_of("4096_cell1024_depth10", 4096, 1024, 10)},
       draw_raster},
  };
}

}  // namespace skerry::cases

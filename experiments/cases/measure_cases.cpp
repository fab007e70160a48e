#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "experiments/cases/cases.hpp"
#include "kernels/measures/gridded_spectrum.hpp"
#include "reference/circle.hpp"
#include "skerry/measures.hpp"

namespace skerry::cases {
namespace {

using Measure =
    std::function<std::vector<double>(std::span<const Point>, const Domain&, const Execution&)>;

constexpr std::size_t kMostNumbers = std::size_t{513} * 513;
/// The reference is quadratic.
constexpr std::size_t kMostForReference = 5000;

Job measure_job(const char* what, const Measure& measure, const std::vector<Point>& points,
                const Domain& domain) {
  return {fmt::format("{} {} on the {}", points.size(), what, domain.torus ? "torus" : "plane"),
          (points.size() < 1'000'000 ? 129 * 129 : kMostNumbers) * sizeof(double),
          [=](const Call& call) -> Output {
            const std::vector<double> numbers = measure(points, domain, call.execution);
            std::ranges::copy(numbers, call.as<double>(numbers.size()).begin());
            return {numbers.size() * sizeof(double), points.size()};
          },
          points.size() <= kMostForReference};
}

struct Shape {
  const char* name;
  /// From a uniform point of the unit square to a point of the shape.
  Point (*map)(Point);
  /// Rounding does not decide which points are Delaunay neighbours.
  bool has_clear_neighbours = false;
};

constexpr std::array kShapes = {
    Shape{"even points", [](Point u) { return u; }, true},
    Shape{"points in a tight cluster",
          [](Point u) {
            return u.x < 0.02 ? u : Point{0.3 + u.x * 1e-9, 0.6 + u.y * 1e-9};
          }},
    Shape{"points with duplicates, some on the edges",
          [](Point u) {
            return Point{std::round(u.x * 4) / 4, std::round(u.y * 3) / 3};
          },
          true},
    Shape{"points in a row",
          [](Point u) {
            return Point{u.x, 0.25};
          },
          true},
    Shape{"points on a diagonal",
          [](Point u) {
            return Point{u.x, u.x};
          }},
    Shape{"points on a circle",
          [](Point u) {
            const Point on = reference::unit_circle(u.x);
            return Point{0.5 + 0.49 * on.x, 0.5 + 0.49 * on.y};
          }},
    Shape{"points at all scales",
          [](Point u) {
            return Point{std::ldexp(u.x, static_cast<int>(-60 * u.y)), 0};
          }},
};

std::vector<Job> measure_trials(const Measure& measure, std::size_t bulk, Random& random,
                                bool only_clear_shapes = false) {
  std::vector<Job> jobs;
  const auto add = [&](const Shape& shape, std::size_t count, bool torus) {
    const Box box = random.one_of<Box>({{0, 0, 1, 1}, {-3, 5, 5, 6}, {1024, -2, 1025, 2}});
    std::vector<Point> points = random.points(count, {});
    for (Point& p : points)
      p = {box.x0 + box.width() * shape.map(p).x, box.y0 + box.height() * shape.map(p).y};
    jobs.push_back(measure_job(shape.name, measure, points, {box, torus}));
  };
  for (std::size_t count = 0; count <= kEveryLengthUpTo; ++count)
    add(kShapes[0], count, count % 2 == 1);
  for (const bool torus : {false, true}) {
    for (const Shape& shape : kShapes) {
      if (shape.has_clear_neighbours || !only_clear_shapes) add(shape, bulk, torus);
    }
    add(kShapes[0], 20'000, torus);
  }
  return jobs;
}

Workload even_points(const char* name, const Measure& measure, std::size_t count, Size size) {
  return {name,
          [=] { return measure_job("even points", measure, Random(0).points(count, {}), {}); },
          size, count <= kMostForReference};
}

/// Small sets, so that a good share of their pairs are near.
std::function<Draw(Random&)> draws_of(const Measure& measure) {
  return [=](Random& random) -> Draw {
    const auto count = random.integer<std::size_t>(2, 400);
    const Point corner{random.real(-99, 99), random.real(-99, 99)};
    const Domain domain{
        {corner.x, corner.y, corner.x + random.real(1, 4), corner.y + random.real(1, 4)},
        random.integer(0, 1) == 0};
    return {measure_job("even points", measure, random.points(count, domain.box), domain),
            static_cast<double>(count * (count - 1)) / 2};
  };
}

KernelCase neighbour_case(const char* name, const Measure& measure, double tolerance = 0) {
  return {
      "measures",
      name,
      [=](Random& random) { return measure_trials(measure, 500, random); },
      {even_points("256", measure, 256, Size::small), even_points("4k", measure, 4096, Size::small),
       even_points("1M", measure, 1'000'000, Size::huge)},
      tolerance == 0 ? draws_of(measure) : nullptr,
      tolerance};
}

std::vector<double> spacings(std::span<const Point> points, const Domain& domain,
                             const Execution& execution) {
  const Spacing found = spacing(points, domain, execution);
  return {found.min_dist, found.mean_nn};
}

std::vector<double> pairs(std::span<const Point> points, const Domain& domain,
                          const Execution& execution) {
  const double radius = std::sqrt(domain.box.area() / static_cast<double>(points.size() + 1));
  return {static_cast<double>(close_pairs(points, radius, domain, execution))};
}

std::vector<double> gap(std::span<const Point> points, const Domain& domain,
                        const Execution& execution) {
  return {largest_gap(points, domain, execution)};
}

std::vector<double> both_gaps(std::span<const Point> points, const Domain& domain,
                              const Execution& execution) {
  return {largest_gap(points, domain, execution), bulk_gap(points, domain, execution)};
}

/// One search finds both gaps, so both are checked and one is timed.
KernelCase gap_case() {
  KernelCase row = neighbour_case("largest_gap", gap, 1e-9);
  row.trials = [](Random& random) { return measure_trials(both_gaps, 500, random); };
  return row;
}

std::vector<double> histogram(std::span<const Point> points, const Domain& domain,
                              const Execution& execution) {
  const double reach = 4 * std::sqrt(domain.box.area() / static_cast<double>(points.size() + 1));
  const std::vector<std::uint64_t> counts = pair_histogram(points, reach, 80, domain, execution);
  return {counts.begin(), counts.end()};
}

/// Times the count, so that the tolerance is not lost on a small number.
std::vector<double> discrepancy(std::span<const Point> points, const Domain& domain,
                                const Execution& execution) {
  return {l2_star(points, domain.box, execution) * static_cast<double>(points.size())};
}

std::vector<double> order(std::span<const Point> points, const Domain& domain,
                          const Execution& execution) {
  const OrientationOrder found = orientation_order(points, domain, execution);
  return {found.textbook, found.psa};
}

/// Small sets take turns at the sizes of spectrum; 4096 points get the benchmark's.
std::vector<double> powers(std::span<const Point> points, const Domain& domain,
                           const Execution& execution) {
  const int max_frequency = points.size() == 4096 ? 64 : static_cast<int>(points.size() % 41);
  return spectrum(points, max_frequency, domain.box, execution).power;
}

/// On a grid, however few the points. 147 of them get the most frequencies that their grid can
/// take.
std::vector<double> gridded_powers(std::span<const Point> points, const Domain& domain,
                                   const Execution& execution) {
  const int max_frequency = points.size() == 1'000'000 ? 256 : static_cast<int>(points.size() % 37);
  const auto find = points.empty() || execution.target.is_reference() ? spectrum : gridded_spectrum;
  return find(points, max_frequency, domain.box, execution).power;
}

}  // namespace

std::vector<KernelCase> measure_cases() {
  return {
      neighbour_case("spacing", spacings),
      neighbour_case("close_pairs", pairs),
      gap_case(),
      {"measures",
       "pair_histogram",
       [](Random& random) { return measure_trials(histogram, 500, random); },
       {even_points("4k", histogram, 4096, Size::small),
        even_points("1M", histogram, 1'000'000, Size::huge)},
       draws_of(histogram)},
      {"measures",
       "l2_star",
       [](Random& random) { return measure_trials(discrepancy, 700, random); },
       {even_points("1k", discrepancy, 1024, Size::small),
        even_points("64k", discrepancy, 1 << 16, Size::huge)},
       nullptr,
       1e-9},
      {"measures",
       "orientation_order",
       [](Random& random) { return measure_trials(order, 100, random, true); },
       {even_points("256", order, 256, Size::small),
        even_points("64k", order, 1 << 16, Size::huge)},
       nullptr,
       1e-9},
      {"measures",
       "spectrum",
       [](Random& random) { return measure_trials(powers, 130, random); },
       {even_points("4k", powers, 4096, Size::large)},
       nullptr,
       1e-9},
      {"measures",
       "gridded_spectrum",
       [](Random& random) { return measure_trials(gridded_powers, 147, random); },
       {even_points("1k", gridded_powers, 1035, Size::small),
        even_points("1M", gridded_powers, 1'000'000, Size::huge)},
       nullptr,
       1e-10},
  };
}

}  // namespace skerry::cases

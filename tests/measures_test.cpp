#include <cmath>
#include <numbers>
#include <numeric>

#include "tests/support.hpp"

namespace skerry::tests {

TEST_CASE("a square lattice has its known measures") {
  const std::vector<Point> points = Sampler("grid", {.density = 64}).points();
  for (const Target target : all_targets()) {
    const Execution execution{1, target};
    CHECK(spacing(points, {}, execution).min_dist == 0.125);
    CHECK(spacing(points, {}, execution).mean_nn == 0.125);
    CHECK(std::abs(largest_gap(points, {}, execution) - 0.125 / std::numbers::sqrt2) < 1e-12);
    CHECK(close_pairs(points, 0.125, {}, execution) == 0);
    CHECK(close_pairs(points, 0.126, {}, execution) == 112);
    CHECK(close_pairs(points, 0.126, {.torus = true}, execution) == 128);
    const Spectrum found = spectrum(points, 9, {}, execution);
    for (int ky = -9; ky <= 9; ++ky) {
      for (int kx = -9; kx <= 9; ++kx)
        CHECK(std::abs(found.at(kx, ky) - (kx % 8 == 0 && ky % 8 == 0 ? 64 : 0)) < 1e-9);
    }
  }
}

TEST_CASE("0, 1 and 2 points have defined measures") {
  const std::vector<Point> two{{0.1, 0.5}, {0.9, 0.5}};
  const std::span<const Point> one = std::span(two).first(1);
  CHECK(std::isnan(spacing({}).min_dist));
  CHECK(std::isnan(spacing(one).mean_nn));
  CHECK(std::isnan(largest_gap({})));
  CHECK(spectrum({}, 1).power == std::vector<double>(9, 0));
  CHECK(std::abs(largest_gap(one) - std::hypot(0.9, 0.5)) < 1e-12);
  CHECK(std::abs(largest_gap(one, {.torus = true}) - std::sqrt(0.5)) < 1e-12);
  CHECK(std::abs(largest_gap(two) - std::hypot(0.4, 0.5)) < 1e-12);
  CHECK(std::abs(spacing(two).min_dist - 0.8) < 1e-12);
  CHECK(std::abs(spacing(two, {.torus = true}).min_dist - 0.2) < 1e-12);
}

TEST_CASE("random points have a flat spectrum of 1") {
  Spectrum found = spectrum(Sampler("random", {.density = 2000}).points(), 60);
  CHECK(std::abs(found.at(0, 0) - 2000) < 1e-9);
  const double sum = std::accumulate(found.power.begin(), found.power.end(), -2000.0);
  CHECK(std::abs(sum / static_cast<double>(found.power.size() - 1) - 1) < 0.05);
}

TEST_CASE("the spectrum tells kx from ky, and their signs apart") {
  std::vector<Point> diagonal;
  diagonal.reserve(16);
  for (int n = 0; n < 16; ++n) diagonal.push_back({n / 16.0, (2 * n % 16) / 16.0});
  const Spectrum found = spectrum(diagonal, 2);
  CHECK(std::abs(found.at(2, -1) - 16) < 1e-9);
  CHECK(found.at(2, 1) < 1e-9);
  CHECK(found.at(-1, 2) < 1e-9);
}

TEST_CASE("the L2-star discrepancy has its closed forms, with no loss to cancellation") {
  CHECK(std::abs(l2_star(std::vector<Point>{{1, 1}}) - 1.0 / 3) < 1e-15);
  CHECK(std::abs(l2_star(std::vector<Point>{{0, 0}}) - std::sqrt(11.0 / 18)) < 1e-15);
  // For an m x m grid of centres, the square is 1 / (18 m^2) + 7 / (288 m^4).
  for (const double m : {8.0, 1024.0}) {
    const double expected = std::sqrt(1 / (18 * m * m) + 7 / (288 * m * m * m * m));
    CHECK(
        std::abs(l2_star(Sampler("grid", {.density = m * m}).points(), {}, {kAllCores}) / expected -
                 1) < 1e-14);
  }
}

TEST_CASE("lattices have their known order, coverage and Clark-Evans index") {
  std::vector<Point> hexagonal;
  for (int j = 0; j < 12; ++j) {
    for (int i = 0; i < 10; ++i)
      hexagonal.push_back({i + (j % 2) / 2.0, j * std::numbers::sqrt3 / 2});
  }
  const Domain torus{{0, 0, 10, 6 * std::numbers::sqrt3}, true};
  CHECK(std::abs(orientation_order(hexagonal, torus).textbook - 1) < 1e-12);
  CHECK(std::abs(orientation_order(hexagonal, torus).psa - 1) < 1e-12);
  CHECK(std::abs(spacing(hexagonal, torus).min_dist_hex - 1) < 1e-12);
  CHECK(std::abs(spacing(hexagonal, torus).coverage - 0.906'899'682'117) < 1e-11);
  CHECK(std::abs(spacing(hexagonal, torus).clark_evans - 2.1491) < 1e-4);
  // A square lattice's diagonals touch only at a corner, also where 1/30 is rounded.
  CHECK(orientation_order(Sampler("grid", {.density = 900}).points(), {.torus = true}).textbook <
        1e-12);
  CHECK(std::isnan(orientation_order(std::vector<Point>(3, Point{0.5, 0.5})).psa));
}

TEST_CASE("orientation order resolves a tight cluster") {
  std::vector<Point> points = Sampler("random", {.density = 40}).points();
  for (Point& p : std::span(points).first(30)) p = {0.5 + 1e-7 * p.x, 0.25 + 1e-7 * p.y};
  for (const bool torus : {false, true}) {
    const OrientationOrder fast = orientation_order(points, {.torus = torus});
    const OrientationOrder slow =
        orientation_order(points, {.torus = torus}, {.target = Target::reference()});
    CHECK(std::abs(fast.textbook - slow.textbook) < 1e-6);
    CHECK(std::abs(fast.psa - slow.psa) < 1e-6);
  }
}

TEST_CASE("orientation order is the same from many tiles as from one diagram") {
  const auto check_same = [](const OrientationOrder& tiled, const OrientationOrder& whole) {
    CHECK(std::abs(tiled.textbook - whole.textbook) < 1e-10);
    CHECK(std::abs(tiled.psa - whole.psa) < 1e-10);
  };
  // Copies of a torus have its order.
  const std::vector<Point> one = Sampler("random", {.density = 2000}).points();
  std::vector<Point> copies;
  for (const Point corner : Sampler("grid", {.density = 1}).points({0, 0, 5, 5})) {
    for (const Point p : one) copies.push_back({corner.x - 0.5 + p.x, corner.y - 0.5 + p.y});
  }
  check_same(orientation_order(copies, {{0, 0, 5, 5}, true}, {3}),
             orientation_order(one, {.torus = true}));

  // Inside a close fence, neighbours do not depend on the box. A wide box has no use for tiles.
  constexpr int kPosts = 500;
  std::vector<Point> fenced =
      Sampler("random", {.density = 40'000}).points({0.01, 0.01, 0.99, 0.99});
  for (int post = 0; post < kPosts; ++post) {
    const double along = static_cast<double>(post) / kPosts;
    fenced.insert(fenced.end(), {{along, 0}, {1, along}, {1 - along, 1}, {0, 1 - along}});
  }
  check_same(orientation_order(fenced, {}, {3}), orientation_order(fenced, {{-9, -9, 10, 10}}));
}

TEST_CASE("random points have flat curves, on the plane and the torus of a long box") {
  const Box box{-3, 0, 5, 2};
  const std::vector<Point> points = Sampler("random").points(box);
  for (const bool torus : {false, true}) {
    for (const Point bin : pair_correlation(points, 1, 4, {box, torus}))
      CHECK(std::abs(bin.y - 1) < 0.02);
  }
  const Spectrum found = spectrum(points, 120, box);
  const Curve power = radial_power(found, box);
  REQUIRE(power.size() == 60);
  CHECK(std::abs(power.back().y - 1) < 0.25);
  CHECK(std::abs(anisotropy(found, box).back().y) < 2);
  CHECK(spectral_figures(points, {box}).effective_nyquist == 0);
}

TEST_CASE("a Poisson disk set has an empty core, and a spectrum that stays low") {
  const Sampler sampler("bridson", {.density = 4096});
  const Curve correlation = pair_correlation(sampler.points(), 1.999 * sampler.radius(), 2);
  CHECK(correlation[0].y == 0);
  CHECK(correlation[1].y > 1);
  const SpectralFigures disk = spectral_figures(sampler.points());
  const SpectralFigures relaxed =
      spectral_figures(Sampler("lloyd", {.density = 4096, .steps = 60}).points());
  CHECK(relaxed.effective_nyquist > 0.8);
  CHECK(relaxed.effective_nyquist < 1);
  CHECK(relaxed.oscillation > disk.oscillation);
  CHECK(disk.oscillation > 1);
}

TEST_CASE("the seam test counts only pairs from different chunks") {
  const Sampler sampler("bridson", {.seed = 3});
  const std::vector<Box> chunks = cut_into_chunks({}, 3);
  CHECK(chunks.back().x1 == 1);
  std::uint64_t expected = 0;
  for (std::size_t a = 0; a < chunks.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const std::vector<Point> others = sampler.points(chunks[b]);
      for (const Point p : sampler.points(chunks[a])) {
        for (const Point q : others)
          expected += std::hypot(p.x - q.x, p.y - q.y) < sampler.radius() * kCloseShare ? 1 : 0;
      }
    }
  }
  CHECK(expected > 0);
  CHECK(seam_test(sampler).close_pairs == expected);
  CHECK_FALSE(seam_test(sampler).seamless);
}

}  // namespace skerry::tests

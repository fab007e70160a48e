#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <thread>

#include "experiments/cases/random.hpp"
#include "reference/circle.hpp"
#include "reference/lloyd.hpp"
#include "reference/sequences.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

double mean_over_seeds(const std::function<double(Seed)>& measure) {
  double sum = 0;
  for (int seed = 0; seed < 256; ++seed) sum += measure(seed);
  return sum / 256;
}

double mean_count(const char* method, SamplerParams params) {
  return mean_over_seeds([&](Seed seed) {
    params.seed = seed;
    return static_cast<double>(Sampler(method, params).points().size());
  });
}

}  // namespace

TEST_CASE("counts on the unit square are within 1 % of independent measurements") {
  CHECK(std::abs(mean_count("bridson", {}) / 259.0 - 1) < 0.01);
  CHECK(std::abs(mean_count("priority", {.rounds = 1}) / 130.5 - 1) < 0.01);
  CHECK(std::abs(mean_count("priority", {}) / 199.7 - 1) < 0.01);
  CHECK(std::abs(mean_count("priority", {.candidates = 3}) / 222.3 - 1) < 0.01);
  const double seam_pairs = mean_over_seeds([](Seed seed) {
    return static_cast<double>(seam_test(Sampler("bridson", {seed})).close_pairs);
  });
  CHECK(std::abs(seam_pairs - 50) < 5);
}

TEST_CASE("spacing on the torus matches Schlömer's table") {
  for (const auto& entry : {std::pair("random", 0.465), {"jittered", 0.587}, {"lloyd", 0.885}}) {
    CAPTURE(entry.first);
    const std::vector<Point> points = Sampler(entry.first, {.density = 16'384}).points();
    const double hexagonal = std::sqrt(2 / (std::numbers::sqrt3 * 16'384));
    CHECK(std::abs(spacing(points, {.torus = true}).mean_nn / hexagonal - entry.second) < 0.008);
  }
}

TEST_CASE("every method stays in its box and under max_points, and endless ones join") {
  cases::Random random(7);
  for (const MethodInfo& method : sampler_methods()) {
    for (int trial = 0; trial < 20; ++trial) {
      const Sampler sampler(
          method.name,
          {.seed = random.seed(), .radius = random.real(0.5, 2), .candidates = 1 + trial % 3});
      // The cells that limit `variable` are smaller.
      const double far = method.name == "variable" ? 5e8 : 7e8;
      const Point corner = random.points(
          1, trial % 2 == 0 ? Box{-9, -9, 9, 9} : Box{far - 1e8, -far, far, 1e8 - far})[0];
      const Box box{corner.x, corner.y, corner.x + random.real(0.1, 30),
                    corner.y + random.real(0.1, 30)};
      CAPTURE(method.name, trial);
      const std::vector<Point> points = sampler.points(box);
      CHECK(points.size() <= sampler.max_points(box));
      CHECK(std::ranges::all_of(points, [&](Point p) { return box.contains(p); }));
      if (method.endless) CHECK(seam_test(sampler, box, 2 + trial % 4).seamless);
      if (std::set<std::string_view>{"priority", "bridson", "darts", "matern", "maximal",
                                     "variable"}
              .contains(method.name)) {
        CHECK(close_pairs(points, sampler.radius(), {box}, {.target = Target::reference()}) == 0);
      }
    }
  }
}

TEST_CASE("an empty box has no points") {
  for (const MethodInfo& method : sampler_methods()) {
    CHECK(Sampler(method.name).points({0, 0, 0, 5}).empty());
    CHECK(Sampler(method.name).points({-1e308, 2, 1e308, 2}).empty());
  }
}

TEST_CASE("more rounds only add points, and all rounds is their limit") {
  const Box box{0, 0, 300, 300};
  const auto points = [&](int rounds) {
    return Sampler("priority", {.radius = 1, .rounds = rounds}).points(box);
  };
  for (int rounds = 1; rounds < 4; ++rounds) {
    const std::vector<Point> fewer = points(rounds);
    const std::vector<Point> more = points(rounds + 1);
    auto next = fewer.begin();
    for (const Point p : more) next += next != fewer.end() && *next == p ? 1 : 0;
    CHECK(next == fewer.end());
    CHECK(more.size() > fewer.size());
  }
  CHECK(points(kAllRounds) == points(kMaxRounds));
}

TEST_CASE("a stream comes in bounded pieces that join into the whole") {
  for (const char* method : {"priority", "jittered", "halton"}) {
    CAPTURE(method);
    const Sampler sampler(method, {.density = 5.5e6});
    const std::vector<Point> whole = sampler.points({}, {kAllCores});
    std::size_t at = 0;
    sampler.stream({}, [&](std::span<const Point> piece) {
      // The library may be called again from here.
      CHECK(Sampler("priority").points().size() > 100);
      REQUIRE(piece.size() < whole.size());
      CHECK(std::ranges::equal(piece, std::span(whole).subspan(at, piece.size())));
      at += piece.size();
    });
    CHECK(at == whole.size());
  }
}

TEST_CASE("the sequences stay right over many pieces") {
  const Seed seed = 9;
  constexpr std::uint32_t kCount = 40'000'003;
  for (const std::string_view method : {"halton", "sobol"}) {
    std::uint32_t index = 0;
    Sampler(method, {.seed = seed, .density = kCount})
        .stream({}, [&](std::span<const Point> piece) {
          index += static_cast<std::uint32_t>(piece.size());
          CHECK(piece.back() ==
                (method == "sobol"
                     ? reference::sobol_point(reference::sobol_shift(seed), index - 1)
                     : reference::halton_point(reference::halton_shift(seed), index - 1)));
        });
    CHECK(index == kCount);
  }
}

TEST_CASE("Lloyd starts from the random points, on 320 pixels a side for 256") {
  CHECK(Sampler("lloyd", {.steps = 0}).points() == Sampler("random").points());
  CHECK(reference::lloyd_raster({}, 256).width == 320);
  CHECK(reference::lloyd_raster({}, 256).height == 320);
  CHECK(Sampler("lloyd", {.density = 1}).points() == std::vector<Point>{{0.5, 0.5}});
}

TEST_CASE("the portable sine and cosine agree with libm") {
  for (int n = -1000; n <= 1000; ++n) {
    const double turns = n / 1000.0;
    const long double angle = 2 * std::numbers::pi_v<long double> * turns;
    CHECK(std::abs(reference::unit_circle(turns).x - std::cos(angle)) < 3e-16);
    CHECK(std::abs(reference::unit_circle(turns).y - std::sin(angle)) < 3e-16);
  }
}

TEST_CASE("one sampler serves several of the caller's threads") {
  const Sampler sampler("priority", {.density = 1e4});
  const std::vector<Box> chunks = cut_into_chunks({0, 0, 4, 4}, 2);
  std::vector<std::vector<Point>> made(chunks.size());
  {
    std::vector<std::jthread> threads;
    for (std::size_t n = 0; n < chunks.size(); ++n)
      threads.emplace_back([&, n] { made[n] = sampler.points(chunks[n]); });
  }
  for (std::size_t n = 0; n < chunks.size(); ++n) CHECK(made[n] == sampler.points(chunks[n]));
}

TEST_CASE("a forked child does not hang after its parent used threads") {
  const Sampler sampler("priority", {.density = 3e5});
  const std::vector<Point> expected = sampler.points({}, {2});
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(sampler.points({}, {2}) == expected ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("warm calls allocate nothing") {
  std::vector<Point> points(4096);
  std::vector<Cell> roots(points.size());
  std::vector<std::uint8_t> layers(points.size());
  const std::vector<Sampler> samplers{Sampler("priority"), Sampler("priority", {.candidates = 3}),
                                      Sampler("jittered"), Sampler("sobol"),
                                      Sampler("maximal"),  Sampler("variable"),
                                      Sampler("regions")};
  const auto allocated_by_calls = [&] {
    const std::size_t before = bytes_allocated();
    for (const Sampler& sampler : samplers) static_cast<void>(sampler.generate({}, points));
    Partition().roots_adaptive(points, roots, layers);
    return bytes_allocated() - before;
  };
  std::size_t cold = 0;
  std::size_t warm = 0;
  std::jthread([&] {
    cold = allocated_by_calls();
    warm = allocated_by_calls();
  }).join();
  CHECK(cold > 0);
  CHECK(warm == 0);
}

}  // namespace skerry::tests

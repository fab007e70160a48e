// Partitions and noise, beyond what the cross-check covers.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <thread>

#include "experiments/cases/field_inputs.hpp"
#include "experiments/measures/label_raster.hpp"
#include "experiments/measures/registry.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

template <class Pixel, class Generator>
std::vector<Pixel> raster_of(const Generator& generator, const Window& window, double step,
                             const Execution& execution = {}) {
  std::vector<Pixel> pixels(window.width * window.height);
  generator.raster(window, step, pixels, window.width, execution);
  return pixels;
}

std::vector<Point> pixel_points(const Window& window, double step) {
  std::vector<Point> points;
  for (std::size_t row = 0; row < window.height; ++row) {
    for (std::size_t column = 0; column < window.width; ++column)
      points.push_back(window.point(column, row, step));
  }
  return points;
}

}  // namespace

TEST_CASE("noise matches its vectors") {
  const io::Table table = vectors("noise.csv");
  REQUIRE(table.rows.size() == 180);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    harness::Settings settings;
    for (const std::string& column : table.header) {
      const std::string text(table.text(row, column));
      if (column != "period" || table.number(row, column) > 0) settings.set(column, text);
    }
    const Noise noise = harness::make_noise(settings, settings.integer("seed").value_or(0));
    const NoiseParams& params = noise.params();
    const std::array point{Point{table.number(row, "x"), table.number(row, "y")}};
    for (const Target target : all_targets()) {
      CAPTURE(row, target.name());
      std::array<double, 1> value{};
      noise.values(point, std::span<double>(value), {1, target});
      const double bound = target.is_reference() ? 1e-9
                                                 : 1e-5 * (std::abs(params.bias) + params.range) *
                                                       std::max(1.0, params.samples / 4.0);
      CHECK(std::abs(value[0] - table.number(row, "value")) <= bound);
    }
  }
}

TEST_CASE("noise rasters, whole and in tiles, equal noise queries bit for bit") {
  cases::Random random(11);
  for (int trial = 0; trial < 150; ++trial) {
    const Noise noise({random.seed(), random.real(0.1, 9),
                       trial % 3 == 0 ? Stack::three_by_three : Stack::two_by_two,
                       cases::random_period(random), random.integer(1, trial % 5 == 0 ? 30 : 7),
                       random.real(0.3, 1), random.real(0, 1), random.integer(1, 6),
                       random.one_of({0.0, -0.7}), random.real(0, 3)});
    const cases::View view = cases::random_view(
        random.integer<std::size_t>(1, 150), random.integer<std::size_t>(1, 80),
        noise.params().cell,
        std::ldexp(random.real(1, 2), random.integer(0, noise.params().octaves + 5)), random);
    const Window& whole = view.window;
    const Execution execution{
        1 + trial % 3,
        Target::supported()[static_cast<std::size_t>(trial) % Target::supported().size()]};
    CAPTURE(trial, cases::describe(view));
    std::vector<float> queried(whole.width * whole.height);
    const std::vector<Point> places = pixel_points(whole, view.step);
    noise.values(places, queried);
    std::vector<float> tiled(queried.size());
    for (const Window& tile : cases::random_tiles(whole, random)) {
      const auto first = static_cast<std::size_t>(tile.j - whole.j) * whole.width +
                         static_cast<std::size_t>(tile.i - whole.i);
      noise.raster(tile, view.step, std::span(tiled).subspan(first), whole.width, execution);
    }
    const std::size_t bytes = queried.size() * sizeof(float);
    CHECK(std::memcmp(raster_of<float>(noise, whole, view.step, execution).data(), queried.data(),
                      bytes) == 0);
    CHECK(std::memcmp(tiled.data(), queried.data(), bytes) == 0);
    // One to five places a call, which take the kernel for lone ones.
    const std::size_t few = std::min(static_cast<std::size_t>(1 + trial % 5), places.size());
    std::vector<float> lone(few);
    noise.values(std::span(places).last(few), lone, execution);
    CHECK(std::memcmp(lone.data(), &queried[places.size() - few], few * sizeof(float)) == 0);
  }
}

TEST_CASE("noise keeps its released bits") {
  const auto digest = [](const NoiseParams& params) {
    const std::vector<float> values = raster_of<float>(Noise(params), {-9, 4, 40, 30}, 0.013);
    return harness::checksum(std::as_bytes(std::span(values)));
  };
  CHECK(digest({.seed = 1}) == 0x01A9ABD593A6D3E8U);
  CHECK(digest({.seed = 2,
                .stack = Stack::three_by_three,
                .ratio = 0.7,
                .softness = 0.3,
                .samples = 5,
                .bias = 0.2}) == 0x40D291ACD279C93CU);
}

TEST_CASE("periodic output repeats, at any period") {
  for (const Period period :
       {Period{1, 1}, Period{3, 5}, Period{8, 2}, Period{37, 11}, Period{kMaxPeriod / 2 + 1, 7}}) {
    CAPTURE(period.columns, period.rows);
    const Window here{-40, -30, 100, 70};
    const Window there{here.i - 16 * period.columns, here.j + 3 * 16 * period.rows, here.width,
                       here.height};
    const Window beside{here.i + 16 * period.columns + 16, here.j + 8, here.width, here.height};
    const Noise noise({.cell = 4, .period = period});
    const Partition partition(
        {.depth = 6, .cell = 4, .layer = period.columns == 1 ? 2 : 0, .period = period});
    CHECK(raster_of<float>(noise, here, 0.25) == raster_of<float>(noise, there, 0.25));
    CHECK(raster_of<float>(noise, here, 0.25) != raster_of<float>(noise, beside, 0.25));
    CHECK(raster_of<std::uint32_t>(partition, here, 0.25) ==
          raster_of<std::uint32_t>(partition, there, 0.25));
    CHECK(raster_of<std::uint32_t>(partition, here, 0.25) !=
          raster_of<std::uint32_t>(partition, beside, 0.25));
  }
  // With a cell that is no power of two, it repeats to rounding.
  const Noise noise({.cell = 0.3, .period = Period{3, 5}});
  for (const Point p : cases::Random(1).points(100, {}))
    CHECK(std::abs(noise.value(p) - noise.value({p.x + 0.9, p.y - 1.5})) < 1e-6);
}

TEST_CASE("a label gives back its root and its site") {
  cases::Random random(5);
  for (const std::optional<Period>& period : {std::optional<Period>(), {Period{3, 65'537}}}) {
    for (const Window& window :
         {Window{-20, -20, 40, 40}, Window{7'999'999'000, -7'999'999'000, 20, 20}}) {
      const Partition partition({.seed = random.seed(), .depth = 5, .cell = 2, .period = period});
      const std::vector<std::uint32_t> labels = raster_of<std::uint32_t>(partition, window, 0.5);
      const std::vector<Point> points = pixel_points(window, 0.5);
      for (std::size_t n = 0; n < points.size(); ++n)
        CHECK(partition.root_of(labels[n], points[n]) == partition.root(points[n]));
    }
  }
  const Partition plain({.depth = 0, .cell = 2});
  CHECK(plain.site({4, -3}) ==
        Sampler("jittered", {.density = 0.25}).points({8, -6, 10, -4}).at(0));
  CHECK_REFUSED(plain.root_of(label_of({9, 9}), {0, 0}), "is not that of any root near");
}

TEST_CASE("provinces lie wholly inside countries") {
  const Window window{-100, -100, 300, 300};
  const std::vector<std::uint32_t> countries =
      raster_of<std::uint32_t>(Partition({.cell = 64}), window, 1);
  const std::vector<std::uint32_t> provinces =
      raster_of<std::uint32_t>(Partition({.cell = 64, .layer = 2}), window, 1);
  std::map<std::uint32_t, std::set<std::uint32_t>> countries_of;
  for (std::size_t n = 0; n < countries.size(); ++n)
    countries_of[provinces[n]].insert(countries[n]);
  CHECK(countries_of.size() > 8 * std::set(countries.begin(), countries.end()).size());
  CHECK(std::ranges::all_of(countries_of,
                            [](const auto& entry) { return entry.second.size() == 1; }));
}

TEST_CASE("F1 and F2 are the distances to the two nearest of all sites") {
  const std::vector<Point> sites =
      Sampler("jittered", {.seed = 4, .density = 0.25}).points({-20, -20, 20, 20});
  const std::vector<Point> points = cases::Random(2).points(3000, {-9, -9, 9, 9});
  std::vector<SiteDistances> found(points.size());
  Partition({.seed = 4, .cell = 2}).distances(points, found);
  for (std::size_t n = 0; n < points.size(); ++n) {
    std::vector<double> all(sites.size());
    std::ranges::transform(sites, all.begin(), [&](Point site) {
      return std::hypot(site.x - points[n].x, site.y - points[n].y);
    });
    std::ranges::partial_sort(all, all.begin() + 2);
    CHECK(std::abs(found[n].nearest - all[0]) + std::abs(found[n].second - all[1]) < 1e-12);
  }
}

TEST_CASE("the automatic depth is the first whose cells are no larger than a pixel") {
  CHECK(depth_for_step(256, 1) == 8);
  CHECK(depth_for_step(257, 1) == 9);
  CHECK(depth_for_step(1, 4) == 0);
  CHECK(depth_for_step(1, 1e-30) == kMaxDepth);
}

TEST_CASE("warm calls on 64 x 64 tiles allocate nothing, wherever they are") {
  std::vector<std::uint32_t> labels(4096);
  std::vector<float> values(4096);
  const auto allocated_by_tiles = [&](std::int64_t first, std::int64_t count) {
    const std::size_t before = bytes_allocated();
    for (std::int64_t n = first; n < first + count; ++n) {
      const Window tile{61 * n, -67 * n, 64, 64};
      for (const int depth : {0, 8, 14})
        Partition({.depth = depth, .cell = 200}).raster(tile, 1, labels, 64);
      Noise({.cell = 50}).raster(tile, 1, values, 64);
    }
    return bytes_allocated() - before;
  };
  std::size_t cold = 0;
  std::size_t warm = 0;
  std::jthread([&] {
    cold = allocated_by_tiles(0, 1);
    warm = allocated_by_tiles(1, 500);
  }).join();
  CHECK(cold > 0);
  CHECK(warm == 0);
}

TEST_CASE("fields refuse what is outside their limits") {
  std::array<float, 4> values{};
  std::array<std::uint32_t, 4> labels{};
  CHECK_REFUSED(Noise({.octaves = 31}), "octaves must be in 1..30");
  CHECK_REFUSED(Noise({.samples = 0}), "samples must be in 1..64");
  CHECK_REFUSED(Noise({.ratio = 1.5}), "ratio must be in 0..1");
  CHECK_REFUSED(Noise({.softness = std::nan("")}), "softness must be in 0..1");
  CHECK_REFUSED(Noise({.range = -1}), "range must not be negative");
  CHECK_REFUSED(Noise({.bias = 1e31}), "at most 1e30");
  CHECK_REFUSED(Noise({.range = 1e-33}), "at least 1e-20");
  CHECK_REFUSED(Noise({.period = Period{1, 0}}), "period must be in 1..2147483648");
  CHECK_REFUSED(Partition({.period = Period{kMaxPeriod + 1, 1}}), "period must be in");
  CHECK_REFUSED(Partition({.depth = 3, .layer = 4}), "layer must be in 0..3");
  CHECK_REFUSED(Noise().value({3e9, 0}), "more than 2.1e9 cells");
  CHECK_REFUSED(Noise().raster({0, 0, 2, 2}, 0, values, 2), "step must be above 0");
  CHECK_REFUSED(Noise().raster({0, 2'100'000'000, 2, 2}, 1, values, 2),
                "pixel (1, 2100000001) is more than");
  CHECK_REFUSED(Partition().raster({1LL << 53, 0, 2, 2}, 1e-9, labels, 2), "past 2^53");
  CHECK_REFUSED(Partition().raster({0, 0, 2, 3}, 1, labels, 2), "too few for 3 rows");
}

TEST_CASE("regions of a raster are counted by pieces and neighbours") {
  harness::LabelRaster raster(4);
  raster.labels = {1, 2, 2, 1,  //
                   2, 1, 2, 2,  //
                   2, 2, 2, 3,  //
                   4, 4, 4, 2};
  const std::vector<harness::Region> regions = harness::find_regions(raster);
  REQUIRE(regions.size() == 4);
  const auto facts = [&](std::size_t n) {
    return std::array{regions[n].pixels, regions[n].pieces, regions[n].largest_piece,
                      regions[n].neighbours};
  };
  CHECK(facts(0) == std::array<std::size_t, 4>{3, 2, 2, 1});
  CHECK(facts(1) == std::array<std::size_t, 4>{9, 1, 9, 3});
  CHECK(facts(2) == std::array<std::size_t, 4>{1, 1, 1, 1});
}

}  // namespace skerry::tests

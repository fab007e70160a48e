// Properties of the hard-core sets, checked by brute force.

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "experiments/cases/hard_inputs.hpp"
#include "experiments/measures/registry.hpp"
#include "kernels/points/maximal_tile.hpp"
#include "reference/poisson.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

constexpr Execution kBruteForce{.target = Target::reference()};

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// The least distance of a pair, over the mean of its radii.
double tightest(const std::vector<Disc>& discs) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t a = 0; a < discs.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double reach = (discs[a].radius + discs[b].radius) / 2;
      if (std::abs(discs[a].centre.x - discs[b].centre.x) > 2 * reach) continue;
      least = std::min(least, distance(discs[a].centre, discs[b].centre) / reach);
    }
  }
  return least;
}

/// Whether discs of radius `reach` cover `box`. A hole would have a corner where two of their
/// circles cross, so it is enough that a third disc covers each crossing.
bool is_covered(const std::vector<Point>& points, const Box& box, double reach) {
  const auto is_reached = [&](Point place) {
    return !box.contains(place) || std::ranges::any_of(points, [&](Point p) {
      return distance(p, place) < reach * (1 - 1e-9);
    });
  };
  std::size_t crossings = 0;
  for (const Point a : points) {
    for (const Point b : points) {
      const double apart = distance(a, b);
      if (apart == 0 || apart > 2 * reach) continue;
      const double out = std::sqrt(reach * reach - apart * apart / 4) / apart;
      if (!is_reached({(a.x + b.x) / 2 + out * (b.y - a.y), (a.y + b.y) / 2 - out * (b.x - a.x)}))
        return false;
      ++crossings;
    }
  }
  return crossings > 0;
}

double packing(const std::vector<Disc>& discs, const Box& box) {
  double sum = 0;
  for (const Disc& disc : discs) sum += box.contains(disc.centre) ? disc.radius * disc.radius : 0;
  return sum / box.area();
}

Field constant(double value) {
  return field_of([value](Point) { return value; });
}

const std::vector<RegionKind> kKinds{{Fill::none},
                                     {Fill::priority, 2.5},
                                     {Fill::maximal, 1},
                                     {Fill::jittered, 1.5},
                                     {Fill::maximal, 1.7}};

std::vector<Sampler> endless_samplers(Seed seed) {
  std::vector<Sampler> samplers;
  for (const MethodInfo& method : sampler_methods()) {
    if (method.endless) {
      samplers.emplace_back(
          method.name,
          SamplerParams{.seed = seed,
                        .radius = 1,
                        .radius_max = 7,
                        .cell = 9,
                        .kinds = method.name == "regions" ? kKinds : std::vector<RegionKind>()});
    }
  }
  const Noise noise({.seed = seed, .cell = 30, .octaves = 2});
  samplers.emplace_back("variable", SamplerParams{.seed = seed,
                                                  .radius = 1,
                                                  .radius_max = 5,
                                                  .field = noise_field(noise),
                                                  .mask = noise_mask(noise, -0.3)});
  return samplers;
}

}  // namespace

TEST_CASE("maximal keeps its spacing and leaves no room") {
  cases::Random random(11);
  for (int trial = 0; trial < 12; ++trial) {
    const double r = random.real(0.01, 30);
    const Point at{random.real(-1e4, 1e4) * r, random.real(-1e4, 1e4) * r};
    const Box box{at.x, at.y, at.x + 24 * r, at.y + 24 * r};
    const Box inner{box.x0 + 2 * r, box.y0 + 2 * r, box.x1 - 2 * r, box.y1 - 2 * r};
    const Sampler sampler("maximal", {.seed = random.seed(), .radius = r});
    CHECK(tightest(sampler.discs(box)) >= 1);
    CHECK(is_covered(sampler.points(box), inner, r * (1 + 1e-5)));
    CHECK_FALSE(
        is_covered(Sampler("priority", sampler.params()).points(box), inner, r * (1 + 1e-5)));
  }
}

TEST_CASE("a maximal tile knows when its halo is too narrow") {
  cases::Random random(15);
  for (int trial = 0; trial < 1500; ++trial) {
    const Sampler sampler("maximal", {.seed = random.seed(), .radius = 1, .torus = trial % 4 == 0});
    const Box box{0, 0, random.real(0.5, 4), random.real(0.5, 4)};
    std::vector<Point> points;
    const auto take = [&](std::size_t count, PointSink::Write write) {
      points.resize(count);
      write(points.data());
    };
    PointSink sink(take);
    generate_maximal({sampler.params(), 1, sampler.density(), box, {}}, 2 + trial % 3, sink);
    REQUIRE(points == sampler.points(box));
  }
}

TEST_CASE("a large maximal set is jammed") {
  const Box box{0, 0, 600, 600};
  const std::vector<Point> points =
      Sampler("maximal", {.radius = 1, .torus = true}).points(box, {kAllCores});
  CHECK(std::abs(static_cast<double>(points.size()) / box.area() - 0.696) < 0.003);
  CHECK(spacing(points, {box, true}).min_dist >= 1);
  CHECK(largest_gap(points, {box, true}) <= 1 + 1e-5);
}

TEST_CASE("a tile of any size keeps its spacing across its edges") {
  cases::Random random(12);
  for (int trial = 0; trial < 150; ++trial) {
    const double most = random.one_of({1.5, 4.0, 15.0});
    const Box box{-3, 7, -3 + random.real(0.01, most), 7 + random.real(0.01, most)};
    for (const std::string_view method : {"priority", "maximal", "darts"}) {
      CAPTURE(method, box.width(), box.height());
      const std::vector<Point> points =
          Sampler(method, {.seed = random.seed(),
                           .radius = 1,
                           .rounds = random.one_of({1, 3, kAllRounds}),
                           .candidates = random.integer(1, 3),
                           .torus = true})
              .points(box);
      REQUIRE(!points.empty());
      CHECK(std::ranges::all_of(points, [&](Point p) { return box.contains(p); }));
      CHECK(close_pairs(points, 1, {box, true}, kBruteForce) == 0);
      if (method == "maximal") CHECK(largest_gap(points, {box, true}) <= 1 + 1e-5);
    }
  }
}

TEST_CASE("a chunk is that part of the whole, in the same order and with the same ids") {
  cases::Random random(13);
  for (const double centre : {0.0, 896.0, -4e8}) {
    for (const Sampler& sampler : endless_samplers(random.seed())) {
      CAPTURE(sampler.method().name, centre);
      const Box box{centre - 30, centre - 30, centre + 30, centre + 30};
      const std::vector<Disc> whole = sampler.discs(box);
      std::set<std::uint64_t> ids;
      for (const Disc& disc : whole) ids.insert(disc.id);
      CHECK(ids.size() == whole.size());
      CHECK(std::ranges::equal(sampler.points(box), whole, {}, {}, &Disc::centre));
      for (const Box& chunk : cut_into_chunks(box, 3)) {
        std::vector<Disc> part;
        std::ranges::copy_if(whole, std::back_inserter(part),
                             [&](const Disc& d) { return chunk.contains(d.centre); });
        CHECK(sampler.discs(chunk) == part);
      }
    }
  }
}

TEST_CASE("a point that rounds over its cell's edge keeps its own cell's id") {
  // Here a coordinate has 22 bits after the point, so one in 8 million rounds up to the next cell.
  const std::int64_t first = 2'000'000'000;
  std::size_t crossed = 0;
  std::uint64_t index = 0;
  std::size_t wrong = 0;
  const auto at = static_cast<double>(first);
  Sampler("jittered", {.seed = 2, .density = 1})
      .stream_discs({at, at, at + 4000, at + 4000}, [&](std::span<const Disc> discs) {
        for (const Disc& disc : discs) {
          const std::uint64_t column = disc.id & 0xFFFF'FFFF;
          crossed += static_cast<double>(column) == std::floor(disc.centre.x) ? 0U : 1U;
          wrong += disc.id > index ? 0U : 1U;
          index = disc.id;
        }
      });
  CHECK(crossed > 0);
  CHECK(wrong == 0);
}

TEST_CASE("discs of variable radius never overlap") {
  cases::Random random(14);
  for (const double ratio : {1.0, 1.5, 4.0, 16.0, 256.0}) {
    const Noise noise({.seed = random.seed(), .cell = 3 * ratio, .octaves = 3});
    const Box box{-40, -40, 40, 40};
    for (const Field& field : {Field(), noise_field(noise, 0.1)}) {
      const std::vector<Disc> discs =
          Sampler("variable",
                  {.seed = random.seed(), .radius = 1, .radius_max = ratio, .field = field})
              .discs(box);
      CHECK(tightest(discs) >= 1);
      CHECK(std::ranges::all_of(discs,
                                [&](const Disc& d) { return d.radius >= 1 && d.radius <= ratio; }));
    }
  }
}

TEST_CASE("variable radius keeps priority's density, on constant fields and on a ramp") {
  constexpr double kFixed = 0.508;
  for (const double value : {0.0, 0.03, 0.066, 0.067, 0.3, 0.47, 1.0}) {
    const double side = 150 * (1 + 15 * value);
    const Box box{0, 0, side, side};
    const Sampler sampler("variable", {.radius = 1, .radius_max = 16, .field = constant(value)});
    CHECK(std::abs(packing(sampler.discs(box), box) / kFixed - 1) < 0.08);
  }
  // The radius is 1 + x / 20. Strips are two radii wide.
  const Field ramp = field_of([](Point p) { return std::clamp(p.x / 300, 0.0, 1.0); });
  const std::vector<Disc> discs =
      Sampler("variable", {.radius = 1, .radius_max = 16, .field = ramp})
          .discs({0, 0, 300, 20'000});
  CHECK(std::ranges::all_of(
      discs, [](const Disc& d) { return std::abs(d.radius - 1 - d.centre.x / 20) < 1e-5; }));
  for (int strip = 0; strip < 29; ++strip) {
    const Box box{20 * std::pow(1.1, strip) - 20, 0, 20 * std::pow(1.1, strip + 1) - 20, 20'000};
    CAPTURE(box.x0);
    CHECK(std::abs(packing(discs, box) / kFixed - 1) < 0.15);
  }
}

TEST_CASE("where each disc draws its radius, every size has its share") {
  const Box box{0, 0, 700, 700};
  std::array<double, 4> octaves{};
  for (const Disc& disc : Sampler("variable", {.radius = 1, .radius_max = 16}).discs(box)) {
    octaves.at(static_cast<std::size_t>(std::ilogb(disc.radius))) +=
        disc.radius * disc.radius / box.area();
  }
  CHECK(std::ranges::is_sorted(octaves));
  CHECK(octaves[0] > 0.03);
  CHECK(octaves[3] > 0.35);
}

TEST_CASE("a mask is exact, and a field may call the library") {
  const Field field = field_of([](Point p) {
    return Sampler("variable", {.field = constant(0)}).points({0, 0, 0.01, 0.01}).size() < 9 &&
           p.x > 0;
  });
  const Mask disc = mask_of([](Point p) { return p.x * p.x + p.y * p.y < 100; });
  const Sampler sampler("variable",
                        {.radius = 1, .field = field, .field_samples = 1, .mask = disc});
  const std::vector<Disc> discs = sampler.discs({-12, -12, 12, 12});
  CHECK(discs.size() > 70);
  CHECK(std::ranges::all_of(discs, [](const Disc& d) { return distance(d.centre, {0, 0}) < 10; }));
  CHECK(discs == sampler.discs({-12, -12, 12, 12}, kBruteForce));
}

TEST_CASE("detail finer than the field's lattice counts as its mean") {
  std::vector<float> hatch(64 * 64);
  for (std::size_t n = 0; n < hatch.size(); ++n) hatch[n] = n % 8 < 2 ? 0 : 1;
  const Image image(64, 64, hatch, {0, 0, 64, 64});
  const std::vector<Disc> discs =
      Sampler("variable",
              {.radius = 4, .radius_max = 8, .field = image.field(), .field_samples = 1})
          .discs({8, 8, 56, 56});
  CHECK(discs.size() > 10);
  CHECK(std::ranges::all_of(discs, [](const Disc& d) { return d.radius == 7; }));
}

TEST_CASE("maximal keeps its spacing where coordinates round the most") {
  const double r = 1.447;
  const Box box{2'147'484'400, 2'147'484'400, 2'147'485'900, 2'147'485'900};
  CHECK(spacing(Sampler("maximal", {.radius = r}).points(box, {kAllCores}), {box}).min_dist >= r);
}

TEST_CASE("a sparse set of variable radius needs memory only for its points") {
  const Sampler sampler("variable", {.radius = 1, .radius_max = 256, .field = constant(1)});
  const Box box{0, 0, 6e4, 6e4};
  CHECK(sampler.max_points(box) > 4'000'000'000U);
  CHECK(std::abs(packing(sampler.discs(box), box) - 0.5) < 0.02);
}

TEST_CASE("each region has its own kind, and hard-core points keep apart across borders") {
  for (const int seed : {1, 2, 3}) {
    const Box box{-45, -45, 45, 45};
    const Partition partition({.seed = seed, .depth = 5, .cell = 12});
    const auto kind_of = [](Cell root) {
      return static_cast<std::size_t>(root.i + 2 * root.j + 100) % kKinds.size();
    };
    const Sampler sampler(
        "regions", {.seed = seed, .cell = 12, .depth = 5, .kinds = kKinds, .kind_of = kind_of});
    std::vector<Disc> hard_core;
    std::map<std::size_t, std::size_t> counts;
    for (const Disc& disc : sampler.discs(box)) {
      const std::size_t kind = kind_of_id(disc.id);
      REQUIRE(kind == kind_of(partition.root(disc.centre)));
      REQUIRE(disc.radius == kKinds[kind].radius);
      if (kKinds[kind].fill != Fill::jittered) hard_core.push_back(disc);
      ++counts[kind];
    }
    CHECK(counts.size() == 4);
    CHECK(!counts.contains(0));
    CHECK(tightest(hard_core) >= 1 - 1e-12);
    CHECK(tightest(hard_core) < 1.001);
  }
  const Box box{0, 0, 30, 30};
  CHECK(Sampler("regions", {.kinds = {{Fill::maximal, 1}, {Fill::maximal, 1}}}).points(box) ==
        Sampler("maximal", {.radius = 1}).points(box));
}

TEST_CASE("bad fields, ratios and kinds are refused by name") {
  for (const Target target : all_targets()) {
    for (const auto& entry : {std::pair(std::nan(""), "not nan"),
                              {1.5, "not 1.5"},
                              {-0.25, "not -0.25"},
                              {HUGE_VAL, "not inf"}}) {
      const Field field = field_of([&](Point p) { return p == Point{3, 4} ? entry.first : 0.5; });
      const Sampler sampler("variable", {.radius = 1, .field = field, .field_samples = 2});
      CHECK_REFUSED(sampler.points({0, 0, 9, 9}, {2, target}),
                    std::string("the field's value at (3, 4) must be in 0..1, ") + entry.second);
    }
  }
  CHECK_REFUSED(Sampler("variable", {.radius = 1, .radius_max = 257}),
                "radius-max / radius must be in 1..256, not 257");
  CHECK_REFUSED(Sampler("variable", {.radius = 2, .radius_max = 1}), "must be in 1..256, not 0.5");
  CHECK_REFUSED(Sampler("variable", {.field_samples = 3}), "field-samples must be");
  CHECK_REFUSED(Sampler("regions", {.kinds = {{Fill::priority, 1}, {Fill::jittered, 300}}}),
                "must be in 1..256, not 300");
  CHECK_REFUSED(Sampler("regions", {.kinds = {{Fill::priority, -1}}}), "radius must be above 0");
  CHECK_REFUSED(Sampler("regions", {.kind_of = [](Cell) { return 4U; }}).points(),
                "there are 4 kinds");
  CHECK_REFUSED(Sampler("sobol", {.torus = true}), "torus is for");
  CHECK_REFUSED(Sampler("maximal", {.mask = noise_mask(Noise())}),
                "mask is for variable, not maximal");
  CHECK_REFUSED(Sampler("darts", {.density = 1e8}).points(), "fewer than 2^32");
  CHECK_REFUSED(Image(2, 1, {0, 2}, {}), "row 0, column 1 must be in 0..1");
}

TEST_CASE("the baselines are what they are named") {
  const Box box{0, 0, 400, 400};
  // Matérn II keeps (1 - exp(-n)) / pi, where a disc has n = 2 pi candidates.
  CHECK(std::abs(packing(Sampler("matern", {.radius = 1}).discs(box), box) - 0.3177) < 0.003);
  CHECK(reference::poisson(0) == 0);
  CHECK(reference::poisson(~0U) == reference::kMostPoisson);

  const std::vector<Point> lattice = Sampler("hexagonal", {.density = 1}).points(box);
  CHECK(std::abs(spacing(lattice, {box}).min_dist_hex - 1) < 0.002);

  const std::vector<Point> darts = Sampler("darts", {.density = 16'384, .torus = true}).points();
  CHECK(std::abs(spacing(darts, {.torus = true}).mean_nn_hex - 0.805) < 0.004);

  // Scrambling keeps one point in each dyadic box, and is not one shift for all.
  const std::vector<Point> owen = Sampler("owen", {.density = 1024}).points();
  for (int bits = 0; bits <= 10; ++bits) {
    std::set<std::pair<int, int>> boxes;
    for (const Point p : owen) boxes.emplace(std::ldexp(p.x, bits), std::ldexp(p.y, 10 - bits));
    CHECK(boxes.size() == owen.size());
  }
  std::set<double> offsets;
  for (const Point p : owen) offsets.insert(std::fmod(p.x * 1024, 1));
  CHECK(offsets.size() > 1000);
}

TEST_CASE("worlds keep their golden outputs", "[vectors]") {
  const Noise noise({.seed = 5, .cell = 40, .octaves = 3});
  struct Golden {
    const char* method;
    SamplerParams params;
    std::uint64_t checksum;
  };
  for (Golden golden : std::vector<Golden>{
           {"hexagonal", {}, 0x3126F926EF7D928CU},
           {"owen", {}, 0x57BE90884A0F0A7U},
           {"matern", {}, 0x4084224B89CFB62DU},
           {"darts", {}, 0xBAA22141DED9C5FCU},
           {"darts", {.torus = true}, 0xADCD845838180CFU},
           {"priority", {.torus = true}, 0x82B2008663E3D95EU},
           {"maximal", {}, 0xA69A5138A848A403U},
           {"maximal", {.torus = true}, 0x64B1D930D2751E2U},
           {"variable", {.radius_max = 5}, 0xF07D49073ECFDF64U},
           {"variable",
            {.radius_max = 5, .field = noise_field(noise), .mask = noise_mask(noise, -0.2)},
            0xB6A322B4FE2ECAB4U},
           {"regions", {.cell = 8, .kinds = kKinds}, 0xB65D86331E29626BU}}) {
    golden.params.seed = 42;
    golden.params.radius = 1;
    for (const Target target : all_targets()) {
      CAPTURE(golden.method, target.name());
      const std::vector<Disc> discs =
          Sampler(golden.method, golden.params).discs({-17, -9, 13, 12}, {1, target});
      CHECK(harness::checksum(std::as_bytes(std::span(discs))) == golden.checksum);
    }
  }
}

}  // namespace skerry::tests

#include <array>
#include <cmath>
#include <map>

#include "experiments/io/text.hpp"
#include "experiments/measures/registry.hpp"
#include "experiments/measures/sampler_settings.hpp"
#include "reference/sequences.hpp"
#include "tests/support.hpp"

#ifdef SKERRY_HAVE_XXHASH
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

namespace skerry::tests {
namespace {

std::int64_t whole(const io::Table& table, std::size_t row, const char* column) {
  return harness::parse_integer(column, table.text(row, column));
}

Point point(const io::Table& table, std::size_t row, const std::string& prefix = "") {
  return {table.number(row, prefix + "x"), table.number(row, prefix + "y")};
}

/// The rows of each seed are one whole set, in order.
void check_point_sets(const char* method, const io::Table& table) {
  std::map<std::int64_t, std::pair<std::size_t, std::vector<Point>>> sets;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    auto& [any_row, points] = sets[whole(table, row, "seed")];
    any_row = row;
    points.push_back(point(table, row));
  }
  REQUIRE(sets.size() >= 3);
  for (const auto& [seed, set] : sets) {
    const std::size_t row = set.first;
    harness::Settings settings;
    for (const std::string& column : table.header)
      settings.set(column, std::string(table.text(row, column)));
    const Sampler sampler =
        harness::make_sampler(method, settings, harness::make_seed(settings, seed));
    const Box box{table.number(row, "x0"), table.number(row, "y0"), table.number(row, "x1"),
                  table.number(row, "y1")};
    for (const Target target : all_targets()) {
      CAPTURE(row, target.name());
      CHECK(sampler.points(box, {1, target}) == set.second);
    }
  }
}

}  // namespace

TEST_CASE("both hashes match their vectors", "[vectors]") {
  const io::Table table = vectors("hash.csv");
  REQUIRE(table.rows.size() == 64);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    for (const auto& [kind, column] :
         {std::pair(HashKind::mixed, "hash"), {HashKind::smallxx, "smallxx"}}) {
      const Seed seed(whole(table, row, "seed"), kind);
      const Cell key{whole(table, row, "a"), whole(table, row, "b")};
      const auto salt = static_cast<std::uint32_t>(whole(table, row, "salt"));
      const auto expected = static_cast<std::uint32_t>(whole(table, row, column));
      CHECK(hash_key(seed, key.i, key.j, salt) == expected);
      for (const Target target : all_targets()) {
        const std::array a{static_cast<std::int32_t>(key.i)};
        const std::array b{static_cast<std::int32_t>(key.j)};
        std::array<std::uint32_t, 2> found{};
        hash_keys(seed, a, b, salt, std::span(found).first(1), {1, target});
        hash_grid(seed, {a[0], b[0], 1, 1}, salt, std::span(found).last(1), 1, {1, target});
        CHECK(found == std::array{expected, expected});
      }
    }
  }
}

#ifdef SKERRY_HAVE_XXHASH
TEST_CASE("smallxx is libxxhash's XXH32 of three words", "[vectors]") {
  for (std::uint32_t n = 0; n < 1000; ++n) {
    const std::array<std::uint32_t, 3> words{n * 2'654'435'761U, ~n, n << 20};
    const std::uint32_t seed = n * 40'503U;
    CHECK(hash_key({seed, HashKind::smallxx}, words[0], words[1], words[2]) ==
          XXH32(words.data(), sizeof(words), seed - 12));
  }
}
#endif

TEST_CASE("the partition matches its vectors, at fixed depth and adaptively", "[vectors]") {
  const io::Table table = vectors("partition.csv");
  REQUIRE(table.rows.size() == 320);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Partition partition(
        {.seed = whole(table, row, "seed"), .depth = static_cast<int>(whole(table, row, "depth"))});
    const std::array query{point(table, row)};
    const std::array expected{Cell{whole(table, row, "root_i"), whole(table, row, "root_j")}};
    CHECK(partition.root(query[0]) == expected[0]);
    for (const Target target : all_targets()) {
      CAPTURE(row, target.name());
      std::array<Cell, 1> fixed{};
      std::array<Cell, 1> adaptive{};
      std::array<std::uint8_t, 1> stop_layer{};
      partition.roots(query, fixed, {1, target});
      partition.roots_adaptive(query, adaptive, stop_layer, {1, target});
      CHECK(fixed == expected);
      CHECK(adaptive == expected);
      CHECK(stop_layer[0] == whole(table, row, "stop_layer"));
    }
  }
}

TEST_CASE("hashed priority matches its vectors", "[vectors]") {
  check_point_sets("priority", vectors("priority.csv"));
}

TEST_CASE("the jittered grid matches its vectors", "[vectors]") {
  check_point_sets("jittered", vectors("jittered.csv"));
}

TEST_CASE("the sequences match their vectors", "[vectors]") {
  const io::Table table = vectors("sequences.csv");
  REQUIRE(table.rows.size() == 36);
  for (const std::string method : {"random", "halton", "sobol"}) {
    const Sampler sampler(method, {.seed = whole(table, 0, "seed"), .density = 1e6});
    for (const Target target : all_targets()) {
      const std::vector<Point> points = sampler.points({}, {1, target});
      for (std::size_t row = 0; row < table.rows.size(); ++row) {
        CAPTURE(method, row, target.name());
        const Point found = points.at(static_cast<std::size_t>(whole(table, row, "index")));
        const Point expected = point(table, row, method + "_");
        const double tolerance = method == "halton" ? 1e-15 : 0;
        CHECK(std::abs(found.x - expected.x) <= tolerance);
        CHECK(std::abs(found.y - expected.y) <= tolerance);
      }
    }
  }
}

TEST_CASE("unshifted Sobol' and Halton points are the textbook ones", "[vectors]") {
  const std::vector<Point> sobol{{0, 0},         {0.5, 0.5},     {0.25, 0.75},   {0.75, 0.25},
                                 {0.125, 0.625}, {0.625, 0.125}, {0.375, 0.375}, {0.875, 0.875}};
  const std::vector<Point> halton{{0, 0},           {0.5, 1.0 / 3},   {0.25, 2.0 / 3},
                                  {0.75, 1.0 / 9},  {0.125, 4.0 / 9}, {0.625, 7.0 / 9},
                                  {0.375, 2.0 / 9}, {0.875, 5.0 / 9}};
  for (std::uint32_t n = 0; n < 8; ++n) {
    CHECK(reference::sobol_point({0, 0}, n) == sobol[n]);
    CHECK(reference::halton_point({0, 0}, n) == halton[n]);
  }
}

// These two have no outside source to match. Worlds made from a seed must never change, so their
// bits are pinned here.
TEST_CASE("Bridson's and Lloyd's points keep their released bits", "[vectors]") {
  const auto digest = [](const char* method, Seed seed, const Box& box, Target target) {
    const std::vector<Point> points =
        Sampler(method, {.seed = seed, .density = 8}).points(box, {1, target});
    return harness::checksum(std::as_bytes(std::span(points)));
  };
  for (const Target target : all_targets()) {
    CHECK(digest("bridson", 1, {-2, 1, 7, 5}, target) == 0x42862D3A365ACFC2U);
    CHECK(digest("bridson", {2, HashKind::smallxx}, {1e8, 0, 1e8 + 3, 3}, target) ==
          0x3E41A2B28E557F4EU);
    CHECK(digest("lloyd", 1, {-2, 1, 1, 3}, target) == 0xD17A57430887DF25U);
    CHECK(digest("lloyd", {2, HashKind::smallxx}, {0, 0, 0.25, 9}, target) == 0x13B8BAADE41AD5B5U);
  }
}

}  // namespace skerry::tests

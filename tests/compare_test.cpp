#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/cases/cases.hpp"
#include "experiments/measures/statistics.hpp"
#include "experiments/reports/comparison.hpp"
#include "experiments/reports/goals.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

using reports::Metric;
using reports::Samples;
using reports::Verdict;

/// Times of `cases` cases, with noise of about `spread` and now and then a spike.
Samples noisy_run(std::size_t cases, double spread, cases::Random& random) {
  Samples samples{reports::Unit::ns_per_item};
  for (std::size_t n = 0; n < cases; ++n) {
    reports::Series& series = samples.cases.emplace_back(reports::Series{std::to_string(n)});
    for (int run = 0; run < 15; ++run) {
      const double noise = random.real(-1, 1) + random.real(-1, 1) + random.real(-1, 1);
      series.values.push_back(std::exp(spread * noise) * (random.real(0, 1) < 0.03 ? 3 : 1));
    }
  }
  return samples;
}

Verdict verdict_of(const std::vector<double>& base, const std::vector<double>& changed,
                   bool paired = false) {
  return reports::compare({reports::Unit::ns_per_item, {{"a", base}}},
                          {reports::Unit::ns_per_item, {{"a", changed}}}, {.paired = paired})[0]
      .verdict;
}

std::vector<double> values_of(const std::string& text, Metric metric = Metric::automatic) {
  return parse_samples(text, "f", metric).cases.at(0).values;
}

}  // namespace

TEST_CASE("Student's t and the trimmed mean have their textbook values") {
  CHECK(std::abs(harness::student_t(0.05, 1) - 12.706) < 1e-3);
  CHECK(std::abs(harness::student_t(0.05, 10) - 2.228) < 1e-3);
  CHECK(std::abs(harness::student_t(0.001, 30) - 3.646) < 1e-3);
  // Clamped to 2 2 3 4 4, whose squares about their mean sum to 4.
  const harness::Centre centre = harness::trimmed_mean(std::vector<double>{100, 2, 3, 4, -7});
  CHECK(centre.value == 3);
  CHECK(centre.freedom == 2);
  CHECK(std::abs(centre.standard_error - std::sqrt(4.0 / 6)) < 1e-12);
}

TEST_CASE("each verdict is given when it should be") {
  const std::vector<double> base{100, 101, 99, 100.5, 99.5};
  CHECK(verdict_of(base, {110, 111, 109, 110, 300}) == Verdict::slower);
  CHECK(verdict_of(base, {90, 91, 89, 90, 90.5}) == Verdict::faster);
  CHECK(verdict_of(base, {102, 103, 101, 102, 102.5}) == Verdict::same);
  CHECK(verdict_of(base, {80, 160, 100, 140, 120}) == Verdict::noisy);
  CHECK(verdict_of({100}, {200}) == Verdict::noisy);
  const std::vector<double> drifting{100, 200, 150, 300, 120};
  const std::vector<double> drifting_slower{110, 221, 165, 329, 132};
  CHECK(verdict_of(drifting, drifting_slower) == Verdict::noisy);
  CHECK(verdict_of(drifting, drifting_slower, true) == Verdict::slower);
}

TEST_CASE("many noisy cases raise few false alarms, and a real slowdown among them is caught") {
  cases::Random random(3);
  int alarms = 0;
  int caught = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Samples base = noisy_run(50, 0.1, random);
    Samples changed = noisy_run(50, 0.1, random);
    for (double& value : changed.cases[0].values) value *= 1.4;
    const std::vector<reports::Comparison> rows = compare(base, changed, {});
    caught += rows[0].verdict == Verdict::slower ? 1 : 0;
    alarms += std::ranges::count(std::span(rows).subspan(1), Verdict::slower,
                                 &reports::Comparison::verdict) > 0
                  ? 1
                  : 0;
  }
  CHECK(alarms <= 5);
  CHECK(caught >= 90);
}

TEST_CASE("Google Benchmark's files are read with their units, aggregates and preamble") {
  const std::string json = R"({"benchmarks": [
    {"name": "a", "run_type": "iteration", "real_time": 9, "cpu_time": 2, "time_unit": "us", "items_per_second": 5e8},
    {"name": "a", "run_type": "iteration", "real_time": 9, "cpu_time": 3000, "time_unit": "ns", "items_per_second": 1e9},
    {"name": "a_cv", "run_name": "a", "run_type": "aggregate", "aggregate_name": "cv", "cpu_time": NaN}]})";
  CHECK(values_of(json) == std::vector<double>{2000, 3000});
  CHECK(values_of(json, Metric::real_time) == std::vector<double>{9000, 9});
  CHECK(values_of(json, Metric::per_item) == std::vector<double>{2, 1});
  CHECK(
      values_of(
          "2027-01-02\nRun on (2 X 2596 MHz CPU s)\nname,iterations,real_time,cpu_time,time_unit\n"
          "\"a<1,2>/real_time\",5,4,1,ms\n\"a<1,2>/real_time_median\",5,4,1,ms\n") ==
      std::vector<double>{4e6});
  CHECK(values_of("\xEF\xBB\xBFName;ns_per_item\r\na;1,5\r\n\r\na;2\r\n") ==
        std::vector<double>{1.5, 2});

  const auto aggregates = [](double mean) {
    return parse_samples(
        fmt::format(
            "name,iterations,real_time,cpu_time,time_unit\na_mean,10,1,{},ns\na_stddev,10,1,1,ns\n",
            mean),
        "f", Metric::automatic);
  };
  CHECK(compare(aggregates(100), aggregates(110), {})[0].verdict == Verdict::slower);
  CHECK(compare(aggregates(100), aggregates(101), {})[0].verdict == Verdict::same);
}

TEST_CASE("compare exits 0, 1 or 2, and reports added and missing cases") {
  const Sandbox box;
  box.write("base.csv", "name,instructions\na|b,1000\ngone,5\n");
  box.write("level.csv", "name,instructions\na|b,1020\nfresh,5\n");
  box.write("worse.csv", "name,instructions\na|b,1021\ngone,5\n");
  CHECK_CONTAINS(box.output("skerry compare base.csv level.csv --threshold 2"),
                 "1 added, 1 missing, 1 same");
  CHECK(box.run("skerry compare base.csv level.csv --threshold 2 --strict").status == 1);
  CHECK(box.run("skerry compare base.csv worse.csv --threshold 3%").status == 0);
  const Finished worse = box.run("skerry compare base.csv worse.csv --threshold 2 --markdown");
  CHECK(worse.status == 1);
  CHECK_CONTAINS(worse.out, "| a\\|b | 1000 | 1021 | 1.021 |");

  box.write("once.csv", "name,ns_per_item\na,1\n");
  CHECK_CONTAINS(box.run("skerry compare once.csv once.csv").errors, "no spread to judge by");
  CHECK_CONTAINS(box.run("skerry compare base.csv base.csv --confidence 0.95").errors,
                 "percentage from 50");

  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"", "neither Google Benchmark's JSON nor a CSV"},
           {"name,instructions\n", "has no benchmarks"},
           {"name,instructions\nother,4\n", "no case in common"},
           {"name,instructions\ngone,5\ngone,\n", "bad:3: instructions is ''"},
           {"name,instructions\ngone,-1\n", "not a number above 0"},
           {"name,ns_per_item\ngone,4\n", "instruction counts and the other times an item"},
           {"name,speed\ngone,4\n", "has no column called"},
           {R"({"benchmarks": [{"name": "a", )", "broken or cut short"},
           {R"({"context": {}})", "has no list"},
       }) {
    box.write("bad", entry.first);
    const Finished finished = box.run("skerry compare base.csv bad");
    CHECK(finished.status == 2);
    CHECK_CONTAINS(finished.errors, entry.second);
  }
}

TEST_CASE("every goal names a workload, and every kernel has one that the gates run") {
  std::vector<std::string> paths;
  const std::string gated = Sandbox().output("skerry-probe list");
  for (const cases::KernelCase& kernel : cases::kernel_cases()) {
    for (const cases::Workload& workload : kernel.workloads) paths.push_back(kernel.path(workload));
    CHECK_CONTAINS(gated, kernel.family + '/' + kernel.name + '/');
  }
  for (const reports::Goal& goal : reports::kGoals)
    CHECK(std::ranges::count(paths, goal.workload) == 1);
}

#ifdef SKERRY_HAVE_BENCHMARKS
TEST_CASE(
    "the benchmarks' own files compare, and make a page with an absent peer shown as absent") {
  const Sandbox box;
  box.write(
      "peer.json",
      R"({"benchmarks": [{"name": "points/bridson/256/any/peer:slow|one", "run_type": "iteration", "items_per_second": 1}]})");
  box.output(
      "for format in json csv; do skerry-bench --benchmark_filter='points/(priority|bridson)/256/' "
      "--benchmark_min_time=0.001 "
      "--benchmark_repetitions=2 --benchmark_out=run.$format --benchmark_out_format=$format; done\n"
      "skerry compare run.json run.json; skerry compare run.csv run.csv; skerry bench-report "
      "run.json peer.json --out r\n"
      "skerry compare r/benchmarks.csv r/benchmarks.csv");
  CHECK(reports::read_samples(box.path("run.csv"), Metric::automatic).cases.size() ==
        2 * (all_targets().size() + 1));
  CHECK_CONTAINS(box.read("r/benchmarks.md"), "| tph_poisson | absent ");
  CHECK_CONTAINS(box.read("r/benchmarks.md"), "x (slow\\|one)");
  CHECK(box.read("r/benchmarks.png").starts_with("\x89PNG"));
}

TEST_CASE("the table of sizes has a column for each size and a row for each interface") {
  const Sandbox box;
  box.write(
      "python.json",
      R"({"benchmarks": [{"name": "sizes/priority/100/any/via:Python", "items_per_second": 8e6}]})");
  box.output(
      "skerry-bench --benchmark_filter='sizes/priority/(1|100)/' --benchmark_min_time=0.001 "
      "--benchmark_out=run.json\n"
      "skerry bench-report run.json python.json --out r");
  const std::string page = box.output("tr -s ' ' < r/benchmarks.md");
  CHECK_CONTAINS(page, "| feature | how | 1 | 100 |");
  CHECK_CONTAINS(page, "| | C | ");
  CHECK_CONTAINS(page, "| | Python | | 125 |");
}
#endif

}  // namespace skerry::tests

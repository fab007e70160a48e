#include "experiments/cases/cross_check.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "experiments/cases/hard_inputs.hpp"
#include "reference/partition.hpp"
#include "reference/priority.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

/// What the checker says of a kernel that writes two doubles, and then does `damage`.
std::string verdict_on(const std::function<void(const cases::Call&, double*)>& damage,
                       double tolerance = 0) {
  const cases::Job job{"a job", 3 * sizeof(double), [&](const cases::Call& call) -> cases::Output {
                         double* out = call.as<double>(2).data();
                         out[0] = out[1] = 1;
                         if (!call.execution.target.is_reference()) damage(call, out);
                         return {2 * sizeof(double), 2};
                       }};
  const cases::KernelCase kernel{
      "family", "kernel", [&](cases::Random&) { return std::vector{job}; }, {}, nullptr, tolerance};
  const cases::CheckReport report = cases::cross_check(kernel, 0, Target::supported());
  return report.differences.empty() ? "same" : report.differences[0];
}

}  // namespace

TEST_CASE("every kernel gives the reference's bits on every target") {
  for (const cases::KernelCase& kernel : cases::kernel_cases()) {
    CAPTURE(kernel.name);
    const cases::CheckReport report = cases::cross_check(kernel, 20'270'102, Target::supported());
    CHECK(report.trials > cases::kEveryLengthUpTo);
    CAPTURE(report.differences);
    CHECK(report.differences.empty());
  }
}

TEST_CASE("every exact kernel can be checked at scale") {
  for (const cases::KernelCase& kernel : cases::kernel_cases()) {
    if (kernel.tolerance > 0) continue;
    CAPTURE(kernel.name);
    REQUIRE(kernel.draw);
    const cases::CheckReport report =
        cases::cross_check_at_scale(kernel, 7, 1e5, Target::supported());
    CHECK(report.decisions >= 1e5);
    CHECK(report.items > 0);
    CAPTURE(report.differences);
    CHECK(report.differences.empty());
  }
}

TEST_CASE("a check at scale stops at a rare fault on any target") {
  for (const Target faulty : Target::supported()) {
    const auto draw = [=](cases::Random& random) -> cases::Draw {
      const auto run = [=, rare = random.integer(0, 99) ==
                                  0](const cases::Call& call) -> cases::Output {
        call.as<int>(1)[0] = rare && call.execution.target == faulty ? 1 : 0;
        return {sizeof(int), 1};
      };
      return {{"a job", sizeof(int), run}, 1};
    };
    const cases::CheckReport report = cases::cross_check_at_scale(
        {"family", "kernel", {}, {}, draw}, 0, 1e5, Target::supported());
    REQUIRE_FALSE(report.differences.empty());
    CHECK_CONTAINS(report.differences[0], std::string(faulty.name()));
    CHECK(report.decisions < 1e5);
  }
}

TEST_CASE("every point method has a row in the table of cases") {
  for (const MethodInfo& method : sampler_methods()) {
    CAPTURE(method.name);
    CHECK(std::ranges::count(cases::kernel_cases(), method.name, &cases::KernelCase::name) == 1);
  }
}

TEST_CASE("the cross-check sees each kind of fault") {
  using cases::Call;
  CHECK(verdict_on([](const Call&, double*) {}) == "same");
  CHECK_CONTAINS(verdict_on([](const Call&, double* out) { out[1] = std::nextafter(1.0, 2); }),
                 "differs at byte 8");
  CHECK_CONTAINS(verdict_on([](const Call&, double* out) { out[2] = 0; }), "wrote outside");
  CHECK_CONTAINS(verdict_on([](const Call&, double* out) { out[-1] = 0; }), "wrote outside");
  CHECK_CONTAINS(verdict_on([](const Call&, double*) { throw Error("no"); }), "threw");
  CHECK_CONTAINS(verdict_on([](const Call& call, double* out) { out[0] = call.execution.threads; }),
                 "on 3 thread(s)");
  CHECK(verdict_on([](const Call&, double* out) { out[0] += 1e-12; }, 1e-9) == "same");
  CHECK_CONTAINS(verdict_on([](const Call&, double* out) { out[0] += 1e-6; }, 1e-9), "at number 0");
  CHECK_CONTAINS(
      verdict_on([](const Call& call, double* out) { out[0] += 1e-12 * call.execution.threads; },
                 1e-9),
      "differs at byte");
}

TEST_CASE("each target runs its own kernels") {
  std::set<std::string_view> names;
  for (const Target target : all_targets()) {
    names.insert(target.name());
    CHECK(Target::named(target.name()) == target);
  }
  CHECK(names.size() == all_targets().size());
  CHECK(Target() == Target::supported()[0]);
}

TEST_CASE("the queries built to beat a 3x3 search do beat it") {
  cases::Random random(1);
  const PartitionParams whole{.seed = 5, .depth = 0};
  const Partition narrow({.seed = 5, .depth = 0, .search = Search::cells_9});
  for (const Point p : cases::beyond_3x3(whole, 8, random)) {
    CHECK(Partition(whole).root(p) == reference::partition(whole, p));
    CHECK_FALSE(narrow.root(p) == reference::partition(whole, p));
  }
}

TEST_CASE("the near ties include exact ones") {
  cases::Random random(1);
  const PartitionParams params{.depth = 0};
  int exact = 0;
  for (const Point p : cases::near_ties(params, 600, random)) {
    std::vector<double> squared;
    squared.reserve(25);
    for (int n = 0; n < 25; ++n) {
      squared.push_back(reference::squared_distance_to_site(
          params, 0, reference::locate(params.cell, 0, p), n / 5 - 2, n % 5 - 2));
    }
    std::ranges::sort(squared);
    exact += squared[0] == squared[1] ? 1 : 0;
  }
  CHECK(exact > 20);
}

TEST_CASE("the late joiners do join in round 7") {
  for (const int candidates : {1, 2}) {
    const Point late = cases::kLateJoiners.at(static_cast<std::size_t>(candidates - 1));
    for (const int rounds : {6, 7}) {
      const Sampler sampler(
          "priority",
          {.seed = cases::kTieSeed, .radius = 1, .rounds = rounds, .candidates = candidates});
      CHECK(std::ssize(sampler.points({late.x - 0.1, late.y - 0.1, late.x + 0.1, late.y + 0.1})) ==
            rounds - 6);
    }
  }
}

TEST_CASE("the tie columns hold conflicting candidates of equal priority") {
  for (const std::int64_t column : cases::kEqualPriorityColumns) {
    int ties = 0;
    for (std::int64_t row = 0; row < 256; ++row) {
      for (const int k : {0, 1}) {
        const reference::Candidate a = reference::candidate(cases::kTieSeed, {column, row}, k);
        const reference::Candidate b =
            reference::candidate(cases::kTieSeed, {column + 1, row}, 1 - k);
        ties += a.priority == b.priority && reference::conflict(a, b) ? 1 : 0;
      }
    }
    CHECK(ties > 20);
  }
  const reference::Candidate a =
      reference::candidate(cases::kTieSeed, {cases::kExactRadiusColumn, 7}, 0);
  const reference::Candidate b =
      reference::candidate(cases::kTieSeed, {cases::kExactRadiusColumn + 1, 8}, 0);
  CHECK(a.offset == b.offset);
  CHECK(a.priority == b.priority);
  CHECK_FALSE(reference::conflict(a, b));
}

}  // namespace skerry::tests

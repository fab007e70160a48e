#include "experiments/reports/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "experiments/measures/statistics.hpp"
#include "skerry/error.hpp"

namespace skerry::reports {
namespace {

using harness::Centre;
using harness::kUndefined;

/// Times are compared as logarithms, where a ratio is a difference.
Centre log_centre(const Series& series) {
  if (series.values.empty()) {
    const double mean = series.mean.value_or(kUndefined);
    return {std::log(mean),
            series.deviation.value_or(kUndefined) / mean / std::sqrt(series.repetitions),
            series.deviation ? series.repetitions - 1 : 0};
  }
  std::vector<double> logs = series.values;
  for (double& value : logs) value = std::log(value);
  return harness::trimmed_mean(logs);
}

Centre log_ratio(const Series& base, const Series& changed, bool paired) {
  if (!paired) return harness::difference(log_centre(base), log_centre(changed));
  if (base.values.size() != changed.values.size() || base.values.empty()) {
    throw Error(fmt::format("{} cannot be paired: it has {} values in one file and {} in the other",
                            base.name, base.values.size(), changed.values.size()));
  }
  Series ratios = changed;
  for (std::size_t n = 0; n < ratios.values.size(); ++n) ratios.values[n] /= base.values[n];
  return log_centre(ratios);
}

Verdict judge(const Comparison& found, double threshold) {
  // Keeps a change of exactly the threshold from turning on the rounding of a logarithm.
  const double limit = (1 + threshold) * (1 + 1e-12);
  // Equal programs can differ steadily by a little, through where they lie in memory.
  const double half = 1 + threshold / 2;
  if (found.low > half && found.ratio > limit) return Verdict::slower;
  if (found.high < 1 / half && found.ratio < 1 / limit) return Verdict::faster;
  return found.low >= 1 / limit && found.high <= limit ? Verdict::same : Verdict::noisy;
}

double typical(const Series* series) {
  return series == nullptr || series->failed ? kUndefined : std::exp(log_centre(*series).value);
}

bool has_numbers(const Series* series) { return series != nullptr && !series->failed; }

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array kNames = {"slower",  "failed", "too noisy to say", "faster", "added",
                                 "missing", "same"};
  return kNames[static_cast<std::size_t>(verdict)];
}

std::vector<Comparison> compare(const Samples& base, const Samples& changed,
                                const CompareOptions& options) {
  if (base.unit != changed.unit) {
    constexpr std::array kUnits = {"times an item", "times an iteration", "instruction counts"};
    throw Error(fmt::format("one file has {} and the other {}",
                            kUnits[static_cast<std::size_t>(base.unit)],
                            kUnits[static_cast<std::size_t>(changed.unit)]));
  }
  const auto shared = std::ranges::count_if(base.cases, [&](const Series& series) {
    return !series.failed && changed.find(series.name) != nullptr;
  });
  if (shared == 0) throw Error("the two files have no case in common");

  std::vector<Comparison> all;
  const auto add = [&](const std::string& name) {
    const Series* before = base.find(name);
    const Series* after = changed.find(name);
    Comparison found{name,       typical(before), typical(after),  kUndefined,
                     kUndefined, kUndefined,      Verdict::missing};
    if (has_numbers(before) && has_numbers(after)) {
      const Centre log = log_ratio(*before, *after, options.paired);
      double reach = kUndefined;
      if (base.unit == Unit::instructions) {
        reach = 0;
      } else if (log.freedom >= 1) {
        reach = log.standard_error *
                harness::student_t(options.risk / static_cast<double>(shared), log.freedom);
      }
      found.ratio = std::exp(log.value);
      found.low = std::exp(log.value - reach);
      found.high = std::exp(log.value + reach);
      found.verdict = judge(found, options.threshold);
    } else if (has_numbers(after)) {
      found.verdict = Verdict::added;
    } else if (has_numbers(before) && after != nullptr) {
      found.verdict = Verdict::failed;
    }
    all.push_back(found);
  };
  for (const Series& series : base.cases) add(series.name);
  for (const Series& series : changed.cases) {
    if (base.find(series.name) == nullptr) add(series.name);
  }
  return all;
}

}  // namespace skerry::reports

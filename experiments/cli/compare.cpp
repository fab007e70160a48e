#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "experiments/cli/command.hpp"
#include "experiments/io/markdown.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "experiments/reports/comparison.hpp"

namespace skerry::cli {
namespace {

using reports::Comparison;
using reports::Verdict;

double percentage(const harness::Settings& settings, const char* name, double fallback,
                  double least) {
  std::string text = settings.text(name).value_or(io::number_text(fallback));
  if (text.ends_with('%')) text.pop_back();
  const double value = io::parse_number(text).value_or(-1);
  if (!(value >= least && value < 100))
    throw Error(
        fmt::format("{} must be a percentage from {} to under 100, not '{}'", name, least, text));
  return value / 100;
}

io::Table shown(std::span<const Comparison> rows, reports::Unit unit) {
  const std::string label = unit == reports::Unit::instructions ? "" : ", ns";
  io::Table table{{"case", "base" + label, "new" + label, "ratio", "interval", "verdict"}};
  const auto amount = [](double value) {
    return std::isnan(value) ? ""
           : value >= 1000   ? fmt::format("{:.0f}", value)
                             : fmt::format("{:.4g}", value);
  };
  for (const Comparison& row : rows) {
    const std::string interval =
        row.high > 1000 ? "very wide" : fmt::format("{:.3f} to {:.3f}", row.low, row.high);
    table.rows.push_back({row.name, amount(row.base), amount(row.changed),
                          std::isnan(row.ratio) ? "" : fmt::format("{:.3f}", row.ratio),
                          row.high > row.low ? interval : "",
                          std::string(verdict_name(row.verdict))});
  }
  return table;
}

io::Table exact(std::span<const Comparison> rows) {
  io::Table table{{"verdict", "ratio", "low", "high", "base", "new", "name"}};
  for (const Comparison& row : rows) {
    std::vector<std::string>& cells =
        table.rows.emplace_back(1, std::string(verdict_name(row.verdict)));
    for (const double value : {row.ratio, row.low, row.high, row.base, row.changed})
      cells.push_back(io::number_text(value));
    cells.push_back(row.name);
  }
  return table;
}

std::string summary(std::span<const Comparison> rows, const reports::CompareOptions& options,
                    reports::Unit unit) {
  std::map<Verdict, int> counts;
  for (const Comparison& row : rows) ++counts[row.verdict];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", count, verdict_name(verdict)));
  std::string text =
      fmt::format("{}. The threshold is {:g} %", fmt::join(parts, ", "), 100 * options.threshold);
  if (unit != reports::Unit::instructions) {
    text += fmt::format(", and the intervals hold together with {:g} % confidence",
                        100 * (1 - options.risk));
  }
  return text + ".\n";
}

/// Cases that did not change are folded away.
std::string markdown(std::span<const Comparison> rows, reports::Unit unit) {
  const auto first_same = std::ranges::find(rows, Verdict::same, &Comparison::verdict);
  const std::span<const Comparison> notable(rows.begin(), first_same);
  const std::span<const Comparison> same(first_same, rows.end());
  std::string text = notable.empty() ? "" : '\n' + io::to_markdown(shown(notable, unit));
  if (same.empty()) return text;
  return text + fmt::format("\n<details><summary>{} the same</summary>\n\n{}\n</details>\n",
                            same.size(), io::to_markdown(shown(same, unit)));
}

int run(const Arguments& arguments) {
  const harness::Settings& settings = arguments.settings;
  if (arguments.list.size() != 2) throw Error("give two files, BASE and NEW");
  const reports::CompareOptions options{percentage(settings, "threshold", 5, 0),
                                        1 - percentage(settings, "confidence", 95, 50),
                                        settings.flag("paired")};
  using reports::Metric;
  const auto metric = settings.choice<Metric>("metric", {{"automatic", Metric::automatic},
                                                         {"cpu_time", Metric::cpu_time},
                                                         {"real_time", Metric::real_time},
                                                         {"per_item", Metric::per_item}});
  const std::string format = settings.flag("markdown")
                                 ? "md"
                                 : arguments.format({"table", "markdown", "md", "csv", "txt"});
  const reports::Samples base = reports::read_samples(arguments.list[0], metric);
  std::vector<Comparison> rows =
      reports::compare(base, reports::read_samples(arguments.list[1], metric), options);
  std::ranges::stable_sort(rows, {}, &Comparison::verdict);

  if (format == "csv") {
    io::write_file(arguments.output(), io::to_csv(exact(rows)));
  } else if (format.starts_with('m')) {
    io::write_file(arguments.output(),
                   summary(rows, options, base.unit) + markdown(rows, base.unit));
  } else {
    io::write_file(arguments.output(), io::to_columns(shown(rows, base.unit)) + '\n' +
                                           summary(rows, options, base.unit));
  }
  const bool fails = std::ranges::any_of(rows, [&](const Comparison& row) {
    const bool unmatched = row.verdict == Verdict::added || row.verdict == Verdict::missing;
    return row.verdict == Verdict::slower || row.verdict == Verdict::failed ||
           (unmatched && settings.flag("strict"));
  });
  // Such a comparison could never fail, and must not pass for one that did not.
  if (!fails &&
      std::ranges::all_of(rows, [](const Comparison& row) { return std::isnan(row.low); })) {
    throw Error(
        "no case has two runs on each side, so there is no spread to judge by; use "
        "--benchmark_repetitions=10");
  }
  return fails ? kDifference : kSuccess;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Compare two benchmark runs; exit 1 on a regression",
          {{"FILES", "BASE NEW...", "Skerry's CSV, or Google Benchmark's JSON or CSV"},
           {"threshold", "PERCENT", "the least change that matters (default 5)"},
           {"confidence", "PERCENT", "that all the intervals hold at once (default 95)"},
           {"paired", "", "the n-th runs of a case in the two files were taken together"},
           {"strict", "", "also exit 1 if a case is added or missing"},
           {"metric", "NAME",
            "of Google Benchmark's: cpu_time, real_time or per_item (default: what each case asks "
            "for)"},
           {"markdown", "", "for a pull request; the same as --format markdown"},
           {"format", "NAME", "table (default), markdown or csv"},
           {"out", "FILE", "where to write (default: standard output)"}},
          run};
}

}  // namespace skerry::cli

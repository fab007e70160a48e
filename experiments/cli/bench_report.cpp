#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "experiments/cli/command.hpp"
#include "experiments/reports/benchmark_page.hpp"

namespace skerry::cli {
namespace {

int run(const Arguments& arguments) {
  if (arguments.list.empty()) throw Error("give the benchmarks' JSON files");
  reports::Samples all{reports::Unit::ns_per_item};
  for (const std::string& path : arguments.list) {
    reports::Samples more = reports::read_samples(path, reports::Metric::per_item);
    if (more.unit != all.unit) throw Error(fmt::format("{} has counts, not times", path));
    std::ranges::move(more.cases, std::back_inserter(all.cases));
  }
  const std::filesystem::path folder = arguments.settings.text("out").value_or("results");
  print(fmt::format("{}\nThe page is {}.\n", reports::write_benchmark_report(all, folder),
                    (folder / "benchmarks.md").string()));
  return kSuccess;
}

}  // namespace

Command bench_report_command() {
  return {"bench-report",
          "Make the benchmarks' CSV, page and chart, as scripts/bench does",
          {{"FILES", "...", "Google Benchmark's JSON, of skerry-bench and of any peers"},
           {"out", "DIR", "where they go (default results)"}},
          run};
}

}  // namespace skerry::cli

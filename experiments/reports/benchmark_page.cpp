#include "experiments/reports/benchmark_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "experiments/build_info.hpp"
#include "experiments/io/gnuplot.hpp"
#include "experiments/io/markdown.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "experiments/reports/benchmark_times.hpp"
#include "experiments/reports/goals.hpp"

namespace skerry::reports {
namespace {

/// Three significant digits, and never an exponent.
std::string figure(double value, std::string_view unit = "") {
  if (std::isnan(value)) return "";
  return fmt::format("{:.{}f}{}", value,
                     std::max(0, 2 - static_cast<int>(std::floor(std::log10(value)))), unit);
}

std::string short_name(const std::string& workload) {
  return workload.substr(workload.find('/') + 1);
}

io::Table goals_table(const Times& times, const std::string& target) {
  io::Table table{{"case", "ns", "rival", "rival's ns", "speed-up", "must", "aim", "reaches"}};
  for (const Goal& goal : kGoals) {
    const std::string workload(goal.workload);
    if (std::ranges::count(times.workloads(), workload) == 0) continue;
    const double scale = goal.scalar && !target.starts_with("AVX3") ? 0.5 : 1;
    const double ours = times.of(workload, target);
    const double theirs = times.of_rival(workload, target, goal.rival);
    const double ratio = theirs / ours;
    const char* reaches = ratio >= goal.aim * scale    ? "aim"
                          : ratio >= goal.must * scale ? "must"
                                                       : "MISSED";
    table.rows.push_back({short_name(workload), figure(ours), std::string(goal.rival),
                          std::isnan(theirs) ? "absent" : figure(theirs), figure(ratio, "x"),
                          fmt::format("{:.3g}x", goal.must * scale),
                          fmt::format("{:.3g}x", goal.aim * scale),
                          std::isnan(ratio) ? "" : reaches});
  }
  return table;
}

struct Ratios {
  double reference;
  double peer;
  double floor;
};

Ratios ratios_of(const Times& times, const std::string& workload) {
  const std::string& best = times.targets()[0];
  const double ours = times.of(workload, best);
  return {times.of(workload, "reference") / ours,
          times.of_rival(workload, best, times.peer(workload)) / ours,
          times.of(workload, best, "fill") / ours};
}

io::Table overview_table(const Times& times) {
  const std::string& best = times.targets()[0];
  io::Table table{{"case", "ns", "million a second", "over the reference", "over the peer",
                   "of the fill floor", "all threads"}};
  for (const std::string& workload : times.workloads()) {
    const double ours = times.of(workload, best);
    const Ratios ratios = ratios_of(times, workload);
    const std::string peer = times.peer(workload);
    table.rows.push_back(
        {short_name(workload), figure(ours), figure(1e3 / ours), figure(ratios.reference, "x"),
         peer.empty()
             ? ""
             : fmt::format("{} ({})", std::isnan(ratios.peer) ? "absent" : figure(ratios.peer, "x"),
                           peer),
         figure(ratios.floor, "x"), figure(ours / times.of(workload, best, "threads:all"), "x")});
  }
  return table;
}

io::Table targets_table(const Times& times) {
  io::Table table{{"case"}};
  table.header.insert(table.header.end(), times.targets().begin(), times.targets().end());
  table.header.emplace_back("reference");
  for (const std::string& workload : times.workloads()) {
    std::vector<std::string>& row = table.rows.emplace_back(1, short_name(workload));
    for (const std::string& target : std::span(table.header).subspan(1))
      row.push_back(figure(times.of(workload, target)));
  }
  return table;
}

/// A row of the table of sizes.
struct Way {
  std::string label;
  std::string target;
  std::string who;
};

std::vector<Way> ways_of(const Times& times, const std::string& peer) {
  std::vector<Way> ways;
  for (const std::string& target : times.targets()) {
    ways.push_back({"C++ on " + target, target, "threads:1"});
    ways.push_back({"the same, all threads", target, "threads:all"});
    ways.push_back({fmt::format("{} on {}", peer, target), target, "peer:" + peer});
  }
  ways.push_back({peer, "any", "peer:" + peer});
  ways.push_back({"fill floor", "any", "fill"});
  for (const std::string interface : {"C", "Python"})
    ways.push_back({interface, "any", "via:" + interface});
  for (const std::string format : {"npy", "csv", "png"})
    ways.push_back({"program, to " + format, "any", "via:" + format});
  return ways;
}

io::Table sizes_table(const Times& times) {
  std::vector<std::string> features;
  io::Table table{{"feature", "how"}};
  for (const std::string& workload : times.sizes()) {
    const std::vector<std::string> parts = io::split(workload, '/');
    add_once(features, parts[1]);
    add_once(table.header, parts[2]);
  }
  for (const std::string& feature : features) {
    const std::string prefix = "sizes/" + feature + '/';
    std::string peer;
    for (const std::string& workload : times.sizes()) {
      if (peer.empty() && workload.starts_with(prefix)) peer = times.peer(workload);
    }
    std::string name = feature;
    for (const Way& way : ways_of(times, peer)) {
      if (std::ranges::none_of(times.sizes(), [&](const std::string& workload) {
            return workload.starts_with(prefix) && times.has(workload, way.target, way.who);
          }))
        continue;
      std::vector<std::string>& row = table.rows.emplace_back();
      row = {std::exchange(name, ""), way.label};
      for (const std::string& items : std::span(table.header).subspan(2))
        row.push_back(figure(times.of(prefix + items, way.target, way.who)));
    }
  }
  return table;
}

bool draw_chart(const Times& times, const std::string& path) {
  std::string rows;
  std::vector<std::string> tics;
  for (const std::string& workload : times.workloads()) {
    const Ratios ratios = ratios_of(times, workload);
    if (std::isnan(ratios.reference) && std::isnan(ratios.peer) && !(ratios.floor >= 1e-5))
      continue;
    rows += fmt::format("{} {} {} {}\n", tics.size(), ratios.reference, ratios.peer, ratios.floor);
    tics.push_back(fmt::format("{} {}", io::gnuplot_text(short_name(workload)), tics.size()));
  }
  return io::plot_png(
      path,
      {1000, 150 + 19 * static_cast<int>(tics.size()),
       fmt::format("$rows << END\n{}END\nset title {}\nset xlabel 'times as fast'\nset logscale "
                   "x\nset format x '%g'\n"
                   "set xrange [1e-5:1e4]\nset yrange [{}:-1]\nset ytics ({}) font ',10'\nset grid "
                   "linecolor rgb '#cccccc'\n"
                   "set key at screen 0, screen 1 left top Left reverse\nset arrow from 1, graph 0 "
                   "to 1, graph 1 nohead\n"
                   "plot $rows using 2:1 pointtype 7 pointsize 1.2 title 'as the reference', "
                   "$rows using 3:1 pointtype 5 pointsize 1.2 title 'as the peer', "
                   "$rows using 4:1 pointtype 9 pointsize 1.2 title 'as filling the output'\n",
                   rows, io::gnuplot_text("One thread on " + times.targets()[0]), tics.size(),
                   fmt::join(tics, ", "))});
}

std::string page_text(const Times& times) {
  const BuildInfo& build = build_info();
  const std::string& best = times.targets()[0];
  std::string page = fmt::format(
      "# Benchmarks\n\n`scripts/bench` made this page from [benchmarks.csv](benchmarks.csv), on {} "
      "with {} cores, from\n"
      "Skerry {} at commit {} built with {}. Times are nanoseconds an item, the best of\n"
      "the repetitions, on one thread unless a column says otherwise. The manual's\n"
      "[benchmarks page](../docs/benchmarks.md) gives the method, and each peer's version and "
      "parameters.\n",
      io::markdown_text(cpu_name()), std::thread::hardware_concurrency(), build.version,
      build.commit, build.compiler);
  for (const std::string& target : times.targets()) {
    if (target != best && target != "AVX2") continue;
    const io::Table goals = goals_table(times, target);
    if (!goals.rows.empty())
      page +=
          fmt::format("\n## Goals on {}\n\n{}", io::markdown_text(target), io::to_markdown(goals));
  }
  if (!times.workloads().empty())
    page += fmt::format(
        "\n## Every case on {}\n\nEach ratio is how many times as fast Skerry is. The fill "
        "floor is `memset` of the same output.\n\n"
        "![Speed against the reference, the peer and the fill floor](benchmarks.png)\n\n{}\n"
        "## Every target\n\n{}",
        io::markdown_text(best), io::to_markdown(overview_table(times)),
        io::to_markdown(targets_table(times)));
  if (!times.sizes().empty()) {
    page +=
        "\n## Every size and interface\n\nColumns are the items in one call, so the first is the "
        "time of a call. No kernel was tuned on these\njobs. The program's times include its start "
        "and its files.\n\n" +
        io::to_markdown(sizes_table(times));
  }
  return page;
}

}  // namespace

std::string write_benchmark_report(const Samples& samples, const std::filesystem::path& folder) {
  io::Table table{{"name", "ns_per_item"}};
  for (const Series& series : samples.cases) {
    for (const double value : series.values)
      table.rows.push_back({series.name, fmt::format("{:.5g}", value)});
  }
  const std::string csv = io::to_csv(table);
  const Times times(parse_samples(csv, "the benchmarks", Metric::per_item));
  io::make_folder(folder);
  io::write_file(folder / "benchmarks.csv", csv);
  io::write_file(folder / "benchmarks.md", page_text(times));
  if (times.workloads().empty()) return io::to_columns(sizes_table(times));
  if (!draw_chart(times, folder / "benchmarks.png")) {
    io::warn_of_no_gnuplot();
  }
  const io::Table goals = goals_table(times, times.targets()[0]);
  return io::to_columns(goals.rows.empty() ? overview_table(times) : goals);
}

}  // namespace skerry::reports

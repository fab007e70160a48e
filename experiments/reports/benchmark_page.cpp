#include "experiments/reports/benchmark_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <thread>

#include "experiments/build_info.hpp"
#include "experiments/io/gnuplot.hpp"
#include "experiments/io/markdown.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "experiments/reports/goals.hpp"
#include "skerry/error.hpp"

namespace skerry::reports {
namespace {

constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

/// The best time of each benchmark, by the parts of its name.
class Times {
 public:
  explicit Times(const Samples& samples) {
    for (const Series& series : samples.cases) {
      const std::vector<std::string> parts = io::split(series.name, '/');
      if (parts.size() < 5)
        throw Error(fmt::format("benchmark '{}' is not named FAMILY/KERNEL/WORKLOAD/TARGET/WHO",
                                series.name));
      if (series.failed) continue;
      const std::string workload = fmt::format("{}/{}/{}", parts[0], parts[1], parts[2]);
      const double best = std::ranges::min(series.values);
      double& known = best_[workload].try_emplace({parts[3], parts[4]}, best).first->second;
      known = std::min(known, best);
      if (!parts[4].starts_with("threads:")) continue;
      add_once(workloads_, workload);
      if (parts[3] != "reference") add_once(targets_, parts[3]);
    }
    if (targets_.empty()) throw Error("none of the benchmarks is one of Skerry's kernels");
  }

  [[nodiscard]] const std::vector<std::string>& workloads() const { return workloads_; }
  /// Best first.
  [[nodiscard]] const std::vector<std::string>& targets() const { return targets_; }

  /// On `target`, or else on "any".
  [[nodiscard]] double of(const std::string& workload, const std::string& target,
                          const std::string& who = "threads:1") const {
    const auto& runs = best_.at(workload);
    const auto found =
        runs.contains({target, who}) ? runs.find({target, who}) : runs.find({"any", who});
    return found == runs.end() ? kAbsent : found->second;
  }

  [[nodiscard]] double of_rival(const std::string& workload, const std::string& target,
                                std::string_view rival) const {
    if (best_.contains(std::string(rival))) return of(std::string(rival), target);
    return rival == "reference" ? of(workload, "reference")
                                : of(workload, target, "peer:" + std::string(rival));
  }

  /// The fastest that was timed; else the one that a goal names; else nothing.
  [[nodiscard]] std::string peer(const std::string& workload) const {
    std::string name;
    for (const Goal& goal : kGoals) {
      if (goal.workload == workload && goal.is_against_peer()) name = goal.rival;
    }
    for (const auto& [key, time] : best_.at(workload)) {
      const bool applies =
          key.second.starts_with("peer:") && (key.first == "any" || key.first == targets_[0]);
      if (applies && !(of_rival(workload, targets_[0], name) <= time)) name = key.second.substr(5);
    }
    return name;
  }

 private:
  static void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }

  std::map<std::string, std::map<std::pair<std::string, std::string>, double>> best_;
  std::vector<std::string> workloads_;
  std::vector<std::string> targets_;
};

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
  return page +
         fmt::format(
             "\n## Every case on {}\n\nEach ratio is how many times as fast Skerry is. The fill "
             "floor is `memset` of the same output.\n\n"
             "![Speed against the reference, the peer and the fill floor](benchmarks.png)\n\n{}\n"
             "## Every target\n\n{}",
             io::markdown_text(best), io::to_markdown(overview_table(times)),
             io::to_markdown(targets_table(times)));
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
  if (!draw_chart(times, folder / "benchmarks.png")) {
    io::warn_of_no_gnuplot();
  }
  const io::Table goals = goals_table(times, times.targets()[0]);
  return io::to_columns(goals.rows.empty() ? overview_table(times) : goals);
}

}  // namespace skerry::reports

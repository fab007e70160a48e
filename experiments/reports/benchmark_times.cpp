#include "experiments/reports/benchmark_times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "experiments/io/text.hpp"
#include "experiments/reports/goals.hpp"
#include "skerry/error.hpp"

namespace skerry::reports {

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

Times::Times(const Samples& samples) {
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
    add_once(parts[0] == "sizes" ? sizes_ : workloads_, workload);
    if (parts[3] != "reference") add_once(targets_, parts[3]);
  }
  if (targets_.empty()) throw Error("none of the benchmarks is one of Skerry's kernels");
}

double Times::of(const std::string& workload, const std::string& target,
                 const std::string& who) const {
  for (const std::string& on : {target, std::string("any")}) {
    if (has(workload, on, who)) return best_.at(workload).at({on, who});
  }
  return std::numeric_limits<double>::quiet_NaN();
}

double Times::of_rival(const std::string& workload, const std::string& target,
                       std::string_view rival) const {
  if (best_.contains(std::string(rival))) return of(std::string(rival), target);
  return rival == "reference" ? of(workload, "reference")
                              : of(workload, target, "peer:" + std::string(rival));
}

std::string Times::peer(const std::string& workload) const {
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

}  // namespace skerry::reports

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "experiments/reports/samples.hpp"

namespace skerry::reports {

/// The best time of each benchmark, by the parts of its name: FAMILY/KERNEL/WORKLOAD/TARGET/WHO.
/// A time that was not taken is NaN.
class Times {
 public:
  /// Throws Error for any other form of name, or if none is of Skerry's kernels.
  explicit Times(const Samples& samples);

  /// Those of the table of cases.
  [[nodiscard]] const std::vector<std::string>& workloads() const { return workloads_; }
  /// Those of the family "sizes", which are named sizes/FEATURE/ITEMS.
  [[nodiscard]] const std::vector<std::string>& sizes() const { return sizes_; }
  /// Best first.
  [[nodiscard]] const std::vector<std::string>& targets() const { return targets_; }

  [[nodiscard]] bool has(const std::string& workload, const std::string& target,
                         const std::string& who) const {
    return best_.contains(workload) && best_.at(workload).contains({target, who});
  }

  /// On `target`, or else on "any".
  [[nodiscard]] double of(const std::string& workload, const std::string& target,
                          const std::string& who = "threads:1") const;

  /// `rival` is as in a Goal.
  [[nodiscard]] double of_rival(const std::string& workload, const std::string& target,
                                std::string_view rival) const;

  /// The fastest that was timed; else the one that a goal names; else nothing.
  [[nodiscard]] std::string peer(const std::string& workload) const;

 private:
  std::map<std::string, std::map<std::pair<std::string, std::string>, double>> best_;
  std::vector<std::string> workloads_;
  std::vector<std::string> sizes_;
  std::vector<std::string> targets_;
};

/// Adds `name` at the end, unless it is there.
void add_once(std::vector<std::string>& names, const std::string& name);

}  // namespace skerry::reports

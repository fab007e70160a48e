#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "experiments/cases/cross_check.hpp"
#include "experiments/cli/command.hpp"
#include "experiments/io/text.hpp"
#include "kernels/core/limits.hpp"

namespace skerry::cli {
namespace {

constexpr std::size_t kMostShown = 5;

std::array<std::string, 3> names_of(const cases::KernelCase& kernel) {
  return {kernel.name, kernel.family, kernel.family + '/' + kernel.name};
}

std::vector<cases::KernelCase> choose_cases(const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  std::vector<cases::KernelCase> chosen;
  for (const cases::KernelCase& kernel : cases::kernel_cases()) {
    const std::array<std::string, 3> own = names_of(kernel);
    names.insert(names.end(), own.begin(), own.end());
    if (wanted.empty() || std::ranges::find_first_of(own, wanted) != own.end())
      chosen.push_back(kernel);
  }
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) == 0) throw Error(io::unknown_name("kernel", name, names));
  }
  return chosen;
}

int run(const Arguments& arguments) {
  std::vector<cases::KernelCase> chosen = choose_cases(arguments.list);
  const std::optional<double> decisions = arguments.settings.number("decisions");
  if (decisions) {
    require_positive("decisions", *decisions);
    std::erase_if(chosen, [](const cases::KernelCase& kernel) { return !kernel.draw; });
    if (chosen.empty()) throw Error("decisions is for exact kernels, and none of these is one");
  }
  const std::vector<Target> targets = arguments.settings.text("target")
                                          ? std::vector{arguments.execution().target}
                                          : Target::supported();
  if (targets[0].is_reference())
    throw Error("target must be an instruction set, to check against the reference");
  const std::uint64_t first_seed = arguments.seed().value();
  const int repeats = arguments.settings.small_integer("repeat", 1);
  require_within("repeat", repeats, 1, 1'000'000);

  std::vector<std::string_view> names;
  names.reserve(targets.size());
  for (const Target target : targets) names.push_back(target.name());
  print(fmt::format("Checking {} against the reference\n", fmt::join(names, ", ")));
  std::size_t failed = 0;
  for (const cases::KernelCase& kernel : chosen) {
    cases::CheckReport total;
    for (std::uint64_t seed = first_seed; seed < first_seed + static_cast<std::uint64_t>(repeats);
         ++seed) {
      cases::CheckReport report =
          decisions ? cases::cross_check_at_scale(kernel, static_cast<std::uint32_t>(seed),
                                                  *decisions, targets)
                    : cases::cross_check(kernel, seed, targets);
      for (std::string& line : report.differences) line = fmt::format("--seed {}: {}", seed, line);
      total.add(report);
    }
    const bool same = total.differences.empty();
    print(fmt::format("  {:<22}{:>8} trials {:>12} items {} {}\n", kernel.name, total.trials,
                      total.items,
                      decisions ? fmt::format("{:>12.0f} decisions ", total.decisions) : "",
                      same ? "same" : fmt::format("{} DIFFERENCES", total.differences.size())));
    total.differences.resize(std::min(total.differences.size(), kMostShown));
    for (const std::string& line : total.differences) print(fmt::format("    {}\n", line));
    if (!same) ++failed;
  }
  print(fmt::format("{} of {} kernels agree with the reference\n", chosen.size() - failed,
                    chosen.size()));
  return failed == 0 ? kSuccess : kDifference;
}

}  // namespace

Command check_command() {
  return {
      "check",
      "Cross-check every kernel on every target that this CPU runs",
      {{"KERNEL", "...", "only these: KERNEL, FAMILY or FAMILY/KERNEL"},
       {"seed", "N", "of the random trials (default 0)"},
       {"repeat", "N", "with this many seeds in turn (default 1)"},
       {"decisions", "N", "large random jobs instead, until each exact kernel has made this many"},
       {"target", "NAME", "only this instruction set"}},
      run};
}

}  // namespace skerry::cli

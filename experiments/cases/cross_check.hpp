#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/cases/cases.hpp"

namespace skerry::cases {

struct CheckReport {
  std::size_t trials = 0;
  /// The items of all trials, each counted once.
  std::uint64_t items = 0;
  /// Only a check at scale counts these.
  double decisions = 0;
  /// One line for each run that went wrong.
  std::vector<std::string> differences;

  void add(const CheckReport& other);
};

/// Runs the case's trials on the reference, and on each of `targets` with one thread and with
/// several. Every run writes to a misaligned buffer between guard bytes.
CheckReport cross_check(const KernelCase& kernel, std::uint64_t seed,
                        std::span<const Target> targets);

/// Runs the case's draws, on all cores, until they hold `decisions` or one differs. Each runs on
/// the reference, on the first of `targets`, and on one of the others in turn.
CheckReport cross_check_at_scale(const KernelCase& kernel, std::uint32_t seed, double decisions,
                                 std::span<const Target> targets);

}  // namespace skerry::cases

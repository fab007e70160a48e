#include "experiments/cases/cross_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <exception>
#include <optional>

#include "kernels/core/parallel.hpp"

namespace skerry::cases {
namespace {

constexpr std::size_t kGuardBytes = 256;
constexpr std::byte kGuard{0xA5};
/// Odd, so that work does not split evenly.
constexpr int kSeveralThreads = 3;

struct Run {
  std::vector<std::byte> bytes;
  std::size_t items = 0;
  std::string fault;
};

Run run_guarded(const Job& job, const Execution& execution, std::size_t misalignment) {
  std::vector<std::byte> buffer(kGuardBytes + misalignment + job.capacity + kGuardBytes, kGuard);
  const std::span<std::byte> out =
      std::span(buffer).subspan(kGuardBytes + misalignment, job.capacity);
  try {
    const Output output = job.run({out, execution});
    const std::span<std::byte> written = out.first(output.bytes);
    Run run{{written.begin(), written.end()}, output.items, ""};
    std::ranges::fill(written, kGuard);
    // All bytes are the guard exactly when the first is and each equals the next.
    if (buffer[0] != kGuard || std::memcmp(buffer.data(), &buffer[1], buffer.size() - 1) != 0) {
      run.fault = "wrote outside its output";
    }
    return run;
  } catch (const std::exception& error) {
    return {{}, 0, fmt::format("threw \"{}\"", error.what())};
  }
}

template <class Number>
double number_at(const std::byte* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof(number));
  return number;
}

/// Empty if there is none.
std::string difference(const Run& expected, const Run& found, double tolerance,
                       std::size_t number_bytes) {
  if (found.bytes == expected.bytes) return "";
  if (found.bytes.size() != expected.bytes.size()) {
    return fmt::format("gave {} bytes, not {}", found.bytes.size(), expected.bytes.size());
  }
  if (tolerance == 0) {
    return fmt::format(
        "differs at byte {}",
        std::ranges::mismatch(found.bytes, expected.bytes).in1 - found.bytes.begin());
  }
  const auto read = number_bytes == sizeof(float) ? number_at<float> : number_at<double>;
  for (std::size_t at = 0; at < found.bytes.size(); at += number_bytes) {
    const double a = read(&found.bytes[at]);
    const double b = read(&expected.bytes[at]);
    if (!(std::abs(a - b) <= tolerance * std::max(1.0, std::abs(b))) &&
        !(std::isnan(a) && std::isnan(b))) {
      return fmt::format("gave {}, not {}, at number {}", a, b, at / number_bytes);
    }
  }
  return "";
}

void check_job(const KernelCase& kernel, const Job& job, std::size_t number,
               std::span<const Execution> executions, CheckReport& report) {
  const std::size_t misalignment = 8 * (number % 8);
  ++report.trials;
  const auto note = [&](const Execution& execution, const std::string& what) {
    if (what.empty()) return false;
    report.differences.push_back(fmt::format("{}: {} on {} thread(s) {}: {}", kernel.name,
                                             execution.target.name(), execution.threads, what,
                                             job.label));
    return true;
  };
  std::optional<Run> reference;
  if (job.reference_is_quick) {
    const Execution execution{.target = Target::reference()};
    reference = run_guarded(job, execution, misalignment);
    if (note(execution, reference->fault)) return;
  }
  std::optional<Run> first;
  for (const Execution& execution : executions) {
    Run run = run_guarded(job, execution, misalignment);
    if (note(execution, run.fault)) continue;
    if (reference &&
        note(execution, difference(*reference, run, kernel.tolerance, kernel.number_bytes)))
      continue;
    if (first) {
      note(execution, difference(*first, run, 0, 0));
    } else {
      report.items += run.items;
      first = std::move(run);
    }
  }
}

}  // namespace

void CheckReport::add(const CheckReport& other) {
  trials += other.trials;
  items += other.items;
  decisions += other.decisions;
  differences.insert(differences.end(), other.differences.begin(), other.differences.end());
}

CheckReport cross_check(const KernelCase& kernel, std::uint64_t seed,
                        std::span<const Target> targets) {
  std::vector<Execution> executions;
  for (const Target target : targets)
    executions.insert(executions.end(), {{1, target}, {kSeveralThreads, target}});
  Random random(seed);
  CheckReport report;
  for (const Job& job : kernel.trials(random))
    check_job(kernel, job, report.trials, executions, report);
  return report;
}

CheckReport cross_check_at_scale(const KernelCase& kernel, std::uint32_t seed, double decisions,
                                 std::span<const Target> targets) {
  constexpr std::size_t kMostAtOnce = 256;
  CheckReport total;
  while (total.decisions < decisions && total.differences.empty()) {
    // Batches grow slowly, so that the count passes `decisions` by little.
    std::vector<CheckReport> batch(std::min(1 + total.trials / 16, kMostAtOnce));
    parallel_for(batch.size(), {kAllCores}, [&](std::size_t n) {
      const std::size_t number = total.trials + n;
      Random random((std::uint64_t{seed} << 32) + number);
      const Draw draw = kernel.draw(random);
      const Target other =
          targets.size() == 1 ? targets[0] : targets[1 + number % (targets.size() - 1)];
      const std::array<Execution, 2> executions{{{1, targets[0]}, {kSeveralThreads, other}}};
      check_job(kernel, draw.job, number, executions, batch[n]);
      batch[n].decisions = draw.decisions;
    });
    for (const CheckReport& report : batch) total.add(report);
  }
  return total;
}

}  // namespace skerry::cases

#pragma once

// The table of kernel cases. One row both cross-checks a kernel and times it: the tests,
// `skerry check` and the benchmarks all read it, each over every target.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "experiments/cases/random.hpp"
#include "skerry/execution.hpp"

namespace skerry::cases {

/// One run of a job.
struct Call {
  /// At least the job's capacity, aligned to 8 bytes and no more.
  std::span<std::byte> out;
  Execution execution;
  /// Added to the seed. Benchmarks vary it, since a repeated seed trains the branch predictor.
  std::uint32_t variation = 0;

  template <class T>
  [[nodiscard]] std::span<T> as(std::size_t count) const {
    return {reinterpret_cast<T*>(out.data()), count};
  }

  [[nodiscard]] Seed vary(Seed seed) const { return {seed.value() + variation, seed.kind()}; }
};

struct Output {
  /// Nothing after these may be touched.
  std::size_t bytes;
  /// What a benchmark counts, such as points or pixels.
  std::size_t items;
};

/// A call on the public API with its inputs made.
struct Job {
  /// Enough to tell the inputs in a report.
  std::string label;
  std::size_t capacity;
  std::function<Output(const Call&)> run;
  /// False if the reference would take too long. Targets are then compared with each other.
  bool reference_is_quick = true;
};

/// A large job with random inputs, for checks at scale.
struct Draw {
  Job job;
  /// How many choices its result rests on, or fewer. docs/architecture.md says which are counted.
  double decisions;
};

enum class Size : std::uint8_t {
  small,
  /// Worth timing on several threads too.
  large,
  /// As large, but too slow for the regression gates, which run each workload many times.
  huge,
};

struct Workload {
  std::string name;
  std::function<Job()> make;
  Size size = Size::small;
  bool reference_is_quick = true;
};

struct KernelCase {
  /// The folder under kernels/.
  std::string family;
  std::string name;
  /// The inputs to cross-check: the awkward ones, and some drawn at random.
  std::function<std::vector<Job>(Random&)> trials;
  std::vector<Workload> workloads;
  /// Every kernel without a tolerance has one.
  std::function<Draw(Random&)> draw{};
  /// If above 0, the output is numbers of this many bytes each, and may differ from the reference's
  /// by this much times the larger of 1 and their size. Targets must still agree bit for bit.
  double tolerance = 0;
  std::size_t number_bytes = sizeof(double);

  /// FAMILY/KERNEL/WORKLOAD, as benchmarks and gates name it.
  [[nodiscard]] std::string path(const Workload& workload) const {
    return family + '/' + name + '/' + workload.name;
  }
};

const std::vector<KernelCase>& kernel_cases();

std::vector<KernelCase> hash_cases();
std::vector<KernelCase> partition_cases();
std::vector<KernelCase> noise_cases();
std::vector<KernelCase> point_cases();
std::vector<KernelCase> disk_cases();
std::vector<KernelCase> measure_cases();

/// Trials take every length up to this: past twice the widest vector, even in 16-bit lanes.
inline constexpr std::size_t kEveryLengthUpTo = 70;
/// Near the limit on coordinates.
inline constexpr double kFarCells = 2e9;

std::string describe(Seed seed);

}  // namespace skerry::cases

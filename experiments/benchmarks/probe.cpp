// What scripts/perf-gate runs, on the workloads of the table of cases.
//
//   skerry-probe key          the compiler, Highway version and target, which counts depend on
//   skerry-probe list         the names of the timed cases
//   skerry-probe time NAME    one row of CSV: the name, and nanoseconds an item
//   skerry-probe count        runs each one-thread case in counted_run(), and prints its name

#include <fmt/format.h>
#include <hwy/highway.h>

#include <algorithm>
#include <ctime>
#include <limits>
#include <string>
#include <vector>

#include "experiments/cases/cases.hpp"
#include "kernels/core/scratch.hpp"

namespace skerry::cases {

/// Callgrind counts inside this function, which it finds by name.
extern "C" [[gnu::noinline]] std::size_t counted_run(const Job& job, const Call& call) {
  return job.run(call).items;
}

namespace {

struct Probe {
  std::string name;
  const Workload* workload;
  int threads;
};

std::vector<Probe> probes() {
  std::vector<Probe> all;
  for (const KernelCase& kernel : kernel_cases()) {
    for (const Workload& workload : kernel.workloads) {
      if (workload.size == Size::huge) continue;
      all.push_back({kernel.path(workload), &workload, 1});
      if (workload.size == Size::large)
        all.push_back({kernel.path(workload) + "/threads:all", &workload, kAllCores});
    }
  }
  return all;
}

/// Makes the job, and warms it with one run.
class Ready {
 public:
  explicit Ready(const Probe& probe)
      : job(probe.workload->make()),
        call{{buffer.get(job.capacity), job.capacity}, {probe.threads}} {
    job.run(call);
  }

  Scratch<std::byte> buffer;
  Job job;
  Call call;
};

/// The best of several batches. One thread is timed by its CPU time, which stops while another
/// process has the core.
double nanoseconds_each(const Probe& probe) {
  constexpr double kShortestBatch = 1e5;
  constexpr double kShortestTotal = 1e6;
  const auto now = [&] {
    timespec time{};
    clock_gettime(probe.threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
  };
  Ready ready(probe);
  double best = std::numeric_limits<double>::infinity();
  double total = 0;
  for (int runs = 1, batches = 0; batches < 2 || total < kShortestTotal;) {
    std::size_t items = 0;
    const double start = now();
    for (int run = 0; run < runs; ++run) {
      ++ready.call.variation;
      items += ready.job.run(ready.call).items;
    }
    const double taken = now() - start;
    if (taken < kShortestBatch) {
      runs *= 2;
      continue;
    }
    best = std::min(best, taken / static_cast<double>(items));
    total += taken;
    ++batches;
  }
  return best;
}

int run(const std::string& command, const std::string& name) {
  if (command == "key") {
    fmt::print("{}_highway-{}.{}.{}_{}\n", SKERRY_COMPILER, HWY_MAJOR, HWY_MINOR, HWY_PATCH,
               Target().name());
    return 0;
  }
  bool ran = false;
  for (const Probe& probe : probes()) {
    if (command == "list") {
      fmt::print("{}\n", probe.name);
    } else if (command == "time" && probe.name == name) {
      fmt::print("{},{:.6g}\n", probe.name, nanoseconds_each(probe));
    } else if (command == "count" && probe.threads == 1) {
      const Ready ready(probe);
      // Through a pointer, so that the compiler calls it and not a copy under another name.
      auto* volatile call_counted = counted_run;
      call_counted(ready.job, ready.call);
      fmt::print("{}\n", probe.name);
    } else {
      continue;
    }
    ran = true;
  }
  if (!ran) fmt::print(stderr, "usage: skerry-probe key | list | time NAME | count\n");
  return ran ? 0 : 2;
}

}  // namespace
}  // namespace skerry::cases

int main(int argc, char** argv) {
  return skerry::cases::run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
}

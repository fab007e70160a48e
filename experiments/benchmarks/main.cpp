#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "experiments/benchmarks/timing.hpp"

namespace skerry::benchmarks {
namespace {

void add_kernel_cases() {
  for (const cases::KernelCase& kernel : cases::kernel_cases()) {
    for (const cases::Workload& workload : kernel.workloads) {
      const std::string path = kernel.path(workload);
      const auto add = [&](Target target, int threads) {
        add_benchmark(fmt::format("{}/{}/threads:{}", path, target.name(),
                                  threads == kAllCores ? "all" : "1"),
                      workload.make, {threads, target});
      };
      if (workload.reference_is_quick) add(Target::reference(), 1);
      for (const Target target : Target::supported()) {
        add(target, 1);
        if (workload.size != cases::Size::small) add(target, kAllCores);
      }
      if (kernel.family != "measures") add_fill_floor(path, workload.make);
    }
  }
}

}  // namespace
}  // namespace skerry::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  skerry::benchmarks::add_kernel_cases();
  skerry::benchmarks::add_sizes();
#ifdef SKERRY_HAVE_XXHASH
  skerry::benchmarks::add_xxhash_peer();
#endif
#ifdef SKERRY_HAVE_GSL
  skerry::benchmarks::add_gsl_peer();
#endif
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

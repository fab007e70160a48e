#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstring>

#include "experiments/benchmarks/timing.hpp"
#include "kernels/core/scratch.hpp"

namespace skerry::benchmarks {

void add_benchmark(const std::string& name, const std::function<cases::Job()>& make,
                   const Execution& execution) {
  const auto run = [=](benchmark::State& state) {
    const cases::Job job = make();
    Scratch<std::byte> buffer;
    cases::Call call{{buffer.get(job.capacity), job.capacity}, execution};
    // Scratch memory and threads are made on the first call. A slow job hides that anyway.
    if (!execution.target.is_reference()) job.run(call);
    std::size_t items = 0;
    for ([[maybe_unused]] const auto repeat : state) {
      ++call.variation;
      items += job.run(call).items;
      benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(items));
  };
#ifndef __clang_analyzer__  // It cannot see that the library keeps what it registers.
  auto* registered = benchmark::RegisterBenchmark(name.c_str(), run);
  if (execution.threads != 1) registered->UseRealTime();
#else
  static_cast<void>(name);
  static_cast<void>(run);
#endif
}

namespace {

/// Writes as many bytes as the workload does, and nothing else: the floor under its time.
cases::Job fill_job(const cases::Workload& workload) {
  const cases::Job real = workload.make();
  Scratch<std::byte> buffer;
  const cases::Output output = real.run({{buffer.get(real.capacity), real.capacity}, {}});
  return {"", output.bytes, [output](const cases::Call& call) {
            std::memset(call.out.data(), static_cast<int>(call.variation), output.bytes);
            return output;
          }};
}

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
      if (kernel.family != "measures")
        add_benchmark(path + "/any/fill", [&] { return fill_job(workload); }, {});
    }
  }
}

}  // namespace
}  // namespace skerry::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  skerry::benchmarks::add_kernel_cases();
#ifdef SKERRY_HAVE_XXHASH
  skerry::benchmarks::add_xxhash_peer();
#endif
#ifdef SKERRY_HAVE_GSL
  skerry::benchmarks::add_gsl_peer();
#endif
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

#include "experiments/benchmarks/timing.hpp"

#include <benchmark/benchmark.h>

#include <cstring>
#include <memory>

#include "kernels/core/scratch.hpp"

namespace skerry::benchmarks {

void add_benchmark(const std::string& name, const std::function<cases::Job()>& make,
                   const Execution& execution, Runs runs) {
  const auto run = [=,
                    is_warm = std::make_shared<bool>(runs == Runs::one)](benchmark::State& state) {
    const cases::Job job = make();
    Scratch<std::byte> buffer;
    cases::Call call{{buffer.get(job.capacity), job.capacity}, execution};
    // Scratch memory and threads are made on the first call, which a slow job hides.
    if (!execution.target.is_reference() && !*is_warm) job.run(call);
    *is_warm = true;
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
  if (runs == Runs::one) registered->Repetitions(1);
#else
  static_cast<void>(name);
  static_cast<void>(run);
#endif
}

void add_fill_floor(const std::string& workload, const std::function<cases::Job()>& make) {
  const auto make_fill = [make, output = std::make_shared<cases::Output>()]() -> cases::Job {
    if (output->items == 0) {
      const cases::Job real = make();
      Scratch<std::byte> buffer;
      *output = real.run({{buffer.get(real.capacity), real.capacity}, {kAllCores}});
    }
    return {"", output->bytes, [written = *output](const cases::Call& call) {
              std::memset(call.out.data(), static_cast<int>(call.variation), written.bytes);
              return written;
            }};
  };
  add_benchmark(workload + "/any/fill", make_fill, {});
}

}  // namespace skerry::benchmarks

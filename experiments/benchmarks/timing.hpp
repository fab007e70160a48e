#pragma once

#include <functional>
#include <string>

#include "experiments/cases/cases.hpp"

namespace skerry::benchmarks {

/// A job that can take seconds needs neither a warm-up nor repetitions.
enum class Runs : std::uint8_t { several, one };

/// Registers a benchmark, named FAMILY/KERNEL/WORKLOAD/TARGET/WHO. It is made only if it runs,
/// writes to a buffer that is already touched, and has a new seed at every repeat.
void add_benchmark(const std::string& name, const std::function<cases::Job()>& make,
                   const Execution& execution, Runs runs = Runs::several);

/// Registers one that writes as many bytes as the job does, and nothing else: the floor under its
/// time.
void add_fill_floor(const std::string& workload, const std::function<cases::Job()>& make);

/// Every feature at every size, in the family "sizes".
void add_sizes();

/// The peers that the system had when this was built.
void add_xxhash_peer();
void add_gsl_peer();

}  // namespace skerry::benchmarks

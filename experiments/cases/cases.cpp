#include "experiments/cases/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace skerry::cases {

const std::vector<KernelCase>& kernel_cases() {
  static const std::vector<KernelCase> table = [] {
    std::vector<KernelCase> all;
    for (const auto family :
         {hash_cases, partition_cases, noise_cases, point_cases, disk_cases, measure_cases}) {
      std::ranges::move(family(), std::back_inserter(all));
    }
    return all;
  }();
  return table;
}

std::string describe(Seed seed) {
  return fmt::format("seed {} ({})", seed.value(),
                     seed.kind() == HashKind::mixed ? "mixed" : "smallxx");
}

}  // namespace skerry::cases

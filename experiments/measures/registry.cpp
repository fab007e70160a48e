#include "experiments/measures/registry.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "experiments/measures/statistics.hpp"

namespace skerry::harness {

const Registry& registry() {
  static const Registry tables = [] {
    Registry all;
    for (const auto add : {add_point_family, add_partition_family, add_coast_family,
                           add_noise_family, add_hash_family})
      add(all);
    return all;
  }();
  return tables;
}

double nanoseconds_each(const std::function<std::size_t(std::uint32_t)>& work) {
  using Clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  constexpr int kBatches = 5;
  double best = std::numeric_limits<double>::infinity();
  std::uint32_t repeat = 0;
  const Clock::time_point deadline = Clock::now() + 2s;
  for (int batch = 0; batch < kBatches && (batch < 2 || Clock::now() < deadline); ++batch) {
    const Clock::time_point start = Clock::now();
    std::size_t items = 0;
    while (items += work(repeat++), Clock::now() - start < 5ms) continue;
    const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
    if (items == 0) return kUndefined;
    best = std::min(best, taken.count() / static_cast<double>(items));
  }
  return best;
}

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t so_far) {
  for (const std::byte byte : bytes)
    so_far = (so_far ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
  return so_far;
}

}  // namespace skerry::harness

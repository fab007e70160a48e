// XXH32 of three words, inlined and left to the compiler to vectorise for each instruction set.

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include <array>

#include "experiments/benchmarks/timing.hpp"
#include "kernels/core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "experiments/benchmarks/xxhash_peer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::benchmarks::HWY_NAMESPACE {

HWY_INLINE std::uint32_t xxh32(std::uint32_t seed, std::uint32_t a, std::uint32_t b) {
  const std::array<std::uint32_t, 3> words{a, b, 1};
  return XXH32(words.data(), sizeof(words), seed);
}

HWY_FLATTEN void xxh32_keys(std::uint32_t seed, const std::uint32_t* HWY_RESTRICT a,
                            const std::uint32_t* HWY_RESTRICT b, std::uint32_t* HWY_RESTRICT out,
                            std::size_t count) {
  for (std::size_t n = 0; n < count; ++n) out[n] = xxh32(seed, a[n], b[n]);
}

HWY_FLATTEN void xxh32_grid(std::uint32_t seed, std::uint32_t side, std::uint32_t* out) {
  for (std::uint32_t j = 0; j < side; ++j, out += side) {
    for (std::uint32_t i = 0; i < side; ++i) out[i] = xxh32(seed, i, j);
  }
}

}  // namespace skerry::benchmarks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry::benchmarks {
namespace {

HWY_EXPORT(xxh32_keys);
HWY_EXPORT(xxh32_grid);

cases::Job keys_job(std::size_t count) {
  std::vector<std::uint32_t> keys(2 * count);
  cases::Random random(0);
  for (std::uint32_t& key : keys) key = random.bits();
  return {"", 4 * count, [=](const cases::Call& call) -> cases::Output {
            SKERRY_KERNEL(call.execution.target, xxh32_keys)
            (call.variation, keys.data(), &keys[count], call.as<std::uint32_t>(count).data(),
             count);
            return {4 * count, count};
          }};
}

cases::Job grid_job(std::uint32_t side) {
  const std::size_t count = std::size_t{side} * side;
  return {"", 4 * count, [=](const cases::Call& call) -> cases::Output {
            SKERRY_KERNEL(call.execution.target, xxh32_grid)
            (call.variation, side, call.as<std::uint32_t>(count).data());
            return {4 * count, count};
          }};
}

}  // namespace

void add_xxhash_peer() {
  for (const Target target : Target::supported()) {
    const auto add = [&](const char* workload, const std::function<cases::Job()>& make) {
      add_benchmark(fmt::format("hash/{}/{}/peer:XXH32", workload, target.name()), make,
                    {1, target});
    };
    add("hash_keys/smallxx_2k", [] { return keys_job(2048); });
    add("hash_keys/smallxx_128k", [] { return keys_job(1 << 17); });
    add("hash_grid/64x64", [] { return grid_job(64); });
    add("hash_grid/1024x1024", [] { return grid_job(1024); });
  }
}

}  // namespace skerry::benchmarks
#endif

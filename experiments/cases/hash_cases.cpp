#include <fmt/format.h>

#include "experiments/cases/cases.hpp"
#include "skerry/hash.hpp"

namespace skerry::cases {
namespace {

Job keys_job(Seed seed, std::size_t count, Random& random) {
  std::vector<std::int32_t> a(count);
  std::vector<std::int32_t> b(count);
  for (std::size_t n = 0; n < count; ++n) {
    a[n] = static_cast<std::int32_t>(random.bits());
    b[n] = static_cast<std::int32_t>(random.bits());
  }
  const std::size_t bytes = count * sizeof(std::uint32_t);
  return {fmt::format("{} keys, {}", count, describe(seed)), bytes,
          [=, salt = random.bits()](const Call& call) -> Output {
            hash_keys(call.vary(seed), a, b, salt, call.as<std::uint32_t>(count), call.execution);
            return {bytes, count};
          }};
}

std::vector<Job> keys_trials(Random& random) {
  std::vector<Job> jobs;
  for (const HashKind kind : {HashKind::mixed, HashKind::smallxx}) {
    for (std::size_t count = 0; count <= kEveryLengthUpTo; ++count) {
      jobs.push_back(keys_job({random.bits(), kind}, count, random));
    }
    jobs.push_back(keys_job({random.bits(), kind}, 200'003, random));
  }
  return jobs;
}

Job grid_job(Seed seed, const Window& window, std::size_t stride, std::uint32_t salt) {
  const std::size_t length = window.height * stride;
  return {fmt::format("{}x{} at {},{}, stride {}, {}", window.width, window.height, window.i,
                      window.j, stride, describe(seed)),
          length * sizeof(std::uint32_t), [=](const Call& call) -> Output {
            hash_grid(call.vary(seed), window, salt, call.as<std::uint32_t>(length), stride,
                      call.execution);
            return {length * sizeof(std::uint32_t), window.width * window.height};
          }};
}

std::vector<Job> grid_trials(Random& random) {
  const auto origin = [&] {
    return random.one_of<std::int64_t>({0, 1LL << 31, 1LL << 32, -2'000'000'000, 1LL << 52}) -
           random.integer(0, 40);
  };
  std::vector<Job> jobs;
  const auto add = [&](std::size_t width, std::size_t height) {
    const Window window{origin(), origin(), width, height};
    const std::size_t stride = width + random.integer<std::size_t>(0, 3);
    const Seed seed = random.seed();
    jobs.push_back(grid_job(seed, window, stride, random.bits()));
  };
  for (std::size_t width = 0; width <= kEveryLengthUpTo; ++width) add(width, 1 + width % 4);
  add(5, 0);
  add(2051, 101);
  return jobs;
}

Draw draw_keys(Random& random) {
  const auto count = random.integer<std::size_t>(1, 200'000);
  const Seed seed = random.seed();
  return {keys_job(seed, count, random), static_cast<double>(count)};
}

Draw draw_grid(Random& random) {
  const Window window{random.integer(-(1LL << 40), 1LL << 40),
                      random.integer(-(1LL << 40), 1LL << 40), random.integer<std::size_t>(1, 2000),
                      random.integer<std::size_t>(1, 200)};
  const Seed seed = random.seed();
  return {grid_job(seed, window, window.width, random.bits()),
          static_cast<double>(window.width * window.height)};
}

Workload keys_workload(const char* name, HashKind kind, std::size_t count) {
  return {name,
          [=] {
            Random random(0);
            return keys_job({0, kind}, count, random);
          },
          count > 100'000 ? Size::large : Size::small};
}

}  // namespace

std::vector<KernelCase> hash_cases() {
  return {
      {"hash",
       "hash_keys",
       keys_trials,
       {keys_workload("smallxx_2k", HashKind::smallxx, 2048),
        keys_workload("smallxx_128k", HashKind::smallxx, 1 << 17),
        keys_workload("mixed_2k", HashKind::mixed, 2048)},
       draw_keys},
      {"hash",
       "hash_grid",
       grid_trials,
       {{"64x64",
         [] {
           return grid_job(0, {-7, 3, 64, 64}, 64, 1);
         }},
        {"1024x1024",
         [] {
           return grid_job(0, {-7, 3, 1024, 1024}, 1024, 1);
         },
         Size::large}},
       draw_grid},
  };
}

}  // namespace skerry::cases

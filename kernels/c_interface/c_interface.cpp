// skerry.h. Each function converts its arguments, calls the C++ API, and turns what that throws
// into a status.

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <string>
#include <utility>

#include "kernels/core/limits.hpp"
#include "kernels/core/refusals.hpp"
#include "skerry/skerry.h"
#include "skerry/skerry.hpp"

// NOLINTBEGIN(readability-identifier-naming): the C names.
struct skerry_partition : skerry::Partition {};
struct skerry_noise : skerry::Noise {};
struct skerry_sampler : skerry::Sampler {};
// NOLINTEND(readability-identifier-naming)

namespace skerry {
namespace {

/// Of a fixed size, so that reporting cannot itself fail.
thread_local std::array<char, 512> last_error{};

struct Stopped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

skerry_status failure(skerry_status status, std::string_view reason) {
  last_error[reason.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return status;
}

template <class Call>
skerry_status guarded(Call call) noexcept {
  try {
    call();
    return SKERRY_OK;
  } catch (const NoRoom& error) {
    return failure(SKERRY_TOO_SMALL, error.what());
  } catch (const NoMemory& error) {
    return failure(SKERRY_OUT_OF_MEMORY, error.what());
  } catch (const Error& error) {
    return failure(SKERRY_BAD_ARGUMENT, error.what());
  } catch (const Stopped& error) {
    return failure(SKERRY_STOPPED, error.what());
  } catch (const std::bad_alloc&) {
    return failure(SKERRY_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return failure(SKERRY_INTERNAL_ERROR, error.what());
  } catch (...) {
    return failure(SKERRY_INTERNAL_ERROR, "an unknown exception");
  }
}

template <class T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string(name) + " is NULL");
  return *pointer;
}

/// The C structs have the layout of the C++ ones.
template <class Ours, class Theirs>
std::span<Ours> buffer(Theirs* data, std::size_t count, const char* name) {
  static_assert(std::pair(sizeof(Ours), alignof(Ours)) ==
                std::pair(sizeof(Theirs), alignof(Theirs)));
  if (count == 0) return {};
  if (count > PTRDIFF_MAX / sizeof(Ours))
    throw Error(std::string(name) + " is said to be longer than memory");
  return {reinterpret_cast<Ours*>(&given(data, name)), count};
}

Seed seed_of(skerry_seed seed) {
  require_within("hash", seed.hash, SKERRY_HASH_MIXED, SKERRY_HASH_SMALLXX);
  return {seed.value, static_cast<HashKind>(seed.hash)};
}

Execution execution_of(const skerry_execution* execution) {
  if (execution == nullptr) return {};
  return {execution->threads,
          execution->target == nullptr ? Target() : Target::named(execution->target)};
}

std::optional<Period> period_of(std::int64_t columns, std::int64_t rows) {
  return columns == 0 && rows == 0 ? std::nullopt : std::optional(Period{columns, rows});
}

std::optional<double> unless_zero(double value) {
  return value == 0 ? std::nullopt : std::optional(value);
}

void require_go_on(std::int32_t result, const char* name) {
  if (result != 0)
    throw Stopped(std::string("the ") + name + " function gave " + std::to_string(result));
}

void add_field_and_mask(const skerry_sampler_params& from, SamplerParams& to) {
  if (from.field_noise != nullptr && from.field != nullptr)
    throw Error("give field_noise or field, not both");
  if (from.field_noise != nullptr) to.field = noise_field(*from.field_noise);
  if (from.field != nullptr) {
    to.field = [call = from.field, user = from.user](const Window& nodes, double step,
                                                     std::span<float> out) {
      const auto window = std::bit_cast<skerry_window>(nodes);
      require_go_on(call(user, &window, step, out.data()), "field");
    };
  }
  if (from.mask != nullptr) {
    to.mask = [call = from.mask, user = from.user](std::span<const Point> places,
                                                   std::span<std::uint8_t> allowed) {
      require_go_on(call(user, reinterpret_cast<const skerry_point*>(places.data()), places.size(),
                         allowed.data()),
                    "mask");
    };
  }
  if (from.mask_noise == nullptr && from.sea_level != 0) throw Error("sea_level needs mask_noise");
  if (from.mask_noise != nullptr)
    to.mask = both(to.mask, noise_mask(*from.mask_noise, from.sea_level));
}

void add_kinds(const skerry_sampler_params& from, SamplerParams& to) {
  if (from.kind_count > kMaxKinds)
    throw Error("kind_count must be at most " + std::to_string(kMaxKinds));
  for (const skerry_region_kind& kind :
       buffer<const skerry_region_kind>(from.kinds, from.kind_count, "kinds")) {
    require_within("a kind's fill", kind.fill, SKERRY_FILL_NONE, SKERRY_FILL_MAXIMAL);
    to.kinds.push_back({static_cast<Fill>(kind.fill), unless_zero(kind.radius)});
  }
  if (from.kind_of == nullptr) return;
  to.kind_of = [call = from.kind_of, user = from.user](Cell root) {
    std::size_t kind = 0;
    require_go_on(call(user, {root.i, root.j}, &kind), "kind_of");
    return kind;
  };
}

template <class Handle, class Make>
skerry_status create(Handle** out, Make make) {
  return guarded([&] {
    given(out, "out") = nullptr;
    *out = new Handle{make()};
  });
}

template <class Item, class Theirs>
skerry_status sample(const skerry_sampler* handle, skerry_box edges, Theirs* data,
                     std::size_t capacity, std::size_t* count, const skerry_execution* how) {
  return guarded([&] {
    given(count, "count") = 0;
    const Sampler& sampler = given(handle, "sampler");
    const auto box = std::bit_cast<Box>(edges);
    const std::span<Item> out = buffer<Item>(data, capacity, "the buffer");
    try {
      if constexpr (std::is_same_v<Item, Disc>) {
        *count = sampler.generate_discs(box, out, execution_of(how));
      } else {
        *count = sampler.generate(box, out, execution_of(how));
      }
    } catch (const NoRoom&) {
      std::size_t total = 0;
      sampler.stream(
          box, [&](std::span<const Point> points) { total += points.size(); }, execution_of(how));
      *count = total;
      throw NoRoom("the box has " + std::to_string(*count) +
                   " points, and the buffer has room for " + std::to_string(capacity));
    }
  });
}

}  // namespace
}  // namespace skerry

using namespace skerry;

const char* skerry_last_error() { return last_error.data(); }
const char* skerry_version() { return SKERRY_VERSION; }
const char* skerry_target() { return Target().name().data(); }

skerry_partition_params skerry_partition_defaults() {
  const PartitionParams params;
  return {{}, params.depth, params.layer, params.cell, 0, 0};
}

skerry_status skerry_partition_create(const skerry_partition_params* params,
                                      skerry_partition** out) {
  return create(out, [&] {
    const skerry_partition_params& p = given(params, "params");
    return Partition({.seed = seed_of(p.seed),
                      .depth = p.depth,
                      .cell = p.cell,
                      .layer = p.layer,
                      .period = period_of(p.period_columns, p.period_rows)});
  });
}

void skerry_partition_destroy(skerry_partition* partition) { delete partition; }

skerry_status skerry_partition_roots(const skerry_partition* partition, const skerry_point* points,
                                     size_t count, skerry_cell* roots, uint8_t* stop_layers,
                                     const skerry_execution* execution) {
  return guarded([&] {
    const auto in = buffer<const Point>(points, count, "points");
    const auto out = buffer<Cell>(roots, count, "roots");
    if (stop_layers == nullptr)
      return given(partition, "partition").roots(in, out, execution_of(execution));
    given(partition, "partition")
        .roots_adaptive(in, out, {stop_layers, count}, execution_of(execution));
  });
}

skerry_status skerry_partition_raster(const skerry_partition* partition, skerry_window window,
                                      double step, uint32_t* labels, size_t capacity, size_t stride,
                                      const skerry_execution* execution) {
  return guarded([&] {
    given(partition, "partition")
        .raster(std::bit_cast<Window>(window), step,
                buffer<std::uint32_t>(labels, capacity, "labels"), stride, execution_of(execution));
  });
}

skerry_status skerry_partition_distances(const skerry_partition* partition,
                                         const skerry_point* points, size_t count,
                                         skerry_site_distances* distances,
                                         const skerry_execution* execution) {
  return guarded([&] {
    given(partition, "partition")
        .distances(buffer<const Point>(points, count, "points"),
                   buffer<SiteDistances>(distances, count, "distances"), execution_of(execution));
  });
}

skerry_status skerry_partition_root_of(const skerry_partition* partition, uint32_t label,
                                       skerry_point place, skerry_cell* root) {
  return guarded([&] {
    given(root, "root") = std::bit_cast<skerry_cell>(
        given(partition, "partition").root_of(label, {place.x, place.y}));
  });
}

skerry_status skerry_partition_site(const skerry_partition* partition, skerry_cell root,
                                    skerry_point* site) {
  return guarded([&] {
    given(site, "site") =
        std::bit_cast<skerry_point>(given(partition, "partition").site({root.i, root.j}));
  });
}

skerry_noise_params skerry_noise_defaults() {
  const NoiseParams p;
  return {{}, p.cell, 2, p.octaves, p.samples, p.ratio, p.softness, p.bias, p.range, 0, 0};
}

skerry_status skerry_noise_create(const skerry_noise_params* params, skerry_noise** out) {
  return create(out, [&] {
    const skerry_noise_params& p = given(params, "params");
    require_within("stack", p.stack, 2, 3);
    return Noise({seed_of(p.seed), p.cell, p.stack == 2 ? Stack::two_by_two : Stack::three_by_three,
                  period_of(p.period_columns, p.period_rows), p.octaves, p.ratio, p.softness,
                  p.samples, p.bias, p.range});
  });
}

void skerry_noise_destroy(skerry_noise* noise) { delete noise; }

skerry_status skerry_noise_values(const skerry_noise* noise, const skerry_point* points,
                                  size_t count, float* values, const skerry_execution* execution) {
  return guarded([&] {
    given(noise, "noise")
        .values(buffer<const Point>(points, count, "points"),
                buffer<float>(values, count, "values"), execution_of(execution));
  });
}

skerry_status skerry_noise_raster(const skerry_noise* noise, skerry_window window, double step,
                                  float* values, size_t capacity, size_t stride,
                                  const skerry_execution* execution) {
  return guarded([&] {
    given(noise, "noise")
        .raster(std::bit_cast<Window>(window), step, buffer<float>(values, capacity, "values"),
                stride, execution_of(execution));
  });
}

skerry_sampler_params skerry_sampler_defaults() {
  const SamplerParams from;
  skerry_sampler_params params{};
  params.rounds = from.rounds;
  params.candidates = from.candidates;
  params.tries = from.tries;
  params.steps = from.steps;
  params.throws = from.throws;
  params.field_samples = from.field_samples;
  params.cell = from.cell;
  params.depth = from.depth;
  return params;
}

skerry_status skerry_sampler_create(const char* method, const skerry_sampler_params* params,
                                    skerry_sampler** out) {
  static_assert(SKERRY_ALL_ROUNDS == kAllRounds);
  return create(out, [&] {
    const skerry_sampler_params& p = given(params, "params");
    SamplerParams ours{.seed = seed_of(p.seed),
                       .radius = unless_zero(p.radius),
                       .density = unless_zero(p.density),
                       .rounds = p.rounds,
                       .candidates = p.candidates,
                       .tries = p.tries,
                       .steps = p.steps,
                       .throws = p.throws,
                       .torus = p.torus != 0,
                       .radius_max = unless_zero(p.radius_max),
                       .field_samples = p.field_samples,
                       .cell = p.cell,
                       .depth = p.depth};
    add_field_and_mask(p, ours);
    add_kinds(p, ours);
    return Sampler(&given(method, "method"), ours);
  });
}

void skerry_sampler_destroy(skerry_sampler* sampler) { delete sampler; }

skerry_status skerry_sampler_max_points(const skerry_sampler* sampler, skerry_box box,
                                        size_t* count) {
  return guarded([&] {
    given(count, "count") = given(sampler, "sampler").max_points(std::bit_cast<Box>(box));
  });
}

skerry_status skerry_sampler_points(const skerry_sampler* sampler, skerry_box box,
                                    skerry_point* points, size_t capacity, size_t* count,
                                    const skerry_execution* execution) {
  return sample<Point>(sampler, box, points, capacity, count, execution);
}

skerry_status skerry_sampler_discs(const skerry_sampler* sampler, skerry_box box,
                                   skerry_disc* discs, size_t capacity, size_t* count,
                                   const skerry_execution* execution) {
  return sample<Disc>(sampler, box, discs, capacity, count, execution);
}

skerry_status skerry_hash_key(skerry_seed seed, int64_t a, int64_t b, uint32_t salt,
                              uint32_t* bits) {
  return guarded([&] { given(bits, "bits") = hash_key(seed_of(seed), a, b, salt); });
}

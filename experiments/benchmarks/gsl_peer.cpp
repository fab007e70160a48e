// GSL is under the GPL, so only the benchmarks link it.

#define HAVE_INLINE
#include <fmt/format.h>
#include <gsl/gsl_qrng.h>

#include <memory>

#include "experiments/benchmarks/timing.hpp"

namespace skerry::benchmarks {
namespace {

cases::Job sequence_job(const gsl_qrng_type* type, std::size_t count) {
  const std::shared_ptr<gsl_qrng> generator(gsl_qrng_alloc(type, 2), gsl_qrng_free);
  return {"", count * sizeof(Point), [=](const cases::Call& call) -> cases::Output {
            gsl_qrng_init(generator.get());
            for (Point& point : call.as<Point>(count)) gsl_qrng_get(generator.get(), &point.x);
            return {count * sizeof(Point), count};
          }};
}

}  // namespace

void add_gsl_peer() {
  const auto add = [](const char* workload, const gsl_qrng_type* type, std::size_t count) {
    add_benchmark(fmt::format("points/{}/any/peer:GSL", workload),
                  [=] { return sequence_job(type, count); }, {});
  };
  add("halton/256", gsl_qrng_halton, 256);
  add("halton/64k", gsl_qrng_halton, 1 << 16);
  add("sobol/256", gsl_qrng_sobol, 256);
  add("sobol/64k", gsl_qrng_sobol, 1 << 16);
}

}  // namespace skerry::benchmarks

#include "reference/sequences.hpp"

#include <algorithm>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/points/method.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/sequences.cpp"
#include <hwy/foreach_target.h>

#include "kernels/points/sequences-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(write_random);
HWY_EXPORT(write_halton);
HWY_EXPORT(write_sobol);
HWY_EXPORT(write_owen);

constexpr std::size_t kPointsPerTask = 64 * HWY_NAMESPACE::kRun;

using Kernel = void(Seed, const Box&, std::size_t first, std::size_t count, Point* out);

template <class UnitPoint>
void generate_sequence(const Request& request, PointSink& sink, Kernel& kernel,
                       UnitPoint unit_point) {
  const auto total = static_cast<std::size_t>(counted_points(request));
  for (std::size_t first = 0; first < total; first += kMaxPiecePoints) {
    const std::size_t count = std::min(kMaxPiecePoints, total - first);
    sink.append(count, [&](Point* out) {
      parallel_ranges(count, kPointsPerTask, request.execution,
                      [&](std::size_t begin, std::size_t end) {
                        if (!request.execution.target.is_reference()) {
                          return kernel(request.params.seed, request.box, first + begin,
                                        end - begin, out + begin);
                        }
                        for (std::size_t n = begin; n < end; ++n) {
                          out[n] = reference::map_to_box(
                              request.box, unit_point(static_cast<std::uint32_t>(first + n)));
                        }
                      });
    });
  }
}

void generate_random(const Request& request, PointSink& sink) {
  generate_sequence(
      request, sink, SKERRY_KERNEL(request.execution.target, write_random),
      [&](std::uint32_t n) { return reference::random_point(request.params.seed, n); });
}

void generate_halton(const Request& request, PointSink& sink) {
  const Point shift = reference::halton_shift(request.params.seed);
  generate_sequence(request, sink, SKERRY_KERNEL(request.execution.target, write_halton),
                    [&](std::uint32_t n) { return reference::halton_point(shift, n); });
}

void generate_sobol(const Request& request, PointSink& sink) {
  const reference::Digits shift = reference::sobol_shift(request.params.seed);
  generate_sequence(request, sink, SKERRY_KERNEL(request.execution.target, write_sobol),
                    [&](std::uint32_t n) { return reference::sobol_point(shift, n); });
}

void generate_owen(const Request& request, PointSink& sink) {
  const reference::Digits keys = reference::owen_keys(request.params.seed);
  generate_sequence(request, sink, SKERRY_KERNEL(request.execution.target, write_owen),
                    [&](std::uint32_t n) { return reference::owen_point(keys, n); });
}

}  // namespace

detail::Method random_method() {
  return {
      {.name = "random", .summary = "independent uniform points"}, counted_points, generate_random};
}

detail::Method halton_method() {
  return {
      {.name = "halton", .summary = "the Halton sequence in bases 2 and 3, shifted by the seed"},
      counted_points,
      generate_halton};
}

detail::Method sobol_method() {
  return {{.name = "sobol", .summary = "the Sobol' sequence, digitally shifted by the seed"},
          counted_points,
          generate_sobol};
}

detail::Method owen_method() {
  return {{.name = "owen", .summary = "the Sobol' sequence, with Owen's nested scrambling"},
          counted_points,
          generate_owen};
}

}  // namespace skerry
#endif

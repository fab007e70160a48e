#include <algorithm>
#include <cmath>
#include <string>

#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/core/refusals.hpp"
#include "kernels/core/scratch.hpp"
#include "kernels/points/method.hpp"
#include "reference/lattices.hpp"

namespace skerry {
namespace {

/// A new method is one file and one line here.
const std::vector<detail::Method>& methods() {
  static const std::vector<detail::Method> table = {
      grid_method(),       //
      hexagonal_method(),  //
      jittered_method(),   //
      random_method(),     //
      halton_method(),     //
      sobol_method(),      //
      owen_method(),       //
      darts_method(),      //
      bridson_method(),    //
      matern_method(),     //
      priority_method(),   //
      maximal_method(),    //
      variable_method(),   //
      regions_method(),    //
      lloyd_method(),      //
  };
  return table;
}

const detail::Method& find_method(std::string_view name) {
  for (const detail::Method& method : methods()) {
    if (method.info.name == name) return method;
  }
  std::string names;
  for (const detail::Method& method : methods()) {
    names += (names.empty() ? "" : ", ") + std::string(method.info.name);
  }
  throw Error("method '" + std::string(name) + "' is not one of " + names);
}

void refuse_foreign(const detail::Method& chosen, std::string_view option, bool is_given) {
  if (!is_given || std::ranges::count(chosen.info.options, option) > 0) return;
  std::string owners;
  for (const detail::Method& method : methods()) {
    if (std::ranges::count(method.info.options, option) > 0)
      owners += std::string(method.info.name) + ", ";
  }
  throw Error(std::string(option) + " is for " + owners + "not " + std::string(chosen.info.name));
}

constexpr double kDefaultDensity = 256;
/// Under the density * radius^2 of every method that has radii.
constexpr double kSparsestPacking = 0.45;

Request request_for(const Sampler& sampler, const Box& box, const Execution& execution) {
  return {sampler.params(), sampler.radius(), sampler.density(), box, execution};
}

void name_by_cell(const Request& request, const IdCells& cells, std::span<const Point> points,
                  Disc* out) {
  // In fixed point, which is cheaper than a floor, and good to 2^-20 cells.
  constexpr std::uint32_t kNearAnEdge = 1 << 14;
  const Point scale{0x1p32 / cells.size.x, 0x1p32 / cells.size.y};
  const double radius = request.radius;
  for (const Point point : points) {
    const auto x = static_cast<std::int64_t>(point.x * scale.x);
    const auto y = static_cast<std::int64_t>(point.y * scale.y);
    Cell cell{x >> 32, y >> 32};
    if (std::min(static_cast<std::uint32_t>(x + kNearAnEdge),
                 static_cast<std::uint32_t>(y + kNearAnEdge)) < 2 * kNearAnEdge &&
        cells.candidates > 0) {
      cell = reference::cell_of_hashed(request.params.seed, cells.size.x, cells.salt,
                                       cells.candidates, point);
    }
    *out++ = {point, radius, reference::cell_id(cell)};
  }
}

void run(const detail::Method& method, const Request& request, Sink<Point>& sink) {
  if (method.generate != nullptr) return method.generate(request, sink);
  method.generate_discs(request, [&](std::span<const Disc> discs) {
    sink.append(discs.size(),
                [&](Point* out) { std::ranges::transform(discs, out, &Disc::centre); });
  });
}

void run(const detail::Method& method, const Request& request, Sink<Disc>& sink) {
  if (method.generate == nullptr) {
    return method.generate_discs(request,
                                 [&](std::span<const Disc> discs) { sink.append_copy(discs); });
  }
  const bool by_cell = method.id_cells != nullptr && !request.params.torus;
  std::uint64_t index = 0;
  const auto widen = [&](std::size_t count, PointSink::Write write) {
    sink.append(count, [&](Disc* out) {
      Point* points = thread_workspace<Scratch<Point>>().get(count);
      write(points);
      if (by_cell) return name_by_cell(request, method.id_cells(request), {points, count}, out);
      for (const Point point : std::span(points, count)) *out++ = {point, request.radius, index++};
    });
  };
  PointSink widening(widen);
  method.generate(request, widening);
}

/// Calls take(count, write) for each piece of Points or Discs.
template <class Item, class Take>
void run(const detail::Method& method, const Request& request, const Take& take) {
  require_box(request.box);
  thread_count(request.execution);
  if (request.box.empty() || method.max_points(request) == 0) return;
  Sink<Item> sink(take);
  run(method, request, sink);
}

double most_points(const detail::Method& method, const Request& request) {
  require_box(request.box);
  return request.box.empty() ? 0 : method.max_points(request);
}

template <class Item>
std::size_t run_into(const detail::Method& method, const Request& request, std::span<Item> out) {
  std::size_t written = 0;
  run<Item>(method, request, [&](std::size_t count, auto write) {
    if (count > out.size() - written) {
      throw NoRoom("out has room for " + std::to_string(out.size()) +
                   " points, but this box needs up to " +
                   std::to_string(static_cast<std::size_t>(most_points(method, request))));
    }
    write(&out[written]);
    written += count;
  });
  return written;
}

template <class Item>
std::vector<Item> collect(const detail::Method& method, const Request& request) {
  // Where radii differ, the bound can be thousands of times the result. That is then refused at
  // once only if the greatest radius everywhere would give too many, and otherwise as it grows.
  const double most = most_points(method, request);
  const double greatest =
      method.info.has_radii ? request.params.radius_max.value_or(request.radius) : 0;
  const double sparsest = kSparsestPacking * (request.box.area() / greatest / greatest);
  require_memory("the result",
                 (method.info.has_radii ? std::min(most, sparsest) : most) * sizeof(Item));
  std::vector<Item> result;
  run<Item>(method, request, [&](std::size_t count, auto write) {
    // Most results come in one piece, which then gets an exact fit.
    if (const std::size_t size = result.size() + count;
        !result.empty() && size > result.capacity()) {
      const double room = method.info.has_radii ? 1.5 * static_cast<double>(size) : most;
      if (method.info.has_radii) require_memory("the result", 2 * room * sizeof(Item));
      result.reserve(static_cast<std::size_t>(room));
    }
    result.resize(result.size() + count);
    write(&result[result.size() - count]);
  });
  return result;
}

template <class Item>
void run_in_pieces(const detail::Method& method, const Request& request,
                   const std::function<void(std::span<const Item>)>& consume) {
  std::vector<Item> piece;
  run<Item>(method, request, [&](std::size_t count, auto write) {
    if (count > piece.size()) {
      // Pieces differ a little in size; the old buffer goes first so that two are never held.
      piece = std::vector<Item>();
      piece.resize(count + count / 64);
    }
    write(piece.data());
    consume({piece.data(), count});
  });
}

}  // namespace

std::vector<MethodInfo> sampler_methods() {
  std::vector<MethodInfo> infos;
  for (const detail::Method& method : methods()) infos.push_back(method.info);
  return infos;
}

Sampler::Sampler(std::string_view method, const SamplerParams& params)
    : method_(&find_method(method)), params_(params) {
  if (params.radius && params.density) throw Error("give radius or density, not both");
  if (params.radius) {
    radius_ = *params.radius;
    require_positive("radius", radius_);
    density_ = reference::density_of_radius(radius_);
    require_positive("the density that this radius gives", density_);
  } else {
    density_ = params.density.value_or(kDefaultDensity);
    require_positive("density", density_);
    radius_ = std::sqrt(reference::kPacking / density_);
    require_positive("the radius that this density gives", radius_);
  }
  if (params.rounds != kAllRounds) require_within("rounds", params.rounds, 1, kMaxRounds);
  require_within("candidates", params.candidates, 1, kMaxCandidates);
  require_within("tries", params.tries, 1, kMaxTries);
  require_within("steps", params.steps, 0, kMaxSteps);
  require_within("throws", params.throws, 1, kMaxThrows);
  // Ignoring any of these would give a set that only looks right.
  refuse_foreign(*method_, "torus", params.torus);
  refuse_foreign(*method_, "field", params.field != nullptr);
  refuse_foreign(*method_, "mask", params.mask != nullptr);
  refuse_foreign(*method_, "kinds", !params.kinds.empty() || params.kind_of != nullptr);
  if (method_->settle != nullptr) radius_ = method_->settle(params_, radius_);
}

const MethodInfo& Sampler::method() const { return method_->info; }

std::size_t Sampler::max_points(const Box& box) const {
  // The limits keep this under (4.2e9 + 3)^2, which is less than 2^64.
  return static_cast<std::size_t>(most_points(*method_, request_for(*this, box, {})));
}

std::size_t Sampler::generate(const Box& box, std::span<Point> out,
                              const Execution& execution) const {
  return run_into(*method_, request_for(*this, box, execution), out);
}

std::size_t Sampler::generate_discs(const Box& box, std::span<Disc> out,
                                    const Execution& execution) const {
  return run_into(*method_, request_for(*this, box, execution), out);
}

std::vector<Point> Sampler::points(const Box& box, const Execution& execution) const {
  return collect<Point>(*method_, request_for(*this, box, execution));
}

std::vector<Disc> Sampler::discs(const Box& box, const Execution& execution) const {
  return collect<Disc>(*method_, request_for(*this, box, execution));
}

void Sampler::stream(const Box& box, const std::function<void(std::span<const Point>)>& consume,
                     const Execution& execution) const {
  run_in_pieces(*method_, request_for(*this, box, execution), consume);
}

void Sampler::stream_discs(const Box& box,
                           const std::function<void(std::span<const Disc>)>& consume,
                           const Execution& execution) const {
  run_in_pieces(*method_, request_for(*this, box, execution), consume);
}

}  // namespace skerry

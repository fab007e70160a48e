#include "experiments/cases/sampler_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::cases {
namespace {

std::string describe(const Sampler& sampler, const Box& box) {
  const SamplerParams& p = sampler.params();
  return fmt::format(
      "{} on {},{},{},{}{}, radius {}..{}, rounds {}, candidates {}, tries {}, steps {}, {}",
      sampler.method().name, box.x0, box.y0, box.x1, box.y1, p.torus ? " as a torus" : "",
      sampler.radius(), p.radius_max.value_or(sampler.radius()), p.rounds, p.candidates, p.tries,
      p.steps, cases::describe(p.seed));
}

/// Where radii differ, the bound can be thousands of times what any seed gives.
std::size_t room_for(const Sampler& sampler, const Box& box) {
  return sampler.method().has_radii ? 3 * sampler.points(box).size() + 4096
                                    : sampler.max_points(box);
}

}  // namespace

Job sampler_job(std::string_view method, const SamplerParams& params, const Box& box) {
  const Sampler sampler(method, params);
  const std::size_t most = room_for(sampler, box);
  const std::size_t bytes = sampler.method().has_radii ? sizeof(Disc) : sizeof(Point);
  return {describe(sampler, box), most * bytes, [=](const Call& call) -> Output {
            SamplerParams varied = params;
            varied.seed = call.vary(params.seed);
            const Sampler own(method, varied);
            const std::size_t count =
                bytes == sizeof(Disc) ? own.generate_discs(box, call.as<Disc>(most), call.execution)
                                      : own.generate(box, call.as<Point>(most), call.execution);
            return {count * bytes, count};
          }};
}

Job& Trials::add(double width, double height, SamplerParams params) {
  const Box box = place(width, height, params);
  return jobs_.emplace_back(sampler_job(method_, params, box));
}

void Trials::add_chunks(double width, double height, SamplerParams params) {
  const Box box = place(width, height, params);
  const Sampler sampler(method_, params);
  const std::vector<Point> whole = sampler.points(box, {.target = Target::reference()});
  std::vector<double> xs{box.x0, box.x1};
  std::vector<double> ys{box.y0, box.y1};
  for (const Point p : random_.points(2, box)) {
    const Point on = whole.empty() ? p : whole[random_.integer<std::size_t>(0, whole.size() - 1)];
    xs.insert(xs.end(), {p.x, on.x, std::nextafter(on.x, box.x1)});
    ys.insert(ys.end(), {p.y, on.y, std::nextafter(on.y, box.y1)});
  }
  std::ranges::sort(xs);
  std::ranges::sort(ys);
  const std::size_t most = room_for(sampler, box);
  const auto run = [=](const Call& call) -> Output {
    const std::span<Disc> out = call.as<Disc>(most);
    std::size_t count = 0;
    if (call.execution.target.is_reference()) {
      count = sampler.generate_discs(box, out, call.execution);
    } else {
      for (std::size_t j = 1; j < ys.size(); ++j) {
        for (std::size_t i = 1; i < xs.size(); ++i) {
          count += sampler.generate_discs({xs[i - 1], ys[j - 1], xs[i], ys[j]}, out.subspan(count),
                                          call.execution);
        }
      }
    }
    std::ranges::sort(out.first(count), {}, &Disc::id);
    return {count * sizeof(Disc), count};
  };
  jobs_.push_back({"chunks of " + describe(sampler, box), most * sizeof(Disc), run});
}

void Trials::add_edges_on_points(SamplerParams params) {
  const Box box = place(12, 12, params);
  const std::vector<Point> points =
      Sampler(method_, params).points(box, {.target = Target::reference()});
  const Point on = points.at(points.size() / 2);
  for (const Point edge : {on, Point{std::nextafter(on.x, box.x1), std::nextafter(on.y, box.y1)}}) {
    add_exactly(params, {box.x0, box.y0, edge.x, box.y1});
    add_exactly(params, {box.x0, box.y0, box.x1, edge.y});
    add_exactly(params, {edge.x, edge.y, box.x1, box.y1});
  }
}

void Trials::add_exactly(const SamplerParams& params, const Box& box) {
  jobs_.push_back(sampler_job(method_, params, box));
}

void Trials::add_tori(SamplerParams params) {
  params.torus = true;
  for (const double width : {0.01, 0.5, 0.6, 1.2, 1.8, 2.3, 2.9, 11.0}) {
    const double other = random_.one_of({random_.real(0.1, 3), random_.real(3, 12)});
    add(width, other, params);
    add(other, width, params);
  }
  // Just over three cells a side makes four narrow ones, where the corners of the 5x5 are in reach.
  for (int n = 0; n < 40; ++n) add(random_.real(1.72, 1.8), random_.real(1.72, 1.8), params);
}

Draw Trials::draw(double side, SamplerParams params, double (*count)(const Sampler&, const Box&)) {
  const double width = random_.real(side / 4, side);
  const Box box = place(width, random_.real(side / 4, side), params);
  return {sampler_job(method_, params, box), count(Sampler(method_, params), box)};
}

Box Trials::place(double width, double height, SamplerParams& params) {
  params.seed = random_.seed();
  params.density = random_.one_of({1.0, 256.0, 3.0, 1e-4, 7.7e6});
  const double unit = 1 / std::sqrt(*params.density);
  const double radius = Sampler("grid", {.density = params.density}).radius();
  if (params.radius_max) *params.radius_max *= radius;
  params.cell *= unit;
  for (RegionKind& kind : params.kinds) kind.radius = kind.radius.value_or(1) * radius;
  // The smallest cell of most methods is 0.57 units, and the ids of `variable` have 0.2.
  const double far = (method_ == "variable" ? 0.2 : 0.57) * kFarCells;
  const auto origin = [&](double size) {
    const double near = random_.one_of({0.0, -size / 2, -size, random_.real(-999, 999)});
    return (near + random_.one_of({0.0, 0.0, far, -far})) * unit;
  };
  const Point corner{origin(width), origin(height)};
  return {corner.x, corner.y, corner.x + width * unit, corner.y + height * unit};
}

double count_points(const Sampler& sampler, const Box& box) {
  return static_cast<double>(sampler.points(box).size());
}

double count_pairs(const Sampler& sampler, const Box& box) {
  constexpr int kForwardNeighbours = 10;
  return kForwardNeighbours * std::floor(2 * box.area() / (sampler.radius() * sampler.radius()));
}

Workload square_of(const char* name, std::string_view method, double count, Size size,
                   const SamplerParams& params, double packing) {
  const double side = std::sqrt(count / 256 / (packing / 0.65));
  const bool slow_reference =
      method == "lloyd" || method == "maximal" || method == "variable" || method == "regions";
  return {name,
          [=] {
            return sampler_job(method, params, {3, -5, 3 + side, side - 5});
          },
          size, !slow_reference || count < 1000};
}

}  // namespace skerry::cases

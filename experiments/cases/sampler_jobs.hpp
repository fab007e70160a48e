#pragma once

// How the point methods' cases are made.

#include <string_view>
#include <vector>

#include "experiments/cases/cases.hpp"
#include "skerry/points.hpp"

namespace skerry::cases {

/// Its output is Discs if the method's points differ in radius, and otherwise Points.
Job sampler_job(std::string_view method, const SamplerParams& params, const Box& box);

/// Makes jobs from sizes in units of the method's spacing, at random places, scales and seeds. The
/// radii and lengths in `params` are in those units too.
class Trials {
 public:
  Trials(std::string_view method, Random& random) : method_(method), random_(random) {}

  Job& add(double width, double height, SamplerParams params = {});

  /// The kernels make the box in chunks, cut at random and through points; the reference makes it
  /// whole. Radii and ids are compared too.
  void add_chunks(double width, double height, SamplerParams params = {});

  /// Boxes whose edges are exactly on points, and the least step past them.
  void add_edges_on_points(SamplerParams params = {});

  void add_exactly(const SamplerParams& params, const Box& box);

  /// Tiles of every shape, from far under one radius to many.
  void add_tori(SamplerParams params = {});

  /// A box with sides from a quarter of `side` to `side`. `count` gives its decisions.
  Draw draw(double side, SamplerParams params, double (*count)(const Sampler&, const Box&));

  std::vector<Job> done() { return std::move(jobs_); }

 private:
  Box place(double width, double height, SamplerParams& params);

  std::string_view method_;
  Random& random_;
  std::vector<Job> jobs_;
};

double count_points(const Sampler& sampler, const Box& box);
/// The pairs of cells that are in reach of each other, on the grid of a Poisson disk.
double count_pairs(const Sampler& sampler, const Box& box);

/// A square away from the origin with about `count` points, where density * radius^2 is `packing`.
Workload square_of(const char* name, std::string_view method, double count, Size size,
                   const SamplerParams& params = {}, double packing = 0.65);

}  // namespace skerry::cases

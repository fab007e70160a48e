// The hash, the partition and the noise.

#include "python/src/binding.hpp"

namespace skerry::python {
namespace {

std::optional<Period> period_of(const std::optional<Indices>& period) {
  return period ? std::optional(std::bit_cast<Period>(*period)) : std::nullopt;
}

template <class Generator, class Number>
void raster(const Generator& generator, const Indices& origin, double step, const Rows<Number>& out,
            int threads, TargetName target) {
  const GilReleased released;
  draw_rows(origin, out, [&](const Window& window, std::span<Number> pixels, std::size_t stride) {
    generator.raster(window, step, pixels, stride, execution_of(threads, target));
  });
}

void bind_hash(nb::module_& module) {
  module.def(
      "hash_keys",
      [](Seed seed, const Flat<const std::int32_t>& a, const Flat<const std::int32_t>& b,
         std::uint32_t salt, const Flat<std::uint32_t>& out, int threads, TargetName target) {
        hash_keys(seed, items<const std::int32_t>(a), items<const std::int32_t>(b), salt,
                  items<std::uint32_t>(out), execution_of(threads, target));
      },
      WithoutGil());
  module.def(
      "hash_grid",
      [](Seed seed, const Indices& origin, std::uint32_t salt, const Rows<std::uint32_t>& out,
         int threads, TargetName target) {
        draw_rows(origin, out,
                  [&](const Window& window, std::span<std::uint32_t> bits, std::size_t stride) {
                    hash_grid(seed, window, salt, bits, stride, execution_of(threads, target));
                  });
      },
      WithoutGil());
}

void bind_partition(nb::module_& module) {
  module.def("depth_for_step", depth_for_step, nb::arg("cell"), nb::arg("step"),
             "The least depth whose cells are no larger than a pixel.");
  nb::class_<Partition>(module, "Partition")
      .def("__init__",
           [](Partition* self, Seed seed, int depth, double cell, int layer,
              const std::optional<Indices>& period) {
             new (self) Partition({.seed = seed,
                                   .depth = depth,
                                   .cell = cell,
                                   .layer = layer,
                                   .period = period_of(period)});
           })
      .def("root",
           [](const Partition& self, double x, double y) {
             const Cell root = self.root({x, y});
             return std::pair(root.i, root.j);
           })
      .def(
          "roots",
          [](const Partition& self, const Flat<const double>& points, const Flat<std::int64_t>& out,
             int threads, TargetName target) {
            self.roots(points_of(points), items<Cell>(out), execution_of(threads, target));
          },
          WithoutGil())
      .def(
          "roots_adaptive",
          [](const Partition& self, const Flat<const double>& points, const Flat<std::int64_t>& out,
             const Flat<std::uint8_t>& layers, int threads, TargetName target) {
            self.roots_adaptive(points_of(points), items<Cell>(out), items<std::uint8_t>(layers),
                                execution_of(threads, target));
          },
          WithoutGil())
      .def(
          "distances",
          [](const Partition& self, const Flat<const double>& points, const Flat<double>& out,
             int threads, TargetName target) {
            self.distances(points_of(points), items<SiteDistances>(out),
                           execution_of(threads, target));
          },
          WithoutGil())
      .def(
          "sites",
          [](const Partition& self, const Flat<const std::int64_t>& roots,
             const Flat<double>& out) {
            std::ranges::transform(items<const Cell>(roots), items<Point>(out).begin(),
                                   [&](Cell root) { return self.site(root); });
          },
          WithoutGil())
      .def("root_of",
           [](const Partition& self, std::uint32_t label, double x, double y) {
             const Cell root = self.root_of(label, {x, y});
             return std::pair(root.i, root.j);
           })
      .def("raster", raster<Partition, std::uint32_t>);
}

void bind_noise(nb::module_& module) {
  nb::class_<Noise>(module, "Noise")
      .def("__init__",
           [](Noise* self, Seed seed, double cell, bool three, const std::optional<Indices>& period,
              int octaves, double ratio, double softness, int samples, double bias, double range) {
             new (self) Noise({seed, cell, three ? Stack::three_by_three : Stack::two_by_two,
                               period_of(period), octaves, ratio, softness, samples, bias, range});
           })
      .def("value",
           [](const Noise& self, double x, double y) {
             return self.value({x, y});
           })
      .def(
          "values",
          [](const Noise& self, const Flat<const double>& points, const Flat<float>& out,
             int threads, TargetName target) {
            self.values(points_of(points), items<float>(out), execution_of(threads, target));
          },
          WithoutGil())
      .def("raster", raster<Noise, float>);
  module.def("noise_for_field", noise_for_field);
}

}  // namespace

void bind_fields(nb::module_& module) {
  bind_hash(module);
  bind_partition(module);
  bind_noise(module);
}

}  // namespace skerry::python

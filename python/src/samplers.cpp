#include <algorithm>

#include "python/src/binding.hpp"

namespace skerry::python {
namespace {

// Functions are only borrowed. The Python sampler holds them, where the collector can see them.

/// The function gives an array of exactly that length; the package's Python sees to it.
template <class Number>
void copy_answer(const nb::object& answer, std::span<Number> out) {
  const auto array = nb::cast<Flat<const Number>>(answer);
  if (array.size() != out.size()) throw Error("a function gave the wrong number of values");
  std::copy_n(array.data(), out.size(), out.begin());
}

void set_field_function(SamplerParams& params, const nb::callable& function) {
  params.field = [call = nb::handle(function)](const Window& nodes, double step,
                                               std::span<float> out) {
    const GilHeld acquired;
    copy_answer(call(nodes.i, nodes.j, nodes.width, nodes.height, step), out);
  };
}

void add_mask_function(SamplerParams& params, const nb::callable& function) {
  params.mask = both(params.mask, [call = nb::handle(function)](std::span<const Point> places,
                                                                std::span<std::uint8_t> allowed) {
    const GilHeld acquired;
    // A copy, since the function may keep it.
    copy_answer(call(adopt<double>(std::vector(places.begin(), places.end()))), allowed);
  });
}

void set_kind_function(SamplerParams& params, const nb::callable& function) {
  params.kind_of = [call = nb::handle(function)](Cell root) {
    const GilHeld acquired;
    return nb::cast<std::size_t>(call(root.i, root.j));
  };
}

void bind_params(nb::module_& module) {
  nb::class_<Image>(module, "Image")
      .def("__init__",
           [](Image* self, std::size_t width, std::size_t height, const Flat<const float>& pixels,
              const Edges& box) {
             new (self)
                 Image(width, height, {pixels.data(), pixels.data() + pixels.size()}, box_of(box));
           })
      .def("samples_for", &Image::samples_for);

  using P = SamplerParams;
  nb::class_<P>(module, "SamplerParams")
      .def(nb::init<>())
      .def_rw("seed", &P::seed)
      .def_rw("radius", &P::radius)
      .def_rw("density", &P::density)
      .def_rw("rounds", &P::rounds)
      .def_rw("candidates", &P::candidates)
      .def_rw("tries", &P::tries)
      .def_rw("steps", &P::steps)
      .def_rw("throws", &P::throws)
      .def_rw("torus", &P::torus)
      .def_rw("radius_max", &P::radius_max)
      .def_rw("field_samples", &P::field_samples)
      .def_rw("cell", &P::cell)
      .def_rw("depth", &P::depth)
      .def("set_field_constant",
           [](P& self, double value) { self.field = field_of([value](Point) { return value; }); })
      .def("set_field_noise", [](P& self, const Noise& noise) { self.field = noise_field(noise); })
      .def("set_field_image", [](P& self, const Image& image) { self.field = image.field(); })
      .def("set_field_function", set_field_function)
      .def("add_mask_noise",
           [](P& self, const Noise& noise, double level) {
             self.mask = both(self.mask, noise_mask(noise, level));
           })
      .def("add_mask_image",
           [](P& self, const Image& image) { self.mask = both(self.mask, image.mask()); })
      .def("add_mask_function", add_mask_function)
      .def("add_kind",
           [](P& self, std::string_view fill, std::optional<double> radius) {
             self.kinds.push_back({fill_named(fill), radius});
           })
      .def("set_kind_function", set_kind_function);
}

}  // namespace

void bind_samplers(nb::module_& module) {
  module.attr("ALL_ROUNDS") = kAllRounds;
  module.def("methods", [] {
    nb::list all;
    for (const MethodInfo& m : sampler_methods())
      all.append(nb::make_tuple(m.name, m.summary, m.options, m.endless, m.has_radii));
    return all;
  });
  bind_params(module);
  nb::class_<Sampler>(module, "Sampler")
      .def(nb::init<std::string_view, const SamplerParams&>())
      .def_prop_ro("radius", &Sampler::radius)
      .def_prop_ro("density", &Sampler::density)
      .def_prop_ro(
          "radius_max",
          [](const Sampler& self) { return self.params().radius_max.value_or(self.radius()); })
      .def("max_points",
           [](const Sampler& self, const Edges& box) { return self.max_points(box_of(box)); })
      .def(
          "generate",
          [](const Sampler& self, const Edges& box, const Flat<double>& out, int threads,
             TargetName target) {
            return self.generate(box_of(box), items<Point>(out), execution_of(threads, target));
          },
          WithoutGil())
      .def("points",
           [](const Sampler& self, const Edges& box, int threads, TargetName target) {
             return adopt_made<double>(
                 [&] { return self.points(box_of(box), execution_of(threads, target)); });
           })
      .def("discs", [](const Sampler& self, const Edges& box, int threads, TargetName target) {
        return adopt_made<std::uint64_t>(
            [&] { return self.discs(box_of(box), execution_of(threads, target)); });
      });
}

}  // namespace skerry::python

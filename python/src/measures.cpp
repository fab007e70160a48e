#include "python/src/binding.hpp"

namespace skerry::python {
namespace {

using Points = const Flat<const double>&;

/// A result that is all doubles, as a list.
template <class Figures>
auto as_numbers(const Figures& figures) {
  return std::bit_cast<std::array<double, numbers_in<double>(sizeof(Figures))>>(figures);
}

template <auto kMeasure>
auto of_domain(Points points, const Edges& box, bool torus, int threads, TargetName target) {
  const GilReleased released;
  return as_numbers(
      kMeasure(points_of(points), {box_of(box), torus}, execution_of(threads, target)));
}

template <class Number, auto kMeasure>
Result<Number> in_bins(Points points, double max_distance, int bins, const Edges& box, bool torus,
                       int threads, TargetName target) {
  return adopt_made<Number>([&] {
    return kMeasure(points_of(points), max_distance, bins, {box_of(box), torus},
                    execution_of(threads, target));
  });
}

template <auto kCurve>
Result<double> of_spectrum(int max_frequency, const Flat<const double>& power, const Edges& box) {
  return adopt_made<double>([&] {
    return kCurve({max_frequency, {power.data(), power.data() + power.size()}}, box_of(box));
  });
}

template <auto kMeasure>
double at_radius(Points points, double radius, const Edges& box) {
  const GilReleased released;
  return kMeasure(points_of(points), radius, box_of(box));
}

template <auto kMeasure>
double of_box(Points points, const Edges& box, int threads, TargetName target) {
  const GilReleased released;
  return kMeasure(points_of(points), box_of(box), execution_of(threads, target));
}

}  // namespace

void bind_measures(nb::module_& module) {
  module.def("spacing", of_domain<spacing>);
  module.def("largest_gap", of_domain<largest_gap>);
  module.def("bulk_gap", of_domain<bulk_gap>);
  module.def("orientation_order", of_domain<orientation_order>);
  module.def("spectral_figures", of_domain<spectral_figures>);
  module.def("pair_histogram", in_bins<std::uint64_t, pair_histogram>);
  module.def("pair_correlation", in_bins<double, pair_correlation>);
  module.def("radial_power", of_spectrum<radial_power>);
  module.def("anisotropy", of_spectrum<anisotropy>);
  module.def(
      "bounding_box", [](Points points) { return as_numbers(bounding_box(points_of(points))); },
      WithoutGil());
  module.def(
      "close_pairs",
      [](Points points, double radius, const Edges& box, bool torus, int threads,
         TargetName target) {
        return close_pairs(points_of(points), radius, {box_of(box), torus},
                           execution_of(threads, target));
      },
      WithoutGil());
  module.def("l2_star", of_box<l2_star>);
  module.def("low_power", of_box<low_power>);
  module.def("packing", at_radius<packing>);
  module.def("bulk_packing", at_radius<bulk_packing>);
  module.def("cell_power", at_radius<cell_power>);

  module.def("spectrum", [](Points points, int max_frequency, const Edges& box, int threads,
                            TargetName target) {
    return adopt_made<double>([&] {
      return spectrum(points_of(points), max_frequency, box_of(box), execution_of(threads, target))
          .power;
    });
  });
  module.def(
      "seam_test",
      [](const Sampler& sampler, const Edges& box, int cuts, int threads, TargetName target) {
        const Seams seams = seam_test(sampler, box_of(box), cuts, execution_of(threads, target));
        return std::pair(seams.close_pairs, seams.seamless);
      },
      WithoutGil());
}

}  // namespace skerry::python

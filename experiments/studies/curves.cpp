#include "experiments/io/text.hpp"
#include "experiments/measures/point_family.hpp"
#include "experiments/studies/figures.hpp"
#include "kernels/core/limits.hpp"

namespace skerry::studies {

std::vector<reports::MeanCurves> mean_curves(const Study& study, const CurvesSection& section,
                                             const Execution& execution) {
  std::vector<reports::MeanCurves> means;
  for (const std::size_t number : section.cases) {
    const Case& shown = study.cases[number];
    // The curves' ranges follow from the mean size of the sets, so all are held at once.
    std::vector<std::vector<Point>> sets;
    for (const std::uint32_t seed : shown.seeds) {
      harness::Trial trial = study.trial(shown, seed, execution);
      sets.push_back(harness::trial_points(trial));
      if (sets.size() == 1) {
        require_memory("the sets of a mean curve",
                       static_cast<double>(shown.seeds.size() * sets[0].size()) * sizeof(Point));
      }
    }
    means.emplace_back(
        shown.title(section.caption_keys), sets,
        reports::CurveOptions{{shown.keys.box(), harness::measured_on_torus(shown.keys)},
                              std::nullopt,
                              study.trial(shown, 0, execution).measuring()});
  }
  return means;
}

io::Table curves_table(const CurvesSection& section, std::span<const reports::MeanCurves> means) {
  io::Table table{{"case", "method", "curve", "x", "value"}};
  for (std::size_t n = 0; n < means.size(); ++n) {
    const std::vector<reports::NamedCurve> curves = means[n].curves();
    for (const std::size_t which : section.curves) {
      for (const Point p : curves[which].points) {
        table.rows.push_back({std::to_string(section.cases[n]), means[n].name(),
                              std::string(curves[which].name), io::number_text(p.x),
                              io::number_text(p.y)});
      }
    }
  }
  return table;
}

}  // namespace skerry::studies

#include "experiments/reports/mean_curves.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skerry::reports {
namespace {

constexpr int kCorrelationBins = 80;
/// In units of sqrt(area / n).
constexpr double kCorrelationReach = 4;

bool has_pair(const std::vector<Point>& points) { return points.size() > 1; }

}  // namespace

MeanCurves::MeanCurves(std::string name, std::span<const std::vector<Point>> sets,
                       const CurveOptions& options,
                       const std::function<void(const MeanCurves&)>& each)
    : name_(std::move(name)),
      box_(options.domain.box),
      sets_(sets.size()),
      first_set_(sets.front()) {
  choose_ranges(sets, options.max_frequency);
  const auto with_pairs = static_cast<double>(std::ranges::count_if(sets, has_pair));
  for (const std::vector<Point>& points : sets) {
    std::optional<MeanCurves> alone;
    if (each) each(alone.emplace(name_, std::span(&points, 1), options));
    add_power(alone && alone->spectrum_.max_frequency == spectrum_.max_frequency
                  ? alone->spectrum_
                  : spectrum(points, spectrum_.max_frequency, box_, options.execution));
    if (!has_pair(points) && with_pairs > 0) continue;
    add_correlation(alone && alone->max_distance_ == max_distance_
                        ? alone->correlation_
                        : pair_correlation(points, max_distance_, kCorrelationBins, options.domain,
                                           options.execution),
                    with_pairs);
  }
  for (double& power : spectrum_.power) power /= static_cast<double>(sets_);
}

void MeanCurves::choose_ranges(std::span<const std::vector<Point>> sets,
                               std::optional<int> max_frequency) {
  double total = 0;
  for (const std::vector<Point>& points : sets) total += static_cast<double>(points.size());
  const double count = std::max(total / static_cast<double>(sets_), 1.0);
  const double shorter_side = std::min(box_.width(), box_.height());
  const double spacing = std::sqrt(box_.area() / count);
  spectrum_.max_frequency = max_frequency.value_or(
      static_cast<int>(std::clamp(3 * std::sqrt(count * box_.area()) / shorter_side, 8.0, 256.0)));
  max_distance_ = std::min(kCorrelationReach * spacing, shorter_side / 2);
}

void MeanCurves::add_power(const Spectrum& one) {
  spectrum_.power.resize(one.power.size());
  std::ranges::transform(one.power, spectrum_.power, spectrum_.power.begin(), std::plus());
}

void MeanCurves::add_correlation(const Curve& one, double sets_with_pairs) {
  correlation_.resize(one.size());
  for (std::size_t n = 0; n < one.size(); ++n)
    correlation_[n] = {one[n].x, correlation_[n].y + one[n].y / sets_with_pairs};
}

std::vector<NamedCurve> MeanCurves::curves() const {
  return {{kCurveKinds[0], radial_power(spectrum_, box_)},
          {kCurveKinds[1], anisotropy(spectrum_, box_)},
          {kCurveKinds[2], correlation_}};
}

}  // namespace skerry::reports

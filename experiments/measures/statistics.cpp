#include "experiments/measures/statistics.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <unsupported/Eigen/SpecialFunctions>
#include <vector>

namespace skerry::harness {

Summary summarise(std::span<const double> samples) {
  std::vector<double> defined(samples.begin(), samples.end());
  std::erase_if(defined, [](double sample) { return std::isnan(sample); });
  if (defined.empty()) return {kUndefined, kUndefined, kUndefined, 0};
  const Eigen::ArrayXd values =
      Eigen::Map<const Eigen::ArrayXd>(defined.data(), std::ssize(defined));
  const auto count = static_cast<double>(values.size());
  // Equal samples have exactly their own value as the mean, and no error.
  const double mean = (values == values(0)).all() ? values(0) : values.mean();
  const double variance = count > 1 ? (values - mean).square().sum() / (count - 1) : kUndefined;
  return {mean, std::sqrt(variance / count), values.maxCoeff(), defined.size()};
}

Centre trimmed_mean(std::span<const double> samples) {
  Eigen::ArrayXd sorted = Eigen::Map<const Eigen::ArrayXd>(samples.data(), std::ssize(samples));
  std::sort(sorted.begin(), sorted.end());
  const Eigen::Index cut = sorted.size() / 5;
  const Eigen::Index kept = sorted.size() - 2 * cut;
  const Eigen::ArrayXd clamped = sorted.max(sorted(cut)).min(sorted(cut + kept - 1));
  const auto freedom = static_cast<double>(kept - 1);
  const double variance = (clamped - clamped.mean()).square().sum() / ((freedom + 1) * freedom);
  return {sorted.segment(cut, kept).mean(), std::sqrt(variance), freedom};
}

Centre difference(const Centre& a, const Centre& b) {
  const double error = std::hypot(a.standard_error, b.standard_error);
  if (!(error > 0) || a.freedom < 1 || b.freedom < 1)
    return {b.value - a.value, error, std::min(a.freedom, b.freedom)};
  const double share_a = std::pow(a.standard_error / error, 4) / a.freedom;
  const double share_b = std::pow(b.standard_error / error, 4) / b.freedom;
  // Never under the smaller of the two, but for rounding.
  return {b.value - a.value, error, std::max(1.0, 1 / (share_a + share_b))};
}

double student_t(double chance, double freedom) {
  // Bisection on a log scale. The two tails together are an incomplete beta function.
  double low = 1e-6;
  double high = 1e12;
  for (int step = 0; step < 60; ++step) {
    const double t = std::sqrt(low * high);
    (Eigen::numext::betainc(freedom / 2, 0.5, freedom / (freedom + t * t)) > chance ? low : high) =
        t;
  }
  return high;
}

}  // namespace skerry::harness

// Curves, and the figures that are read off them. They only sum up a spectrum or a histogram of
// pairs, so they need no kernels of their own.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/core/limits.hpp"
#include "kernels/measures/checks.hpp"
#include "skerry/measures.hpp"

namespace skerry {
namespace {

constexpr double kPi = std::numbers::pi;

struct Ring {
  double count = 0;
  double sum = 0;
  double squares = 0;
};

/// of_ring(ring) for each whole ring of the spectrum from 1 out.
template <class OfRing>
Curve over_rings(const Spectrum& spectrum, const Box& box, OfRing of_ring) {
  require_measurable({}, box);
  require_length("the spectrum's power", spectrum.power.size(), spectrum.side() * spectrum.side());
  const double stretch = std::sqrt(box.height() / box.width());
  const int reach = spectrum.max_frequency;
  std::vector<Ring> rings(static_cast<std::size_t>(reach * std::min(stretch, 1 / stretch)) + 1);
  for (int ky = -reach; ky <= reach; ++ky) {
    for (int kx = -reach; kx <= reach; ++kx) {
      const double radius =
          std::round(std::sqrt(kx * stretch * kx * stretch + ky / stretch * ky / stretch));
      if (radius >= static_cast<double>(rings.size())) continue;
      Ring& ring = rings[static_cast<std::size_t>(radius)];
      const double power = spectrum.at(kx, ky);
      ring = {ring.count + 1, ring.sum + power, ring.squares + power * power};
    }
  }
  Curve curve;
  for (std::size_t n = 1; n < rings.size(); ++n)
    curve.push_back({static_cast<double>(n), rings[n].count > 0 ? of_ring(rings[n]) : kUndefined});
  return curve;
}

// Below, lengths are in units of sqrt(area / n), and frequencies in PSA's unit of sqrt(n) / 2.
constexpr double kFrequencyStep = 0.02;
constexpr double kHighestFrequency = 16;
constexpr double kBinWidth = 0.02;
/// PSA's window, a quarter of the box, is this wide at 4096 points. Going on would be quadratic.
constexpr double kWidestWindow = 16;

/// The radial power as a windowed Hankel transform of the pair correlation. The window is PSA's:
/// nearly Blackman's, and a tenth to a quarter of the box wide, growing with the frequency.
std::vector<double> smooth_power(const Curve& correlation, double spacing, double side) {
  std::vector<double> power(static_cast<std::size_t>(kHighestFrequency / kFrequencyStep));
  const double bin_width = 2 * correlation[0].x / spacing;
  std::vector<double> weighted(correlation.size());
  double last_window = 0;
  for (std::size_t n = 0; n < power.size(); ++n) {
    const double frequency = static_cast<double>(n) * kFrequencyStep;
    const double window = side * std::clamp(frequency, 0.1, 0.25);
    double sum = 0;
    for (std::size_t bin = 0; bin < correlation.size() && correlation[bin].x / spacing < window;
         ++bin) {
      const double r = correlation[bin].x / spacing;
      if (window != last_window) {
        weighted[bin] =
            (correlation[bin].y - 1) * r *
            (0.43 + 0.5 * std::cos(kPi * r / window) + 0.08 * std::cos(2 * kPi * r / window));
      }
      sum += weighted[bin] * j0(kPi * frequency * r);
    }
    last_window = window;
    power[n] = std::abs(1 + 2 * kPi * sum * bin_width);
  }
  return power;
}

double effective_nyquist(std::span<const double> power) {
  // The mean power in the disc of each radius.
  std::vector<double> mean(power.size(), power[0]);
  double sum = 0;
  for (std::size_t n = 1; n < power.size(); ++n) {
    const auto radius = static_cast<double>(n);
    sum += power[n] * radius + power[n - 1] * (radius - 1);
    mean[n] = sum / (radius * radius);
  }
  auto at = static_cast<std::size_t>(1 / kFrequencyStep);
  while (at < mean.size() && mean[at] <= 0.5) ++at;
  if (at == mean.size()) return kUndefined;
  while (at > 0 && mean[at] >= 0.1) --at;
  if (mean[at] >= 0.1) return 0;
  return (static_cast<double>(at) + (0.1 - mean[at]) / (mean[at + 1] - mean[at])) * kFrequencyStep /
         2;
}

double oscillation(std::span<const double> power) {
  constexpr auto kBand = static_cast<std::size_t>(10 / kFrequencyStep);
  const auto first = static_cast<std::size_t>(
      std::ranges::find_if(power, [](double p) { return p >= 0.98; }) - power.begin());
  if (first + kBand >= power.size()) return kUndefined;
  double sum = 0;
  double area = 0;
  for (std::size_t n = first; n <= first + kBand; ++n) {
    sum += (power[n] - 1) * (power[n] - 1) * static_cast<double>(n);
    area += static_cast<double>(n);
  }
  return 10 * std::sqrt(sum / area);
}

}  // namespace

Curve radial_power(const Spectrum& spectrum, const Box& box) {
  return over_rings(spectrum, box, [](const Ring& ring) { return ring.sum / ring.count; });
}

Curve anisotropy(const Spectrum& spectrum, const Box& box) {
  return over_rings(spectrum, box, [](const Ring& ring) {
    // Half of a ring mirrors the other half. Power that is zero but for rounding has no direction.
    const double mean = ring.sum / ring.count;
    const double relative_variance =
        (ring.squares / ring.count / (mean * mean) - 1) * ring.count / (ring.count - 2);
    return ring.count > 2 && mean > 1e-15 && relative_variance > 1e-15
               ? 10 * std::log10(relative_variance)
               : kUndefined;
  });
}

Curve pair_correlation(std::span<const Point> points, double max_distance, int bins,
                       const Domain& domain, const Execution& execution) {
  require_measurable({}, domain.box);
  const double width = domain.box.width();
  const double height = domain.box.height();
  if (max_distance > std::min(width, height) / 2) {
    throw Error("max_distance must be at most half of the box's shorter side, not " +
                to_text(max_distance));
  }
  const std::vector<std::uint64_t> counts =
      pair_histogram(points, max_distance, bins, domain, execution);
  // The chance that two random points are within r. On the plane, pairs across an edge are lost.
  const auto chance = [&](double r) {
    const double lost =
        domain.torus ? 0 : (4 * r * (width + height) / 3 - r * r / 2) / (width * height);
    return (kPi - lost) * (r / width) * (r / height);
  };
  const double pairs =
      static_cast<double>(points.size()) * (static_cast<double>(points.size()) - 1) / 2;
  Curve curve;
  for (int bin = 0; bin < bins; ++bin) {
    const double expected =
        pairs * (chance(max_distance * (bin + 1) / bins) - chance(max_distance * bin / bins));
    curve.push_back({max_distance * (bin + 0.5) / bins,
                     expected > 0
                         ? static_cast<double>(counts[static_cast<std::size_t>(bin)]) / expected
                         : kUndefined});
  }
  return curve;
}

SpectralFigures spectral_figures(std::span<const Point> points, const Domain& domain,
                                 const Execution& execution) {
  require_measurable(points, domain.box);
  if (points.size() < 2) return {kUndefined, kUndefined};
  const double spacing = std::sqrt(domain.box.area() / static_cast<double>(points.size()));
  const double side =
      std::min(std::min(domain.box.width(), domain.box.height()) / spacing, 4 * kWidestWindow);
  const Curve correlation =
      pair_correlation(points, side / 4 * spacing,
                       static_cast<int>(std::ceil(side / 4 / kBinWidth)), domain, execution);
  const std::vector<double> power = smooth_power(correlation, spacing, side);
  return {effective_nyquist(power), oscillation(power)};
}

}  // namespace skerry

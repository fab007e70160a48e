#include "reference/measures.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

namespace skerry::reference {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

}  // namespace

Point periods(const Domain& domain) {
  if (!domain.torus) return {kInfinity, kInfinity};
  return {domain.box.width(), domain.box.height()};
}

double squared_distance(Point a, Point b, Point period) {
  const Point direct{std::abs(a.x - b.x), std::abs(a.y - b.y)};
  const Point least{std::min(direct.x, period.x - direct.x),
                    std::min(direct.y, period.y - direct.y)};
  return dot(least, least);
}

std::vector<double> nearest_squared(std::span<const Point> points, const Domain& domain) {
  const Point period = periods(domain);
  std::vector<double> nearest(points.size(), kInfinity);
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < points.size(); ++b) {
      if (a != b) nearest[a] = std::min(nearest[a], squared_distance(points[a], points[b], period));
    }
  }
  return nearest;
}

std::uint64_t pairs_within(std::span<const Point> points, double squared_limit,
                           const Domain& domain) {
  const Point period = periods(domain);
  std::uint64_t pairs = 0;
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (squared_distance(points[a], points[b], period) < squared_limit) ++pairs;
    }
  }
  return pairs;
}

std::vector<std::uint64_t> pair_histogram(std::span<const Point> points, double bins_per_length,
                                          int bins, const Domain& domain) {
  const Point period = periods(domain);
  std::vector<std::uint64_t> counts(static_cast<std::size_t>(bins));
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double bin =
          std::sqrt(squared_distance(points[a], points[b], period)) * bins_per_length;
      if (bin < bins) ++counts[static_cast<std::size_t>(bin)];
    }
  }
  return counts;
}

std::vector<Point> image_shifts(const Domain& domain) {
  if (!domain.torus) return {{0, 0}};
  std::vector<Point> shifts;
  for (const int j : {0, -1, 1}) {
    for (const int i : {0, -1, 1}) {
      shifts.push_back({i * domain.box.width(), j * domain.box.height()});
    }
  }
  return shifts;
}

void VoronoiCell::reset(Point site, const Domain& domain) {
  const Box& box = domain.box;
  const Box own = domain.torus
                      ? Box{-box.width() / 2, -box.height() / 2, box.width() / 2, box.height() / 2}
                      : Box{box.x0 - site.x, box.y0 - site.y, box.x1 - site.x, box.y1 - site.y};
  corners_ = {{own.x0, own.y0}, {own.x1, own.y0}, {own.x1, own.y1}, {own.x0, own.y1}};
}

void VoronoiCell::clip(Point offset) {
  const auto beyond = [&](Point corner) { return dot(corner, offset) - dot(offset, offset) / 2; };
  clipped_.clear();
  Point from = corners_.back();
  for (const Point to : corners_) {
    if ((beyond(from) > 0) != (beyond(to) > 0)) {
      const double share = beyond(from) / (beyond(from) - beyond(to));
      clipped_.push_back({from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
    }
    if (beyond(to) <= 0) clipped_.push_back(to);
    from = to;
  }
  // With nothing left, the cell reaches nowhere.
  if (clipped_.empty()) clipped_.push_back({0, 0});
  corners_.swap(clipped_);
}

double VoronoiCell::squared_reach() const {
  double reach = 0;
  for (const Point corner : corners_) reach = std::max(reach, dot(corner, corner));
  return reach;
}

double largest_gap(std::span<const Point> points, const Domain& domain, double margin) {
  const Box& box = domain.box;
  const Box places{box.x0 + margin, box.y0 + margin, box.x1 - margin, box.y1 - margin};
  const std::vector<Point> shifts = image_shifts(domain);
  double largest = 0;
  VoronoiCell cell;
  for (const Point site : points) {
    cell.reset(site, {places, domain.torus});
    for (const Point shift : shifts) {
      for (const Point p : points) cell.clip({(p.x - site.x) + shift.x, (p.y - site.y) + shift.y});
    }
    largest = std::max(largest, cell.squared_reach());
  }
  return std::sqrt(largest);
}

Spectrum spectrum(std::span<const Point> points, int max_frequency, const Box& box) {
  Spectrum result{max_frequency};
  for (int ky = -max_frequency; ky <= max_frequency; ++ky) {
    for (int kx = -max_frequency; kx <= max_frequency; ++kx) {
      std::complex<double> sum = 0;
      for (const Point p : points) {
        const double turns =
            kx * ((p.x - box.x0) / box.width()) + ky * ((p.y - box.y0) / box.height());
        sum += std::polar(1.0, -2 * std::numbers::pi * turns);
      }
      const auto count = static_cast<double>(points.size());
      result.power.push_back(points.empty() ? 0 : std::norm(sum) / count);
    }
  }
  return result;
}

}  // namespace skerry::reference

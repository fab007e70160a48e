#include "experiments/measures/label_raster.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "experiments/measures/statistics.hpp"

namespace skerry::harness {
namespace {

/// Pixels of one label, side by side in a row.
struct Span {
  std::size_t begin;
  std::size_t end;
  std::uint32_t label;
  /// Another span of the same piece, or this one if it stands for the piece.
  std::size_t joined_to;
};

std::size_t piece_of(std::vector<Span>& spans, std::size_t n) {
  while (spans[n].joined_to != n) n = spans[n].joined_to = spans[spans[n].joined_to].joined_to;
  return n;
}

}  // namespace

double log_slope(std::span<const double> x, std::span<const double> y) {
  if (std::ranges::min(y) <= 0) return kUndefined;
  Eigen::MatrixX2d design = Eigen::MatrixX2d::Ones(std::ssize(x), 2);
  design.col(0) = Eigen::Map<const Eigen::ArrayXd>(x.data(), std::ssize(x)).log();
  const Eigen::VectorXd logs = Eigen::Map<const Eigen::ArrayXd>(y.data(), std::ssize(y)).log();
  return (design.transpose() * design).ldlt().solve(design.transpose() * logs)(0);
}

double box_dimension(const LabelRaster& raster) {
  // Boxes share their edge pixels, so that no border slips between two of them.
  constexpr std::size_t kSmallest = 8;
  std::size_t across = raster.side / kSmallest;
  std::vector<char> crossed(across * across);
  for (std::size_t row = 0; row + 1 < raster.side; ++row) {
    const std::uint32_t* labels = &raster.labels[row * raster.side];
    for (std::size_t column = 0; column + 1 < raster.side; ++column) {
      if (labels[column] != labels[column + 1] || labels[column] != labels[column + raster.side]) {
        crossed[row / kSmallest * across + column / kSmallest] = 1;
      }
    }
  }
  std::vector<double> sizes;
  std::vector<double> counts;
  for (std::size_t size = kSmallest; size <= 256; size *= 2, across /= 2) {
    sizes.push_back(static_cast<double>(size));
    counts.push_back(static_cast<double>(std::ranges::count(crossed, 1)));
    std::vector<char> larger(across * across / 4);
    for (std::size_t row = 0; row < across && size < 256; ++row) {
      for (std::size_t column = 0; column < across; ++column) {
        if (crossed[row * across + column] != 0) larger[row / 2 * (across / 2) + column / 2] = 1;
      }
    }
    crossed = std::move(larger);
  }
  return -log_slope(sizes, counts);
}

double share_unlike(const LabelRaster& a, const LabelRaster& b) {
  const std::size_t unlike = std::inner_product(a.labels.begin(), a.labels.end(), b.labels.begin(),
                                                std::size_t{0}, std::plus(), std::not_equal_to());
  return static_cast<double>(unlike) / static_cast<double>(a.labels.size());
}

std::vector<Region> find_regions(const LabelRaster& raster) {
  std::vector<Span> spans;
  std::set<std::pair<std::uint32_t, std::uint32_t>> touching;
  std::size_t above = 0;
  for (std::size_t row = 0; row < raster.side; ++row) {
    const std::uint32_t* labels = &raster.labels[row * raster.side];
    const std::size_t first = spans.size();
    for (std::size_t begin = 0, end = 0; begin < raster.side; begin = end) {
      while (end < raster.side && labels[end] == labels[begin]) ++end;
      const std::size_t own = spans.size();
      spans.push_back({begin, end, labels[begin], own});
      if (begin > 0) touching.insert(std::minmax(labels[begin - 1], labels[begin]));
      while (above < first && spans[above].end < begin) ++above;
      for (std::size_t other = above; other < first && spans[other].begin <= end; ++other) {
        if (spans[other].label == labels[begin]) {
          spans[piece_of(spans, own)].joined_to = piece_of(spans, other);
        } else if (spans[other].begin < end && spans[other].end > begin) {
          touching.insert(std::minmax(spans[other].label, labels[begin]));
        }
      }
    }
    above = first;
  }

  std::map<std::size_t, std::size_t> piece_pixels;
  for (std::size_t n = 0; n < spans.size(); ++n)
    piece_pixels[piece_of(spans, n)] += spans[n].end - spans[n].begin;
  std::map<std::uint32_t, Region> by_label;
  for (const auto& [piece, pixels] : piece_pixels) {
    Region& region = by_label[spans[piece].label];
    region = {spans[piece].label, region.pixels + pixels, region.pieces + 1,
              std::max(region.largest_piece, pixels)};
  }
  for (const auto& [a, b] : touching) {
    ++by_label[a].neighbours;
    ++by_label[b].neighbours;
  }
  std::vector<Region> regions;
  regions.reserve(by_label.size());
  for (const auto& [label, region] : by_label) regions.push_back(region);
  return regions;
}

}  // namespace skerry::harness

#include "kernels/partition/dense_window.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/core/parallel.hpp"
#include "kernels/core/scratch.hpp"
#include "reference/cells.hpp"
#include "reference/hash.hpp"

namespace skerry {
namespace {

constexpr std::size_t kFewestPoints = 1024;
constexpr std::size_t kMostSamples = 1024;
/// Past this, reading the map misses the cache too often to gain.
constexpr double kMostCells = 1 << 24;

struct Interval {
  double low;
  double high;
};

/// Leaves out the farthest few, so that one stray point cannot spoil it, and makes up for them.
Interval bulk_of(std::span<double> sample) {
  const auto strays = static_cast<std::ptrdiff_t>(sample.size() / 128);
  std::ranges::nth_element(sample, sample.begin() + strays);
  const double low = sample.begin()[strays];
  std::ranges::nth_element(sample, sample.end() - 1 - strays);
  const double high = sample.end()[-1 - strays];
  const double more =
      (high - low) * static_cast<double>(strays + 3) / static_cast<double>(sample.size());
  return {std::max(low - more, -kMaxCells), std::min(high + more, kMaxCells)};
}

}  // namespace

std::optional<TagMap> plan_shared_map(const PartitionParams& params,
                                      std::span<const Point> points) {
  const int shallowest = params.layer + kFewestLayersSpared;
  if (points.size() < kFewestPoints || params.depth < shallowest ||
      params.search != Search::automatic)
    return std::nullopt;

  const std::size_t count = std::min(kMostSamples, points.size() / 32);
  std::array<double, kMostSamples> xs;
  std::array<double, kMostSamples> ys;
  for (std::uint32_t n = 0; n < count; ++n) {
    const Point p = points[static_cast<std::size_t>(reference::fraction(reference::mix(n)) *
                                                    static_cast<double>(points.size()))];
    xs[n] = p.x / params.cell;
    ys[n] = p.y / params.cell;
    if (!(std::abs(xs[n]) <= kMaxCells && std::abs(ys[n]) <= kMaxCells)) return std::nullopt;
  }
  const Interval x = bulk_of(std::span(xs).first(count));
  const Interval y = bulk_of(std::span(ys).first(count));

  // Room for a point's ancestors, and for rounding.
  constexpr std::int64_t kMargin = 4;
  const double most = std::min(
      kMostCells, kMostCellsPerPlace * kMostCellsPerPlace * static_cast<double>(points.size()));
  for (int layer = params.depth; layer >= shallowest; --layer) {
    const Cell first = reference::locate(1, layer, {x.low, y.low}).cell;
    const Cell last = reference::locate(1, layer, {x.high, y.high}).cell;
    const Window cells =
        reference::grown({first.i, first.j, static_cast<std::size_t>(last.i - first.i + 1),
                          static_cast<std::size_t>(last.j - first.j + 1)},
                         kMargin);
    const std::size_t stride = round_up(cells.width, kVectorBytes);
    if (static_cast<double>(cells.width) * static_cast<double>(cells.height) <= most)
      return TagMap{layer, cells, stride, nullptr};
  }
  return std::nullopt;
}

}  // namespace skerry

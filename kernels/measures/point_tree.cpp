#include "kernels/measures/point_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "kernels/core/counting_sort.hpp"
#include "kernels/core/scratch.hpp"
#include "kernels/measures/checks.hpp"

namespace skerry {
namespace {

/// More bins than 2^10 would scatter over more cache lines than stay warm.
constexpr int kMostSplits = 10;

/// A grid made by halving the longer side again and again. Each halving is one bit of a bin's
/// number, so every box along the way is a run of bins.
class BinGrid {
 public:
  BinGrid(const Box& bounds, int splits) : bounds_(bounds) {
    // Relative to the longer, so that halving never underflows.
    const double longer = std::max(bounds.width(), bounds.height());
    Point side{bounds.width() / longer, bounds.height() / longer};
    for (int bit = splits - 1; bit >= 0; --bit) {
      const bool along_x = side.x >= side.y;
      (along_x ? side.x : side.y) /= 2;
      halve(along_x ? columns_ : rows_, bit);
    }
    columns_.fit(bounds.width());
    rows_.fit(bounds.height());
  }

  [[nodiscard]] std::uint16_t bin(Point p) const {
    return columns_.code(p.x - bounds_.x0) | rows_.code(p.y - bounds_.y0);
  }

 private:
  /// Each strip's share of a bin's number.
  struct Axis {
    std::array<std::uint16_t, std::size_t{1} << kMostSplits> codes{};
    int count = 1;
    /// Strips per length, as two factors, since a tiny extent has no finite reciprocal.
    double boost = 1;
    double scale = 0;

    void fit(double extent) {
      if (extent < 0x1p-500) boost = 0x1p600;
      if (count > 1) scale = count / (extent * boost);
    }

    [[nodiscard]] std::uint16_t code(double offset) const {
      return codes[static_cast<std::size_t>(
          std::min(static_cast<int>(offset * boost * scale), count - 1))];
    }
  };

  static void halve(Axis& axis, int bit) {
    for (auto n = static_cast<std::size_t>(axis.count); n-- > 0;) {
      axis.codes[2 * n + 1] = static_cast<std::uint16_t>(axis.codes[n] | (1U << bit));
      axis.codes[2 * n] = axis.codes[n];
    }
    axis.count *= 2;
  }

  Box bounds_;
  Axis columns_;
  Axis rows_;
};

}  // namespace

class PointTree::Builder {
 public:
  Builder(PointTree& tree, std::deque<Node>& nodes) : tree_(tree), nodes_(nodes) {}

  /// Sorts `points` into the tree's arrays from `begin` on, and gives where each bin starts. There
  /// is one bin if they are all equal. `indices` is null for the whole set.
  std::vector<std::uint32_t> sort(std::span<const Point> points, const std::uint32_t* indices,
                                  std::uint32_t begin, const Execution& execution) {
    const Box bounds = bounding_box(points, execution);
    const int splits = bounds.width() == 0 && bounds.height() == 0 ? 0 : splits_for(points.size());
    const BinGrid grid(bounds, splits);
    bins_.resize(points.size());
    parallel_ranges(points.size(), kPointsPerTask, execution,
                    [&](std::size_t first, std::size_t end) {
                      for (std::size_t n = first; n < end; ++n) bins_[n] = grid.bin(points[n]);
                    });
    std::vector<std::uint32_t> starts;
    counting_sort(
        points.size(), std::size_t{1} << splits, starts, execution,
        [bins = bins_.data()](std::size_t n) { return bins[n]; },
        [points, indices, x = &tree_.x_[begin], y = &tree_.y_[begin], index = &tree_.index_[begin]](
            std::size_t n, std::size_t at) {
          x[at] = points[n].x;
          y[at] = points[n].y;
          index[at] = indices == nullptr ? static_cast<std::uint32_t>(n) : indices[n];
        });
    for (std::uint32_t& start : starts) start += begin;
    return starts;
  }

  /// The node of a run of bins, a power of two long; null if they are empty.
  const Node* over_bins(std::span<const std::uint32_t> starts) {
    const std::uint32_t begin = starts.front();
    const std::uint32_t end = starts.back();
    if (begin == end) return nullptr;
    if (end - begin <= kLeafPoints) return leaf(begin, end);
    if (starts.size() == 2) return sort_again(begin, end);
    const std::size_t middle = starts.size() / 2;
    const Node* low = over_bins(starts.first(middle + 1));
    return branch(low, over_bins(starts.subspan(middle)));
  }

  /// The node over some others, a power of two of them.
  const Node* over_nodes(std::span<const Node* const> nodes) {
    if (nodes.size() == 1) return nodes[0];
    return branch(over_nodes(nodes.first(nodes.size() / 2)),
                  over_nodes(nodes.last(nodes.size() / 2)));
  }

  std::vector<const Node*> leaves;

 private:
  /// Aims at bins of about half a leaf, in passes of equal size.
  static int splits_for(std::size_t count) {
    const auto wanted = static_cast<int>(std::bit_width(count / (kLeafPoints / 2) | 1));
    const int passes = (wanted + kMostSplits - 1) / kMostSplits;
    return (wanted + passes - 1) / passes;
  }

  /// sort() has read its input before it comes back here, so one copy serves every level.
  const Node* sort_again(std::uint32_t begin, std::uint32_t end) {
    points_.resize(end - begin);
    for (std::size_t n = begin; n < end; ++n) points_[n - begin] = {tree_.x_[n], tree_.y_[n]};
    indices_.assign(tree_.index_.begin() + begin, tree_.index_.begin() + end);
    const std::vector<std::uint32_t> starts = sort(points_, indices_.data(), begin, {});
    return starts.size() == 2 ? halves(begin, end) : over_bins(starts);
  }

  const Node* halves(std::uint32_t begin, std::uint32_t end) {
    if (end - begin <= kLeafPoints) return leaf(begin, end);
    const Node* low = halves(begin, std::midpoint(begin, end));
    return branch(low, halves(std::midpoint(begin, end), end));
  }

  const Node* leaf(std::uint32_t begin, std::uint32_t end) {
    Box bounds{tree_.x_[begin], tree_.y_[begin], tree_.x_[begin], tree_.y_[begin]};
    for (std::size_t n = begin; n < end; ++n)
      bounds = united(bounds, {tree_.x_[n], tree_.y_[n], tree_.x_[n], tree_.y_[n]});
    return leaves.emplace_back(&nodes_.emplace_back(Node{bounds, begin, end, nullptr, nullptr}));
  }

  /// Either may be null.
  const Node* branch(const Node* low, const Node* high) {
    if (low == nullptr || high == nullptr) return low == nullptr ? high : low;
    return &nodes_.emplace_back(
        Node{united(low->bounds, high->bounds), low->begin, high->end, low, high});
  }

  PointTree& tree_;
  std::deque<Node>& nodes_;
  BulkVector<Point> points_;
  std::vector<std::uint32_t> indices_;
  BulkVector<std::uint16_t> bins_;
};

PointTree::PointTree(std::span<const Point> points, const Execution& execution)
    : x_(points.size() + kMaxLanes), y_(points.size() + kMaxLanes), index_(points.size()) {
  std::ranges::fill(std::span(x_).last(kMaxLanes), 0);
  std::ranges::fill(std::span(y_).last(kMaxLanes), 0);
  // Threads share out the first sort's bins.
  const std::size_t most_parts =
      std::bit_floor(std::clamp<std::size_t>(points.size() / kPointsPerTask, 1, 64));
  nodes_.resize(most_parts);
  Builder top(*this, nodes_[0]);
  const std::vector<std::uint32_t> starts = top.sort(points, nullptr, 0, execution);
  const std::size_t parts = std::min(most_parts, starts.size() - 1);
  const std::size_t bins_each = (starts.size() - 1) / parts;
  std::vector<const Node*> roots(parts);
  std::vector<std::vector<const Node*>> leaves(parts);
  parallel_for(parts, execution, [&](std::size_t part) {
    // Out of the shared array, whose elements would share cache lines.
    std::deque<Node> nodes;
    Builder builder(*this, nodes);
    roots[part] = builder.over_bins(std::span(starts).subspan(part * bins_each, bins_each + 1));
    nodes_[part].swap(nodes);
    leaves[part] = std::move(builder.leaves);
  });
  root_ = top.over_nodes(roots);
  for (const auto& more : leaves) leaves_.insert(leaves_.end(), more.begin(), more.end());
}

}  // namespace skerry

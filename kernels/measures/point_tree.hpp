#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "kernels/core/bulk_vector.hpp"
#include "skerry/execution.hpp"
#include "skerry/geometry.hpp"

namespace skerry {

/// A binary tree of tight bounding boxes over a point set. It is built by counting sorts into
/// grids, each fitted to the points that it sorts, so clusters, lines and duplicates cost no more
/// than even sets do.
class PointTree {
 public:
  static constexpr std::size_t kLeafPoints = 32;

  struct Node {
    /// Closed on all sides.
    Box bounds;
    /// The node's points, in sorted order.
    std::uint32_t begin;
    std::uint32_t end;
    /// Both are null in a leaf.
    const Node* low_child;
    const Node* high_child;

    [[nodiscard]] bool is_leaf() const { return low_child == nullptr; }
  };

  /// `points` are finite, not empty, and fewer than 2^32.
  PointTree(std::span<const Point> points, const Execution& execution);
  PointTree(const PointTree&) = delete;
  PointTree& operator=(const PointTree&) = delete;

  using Leaves = std::span<const Node* const>;

  [[nodiscard]] const Node& root() const { return *root_; }
  /// In sorted order.
  [[nodiscard]] Leaves leaves() const { return leaves_; }

  /// In sorted order, padded by a vector.
  [[nodiscard]] const double* x() const { return x_.data(); }
  [[nodiscard]] const double* y() const { return y_.data(); }
  /// Where a sorted point was in the set.
  [[nodiscard]] std::uint32_t index(std::size_t sorted) const { return index_[sorted]; }

 private:
  class Builder;

  BulkVector<double> x_, y_;
  BulkVector<std::uint32_t> index_;
  /// Each builder has its own. A deque never moves what it holds.
  std::vector<std::deque<Node>> nodes_;
  const Node* root_;
  std::vector<const Node*> leaves_;
};

}  // namespace skerry

// Neighbour searches, with the points of one leaf walking the tree together.
//
// Distances take the reference's steps in its order. A bound on a box takes the same steps from the
// box's edges, and rounding keeps order, so no bound ever hides a point that the reference counts.

#if defined(SKERRY_MEASURES_NEIGHBOURS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_MEASURES_NEIGHBOURS_INL_H
#undef SKERRY_MEASURES_NEIGHBOURS_INL_H
#else
#define SKERRY_MEASURES_NEIGHBOURS_INL_H
#endif

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "kernels/core/simd-inl.h"
#include "kernels/measures/point_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

template <bool kTorus>
struct Metric {
  Point period;

  static HWY_INLINE F64 squared(F64 dx, F64 dy) {
    return hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
  }

  static HWY_INLINE F64 apart(F64 a, double b, double period) {
    const F64 direct = hn::Sub(a, hn::Set(f64, b));
    if constexpr (!kTorus) return direct;
    return hn::Min(hn::Abs(direct), hn::Sub(hn::Set(f64, period), hn::Abs(direct)));
  }

  // The least and most plain distance to an interval. Round the torus, each bounds the other.
  static HWY_INLINE F64 to_near_end(F64 a, double low, double high) {
    return hn::Max(hn::Max(hn::Sub(hn::Set(f64, low), a), hn::Sub(a, hn::Set(f64, high))),
                   hn::Zero(f64));
  }
  static HWY_INLINE F64 to_far_end(F64 a, double low, double high) {
    return hn::Max(hn::Sub(a, hn::Set(f64, low)), hn::Sub(hn::Set(f64, high), a));
  }

  static HWY_INLINE F64 least_apart(F64 a, double low, double high, double period) {
    if constexpr (!kTorus) return to_near_end(a, low, high);
    return hn::Min(to_near_end(a, low, high),
                   hn::Sub(hn::Set(f64, period), to_far_end(a, low, high)));
  }
  static HWY_INLINE F64 most_apart(F64 a, double low, double high, double period) {
    if constexpr (!kTorus) return to_far_end(a, low, high);
    return hn::Min(to_far_end(a, low, high),
                   hn::Sub(hn::Set(f64, period), to_near_end(a, low, high)));
  }

  [[nodiscard]] HWY_INLINE F64 to_point(F64 x, F64 y, double other_x, double other_y) const {
    return squared(apart(x, other_x, period.x), apart(y, other_y, period.y));
  }
  [[nodiscard]] HWY_INLINE F64 least_to(F64 x, F64 y, const Box& box) const {
    return squared(least_apart(x, box.x0, box.x1, period.x),
                   least_apart(y, box.y0, box.y1, period.y));
  }
  [[nodiscard]] HWY_INLINE F64 most_to(F64 x, F64 y, const Box& box) const {
    return squared(most_apart(x, box.x0, box.x1, period.x),
                   most_apart(y, box.y0, box.y1, period.y));
  }
};

/// The nodes that a walk from one leaf has yet to look at: the other child at each of its
/// ancestors, nearest on top. Leaves are taken in order, so the path changes little between them.
class Walk {
 public:
  explicit Walk(const PointTree& tree) : path_{&tree.root()} {}

  void move_to(const PointTree::Node& leaf) {
    while (leaf.begin < path_.back()->begin || leaf.end > path_.back()->end) {
      path_.pop_back();
      siblings_.pop_back();
    }
    while (!path_.back()->is_leaf()) {
      const PointTree::Node* low = path_.back()->low_child;
      const PointTree::Node* high = path_.back()->high_child;
      if (leaf.begin >= low->end) std::swap(low, high);
      path_.push_back(low);
      siblings_.push_back(high);
    }
  }

  /// Opens every node but the leaf for which enter(node) is true; leaves go to visit(node).
  template <class Enter, class Visit>
  HWY_INLINE void search(Enter enter, Visit visit) {
    const PointTree::Node& own = *path_.back();
    for (std::size_t level = siblings_.size(); level-- > 0;) {
      for (const PointTree::Node* node = siblings_[level];;) {
        if (enter(*node)) {
          if (!node->is_leaf()) {
            const PointTree::Node* near = node->low_child;
            const PointTree::Node* far = node->high_child;
            if (gap(own.bounds, far->bounds) < gap(own.bounds, near->bounds)) std::swap(near, far);
            waiting_.push_back(far);
            node = near;
            continue;
          }
          visit(*node);
        }
        if (waiting_.empty()) break;
        node = waiting_.back();
        waiting_.pop_back();
      }
    }
  }

 private:
  static double gap(const Box& a, const Box& b) {
    return std::max(std::max(a.x0 - b.x1, b.x0 - a.x1), std::max(a.y0 - b.y1, b.y0 - a.y1));
  }

  std::vector<const PointTree::Node*> path_, siblings_, waiting_;
};

/// A vector's worth of one leaf's points.
struct Group {
  const PointTree::Node& leaf;
  std::size_t first;
  std::size_t count;

  /// The lanes that are points after point `n` of the leaf.
  [[nodiscard]] HWY_INLINE auto later_than(std::size_t n) const {
    return hn::AndNot(hn::FirstN(f64, n < first ? 0 : n - first + 1), hn::FirstN(f64, count));
  }
};

/// Calls visit(group, x, y, walk) for all the points of `leaves`.
template <class Visit>
HWY_INLINE void for_each_group(const PointTree& tree, PointTree::Leaves leaves, Visit visit) {
  Walk walk(tree);
  for (const PointTree::Node* next : leaves) {
    const PointTree::Node& leaf = *next;
    walk.move_to(leaf);
    for (std::size_t first = leaf.begin; first < leaf.end; first += hn::Lanes(f64)) {
      visit(Group{leaf, first, std::min(hn::Lanes(f64), leaf.end - first)},
            hn::LoadU(f64, tree.x() + first), hn::LoadU(f64, tree.y() + first), walk);
    }
  }
}

/// All of a leaf's points walk the tree together, since a step of the walk costs more than a vector
/// of distances. Their best distances wait in memory.
template <bool kTorus>
void find_nearest(const PointTree& tree, Metric<kTorus> metric, PointTree::Leaves leaves,
                  double* nearest_squared) {
  Walk walk(tree);
  Padded<double, PointTree::kLeafPoints> best;
  for (const PointTree::Node* next : leaves) {
    const PointTree::Node& leaf = *next;
    const std::size_t count = leaf.end - leaf.begin;
    const double* xs = tree.x() + leaf.begin;
    const double* ys = tree.y() + leaf.begin;
    for (std::size_t first = 0; first < count; first += hn::Lanes(f64)) {
      const F64 x = hn::LoadU(f64, xs + first);
      const F64 y = hn::LoadU(f64, ys + first);
      // Lanes past the leaf start at 0, so they never open a node.
      F64 least = hn::IfThenElseZero(hn::FirstN(f64, count - first), hn::Inf(f64));
      F64 from_own = hn::Add(hn::Iota(f64, 0), hn::Set(f64, static_cast<double>(first)));
      for (std::size_t n = 0; n < count; ++n) {
        least = hn::Min(least, hn::IfThenElse(hn::Eq(from_own, hn::Zero(f64)), hn::Inf(f64),
                                              metric.to_point(x, y, xs[n], ys[n])));
        from_own = hn::Sub(from_own, hn::Set(f64, 1));
      }
      hn::Store(least, f64, &best[first]);
    }

    // The points that the last node looked at may hold a nearer neighbour for.
    std::uint64_t wanting = 0;
    walk.move_to(leaf);
    walk.search(
        [&](const PointTree::Node& node) HWY_ATTR {
          wanting = 0;
          for (std::size_t first = 0; first < count; first += hn::Lanes(f64)) {
            const F64 bound = metric.least_to(hn::LoadU(f64, xs + first),
                                              hn::LoadU(f64, ys + first), node.bounds);
            wanting |= std::uint64_t{mask_bits(f64, hn::Lt(bound, hn::Load(f64, &best[first])))}
                       << first;
          }
          return wanting != 0;
        },
        [&](const PointTree::Node& node) HWY_ATTR {
          // Few points want any one leaf, so now the lanes are the leaf's.
          for (; wanting != 0; wanting &= wanting - 1) {
            const auto own = static_cast<std::size_t>(std::countr_zero(wanting));
            F64 least = hn::Set(f64, best[own]);
            for (std::size_t n = node.begin; n < node.end; n += hn::Lanes(f64)) {
              const F64 squared = metric.to_point(hn::LoadU(f64, tree.x() + n),
                                                  hn::LoadU(f64, tree.y() + n), xs[own], ys[own]);
              least = hn::IfThenElse(hn::FirstN(f64, node.end - n), hn::Min(least, squared), least);
            }
            best[own] = hn::GetLane(hn::MinOfLanes(f64, least));
          }
        });
    for (std::size_t n = 0; n < count; ++n) nearest_squared[tree.index(leaf.begin + n)] = best[n];
  }
}

/// Counts each pair from its later point only.
template <bool kTorus>
std::uint64_t count_pairs(const PointTree& tree, Metric<kTorus> metric, PointTree::Leaves leaves,
                          double squared_limit) {
  std::uint64_t pairs = 0;
  for_each_group(tree, leaves, [&](const Group& group, F64 x, F64 y, Walk& walk) HWY_ATTR {
    const F64 limit = hn::IfThenElseZero(hn::FirstN(f64, group.count), hn::Set(f64, squared_limit));
    const auto close_to = [&](std::size_t n) HWY_ATTR {
      return hn::Lt(metric.to_point(x, y, tree.x()[n], tree.y()[n]), limit);
    };
    for (std::size_t n = group.leaf.begin; n < group.first + group.count; ++n) {
      pairs += hn::CountTrue(f64, hn::And(group.later_than(n), close_to(n)));
    }
    walk.search(
        [&](const PointTree::Node& node) HWY_ATTR {
          if (node.begin > group.first) return false;
          const std::size_t touching =
              hn::CountTrue(f64, hn::Lt(metric.least_to(x, y, node.bounds), limit));
          if (touching == 0) return false;
          if (hn::CountTrue(f64, hn::Lt(metric.most_to(x, y, node.bounds), limit)) < touching)
            return true;
          pairs += touching * (node.end - node.begin);
          return false;
        },
        [&](const PointTree::Node& node) HWY_ATTR {
          for (std::size_t n = node.begin; n < node.end; ++n)
            pairs += hn::CountTrue(f64, close_to(n));
        });
  });
  return pairs;
}

/// Each lane has counters of its own, and one more bin for the pairs that are too far apart. A node
/// that falls in one bin for every lane is counted whole.
template <bool kTorus>
std::vector<std::uint64_t> count_by_distance(const PointTree& tree, Metric<kTorus> metric,
                                             PointTree::Leaves leaves, double bins_per_length,
                                             std::size_t bins) {
  const std::size_t width = hn::Lanes(f64);
  std::vector<std::uint64_t> by_lane((bins + 1) * width);
  const auto bin_of = [&](F64 squared, auto counted) HWY_ATTR {
    const F64 beyond = hn::Set(f64, static_cast<double>(bins));
    return hn::IfThenElse(
        counted,
        hn::Min(hn::Floor(hn::Mul(hn::Sqrt(squared), hn::Set(f64, bins_per_length))), beyond),
        beyond);
  };
  const auto add = [&](F64 bin, std::uint64_t pairs) HWY_ATTR {
    Padded<std::int32_t, 0> numbers{};
    hn::Store(hn::DemoteTo(half_i32, bin), half_i32, numbers.data());
    for (std::size_t lane = 0; lane < width; ++lane)
      by_lane[static_cast<std::size_t>(numbers[lane]) * width + lane] += pairs;
  };
  for_each_group(tree, leaves, [&](const Group& group, F64 x, F64 y, Walk& walk) HWY_ATTR {
    const auto live = hn::FirstN(f64, group.count);
    for (std::size_t n = group.leaf.begin; n < group.first + group.count; ++n) {
      add(bin_of(metric.to_point(x, y, tree.x()[n], tree.y()[n]), group.later_than(n)), 1);
    }
    walk.search(
        [&](const PointTree::Node& node) HWY_ATTR {
          if (node.begin > group.first) return false;
          const F64 first_bin = bin_of(metric.least_to(x, y, node.bounds), live);
          if (!hn::AllTrue(f64, hn::Eq(first_bin, bin_of(metric.most_to(x, y, node.bounds), live))))
            return true;
          add(first_bin, node.end - node.begin);
          return false;
        },
        [&](const PointTree::Node& node) HWY_ATTR {
          for (std::size_t n = node.begin; n < node.end; ++n)
            add(bin_of(metric.to_point(x, y, tree.x()[n], tree.y()[n]), live), 1);
        });
  });
  std::vector<std::uint64_t> counts(bins);
  for (std::size_t n = 0; n < bins * width; ++n) counts[n / width] += by_lane[n];
  return counts;
}

inline std::vector<std::uint64_t> histogram_of_leaves(const PointTree& tree, Point period,
                                                      PointTree::Leaves leaves,
                                                      double bins_per_length, std::size_t bins) {
  return std::isinf(period.x)
             ? count_by_distance(tree, Metric<false>{period}, leaves, bins_per_length, bins)
             : count_by_distance(tree, Metric<true>{period}, leaves, bins_per_length, bins);
}

inline void nearest_in_leaves(const PointTree& tree, Point period, PointTree::Leaves leaves,
                              double* nearest_squared) {
  if (std::isinf(period.x))
    return find_nearest(tree, Metric<false>{period}, leaves, nearest_squared);
  find_nearest(tree, Metric<true>{period}, leaves, nearest_squared);
}

inline std::uint64_t pairs_in_leaves(const PointTree& tree, Point period, PointTree::Leaves leaves,
                                     double squared_limit) {
  return std::isinf(period.x) ? count_pairs(tree, Metric<false>{period}, leaves, squared_limit)
                              : count_pairs(tree, Metric<true>{period}, leaves, squared_limit);
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

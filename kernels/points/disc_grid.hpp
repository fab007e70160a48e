#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/counting_sort.hpp"
#include "reference/regions.hpp"

namespace skerry {

/// Discs of one radius, sorted into cells, to ask whether they overlap others that are no larger.
class DiscGrid {
 public:
  /// `discs` is not empty, and `box` holds their centres and those of the discs asked about.
  void assign(std::span<const Disc> discs, const Box& box) {
    origin_ = {box.x0, box.y0};
    // With cells over two radii wide, only the nearest 2x2 can hold a disc in reach.
    per_side_ = 1 / (2.1 * discs[0].radius);
    columns_ = index(box.width(), 1) + 2;
    discs_.resize(discs.size());
    counting_sort(
        discs.size(), columns_ * (index(box.height(), 1) + 2), starts_, {},
        [&](std::size_t n) { return cell_of(discs[n].centre, 1); },
        [&](std::size_t n, std::size_t at) { discs_[at] = discs[n]; });
  }

  [[nodiscard]] bool overlaps(const Disc& own) const {
    const std::size_t first = cell_of(own.centre, 0.5);
    for (const std::size_t cell : {first, first + columns_}) {
      for (std::uint32_t n = starts_[cell]; n < starts_[cell + 2]; ++n) {
        if (reference::discs_overlap(discs_[n], own)) return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] std::size_t index(double length, double shift) const {
    return static_cast<std::uint32_t>(length * per_side_ + shift);
  }
  /// A shift of 1 gives the point's own cell, and of a half the first of the nearest 2x2.
  [[nodiscard]] std::size_t cell_of(Point p, double shift) const {
    return index(p.y - origin_.y, shift) * columns_ + index(p.x - origin_.x, shift);
  }

  Point origin_{};
  double per_side_ = 0;
  std::size_t columns_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<Disc> discs_;
};

}  // namespace skerry

#include "reference/lattices.hpp"

#include <cmath>
#include <numbers>

#include "reference/partition.hpp"

namespace skerry::reference {
namespace {

template <class OffsetOf>
std::vector<Point> one_point_a_cell(Point size, const Box& box, const Window& cells,
                                    OffsetOf offset_of) {
  std::vector<Point> points;
  for (std::int64_t j = cells.j; j < cells.j + static_cast<std::int64_t>(cells.height); ++j) {
    for (std::int64_t i = cells.i; i < cells.i + static_cast<std::int64_t>(cells.width); ++i) {
      const Point offset = offset_of(Cell{i, j});
      const Point point{coordinate(i, offset.x, size.x), coordinate(j, offset.y, size.y)};
      if (box.contains(point)) points.push_back(point);
    }
  }
  return points;
}

}  // namespace

Window cells_to_visit(const Box& box, Point size) {
  const auto index = [](double cells) { return static_cast<std::int64_t>(std::floor(cells)); };
  const Cell first{index(box.x0 / size.x) - 1, index(box.y0 / size.y) - 1};
  const Cell last{index(box.x1 / size.x) + 1, index(box.y1 / size.y) + 1};
  return {first.i, first.j, static_cast<std::size_t>(last.i - first.i + 1),
          static_cast<std::size_t>(last.j - first.j + 1)};
}

std::vector<Point> grid(double side, const Box& box, const Window& cells) {
  return one_point_a_cell({side, side}, box, cells, [](Cell) { return Point{0.5, 0.5}; });
}

std::vector<Point> jittered(Seed seed, double side, const Box& box, const Window& cells) {
  return one_point_a_cell({side, side}, box, cells, [&](Cell cell) { return site(seed, 0, cell); });
}

Cell cell_of_hashed(Seed seed, double side, std::uint32_t salt, int candidates, Point point) {
  constexpr double kPastRounding = 0x1p-16;
  const auto [home, offset] = locate(side, 0, point);
  if (std::max(std::abs(offset.x - 0.5), std::abs(offset.y - 0.5)) < 0.5 - kPastRounding)
    return home;
  for (std::int64_t j = home.j - 1; j <= home.j + 1; ++j) {
    for (std::int64_t i = home.i - 1; i <= home.i + 1; ++i) {
      for (std::uint32_t k = 0; std::cmp_less(k, candidates); ++k) {
        const std::uint32_t own = salt + salts::kPerCandidate * k;
        if (point == Point{coordinate(i, unit(seed, i, j, own), side),
                           coordinate(j, unit(seed, i, j, own + salts::kY), side)}) {
          return {i, j};
        }
      }
    }
  }
  return home;
}

Point hexagonal_cell(double density) {
  const double spacing = std::sqrt(2 * std::numbers::inv_sqrt3) / std::sqrt(density);
  return {spacing, spacing * (std::numbers::sqrt3 / 2)};
}

std::vector<Point> hexagonal(Point size, const Box& box, const Window& cells) {
  return one_point_a_cell(size, box, cells, [](Cell cell) {
    return Point{hexagonal_offset(cell.j), 0.5};
  });
}

}  // namespace skerry::reference

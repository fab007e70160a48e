#pragma once

// Endless sets with one point in every cell, and what all endless sets share.

#include <cmath>
#include <cstdint>
#include <vector>

#include "reference/cells.hpp"
#include "skerry/geometry.hpp"
#include "skerry/seed.hpp"

namespace skerry::reference {

/// density * radius^2, as Bridson's method gives it in a small square.
inline constexpr double kPacking = 0.65;

constexpr double density_of_radius(double radius) { return kPacking / (radius * radius); }

inline double lattice_cell_side(double density) { return 1 / std::sqrt(density); }

constexpr double coordinate(std::int64_t cell, double offset, double side) {
  return (static_cast<double>(cell) + offset) * side;
}

/// The cells whose points can lie in `box`. There is one extra all round, because rounding can
/// carry a point over its cell's edge.
Window cells_to_visit(const Box& box, Point size);
inline Window cells_to_visit(const Box& box, double side) {
  return cells_to_visit(box, Point{side, side});
}

// Each gives the points of `cells` that lie in `box`, by row and then column.

std::vector<Point> grid(double side, const Box& box, const Window& cells);
std::vector<Point> jittered(Seed seed, double side, const Box& box, const Window& cells);

/// The cells of a hexagonal lattice: rectangles as wide as its spacing and as tall as a row.
Point hexagonal_cell(double density);

/// The offset along x of the points of a row. Along y it is a half.
constexpr double hexagonal_offset(std::int64_t row) { return row % 2 == 0 ? 0.25 : 0.75; }

std::vector<Point> hexagonal(Point size, const Box& box, const Window& cells);

/// The cell one of whose candidates is `point`, given the salt of the first one's x. That is the
/// cell that holds it, unless rounding has carried it over an edge.
Cell cell_of_hashed(Seed seed, double side, std::uint32_t salt, int candidates, Point point);

/// The id of the point of a cell, in a set that has one at most.
constexpr std::uint64_t cell_id(Cell cell) {
  return static_cast<std::uint32_t>(cell.i) | (static_cast<std::uint64_t>(cell.j) << 32);
}

}  // namespace skerry::reference

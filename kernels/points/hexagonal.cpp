// The hexagonal lattice. Each row's first and last points in the box are found with the
// reference's arithmetic, and those between are written a vector at a time.

#include <algorithm>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/points/pieces.hpp"
#include "reference/lattices.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/hexagonal.cpp"
#include <hwy/foreach_target.h>

#include "kernels/core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// `count` points a cell apart, from `first`, which is in cells. Every sum here is exact.
void write_lattice_row(Point first, Point size, std::size_t count, Point* out) {
  const F64 steps = hn::Mul(hn::Iota(f64, 0), hn::Set(f64, 0.5));
  F64 cells = hn::OddEven(hn::Set(f64, first.y), hn::Add(steps, hn::Set(f64, first.x)));
  const F64 stride = alternate({static_cast<double>(hn::Lanes(f64)) / 2, 0});
  for (std::size_t n = 0; n < 2 * count; n += hn::Lanes(f64)) {
    store_up_to(hn::Mul(cells, alternate(size)), f64, &out[n / 2].x, 2 * count - n);
    cells = hn::Add(cells, stride);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(write_lattice_row);

/// Some cells of one axis.
struct Run {
  std::int64_t first;
  std::size_t count;
};

/// Those of `run` whose points lie in from..to.
Run inside(Run run, double offset, double side, double from, double to) {
  std::int64_t end = run.first + static_cast<std::int64_t>(run.count);
  while (run.first < end && reference::coordinate(run.first, offset, side) < from) ++run.first;
  while (run.first < end && reference::coordinate(end - 1, offset, side) >= to) --end;
  return {run.first, static_cast<std::size_t>(end - run.first)};
}

void generate_piece(const Request& request, Point size, const Window& piece, PointSink& sink) {
  const Box& box = request.box;
  const Run rows = inside({piece.j, piece.height}, 0.5, size.y, box.y0, box.y1);
  const auto offset = [&](std::size_t row) {
    return reference::hexagonal_offset(rows.first + static_cast<std::int64_t>(row));
  };
  const std::array<Run, 2> runs{inside({piece.i, piece.width}, offset(0), size.x, box.x0, box.x1),
                                inside({piece.i, piece.width}, offset(1), size.x, box.x0, box.x1)};
  const auto before = [&](std::size_t row) {
    return (row + 1) / 2 * runs[0].count + row / 2 * runs[1].count;
  };
  sink.append(before(rows.count), [&](Point* out) {
    const auto write = SKERRY_KERNEL(request.execution.target, write_lattice_row);
    parallel_ranges(rows.count, divide_up(1 << 16, piece.width), request.execution,
                    [&](std::size_t begin, std::size_t end) {
                      for (std::size_t row = begin; row < end; ++row) {
                        const Run run = runs[row % 2];
                        write({static_cast<double>(run.first) + offset(row),
                               static_cast<double>(rows.first) + static_cast<double>(row) + 0.5},
                              size, run.count, out + before(row));
                      }
                    });
  });
}

void generate_hexagonal(const Request& request, PointSink& sink) {
  const Point size = reference::hexagonal_cell(request.density);
  for_each_piece(reference::cells_to_visit(request.box, size), {kMaxPiecePoints, kMaxPiecePoints},
                 [&](const Window& piece) {
                   if (!request.execution.target.is_reference())
                     return generate_piece(request, size, piece, sink);
                   sink.append_copy(reference::hexagonal(size, request.box, piece));
                 });
}

double most_hexagonal_points(const Request& request) {
  const Point size = reference::hexagonal_cell(request.density);
  require_in_reach(request.box, size.y);
  const Window cells = reference::cells_to_visit(request.box, size);
  return static_cast<double>(cells.width) * static_cast<double>(cells.height);
}

IdCells id_cells(const Request& request) { return {reference::hexagonal_cell(request.density)}; }

}  // namespace

detail::Method hexagonal_method() {
  return {
      {.name = "hexagonal", .summary = "the hexagonal lattice, in rows along x", .endless = true},
      most_hexagonal_points,
      generate_hexagonal,
      id_cells};
}

}  // namespace skerry
#endif

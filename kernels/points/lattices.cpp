// The grid and the jittered grid: every cell is selected.

#include "reference/lattices.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/points/selection.hpp"
#include "reference/salts.hpp"

namespace skerry {
namespace {

double cell_side(const Request& request) { return reference::lattice_cell_side(request.density); }

double most_lattice_points(const Request& request) {
  require_in_reach(request.box, cell_side(request));
  const Window cells = reference::cells_to_visit(request.box, cell_side(request));
  return static_cast<double>(cells.width) * static_cast<double>(cells.height);
}

template <bool kCentred>
void generate_lattice(const Request& request, PointSink& sink) {
  const Seed seed = request.params.seed;
  const double side = cell_side(request);
  generate_endless(
      request, {seed, side, reference::salts::site(0), kCentred}, kMaxPiecePoints, sink,
      [](const Selection& selection) {
        const std::size_t bands = divide_up(selection.bounds.y.cells(), kBandRows);
        std::fill_n(selection.kept, bands * selection.stride, ~0U);
      },
      [&](const Window& cells) {
        return kCentred ? reference::grid(side, request.box, cells)
                        : reference::jittered(seed, side, request.box, cells);
      });
}

template <bool kCentred>
IdCells id_cells(const Request& request) {
  return {{cell_side(request), cell_side(request)}, reference::salts::site(0), kCentred ? 0 : 1};
}

}  // namespace

detail::Method grid_method() {
  return {{.name = "grid", .summary = "the centre of every square cell", .endless = true},
          most_lattice_points,
          generate_lattice<true>,
          id_cells<true>};
}

detail::Method jittered_method() {
  return {{.name = "jittered", .summary = "one hashed point in every square cell", .endless = true},
          most_lattice_points,
          generate_lattice<false>,
          id_cells<false>};
}

}  // namespace skerry

// Hashed priority: cuts each piece into tiles that fit the cache, and decides each tile alone.

#include "reference/priority.hpp"

#include <algorithm>
#include <bit>

#include "kernels/core/dispatch.hpp"
#include "reference/lattices.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/priority.cpp"
#include <hwy/foreach_target.h>

#include "kernels/points/priority_leaders-inl.h"
#include "kernels/points/priority_planes-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(decide_by_planes);
HWY_EXPORT(decide_by_leaders);

/// At most 0.58 of the cells hold a point, so a piece has about kMaxPiecePoints at worst.
constexpr std::size_t kPieceCells = 2 * kMaxPiecePoints;

/// The rounds after which a tile is nearly always fully decided. Only speed depends on it.
int usual_rounds(int candidates) {
  return 6 + static_cast<int>(std::bit_width(static_cast<unsigned>(candidates - 1))) / 2;
}

/// On a narrower torus a candidate meets its own copies, of which neither wins.
bool suits_planes(const reference::PriorityRules& rules) {
  const std::optional<Period>& period = rules.grid.period;
  return rules.candidates == 1 &&
         (!period || std::min(period->columns, period->rows) > reference::kConflictReach);
}

/// Later rounds cannot change a tile that is fully decided. So many rounds need no wider a halo
/// than a few, except in the rare tile where a few prove not to be enough.
void decide_tile(const reference::PriorityRules& rules, Target target, const Selection& selection,
                 const FixedBox& core) {
  const auto decide = [&](int passes) {
    const PriorityTile tile{rules, passes, core, selection};
    return suits_planes(rules) ? SKERRY_KERNEL(target, decide_by_planes)(tile)
                               : SKERRY_KERNEL(target, decide_by_leaders)(tile);
  };
  for (int rounds = usual_rounds(rules.candidates); rounds < rules.rounds; rounds += 2) {
    if (decide(2 * rounds)) return;
  }
  decide(2 * rules.rounds - 1);
}

void select_joiners(const reference::PriorityRules& rules, const Execution& execution,
                    const Selection& selection) {
  const bool planes = suits_planes(rules);
  const Window cells = selection.bounds.cells();
  const std::size_t width = tile_side(cells.width, planes ? 512 : 192, kMaxLanes);
  const std::size_t height = tile_side(cells.height, planes ? 352 : 128, kBandRows);
  const std::size_t across = divide_up(cells.width, width);
  parallel_for(across * divide_up(cells.height, height), execution, [&](std::size_t tile) {
    decide_tile(rules, execution.target, selection,
                {selection.bounds.x.part(tile % across * width, width),
                 selection.bounds.y.part(tile / across * height, height)});
  });
}

void generate_by(const reference::PriorityRules& rules, const Request& request, double side,
                 PointSink& sink) {
  const Placement placement{.seed = rules.seed,
                            .side = side,
                            .salt = reference::salts::candidate(0),
                            .candidates = static_cast<std::size_t>(rules.candidates)};
  generate_endless(
      request, placement, kPieceCells, sink,
      [&](const Selection& selection) { select_joiners(rules, request.execution, selection); },
      [&](const Window& cells) { return reference::priority(rules, side, request.box, cells); });
}

void generate_priority(const Request& request, PointSink& sink) {
  const SamplerParams& params = request.params;
  generate_on_grid(
      request, sink,
      [&](const Request& on_grid, const reference::DiskGrid& grid, double side, PointSink& out) {
        generate_by({params.seed, params.rounds, params.candidates, false, grid}, on_grid, side,
                    out);
      });
}

void generate_matern(const Request& request, PointSink& sink) {
  generate_by({request.params.seed, 1, reference::kMostPoisson, true}, request,
              reference::disk_cell_side(request.radius), sink);
}

IdCells id_cells(const Request& request) {
  const double side = reference::disk_cell_side(request.radius);
  return {{side, side}, reference::salts::candidate(0), kMaxCandidates};
}

}  // namespace

detail::Method priority_method() {
  return {{.name = "priority",
           .summary = "seam-free Poisson disk by hashed priority",
           .options = {"rounds", "candidates", "torus"},
           .endless = true},
          most_disk_points,
          generate_priority,
          id_cells};
}

detail::Method matern_method() {
  return {{.name = "matern",
           .summary = "Matern's type II process: one round, of Poisson candidates",
           .endless = true},
          most_disk_points,
          generate_matern,
          id_cells};
}

}  // namespace skerry
#endif

// Variable radius. A block is decided level by level, the largest discs first, and a level in bands
// of rows. Each level is made a little wider than the next needs it.

#include "reference/variable.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/points/blocks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/variable.cpp"
#include <hwy/foreach_target.h>

#include "kernels/points/variable_rounds-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

using LevelWindows = std::array<Window, reference::kMostLevels>;

struct VariableWorkspace {
  FieldPatch field;
  /// By level, and in a level by row and column.
  std::array<std::vector<Placed>, reference::kMostLevels> placed;
  std::vector<std::vector<Placed>> bands;
};

/// For each level up to `last`, the cells whose discs must be known.
LevelWindows needed_cells(const VariableBlock& block, const Window& wanted, int last) {
  LevelWindows needed;
  const auto at = [&](int level) -> Window& { return needed.at(static_cast<std::size_t>(level)); };
  at(last) = reference::coarser(wanted, block.radii.levels - 1 - last);
  for (int level = last; level > 0; --level) {
    at(level - 1) =
        reference::grown(reference::coarser(reference::grown(at(level), kVariableHalo), 1), 1);
  }
  return needed;
}

void place_band(const VariableBlock& block, const VariableWorkspace& shared, int level,
                const Window& core, std::vector<Placed>& out) {
  Lease<RoundsWorkspace> work;
  const Window cells = reference::grown(core, kVariableHalo);
  CandidateFinder(block, block.params.field ? &shared.field : nullptr, level, cells, work->slots)
      .find(work->list);
  if (work->list.count == 0) return;
  LevelRounds rounds(cells, *work);
  for (int above = 0; above < level; ++above) {
    rounds.give_way_to(shared.placed.at(static_cast<std::size_t>(above)), level - above);
  }
  rounds.play(core, out);
}

void place_level(const VariableBlock& block, int level, const Window& cells,
                 const Execution& execution, VariableWorkspace& work) {
  constexpr std::size_t kMostRows = 96;
  const std::size_t alone =
      divide_up(cells.height, cells.width < 2 * kMostRows ? 2 * kMostRows : kMostRows);
  // As many bands for each thread, unless that would make them thin beside their halo.
  constexpr std::size_t kFewestRows = 24;
  const std::size_t shared =
      std::min(round_up(alone, thread_count(execution)), cells.height / kFewestRows);
  const std::size_t rows = divide_up(cells.height, std::max(alone, shared));
  const std::size_t bands = divide_up(cells.height, rows);
  work.bands.resize(std::max(work.bands.size(), bands));
  parallel_for(bands, execution, [&](std::size_t band) HWY_ATTR {
    std::vector<Placed> own = std::move(work.bands[band]);
    own.clear();
    place_band(block, work, level, cells.part(0, band * rows, cells.width, rows), own);
    work.bands[band] = std::move(own);
  });
  std::vector<Placed>& placed = work.placed.at(static_cast<std::size_t>(level));
  for (const std::vector<Placed>& band : std::span(work.bands).first(bands)) {
    placed.insert(placed.end(), band.begin(), band.end());
  }
}

void list_discs(const VariableBlock& block, int level, std::span<const Placed> placed,
                std::vector<Disc>& out) {
  const int shift = level + reference::kPositionBits;
  const std::size_t extent = block.side << shift;
  const Cell corner{block.corner.i << shift, block.corner.j << shift};
  for (const Placed& disc : placed) {
    const Point centre = block.centre(level, disc.x, disc.y);
    if (static_cast<std::size_t>(disc.x) < extent && static_cast<std::size_t>(disc.y) < extent &&
        block.box.contains(centre)) {
      out.push_back({centre, block.radii.radius(disc.value),
                     reference::disc_id(block.radii, level, corner.i + disc.x, corner.j + disc.y)});
    }
  }
}

/// Forgets the discs of `level` that are far from wherever the later levels have any.
void forget_distant(const VariableBlock& block, int level, VariableWorkspace& work) {
  const LevelFilter next(block.radii, level + 1);
  const int shift = level + reference::kPositionBits;
  std::erase_if(work.placed.at(static_cast<std::size_t>(level)), [&](const Placed& disc) HWY_ATTR {
    return !next.may_have_discs({work.field.least_round(disc.x >> shift, disc.y >> shift), 1});
  });
}

void make_variable_block(const VariableBlock& block, const Execution& execution,
                         std::vector<Disc>& out) {
  int last = block.radii.levels - 1;
  const Window wanted = block.wanted(last);
  Lease<VariableWorkspace> work;
  Range range{0, 1};
  if (block.params.field) {
    work->field.sample(block,
                       reference::grown(needed_cells(block, wanted, last)[0], kVariableHalo));
    range = work->field.range();
  }
  const auto has_discs = [&](int level) HWY_ATTR {
    return LevelFilter(block.radii, level).may_have_discs(range);
  };
  while (last > 0 && !has_discs(last)) --last;
  const LevelWindows needed = needed_cells(block, wanted, last);
  for (int level = 0; level <= last; ++level) {
    const auto index = static_cast<std::size_t>(level);
    work->placed.at(index).clear();
    if (has_discs(level)) place_level(block, level, needed.at(index), execution, *work);
    list_discs(block, level, work->placed.at(index), out);
    if (block.params.field && level < last) forget_distant(block, level, *work);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(make_variable_block);

reference::Radii radii_of(const Request& request) {
  return {request.radius, request.params.radius_max.value_or(request.radius)};
}

/// A block is 2^this cells of level 0 a side. It holds about two million points at most, and about
/// a million nodes of the field. It is part of the order of the output, so it must not change.
int block_bits(const SamplerParams& params, const reference::Radii& radii) {
  return std::min(
      {7, 11 - radii.levels, 10 - std::countr_zero(static_cast<unsigned>(params.field_samples))});
}

std::vector<Disc> block_by_reference(const VariableBlock& block) {
  SamplerParams checked = block.params;
  if (checked.field) {
    checked.field = [&](const Window& nodes, double step, std::span<float> out) {
      block.params.field(nodes, step, out);
      require_field_values(nodes, step, out);
    };
  }
  return reference::variable(checked, block.radii, block.box,
                             {block.corner.i, block.corner.j, block.side, block.side});
}

void generate_variable(const Request& request, TakeDiscs take) {
  const reference::Radii radii = radii_of(request);
  const int bits = block_bits(request.params, radii);
  const Window finest = reference::cells_with_spots(request.box, radii.side(radii.levels - 1));
  if (finest.width == 0) return;
  const auto make = [&](Cell at, const Execution& execution, std::vector<Disc>& out) {
    const VariableBlock block{
        request.params, radii, request.box, {at.i << bits, at.j << bits}, std::size_t{1} << bits};
    if (execution.target.is_reference()) {
      out = block_by_reference(block);
    } else {
      SKERRY_KERNEL(execution.target, make_variable_block)(block, execution, out);
    }
  };
  for_each_block(reference::coarser(finest, radii.levels - 1 + bits), request.execution, make,
                 take);
}

double most_variable_points(const Request& request) {
  const reference::Radii radii = radii_of(request);
  // The squares that ids number.
  require_in_reach(request.box, radii.side(radii.levels + 1));
  return most_disk_points(request);
}

double settle_radii(SamplerParams& params, double radius) {
  const double greatest = params.radius_max.value_or(2 * radius);
  require_positive("radius-max", greatest);
  require_radius_ratio("radius-max / radius", greatest / radius);
  params.radius_max = greatest;
  if (params.field_samples < 1 || params.field_samples > kMaxFieldSamples ||
      !std::has_single_bit(static_cast<unsigned>(params.field_samples))) {
    throw Error("field-samples must be 1, 2, 4, 8, 16 or 32, not " +
                std::to_string(params.field_samples));
  }
  return radius;
}

}  // namespace

void require_field_values(const Window& nodes, double step, std::span<const float> values) {
  for (std::size_t n = 0; n < values.size(); ++n) {
    if (values[n] >= 0 && values[n] <= 1) continue;
    require_share(
        "the field's value at " + to_text(nodes.point(n % nodes.width, n / nodes.width, step)),
        values[n]);
  }
}

detail::Method variable_method() {
  return {.info = {.name = "variable",
                   .summary = "seam-free Poisson disk whose radius follows a field, or is drawn",
                   .options = {"radius_max", "field", "field_samples", "mask"},
                   .endless = true,
                   .has_radii = true},
          .max_points = most_variable_points,
          .generate_discs = generate_variable,
          .settle = settle_radii};
}

}  // namespace skerry
#endif

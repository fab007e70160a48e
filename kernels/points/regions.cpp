// Points by region: each pattern's own kernel fills a block, the partition's kernel says where each
// point stands, and a coarse grid finds the few points that give way at a border.

#include "reference/regions.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include "kernels/core/limits.hpp"
#include "kernels/core/scratch.hpp"
#include "kernels/points/blocks.hpp"
#include "kernels/points/disc_grid.hpp"
#include "reference/lattices.hpp"
#include "reference/partition.hpp"

namespace skerry {
namespace {

using reference::Pattern;

constexpr std::array<std::string_view, 4> kFillNames{"none", "jittered", "priority", "maximal"};

Sampler sampler_of(Seed seed, const Pattern& pattern) {
  return Sampler(kFillNames.at(static_cast<std::size_t>(pattern.fill)),
                 {.seed = seed, .radius = pattern.radius, .rounds = reference::kRegionRounds});
}

/// A bit for each kind that `box` may hold. Every place has the root of a site that is within
/// kInfluenceReach cells of it in any layer, so a layer of a few cells across the box tells.
std::uint32_t kinds_near(const SamplerParams& params, const Box& box) {
  constexpr double kCellsAcross = 4;
  const double extent = std::max(box.width(), box.height());
  if (extent > params.cell) return ~0U;
  const PartitionParams partition = reference::partition_of(params);
  const int layer = std::min(params.depth, depth_for_step(params.cell, extent / kCellsAcross));
  const Cell last = reference::locate(params.cell, layer, {box.x1, box.y1}).cell;
  const Window cells = reference::grown(
      reference::window_between(reference::locate(params.cell, layer, {box.x0, box.y0}).cell,
                                {last.i + 1, last.j + 1}),
      reference::kInfluenceReach);
  // Sites have few ancestors between them, so each layer's are found once.
  constexpr std::size_t kMostCells = 16 * 16;
  std::array<Cell, kMostCells> sites{};
  std::size_t count = 0;
  for (std::int64_t j = cells.j; j < reference::end_of(cells).j; ++j) {
    for (std::int64_t i = cells.i; i < reference::end_of(cells).i; ++i) sites.at(count++) = {i, j};
  }
  for (int above = layer; above > 0; --above) {
    std::size_t distinct = 0;
    for (const Cell site : std::span(sites).first(count)) {
      const Cell parent = reference::parent(partition, above, site);
      if (std::count(sites.data(), sites.data() + distinct, parent) == 0)
        sites[distinct++] = parent;
    }
    count = distinct;
  }
  std::uint32_t kinds = 0;
  for (const Cell root : std::span(sites).first(count))
    kinds |= 1U << reference::kind_of(params, root);
  return kinds;
}

struct BlockWorkspace {
  Scratch<Disc> discs;
  Scratch<Point> centres;
  Scratch<Cell> roots;
  std::array<DiscGrid, kMaxKinds> grids;
};

/// The discs of one pattern in `box` that stand in its own regions, which are those of `kinds`.
std::span<Disc> discs_at_home(const SamplerParams& params, const Sampler& sampler,
                              std::uint32_t kinds, const Box& box, const Execution& execution,
                              BlockWorkspace& work) {
  const std::size_t most = sampler.max_points(box);
  Disc* discs = work.discs.get(most);
  const std::size_t count = sampler.generate_discs(box, {discs, most}, execution);
  const std::span<Point> centres(work.centres.get(count), count);
  const std::span<Cell> roots(work.roots.get(count), count);
  std::transform(discs, discs + count, centres.begin(),
                 [](const Disc& disc) { return disc.centre; });
  Partition(reference::partition_of(params)).roots(centres, roots, execution);
  std::size_t kept = 0;
  std::size_t kind = 0;
  for (std::size_t n = 0; n < count; ++n) {
    if (n == 0 || roots[n] != roots[n - 1]) kind = reference::kind_of(params, roots[n]);
    discs[kept] = {discs[n].centre, discs[n].radius, reference::region_id(kind, discs[n].id)};
    kept += (kinds >> kind) & 1;
  }
  return {discs, kept};
}

void make_block(const SamplerParams& params, std::span<const Pattern> patterns, const Box& box,
                const Execution& execution, std::vector<Disc>& out) {
  Lease<BlockWorkspace> work;
  // For fewer points, asking costs more than it can save.
  constexpr double kWorthAsking = 1000;
  const double least = patterns.back().radius;
  const std::uint32_t near =
      box.area() / least / least < kWorthAsking
          ? ~0U
          : kinds_near(params, reference::with_margin(box, patterns[0].radius));
  std::size_t higher = 0;
  for (const Pattern& pattern : patterns) {
    std::uint32_t kinds = 0;
    for (std::size_t kind = 0; kind < params.kinds.size(); ++kind) {
      kinds |= (reference::pattern_of(params.kinds[kind]) == pattern ? 1U : 0U) << kind;
    }
    if ((kinds & near) == 0) continue;
    const Box wider = reference::with_margin(box, pattern.radius);
    const std::span<const Disc> discs =
        discs_at_home(params, sampler_of(params.seed, pattern), kinds, wider, execution, *work);
    const auto rivals = std::span(work->grids).first(pattern.is_hard_core() ? higher : 0);
    std::ranges::copy_if(discs, std::back_inserter(out), [&](const Disc& disc) {
      return box.contains(disc.centre) && std::ranges::none_of(rivals, [&](const DiscGrid& grid) {
               return grid.overlaps(disc);
             });
    });
    if (pattern.is_hard_core() && pattern != patterns.back() && !discs.empty()) {
      work->grids.at(higher++).assign(discs, wider);
    }
  }
}

void generate_regions(const Request& request, TakeDiscs take) {
  Lease<std::vector<Pattern>> patterns;
  reference::rank_patterns(request.params.kinds, *patterns);
  const Box& box = request.box;
  // Part of the order of the output, so it must not change.
  const double least = patterns->back().radius;
  const double side = std::clamp(8 * patterns->front().radius, 256 * least, 512 * least);
  const auto edge = [&](std::int64_t block) { return static_cast<double>(block) * side; };
  const auto make = [&](Cell block, const Execution& execution, std::vector<Disc>& out) {
    const Box part{std::max(box.x0, edge(block.i)), std::max(box.y0, edge(block.j)),
                   std::min(box.x1, edge(block.i + 1)), std::min(box.y1, edge(block.j + 1))};
    if (execution.target.is_reference()) {
      out = reference::regions(request.params, part);
    } else {
      make_block(request.params, *patterns, part, execution, out);
    }
  };
  const Window near = reference::cells_to_visit(box, side);
  Cell first{near.i, near.j};
  Cell end = reference::end_of(near);
  while (edge(first.i + 1) <= box.x0) ++first.i;
  while (edge(first.j + 1) <= box.y0) ++first.j;
  while (edge(end.i - 1) >= box.x1) --end.i;
  while (edge(end.j - 1) >= box.y1) --end.j;
  for_each_block(reference::window_between(first, end), request.execution, make, take);
}

double most_region_points(const Request& request) {
  Lease<std::vector<Pattern>> patterns;
  reference::rank_patterns(request.params.kinds, *patterns);
  double hard_core = 0;
  double others = 0;
  for (const Pattern& pattern : *patterns) {
    const Box wider = reference::with_margin(request.box, pattern.radius);
    require_in_reach(wider,
                     std::min(request.params.cell, reference::disk_cell_side(pattern.radius)));
    const auto most = static_cast<double>(sampler_of({}, pattern).max_points(request.box));
    // All the hard-core points together keep the least of their radii.
    hard_core = pattern.is_hard_core() ? most : hard_core;
    others += pattern.is_hard_core() ? 0 : most;
  }
  return std::min(hard_core + others, 0x1p63);
}

double settle_kinds(SamplerParams& params, double radius) {
  static_cast<void>(Partition(reference::partition_of(params)));
  if (params.kinds.empty()) {
    params.kinds = {{Fill::none}, {Fill::jittered}, {Fill::priority}, {Fill::maximal}};
  }
  require_within("the number of kinds", std::ssize(params.kinds), 1, kMaxKinds);
  for (RegionKind& kind : params.kinds) {
    require_within("a kind's fill", static_cast<int>(kind.fill), 0, kFillNames.size() - 1);
    kind.radius = kind.radius.value_or(radius);
    require_positive("a kind's radius", *kind.radius);
    static_cast<void>(Sampler("grid", {.radius = kind.radius}));
  }
  std::vector<Pattern> patterns;
  reference::rank_patterns(params.kinds, patterns);
  if (patterns.empty()) return radius;
  require_radius_ratio("the kinds' greatest radius over their least",
                       patterns.front().radius / patterns.back().radius);
  params.radius_max = patterns.front().radius;
  return patterns.back().radius;
}

}  // namespace

Fill fill_named(std::string_view name) {
  const auto* found = std::ranges::find(kFillNames, name);
  if (found != kFillNames.end()) return static_cast<Fill>(found - kFillNames.begin());
  throw Error("kind '" + std::string(name) + "' is not one of none, jittered, priority, maximal");
}

detail::Method regions_method() {
  return {.info = {.name = "regions",
                   .summary = "a method and a radius for each region of a fractal partition",
                   .options = {"kinds", "cell", "depth"},
                   .endless = true,
                   .has_radii = true},
          .max_points = most_region_points,
          .generate_discs = generate_regions,
          .settle = settle_kinds};
}

}  // namespace skerry

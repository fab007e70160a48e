#include "reference/regions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "reference/maximal.hpp"
#include "reference/partition.hpp"
#include "reference/priority.hpp"

namespace skerry::reference {
namespace {

/// A pattern's endless set, in `box`.
std::vector<Disc> discs_of(Seed seed, const Pattern& pattern, const Box& box) {
  const double side = pattern.is_hard_core() ? disk_cell_side(pattern.radius)
                                             : lattice_cell_side(density_of_radius(pattern.radius));
  const Window cells = cells_to_visit(box, side);
  const PriorityRules rules{seed, kRegionRounds, 1};
  std::vector<Disc> discs;
  const auto add = [&](const std::vector<Point>& points, auto cell_of) {
    for (const Point p : points) discs.push_back({p, pattern.radius, cell_id(cell_of(p))});
  };
  if (pattern.fill == Fill::jittered) {
    add(jittered(seed, side, box, cells),
        [&](Point p) { return cell_of_hashed(seed, side, salts::site(0), 1, p); });
  } else if (pattern.fill == Fill::priority) {
    add(priority(rules, side, box, cells),
        [&](Point p) { return cell_of_hashed(seed, side, salts::candidate(0), 1, p); });
  } else {
    add(maximal(seed, {}, side, box, cells), [&](Point p) { return locate(side, 0, p).cell; });
  }
  return discs;
}

}  // namespace

void rank_patterns(const std::vector<RegionKind>& kinds, std::vector<Pattern>& ranked) {
  ranked.clear();
  for (const RegionKind& kind : kinds) {
    const Pattern pattern = pattern_of(kind);
    if (pattern.fill == Fill::none || std::ranges::count(ranked, pattern) > 0) continue;
    ranked.insert(
        std::ranges::upper_bound(ranked, pattern.radius, std::greater(), &Pattern::radius),
        pattern);
  }
}

std::size_t kind_of(const SamplerParams& params, Cell root) {
  if (!params.kind_of) {
    return (hash(params.seed, root.i, root.j, salts::kRegionKind) * params.kinds.size()) >> 32;
  }
  const std::size_t kind = params.kind_of(root);
  if (kind < params.kinds.size()) return kind;
  throw Error("kind_of gave " + std::to_string(kind) + " for the root (" + std::to_string(root.i) +
              ", " + std::to_string(root.j) + "), but there are " +
              std::to_string(params.kinds.size()) + " kinds");
}

std::vector<Disc> regions(const SamplerParams& params, const Box& box) {
  std::vector<Pattern> patterns;
  rank_patterns(params.kinds, patterns);
  std::vector<Disc> result;
  std::multimap<double, Disc> higher_by_x;
  for (const Pattern& pattern : patterns) {
    const auto gives_way = [&](const Disc& own) {
      const double reach = 2 * patterns[0].radius;
      return pattern.is_hard_core() &&
             std::any_of(higher_by_x.lower_bound(own.centre.x - reach),
                         higher_by_x.upper_bound(own.centre.x + reach),
                         [&](const auto& higher) { return discs_overlap(higher.second, own); });
    };
    std::multimap<double, Disc> own_by_x;
    for (const Disc& own : discs_of(params.seed, pattern, with_margin(box, pattern.radius))) {
      const std::size_t kind = kind_of(params, partition(partition_of(params), own.centre));
      if (pattern_of(params.kinds[kind]) != pattern) continue;
      if (pattern.is_hard_core()) own_by_x.emplace(own.centre.x, own);
      if (box.contains(own.centre) && !gives_way(own)) {
        result.push_back({own.centre, own.radius, region_id(kind, own.id)});
      }
    }
    higher_by_x.merge(own_by_x);
  }
  return result;
}

}  // namespace skerry::reference

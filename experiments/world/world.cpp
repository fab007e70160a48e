#include "experiments/world/world.hpp"

#include <algorithm>
#include <unordered_map>

namespace skerry::world {
namespace {

constexpr float kSeaLevel = -0.03F;

/// Each generator gets a seed of its own, so that no two line up.
Seed part_of(Seed seed, int part) { return {hash_key(seed, part, 0, kFirstUserSalt), seed.kind()}; }

/// One partition, read at three layers: each region of one lies wholly in a region of the last.
Partition regions(Seed seed, int layer) {
  return Partition({.seed = seed, .depth = 11, .cell = 256, .layer = layer});
}

/// Sets `marks` wherever holds(root) is true of the pixel's region.
template <class Holds>
void mark_regions(const Partition& partition, const Window& window, double step,
                  const Execution& execution, std::span<std::uint8_t> marks, Holds holds) {
  std::vector<std::uint32_t> labels(marks.size());
  partition.raster(window, step, labels, window.width, execution);
  std::unordered_map<std::uint32_t, bool> known;
  bool marked = false;
  for (std::size_t n = 0; n < labels.size(); ++n) {
    if (n == 0 || labels[n] != labels[n - 1]) {
      const auto [entry, is_new] = known.try_emplace(labels[n]);
      if (is_new) {
        const Point place = window.point(n % window.width, n / window.width, step);
        entry->second = holds(partition.root_of(labels[n], place));
      }
      marked = entry->second;
    }
    if (marked) marks[n] = 1;
  }
}

}  // namespace

World::World(Seed seed, Target target)
    : seed_(seed),
      execution_{.target = target},
      countries_(regions(seed, 0)),
      shires_(regions(seed, 3)),
      parishes_(regions(seed, 5)),
      continents_({.seed = part_of(seed, 1),
                   .cell = 420,
                   .stack = Stack::three_by_three,
                   .octaves = 4,
                   .ratio = 0.6,
                   .samples = 2}),
      relief_({.seed = part_of(seed, 2),
               .cell = 190,
               .stack = Stack::three_by_three,
               .octaves = 7,
               .ratio = 0.52,
               .samples = 2}),
      dryness_({.seed = part_of(seed, 3), .cell = 240, .octaves = 3}),
      // Towns keep farther apart in dry country, and so do trees.
      towns_("variable", {.seed = part_of(seed, 4),
                          .radius = 90,
                          .radius_max = 200,
                          .field = noise_field(dryness_),
                          .mask = belt(-1, kTreeLine)}),
      trees_("variable", {.seed = part_of(seed, 5),
                          .radius = 4.5,
                          .radius_max = 60,
                          .field = field_of([this](Point place) {
                            const double dry =
                                std::clamp(0.3 + 3.5 * dryness_.value(place), 0.0, 1.0);
                            return dry * dry;
                          }),
                          .mask = belt(-1, kTreeLine)}),
      // With no field, each plant draws its own size.
      cushions_("variable", {.seed = part_of(seed, 6),
                             .radius = 4,
                             .radius_max = kGreatestPlant,
                             .mask = belt(kTreeLine + 0.04F, kTreeLine + 0.14F)}) {}

float World::chance(std::uint64_t id, std::uint32_t use) const {
  const auto key = static_cast<std::int64_t>(id);
  return static_cast<float>(hash_key(seed_, key, key >> 32, kFirstUserSalt + 1 + use) >> 8) *
         0x1p-24F;
}

bool World::is_land(Cell shire) const { return continents_.value(shires_.site(shire)) > kSeaLevel; }

bool World::is_skerry(Cell parish) const {
  const float depth = kSeaLevel - continents_.value(parishes_.site(parish));
  return chance(label_of(parish), 0) < 0.13F - depth;
}

Mask World::belt(float low, float high) const {
  return [this, low, high](std::span<const Point> places, std::span<std::uint8_t> allowed) {
    std::vector<Cell> roots(places.size());
    std::vector<Point> sites(places.size());
    std::vector<float> continents(places.size());
    std::vector<float> relief(places.size());
    shires_.roots(places, roots, execution_);
    std::ranges::transform(roots, sites.begin(), [&](Cell root) { return shires_.site(root); });
    continents_.values(sites, continents);
    relief_.values(places, relief);
    for (std::size_t n = 0; n < places.size(); ++n) {
      allowed[n] = continents[n] > kSeaLevel && relief[n] > low && relief[n] < high ? 1 : 0;
    }
  };
}

Ground World::ground(const Window& window, double step) const {
  const std::size_t pixels = window.width * window.height;
  Ground ground{std::vector<std::uint8_t>(pixels), std::vector<std::uint32_t>(pixels),
                std::vector<float>(pixels), std::vector<float>(pixels)};
  mark_regions(shires_, window, step, execution_, ground.is_land,
               [&](Cell root) { return is_land(root); });
  mark_regions(parishes_, window, step, execution_, ground.is_land,
               [&](Cell root) { return is_skerry(root); });
  countries_.raster(window, step, ground.countries, window.width, execution_);
  // Noise is left to the kernels, whose bits are the same on every target.
  continents_.raster(window, step, ground.continents, window.width);
  relief_.raster(window, step, ground.relief, window.width);
  return ground;
}

Symbols World::symbols(const Box& box) const {
  // A town clears the trees round it, even if it stands outside the box.
  const Box wider{box.x0 - 2 * kTownRadius, box.y0 - 2 * kTownRadius, box.x1 + 2 * kTownRadius,
                  box.y1 + 2 * kTownRadius};
  Symbols found{towns_.discs(wider, execution_), trees_.discs(box, execution_),
                cushions_.discs(box, execution_)};
  std::erase_if(found.trees, [&](const Disc& tree) {
    return std::ranges::any_of(found.towns, [&](const Disc& town) {
      const double dx = tree.centre.x - town.centre.x;
      const double dy = tree.centre.y - town.centre.y;
      return dx * dx + dy * dy < kTownRadius * kTownRadius;
    });
  });
  std::erase_if(found.towns, [&](const Disc& town) { return !box.contains(town.centre); });
  return found;
}

}  // namespace skerry::world

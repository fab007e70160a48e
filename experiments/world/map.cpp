#include "experiments/world/map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace skerry::world {
namespace {

struct Rgb {
  float r;
  float g;
  float b;

  friend Rgb operator*(Rgb c, float gain) { return {c.r * gain, c.g * gain, c.b * gain}; }
};

float saturate(float share) { return std::clamp(share, 0.0F, 1.0F); }

Rgb mix(Rgb from, Rgb to, float share) {
  const float s = saturate(share);
  return {from.r + (to.r - from.r) * s, from.g + (to.g - from.g) * s, from.b + (to.b - from.b) * s};
}

constexpr Rgb kDeep{24, 62, 96};
constexpr Rgb kShelf{52, 118, 146};
constexpr Rgb kShallows{132, 196, 196};
constexpr Rgb kSand{230, 216, 170};
constexpr Rgb kMeadow{150, 178, 104};
constexpr Rgb kHeath{190, 180, 124};
constexpr Rgb kRock{150, 138, 126};
constexpr Rgb kSnow{246, 246, 250};
constexpr Rgb kInk{40, 46, 48};
constexpr Rgb kBorder{140, 52, 72};
constexpr Rgb kRoof{198, 72, 50};
constexpr Rgb kWhite{255, 252, 240};
constexpr std::array<Rgb, 2> kLeaves{{{34, 92, 62}, {84, 134, 58}}};
constexpr std::array<Rgb, 2> kCushions{{{126, 154, 84}, {166, 176, 112}}};
constexpr std::array<Rgb, 2> kFlowers{{{222, 110, 160}, {244, 214, 110}}};
constexpr std::array<Rgb, 4> kCountryTints{
    {{232, 200, 96}, {96, 170, 128}, {214, 150, 112}, {176, 200, 96}}};

/// How far from the coast the sea and the land still show it.
constexpr double kCoastReach = 22;

/// The uses of World::chance().
enum Use : std::uint32_t { tint = 1, shade, bloom, size };

/// A window and a margin round it, so that nothing outside can be missed.
class Canvas {
 public:
  Canvas(const World& world, const Window& window, double step)
      : world_(world),
        step_(step),
        margin_(static_cast<std::size_t>(std::ceil(kCoastReach / step)) + 1),
        inner_(window),
        outer_{window.i - static_cast<std::int64_t>(margin_),
               window.j - static_cast<std::int64_t>(margin_), window.width + 2 * margin_,
               window.height + 2 * margin_},
        ground_(world.ground(outer_, step)),
        pixels_(window.width * window.height) {}

  void paint_ground() {
    const std::vector<float> coast = distances_to_coast();
    for (std::size_t row = 0; row < inner_.height; ++row) {
      for (std::size_t column = 0; column < inner_.width; ++column) {
        const std::size_t at = (row + margin_) * outer_.width + column + margin_;
        pixels_[row * inner_.width + column] =
            ground_.is_land[at] != 0 ? land_colour(at, coast[at]) : sea_colour(at, coast[at]);
      }
    }
  }

  void paint_symbols() {
    const Point near = inner_.point(0, 0, step_);
    const Point far = inner_.point(inner_.width, inner_.height, step_);
    const Box box{near.x - kGreatestPlant, near.y - kGreatestPlant, far.x + kGreatestPlant,
                  far.y + kGreatestPlant};
    const Symbols symbols = world_.symbols(box);
    // A sampler gives any two points in one order in every box, so overlaps agree between windows.
    for (const Disc& cushion : symbols.cushions) paint_cushion(cushion);
    for (const Disc& tree : symbols.trees) paint_shadow(tree.centre, crown(tree));
    for (const Disc& tree : symbols.trees) {
      paint_dome(tree.centre, crown(tree),
                 mix(kLeaves[0], kLeaves[1], world_.chance(tree.id, shade)));
    }
    for (const Disc& town : symbols.towns) paint_town(town);
  }

  void write(std::uint8_t* out, std::size_t stride) const {
    for (std::size_t row = 0; row < inner_.height; ++row) {
      std::uint8_t* next = out + row * stride;
      for (const Rgb pixel : std::span(pixels_).subspan(row * inner_.width, inner_.width)) {
        for (const float level : {pixel.r, pixel.g, pixel.b}) {
          *next++ = static_cast<std::uint8_t>(std::clamp(level, 0.0F, 255.0F));
        }
      }
    }
  }

 private:
  /// As a share of kCoastReach, by a chamfer of 5 along a side and 7 along a diagonal.
  [[nodiscard]] std::vector<float> distances_to_coast() const {
    const std::size_t width = outer_.width;
    const std::vector<std::uint8_t>& land = ground_.is_land;
    const auto reach = static_cast<int>(5 * (margin_ - 1));
    std::vector<int> far(land.size(), reach);
    const auto relax = [&](std::size_t at, std::size_t beside, std::size_t above) {
      const auto from = [&](std::size_t other, int cost) {
        return cost + (land[other] == land[at] ? far[other] : 0);
      };
      far[at] = std::min(
          {far[at], from(beside, 5), from(above, 5), from(above - 1, 7), from(above + 1, 7)});
    };
    for (std::size_t at = width + 1; at + width + 1 < far.size(); ++at)
      relax(at, at - 1, at - width);
    for (std::size_t at = far.size() - width - 2; at > width; --at) relax(at, at + 1, at + width);
    std::vector<float> shares(far.size());
    std::ranges::transform(far, shares.begin(), [&](int d) {
      return static_cast<float>(d) / static_cast<float>(reach);
    });
    return shares;
  }

  [[nodiscard]] Rgb sea_colour(std::size_t at, float coast) const {
    const Rgb open =
        mix(kShelf, kDeep, -2.6F * ground_.continents[at] - 0.25F * ground_.relief[at]);
    const float near = 1 - coast;
    return mix(mix(open, kShallows, 0.85F * near * near * near), kWhite, 0.6F - 6 * coast);
  }

  [[nodiscard]] Rgb land_colour(std::size_t at, float coast) const {
    const std::size_t width = outer_.width;
    const std::vector<float>& relief = ground_.relief;
    // Mountains come down to the shore, so that no skerry has snow.
    const float height = std::min(relief[at], kTreeLine + coast * (0.2F + coast));
    const std::uint32_t country = ground_.countries[at];
    const auto choice =
        static_cast<std::size_t>(world_.chance(country, tint) * kCountryTints.size());
    Rgb colour = mix(kMeadow, kCountryTints.at(choice), 0.3F);
    colour = mix(colour, kHeath, (height - kTreeLine + 0.1F) / 0.14F);
    colour = mix(colour, kRock, (height - kTreeLine - 0.12F) / 0.15F);
    colour = mix(colour, kSnow, (height - kSnowLine) / 0.04F);
    colour = mix(colour, kSand, 1.3F - 8 * coast - 6 * std::max(height, 0.0F));

    // Lit from the top left, and more steeply on high ground.
    const float slope =
        (relief[at + 1] - relief[at - 1] + relief[at + width] - relief[at - width]) /
        static_cast<float>(step_);
    colour = colour * std::clamp(0.98F + slope * (4 + 9 * saturate(3 * height)), 0.55F, 1.22F);
    if (country != ground_.countries[at + 1] || country != ground_.countries[at + width]) {
      colour = mix(colour, kBorder, 0.75F);
    }
    const std::vector<std::uint8_t>& land = ground_.is_land;
    const int sides_at_sea = 4 - land[at - 1] - land[at + 1] - land[at - width] - land[at + width];
    return mix(colour, kInk, sides_at_sea > 0 ? 0.4F : 0);
  }

  /// Covers a disc with colour_at(dx, dy), where those are in radii. Its edge is smoothed.
  template <class ColourAt>
  void paint_disc(Point centre, double radius, float opacity, ColourAt colour_at) {
    const auto span = [&](double middle, std::int64_t first, std::size_t count) {
      const auto index = [&](double place) {
        return static_cast<std::size_t>(std::clamp(place / step_ - static_cast<double>(first), 0.0,
                                                   static_cast<double>(count)));
      };
      return std::pair(index(middle - radius - step_), index(middle + radius + 2 * step_));
    };
    const auto [left, right] = span(centre.x, inner_.i, inner_.width);
    const auto [top, bottom] = span(centre.y, inner_.j, inner_.height);
    for (std::size_t row = top; row < bottom; ++row) {
      for (std::size_t column = left; column < right; ++column) {
        const Point place = inner_.point(column, row, step_);
        const auto dx = static_cast<float>((place.x - centre.x) / radius);
        const auto dy = static_cast<float>((place.y - centre.y) / radius);
        const float cover =
            (1 - std::sqrt(dx * dx + dy * dy)) * static_cast<float>(radius / step_) + 0.5F;
        Rgb& pixel = pixels_[row * inner_.width + column];
        if (cover > 0) pixel = mix(pixel, colour_at(dx, dy), opacity * saturate(cover));
      }
    }
  }

  void paint_flat(Point centre, double radius, Rgb colour, float opacity = 1) {
    paint_disc(centre, radius, opacity, [&](float, float) { return colour; });
  }

  void paint_shadow(Point centre, double radius) {
    paint_flat({centre.x + 0.35 * radius, centre.y + 0.35 * radius}, radius, kInk, 0.3F);
  }

  void paint_dome(Point centre, double radius, Rgb colour) {
    paint_disc(centre, radius, 1,
               [&](float dx, float dy) { return colour * (1 - 0.24F * (dx + dy)); });
  }

  /// A tree with room round it grows wider.
  static double crown(const Disc& tree) { return std::min(1.3 + 0.25 * tree.radius, 3.6); }

  /// A ring of leaves round a heart, which may be in flower.
  void paint_cushion(const Disc& plant) {
    constexpr std::array<Point, 7> kRing{{{1, 0},
                                          {0.62, 0.78},
                                          {-0.22, 0.97},
                                          {-0.9, 0.43},
                                          {-0.9, -0.43},
                                          {-0.22, -0.97},
                                          {0.62, -0.78}}};
    const double radius = 0.4 * plant.radius;
    const Rgb leaf = mix(kCushions[0], kCushions[1], world_.chance(plant.id, shade));
    paint_shadow(plant.centre, 0.85 * radius);
    for (const Point way : kRing) {
      paint_dome({plant.centre.x + 0.62 * radius * way.x, plant.centre.y + 0.62 * radius * way.y},
                 0.38 * radius, leaf);
    }
    const float flower = world_.chance(plant.id, bloom);
    paint_dome(plant.centre, 0.42 * radius,
               flower < 0.7F ? kFlowers.at(flower < 0.5F ? 0 : 1) : leaf * 1.15F);
  }

  void paint_town(const Disc& town) {
    const double radius = 3 + 2.5 * world_.chance(town.id, size);
    paint_shadow(town.centre, radius + 2);
    paint_flat(town.centre, radius + 2.4, kInk);
    paint_flat(town.centre, radius + 1.5, kWhite);
    paint_dome(town.centre, radius, kRoof);
  }

  const World& world_;
  double step_;
  std::size_t margin_;
  Window inner_;
  Window outer_;
  Ground ground_;
  std::vector<Rgb> pixels_;
};

}  // namespace

void paint_map(const World& world, const Window& window, double step, std::uint8_t* out,
               std::size_t stride) {
  Canvas canvas(world, window, step);
  canvas.paint_ground();
  canvas.paint_symbols();
  canvas.write(out, stride);
}

}  // namespace skerry::world

#include "experiments/cases/field_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::cases {

Box square(double centre, double reach) {
  return {centre - reach, -centre - reach, centre + reach, -centre + reach};
}

std::vector<Point> edge_points(double cell) {
  std::vector<Point> points;
  const auto values = {0.0, -0.0, 1.0, -1.0, 0.5, -1e-20, -5e-324, 1e-300, 2.09999e9, -2.09999e9};
  for (const double x : values) {
    for (const double y : values) points.push_back({x * cell, y * cell});
  }
  return points;
}

std::optional<Period> random_period(Random& random) {
  if (random.integer(0, 1) == 0) return std::nullopt;
  const auto length = [&] {
    return random.one_of<std::int64_t>({random.integer(1, 9), random.integer(1, 9), 37,
                                        2'000'000'000, kMaxPeriod - 1, kMaxPeriod});
  };
  return Period{length(), length()};
}

std::string describe(const std::optional<Period>& period) {
  return period ? fmt::format("period {}x{}", period->columns, period->rows) : "endless";
}

std::string describe(const View& view) {
  return fmt::format("{}x{} at {},{}, step {}, stride {}", view.window.width, view.window.height,
                     view.window.i, view.window.j, view.step, view.stride);
}

View random_view(std::size_t width, std::size_t height, double cell, double pixels_per_cell,
                 Random& random) {
  const auto far = static_cast<std::int64_t>(std::min(kFarCells * pixels_per_cell, 0x1p53 - 1e4));
  const auto origin = [&](std::size_t size) {
    return random.one_of<std::int64_t>({0, 0, far, -far, random.integer(-99'999, 99'999)}) -
           static_cast<std::int64_t>(size / 2);
  };
  return {{origin(width), origin(height), width, height},
          cell / pixels_per_cell,
          width + random.integer<std::size_t>(0, 3)};
}

std::vector<Window> random_tiles(const Window& window, Random& random) {
  std::vector<Window> tiles{window};
  for (int cut = 0; cut < 24; ++cut) {
    Window& old = tiles[random.integer<std::size_t>(0, tiles.size() - 1)];
    Window part = old;
    const bool upright = random.integer(0, 1) == 0;
    std::size_t& size = upright ? old.width : old.height;
    if (size < 2) continue;
    // Often a sliver, down to one pixel.
    const std::size_t taken =
        random.one_of<std::size_t>({1, random.integer<std::size_t>(1, size - 1), size / 2});
    size -= taken;
    (upright ? part.width : part.height) = taken;
    (upright ? part.i : part.j) += static_cast<std::int64_t>(size);
    tiles.push_back(part);
  }
  return tiles;
}

}  // namespace skerry::cases

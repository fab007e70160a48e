#pragma once

// Plain dart throwing: the points of `random` in turn, each kept unless it conflicts with one that
// was. The box is cut into the cells of torus_grid(), whether or not distances wrap.

#include <cstdint>
#include <vector>

#include "reference/spots.hpp"
#include "skerry/seed.hpp"

namespace skerry::reference {

struct DartsRules {
  Seed seed;
  std::uint32_t throws;
  DiskGrid grid;
  bool torus;
};

struct Landing {
  Cell cell;
  Spot spot;
};

/// Where the dart with these two hashes lands.
constexpr Landing landing(const Period& cells, std::uint32_t x_bits, std::uint32_t y_bits) {
  const std::int64_t x = (x_bits * cells.columns) >> kSpotBits;
  const std::int64_t y = (y_bits * cells.rows) >> kSpotBits;
  return {{x >> kSpotBits, y >> kSpotBits},
          spot_x(static_cast<Spot>(x)) | (static_cast<Spot>(y) << kSpotBits)};
}

/// In cells, in the order thrown.
std::vector<Point> darts(const DartsRules& rules);

}  // namespace skerry::reference

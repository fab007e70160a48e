#include "reference/darts.hpp"

#include <optional>

#include "reference/hash.hpp"
#include "reference/salts.hpp"

namespace skerry::reference {

std::vector<Point> darts(const DartsRules& rules) {
  const Period cells = rules.grid.period.value();
  const SpotMetric metric(rules.grid);
  std::vector<std::optional<Spot>> board(static_cast<std::size_t>(cells.columns * cells.rows));
  const auto point_of = [&](Cell cell) -> auto& {
    return board[static_cast<std::size_t>(cell.j * cells.columns + cell.i)];
  };
  const auto is_clear = [&](const Landing& dart) {
    for (int dj = -kConflictReach; dj <= kConflictReach; ++dj) {
      for (int di = -kConflictReach; di <= kConflictReach; ++di) {
        const Cell beside{dart.cell.i + di, dart.cell.j + dj};
        const Cell wrapped = rules.grid.wrap(beside);
        if (wrapped != beside && !rules.torus) continue;
        const std::optional<Spot>& other = point_of(wrapped);
        if (other && metric.conflict(dart.spot, *other, di, dj)) return false;
      }
    }
    return true;
  };

  std::vector<Point> points;
  for (std::uint32_t n = 0; n < rules.throws; ++n) {
    const Landing dart =
        landing(cells, hash(rules.seed, n, salts::kRandomRow, salts::kSequence),
                hash(rules.seed, n, salts::kRandomRow, salts::kSequence + salts::kY));
    if (!is_clear(dart)) continue;
    point_of(dart.cell) = dart.spot;
    points.push_back(spot_point(dart.cell, dart.spot, 1));
  }
  return points;
}

}  // namespace skerry::reference

#include "reference/maximal.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "reference/hash.hpp"
#include "reference/poisson.hpp"
#include "reference/salts.hpp"

namespace skerry::reference {
namespace {

struct Dart {
  Spot spot;
  std::uint32_t priority;
  std::optional<bool> joins{};
};

/// What falls on one cell at one level.
struct Shower {
  /// The first spot of each square that no one earlier point covers. The others' darts cannot join.
  std::vector<Spot> open_squares;
  std::vector<Dart> darts;
};

/// Answers each question by asking about earlier darts nearby, so it needs no halo.
class Plane {
 public:
  Plane(Seed seed, const DiskGrid& grid) : seed_(seed), grid_(grid), metric_(grid) {}

  /// The cell's point, if it joins before `level`.
  std::optional<Spot> point_before(Cell cell, int level) {
    for (int earlier = 0; earlier < level; ++earlier) {
      Shower& fallen = shower(cell, earlier);
      if (fallen.open_squares.empty()) break;
      for (Dart& dart : fallen.darts) {
        if (joins(cell, earlier, dart)) return dart.spot;
      }
    }
    return std::nullopt;
  }

 private:
  struct Neighbour {
    Spot spot;
    int di;
    int dj;
  };

  template <class Visit>
  void for_cells_round(Cell cell, Visit visit) const {
    for (int dj = -kConflictReach; dj <= kConflictReach; ++dj) {
      for (int di = -kConflictReach; di <= kConflictReach; ++di) {
        visit(grid_.wrap({cell.i + di, cell.j + dj}), di, dj);
      }
    }
  }

  Shower& shower(Cell cell, int level) {
    const std::tuple key(cell.j, cell.i, level);
    if (const auto known = showers_.find(key); known != showers_.end()) return known->second;

    const std::vector<Spot> quarters = squares(cell, level);
    if (quarters.empty()) return showers_[key];

    std::vector<Neighbour> points;
    for_cells_round(cell, [&](Cell other, int di, int dj) {
      if (const auto spot = point_before(other, level)) points.push_back({*spot, di, dj});
    });
    const auto one_point_covers = [&](std::initializer_list<Spot> spots) {
      return std::ranges::any_of(points, [&](const Neighbour& point) {
        return std::ranges::all_of(spots, [&](Spot spot) {
          return metric_.conflict(spot, point.spot, point.di, point.dj);
        });
      });
    };

    Shower result;
    const std::uint32_t last = square_side(level) - 1;
    for (const Spot square : quarters) {
      if (one_point_covers({square, square + last, square + (last << kSpotBits),
                            square + within_square(level)})) {
        continue;
      }
      result.open_squares.push_back(square);
      for (const Dart& dart : darts_on(cell, level, square)) {
        if (!one_point_covers({dart.spot})) result.darts.push_back(dart);
      }
    }
    return showers_[key] = result;
  }

  /// The quarters of the squares that the level before found open.
  std::vector<Spot> squares(Cell cell, int level) {
    if (level == 0) return {0};
    const std::uint32_t side = square_side(level);
    std::vector<Spot> quarters;
    for (const Spot whole : shower(cell, level - 1).open_squares) {
      for (const Spot row : {whole, whole + (side << kSpotBits)}) {
        quarters.insert(quarters.end(), {row, row + side});
      }
    }
    return quarters;
  }

  [[nodiscard]] std::vector<Dart> darts_on(Cell cell, int level, Spot square) const {
    const std::uint32_t key = hash(seed_, cell.i, cell.j, salts::shower(level));
    const auto draw = [&](std::uint32_t salt) { return hash_in_column(key, square, salt); };
    std::vector<Dart> darts(
        level == kLastLevel ? 1 : static_cast<std::size_t>(poisson(draw(salts::kDartCount))));
    for (std::uint32_t k = 0; k < darts.size(); ++k) {
      darts[k] = {square + (draw(salts::dart(k)) & within_square(level)), draw(salts::dart(k) + 1)};
    }
    return darts;
  }

  /// No dart outranks a copy of itself, so on a narrow torus a point does not rule itself out.
  bool joins(Cell cell, int level, Dart& dart) {
    if (dart.joins) return *dart.joins;
    bool beaten = false;
    for_cells_round(cell, [&](Cell other, int di, int dj) {
      for (Dart& rival : shower(other, level).darts) {
        const bool outranks = std::tie(rival.priority, rival.spot, other.j, other.i) >
                              std::tie(dart.priority, dart.spot, cell.j, cell.i);
        beaten = beaten || (outranks && metric_.conflict(dart.spot, rival.spot, di, dj) &&
                            joins(other, level, rival));
      }
    });
    dart.joins = !beaten;
    return !beaten;
  }

  Seed seed_;
  DiskGrid grid_;
  SpotMetric metric_;
  std::map<std::tuple<std::int64_t, std::int64_t, int>, Shower> showers_;
};

}  // namespace

std::vector<Point> maximal(Seed seed, const DiskGrid& grid, double side, const Box& box,
                           const Window& cells) {
  Plane plane(seed, grid);
  std::vector<Point> points;
  for (std::int64_t j = cells.j; j < cells.j + static_cast<std::int64_t>(cells.height); ++j) {
    for (std::int64_t i = cells.i; i < cells.i + static_cast<std::int64_t>(cells.width); ++i) {
      if (const auto spot = plane.point_before(grid.wrap({i, j}), kLastLevel + 1)) {
        const Point point = spot_point({i, j}, *spot, side);
        if (box.contains(point)) points.push_back(point);
      }
    }
  }
  return points;
}

}  // namespace skerry::reference

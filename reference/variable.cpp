#include "reference/variable.hpp"

#include <array>
#include <bit>
#include <map>
#include <optional>
#include <tuple>

#include "reference/hash.hpp"
#include "reference/salts.hpp"

namespace skerry::reference {
namespace {

struct Candidate {
  int level;
  Cell cell;
  std::uint32_t k;
  std::int64_t x;
  std::int64_t y;
  float reach;
  std::uint32_t priority;
  Disc disc;
  /// What is known so far of joins_by() for each round.
  std::array<std::optional<bool>, kVariableRounds + 1> joined{};

  [[nodiscard]] auto rank() const { return std::tie(priority, cell.j, cell.i, k); }
};

/// Answers each question by asking about the candidates nearby, so it needs no halo.
class Plane {
 public:
  Plane(const SamplerParams& params, const Radii& radii) : params_(params), radii_(radii) {}

  /// Those that the thinning, the mask and the larger discs leave.
  std::vector<Candidate>& candidates(int level, Cell cell) {
    const std::tuple key(level, cell.j, cell.i);
    if (const auto known = cells_.find(key); known != cells_.end()) return known->second;
    std::vector<Candidate> left;
    for (std::uint32_t k = 0; k < kDiscsACell; ++k) {
      const std::optional<Candidate> own = candidate(level, cell, k);
      if (own && is_allowed(own->disc.centre) && !is_under_larger(*own)) left.push_back(*own);
    }
    return cells_[key] = left;
  }

  /// Whether it has joined by the end of `round`, counting from 1.
  bool joins_by(Candidate& own, int round) {
    std::optional<bool>& known = own.joined.at(static_cast<std::size_t>(round));
    if (!known) {
      known = !any_overlapping(own, own.level, [&](Candidate& rival) {
        return rival.rank() > own.rank() && !drops_by(rival, round - 1);
      });
    }
    return *known;
  }

 private:
  bool drops_by(const Candidate& own, int round) {
    return round > 0 && any_overlapping(own, own.level, [&](Candidate& rival) {
             return rival.rank() > own.rank() && joins_by(rival, round);
           });
  }

  bool is_under_larger(const Candidate& own) {
    for (int level = 0; level < own.level; ++level) {
      const auto joins = [&](Candidate& larger) { return joins_by(larger, kVariableRounds); };
      if (any_overlapping(own, level, joins)) return true;
    }
    return false;
  }

  /// Whether `test` holds for a candidate of `level`, in the 3x3 cells round `own`, that overlaps
  /// it.
  template <class Test>
  bool any_overlapping(const Candidate& own, int level, Test test) {
    const int up = own.level - level;
    for (int dj = -1; dj <= 1; ++dj) {
      for (int di = -1; di <= 1; ++di) {
        for (Candidate& other :
             candidates(level, {(own.cell.i >> up) + di, (own.cell.j >> up) + dj})) {
          if (overlap(static_cast<float>((other.x << up) - own.x),
                      static_cast<float>((other.y << up) - own.y), own.reach,
                      other.reach * static_cast<float>(1 << up)) &&
              test(other)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  [[nodiscard]] std::optional<Candidate> candidate(int level, Cell cell, std::uint32_t k) const {
    const auto draw = [&](std::uint32_t salt) {
      return hash(params_.seed, cell.i, cell.j, salts::disc(level, k) + salt);
    };
    const Spot spot = draw(0);
    const std::int64_t x = (cell.i << kPositionBits) + 2 * spot_x(spot) + 1;
    const std::int64_t y = (cell.j << kPositionBits) + 2 * spot_y(spot) + 1;
    const float value =
        params_.field ? field_at(level, x, y) : float_fraction(draw(salts::kOwnValue));
    const float size = radii_.size(level, value);
    const float turn = static_cast<float>(k) + float_fraction(draw(salts::kThinning));
    if (size <= radii_.size_floor(level) || size > 1 || turn * (size * size) >= kDiscsASquare) {
      return std::nullopt;
    }
    // Where each draws its own radius, the larger outranks, so that small ones do not starve it.
    const std::uint32_t priority = draw(params_.field ? salts::kPriority : salts::kOwnValue);
    const Disc disc{spot_point(cell, spot, radii_.side(level)), radii_.radius(value),
                    disc_id(radii_, level, x, y)};
    return Candidate{level, cell, k, x, y, size * kReachOfSize, priority, disc};
  }

  [[nodiscard]] float field_at(int level, std::int64_t x, std::int64_t y) const {
    const int shift =
        kPositionBits + level - std::countr_zero(static_cast<unsigned>(params_.field_samples));
    const auto share = [&](std::int64_t position) {
      return static_cast<float>(position & ((1 << shift) - 1)) / static_cast<float>(1 << shift);
    };
    std::array<float, 4> nodes{};
    params_.field({x >> shift, y >> shift, 2, 2}, radii_.greatest / params_.field_samples, nodes);
    return std::clamp(interpolate(interpolate(nodes[0], nodes[1], share(x)),
                                  interpolate(nodes[2], nodes[3], share(x)), share(y)),
                      0.0F, 1.0F);
  }

  [[nodiscard]] bool is_allowed(Point place) const {
    std::uint8_t allowed = 1;
    if (params_.mask) params_.mask({&place, 1}, {&allowed, 1});
    return allowed != 0;
  }

  const SamplerParams& params_;
  Radii radii_;
  std::map<std::tuple<int, std::int64_t, std::int64_t>, std::vector<Candidate>> cells_;
};

}  // namespace

std::vector<Disc> variable(const SamplerParams& params, const Radii& radii, const Box& box,
                           const Window& cells) {
  Plane plane(params, radii);
  std::vector<Disc> discs;
  for (int level = 0; level < radii.levels; ++level) {
    const Window near = intersection(cells_to_visit(box, radii.side(level)), finer(cells, level));
    for (std::int64_t j = near.j; j < near.j + static_cast<std::int64_t>(near.height); ++j) {
      for (std::int64_t i = near.i; i < near.i + static_cast<std::int64_t>(near.width); ++i) {
        for (Candidate& own : plane.candidates(level, {i, j})) {
          if (box.contains(own.disc.centre) && plane.joins_by(own, kVariableRounds)) {
            discs.push_back(own.disc);
          }
        }
      }
    }
  }
  return discs;
}

}  // namespace skerry::reference

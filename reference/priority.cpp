#include "reference/priority.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "reference/hash.hpp"
#include "reference/lattices.hpp"
#include "reference/poisson.hpp"
#include "reference/salts.hpp"

namespace skerry::reference {
namespace {

enum class State : std::uint8_t { undecided, joined, dropped };

struct Entry {
  Candidate candidate;
  State state = State::undecided;
};

/// The candidates of a window of cells, by row, column and candidate.
class Candidates {
 public:
  Candidates(const PriorityRules& rules, const Window& cells, std::int64_t halo)
      : first_{cells.i - halo, cells.j - halo},
        last_{cells.i + static_cast<std::int64_t>(cells.width) - 1 + halo,
              cells.j + static_cast<std::int64_t>(cells.height) - 1 + halo},
        per_cell_(rules.candidates),
        grid_(rules.grid) {
    for (std::int64_t j = first_.j; j <= last_.j; ++j) {
      for (std::int64_t i = first_.i; i <= last_.i; ++i) {
        const Cell key = grid_.wrap({i, j});
        const int count = rules.poisson
                              ? poisson(hash(rules.seed, key.i, key.j, salts::kCandidateCount))
                              : per_cell_;
        for (int k = 0; k < per_cell_; ++k) {
          entries_.push_back({candidate(rules.seed, {i, j}, k, grid_),
                              k < count ? State::undecided : State::dropped});
        }
      }
    }
  }

  std::vector<Entry>& entries() { return entries_; }

  Entry& at(Cell cell, int k) {
    const std::int64_t index = (cell.j - first_.j) * (last_.i - first_.i + 1) + (cell.i - first_.i);
    return entries_[static_cast<std::size_t>(index * per_cell_ + k)];
  }

  /// Whether `test` holds for any undecided candidate that conflicts with `own`.
  template <class Test>
  bool any_rival(const Candidate& own, Test test) {
    const Cell from{std::max(own.cell.i - kConflictReach, first_.i),
                    std::max(own.cell.j - kConflictReach, first_.j)};
    const Cell to{std::min(own.cell.i + kConflictReach, last_.i),
                  std::min(own.cell.j + kConflictReach, last_.j)};
    for (std::int64_t j = from.j; j <= to.j; ++j) {
      for (std::int64_t i = from.i; i <= to.i; ++i) {
        for (int k = 0; k < per_cell_; ++k) {
          Entry& other = at({i, j}, k);
          if (other.state == State::undecided && conflict(own, other.candidate, grid_) &&
              test(other)) {
            return true;
          }
        }
      }
    }
    return false;
  }

 private:
  Cell first_;
  Cell last_;
  int per_cell_;
  DiskGrid grid_;
  std::vector<Entry> entries_;
};

void play_round(Candidates& field, const DiskGrid& grid) {
  std::vector<Entry*> joiners;
  for (Entry& entry : field.entries()) {
    const auto wins = [&](const Entry& rival) {
      return outranks(rival.candidate, entry.candidate, grid);
    };
    if (entry.state == State::undecided && !field.any_rival(entry.candidate, wins)) {
      joiners.push_back(&entry);
    }
  }
  for (Entry* joiner : joiners) joiner->state = State::joined;
  for (Entry* joiner : joiners) {
    field.any_rival(joiner->candidate, [](Entry& rival) {
      rival.state = State::dropped;
      return false;
    });
  }
}

struct Outcome {
  std::vector<Point> points;
  bool all_decided = true;
};

Outcome play(const PriorityRules& rules, int rounds, int halo, double side, const Box& box,
             const Window& cells) {
  Candidates field(rules, cells, halo);
  for (int round = 0; round < rounds; ++round) play_round(field, rules.grid);

  Outcome outcome;
  for (std::int64_t j = cells.j; j < cells.j + static_cast<std::int64_t>(cells.height); ++j) {
    for (std::int64_t i = cells.i; i < cells.i + static_cast<std::int64_t>(cells.width); ++i) {
      for (int k = 0; k < rules.candidates; ++k) {
        const Entry& entry = field.at({i, j}, k);
        const Point point{coordinate(i, entry.candidate.offset.x, side),
                          coordinate(j, entry.candidate.offset.y, side)};
        if (entry.state == State::joined && box.contains(point)) outcome.points.push_back(point);
        if (entry.state == State::undecided) outcome.all_decided = false;
      }
    }
  }
  return outcome;
}

}  // namespace

Candidate candidate(Seed seed, Cell cell, int k, const DiskGrid& grid) {
  const std::uint32_t salt = salts::candidate(k);
  const Cell key = grid.wrap(cell);
  return {cell,
          k,
          {unit(seed, key.i, key.j, salt), unit(seed, key.i, key.j, salt + salts::kY)},
          hash(seed, key.i, key.j, salt + salts::kPriority)};
}

bool conflict(const Candidate& a, const Candidate& b, const DiskGrid& grid) {
  const double dx =
      (static_cast<double>(b.cell.i - a.cell.i) + (b.offset.x - a.offset.x)) * grid.scale.x;
  const double dy =
      (static_cast<double>(b.cell.j - a.cell.j) + (b.offset.y - a.offset.y)) * grid.scale.y;
  return dx * dx + dy * dy < kSquaredRadius;
}

bool outranks(const Candidate& a, const Candidate& b, const DiskGrid& grid) {
  const auto rank = [&](const Candidate& c) {
    return std::tuple(c.priority, grid.wrap(c.cell).j, grid.wrap(c.cell).i, c.k);
  };
  return rank(a) > rank(b);
}

int priority_halo(int rounds, const DiskGrid& grid) {
  // A round looks 2r far, and r is sqrt(2) cells of the plane.
  if (grid.period) return 2 * kConflictReach * rounds;
  return static_cast<int>(std::ceil(2 * std::numbers::sqrt2 * rounds)) + 1;
}

std::vector<Point> priority_with_halo(const PriorityRules& rules, double side, const Box& box,
                                      const Window& cells, int halo) {
  return play(rules, rules.rounds, halo, side, box, cells).points;
}

std::vector<Point> priority(const PriorityRules& rules, double side, const Box& box,
                            const Window& cells) {
  if (rules.rounds != kAllRounds)
    return priority_with_halo(rules, side, box, cells, priority_halo(rules.rounds, rules.grid));
  for (int rounds = 1;; rounds *= 2) {
    Outcome outcome = play(rules, rounds, priority_halo(rounds, rules.grid), side, box, cells);
    if (outcome.all_decided) return std::move(outcome.points);
  }
}

}  // namespace skerry::reference

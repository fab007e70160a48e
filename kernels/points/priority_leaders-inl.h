// Hashed priority with several candidates a cell, one cell a lane.
//
// Planes for every pair would grow with the square of the number of candidates. But candidates of
// one cell always conflict, so only its leader, the best one undecided, can join in a round. A pass
// compares each leader with the candidates round it, or each candidate with the joiners round it,
// and so is linear.
//
// On a torus, ties go to the reference, which ranks by the cells of the first tile.

#if defined(SKERRY_POINTS_PRIORITY_LEADERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_PRIORITY_LEADERS_INL_H
#undef SKERRY_POINTS_PRIORITY_LEADERS_INL_H
#else
#define SKERRY_POINTS_PRIORITY_LEADERS_INL_H
#endif

#include <algorithm>
#include <bit>
#include <limits>

#include "kernels/points/candidates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

struct LeadersWorkspace {
  Scratch<std::int32_t> places;
  Scratch<std::int32_t> ranks;
  Scratch<std::int32_t> joined_places;
  Scratch<std::int32_t> winners;
  Scratch<std::uint32_t> columns;
  Scratch<int> fullest;
};

template <bool kTorus>
class LeadersTile {
 public:
  LeadersTile(const PriorityTile& tile, LeadersWorkspace& work)
      : tile_(tile),
        cells_(tile.cells_within(tile.passes)),
        stride_(static_cast<std::ptrdiff_t>(padded_stride(cells_.width))),
        per_cell_(tile.rules.candidates),
        columns_(work.columns.get(cells_.width + kMaxLanes)) {
    for (std::size_t n = 0; n < shifts_x_.size(); ++n) {
      const std::int64_t cells = static_cast<std::int64_t>(n) - kReach;
      shifts_x_[n] = scaled_corner(cells, tile.rules.grid.scale.x);
      shifts_y_[n] = scaled_corner(cells, tile.rules.grid.scale.y);
    }
    const auto stride = static_cast<std::size_t>(stride_);
    const std::size_t cells = (cells_.height + 2 * kReach) * stride;
    const std::size_t candidates = cells * static_cast<std::size_t>(per_cell_);
    const auto pad = static_cast<std::ptrdiff_t>(kMaxLanes);
    places_ = work.places.filled(candidates, kAbsent) + candidate_at(kReach, pad, 0);
    ranks_ = work.ranks.get(candidates) + candidate_at(kReach, pad, 0);
    joined_places_ = work.joined_places.filled(cells, kAbsent) + cell_at(kReach, pad);
    winners_ = work.winners.get(cells) + cell_at(kReach, pad);
    fullest_ = work.fullest.filled(cells_.height + 2 * kReach, 0) + kReach;
  }

  /// Fills the tile's part of the selection. True if nothing in its core is left undecided.
  bool decide() {
    hash_candidates();
    for (int pass = 0; pass < tile_.passes; ++pass) {
      // Farther out, this pass could no longer reach the core.
      const Window needed = tile_.cells_within(tile_.passes - 1 - pass);
      const std::ptrdiff_t left = needed.i - cells_.i;
      const std::ptrdiff_t top = needed.j - cells_.j;
      const auto step = static_cast<std::ptrdiff_t>(lanes());
      for (std::ptrdiff_t row = top; row < top + static_cast<std::ptrdiff_t>(needed.height);
           ++row) {
        const int in_reach =
            *std::max_element(fullest_ + row - kReach, fullest_ + row + kReach + 1);
        for (std::ptrdiff_t column = left - left % step;
             column < left + static_cast<std::ptrdiff_t>(needed.width); column += step) {
          pass % 2 == 0 ? join(row, column, in_reach) : drop(row, column);
        }
      }
    }
    return copy_core();
  }

 private:
  static constexpr int kReach = reference::kConflictReach;
  /// The place of a decided candidate, or of no joiner: 4 cells off, and so out of everyone's
  /// reach.
  static constexpr std::int32_t kAbsent = make_pair16(-4 * kPlaceUnit, 0);
  static constexpr std::int32_t kConflicts = kSurelyConflicts<kTorus>;
  static constexpr std::int32_t kClear = kSurelyClear<kTorus>;
  static constexpr std::int32_t kFar = std::numeric_limits<std::int32_t>::max();

  [[nodiscard]] std::ptrdiff_t cell_at(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return row * stride_ + column;
  }
  [[nodiscard]] std::ptrdiff_t candidate_at(std::ptrdiff_t row, std::ptrdiff_t column,
                                            int k) const {
    return (row * per_cell_ + k) * stride_ + column;
  }
  [[nodiscard]] reference::Candidate exact(std::ptrdiff_t row, std::ptrdiff_t column, int k) const {
    return reference::candidate(tile_.rules.seed, {cells_.i + column, cells_.j + row}, k,
                                tile_.rules.grid);
  }

  static HWY_INLINE MaskI32 is_present(I32 place) { return hn::Ne(place, hn::Set(i32, kAbsent)); }

  /// From a cell's corner to that of the cell at (di, dj), as a pair.
  [[nodiscard]] HWY_INLINE std::int32_t shift(int di, int dj) const {
    if constexpr (!kTorus) return make_pair16(di * kPlaceUnit, dj * kPlaceUnit);
    return make_pair16(*(&shifts_x_[kReach] + di), *(&shifts_y_[kReach] + dj));
  }

  /// From `place` to `other`, whose cell is at (di, dj) from its own.
  [[nodiscard]] HWY_INLINE I32 squared_distance(I32 place, I32 other, int di, int dj) const {
    const I32 seen_from_there = subtract_pairs_saturated(place, hn::Set(i32, shift(di, dj)));
    return squared_length(subtract_pairs_saturated(other, seen_from_there));
  }

  template <class Use>
  static HWY_INLINE void for_each_forward(Use use) {
#pragma GCC unroll 12
    for (std::size_t n = 0; n < kDirections<kTorus>; ++n) use(kForward[n].di, kForward[n].dj);
  }

  static HWY_INLINE MaskI32 is_in_margin(I32 squared) {
    return hn::AndNot(hn::Lt(squared, hn::Set(i32, kConflicts)),
                      hn::Lt(squared, hn::Set(i32, kClear)));
  }

  void hash_candidates() const {
    const reference::PriorityRules& rules = tile_.rules;
    hash_columns(rules, cells_, columns_);
    for (std::ptrdiff_t row = 0; row < static_cast<std::ptrdiff_t>(cells_.height); ++row) {
      const U32 row_key = scaled(rules.grid.wrap({0, cells_.j + row}).j);
      for (std::size_t column = 0; column < cells_.width; column += lanes()) {
        const U32 cell = eat(hn::Load(u32, columns_ + column), row_key);
        const std::ptrdiff_t first = candidate_at(row, static_cast<std::ptrdiff_t>(column), 0);
        const int count = rules.poisson ? hash_poisson(cell, first) : hash_all(cell, first);
        fullest_[row] = std::max(fullest_[row], count);
      }
    }
  }

  // Each fills a vector of cells, and gives the most candidates that one of them has.

  HWY_INLINE int hash_all(U32 cell, std::ptrdiff_t at) const {
    for (int k = 0; k < per_cell_; ++k, at += stride_) {
      hn::Store(candidate_place<kTorus>(cell, k, shift(kReach, kReach)), i32, places_ + at);
      hn::Store(candidate_rank(cell, k), i32, ranks_ + at);
    }
    return per_cell_;
  }

  HWY_INLINE int hash_poisson(U32 cell, std::ptrdiff_t at) const {
    const U32 count_bits = salted(cell, scaled(reference::salts::kCandidateCount));
    for (int k = 0; k < per_cell_; ++k, at += stride_) {
      const MaskI32 has = poisson_exceeds(count_bits, static_cast<std::size_t>(k));
      if (hn::AllFalse(i32, has)) return k;
      const I32 place = candidate_place<kTorus>(cell, k, shift(kReach, kReach));
      hn::Store(hn::IfThenElse(has, place, hn::Set(i32, kAbsent)), i32, places_ + at);
      hn::Store(candidate_rank(cell, k), i32, ranks_ + at);
    }
    return per_cell_;
  }

  /// Lets each leader of a vector of cells join, unless an undecided rival outranks it. No cell
  /// near them has more candidates than `in_reach`.
  HWY_INLINE void join(std::ptrdiff_t row, std::ptrdiff_t column, int in_reach) const {
    const std::ptrdiff_t own = candidate_at(row, column, 0);
    I32 place = hn::Set(i32, kAbsent);
    I32 rank = hn::Set(i32, std::numeric_limits<std::int32_t>::min());
    I32 leader = hn::Zero(i32);
    for (int k = 0; k < fullest_[row]; ++k) {
      const I32 next_place = hn::Load(i32, places_ + own + k * stride_);
      const I32 next_rank = hn::Load(i32, ranks_ + own + k * stride_);
      const MaskI32 leads = hn::AndNot(hn::Lt(next_rank, rank), is_present(next_place));
      place = hn::IfThenElse(leads, next_place, place);
      rank = hn::IfThenElse(leads, next_rank, rank);
      leader = hn::IfThenElse(leads, hn::Set(i32, k), leader);
    }
    const MaskI32 present = is_present(place);
    if (hn::AllFalse(i32, present)) return;

    const I32 nearest = nearest_better_rival(own, place, rank, in_reach);
    MaskI32 joins = hn::AndNot(hn::Lt(nearest, hn::Set(i32, kClear)), present);
    const std::ptrdiff_t cell = cell_at(row, column);
    hn::Store(hn::IfThenElse(present, leader, hn::Load(i32, winners_ + cell)), i32,
              winners_ + cell);
    hn::Store(hn::IfThenElse(joins, place, hn::Load(i32, joined_places_ + cell)), i32,
              joined_places_ + cell);
    for (std::uint32_t doubts = mask_bits(i32, hn::And(present, is_in_margin(nearest)));
         doubts != 0; doubts &= doubts - 1) {
      join_exactly(row, column + std::countr_zero(doubts));
    }
  }

  /// The least squared distance to an undecided candidate of another cell that outranks `rank`.
  [[nodiscard]] HWY_INLINE I32 nearest_better_rival(std::ptrdiff_t own, I32 place, I32 rank,
                                                    int in_reach) const {
    const I32 far = hn::Set(i32, kFar);
    I32 nearest_later = far;
    I32 nearest_earlier = far;
    for (int k = 0; k < in_reach; ++k, own += stride_) {
      for_each_forward([&](int di, int dj) HWY_ATTR {
        nearest_later = nearer_if_better<true>(nearest_later, own, place, rank, di, dj);
        nearest_earlier = nearer_if_better<false>(nearest_earlier, own, place, rank, -di, -dj);
      });
    }
    return hn::Min(nearest_later, nearest_earlier);
  }

  /// The later of two wins a tie. On a torus, a tie in reach counts as in the margin.
  template <bool kLater>
  [[nodiscard]] HWY_INLINE I32 nearer_if_better(I32 nearest, std::ptrdiff_t own, I32 place,
                                                I32 rank, int di, int dj) const {
    const std::ptrdiff_t other = own + candidate_at(dj, di, 0);
    const I32 other_rank = hn::LoadU(i32, ranks_ + other);
    I32 squared = squared_distance(place, hn::LoadU(i32, places_ + other), di, dj);
    if constexpr (kTorus) {
      squared = hn::IfThenElse(hn::Eq(rank, other_rank), hn::Max(squared, hn::Set(i32, kConflicts)),
                               squared);
    }
    const I32 nearer = hn::Min(nearest, squared);
    return kLater || kTorus ? hn::IfThenElse(hn::Gt(rank, other_rank), nearest, nearer)
                            : hn::IfThenElse(hn::Gt(other_rank, rank), nearer, nearest);
  }

  HWY_NOINLINE void join_exactly(std::ptrdiff_t row, std::ptrdiff_t column) const {
    const int leader = winners_[cell_at(row, column)];
    const std::ptrdiff_t own = candidate_at(row, column, leader);
    for (int dj = -kReach; dj <= kReach; ++dj) {
      for (int di = -kReach; di <= kReach; ++di) {
        for (int k = 0; k < per_cell_; ++k) {
          const std::ptrdiff_t other = candidate_at(row + dj, column + di, k);
          if (ranks_[other] < ranks_[own] || !may_conflict(places_[own], places_[other], di, dj))
            continue;
          const reference::Candidate a = exact(row, column, leader);
          const reference::Candidate b = exact(row + dj, column + di, k);
          if (reference::conflict(a, b, tile_.rules.grid) &&
              reference::outranks(b, a, tile_.rules.grid))
            return;
        }
      }
    }
    joined_places_[cell_at(row, column)] = places_[own];
  }

  [[nodiscard]] bool may_conflict(std::int32_t place, std::int32_t other, int di, int dj) const {
    const std::int32_t apart = shift(di, dj);
    const std::int64_t dx =
        static_cast<std::int16_t>(other) - (place & 0xFFFF) + static_cast<std::int16_t>(apart);
    const std::int64_t dy = (other >> 16) - (place >> 16) + (apart >> 16);
    return dx * dx + dy * dy < kClear;
  }

  /// Drops the candidates of a vector of cells that conflict with a joiner, or are one.
  HWY_INLINE void drop(std::ptrdiff_t row, std::ptrdiff_t column) const {
    const std::int32_t* joined = joined_places_ + cell_at(row, column);
    const MaskI32 cell_is_taken = is_present(hn::Load(i32, joined));
    for (int k = 0; k < per_cell_; ++k) {
      std::int32_t* own = places_ + candidate_at(row, column, k);
      const I32 place = hn::Load(i32, own);
      if (hn::AllFalse(i32, is_present(place))) continue;
      I32 nearest_later = hn::Set(i32, kFar);
      I32 nearest_earlier = nearest_later;
      for_each_forward([&](int di, int dj) HWY_ATTR {
        const I32 later = hn::LoadU(i32, joined + cell_at(dj, di));
        const I32 earlier = hn::LoadU(i32, joined - cell_at(dj, di));
        nearest_later = hn::Min(nearest_later, squared_distance(place, later, di, dj));
        nearest_earlier = hn::Min(nearest_earlier, squared_distance(place, earlier, -di, -dj));
      });
      const I32 nearest = hn::Min(nearest_later, nearest_earlier);
      const MaskI32 drops = hn::Or(cell_is_taken, hn::Lt(nearest, hn::Set(i32, kConflicts)));
      const I32 left = hn::IfThenElse(drops, hn::Set(i32, kAbsent), place);
      hn::Store(left, i32, own);
      for (std::uint32_t doubts = mask_bits(i32, hn::And(is_present(left), is_in_margin(nearest)));
           doubts != 0; doubts &= doubts - 1) {
        drop_exactly(row, column + std::countr_zero(doubts), k);
      }
    }
  }

  HWY_NOINLINE void drop_exactly(std::ptrdiff_t row, std::ptrdiff_t column, int k) const {
    std::int32_t& own = places_[candidate_at(row, column, k)];
    for (int dj = -kReach; dj <= kReach; ++dj) {
      for (int di = -kReach; di <= kReach; ++di) {
        const std::ptrdiff_t other = cell_at(row + dj, column + di);
        if (may_conflict(own, joined_places_[other], di, dj) &&
            reference::conflict(exact(row, column, k),
                                exact(row + dj, column + di, winners_[other]), tile_.rules.grid)) {
          own = kAbsent;
          return;
        }
      }
    }
  }

  [[nodiscard]] bool copy_core() const {
    const Window core = tile_.core.cells();
    const Selection& selection = tile_.selection;
    MaskI32 undecided = hn::FirstN(i32, 0);
    for (std::size_t y = 0; y < core.height; ++y) {
      const std::size_t out_row = tile_.first_row() + y;
      std::uint32_t* kept =
          selection.kept + out_row / kBandRows * selection.stride + tile_.first_column();
      const std::size_t first_winner = out_row * selection.stride + tile_.first_column();
      const I32 bit = as_i32(hn::Set(u32, 1U << (y % kBandRows)));
      const std::ptrdiff_t row = core.j - cells_.j + static_cast<std::ptrdiff_t>(y);
      for (std::size_t x = 0; x < core.width; x += lanes()) {
        const std::ptrdiff_t column = core.i - cells_.i + static_cast<std::ptrdiff_t>(x);
        const MaskI32 taken = is_present(hn::LoadU(i32, joined_places_ + cell_at(row, column)));
        const U32 before = y % kBandRows == 0 ? hn::Zero(u32) : hn::Load(u32, kept + x);
        hn::Store(hn::Or(before, as_u32(hn::IfThenElseZero(taken, bit))), u32, kept + x);
        if (per_cell_ > 1) {
          hn::StoreU(hn::DemoteTo(quarter_u8, hn::LoadU(i32, winners_ + cell_at(row, column))),
                     quarter_u8, selection.winners + first_winner + x);
        }
        for (int k = 0; k < fullest_[row]; ++k) {
          const MaskI32 present =
              is_present(hn::LoadU(i32, places_ + candidate_at(row, column, k)));
          undecided = hn::Or(undecided, hn::And(present, hn::FirstN(i32, core.width - x)));
        }
      }
    }
    return hn::AllFalse(i32, undecided);
  }

  const PriorityTile& tile_;
  Window cells_;
  std::ptrdiff_t stride_;
  int per_cell_;
  std::uint32_t* columns_;
  /// From a cell's corner to those of the cells round it, on a torus.
  std::array<std::int32_t, 2 * kReach + 1> shifts_x_{};
  std::array<std::int32_t, 2 * kReach + 1> shifts_y_{};
  // By row, candidate and column.
  std::int32_t* places_;
  std::int32_t* ranks_;
  // By row and column. A cell's winner is its last leader, and counts only if it joined.
  std::int32_t* joined_places_;
  std::int32_t* winners_;
  /// By row, the most candidates in a cell. With a Poisson number, most of a cell's room is empty.
  int* fullest_;
};

inline bool decide_by_leaders(const PriorityTile& tile) {
  auto& work = thread_workspace<LeadersWorkspace>();
  return tile.rules.grid.period ? LeadersTile<true>(tile, work).decide()
                                : LeadersTile<false>(tile, work).decide();
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

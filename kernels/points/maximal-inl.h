// One tile of the maximal set. Each level quarters the open squares, throws their darts, and lets
// those that miss every earlier point take their turns in order of priority.
//
// Why the halo is enough: a dart that would join, but is by the tile's edge or in reach of a cell
// that is in doubt, puts its own cell in doubt. Every other dart meets the fate that it has on the
// endless plane, by induction on their order. If doubt reaches the core, the tile starts again with
// a wider halo.

#if defined(SKERRY_POINTS_MAXIMAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_MAXIMAL_INL_H
#undef SKERRY_POINTS_MAXIMAL_INL_H
#else
#define SKERRY_POINTS_MAXIMAL_INL_H
#endif

#include <algorithm>
#include <bit>
#include <tuple>

#include "kernels/hash/hash-inl.h"
#include "kernels/points/maximal_tile.hpp"
#include "kernels/points/spot_board-inl.h"
#include "reference/maximal.hpp"
#include "reference/poisson.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Squares or darts. A square's draw is its cell's part of the hash; a dart's is its priority.
struct SpotList {
  GrowingArray<std::uint32_t> cells;
  GrowingArray<std::uint32_t> spots;
  GrowingArray<std::uint32_t> draws;
  std::size_t count = 0;

  void make_room(std::size_t more) {
    for (auto* array : {&cells, &spots, &draws}) array->make_room(count + more);
  }

  HWY_INLINE void append(MaskI32 keep, U32 cell, U32 spot, U32 draw) {
    store_selected(cell, keep, u32, &cells[count]);
    store_selected(spot, keep, u32, &spots[count]);
    store_selected(draw, keep, u32, &draws[count]);
    count += hn::CountTrue(i32, keep);
  }
};

struct MaximalWorkspace {
  Scratch<float> board;
  Scratch<std::uint32_t> doubts;
  Scratch<std::uint32_t> quarters;
  Scratch<std::uint64_t> turns;
  SpotList squares;
  SpotList parents;
  SpotList darts;
};

class MaximalSolver {
 public:
  MaximalSolver(const MaximalTile& tile, std::int64_t halo, MaximalWorkspace& work)
      : tile_(tile),
        margin_(static_cast<std::size_t>(halo) + kReach),
        cells_(reference::grown(tile.core, static_cast<std::int64_t>(margin_))),
        board_(tile.grid, cells_.width, cells_.height, work.board),
        doubts_(work.doubts.filled(cells_.width * cells_.height, 0)),
        work_(work) {}

  /// False if the halo proved too narrow.
  bool solve() {
    list_cells();
    for (int level = 0; level <= reference::kLastLevel && work_.squares.count > 0; ++level) {
      if (level > 0) quarter_squares(level);
      throw_darts(level);
      if (!take_turns(order_clear_darts(level))) return false;
    }
    return true;
  }

 private:
  using Spot = reference::Spot;
  static constexpr std::size_t kReach = SpotBoard::kReach;
  // A cell's doubts have a bit for each neighbour that is in doubt, itself included.
  static constexpr std::uint32_t kInDoubt = 1U << (SpotBoard::kNeighbours / 2);
  static constexpr std::uint32_t kByTheEdge = 1U << SpotBoard::kNeighbours;

  [[nodiscard]] Cell wrapped(std::size_t column, std::size_t row) const {
    return tile_.grid.wrap(
        {cells_.i + static_cast<std::int64_t>(column), cells_.j + static_cast<std::int64_t>(row)});
  }

  /// The squares of level 0.
  void list_cells() {
    const std::size_t width = cells_.width - 2 * kReach;
    std::uint32_t* columns = work_.quarters.get(width + kMaxLanes);
    for (std::size_t n = 0; n < width; ++n) {
      columns[n] = reference::column(tile_.seed, wrapped(n + kReach, 0).i);
    }
    SpotList& squares = work_.squares;
    squares.count = 0;
    squares.make_room(width * cells_.height);
    for (std::size_t row = kReach; row < cells_.height - kReach; ++row) {
      const std::size_t first = row * cells_.width + kReach;
      const U32 row_key = scaled(wrapped(0, row).j);
      for (std::size_t n = 0; n < width; n += lanes()) {
        squares.append(hn::FirstN(i32, width - n),
                       counting_from(static_cast<std::int64_t>(first + n)), hn::Zero(u32),
                       eat(hn::Load(u32, columns + n), row_key));
      }
      const bool edge_row = row < 2 * kReach || row >= cells_.height - 2 * kReach;
      std::fill_n(doubts_ + first, edge_row ? width : kReach, kByTheEdge);
      std::fill_n(doubts_ + first + width - kReach, kReach, kByTheEdge);
    }
  }

  HWY_NOINLINE void quarter_squares(int level) {
    std::swap(work_.parents, work_.squares);
    const SpotList& parents = work_.parents;
    const std::uint32_t side = reference::square_side(level);
    const std::size_t count = parents.count;
    std::uint32_t* open = work_.quarters.get(count + kMaxLanes);
    const SpotBoard board = board_;
    for (std::size_t n = 0; n < count; ++n) {
      const std::uint32_t cell = parents.cells[n];
      const std::uint32_t is_sure = (doubts_[cell] & kInDoubt) == 0 ? 1 : 0;
      open[n] = is_sure * board.open_quarters(cell, parents.spots[n], static_cast<float>(side));
    }
    std::fill_n(open + count, kMaxLanes, 0);

    SpotList& squares = work_.squares;
    squares.count = 0;
    for (std::size_t n = 0; n < count; n += lanes()) {
      squares.make_room(4 * kMaxLanes);
      for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        const Spot corner = quarter % 2 * side + (quarter / 2 * side << reference::kSpotBits);
        squares.append(hn::TestBit(as_i32(hn::Load(u32, open + n)), hn::Set(i32, 1 << quarter)),
                       hn::LoadU(u32, &parents.cells[n]),
                       hn::Add(hn::LoadU(u32, &parents.spots[n]), hn::Set(u32, corner)),
                       hn::LoadU(u32, &parents.draws[n]));
      }
    }
  }

  HWY_NOINLINE void throw_darts(int level) {
    namespace salts = reference::salts;
    const SpotList& squares = work_.squares;
    SpotList& darts = work_.darts;
    darts.count = 0;
    const U32 within = hn::Set(u32, reference::within_square(level));
    for (std::size_t n = 0; n < squares.count; n += lanes()) {
      darts.make_room(reference::kMostPoisson * kMaxLanes);
      const U32 corner = hn::LoadU(u32, &squares.spots[n]);
      const U32 shower = salted(hn::LoadU(u32, &squares.draws[n]), scaled(salts::shower(level)));
      const U32 square = eat(shower, scaled(corner));
      const U32 count_bits = level == reference::kLastLevel
                                 ? hn::Set(u32, reference::kPoissonBounds[0])
                                 : salted(square, scaled(salts::kDartCount));
      for (std::uint32_t k = 0; k < reference::kMostPoisson; ++k) {
        const MaskI32 falls =
            hn::And(hn::FirstN(i32, squares.count - n), poisson_exceeds(count_bits, k));
        // Three rounds are nearly always needed, and a test costs more than a wasted one.
        if (k > 3 && hn::AllFalse(i32, falls)) break;
        darts.append(falls, hn::LoadU(u32, &squares.cells[n]),
                     hn::OrAnd(corner, salted(square, scaled(salts::dart(k))), within),
                     salted(square, scaled(salts::dart(k) + 1)));
      }
    }
  }

  /// The darts that no earlier level blocks, first to last: each is its index under its priority.
  HWY_NOINLINE std::span<const std::uint64_t> order_clear_darts(int level) {
    const SpotList& darts = work_.darts;
    const std::size_t thrown = darts.count;
    std::uint64_t* turns = work_.turns.get(2 * thrown);
    std::size_t count = 0;
    const SpotBoard board = board_;
    for (std::size_t n = 0; n < thrown; ++n) {
      turns[count] = std::uint64_t{~darts.draws[n]} << 32 | n;
      count += level == 0 || board.is_clear(darts.cells[n], darts.spots[n]) ? 1U : 0U;
    }
    const auto tie_rank = [&](std::uint64_t turn) {
      const auto n = static_cast<std::uint32_t>(turn);
      const Cell cell = wrapped(darts.cells[n] % cells_.width, darts.cells[n] / cells_.width);
      return std::tuple(darts.spots[n], cell.j, cell.i);
    };
    sort_random_keys({turns, count}, turns + thrown,
                     [&](std::uint64_t a, std::uint64_t b) { return tie_rank(a) > tie_rank(b); });
    return {turns, count};
  }

  HWY_NOINLINE bool take_turns(std::span<const std::uint64_t> turns) {
    const SpotList& darts = work_.darts;
    for (const std::uint64_t turn : turns) {
      const std::uint32_t cell = darts.cells[static_cast<std::uint32_t>(turn)];
      const Spot spot = darts.spots[static_cast<std::uint32_t>(turn)];
      if (!board_.is_clear(cell, spot)) continue;
      const auto stride = static_cast<std::uint32_t>(cells_.width);
      const std::size_t column = cell % stride - margin_;
      const std::size_t row = cell / stride - margin_;
      const bool in_core = column < tile_.core.width && row < tile_.core.height;
      if (doubts_[cell] != 0 && is_in_doubt(doubts_[cell], spot)) {
        if (in_core) return false;
        spread_doubt(cell);
        continue;
      }
      board_.add(cell, spot);
      if (in_core) tile_.points[row * tile_.stride + column] = {spot, 1};
    }
    return true;
  }

  /// Whether the nearest spot of any cell in doubt conflicts with this one.
  [[nodiscard]] bool is_in_doubt(std::uint32_t doubts, Spot spot) const {
    if ((doubts & (kByTheEdge | kInDoubt)) != 0) return true;
    const auto gap = [](std::int64_t from, std::int64_t cells) {
      const std::int64_t first = cells * reference::kSpotsASide;
      return static_cast<float>(std::clamp(from, first, first + reference::kSpotsASide - 1) - from);
    };
    for (doubts &= ~board_.copies(); doubts != 0; doubts &= doubts - 1) {
      const Cell apart = SpotBoard::neighbour(static_cast<std::size_t>(std::countr_zero(doubts)));
      if (board_.metric().conflict(gap(reference::spot_x(spot), apart.i),
                                   gap(reference::spot_y(spot), apart.j))) {
        return true;
      }
    }
    return false;
  }

  void spread_doubt(std::size_t cell) {
    if ((doubts_[cell] & kInDoubt) != 0) return;
    const auto stride = static_cast<std::ptrdiff_t>(cells_.width);
#pragma GCC unroll 25
    for (std::size_t n = 0; n < SpotBoard::kNeighbours; ++n) {
      const Cell apart = SpotBoard::neighbour(n);
      *(doubts_ + cell - apart.j * stride - apart.i) |= 1U << n;
    }
  }

  const MaximalTile& tile_;
  /// The halo, and the board's own border.
  std::size_t margin_;
  Window cells_;
  SpotBoard board_;
  std::uint32_t* doubts_;
  MaximalWorkspace& work_;
};

inline bool solve_maximal_tile(const MaximalTile& tile, std::int64_t halo) {
  return MaximalSolver(tile, halo, thread_workspace<MaximalWorkspace>()).solve();
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

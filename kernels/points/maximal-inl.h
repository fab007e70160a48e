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
struct SpotArrays {
  std::uint32_t* cells;
  std::uint32_t* spots;
  std::uint32_t* draws;

  /// Writes the selected lanes, and moves past them.
  HWY_INLINE void append(MaskI32 keep, U32 cell, U32 spot, U32 draw) {
    store_selected(cell, keep, u32, cells);
    store_selected(spot, keep, u32, spots);
    store_selected(draw, keep, u32, draws);
    const std::size_t count = hn::CountTrue(i32, keep);
    *this = {cells + count, spots + count, draws + count};
  }
};

struct SpotList {
  std::array<GrowingArray<std::uint32_t>, 3> arrays;
  std::size_t count = 0;

  SpotArrays from(std::size_t n) { return {&arrays[0][n], &arrays[1][n], &arrays[2][n]}; }

  SpotArrays room_for(std::size_t more) {
    for (auto& array : arrays) array.make_room(count + more);
    return from(count);
  }

  void end_at(const SpotArrays& end) {
    count = static_cast<std::size_t>(end.cells - &arrays[0][0]);
  }
};

struct MaximalWorkspace {
  Scratch<float> board;
  Scratch<std::uint32_t> doubts;
  Scratch<reference::Spot> spots;
  Scratch<std::uint32_t> columns;
  Scratch<std::uint64_t> turns;
  SpotList squares;
  SpotList parents;
  SpotList darts;
};

template <bool kTorus>
class MaximalSolver {
 public:
  MaximalSolver(const MaximalTile& tile, std::int64_t halo, MaximalWorkspace& work)
      : tile_(tile),
        margin_(static_cast<std::size_t>(halo) + kReach),
        cells_(reference::grown(tile.core, static_cast<std::int64_t>(margin_))),
        board_(tile.grid, cells_.width, cells_.height, work.board),
        doubts_(work.doubts.filled(cells_.width * cells_.height, 0)),
        spots_(work.spots.get(cells_.width * cells_.height)),
        work_(work) {}

  /// False if the halo proved too narrow.
  bool solve() {
    work_.darts.count = 0;
    list_cells();
    for (int level = 0; level <= reference::kLastLevel && work_.squares.count > 0; ++level) {
      if (level > 0) quarter_squares(level);
      throw_darts(level);
      if (!take_turns(order_darts(level))) return false;
    }
    copy_core();
    return true;
  }

 private:
  using Spot = reference::Spot;
  using Board = SpotBoard<kTorus>;
  /// Tests have no branches between them in a batch, so their loads overlap.
  static constexpr std::size_t kBatch = 128;
  static constexpr std::size_t kReach = Board::kReach;
  // A cell's doubts have a bit for each neighbour that is in doubt, itself included.
  static constexpr std::uint32_t kInDoubt = 1U << (Board::kNeighbours / 2);
  static constexpr std::uint32_t kByTheEdge = 1U << Board::kNeighbours;
  static constexpr std::uint32_t kTaken = 2 * kByTheEdge;

  [[nodiscard]] Cell wrapped(std::size_t column, std::size_t row) const {
    return tile_.grid.wrap(
        {cells_.i + static_cast<std::int64_t>(column), cells_.j + static_cast<std::int64_t>(row)});
  }

  /// The squares of level 0.
  void list_cells() {
    const std::size_t width = cells_.width - 2 * kReach;
    std::uint32_t* columns = work_.columns.get(width + kMaxLanes);
    for (std::size_t n = 0; n < width; ++n) {
      columns[n] = reference::column(tile_.seed, wrapped(n + kReach, 0).i);
    }
    work_.squares.count = 0;
    SpotArrays squares = work_.squares.room_for(width * cells_.height);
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
    work_.squares.end_at(squares);
  }

  HWY_NOINLINE void quarter_squares(int level) {
    std::swap(work_.parents, work_.squares);
    SpotList& parents = work_.parents;
    const SpotArrays from = parents.from(0);
    std::size_t count = 0;
    for (std::size_t n = 0, end = parents.count; n < end; ++n) {
      const std::uint32_t cell = from.cells[count] = from.cells[n];
      from.spots[count] = from.spots[n];
      from.draws[count] = from.draws[n];
      count += (doubts_[cell] & (kInDoubt | kTaken)) == 0 ? 1U : 0U;
    }

    const std::uint32_t side = reference::square_side(level);
    const Board board = board_;
    work_.squares.count = 0;
    Padded<std::uint32_t, 4 * kBatch> covers{};
    for (std::size_t first = 0; first < count; first += kBatch) {
      const std::size_t batch = std::min(kBatch, count - first);
      for (std::size_t n = 0; n < batch; ++n) {
        board.cover_quarters(from.cells[first + n], from.spots[first + n], static_cast<float>(side),
                             &covers[n], kBatch);
      }
      SpotArrays next = work_.squares.room_for(4 * batch);
      for (std::size_t n = 0; n < batch; n += lanes()) {
#pragma GCC unroll 4
        for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
          const Spot corner = quarter % 2 * side + (quarter / 2 * side << reference::kSpotBits);
          const MaskI32 open =
              hn::Eq(as_i32(hn::Load(u32, &covers[quarter * kBatch + n])), hn::Zero(i32));
          next.append(hn::And(open, hn::FirstN(i32, batch - n)),
                      hn::LoadU(u32, from.cells + first + n),
                      hn::Add(hn::LoadU(u32, from.spots + first + n), hn::Set(u32, corner)),
                      hn::LoadU(u32, from.draws + first + n));
        }
      }
      work_.squares.end_at(next);
    }
  }

  HWY_NOINLINE void throw_darts(int level) {
    namespace salts = reference::salts;
    const SpotArrays squares = work_.squares.from(0);
    const std::size_t count = work_.squares.count;
    const U32 within = hn::Set(u32, reference::within_square(level));
    for (std::size_t n = 0; n < count; n += lanes()) {
      SpotArrays darts = work_.darts.room_for(reference::kMostPoisson * kMaxLanes);
      const U32 corner = hn::LoadU(u32, squares.spots + n);
      const U32 shower = salted(hn::LoadU(u32, squares.draws + n), scaled(salts::shower(level)));
      const U32 square = eat(shower, scaled(corner));
      const U32 count_bits = level == reference::kLastLevel
                                 ? hn::Set(u32, reference::kPoissonBounds[0])
                                 : salted(square, scaled(salts::kDartCount));
      for (std::uint32_t k = 0; k < reference::kMostPoisson; ++k) {
        const MaskI32 falls = hn::And(hn::FirstN(i32, count - n), poisson_exceeds(count_bits, k));
        // Up to here a wasted turn costs less than a branch that cannot be predicted.
        if (k > 3 && hn::AllFalse(i32, falls)) break;
        darts.append(falls, hn::LoadU(u32, squares.cells + n),
                     hn::OrAnd(corner, salted(square, scaled(salts::dart(k))), within),
                     salted(square, scaled(salts::dart(k) + 1)));
      }
      work_.darts.end_at(darts);
    }
  }

  /// Keeps, at the start of `turns`, those whose darts miss every point so far.
  HWY_NOINLINE std::span<std::uint64_t> keep_clear(std::span<std::uint64_t> turns) const {
    const SpotArrays darts = work_.darts.from(0);
    const Board board = board_;
    std::size_t count = 0;
    for (const std::uint64_t turn : turns) {
      const auto n = static_cast<std::uint32_t>(turn);
      turns[count] = turn;
      count += board.is_clear(darts.cells[n], darts.spots[n]) ? 1U : 0U;
    }
    return turns.first(count);
  }

  /// The darts that no earlier level blocks, first to last: each is its index under its priority.
  std::span<std::uint64_t> order_darts(int level) {
    const SpotArrays darts = work_.darts.from(0);
    const std::size_t thrown = std::exchange(work_.darts.count, 0);
    std::span<std::uint64_t> turns(work_.turns.get(2 * thrown), thrown);
    for (std::size_t n = 0; n < thrown; ++n) turns[n] = std::uint64_t{~darts.draws[n]} << 32 | n;
    if (level > 0) turns = keep_clear(turns);
    const auto tie_rank = [&](std::uint64_t turn) {
      const auto n = static_cast<std::uint32_t>(turn);
      const Cell cell = wrapped(darts.cells[n] % cells_.width, darts.cells[n] / cells_.width);
      return std::tuple(darts.spots[n], cell.j, cell.i);
    };
    sort_random_keys(turns, turns.data() + thrown,
                     [&](std::uint64_t a, std::uint64_t b) { return tie_rank(a) > tie_rank(b); });
    return turns;
  }

  /// False if doubt reaches the core.
  HWY_NOINLINE bool take_turns(std::span<std::uint64_t> turns) {
    const SpotArrays darts = work_.darts.from(0);
    const auto stride = static_cast<std::uint32_t>(cells_.width);
    // Those that pass together seldom rule each other out, so the second test is predictable.
    const std::size_t batch = std::clamp<std::size_t>(turns.size() / 32, 16, kBatch);
    for (std::size_t first = 0; first < turns.size(); first += batch) {
      for (const std::uint64_t turn :
           keep_clear(turns.subspan(first, std::min(batch, turns.size() - first)))) {
        const std::uint32_t cell = darts.cells[static_cast<std::uint32_t>(turn)];
        const Spot spot = darts.spots[static_cast<std::uint32_t>(turn)];
        if (!board_.is_clear(cell, spot)) continue;
        if (doubts_[cell] != 0 && is_in_doubt(doubts_[cell], spot)) {
          if (cell % stride - margin_ < tile_.core.width &&
              cell / stride - margin_ < tile_.core.height)
            return false;
          spread_doubt(cell);
          continue;
        }
        board_.add(cell, spot);
        doubts_[cell] |= kTaken;
        spots_[cell] = spot;
      }
    }
    return true;
  }

  void copy_core() const {
    for (std::size_t row = 0; row < tile_.core.height; ++row) {
      const std::size_t first = (row + margin_) * cells_.width + margin_;
      for (std::size_t n = 0; n < tile_.core.width; n += lanes()) {
        const U32 counts =
            hn::ShiftRight<std::countr_zero(kTaken)>(hn::LoadU(u32, doubts_ + first + n));
        const std::size_t at = row * tile_.stride + n;
        store_up_to(hn::LoadU(u32, spots_ + first + n), u32, tile_.spots + at,
                    tile_.core.width - n);
        store_up_to(counts, u32, tile_.counts + at, tile_.core.width - n);
      }
    }
  }

  /// Whether the nearest spot of any cell in doubt conflicts with this one.
  [[nodiscard]] bool is_in_doubt(std::uint32_t doubts, Spot spot) const {
    if ((doubts & (kByTheEdge | kInDoubt)) != 0) return true;
    const auto gap = [](std::int64_t from, std::int64_t cells) {
      const std::int64_t first = cells * reference::kSpotsASide;
      return static_cast<float>(std::clamp(from, first, first + reference::kSpotsASide - 1) - from);
    };
    for (doubts &= ~board_.copies(); doubts != 0; doubts &= doubts - 1) {
      const Cell apart = Board::neighbour(static_cast<std::size_t>(std::countr_zero(doubts)));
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
    for (std::size_t n = 0; n < Board::kNeighbours; ++n) {
      const Cell apart = Board::neighbour(n);
      *(doubts_ + cell - apart.j * stride - apart.i) |= 1U << n;
    }
  }

  const MaximalTile& tile_;
  /// The halo, and the board's own border.
  std::size_t margin_;
  Window cells_;
  Board board_;
  std::uint32_t* doubts_;
  Spot* spots_;
  MaximalWorkspace& work_;
};

inline bool solve_maximal_tile(const MaximalTile& tile, std::int64_t halo) {
  auto& work = thread_workspace<MaximalWorkspace>();
  return tile.grid.period ? MaximalSolver<true>(tile, halo, work).solve()
                          : MaximalSolver<false>(tile, halo, work).solve();
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

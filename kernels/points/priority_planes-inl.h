// Hashed priority with one candidate a cell.
//
// Each cell is compared once with its 10 forward neighbours, into bit planes that say "this
// neighbour conflicts and wins" and "conflicts and loses". A lane is a column and its 32 bits are
// rows, so the planes are built and read without leaving the vector registers. The rounds are then
// bitwise logic, and both passes are the same question: which cells does a member of this set beat?
// Asked of the undecided it finds who may not join; asked of the joiners, who drops out.
//
// On a torus, ties go to the reference, which ranks by the cells of the first tile.

#if defined(SKERRY_POINTS_PRIORITY_PLANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_PRIORITY_PLANES_INL_H
#undef SKERRY_POINTS_PRIORITY_PLANES_INL_H
#else
#define SKERRY_POINTS_PRIORITY_PLANES_INL_H
#endif

#include <algorithm>
#include <bit>

#include "kernels/points/candidates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

struct PlanesWorkspace {
  Scratch<std::int32_t> candidates;
  Scratch<std::uint32_t> planes;
  Scratch<std::uint32_t> sets;
  Scratch<std::uint32_t> keys;
};

template <bool kTorus>
class PlanesTile {
 public:
  PlanesTile(const PriorityTile& tile, PlanesWorkspace& work)
      : tile_(tile),
        cells_(tile.cells_within(tile.passes)),
        stride_(padded_stride(cells_.width)),
        bands_(divide_up(cells_.height, kBandRows)),
        places_(work.candidates.get(2 * kHashedRows * stride_) + kMaxLanes),
        ranks_(places_ + kHashedRows * stride_),
        planes_(work.planes.get(bands_ * 2 * kDirections<kTorus> * stride_) + kMaxLanes),
        undecided_(work.sets.filled((3 * (bands_ + 1) + 1) * stride_, 0) + kMaxLanes),
        joiners_(undecided_ + (bands_ + 1) * stride_),
        joined_(joiners_ + (bands_ + 1) * stride_),
        carries_(joined_ + (bands_ + 1) * stride_),
        columns_(work.keys.get(2 * stride_ + 2 * (cells_.height + kMaxLanes))),
        column_corners_(columns_ + stride_),
        rows_(column_corners_ + stride_),
        row_corners_(rows_ + cells_.height + kMaxLanes) {
    hash_columns(tile.rules, cells_, columns_);
    if constexpr (kTorus) lay_torus();
  }

  /// Fills the tile's part of the selection. True if nothing in its core is left undecided.
  bool decide() {
    for (std::size_t band = 0; band < bands_; ++band) compare_band(band);
    for (int pass = 0; pass < tile_.passes; ++pass) pass % 2 == 0 ? join() : drop();
    return copy_core();
  }

 private:
  static constexpr std::size_t kHashedRows = kBandRows + reference::kConflictReach;
  static constexpr std::uint32_t kMargin = kSurelyClear<kTorus> - kSurelyConflicts<kTorus>;

  void lay_torus() {
    const reference::DiskGrid& grid = tile_.rules.grid;
    const auto corner = [](std::size_t cells, double scale) {
      return scaled_corner(static_cast<std::int64_t>(cells), scale);
    };
    two_cells_ = make_pair16(corner(2, grid.scale.x), corner(2, grid.scale.y));
    for (std::size_t n = 0; n < cells_.width; ++n)
      column_corners_[n] = reference::low_word(corner(n, grid.scale.x) & 0xFFFF);
    const std::size_t rows = cells_.height + reference::kConflictReach;
    CellKeys(grid.period).y.fill(cells_.j, rows, 0, rows_);
    for (std::size_t n = 0; n < rows; ++n) {
      rows_[n] *= reference::kPrime3;
      row_corners_[n] = reference::low_word(corner(n, grid.scale.y)) << 16;
    }
  }

  [[nodiscard]] std::uint32_t* loses_to(std::size_t band, std::size_t direction) const {
    return planes_ + (band * kDirections<kTorus> + direction) * 2 * stride_;
  }
  [[nodiscard]] std::uint32_t* beats(std::size_t band, std::size_t direction) const {
    return loses_to(band, direction) + stride_;
  }

  /// Hashing runs one vector ahead of comparing, so that the candidates are still in the cache.
  void compare_band(std::size_t band) {
    const std::size_t rows = std::min(kBandRows, cells_.height - band * kBandRows);
    const U32 live_rows = hn::Set(u32, ~0U >> (kBandRows - rows));
    hash_strip(band, 0, rows);
    for (std::size_t column = 0; column < cells_.width; column += lanes()) {
      if (column + lanes() < cells_.width) hash_strip(band, column + lanes(), rows);
      hn::Store(hn::IfThenElseZero(hn::FirstN(u32, cells_.width - column), live_rows), u32,
                undecided_ + band * stride_ + column);
      compare_strip<false>(band, column, rows, 0);
      for (std::size_t direction = 2; direction < kDirections<false>; direction += 2) {
        compare_strip<true>(band, column, rows, direction);
      }
      if constexpr (kTorus) compare_strip<false>(band, column, rows, kDirections<false>);
    }
  }

  /// Places include their cell's corner modulo 8 cells, which is all that 16 bits hold. The
  /// difference of two nearby places is then right without more ado.
  HWY_NOINLINE void hash_strip(std::size_t band, std::size_t column, std::size_t rows) const {
    const std::size_t stride = stride_;
    std::int32_t* places = places_ + column;
    std::int32_t* ranks = ranks_ + column;
    const U32 columns = hn::Load(u32, columns_ + column);
    U32 row_key = scaled(cells_.j + static_cast<std::int64_t>(band * kBandRows));
    I32 corner =
        hn::And(hn::ShiftLeft<kPlaceBits>(hn::Iota(i32, static_cast<std::int32_t>(column))),
                hn::Set(i32, 0xFFFF));
#pragma GCC unroll 2
    for (std::size_t row = 0; row < rows + reference::kConflictReach; ++row) {
      if constexpr (kTorus) {
        row_key = hn::Set(u32, rows_[band * kBandRows + row]);
        corner = as_i32(hn::Or(hn::Load(u32, column_corners_ + column),
                               hn::Set(u32, row_corners_[band * kBandRows + row])));
      }
      const U32 cell = eat(columns, row_key);
      const I32 place = candidate_place<kTorus>(cell, 0, two_cells_);
      hn::Store(kTorus ? add_pairs(place, corner) : hn::Or(place, corner), i32,
                places + row * stride);
      hn::Store(candidate_rank(cell, 0), i32, ranks + row * stride);
      row_key = hn::Add(row_key, scaled(1));
      corner = hn::Add(corner, hn::Set(i32, make_pair16(0, kPlaceUnit)));
    }
  }

  /// By how much a pair's squared distance passes kSurelyConflicts. On a torus a tie gives 0.
  static HWY_INLINE I32 excess_of(I32 place, I32 rank, I32 other_place, I32 other_rank) {
    const I32 squared = squared_length(subtract_pairs(other_place, place));
    const I32 excess = hn::Sub(squared, hn::Set(i32, kSurelyConflicts<kTorus>));
    return kTorus ? hn::IfThenZeroElse(hn::Eq(rank, other_rank), excess) : excess;
  }

  /// Adds one row to the comparisons in one direction. `closest` keeps the least excess that is not
  /// negative.
  static HWY_INLINE void compare_row(I32 place, I32 rank, I32 other_place, I32 other_rank, I32 bit,
                                     I32& conflicts, I32& higher, U32& closest) {
    const I32 excess = excess_of(place, rank, other_place, other_rank);
    closest = hn::Min(closest, as_u32(excess));
    conflicts = hn::OrAnd(conflicts, hn::BroadcastSignBit(excess), bit);
    // A forward neighbour is the later of the two, so it wins a tie.
    higher = add_where(hn::Gt(rank, other_rank), higher, bit);
  }

  /// Two directions at a time share the loads of the cell itself. With kStacked, one row's second
  /// neighbour is the next row's first, and is loaded once.
  template <bool kStacked>
  HWY_NOINLINE void compare_strip(std::size_t band, std::size_t column, std::size_t rows,
                                  std::size_t direction) const {
    const std::ptrdiff_t first = offset_of(direction);
    const std::ptrdiff_t second = offset_of(direction + 1);
    const std::size_t stride = stride_;
    const std::int32_t* places = places_ + column;
    const std::int32_t* ranks = ranks_ + column;
    I32 conflicts_1 = hn::Zero(i32);
    I32 conflicts_2 = hn::Zero(i32);
    I32 higher_1 = hn::Zero(i32);
    I32 higher_2 = hn::Zero(i32);
    U32 closest_1 = hn::Set(u32, ~0U);
    U32 closest_2 = closest_1;
    I32 bit = hn::Set(i32, 1);
    I32 other_place = hn::LoadU(i32, places + first);
    I32 other_rank = hn::LoadU(i32, ranks + first);
    for (std::size_t row = 0; row < rows; ++row, places += stride, ranks += stride) {
      const I32 place = hn::Load(i32, places);
      const I32 rank = hn::Load(i32, ranks);
      if constexpr (!kStacked) {
        other_place = hn::LoadU(i32, places + first);
        other_rank = hn::LoadU(i32, ranks + first);
      }
      compare_row(place, rank, other_place, other_rank, bit, conflicts_1, higher_1, closest_1);
      other_place = hn::LoadU(i32, places + second);
      other_rank = hn::LoadU(i32, ranks + second);
      compare_row(place, rank, other_place, other_rank, bit, conflicts_2, higher_2, closest_2);
      bit = hn::Add(bit, bit);
    }
    store_planes(band, column, rows, direction, conflicts_1, higher_1, closest_1);
    store_planes(band, column, rows, direction + 1, conflicts_2, higher_2, closest_2);
  }

  [[nodiscard]] std::ptrdiff_t offset_of(std::size_t direction) const {
    return kForward[direction].dj * static_cast<std::ptrdiff_t>(stride_) + kForward[direction].di;
  }

  HWY_INLINE void store_planes(std::size_t band, std::size_t column, std::size_t rows,
                               std::size_t direction, I32 conflicts, I32 higher,
                               U32 closest) const {
    hn::Store(as_u32(hn::AndNot(higher, conflicts)), u32, loses_to(band, direction) + column);
    hn::Store(as_u32(hn::And(higher, conflicts)), u32, beats(band, direction) + column);
    const auto unsure = hn::Lt(closest, hn::Set(u32, kMargin));
    if (HWY_UNLIKELY(!hn::AllFalse(u32, unsure))) settle_strip(band, column, rows, direction);
  }

  /// Asks the reference about the pairs of one strip and direction that fell in the margin.
  HWY_NOINLINE void settle_strip(std::size_t band, std::size_t column, std::size_t rows,
                                 std::size_t direction) const {
    const std::ptrdiff_t offset = offset_of(direction);
    const std::int32_t* places = places_ + column;
    U32 doubts = hn::Zero(u32);
    U32 bit = hn::Set(u32, 1);
    const std::int32_t* ranks = ranks_ + column;
    for (std::size_t row = 0; row < rows; ++row, places += stride_, ranks += stride_) {
      const U32 excess =
          as_u32(excess_of(hn::Load(i32, places), hn::Load(i32, ranks),
                           hn::LoadU(i32, places + offset), hn::LoadU(i32, ranks + offset)));
      const auto unsure = hn::Lt(excess, hn::Set(u32, kMargin));
      doubts = hn::Or(doubts, hn::IfThenElseZero(unsure, bit));
      bit = hn::Add(bit, bit);
    }
    Padded<std::uint32_t, 0> doubtful_rows;
    hn::Store(doubts, u32, doubtful_rows.data());
    for (std::uint32_t rest = mask_bits(u32, hn::Ne(doubts, hn::Zero(u32))); rest != 0;
         rest &= rest - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
      for (std::uint32_t word = doubtful_rows[lane]; word != 0; word &= word - 1) {
        settle_pair(band, column + lane, std::countr_zero(word), direction);
      }
    }
  }

  void settle_pair(std::size_t band, std::size_t column, int row, std::size_t direction) const {
    const Cell cell{cells_.i + static_cast<std::int64_t>(column),
                    cells_.j + static_cast<std::int64_t>(band * kBandRows) + row};
    const reference::DiskGrid& grid = tile_.rules.grid;
    const reference::Candidate own = reference::candidate(tile_.rules.seed, cell, 0, grid);
    const reference::Candidate other = reference::candidate(
        tile_.rules.seed, {cell.i + kForward[direction].di, cell.j + kForward[direction].dj}, 0,
        grid);
    if (!reference::conflict(own, other, grid)) return;
    (reference::outranks(own, other, grid) ? beats(band, direction)
                                           : loses_to(band, direction))[column] |= 1U << row;
  }

  /// The 32 rows of a set that start `skip` rows into the band at `words`.
  [[nodiscard]] HWY_INLINE static U32 load_rows(const std::uint32_t* words, std::size_t stride,
                                                int skip) {
    if (skip == 0) return hn::LoadU(u32, words);
    return hn::Or(hn::ShiftRightSame(hn::LoadU(u32, words), skip),
                  hn::ShiftLeftSame(hn::LoadU(u32, words + stride), 32 - skip));
  }

  /// Calls use(at, beaten) for each vector of words: the cells that a member of `set` beats.
  template <class Use>
  HWY_INLINE void for_each_beaten(const std::uint32_t* set, Use use) const {
    const std::size_t stride = stride_;
    const std::size_t width = cells_.width;
    std::uint32_t* carries = carries_;
    for (std::size_t band = 0; band < bands_; ++band) {
      const std::uint32_t* planes = loses_to(band, 0);
      for (std::size_t column = 0; column < width; column += lanes()) {
        const std::size_t at = band * stride + column;
        U32 beaten = band == 0 ? hn::Zero(u32) : hn::Load(u32, carries + column);
        // Cells that beat one 1 or 2 rows on, still in their own rows.
        U32 one_on = hn::Zero(u32);
        U32 two_on = hn::Zero(u32);
#pragma GCC unroll 12
        for (std::size_t direction = 0; direction < kDirections<kTorus>; ++direction) {
          const auto [di, dj] = kForward[direction];
          const std::uint32_t* loses = planes + 2 * direction * stride + column;
          beaten = hn::OrAnd(beaten, hn::Load(u32, loses), load_rows(set + at + di, stride, dj));
          const U32 behind =
              hn::And(hn::LoadU(u32, loses + stride - di), hn::LoadU(u32, set + at - di));
          if (dj == 0) beaten = hn::Or(beaten, behind);
          if (dj == 1) one_on = hn::Or(one_on, behind);
          if (dj == 2) two_on = hn::Or(two_on, behind);
        }
        hn::Store(hn::Or(hn::ShiftRight<31>(one_on), hn::ShiftRight<30>(two_on)), u32,
                  carries + column);
        use(at, hn::Or3(beaten, hn::ShiftLeft<1>(one_on), hn::ShiftLeft<2>(two_on)));
      }
    }
  }

  HWY_NOINLINE void join() const {
    for_each_beaten(undecided_, [undecided = undecided_, joiners = joiners_, joined = joined_](
                                    std::size_t at, U32 beaten) HWY_ATTR {
      const U32 joining = hn::AndNot(beaten, hn::Load(u32, undecided + at));
      hn::Store(joining, u32, joiners + at);
      hn::Store(hn::Or(joining, hn::Load(u32, joined + at)), u32, joined + at);
    });
  }

  HWY_NOINLINE void drop() const {
    for_each_beaten(joiners_, [undecided = undecided_, joiners = joiners_](std::size_t at,
                                                                           U32 beaten) HWY_ATTR {
      const U32 decided = hn::Or(beaten, hn::Load(u32, joiners + at));
      hn::Store(hn::AndNot(decided, hn::Load(u32, undecided + at)), u32, undecided + at);
    });
  }

  [[nodiscard]] bool copy_core() const {
    const Window core = tile_.core.cells();
    const Selection& selection = tile_.selection;
    const auto left = static_cast<std::size_t>(core.i - cells_.i);
    const auto top = static_cast<std::size_t>(core.j - cells_.j);
    const auto skip = static_cast<int>(top % kBandRows);
    U32 undecided = hn::Zero(u32);
    for (std::size_t row = 0; row < core.height; row += kBandRows) {
      const U32 live_rows =
          hn::Set(u32, ~0U >> (kBandRows - std::min(kBandRows, core.height - row)));
      const std::size_t from = (top + row) / kBandRows * stride_ + left;
      std::uint32_t* kept = selection.kept +
                            (tile_.first_row() + row) / kBandRows * selection.stride +
                            tile_.first_column();
      for (std::size_t column = 0; column < core.width; column += lanes()) {
        hn::Store(load_rows(joined_ + from + column, stride_, skip), u32, kept + column);
        const U32 live = hn::IfThenElseZero(hn::FirstN(u32, core.width - column), live_rows);
        undecided =
            hn::OrAnd(undecided, live, load_rows(undecided_ + from + column, stride_, skip));
      }
    }
    return hn::AllTrue(u32, hn::Eq(undecided, hn::Zero(u32)));
  }

  const PriorityTile& tile_;
  Window cells_;
  std::size_t stride_;
  std::size_t bands_;
  // One band's candidates, by row.
  std::int32_t* places_;
  std::int32_t* ranks_;
  std::uint32_t* planes_;
  // Sets of cells, each with an empty band after its last. Cells outside the tile are in none, so
  // whatever the planes say of them is harmless.
  std::uint32_t* undecided_;
  std::uint32_t* joiners_;
  std::uint32_t* joined_;
  /// What one band's last rows do to the next band's first.
  std::uint32_t* carries_;
  /// Each column's hash.
  std::uint32_t* columns_;
  // Only for a torus: each row's scaled key, and the corners of cells as pairs.
  std::uint32_t* column_corners_;
  std::uint32_t* rows_;
  std::uint32_t* row_corners_;
  std::int32_t two_cells_ = 0;
};

inline bool decide_by_planes(const PriorityTile& tile) {
  auto& work = thread_workspace<PlanesWorkspace>();
  return tile.rules.grid.period ? PlanesTile<true>(tile, work).decide()
                                : PlanesTile<false>(tile, work).decide();
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// The rounds of one level, on a list of candidates by row and column. A candidate's rivals are in
// three runs of the list, one for each row of the 3x3 cells round it. One vector test a run gives a
// bit for each rival that overlaps and outranks it; the rounds are then logic on those bits.

#if defined(SKERRY_POINTS_VARIABLE_ROUNDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_POINTS_VARIABLE_ROUNDS_INL_H
#undef SKERRY_POINTS_VARIABLE_ROUNDS_INL_H
#else
#define SKERRY_POINTS_VARIABLE_ROUNDS_INL_H
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "kernels/points/variable_candidates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// A set of candidates, as a bit for each.
class CandidateSet {
 public:
  CandidateSet(Scratch<std::uint64_t>& memory, std::size_t count, bool full)
      : words_(memory.filled(count / 64 + 2, full ? ~std::uint64_t{0} : 0)) {}

  /// 32 of them, from 8 * `byte` on.
  [[nodiscard]] HWY_INLINE std::uint32_t from_byte(std::uint32_t byte) const {
    std::uint32_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words_) + byte, sizeof(bits));
    return bits;
  }

  HWY_INLINE void remove(std::uint32_t first, std::uint64_t bits) {
    words_[first / 64] &= ~(bits << (first % 64));
    words_[first / 64 + 1] &= ~(bits >> 1 >> (63 - first % 64));
  }

  HWY_INLINE void flip(std::uint32_t n, bool does) {
    words_[n / 64] ^= std::uint64_t{does} << (n % 64);
  }

  template <class Use>
  HWY_INLINE void for_each(std::size_t count, Use use) const {
    for (std::uint32_t first = 0; first < count; first += 64) {
      const std::uint64_t live =
          ~std::uint64_t{0} >> (64 - std::min<std::size_t>(64, count - first));
      for (std::uint64_t rest = words_[first / 64] & live; rest != 0; rest &= rest - 1) {
        use(first + static_cast<std::uint32_t>(std::countr_zero(rest)));
      }
    }
  }

 private:
  std::uint64_t* words_;
};

/// The rivals that beat one candidate: for each row, some bits of a CandidateSet and their first
/// byte.
struct alignas(32) Betters {
  std::array<std::uint32_t, 3> bytes;
  std::array<std::uint32_t, 3> bits;
  std::uint32_t own;

  [[nodiscard]] HWY_INLINE bool any_in(const CandidateSet& set) const {
    return ((set.from_byte(bytes[0]) & bits[0]) | (set.from_byte(bytes[1]) & bits[1]) |
            (set.from_byte(bytes[2]) & bits[2])) != 0;
  }
};

struct RoundsWorkspace {
  CandidateList list;
  Scratch<std::uint8_t> slots;
  Scratch<std::uint32_t> runs;
  Scratch<std::uint64_t> undecided;
  Scratch<std::uint64_t> joined;
  Scratch<Betters> betters;
  Scratch<Placed> placed;
};

class LevelRounds {
 public:
  /// `work.list` holds the candidates of `cells`.
  LevelRounds(const Window& cells, RoundsWorkspace& work)
      : cells_(reference::grown(cells, 1)),
        count_(work.list.count),
        xs_(&work.list.xs[0]),
        ys_(&work.list.ys[0]),
        reaches_(&work.list.reaches[0]),
        ranks_(&work.list.ranks[0]),
        values_(&work.list.values[0]),
        runs_(work.runs.filled(cells_.width * cells_.height, 0)),
        undecided_(work.undecided, count_, true),
        joined_(work.joined, count_, false),
        betters_(work.betters.get(count_)),
        placed_(work.placed.get(count_)) {
    find_runs();
  }

  /// Drops the candidates that overlap `discs`, which are of a level `up` above, by rows.
  HWY_NOINLINE void give_way_to(std::span<const Placed> discs, int up) {
    const auto row_of = [](const Placed& disc) {
      return std::int64_t{disc.y >> reference::kPositionBits};
    };
    const Window near = reference::grown(reference::coarser(cells_, up), 1);
    const auto begin = std::ranges::lower_bound(discs, near.j, {}, row_of);
    const auto end = std::ranges::lower_bound(discs, reference::end_of(near).j, {}, row_of);
    const Window inside = reference::grown(cells_, -1);
    for (const Placed& disc : std::span(begin, end)) {
      const Placed here{disc.x << up, disc.y << up, disc.reach * static_cast<float>(1 << up), 0};
      // No candidate reaches past half a cell and the reference's guard.
      const auto span = static_cast<std::int32_t>(here.reach) + (1 << reference::kSpotBits) + 16;
      const auto cell = [](std::int32_t position) {
        return std::int64_t{position >> reference::kPositionBits};
      };
      const Window under = reference::intersection(
          inside, reference::window_between({cell(here.x - span), cell(here.y - span)},
                                            {cell(here.x + span) + 1, cell(here.y + span) + 1}));
      for (std::size_t row = 0; row < under.height; ++row) {
        const std::uint32_t* runs = runs_ + index(under.i, under.j) + row * cells_.width;
        for (std::size_t column = 0; column < under.width; column += 3) {
          const std::uint32_t run = runs[column + 1];
          if (run == 0) continue;
          undecided_.remove(run >> kCountBits, test_run(run, [&](std::size_t n) HWY_ATTR {
                              return overlaps(here, n);
                            }));
        }
      }
    }
  }

  /// Plays the rounds, and sets `out` to those that join in `core`.
  void play(const Window& core, std::vector<Placed>& out) {
    std::size_t left = find_betters();
    for (int round = 1; round <= reference::kVariableRounds; ++round) {
      left = decide<true>(left);
      if (round < reference::kVariableRounds) left = decide<false>(left);
    }
    const LevelRounds self = *this;
    Placed* placed = placed_;
    std::size_t count = 0;
    joined_.for_each(count_, [&, core](std::uint32_t n) HWY_ATTR {
      const auto column =
          static_cast<std::size_t>((self.xs_[n] >> reference::kPositionBits) - core.i);
      const auto row = static_cast<std::size_t>((self.ys_[n] >> reference::kPositionBits) - core.j);
      placed[count] = {self.xs_[n], self.ys_[n], self.reaches_[n], self.values_[n]};
      count += column < core.width && row < core.height ? 1 : 0;
    });
    out.assign(placed, placed + count);
  }

 private:
  /// A run is where it starts, over how many it holds: up to 24, in three cells of a row.
  static constexpr int kCountBits = 5;
  static constexpr std::uint32_t kCountMask = (1 << kCountBits) - 1;

  [[nodiscard]] HWY_INLINE std::size_t index(std::int64_t i, std::int64_t j) const {
    return static_cast<std::size_t>(j - cells_.j) * cells_.width +
           static_cast<std::size_t>(i - cells_.i);
  }
  [[nodiscard]] HWY_INLINE std::size_t cell_of(std::size_t n) const {
    return index(xs_[n] >> reference::kPositionBits, ys_[n] >> reference::kPositionBits);
  }

  HWY_NOINLINE void find_runs() {
    const LevelRounds self = *this;
    for (auto n = static_cast<std::uint32_t>(count_); n-- > 0;) {
      std::uint32_t* run = self.runs_ + self.cell_of(n) - 1;
#pragma GCC unroll 3
      for (int side = 0; side < 3; ++side)
        run[side] = (n << kCountBits) + (run[side] & kCountMask) + 1;
    }
  }

  /// reference::overlap() with a vector of candidates from number `n` on.
  [[nodiscard]] HWY_INLINE MaskI32 overlaps(const Placed& disc, std::size_t n) const {
    const F32 dx = hn::ConvertTo(f32, hn::Sub(hn::LoadU(i32, xs_ + n), hn::Set(i32, disc.x)));
    const F32 dy = hn::ConvertTo(f32, hn::Sub(hn::LoadU(i32, ys_ + n), hn::Set(i32, disc.y)));
    const F32 reach = hn::Add(hn::LoadU(f32, reaches_ + n), hn::Set(f32, disc.reach));
    return hn::RebindMask(i32,
                          hn::Lt(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), hn::Mul(reach, reach)));
  }

  /// A bit for each candidate of a run, from test(n) on the vector that starts at `n`.
  template <class Test>
  static HWY_INLINE std::uint32_t test_run(std::uint32_t run, Test test) {
    const std::uint32_t first = run >> kCountBits;
    const std::uint32_t count = run & kCountMask;
    std::uint32_t bits = mask_bits(i32, test(first));
    for (std::size_t n = lanes(); n < count; n += lanes())
      bits |= mask_bits(i32, test(first + n)) << n;
    return bits & ((1U << count) - 1);
  }

  /// Gives how many candidates are undecided. Short loops overlap better than one long one.
  HWY_NOINLINE std::size_t find_betters() {
    const LevelRounds self = *this;
    Betters* end = betters_;
    undecided_.for_each(count_, [&](std::uint32_t own) HWY_ATTR {
      const std::uint32_t* run = self.runs_ + self.cell_of(own);
      // `bits` holds each run until its row is tested.
      end->bits = {*(run - self.cells_.width), *run, *(run + self.cells_.width)};
      (end++)->own = own;
    });
    constexpr std::ptrdiff_t kBatch = 256;
    for (Betters* first = betters_; first < end; first += std::min(kBatch, end - first)) {
      const std::span<Betters> batch(first, first + std::min(kBatch, end - first));
      test_row<0>(batch);
      test_row<1>(batch);
      test_row<2>(batch);
    }
    return static_cast<std::size_t>(end - betters_);
  }

  template <std::size_t kRow>
  HWY_NOINLINE void test_row(std::span<Betters> batch) const {
    const LevelRounds self = *this;
    for (Betters& betters : batch) {
      const std::uint32_t own = betters.own;
      const Placed disc{self.xs_[own], self.ys_[own], self.reaches_[own], 0};
      const I32 rank = hn::Set(i32, self.ranks_[own]);
      const std::uint32_t run = betters.bits[kRow];
      const std::uint32_t bits = test_run(run, [&](std::size_t n) HWY_ATTR {
        // The later in the list wins a tie.
        const I32 other = hn::LoadU(i32, self.ranks_ + n);
        const MaskI32 overlap = self.overlaps(disc, n);
        if (kRow == 0) return hn::And(overlap, hn::Gt(other, rank));
        if (kRow == 2) return hn::AndNot(hn::Gt(rank, other), overlap);
        const MaskI32 later =
            hn::Gt(hn::Iota(i32, 0), hn::Set(i32, static_cast<std::int32_t>(own - n)));
        return hn::And(overlap, hn::Or(hn::Gt(other, rank), hn::And(later, hn::Eq(other, rank))));
      });
      betters.bytes[kRow] = (run >> kCountBits) / 8;
      betters.bits[kRow] = bits << (run >> kCountBits) % 8;
    }
  }

  /// One pass over the `left` that are undecided, which gives how many then are. A joiner counts as
  /// undecided for the rest of its round and after, which is harmless: all that it beats drop out.
  template <bool kJoin>
  HWY_NOINLINE std::size_t decide(std::size_t left) {
    const CandidateSet asked = kJoin ? undecided_ : joined_;
    CandidateSet changed = kJoin ? joined_ : undecided_;
    Betters* kept = betters_;
    for (const Betters betters : std::span(betters_, left)) {
      const bool is_decided = betters.any_in(asked) != kJoin;
      changed.flip(betters.own, is_decided);
      *kept = betters;
      kept += is_decided ? 0 : 1;
    }
    return static_cast<std::size_t>(kept - betters_);
  }

  /// With an empty border.
  Window cells_;
  std::size_t count_;
  const std::int32_t* xs_;
  const std::int32_t* ys_;
  const float* reaches_;
  const std::int32_t* ranks_;
  const float* values_;
  /// For each cell, the run of its candidates and those of the cells to either side.
  std::uint32_t* runs_;
  CandidateSet undecided_;
  CandidateSet joined_;
  Betters* betters_;
  Placed* placed_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

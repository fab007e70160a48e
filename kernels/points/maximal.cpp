// The maximal set: cuts each piece into tiles that fit the cache, and solves each tile alone.

#include "reference/maximal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/points/pieces.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/maximal.cpp"
#include <hwy/foreach_target.h>

#include "kernels/points/maximal-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(solve_maximal_tile);

constexpr PieceLimits kPieces{1 << 22, 1 << 20};
constexpr PieceLimits kReferencePieces{1 << 15, 1 << 12};
constexpr std::size_t kTileSide = 256;
constexpr std::size_t kLeastTileSide = 48;
/// Enough for nearly every tile. Only speed depends on it.
constexpr std::int64_t kFirstHalo = 13;

struct PieceWorkspace {
  Scratch<std::uint32_t> counts;
  Scratch<reference::Spot> spots;
  Scratch<Point> points;
};

void solve_piece(const Request& request, const MaximalTile& whole, std::int64_t first_halo) {
  const Window& piece = whole.core;
  const auto solve = SKERRY_KERNEL(request.execution.target, solve_maximal_tile);
  const std::size_t width = tile_side(piece.width, kTileSide, 1);
  // Enough rows of tiles for every thread to have as many, unless their halos would outweigh them.
  const std::size_t threads = thread_count(request.execution);
  const std::size_t rows = round_up(divide_up(piece.height, kTileSide),
                                    threads / std::gcd(threads, divide_up(piece.width, width)));
  parallel_tiles(piece, width, std::max(kLeastTileSide, divide_up(piece.height, rows)),
                 request.execution, [&](const Window& core, std::size_t column, std::size_t row) {
                   const std::size_t at = row * whole.stride + column;
                   const MaximalTile tile{whole.seed,        whole.grid,       core,
                                          whole.counts + at, whole.spots + at, whole.stride};
                   for (std::int64_t halo = first_halo; !solve(tile, halo);) halo += halo / 2;
                 });
}

/// `out` has room for one more than the piece holds.
std::size_t list_points(const Box& box, double side, const MaximalTile& solved, Point* out) {
  const Window piece = solved.core;
  std::size_t count = 0;
  std::size_t at = 0;
  for (std::int64_t j = piece.j; j < reference::end_of(piece).j; ++j) {
    const bool edge_row = j == piece.j || j + 1 == reference::end_of(piece).j;
    for (std::size_t n = 0; n < piece.width; ++n, ++at) {
      out[count] = reference::spot_point({piece.i + static_cast<std::int64_t>(n), j},
                                         solved.spots[at], side);
      const bool on_edge = edge_row || n == 0 || n + 1 == piece.width;
      count += on_edge && !box.contains(out[count]) ? 0 : solved.counts[at];
    }
  }
  return count;
}

void generate_on(const Request& request, const reference::DiskGrid& grid, double side,
                 std::int64_t first_halo, PointSink& sink) {
  if (request.execution.target.is_reference()) {
    return for_each_piece(
        reference::cells_to_visit(request.box, side), kReferencePieces, [&](const Window& piece) {
          sink.append_copy(reference::maximal(request.params.seed, grid, side, request.box, piece));
        });
  }
  Lease<PieceWorkspace> work;
  for_each_piece(reference::cells_with_spots(request.box, side), kPieces, [&](const Window& piece) {
    const std::size_t cells = piece.width * piece.height;
    const MaximalTile whole{request.params.seed,    grid,       piece, work->counts.get(cells),
                            work->spots.get(cells), piece.width};
    solve_piece(request, whole, first_halo);
    Point* points = work->points.get(1 + std::reduce(whole.counts, whole.counts + cells));
    sink.append_copy({points, list_points(request.box, side, whole, points)});
  });
}

}  // namespace

void sort_random_keys(std::span<std::uint64_t> keys, std::uint64_t* spare,
                      FunctionRef<bool(std::uint64_t, std::uint64_t)> goes_before) {
  // Two passes of a radix sort leave few keys out of place, and insertion then moves those.
  constexpr int kMostBits = 11;
  const int bits = std::min(kMostBits, static_cast<int>(std::bit_width(keys.size())) / 2 + 3);
  const std::size_t buckets = std::size_t{1} << bits;
  const auto high = [&](std::uint64_t key) { return key >> (64 - bits); };
  const auto low = [&](std::uint64_t key) { return (key >> (64 - 2 * bits)) & (buckets - 1); };
  std::array<std::uint32_t, 2 << kMostBits> starts;
  std::uint32_t* low_starts = starts.data();
  std::uint32_t* high_starts = low_starts + buckets;
  std::fill_n(low_starts, 2 * buckets, 0);
  for (const std::uint64_t key : keys) {
    ++low_starts[low(key)];
    ++high_starts[high(key)];
  }
  std::exclusive_scan(low_starts, low_starts + buckets, low_starts, 0U);
  std::exclusive_scan(high_starts, high_starts + buckets, high_starts, 0U);
  for (const std::uint64_t key : keys) spare[low_starts[low(key)]++] = key;
  for (const std::uint64_t key : std::span(spare, keys.size()))
    keys[high_starts[high(key)]++] = key;

  const auto is_before = [&](std::uint64_t a, std::uint64_t b) {
    return a >> 32 == b >> 32 ? goes_before(a, b) : a < b;
  };
  for (std::size_t n = 1; n < keys.size(); ++n) {
    for (std::size_t at = n; at > 0 && is_before(keys[at], keys[at - 1]); --at) {
      std::swap(keys[at], keys[at - 1]);
    }
  }
}

void generate_maximal(const Request& request, std::int64_t first_halo, PointSink& sink) {
  generate_on_grid(request, sink,
                   [&](const Request& on_grid, const reference::DiskGrid& grid, double side,
                       PointSink& out) { generate_on(on_grid, grid, side, first_halo, out); });
}

detail::Method maximal_method() {
  return {
      {.name = "maximal",
       .summary = "seam-free Poisson disk with no room for another point",
       .options = {"torus"},
       .endless = true},
      most_disk_points,
      [](const Request& request, PointSink& sink) { generate_maximal(request, kFirstHalo, sink); },
      [](const Request& request) {
        const double side = reference::disk_cell_side(request.radius);
        return IdCells{{side, side}};
      }};
}

}  // namespace skerry
#endif

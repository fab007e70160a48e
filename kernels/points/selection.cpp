#include "kernels/points/selection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/core/dispatch.hpp"
#include "reference/lattices.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/selection.cpp"
#include <hwy/foreach_target.h>

#include "kernels/points/selection-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(clip_band);
HWY_EXPORT(write_band);

constexpr std::size_t kMaxPieceWidth = std::size_t{1} << HWY_NAMESPACE::kColumnBits;
/// The reference keeps a large record of every candidate, so its pieces are smaller.
constexpr PieceLimits kReferenceCandidates{1 << 19, 1 << 15};
constexpr std::size_t kCellsPerTask = 1 << 16;

/// The first fixed-point position whose coordinate is at least `edge`. Coordinates never fall as
/// positions rise, so comparing positions is exactly the reference's test against the box.
std::int64_t first_position_from(double edge, double side) {
  const auto reaches = [&](std::int64_t position) {
    return reference::coordinate(position >> 32, reference::fraction(reference::low_word(position)),
                                 side) >= edge;
  };
  std::int64_t low = static_cast<std::int64_t>(edge / side * 0x1p32);
  std::int64_t high = low + 1;
  for (std::int64_t step = 1; reaches(low); step *= 2) high = std::exchange(low, low - step);
  for (std::int64_t step = 1; !reaches(high); step *= 2) low = std::exchange(high, high + step);
  while (high - low > 1) {
    const std::int64_t middle = low + (high - low) / 2;
    (reaches(middle) ? high : low) = middle;
  }
  return high;
}

FixedRange fixed_range(double from, double to, double side) {
  return {first_position_from(from, side), first_position_from(to, side) - 1};
}

struct SelectionWorkspace {
  Scratch<std::uint32_t> kept;
  Scratch<std::uint8_t> winners;
  Scratch<std::size_t> band_starts;
};

void generate_piece(const Placement& placement, const FixedBox& bounds, const Execution& execution,
                    PointSink& sink, FunctionRef<void(const Selection&)> select) {
  const Window cells = bounds.cells();
  const std::size_t stride = round_up(cells.width, kMaxLanes);
  const std::size_t bands = divide_up(cells.height, kBandRows);
  auto& work = thread_workspace<SelectionWorkspace>();
  const Selection selection{
      bounds, stride, work.kept.get(bands * stride),
      work.winners.get(placement.has_candidates() ? cells.height * stride : 0)};
  select(selection);

  const std::size_t grain = divide_up(kCellsPerTask, kBandRows * stride);
  std::size_t* starts = work.band_starts.get(bands + 1);
  starts[0] = 0;
  parallel_ranges(bands, grain, execution, [&](std::size_t begin, std::size_t end) {
    for (std::size_t band = begin; band < end; ++band) {
      starts[band + 1] = SKERRY_KERNEL(execution.target, clip_band)(placement, selection, band);
    }
  });
  std::partial_sum(starts, starts + bands + 1, starts);
  sink.append(starts[bands], [&](Point* out) {
    parallel_ranges(bands, grain, execution, [&](std::size_t begin, std::size_t end) {
      for (std::size_t band = begin; band < end; ++band) {
        SKERRY_KERNEL(execution.target, write_band)(placement, selection, band, out + starts[band]);
      }
    });
  });
}

}  // namespace

FixedRange FixedRange::part(std::size_t skip, std::size_t count) const {
  const std::int64_t from = first_cell() + static_cast<std::int64_t>(skip);
  const std::int64_t to = from + static_cast<std::int64_t>(count);
  return {std::max(first, from << 32), std::min(last, (to << 32) - 1)};
}

void generate_endless(const Request& request, const Placement& placement, std::size_t piece_cells,
                      PointSink& sink, FunctionRef<void(const Selection&)> select,
                      FunctionRef<std::vector<Point>(const Window&)> by_reference) {
  const Box& box = request.box;
  if (request.execution.target.is_reference()) {
    const Window cells = reference::cells_to_visit(box, placement.side);
    const PieceLimits limits{kReferenceCandidates.cells / placement.candidates,
                             kReferenceCandidates.width / placement.candidates};
    for_each_piece(cells, limits,
                   [&](const Window& piece) { sink.append_copy(by_reference(piece)); });
    return;
  }
  const FixedRange x = fixed_range(box.x0, box.x1, placement.side);
  const FixedRange y = fixed_range(box.y0, box.y1, placement.side);
  if (x.last < x.first || y.last < y.first) return;
  for_each_piece({0, 0, x.cells(), y.cells()}, {piece_cells, kMaxPieceWidth},
                 [&](const Window& piece) {
                   const FixedBox bounds{x.part(static_cast<std::size_t>(piece.i), piece.width),
                                         y.part(static_cast<std::size_t>(piece.j), piece.height)};
                   generate_piece(placement, bounds, request.execution, sink, select);
                 });
}

}  // namespace skerry
#endif

// Dart throwing. A batch of darts is hashed at once, and each is then tested against the 5x5 cells
// round it in a few vector steps.

#include "reference/darts.hpp"

#include <cmath>

#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/points/method.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/darts.cpp"
#include <hwy/foreach_target.h>

#include "kernels/hash/hash-inl.h"
#include "kernels/points/spot_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

class DartBoard {
 public:
  explicit DartBoard(const reference::DartsRules& rules)
      : rules_(rules),
        cells_(rules.grid.period.value()),
        board_(rules.grid, static_cast<std::size_t>(cells_.columns + 2 * kBorder),
               static_cast<std::size_t>(cells_.rows + 2 * kBorder), memory_) {}

  std::vector<Point> throw_all(const Execution& execution) {
    // Until the board fills, most darts land, and only their order can say which.
    const std::size_t threads = thread_count(execution);
    const auto cells = static_cast<std::size_t>(cells_.columns * cells_.rows);
    const std::size_t alone = threads == 1 || cells < kFewestShared
                                  ? rules_.throws
                                  : std::min<std::size_t>(rules_.throws, cells);
    for_each_clear(0, alone, [&](const reference::Landing& dart) HWY_ATTR { add(dart); });

    // After that, threads weed out the darts that miss already, and leave few to take their turns.
    std::vector<std::vector<reference::Landing>> clear(4 * threads);
    const std::size_t each = std::min(cells, kMostShared) / threads + kFewestShared / 4;
    for (std::size_t first = alone; first < rules_.throws; first += each * clear.size()) {
      parallel_for(clear.size(), execution, [&](std::size_t part) HWY_ATTR {
        std::vector<reference::Landing> own;
        const std::size_t begin = first + part * each;
        for_each_clear(begin, std::min<std::size_t>(begin + each, rules_.throws),
                       [&](const reference::Landing& dart) { own.push_back(dart); });
        clear[part] = std::move(own);
      });
      for (const std::span<const reference::Landing> darts : clear) {
        for (std::size_t n = 0; n < darts.size(); n += kBatch)
          keep_clear(darts.subspan(n, std::min(kBatch, darts.size() - n)),
                     [&](const reference::Landing& dart) HWY_ATTR { add(dart); });
      }
    }
    return std::move(points_);
  }

 private:
  static constexpr std::size_t kBatch = 64;
  static constexpr std::size_t kFewestShared = 1 << 12;
  static constexpr std::size_t kMostShared = 1 << 17;
  static constexpr std::int64_t kReach = reference::kConflictReach;
  /// Room for a torus's copies, and for the board's own border round those.
  static constexpr std::int64_t kBorder = 2 * kReach;

  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>((cell.j + kBorder) * (cells_.columns + 2 * kBorder) + cell.i +
                                    kBorder);
  }

  /// Calls use(dart) on each that misses every point, as the board is when its turn comes.
  template <class Use>
  HWY_INLINE void keep_clear(std::span<const reference::Landing> darts, Use use) const {
    for (const reference::Landing& dart : darts) board_.prefetch(index(dart.cell));
    for (const reference::Landing& dart : darts) {
      if (board_.is_clear(index(dart.cell), dart.spot)) use(dart);
    }
  }

  /// The same for the throws in begin..end.
  template <class Use>
  HWY_INLINE void for_each_clear(std::size_t begin, std::size_t end, Use use) const {
    namespace salts = reference::salts;
    const Columns columns(rules_.seed);
    Padded<std::uint32_t, kBatch> xs;
    Padded<std::uint32_t, kBatch> ys;
    std::array<reference::Landing, kBatch> darts;
    for (std::size_t first = begin; first < end; first += kBatch) {
      for (std::size_t n = 0; n < kBatch; n += lanes()) {
        const U32 dart =
            eat(columns.from(static_cast<std::int64_t>(first + n)), scaled(salts::kRandomRow));
        hn::Store(salted(dart, scaled(salts::kSequence)), u32, &xs[n]);
        hn::Store(salted(dart, scaled(salts::kSequence + salts::kY)), u32, &ys[n]);
      }
      const std::size_t count = std::min(kBatch, end - first);
      for (std::size_t n = 0; n < count; ++n) darts[n] = reference::landing(cells_, xs[n], ys[n]);
      keep_clear(std::span(darts).first(count), use);
    }
  }

  void add(const reference::Landing& dart) {
    points_.push_back(reference::spot_point(dart.cell, dart.spot, 1));
    if (!rules_.torus) return board_.add(index(dart.cell), dart.spot);
    const Cell first{(dart.cell.i + kReach) % cells_.columns - kReach,
                     (dart.cell.j + kReach) % cells_.rows - kReach};
    for (std::int64_t j = first.j; j < cells_.rows + kReach; j += cells_.rows) {
      for (std::int64_t i = first.i; i < cells_.columns + kReach; i += cells_.columns) {
        board_.add(index({i, j}), dart.spot);
      }
    }
  }

  const reference::DartsRules& rules_;
  Period cells_;
  Scratch<float> memory_;
  SpotBoard<true> board_;
  std::vector<Point> points_;
};

std::vector<Point> throw_darts(const reference::DartsRules& rules, const Execution& execution) {
  return DartBoard(rules).throw_all(execution);
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(throw_darts);

double throws_of(const Request& request) {
  return std::max(1.0, std::ceil(request.params.throws * (request.density * request.box.area())));
}

double most_darts(const Request& request) {
  if (const double throws = throws_of(request); throws >= 0x1p32) {
    throw Error("throws * density * area is " + to_text(throws) +
                " darts, but this method throws fewer than 2^32");
  }
  const double most = most_disk_points(request);
  // The board with its border, and the list of points while it doubles.
  const double side = reference::disk_cell_side(request.radius);
  const double cells = (request.box.width() / side + 9) * (request.box.height() / side + 9);
  require_memory("the darts' board", 40 * cells + 2 * sizeof(Point) * most);
  return most;
}

void generate_darts(const Request& request, PointSink& sink) {
  generate_stretched(
      request, sink,
      [&](const Request&, const reference::DiskGrid& grid, double, PointSink& in_cells) {
        const reference::DartsRules rules{request.params.seed,
                                          static_cast<std::uint32_t>(throws_of(request)), grid,
                                          request.params.torus};
        const Target target = request.execution.target;
        in_cells.append_copy(target.is_reference()
                                 ? reference::darts(rules)
                                 : SKERRY_KERNEL(target, throw_darts)(rules, request.execution));
      });
}

}  // namespace

detail::Method darts_method() {
  return {{.name = "darts",
           .summary = "Poisson disk by plain dart throwing, in the order thrown",
           .options = {"throws", "torus"},
           .held_in_memory = true},
          most_darts,
          generate_darts};
}

}  // namespace skerry
#endif

// One tile of a partition's raster, by the cheapest of three ways.
//
// If the deepest layer's cells are no smaller than about a pixel, it is refined, and pixels search
// it in blocks. If they are smaller, the layer of about a pixel's size is refined, and only pixels
// near a border climb up to it. If even the roots are that small, every pixel is a query.

#if defined(SKERRY_PARTITION_RASTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_PARTITION_RASTER_INL_H
#undef SKERRY_PARTITION_RASTER_INL_H
#else
#define SKERRY_PARTITION_RASTER_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "kernels/partition/shared_queries-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

inline constexpr std::size_t kTileWidth = 512;
inline constexpr std::size_t kTileHeight = 256;

/// A tile's pixels along one axis, in the layer that is refined.
struct PixelAxis : PlaceAxis<kTileWidth> {
  /// Each pixel's column or row in the map, and its position as BlockSearch takes it.
  Padded<std::int32_t, kTileWidth> in_map, position;
  std::array<Run, kTileWidth> runs;
  std::size_t run_count;
  std::size_t count;

  void locate_pixels(std::int64_t first, std::size_t pixels, double step, double side, int layer,
                     const AxisKeys& keys) {
    count = pixels;
    for_each_pixel_in_cells(first, count, step, side,
                            [this, layer](std::size_t n, F64 x) HWY_ATTR { locate(n, x, layer); });
    keys.wrap_bases(base.data(), wrapped.data(), count);
  }

  [[nodiscard]] std::size_t cells(int layer) const {
    return static_cast<std::size_t>(cell(count - 1, layer) - cell(0, layer) + 1);
  }

  void lay_on_map(int layer, std::int64_t first_cell, std::size_t longest_run) {
    for (std::size_t n = 0; n < count; n += lanes()) {
      const I32 index =
          hn::Add(hn::ShiftLeftSame(hn::Load(i32, &base[n]), layer), hn::Load(i32, &local[n]));
      const I32 fraction =
          hn::ConvertTo(i32, hn::Min(hn::Mul(hn::Load(f32, &offset[n]), hn::Set(f32, kSiteUnit)),
                                     hn::Set(f32, kSiteUnit - 1)));
      hn::Store(hn::Sub(index, as_i32(hn::Set(u32, reference::low_word(first_cell)))), i32,
                &in_map[n]);
      hn::Store(hn::OrAnd(fraction, hn::ShiftLeft<kSiteBits>(index), hn::Set(i32, 0xFFFF)), i32,
                &position[n]);
    }
    run_count = 0;
    for (std::size_t n = 0; n < count; n += runs[run_count++].count)
      runs[run_count] = run_from(in_map.data(), n, count, longest_run);
  }
};

class RasterTile {
 public:
  void draw(const PartitionParams& params, const Window& pixels, double step, std::uint32_t* out,
            std::size_t stride) {
    params_ = &params;
    keys_.emplace(params.period);
    pixels_ = pixels;
    step_ = step;
    out_ = out;
    stride_ = stride;
    waiting_ = 0;
    layer_ = params.depth;
    while (layer_ >= params.layer && step / params.cell * (1 << layer_) > kMostCellsPerPlace)
      --layer_;
    const bool worth_a_map = layer_ == params.depth || layer_ >= params.layer + kFewestLayersSpared;
    if (!worth_a_map || params.search != Search::automatic ||
        pixels.width * pixels.height < kFewestPixels)
      return query_all();

    x_.locate_pixels(pixels.i, pixels.width, step, params.cell, layer_, keys_->x);
    y_.locate_pixels(pixels.j, pixels.height, step, params.cell, layer_, keys_->y);
    const Window cells{x_.cell(0, layer_), y_.cell(0, layer_), x_.cells(layer_), y_.cells(layer_)};
    layer_ == params.depth ? search_blocks(cells) : climb_at_borders(cells);
  }

 private:
  static constexpr std::size_t kFewestPixels = 64;

  /// The keys, on one axis, of the roots with these tags.
  [[nodiscard]] HWY_INLINE U32 root_keys(const AxisKeys& keys, I32 tags, I32 base, I32 wrapped,
                                         I32 local) const {
    const int layer = params_->layer;
    local = hn::ShiftRightSame(local, layer_ - layer);
    const I32 step = hn::Sub(step_to_tag(tags, base, local, layer), hn::Set(i32, kStepReach));
    return keys.key(keys.periodic() ? wrapped : base, hn::Add(local, step), layer);
  }

  /// The labels of a vector of pixels with these tags.
  [[nodiscard]] HWY_INLINE U32 labels(I32 tags, std::size_t column, std::size_t row) const {
    return labels_of(
        root_keys(keys_->x, hn::ShiftRight<3>(tags), hn::LoadU(i32, &x_.base[column]),
                  hn::LoadU(i32, &x_.wrapped[column]), hn::LoadU(i32, &x_.local[column])),
        root_keys(keys_->y, tags, hn::Set(i32, y_.base[row]), hn::Set(i32, y_.wrapped[row]),
                  hn::Set(i32, y_.local[row])));
  }

  /// Lanes past a run are wrong, but the next run writes over them.
  HWY_INLINE void store(U32 labels, std::size_t column, std::size_t row) const {
    store_up_to(labels, u32, out_ + row * stride_ + column, pixels_.width - column);
  }

  /// Neighbouring places with one tag have one root, since two roots with one tag are 8 cells
  /// apart.
  HWY_INLINE void fill(std::uint8_t tag, std::size_t column, std::size_t width,
                       const Run& y) const {
    const U32 label = hn::Set(u32, hn::GetLane(labels(hn::Set(i32, tag), column, y.begin)));
    std::uint32_t* out = out_ + y.begin * stride_ + column;
    for (std::size_t row = 0, stride = stride_; row < y.count; ++row, out += stride) {
      for (std::size_t n = 0; n < width; n += lanes()) store_up_to(label, u32, out + n, width - n);
    }
  }

  /// Calls border(x, y) on each block that has more than one tag within `reach`, and fills the
  /// others, a row of them at a time.
  template <class Border>
  HWY_INLINE void for_each_border_block(const TagMap& map, int reach, Border border) {
    x_.lay_on_map(layer_, map.cells.i, lanes());
    y_.lay_on_map(layer_, map.cells.j, kBlockRows);
    for (const Run& y : std::span(y_.runs).first(y_.run_count)) {
      const Run* plain = nullptr;
      const auto fill_up_to = [&](std::size_t end) HWY_ATTR {
        if (plain != nullptr)
          fill(*map.at(plain->first_cell, y.first_cell) & kTagMask, plain->begin,
               end - plain->begin, y);
        plain = nullptr;
      };
      for (const Run& x : std::span(x_.runs).first(x_.run_count)) {
        if (!has_one_tag(map, x, y, reach)) {
          fill_up_to(x.begin);
          border(x, y);
        } else if (plain == nullptr || *map.at(x.first_cell, y.first_cell) !=
                                           *map.at(plain->first_cell, y.first_cell)) {
          fill_up_to(x.begin);
          plain = &x;
        }
      }
      fill_up_to(pixels_.width);
    }
  }

  void fill_all(std::uint8_t tag) const { fill(tag, 0, pixels_.width, {0, pixels_.height, 0, 0}); }

  HWY_NOINLINE void search_blocks(const Window& cells) {
    if (const std::optional<std::uint8_t> tag =
            refiner_.refine(*params_, layer_, reference::grown(cells, kSiteReach)))
      return fill_all(*tag);
    for_each_border_block(refiner_.map(), kSiteReach, [this](const Run& x, const Run& y) HWY_ATTR {
      search_border_rows(x, y);
    });
  }

  HWY_INLINE void search_border_rows(const Run& x, const Run& y) {
    const TagMap& map = refiner_.map();
    if (y.cells <= 2) return search_block(x, y);
    const BorderRows border = border_rows(map, x, y, kSiteReach);
    std::size_t above = 0;
    std::size_t below = 0;
    for (const std::int32_t row : std::span(y_.in_map).subspan(y.begin, y.count)) {
      above += row < border.first ? 1 : 0;
      below += row >= border.end ? 1 : 0;
    }
    const std::size_t end = y.begin + y.count - below;
    if (above > 0)
      fill(*map.at(x.first_cell, y.first_cell), x.begin, x.count, {y.begin, above, 0, 0});
    if (below > 0)
      fill(*map.at(x.first_cell, y.first_cell + y.cells - 1), x.begin, x.count, {end, below, 0, 0});
    if (above + below < y.count)
      search_block(x, run_from(y_.in_map.data(), y.begin + above, end, kBlockRows));
  }

  HWY_NOINLINE void search_block(const Run& x, const Run& y) {
    BlockSearch& search = refiner_.search;
    search.load(refiner_.map(), x, y, x_.in_map.data());
    const I32 columns = hn::LoadU(i32, &x_.position[x.begin]);
    const auto places = [&](std::size_t row) HWY_ATTR {
      return hn::Or(columns, hn::Set(i32, make_pair16(0, y_.position[row])));
    };
    const std::size_t last = y.begin + y.count - 1;

    // Plain Voronoi cells are convex, so a column that surely starts and ends in one stays in it.
    if (layer_ == params_->layer && y.cells <= 2) {
      std::uint32_t top_doubts = 0;
      std::uint32_t bottom_doubts = 0;
      const I32 top = search.rough_tags(places(y.begin), y_.in_map[y.begin], top_doubts);
      const I32 bottom = search.rough_tags(places(last), y_.in_map[last], bottom_doubts);
      if ((top_doubts | bottom_doubts) == 0 && hn::AllTrue(i32, hn::Eq(top, bottom))) {
        const U32 same = labels(top, x.begin, y.begin);
        for (std::size_t row = y.begin; row <= last; ++row) store(same, x.begin, row);
        return;
      }
    }
    Padded<std::int32_t, kBlockRows * kMaxLanes> tags;
    for (std::size_t row = y.begin; row <= last; ++row) {
      const auto exact = [this, &x, row](std::size_t lane) {
        return reference::locate(params_->cell, layer_, pixels_.point(x.begin + lane, row, step_));
      };
      hn::Store(search.tags(*params_, places(row), y_.in_map[row], exact), i32,
                &tags[(row - y.begin) * kMaxLanes]);
    }
    store_block(tags.data(), x, y);
  }

  /// Without a period, both halves of a label come from its tag in a few steps on pairs.
  HWY_INLINE void store_block(const std::int32_t* tags, const Run& x, const Run& y) const {
    if (params_->period) {
      for (std::size_t n = 0; n < y.count; ++n)
        store(labels(hn::Load(i32, tags + n * kMaxLanes), x.begin, y.begin + n), x.begin,
              y.begin + n);
      return;
    }
    const int below = layer_ - params_->layer;
    const I32 own = hn::Add(hn::ShiftLeftSame(hn::LoadU(i32, &x_.base[x.begin]), params_->layer),
                            hn::ShiftRightSame(hn::LoadU(i32, &x_.local[x.begin]), below));
    const I32 least_column = hn::And(hn::Sub(own, hn::Set(i32, kStepReach)), hn::Set(i32, 0xFFFF));
    std::uint32_t* out = out_ + y.begin * stride_ + x.begin;
    const std::size_t room = pixels_.width - x.begin;
    for (std::size_t n = 0, stride = stride_, count = y.count; n < count; ++n, out += stride) {
      const std::int64_t least_row = (y_.cell(y.begin + n, layer_) >> below) - kStepReach;
      const I32 least = hn::Or(least_column, hn::Set(i32, make_pair16(0, least_row & 0xFFFF)));
      const I32 tag = hn::Load(i32, tags + n * kMaxLanes);
      const I32 low_bits = hn::Or(hn::ShiftRight<3>(tag), hn::ShiftLeft<16>(tag));
      store_up_to(as_u32(add_pairs(least, hn::And(subtract_pairs(low_bits, least),
                                                  hn::Set(i32, make_pair16(7, 7))))),
                  u32, out, room);
    }
  }

  HWY_NOINLINE void climb_at_borders(const Window& own_cells) {
    const Window cells = reference::grown(own_cells, kAncestorReach);
    const std::size_t stride = round_up(cells.width, kVectorBytes);
    const TagMap map{layer_, cells, stride, settled_.get(cells.height * stride + kVectorBytes)};
    if (const std::optional<std::uint8_t> tag = refiner_.settle(*params_, cells, map))
      return fill_all(*tag);
    std::size_t band = 0;
    for_each_border_block(map, kAncestorReach,
                          [this, &map, &band](const Run& x, const Run& y) HWY_ATTR {
                            // A pixel is answered only once nothing more will be stored over it.
                            if (y.begin != band && waiting_ >= kBatch) answer_waiting(&map, kBatch);
                            band = y.begin;
                            read_block(map, x, y);
                          });
    answer_waiting(&map, 1);
  }

  HWY_INLINE void read_block(const TagMap& map, const Run& x, const Run& y) {
    const auto order = hn::IndicesFromVec(i32, BlockSearch::lanes_in_run(x, x_.in_map.data()));
    Padded<std::int32_t, kBlockRows * kMaxLanes> tags;
    for (std::size_t n = 0; n < y.count; ++n) {
      const std::uint8_t* row = map.at(x.first_cell, y_.in_map[y.begin + n]);
      const I32 found = hn::TableLookupLanes(hn::PromoteTo(i32, hn::LoadU(quarter_u8, row)), order);
      hn::Store(found, i32, &tags[n * kMaxLanes]);
      wait(x.begin, y.begin + n,
           hn::And(hn::FirstN(i32, x.count), hn::TestBit(found, hn::Set(i32, kUnsettled))));
    }
    store_block(tags.data(), x, y);
  }

  HWY_INLINE void wait(std::size_t column, std::size_t row, MaskI32 wanted) {
    const I32 first = hn::Set(
        i32, make_pair16(static_cast<std::int64_t>(column), static_cast<std::int64_t>(row)));
    store_selected(hn::Add(first, hn::Iota(i32, 0)), wanted, i32, &queue_[waiting_]);
    waiting_ += hn::CountTrue(i32, wanted);
  }

  /// Answers pixels from the end of the queue while at least `fewest` wait.
  void answer_waiting(const TagMap* map, std::size_t fewest) {
    while (waiting_ >= fewest) {
      const std::size_t count = std::min(kBatch, waiting_);
      waiting_ -= count;
      const std::int32_t* pixels = &queue_[waiting_];
      const auto column = [&](std::size_t n) {
        return static_cast<std::size_t>(pixels[n] & 0xFFFF);
      };
      const auto row = [&](std::size_t n) { return static_cast<std::size_t>(pixels[n] >> 16); };
      for (std::size_t n = 0; n < count; ++n) points_[n] = pixels_.point(column(n), row(n), step_);
      follow_chains_by(*params_, map, points_.data(), count, work_);
      store_labels(*params_, work_.places, count, labels_.data());
      for (std::size_t n = 0; n < count; ++n) out_[row(n) * stride_ + column(n)] = labels_[n];
    }
  }

  /// As many whole rows at a time as fit in a batch.
  HWY_NOINLINE void query_all() {
    for (std::size_t left = 0; left < pixels_.width; left += kBatch) {
      const std::size_t width = std::min(kBatch, pixels_.width - left);
      const std::size_t rows = std::min(kBatch / width, pixels_.height);
      for (std::size_t n = 0; n < rows * width; ++n)
        points_[n] = pixels_.point(left + n % width, 0, step_);
      for (std::size_t top = 0; top < pixels_.height; top += rows) {
        const std::size_t height = std::min(rows, pixels_.height - top);
        for (std::size_t row = 0; row < height; ++row) {
          const double y = pixels_.point(0, top + row, step_).y;
          for (Point& point : std::span(points_).subspan(row * width, width)) point.y = y;
        }
        follow_chains(*params_, params_->layer, points_.data(), height * width, work_);
        store_labels(*params_, work_.places, height * width, labels_.data());
        for (std::size_t row = 0; row < height; ++row)
          std::copy_n(&labels_[row * width], width, out_ + (top + row) * stride_ + left);
      }
    }
  }

  const PartitionParams* params_;
  std::optional<CellKeys> keys_;
  Window pixels_;
  double step_;
  std::uint32_t* out_;
  std::size_t stride_;
  /// The one that is refined.
  int layer_;
  PixelAxis x_, y_;
  Refiner refiner_;
  Scratch<std::uint8_t> settled_;

  /// Pixels that must climb, as pairs of their column and row.
  Padded<std::int32_t, kBatch + kTileWidth * kBlockRows> queue_;
  std::size_t waiting_;
  ChainWorkspace work_;
  Batch<Point> points_;
  Batch<std::uint32_t> labels_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// The tags of a window of one layer, made top-down from the roots.
//
// Each layer is cut into blocks. A block whose possible parents all have one tag takes that tag,
// and costs almost nothing. Only blocks on a border search for their parents, and borders have a
// dimension of about 1.2, so they are a smaller share of each layer than of the one before.

#if defined(SKERRY_PARTITION_REFINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_PARTITION_REFINE_INL_H
#undef SKERRY_PARTITION_REFINE_INL_H
#else
#define SKERRY_PARTITION_REFINE_INL_H
#endif

#include <algorithm>
#include <optional>

#include "kernels/core/parallel.hpp"
#include "kernels/partition/block_search-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

class Refiner {
 public:
  /// Makes map() cover `cells` of `layer`; or gives the one tag that they all have, and no map.
  std::optional<std::uint8_t> refine(const PartitionParams& params, int layer,
                                     const Window& cells) {
    std::array<Window, kMaxDepth + 1> windows;
    Window* window = &windows[static_cast<std::size_t>(layer)];
    *window = on_even_columns(cells);
    for (int above = layer - 1; above >= params.layer; --above, --window)
      window[-1] = on_even_columns(parents_of(*window));

    tag_roots(next_map(params, params.layer, *window));
    for (int below = params.layer + 1; below <= layer; ++below) {
      const HashedMap& parents = map();
      const HashedMap& children = next_map(params, below, *++window);
      if (!tag_children(params, parents, children)) return children.tags[0];
    }
    return std::nullopt;
  }

  [[nodiscard]] const HashedMap& map() const { return layers_[current_].map; }

  /// Fills the `cells` of `out` with their tags and kUnsettled, or gives their one tag instead.
  /// A row is written up to a whole number of vectors.
  std::optional<std::uint8_t> settle(const PartitionParams& params, const Window& cells,
                                     const TagMap& out) {
    if (const std::optional<std::uint8_t> tag =
            refine(params, out.layer, reference::grown(cells, kAncestorReach)))
      return tag;
    const HashedMap& sites = map();
    const std::size_t stride = round_up(cells.width, kVectorBytes);
    std::uint8_t* along_rows = along_rows_.get((cells.height + 2 * kAncestorReach) * stride);
    for (std::size_t row = 0; row < cells.height + 2 * kAncestorReach; ++row) {
      mark_unlike(sites.at({cells.i, cells.j - kAncestorReach + static_cast<std::int64_t>(row)}), 1,
                  cells.width, along_rows + row * stride);
    }
    for (std::size_t row = 0; row < cells.height; ++row) {
      mark_unlike(along_rows + (row + kAncestorReach) * stride, static_cast<std::ptrdiff_t>(stride),
                  cells.width, out.at({cells.i, cells.j + static_cast<std::int64_t>(row)}));
    }
    return std::nullopt;
  }

  BlockSearch search;

 private:
  struct Layer {
    HashedMap map;
    Scratch<std::uint8_t> tags;
    Scratch<std::uint32_t> keys;
  };

  /// So that a vector of children has exactly half as many parents above it.
  static Window on_even_columns(Window window) {
    window.width += static_cast<std::size_t>(window.i & 1);
    window.i &= ~std::int64_t{1};
    return window;
  }

  static Window parents_of(const Window& window) {
    const Cell last{window.i + static_cast<std::int64_t>(window.width) - 1,
                    window.j + static_cast<std::int64_t>(window.height) - 1};
    return reference::grown({window.i >> 1, window.j >> 1,
                             static_cast<std::size_t>((last.i >> 1) - (window.i >> 1) + 1),
                             static_cast<std::size_t>((last.j >> 1) - (window.j >> 1) + 1)},
                            kSiteReach);
  }

  /// Takes the place of the map before last.
  const HashedMap& next_map(const PartitionParams& params, int layer, const Window& cells) {
    Layer& next = layers_[current_ ^= 1];
    const std::size_t stride = round_up(cells.width, kMaxLanes);
    std::uint32_t* columns = next.keys.get(stride + cells.height + 2 * kMaxLanes);
    std::uint32_t* rows = columns + stride;
    const CellKeys keys(params.period);
    const Columns hash_columns(params.seed);
    keys.x.fill(cells.i, cells.width, layer, columns);
    keys.y.fill(cells.j, cells.height, layer, rows);
    for (std::size_t n = 0; n < cells.width; n += lanes())
      hn::Store(hash_columns(hn::Load(u32, columns + n)), u32, columns + n);
    for (std::size_t n = 0; n < cells.height; n += lanes())
      hn::Store(scaled(hn::Load(u32, rows + n)), u32, rows + n);
    return next.map = {
               {layer, cells, stride, next.tags.get(cells.height * stride + 2 * kVectorBytes)},
               columns,
               rows};
  }

  static void tag_roots(const TagMap& map) {
    for (std::size_t column = 0; column < map.cells.width; column += lanes()) {
      const I32 columns = as_i32(
          hn::And(counting_from(map.cells.i + static_cast<std::int64_t>(column)), hn::Set(u32, 7)));
      const auto high = hn::DemoteTo(quarter_u8, hn::ShiftLeft<3>(columns));
      std::uint8_t* out = map.tags + column;
      for (std::int64_t j = map.cells.j, end = j + static_cast<std::int64_t>(map.cells.height);
           j < end; ++j, out += map.stride) {
        hn::StoreU(hn::Or(high, hn::Set(quarter_u8, tag_of({0, j}))), quarter_u8, out);
      }
    }
  }

  /// Along one axis, the run of `count` children from number `begin`, and their parents' cells.
  static Run child_run(std::int64_t first_child, std::int64_t first_parent, std::size_t begin,
                       std::size_t count) {
    const std::int64_t from = first_child + static_cast<std::int64_t>(begin);
    const std::int64_t last = from + static_cast<std::int64_t>(count) - 1;
    return {0, count, static_cast<std::int32_t>((from >> 1) - first_parent),
            static_cast<std::int32_t>((last >> 1) - (from >> 1) + 1)};
  }

  /// False if no block is on a border, so that all have one tag.
  HWY_NOINLINE bool tag_children(const PartitionParams& params, const HashedMap& parents,
                                 const HashedMap& children) {
    const Window cells = children.cells;
    const std::size_t stride = children.stride;
    bool has_border = false;
    for (std::size_t row = 0; row < cells.height; row += kBlockRows) {
      const Run y =
          child_run(cells.j, parents.cells.j, row, std::min(kBlockRows, cells.height - row));
      for (std::size_t column = 0; column < cells.width; column += lanes()) {
        const Run x =
            child_run(cells.i, parents.cells.i, column, std::min(lanes(), cells.width - column));
        const auto inherit = [&](std::size_t begin, std::size_t end,
                                 std::int32_t parent_row) HWY_ATTR {
          const auto tag = hn::Set(quarter_u8, *parents.at(x.first_cell, parent_row));
          std::uint8_t* out = children.tags + column;
          for (std::size_t n = begin; n < end; ++n) hn::StoreU(tag, quarter_u8, out + n * stride);
        };
        inherit(row, row + y.count, y.first_cell);
        if (has_one_tag(parents, x, y, kSiteReach)) continue;
        has_border = true;
        const BorderRows border = border_rows(parents, x, y, kSiteReach);
        const auto first_child = [&](std::int32_t parent_row) {
          return std::clamp(static_cast<std::size_t>(std::max<std::int64_t>(
                                0, 2 * (parents.cells.j + parent_row) - cells.j)),
                            row, row + y.count);
        };
        const std::size_t begin = first_child(border.first);
        const std::size_t end = first_child(border.end);
        inherit(end, row + y.count, y.first_cell + y.cells - 1);
        search_parents(params, parents, children, column, begin, x,
                       child_run(cells.j, parents.cells.j, begin, end - begin));
      }
    }
    return has_border;
  }

  HWY_NOINLINE void search_parents(const PartitionParams& params, const HashedMap& parents,
                                   const HashedMap& children, std::size_t column, std::size_t row,
                                   const Run& x, const Run& y) {
    // A site's place in its own layer, with a bit less, is its place in the layer above.
    const Cell first{children.cells.i + static_cast<std::int64_t>(column),
                     children.cells.j + static_cast<std::int64_t>(row)};
    Padded<std::int32_t, kBlockRows * kMaxLanes> places;
    const U32 columns = hn::Load(u32, children.columns + column);
    const std::uint32_t salt = reference::salts::site(children.layer);
    I32 corner = BlockSearch::corners(counting_from(first.i), first.j, kSiteBits - 1);
    for (std::size_t n = 0; n < y.count; ++n) {
      const U32 cell = eat(columns, hn::Set(u32, children.rows[row + n]));
      hn::Store(hn::Or(rough_offset<kSiteBits - 1>(cell, salt), corner), i32,
                &places[n * kMaxLanes]);
      corner = hn::Add(corner, hn::Set(i32, make_pair16(0, kSiteUnit / 2)));
    }
    Padded<std::int32_t, 0> parent_columns;
    hn::Store(hn::Add(hn::ShiftRight<1>(hn::Iota(i32, 0)), hn::Set(i32, x.first_cell)), i32,
              parent_columns.data());
    search.load(parents, x, y, parent_columns.data());

    std::uint8_t* out = children.tags + row * children.stride + column;
    const std::size_t stride = children.stride;
    const std::int64_t first_parent_row = parents.cells.j;
    for (std::size_t n = 0, count = y.count; n < count; ++n, out += stride) {
      const std::int64_t j = first.j + static_cast<std::int64_t>(n);
      const auto exact = [&params, &children, &first, j](std::size_t lane) {
        return reference::place_above(params, children.layer,
                                      {first.i + static_cast<std::int64_t>(lane), j});
      };
      const I32 tags = search.tags(params, hn::Load(i32, &places[n * kMaxLanes]),
                                   static_cast<std::int32_t>((j >> 1) - first_parent_row), exact);
      hn::StoreU(hn::DemoteTo(quarter_u8, tags), quarter_u8, out);
    }
  }

  /// Copies a row, adding kUnsettled where a byte within reach, `step` at a time, is different.
  static HWY_INLINE void mark_unlike(const std::uint8_t* in, std::ptrdiff_t step, std::size_t width,
                                     std::uint8_t* out) {
    for (std::size_t column = 0; column < width; column += hn::Lanes(u8)) {
      const auto own = hn::LoadU(u8, in + column);
      auto differences = hn::Zero(u8);
#pragma GCC unroll 7
      for (int n = -kAncestorReach; n <= kAncestorReach; ++n) {
        differences = hn::Or(differences, hn::Xor(own, hn::LoadU(u8, in + column + n * step)));
      }
      hn::StoreU(hn::Or(own, hn::IfThenZeroElse(hn::Eq(differences, hn::Zero(u8)),
                                                hn::Set(u8, kUnsettled))),
                 u8, out + column);
    }
  }

  std::array<Layer, 2> layers_;
  std::size_t current_;
  Scratch<std::uint8_t> along_rows_;
};

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

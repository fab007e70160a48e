// From a batch of points to their roots: locate each in the deepest layer, find its nearest site,
// and climb from site to parent. Each step is a loop over the whole batch, so that many vectors are
// in flight and the hash's long chain of products is hidden.

#if defined(SKERRY_PARTITION_CHAINS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_PARTITION_CHAINS_INL_H
#undef SKERRY_PARTITION_CHAINS_INL_H
#else
#define SKERRY_PARTITION_CHAINS_INL_H
#endif

#include "kernels/partition/lone_chain-inl.h"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// ((index & 1) + u) / 2, cut to 24 bits so that it is under a half exactly when `index` is even.
HWY_INLINE F32 offset_in_parent_layer(I32 index, U32 site_hash) {
  const U32 bits = hn::OrAnd(hn::ShiftRight<9>(site_hash), hn::ShiftLeft<23>(as_u32(index)),
                             hn::Set(u32, 1 << 23));
  return hn::Mul(hn::ConvertTo(f32, as_i32(bits)), hn::Set(f32, 0x1p-24F));
}

/// Moves each place to the site that its step names, as a place in the layer above.
HWY_INLINE void move_up(const PartitionParams& params, int layer, Places& places,
                        std::size_t count) {
  const Columns columns(params.seed);
  const CellKeys keys(params.period);
  const std::uint32_t salt = reference::salts::site(layer);
  for (std::size_t n = 0; n < count; n += lanes()) {
    const I32 step = hn::Load(i32, &places.step[n]);
    const I32 i = hn::Add(hn::Load(i32, &places.x.local[n]), step_i(step));
    const I32 j = hn::Add(hn::Load(i32, &places.y.local[n]), step_j(step));
    const U32 cell = eat(columns(places.x.key(keys.x, n, step_i(step), layer)),
                         scaled(places.y.key(keys.y, n, step_j(step), layer)));
    const U32 x = rough_mix(eat(cell, scaled(salt)));
    const U32 y = rough_mix(eat(cell, scaled(salt + reference::salts::kY)));
    hn::Store(offset_in_parent_layer(i, x), f32, &places.x.offset[n]);
    hn::Store(offset_in_parent_layer(j, y), f32, &places.y.offset[n]);
    hn::Store(hn::ShiftRight<1>(i), i32, &places.x.local[n]);
    hn::Store(hn::ShiftRight<1>(j), i32, &places.y.local[n]);
  }
}

/// The steps name sites of `layer`; afterwards they name those sites' parents.
HWY_INLINE void climb(const PartitionParams& params, int layer, Places& places, std::size_t count,
                      SiteFinder& finder) {
  move_up(params, layer, places, count);
  finder.find(params, layer - 1, places, count, [&](std::size_t n) {
    const Cell home = places.cell(n, layer - 1);
    const Cell child{2 * home.i + (places.x.offset[n] < 0.5F ? 0 : 1),
                     2 * home.j + (places.y.offset[n] < 0.5F ? 0 : 1)};
    return reference::parent(params, layer, child);
  });
}

/// Up to this many points are quicker one at a time.
inline constexpr std::size_t kMostLoneChains = 2;

struct ChainWorkspace {
  Places places;
  SiteFinder finder;
};

/// Afterwards the steps of `work.places` name the points' ancestors in layer `top`. False as for
/// locate().
inline bool follow_chains(const PartitionParams& params, int top, const Point* points,
                          std::size_t count, ChainWorkspace& work) {
  if (!locate(params, params.depth, points, count, work.places)) return false;
  if (count <= kMostLoneChains && params.search == Search::automatic) {
    std::size_t done = 0;
    while (done < count && follow_lone_chain(params, top, work.places, done)) ++done;
    if (done == count) return true;
    locate(params, params.depth, points, count, work.places);
  }
  work.finder.find(params, params.depth, work.places, count, [&](std::size_t n) {
    return reference::nearest_site(params, params.depth,
                                   reference::locate(params.cell, params.depth, points[n]));
  });
  for (int layer = params.depth; layer > top; --layer) {
    climb(params, layer, work.places, count, work.finder);
  }
  return true;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

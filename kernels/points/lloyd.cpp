#include "reference/lloyd.hpp"

#include <algorithm>
#include <mutex>

#include "kernels/core/counting_sort.hpp"
#include "kernels/core/dispatch.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/points/method.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/points/lloyd.cpp"
#include <hwy/foreach_target.h>

#include "kernels/points/lloyd-inl.h"

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(sum_bucket_rows);

/// Keeps a site's coordinates in 31 bits.
constexpr std::int64_t kMaxRasterSide = 1 << 26;
constexpr double kBytesPerPoint = 160;
constexpr std::size_t kBucketsPerTask = 512;

/// reference::sum_pixels(), with memory that lasts from step to step.
class PixelSummer {
 public:
  explicit PixelSummer(const Execution& execution) : execution_(execution) {}

  void operator()(reference::LloydRaster raster, std::span<const reference::LloydSite> sites,
                  std::span<reference::PixelSums> sums) {
    sort_into_buckets(raster, sites);
    sorted_sums_.assign(sites.size(), {});
    std::mutex mutex;
    std::vector<LloydTally> tallies;
    const std::size_t grain =
        divide_up(kBucketsPerTask, static_cast<std::size_t>(buckets_.columns));
    parallel_ranges(
        static_cast<std::size_t>(buckets_.rows), grain, execution_,
        [&](std::size_t begin, std::size_t end) {
          const auto first_row = static_cast<std::int64_t>(begin);
          const auto end_row = static_cast<std::int64_t>(end);
          LloydTally tally{sorted_sums_, buckets_.start(first_row, 0), buckets_.start(end_row, 0)};
          SKERRY_KERNEL(execution_.target, sum_bucket_rows)(buckets_, first_row, end_row, tally);
          const std::scoped_lock lock(mutex);
          tallies.push_back(std::move(tally));
        });
    for (const LloydTally& tally : tallies) {
      for (const auto& [site, more] : tally.foreign) LloydTally::add_to(sorted_sums_[site], more);
    }
    for (std::size_t n = 0; n < sites.size(); ++n) sums[buckets_.index[n]] = sorted_sums_[n];
  }

 private:
  void sort_into_buckets(reference::LloydRaster raster,
                         std::span<const reference::LloydSite> sites) {
    LloydBuckets& b = buckets_;
    // Rounding can put a site on the raster's far edge, so that edge is inside a bucket.
    b.raster = raster;
    b.columns = raster.width / LloydBuckets::kPixels + 1;
    b.rows = raster.height / LloydBuckets::kPixels + 1;
    const auto bucket_of = [&](const reference::LloydSite& site) {
      return static_cast<std::size_t>(site.y / LloydBuckets::kLength * b.columns +
                                      site.x / LloydBuckets::kLength);
    };
    b.x.resize(sites.size() + kMaxLanes);
    b.y.resize(sites.size() + kMaxLanes);
    b.index.resize(sites.size());
    counting_sort(
        sites.size(), static_cast<std::size_t>(b.columns * b.rows), b.starts, execution_,
        [&](std::size_t n) { return bucket_of(sites[n]); },
        [&](std::size_t n, std::size_t at) {
          b.x[at] = sites[n].x;
          b.y[at] = sites[n].y;
          b.index[at] = sites[n].index;
        });
  }

  Execution execution_;
  LloydBuckets buckets_{};
  std::vector<reference::PixelSums> sorted_sums_;
};

double lloyd_points(const Request& request) {
  const double count = counted_points(request);
  require_memory("Lloyd's result", count * kBytesPerPoint);
  const auto raster = reference::lloyd_raster(request.box, static_cast<std::uint32_t>(count));
  if (std::max(raster.width, raster.height) > kMaxRasterSide) {
    throw Error("box " + to_text(request.box) +
                " is too thin for lloyd: its raster would be over 2^26 pixels long");
  }
  return count;
}

void generate_lloyd(const Request& request, PointSink& sink) {
  const auto count = static_cast<std::uint32_t>(counted_points(request));
  sink.append_copy(
      request.execution.target.is_reference()
          ? reference::lloyd(request.params, count, request.box)
          : reference::lloyd(request.params, count, request.box, PixelSummer(request.execution)));
}

}  // namespace

detail::Method lloyd_method() {
  return {{.name = "lloyd",
           .summary = "random points relaxed toward the centroids of their Voronoi cells",
           .options = {"steps"},
           .held_in_memory = true},
          lloyd_points,
          generate_lloyd};
}

}  // namespace skerry
#endif

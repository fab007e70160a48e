#pragma once

#include <array>
#include <string_view>

namespace skerry::reports {

/// How many times as fast as a rival a workload must be, and should be, on one thread.
struct Goal {
  std::string_view workload;
  /// A peer's name, "reference", or another of Skerry's workloads.
  std::string_view rival;
  double must;
  double aim;
  /// The rival has no SIMD, so the goals are halved for targets without AVX-512.
  bool scalar;

  [[nodiscard]] constexpr bool is_against_peer() const {
    return rival != "reference" && rival.find('/') == std::string_view::npos;
  }
};

inline constexpr std::array kGoals = std::to_array<Goal>({
    {"hash/hash_keys/smallxx_2k", "XXH32", 0.9, 1, false},
    {"hash/hash_grid/1024x1024", "XXH32", 1.2, 2, false},
    {"partition/partition/depth0_64k", "FastNoise2", 0.6, 1.2, false},
    {"partition/partition/depth12_64k", "reference", 25, 50, true},
    {"partition/adaptive/depth12_4k", "reference", 20, 50, true},
    {"partition/dense_queries/depth8_1M", "FastNoise2", 0.5, 2, false},
    {"partition/partition_raster/4096_cell256_depth8", "FastNoise2", 4, 8, false},
    {"partition/partition_raster/4096_cell1024_depth10", "FastNoise2", 3, 6, false},
    {"partition/partition_raster/2048_cell8_depth0", "FastNoise2", 2, 5, false},
    {"partition/partition_raster/2048_cell256_depth0", "FastNoise2", 2, 5, false},
    {"partition/partition_raster/64_cell256_depth8", "FastNoise2", 2, 4, false},
    {"noise/noise_raster/2048_cell512", "FastNoise2", 1, 2, false},
    {"noise/noise/6_octaves_64k", "FastNoise2", 0.6, 1, false},
    {"points/priority/1M", "tph_poisson", 300, 600, true},
    {"points/priority/256", "tph_poisson", 100, 200, true},
    {"points/maximal/64k", "SimpleMPS", 4, 10, true},
    {"points/maximal/256", "tph_poisson", 1, 2, true},
    {"points/variable/ridges_1M", "points/priority/1M", 1.0 / 30, 1.0 / 15, false},
    {"points/variable/least_1M", "points/priority/1M", 1.0 / 30, 1.0 / 15, false},
    {"points/variable/greatest_256k", "points/priority/1M", 1.0 / 30, 1.0 / 15, false},
    {"points/variable/mostly_greatest_256k", "points/priority/1M", 1.0 / 30, 1.0 / 15, false},
    {"points/variable/drawn_1M", "points/priority/1M", 1.0 / 30, 1.0 / 15, false},
    {"points/bridson/64k", "tph_poisson", 3, 5, true},
    {"points/sobol/64k", "GSL", 4, 8, true},
    {"points/halton/64k", "GSL", 20, 40, true},
    {"points/lloyd/256", "jc_voronoi", 2, 4, true},
    {"points/lloyd/64k", "jc_voronoi", 2, 4, true},
    {"measures/spacing/1M", "nanoflann", 4, 8, true},
    {"measures/l2_star/64k", "UTK", 50, 200, true},
    {"measures/spectrum/4k", "FINUFFT", 0.3, 2, false},
});

}  // namespace skerry::reports

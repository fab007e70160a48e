#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "skerry/execution.hpp"
#include "skerry/fields.hpp"
#include "skerry/geometry.hpp"
#include "skerry/seed.hpp"

namespace skerry {

inline constexpr int kMaxRounds = 64;
inline constexpr int kMaxCandidates = 64;
inline constexpr int kMaxTries = 1024;
inline constexpr int kMaxSteps = 10'000;
inline constexpr int kMaxThrows = 1'000'000;
inline constexpr int kMaxFieldSamples = 32;
inline constexpr std::size_t kMaxKinds = 16;
/// Of the greatest radius in one set to the least.
inline constexpr double kMaxRadiusRatio = 256;
/// As `rounds`: go on until no candidate is undecided.
inline constexpr int kAllRounds = std::numeric_limits<int>::max();

/// How a region is filled.
enum class Fill : std::uint8_t { none, jittered, priority, maximal };

/// "none", "jittered", "priority" or "maximal". Throws Error for any other name.
Fill fill_named(std::string_view name);

struct RegionKind {
  Fill fill = Fill::none;
  /// By default the sampler's.
  std::optional<double> radius{};
};

/// Each method reads `seed`, the spacing, and the fields that its MethodInfo lists.
struct SamplerParams {
  Seed seed{};
  /// The spacing. Give at most one: density * radius^2 = 0.65 gives the other, and with neither
  /// the density is 256 points per unit area.
  std::optional<double> radius{};
  std::optional<double> density{};
  /// Rounds of hashed priority: 1..kMaxRounds, or kAllRounds.
  int rounds = 3;
  /// Candidates in each cell of hashed priority: 1..kMaxCandidates.
  int candidates = 1;
  /// Bridson's tries round an active point before it retires: 1..kMaxTries.
  int tries = 30;
  /// Lloyd's relaxation steps: 0..kMaxSteps.
  int steps = 20;
  /// Darts thrown for each point that the density asks for: 1..kMaxThrows.
  int throws = 100;
  /// The box is one tile of a repeating pattern, and the spacing holds across its edges.
  bool torus = false;

  /// The greatest radius of `variable`, up to kMaxRadiusRatio times the least. By default, twice.
  std::optional<double> radius_max{};
  /// Sets each point's radius. With none, each draws its own.
  Field field{};
  /// The field is sampled every radius_max / field_samples, and is bilinear in between. A power of
  /// two up to kMaxFieldSamples.
  int field_samples = 4;
  Mask mask{};

  /// The regions are those of the Partition with this seed, cell and depth.
  double cell = 1;
  int depth = 8;
  /// Up to kMaxKinds. With none, there is one for each Fill.
  std::vector<RegionKind> kinds{};
  /// Gives a region's index in `kinds`, and is called as a Field is. With none, it is hashed.
  std::function<std::size_t(Cell root)> kind_of{};
};

/// A point, as a disc whose diameter is `radius`. No two discs of a hard-core set overlap.
struct Disc {
  Point centre;
  double radius;
  /// In an endless set, names the point in every box and release; docs/algorithms.md has the bits.
  /// In any other set, its index.
  std::uint64_t id;

  friend bool operator==(const Disc&, const Disc&) = default;
};

/// The index in `kinds` of the region that holds a point of `regions`.
constexpr std::size_t kind_of_id(std::uint64_t id) { return static_cast<std::size_t>(id >> 60); }

struct MethodInfo {
  std::string_view name;
  std::string_view summary;
  /// The fields of SamplerParams that only this method reads.
  std::vector<std::string_view> options{};
  /// Every box is a window on one endless set, so chunks made apart join without a seam.
  bool endless = false;
  /// Needs the whole result in memory, even in Sampler::stream().
  bool held_in_memory = false;
  /// Points differ in radius.
  bool has_radii = false;
};

/// Every method that a Sampler can be built from.
std::vector<MethodInfo> sampler_methods();

namespace detail {
struct Method;
}

/// A point set, by the name of its method. Immutable, and safe to share between threads.
/// Every function throws Error for a box outside the limits, before it allocates or writes.
class Sampler {
 public:
  /// Throws Error for an unknown method or a parameter outside its limits.
  explicit Sampler(std::string_view method, const SamplerParams& params = {});

  [[nodiscard]] const MethodInfo& method() const;
  [[nodiscard]] const SamplerParams& params() const { return params_; }
  /// Where points differ in radius, the least.
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] double density() const { return density_; }

  /// No seed puts more points than this in `box`.
  [[nodiscard]] std::size_t max_points(const Box& box) const;

  /// Writes the points of `box` to the start of `out`, and returns how many there are. Throws
  /// Error if they do not fit; max_points() always do. Unless the method is held in memory, a
  /// thread allocates nothing once it has made a box of this size and about as many points.
  [[nodiscard]] std::size_t generate(const Box& box, std::span<Point> out,
                                     const Execution& execution = {}) const;

  /// The points of `box`. Throws Error if max_points() of them cannot be held in memory; or, where
  /// radii differ, if the points or a box full of the greatest radius cannot.
  [[nodiscard]] std::vector<Point> points(const Box& box = {},
                                          const Execution& execution = {}) const;

  /// Hands the points of `box` to `consume` in order, on the caller's thread, a few million at a
  /// time at most. Each span is valid until `consume` returns.
  void stream(const Box& box, const std::function<void(std::span<const Point>)>& consume,
              const Execution& execution = {}) const;

  // The same three, with each point's radius and id.

  [[nodiscard]] std::size_t generate_discs(const Box& box, std::span<Disc> out,
                                           const Execution& execution = {}) const;
  [[nodiscard]] std::vector<Disc> discs(const Box& box = {}, const Execution& execution = {}) const;
  void stream_discs(const Box& box, const std::function<void(std::span<const Disc>)>& consume,
                    const Execution& execution = {}) const;

 private:
  const detail::Method* method_;
  SamplerParams params_;
  double radius_ = 0;
  double density_ = 0;
};

}  // namespace skerry

#pragma once

// The curves of `skerry measure`.

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skerry/measures.hpp"

namespace skerry::reports {

struct CurveKind {
  std::string_view name;
  std::string_view x_title;
  std::string_view y_title;
};

/// In the order of MeanCurves::curves().
inline constexpr std::array<CurveKind, 3> kCurveKinds{
    {{"radial_power", "frequency", "radial power"},
     {"anisotropy", "frequency", "anisotropy in dB"},
     {"pair_correlation", "distance", "pair correlation"}}};

struct NamedCurve : CurveKind {
  Curve points;
};

struct CurveOptions {
  Domain domain;
  /// By default it suits the sets' mean size, as the range of distances does.
  std::optional<int> max_frequency;
  Execution execution;
};

/// The mean spectrum and pair correlation of one or more sets.
class MeanCurves {
 public:
  /// `each`, if given, is shown the curves of each set alone, in order. Where their ranges are the
  /// mean's, they are computed once for both.
  MeanCurves(std::string name, std::span<const std::vector<Point>> sets,
             const CurveOptions& options, const std::function<void(const MeanCurves&)>& each = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] std::size_t sets() const { return sets_; }
  [[nodiscard]] const std::vector<Point>& first_set() const { return first_set_; }
  [[nodiscard]] const Spectrum& mean_spectrum() const { return spectrum_; }
  /// Radial power, anisotropy and pair correlation.
  [[nodiscard]] std::vector<NamedCurve> curves() const;

 private:
  void choose_ranges(std::span<const std::vector<Point>> sets, std::optional<int> max_frequency);
  void add_power(const Spectrum& one);
  void add_correlation(const Curve& one, double sets_with_pairs);

  std::string name_;
  Box box_;
  std::size_t sets_;
  std::vector<Point> first_set_;
  Spectrum spectrum_;
  double max_distance_ = 0;
  Curve correlation_;
};

}  // namespace skerry::reports

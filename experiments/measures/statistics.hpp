#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

namespace skerry::harness {

/// A figure that has no value. It is written as an empty cell.
inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

/// NaN where there are too few samples.
struct Summary {
  double mean;
  double standard_error;
  double max;
  std::size_t count;

  /// Of the samples themselves.
  [[nodiscard]] double deviation() const {
    return standard_error * std::sqrt(static_cast<double>(count));
  }
};

/// Of the samples that are not NaN.
Summary summarise(std::span<const double> samples);

/// An estimate of a centre, with its standard error.
struct Centre {
  double value;
  double standard_error;
  /// Under 1 if the error is not known.
  double freedom;
};

/// The mean without the highest and lowest fifth, and Tukey and McLaughlin's error for it. Timings
/// have long tails, which would swamp a plain mean. `samples` is not empty.
Centre trimmed_mean(std::span<const double> samples);

/// b - a for independent estimates, with Welch's degrees of freedom.
Centre difference(const Centre& a, const Centre& b);

/// The t that Student's distribution exceeds in size with probability `chance`.
double student_t(double chance, double freedom);

}  // namespace skerry::harness

#pragma once

// The Kaiser-Bessel window that spreads a point over a grid. It and its Fourier transform are both
// power series, so no libm function is needed and the bits are the same everywhere.

#include <array>
#include <cstddef>
#include <numbers>

#include "kernels/core/scratch.hpp"
#include "reference/circle.hpp"

namespace skerry {

class SpreadingWindow {
 public:
  /// The cells that a point covers on each axis.
  static constexpr std::size_t kWidth = 16;
  /// Frequencies up to the grid's side over this have an error of about 1e-13.
  static constexpr double kOversampling = 3.5;
  static constexpr std::size_t kTerms = 13;

  /// Each cell's weight is a polynomial in 2 * offset - 1, for the point's offset in its own cell.
  /// These are the factors of its powers, from the 0th, cell by cell.
  std::array<Padded<double, kWidth>, kTerms> factors{};

  SpreadingWindow() {
    // Interpolation at Chebyshev's nodes, with each T(n) kept as its powers.
    std::array<double, kTerms> before{0, 1};
    std::array<double, kTerms> chebyshev{1};
    for (std::size_t n = 0; n < kTerms; ++n) {
      for (std::size_t cell = 0; cell < kWidth; ++cell) {
        const double factor = chebyshev_factor(n, cell);
        for (std::size_t power = 0; power < kTerms; ++power)
          factors[power][cell] += factor * chebyshev[power];
      }
      std::array<double, kTerms> next{};
      for (std::size_t power = 0; power < kTerms; ++power) {
        next[power] = (power > 0 ? 2 * chebyshev[power - 1] : 0) - before[power];
      }
      before = chebyshev;
      chebyshev = next;
    }
  }

  /// What spreading multiplies a frequency by, given in cycles a cell: kWidth * sinh(s) / s.
  static double transform(double frequency) {
    const double angle = std::numbers::pi * kWidth * frequency;
    const double squared = kShape * kShape - angle * angle;
    double sum = 1;
    for (int m = kSeriesTerms; m > 0; --m) sum = 1 + sum * (squared / (2 * m * (2 * m + 1)));
    return kWidth * sum;
  }

 private:
  static constexpr double kShape = 35;
  static constexpr int kSeriesTerms = 56;

  /// I0(kShape * sqrt(1 - z^2)).
  static double weight(double z) {
    const double quarter = kShape * kShape * (1 - z * z) / 4;
    double sum = 1;
    for (int m = kSeriesTerms; m > 0; --m) sum = 1 + sum * (quarter / (m * m));
    return sum;
  }

  static double chebyshev_factor(std::size_t n, std::size_t cell) {
    constexpr double kHalf = kWidth / 2.0;
    double sum = 0;
    for (std::size_t node = 0; node < kTerms; ++node) {
      const auto cosine = [&](std::size_t times) {
        return reference::unit_circle(static_cast<double>(times * (2 * node + 1) % (4 * kTerms)) /
                                      (4 * kTerms))
            .x;
      };
      const double offset = (cosine(1) + 1) / 2;
      sum += weight((static_cast<double>(cell) + 1 - kHalf - offset) / kHalf) * cosine(n);
    }
    return sum * (n == 0 ? 1 : 2) / kTerms;
  }
};

}  // namespace skerry

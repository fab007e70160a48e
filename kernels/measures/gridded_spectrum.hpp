#pragma once

#include <cstddef>
#include <span>

#include "skerry/measures.hpp"

namespace skerry {

/// The side of the grid that gridded_spectrum() uses.
std::size_t spectrum_grid_side(int max_frequency);

/// spectrum() of some points, in time that grows as their number plus the frequencies'.
Spectrum gridded_spectrum(std::span<const Point> points, int max_frequency, const Box& box,
                          const Execution& execution);

}  // namespace skerry

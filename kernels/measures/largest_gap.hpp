#pragma once

#include <span>

#include "skerry/measures.hpp"

namespace skerry {

/// largest_gap() among the places at least 2 sqrt(area / n) from every edge, where it does not
/// matter that the points beyond the box are missing. NaN if there are no such places. A torus has
/// no edge, so there the two are equal.
double bulk_gap(std::span<const Point> points, const Domain& domain = {},
                const Execution& execution = {});

}  // namespace skerry

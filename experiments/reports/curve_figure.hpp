#pragma once

// Plots of mean curves, for studies and for `skerry measure`.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "experiments/io/gnuplot.hpp"
#include "experiments/reports/mean_curves.hpp"

namespace skerry::reports {

/// The commands that plot curve number `which` of each method; none if no method has it.
/// `first_colour` keeps a method's colour from figure to figure.
std::string plot_curves(std::span<const MeanCurves> methods, std::size_t which,
                        std::size_t first_colour);

/// A panel for each of `which`, with a line for each method.
io::Drawing draw_curves(std::span<const MeanCurves> methods,
                        const std::vector<std::size_t>& which = {0, 1, 2});

}  // namespace skerry::reports

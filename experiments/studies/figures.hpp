#pragma once

#include "experiments/io/gnuplot.hpp"
#include "experiments/reports/mean_curves.hpp"
#include "experiments/studies/results.hpp"

namespace skerry::studies {

using io::Drawing;

Drawing draw_strip(const Study& study, const StripSection& section, const Execution& execution);

Drawing draw_plot(const Study& study, const Results& results, const PlotSection& section);

/// A row for each case: its points, its chunks and their seams, its order, and its spectrum.
Drawing draw_sheet(const Study& study, const SheetSection& section, const Execution& execution);

/// For each case, the mean of its curves over all its seeds.
std::vector<reports::MeanCurves> mean_curves(const Study& study, const CurvesSection& section,
                                             const Execution& execution);

/// The numbers that the section draws.
io::Table curves_table(const CurvesSection& section, std::span<const reports::MeanCurves> means);

}  // namespace skerry::studies

#pragma once

// The tables of `skerry measure`.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "experiments/io/csv.hpp"
#include "experiments/reports/mean_curves.hpp"

namespace skerry::reports {

struct MeasuredSet {
  std::string file;
  /// Its place in the file, from 0.
  std::size_t number;
  /// One for each measure.
  std::vector<double> values;
};

struct Measurements {
  /// "plane" or "torus".
  std::string distance;
  std::vector<std::string> measures;
  std::vector<MeasuredSet> sets;
};

/// A row for each set.
io::Table set_table(const Measurements& all);

/// One row: each measure's mean and standard error, and how many sets have it if only some do.
io::Table mean_table(const Measurements& all);

/// A row for each method, rounded for a reader. The methods take the sets in turn.
io::Table figures_table(const Measurements& all, std::span<const MeanCurves> methods);

}  // namespace skerry::reports

#pragma once

// The page and pictures of `skerry measure --report`.

#include <cstddef>
#include <filesystem>
#include <span>

#include "experiments/io/csv.hpp"
#include "experiments/reports/mean_curves.hpp"

namespace skerry::reports {

/// A sheet can show this many methods.
inline constexpr std::size_t kMostMethods = 24;

/// Writes report.md, sheet.png with a row for each method, and curves.png with all of them
/// together. `figures` has a row for each method, whose first cell is its name.
void write_point_report(std::span<const MeanCurves> methods, const io::Table& figures,
                        const std::filesystem::path& folder);

}  // namespace skerry::reports

#pragma once

// A study's files in a folder of results.

#include <filesystem>
#include <string>
#include <vector>

#include "experiments/studies/results.hpp"

namespace skerry::studies {

/// Writes the CSVs and the manifest, and gives the tables as they then read back.
Results write_tables(const Study& study, const Results& results,
                     const std::filesystem::path& folder, const Execution& execution);

/// Writes the page, its figures and its exports. False if gnuplot is not there to draw.
bool write_page(const Study& study, const Results& results, const std::filesystem::path& folder,
                const Execution& execution);

/// Runs the study again in memory, less its timings, and gives a line for each way in which the
/// files in `folder` differ. Counts and checksums must be equal, and other numbers within 1e-9; the
/// page must be the one that its CSVs give.
std::vector<std::string> verify(const Study& current, const std::filesystem::path& folder,
                                const Execution& execution);

}  // namespace skerry::studies

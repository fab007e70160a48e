#pragma once

#include <string>

#include "experiments/io/csv.hpp"

namespace skerry::io {

/// A tabular that needs no package, with nothing in its cells that LaTeX would act on. The first
/// `name_columns` are set to the left, and the rest to the right.
std::string to_latex(const Table& table, std::size_t name_columns);

}  // namespace skerry::io

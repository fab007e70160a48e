#pragma once

#include <string_view>

#include "experiments/io/point_reader.hpp"

namespace skerry::io {

/// parse_points() for text, whether its fields are split by commas, semicolons, tabs or spaces.
PointSets parse_point_text(std::string_view text, std::string_view name, const PointCheck& check,
                           SetColumns columns);

}  // namespace skerry::io

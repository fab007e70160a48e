#pragma once

// The one reader of users' points. docs/formats.md lists what it takes.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "skerry/geometry.hpp"

namespace skerry::io {

using PointSets = std::vector<std::vector<Point>>;

/// Throws Error to refuse a point. The reader adds the file and the line.
using PointCheck = std::function<void(Point)>;

/// What a text file's columns `seed` and `set` do.
enum class SetColumns : std::uint8_t {
  /// Rows that agree in them are a set. Sets are in the order of their first rows.
  group,
  /// Nothing, so the points keep the order of the file.
  ignore,
};

/// The sets in a file: at least one, and all points finite. Throws Error, with the file, line and
/// cause, for anything ambiguous or broken. `name` also tells a .rps file by its ending.
PointSets parse_points(std::string_view bytes, std::string_view name, const PointCheck& check = {},
                       SetColumns columns = SetColumns::group);

/// "-" is standard input.
PointSets read_points(const std::string& path, const PointCheck& check = {},
                      SetColumns columns = SetColumns::group);

}  // namespace skerry::io

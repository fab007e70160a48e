#pragma once

// NumPy's .npy format, as described in numpy.lib.format.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "skerry/geometry.hpp"

namespace skerry::io {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// What comes before a rows x columns array in C order. `type` is NumPy's, such as "<f8".
std::string npy_header(std::string_view type, std::size_t rows, std::size_t columns);

/// The points of a float32 or float64 array, in either order, whose columns are those that `skerry
/// points` writes: x and y, then perhaps a radius, then perhaps a kind. An array of shape (m, n, 2)
/// is m sets. Throws Error for any other, and before allocating if the data is not the size that
/// the header says.
std::vector<std::vector<Point>> parse_npy_points(std::string_view bytes);

}  // namespace skerry::io

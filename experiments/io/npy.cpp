#include "experiments/io/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "experiments/io/text.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

template <class Number>
Number read_at(std::string_view bytes, std::size_t index, bool big_endian = false) {
  std::array<char, sizeof(Number)> copy{};
  bytes.copy(copy.data(), copy.size(), index * sizeof(Number));
  if (big_endian) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

/// In the header's dictionary, the text after `key` up to the first of `ends`.
std::string_view value_of(std::string_view header, std::string_view key, std::string_view ends) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw Error(fmt::format("the .npy header has no {}", key));
  const std::string_view rest = header.substr(colon + 1);
  return trimmed(rest.substr(0, rest.find_first_of(ends)));
}

/// Removes the header from `bytes`, and gives its dictionary.
std::string_view take_header(std::string_view& bytes) {
  constexpr std::size_t kLengthAt = 8;
  if (bytes.size() < kLengthAt + 4) throw Error("the .npy header is cut short");
  const int version = static_cast<unsigned char>(bytes[kNpyMagic.size()]);
  if (version < 1 || version > 3) throw Error(fmt::format(".npy version {} is not known", version));
  bytes.remove_prefix(kLengthAt);
  const std::size_t length =
      version == 1 ? read_at<std::uint16_t>(bytes, 0) : read_at<std::uint32_t>(bytes, 0);
  bytes.remove_prefix(version == 1 ? 2 : 4);
  if (length > bytes.size()) throw Error("the .npy header is cut short");
  const std::string_view header = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return header;
}

struct Shape {
  /// As claimed, so not yet to be trusted as a size.
  double rows;
  std::size_t columns;
};

Shape shape_of(std::string_view header) {
  const std::string_view shape = value_of(header, "shape", ")");
  const std::vector<std::string> sizes = split(shape.substr(shape.starts_with('(') ? 1 : 0), ',');
  const std::optional<double> rows = parse_number(trimmed(sizes[0]));
  const std::string_view columns = sizes.size() == 2 ? trimmed(sizes[1]) : "";
  if (!rows || (columns != "2" && columns != "3" && columns != "4")) {
    throw Error(fmt::format("the array's shape is {:.40}), not (n, 2), (n, 3) or (n, 4)", shape));
  }
  return {*rows, static_cast<std::size_t>(columns[0] - '0')};
}

constexpr std::size_t kRadiusColumn = 2;

/// The columns have no names, so their values are the only sign of an array of something else.
void check_extra(double value, std::size_t row, std::size_t column) {
  const bool is_radius = column == kRadiusColumn;
  if (std::isfinite(value) && (is_radius ? value > 0 : value >= 0 && value == std::floor(value)))
    return;
  throw Error(
      fmt::format("column {} of row {} is {}, which is not a {}; save only x and y, as an array of "
                  "shape (n, 2)",
                  column + 1, row + 1, value, is_radius ? "radius" : "kind"));
}

}  // namespace

std::string npy_header(std::string_view type, std::size_t rows, std::size_t columns) {
  // The data starts at a multiple of 64 bytes; two 20-digit sizes still fit in 128.
  constexpr int kLength = 128 - 10;
  const std::string dictionary = fmt::format(
      "{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}", type, rows, columns);
  return std::string(kNpyMagic) + std::string{1, 0, kLength, 0} +
         fmt::format("{:<{}}\n", dictionary, kLength - 1);
}

std::vector<Point> parse_npy_points(std::string_view bytes) {
  const std::string_view header = take_header(bytes);
  const std::string_view type = value_of(header, "descr", ",}");
  constexpr std::array<std::string_view, 4> kTypes = {"'<f4'", "'>f4'", "'<f8'", "'>f8'"};
  if (std::ranges::find(kTypes, type) == kTypes.end()) {
    throw Error(fmt::format("the array's type is {:.40}, not float32 or float64", type));
  }
  const bool is_single = type[3] == '4';
  const bool big_endian = type[1] == '>';
  const Shape shape = shape_of(header);
  const std::size_t row_bytes = shape.columns * (is_single ? sizeof(float) : sizeof(double));
  const std::size_t count = bytes.size() / row_bytes;
  if (shape.rows != static_cast<double>(count) || bytes.size() % row_bytes != 0) {
    throw Error(fmt::format("the .npy header says {} points, but {} bytes follow it", shape.rows,
                            bytes.size()));
  }

  const bool by_column = value_of(header, "fortran_order", ",}") == "True";
  const auto number = [&](std::size_t row, std::size_t column) -> double {
    const std::size_t index = by_column ? column * count + row : row * shape.columns + column;
    return is_single ? read_at<float>(bytes, index, big_endian)
                     : read_at<double>(bytes, index, big_endian);
  };
  std::vector<Point> points(count);
  for (std::size_t row = 0; row < count; ++row) {
    points[row] = {number(row, 0), number(row, 1)};
    for (std::size_t column = kRadiusColumn; column < shape.columns; ++column)
      check_extra(number(row, column), row, column);
  }
  return points;
}

}  // namespace skerry::io

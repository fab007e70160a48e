#include "experiments/io/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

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

/// As claimed, so not yet to be trusted as sizes.
struct Shape {
  double sets;
  double rows;
  std::size_t columns;
};

Shape shape_of(std::string_view header) {
  const std::string_view shape = value_of(header, "shape", ")");
  std::vector<double> sizes;
  for (const std::string& size : split(shape.substr(shape.starts_with('(') ? 1 : 0), ',')) {
    const double number = parse_number(trimmed(size)).value_or(-1);
    sizes.push_back(number == std::floor(number) ? number : -1);
  }
  if (sizes.size() == 2 && sizes[0] >= 0 && sizes[1] >= 2 && sizes[1] <= 4)
    return {1, sizes[0], static_cast<std::size_t>(sizes[1])};
  if (sizes.size() == 3 && sizes[0] >= 1 && sizes[1] >= 1 && sizes[2] == 2)
    return {sizes[0], sizes[1], 2};
  throw Error(fmt::format(
      "the array's shape is {:.40}), not (n, 2), (n, 3) or (n, 4); save x and y as an array of "
      "shape (n, 2), or m sets as (m, n, 2)",
      shape));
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

/// A radius is a least distance, so discs of that diameter about fit in the box that holds them
/// all. Those made from a third coordinate cover it many times over.
void check_radii_fit(const std::vector<Point>& points, const std::vector<double>& radii) {
  // Four jittered points can meet at a corner, and cover their box pi times.
  constexpr double kMostCover = 4;
  if (radii.empty()) return;
  const auto side = [&, widest = std::ranges::max(radii)](double Point::*axis) {
    const auto [low, high] = std::ranges::minmax(points, {}, axis);
    return high.*axis - low.*axis + widest;
  };
  const Point sides{side(&Point::x), side(&Point::y)};
  double cover = 0;
  for (const double radius : radii)
    cover += std::numbers::pi / 4 * (radius / sides.x) * (radius / sides.y);
  if (cover > kMostCover) {
    throw Error(fmt::format(
        "column 3 cannot be radii, as the discs would cover their box {:.0f} times. If it is z, "
        "Skerry measures only 2D points; save x and y as an array of shape (n, 2)",
        cover));
  }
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

std::vector<std::vector<Point>> parse_npy_points(std::string_view bytes) {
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
  if (shape.sets * shape.rows != static_cast<double>(count) || bytes.size() % row_bytes != 0) {
    throw Error(fmt::format("the .npy header says {} points, but {} bytes follow it",
                            shape.sets * shape.rows, bytes.size()));
  }

  const bool by_column = value_of(header, "fortran_order", ",}") == "True";
  std::vector<std::vector<Point>> sets(static_cast<std::size_t>(shape.sets));
  const std::size_t rows = count / sets.size();
  const auto number = [&](std::size_t set, std::size_t row, std::size_t column) -> double {
    const std::size_t index = by_column ? (column * rows + row) * sets.size() + set
                                        : (set * rows + row) * shape.columns + column;
    return is_single ? read_at<float>(bytes, index, big_endian)
                     : read_at<double>(bytes, index, big_endian);
  };
  for (std::size_t set = 0; set < sets.size(); ++set) {
    sets[set].resize(rows);
    std::vector<double> radii(shape.columns > kRadiusColumn ? rows : 0);
    for (std::size_t row = 0; row < rows; ++row) {
      sets[set][row] = {number(set, row, 0), number(set, row, 1)};
      for (std::size_t column = kRadiusColumn; column < shape.columns; ++column)
        check_extra(number(set, row, column), row, column);
      if (!radii.empty()) radii[row] = number(set, row, kRadiusColumn);
    }
    check_radii_fit(sets[set], radii);
  }
  return sets;
}

}  // namespace skerry::io

#include "experiments/io/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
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
  const std::string_view shape = value_of(header, "shape", ")");
  const std::vector<std::string> sizes = split(shape.substr(shape.starts_with('(') ? 1 : 0), ',');
  const std::optional<double> rows = parse_number(trimmed(sizes[0]));
  if (sizes.size() != 2 || !rows || trimmed(sizes[1]) != "2") {
    throw Error(fmt::format("the array's shape is {:.40}), not (n, 2)", shape));
  }
  const std::size_t point_bytes = type[3] == '4' ? 8 : 16;
  const std::size_t count = bytes.size() / point_bytes;
  if (*rows != static_cast<double>(count) || bytes.size() % point_bytes != 0) {
    throw Error(
        fmt::format("the .npy header says {} points, but {} bytes follow it", *rows, bytes.size()));
  }

  const bool by_column = value_of(header, "fortran_order", ",}") == "True";
  const auto number = [&](std::size_t index) -> double {
    return point_bytes == 8 ? read_at<float>(bytes, index, type[1] == '>')
                            : read_at<double>(bytes, index, type[1] == '>');
  };
  std::vector<Point> points(count);
  for (std::size_t n = 0; n < count; ++n) {
    points[n] =
        by_column ? Point{number(n), number(count + n)} : Point{number(2 * n), number(2 * n + 1)};
  }
  return points;
}

}  // namespace skerry::io

#include "experiments/io/point_reader.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "experiments/io/npy.hpp"
#include "experiments/io/point_text.hpp"
#include "experiments/io/text.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

/// PSA's format: little-endian float32 pairs, and nothing else.
std::vector<Point> parse_rps_points(std::string_view bytes) {
  std::array<float, 2> pair{};
  if (bytes.size() % sizeof(pair) != 0) {
    throw Error(fmt::format("{} bytes are not a whole number of float32 pairs", bytes.size()));
  }
  std::vector<Point> points(bytes.size() / sizeof(pair));
  for (std::size_t n = 0; n < points.size(); ++n) {
    bytes.copy(reinterpret_cast<char*>(pair.data()), sizeof(pair), n * sizeof(pair));
    points[n] = {pair[0], pair[1]};
  }
  return points;
}

}  // namespace

PointSets parse_points(std::string_view bytes, std::string_view name, const PointCheck& check,
                       SetColumns columns) {
  const bool is_rps = lowered(name).ends_with(".rps");
  if (!is_rps && !bytes.starts_with(kNpyMagic))
    return parse_point_text(as_text(bytes, name), name, check, columns);

  PointSets sets;
  std::size_t set = 0;
  std::size_t row = 0;
  try {
    if (is_rps) {
      sets.push_back(parse_rps_points(bytes));
    } else {
      sets = parse_npy_points(bytes);
    }
    for (; set < sets.size(); ++set) {
      row = 0;
      for (const Point p : sets[set]) {
        ++row;
        if (!std::isfinite(p.x) || !std::isfinite(p.y))
          throw Error(fmt::format("({}, {}) is not finite", p.x, p.y));
        if (check) check(p);
      }
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{}{}{}: {}", name, sets.size() > 1 ? fmt::format(", set {}", set) : "",
                            row == 0 ? "" : fmt::format(", row {}", row), error.what()));
  }
  return sets;
}

PointSets read_points(const std::string& path, const PointCheck& check, SetColumns columns) {
  return parse_points(read_bytes(path), display_name(path), check, columns);
}

}  // namespace skerry::io

#include "kernels/core/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "kernels/core/refusals.hpp"

namespace skerry {
namespace {

constexpr std::int64_t kMaxIndex = std::int64_t{1} << 53;
constexpr double kMegabyte = 1e6;
/// Below this a request is not worth the system calls.
constexpr double kAlwaysAvailable = 16 * kMegabyte;

[[noreturn]] void refuse(std::string_view name, const std::string& reason) {
  throw Error(std::string(name) + " " + reason);
}

bool indices_fit(std::int64_t first, std::size_t count) {
  return first >= -kMaxIndex && first <= kMaxIndex &&
         count <= static_cast<std::size_t>(kMaxIndex - first + 1);
}

void require_indices(const Window& window) {
  if (!indices_fit(window.i, window.width) || !indices_fit(window.j, window.height)) {
    refuse("window", "has a pixel index past 2^53");
  }
}

}  // namespace

double address_space_bytes() {
  double bytes = std::numeric_limits<double>::infinity();
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
      bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
    }
  }
  return bytes;
}

std::string to_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string to_text(Point point) { return '(' + to_text(point.x) + ", " + to_text(point.y) + ')'; }

std::string to_text(const Box& box) {
  return to_text(box.x0) + "," + to_text(box.y0) + "," + to_text(box.x1) + "," + to_text(box.y1);
}

void require_within(std::string_view name, std::int64_t value, std::int64_t low,
                    std::int64_t high) {
  if (value >= low && value <= high) return;
  refuse(name, "must be in " + std::to_string(low) + ".." + std::to_string(high) + ", not " +
                   std::to_string(value));
}

void require_positive(std::string_view name, double value) {
  if (!std::isfinite(value)) refuse(name, "must be finite, not " + to_text(value));
  if (value <= 0) refuse(name, "must be above 0, not " + to_text(value));
}

void require_box(const Box& box) {
  for (const double edge : {box.x0, box.y0, box.x1, box.y1}) {
    if (!std::isfinite(edge)) refuse("box", "must be finite, not " + to_text(box));
  }
  if (box.x1 < box.x0 || box.y1 < box.y0) {
    refuse("box", to_text(box) + " is inverted: it needs x0 <= x1 and y0 <= y1");
  }
}

void require_in_reach(std::string_view name, Point point, double side) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
    refuse(name, "must be finite, not " + to_text(point));
  }
  if (std::max(std::abs(point.x), std::abs(point.y)) / side > kMaxCells) {
    refuse(name, to_text(point) + " is more than 2.1e9 cells of side " + to_text(side) +
                     " from the origin");
  }
}

void require_in_reach(const Box& box, double side) {
  require_in_reach("box corner", {box.x0, box.y0}, side);
  require_in_reach("box corner", {box.x1, box.y1}, side);
}

void require_length(std::string_view name, std::size_t length, std::size_t expected) {
  if (length == expected) return;
  refuse(name,
         "must have " + std::to_string(expected) + " elements, not " + std::to_string(length));
}

void require_raster(const Window& window, std::size_t stride, std::size_t length) {
  require_indices(window);
  if (window.width == 0 || window.height == 0) return;
  if (stride < window.width) {
    refuse("stride", std::to_string(stride) + " is less than the window's width, " +
                         std::to_string(window.width));
  }
  if (length < window.width || (length - window.width) / stride < window.height - 1) {
    refuse("out", "has " + std::to_string(length) + " elements, too few for " +
                      std::to_string(window.height) + " rows at stride " + std::to_string(stride));
  }
}

void require_in_reach(std::span<const Point> points, double side) {
  for (const Point point : points) require_in_reach("point", point, side);
}

void require_in_reach(const Window& window, double step, double side) {
  require_positive("step", step);
  require_indices(window);
  if (window.width == 0 || window.height == 0) return;
  require_in_reach("pixel", window.point(0, 0, step), side);
  require_in_reach("pixel", window.point(window.width - 1, window.height - 1, step), side);
}

void require_period(const std::optional<Period>& period) {
  if (!period) return;
  require_within("period", period->columns, 1, kMaxPeriod);
  require_within("period", period->rows, 1, kMaxPeriod);
}

void require_share(std::string_view name, double value) {
  if (!(value >= 0 && value <= 1)) refuse(name, "must be in 0..1, not " + to_text(value));
}

void require_memory(std::string_view name, double bytes) {
  if (bytes <= kAlwaysAvailable) return;
  const double available =
      std::min(address_space_bytes(), static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                          static_cast<double>(sysconf(_SC_PAGESIZE)));
  if (bytes <= available) return;
  throw NoMemory(std::string(name) + " cannot be held in memory: it needs up to " +
                 to_text(std::ceil(bytes / kMegabyte)) + " MB, and there are " +
                 to_text(std::floor(available / kMegabyte)));
}

}  // namespace skerry

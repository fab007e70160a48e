#pragma once

// Checks of the caller's arguments. Each throws Error with the argument's name, and allocates
// nothing when it passes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "skerry/geometry.hpp"

namespace skerry {

/// The shortest text that reads back as `value`.
std::string to_text(double value);
std::string to_text(Point point);
std::string to_text(const Box& box);

void require_within(std::string_view name, std::int64_t value, std::int64_t low, std::int64_t high);

/// Finite and above 0.
void require_positive(std::string_view name, double value);

/// Finite and not inverted.
void require_box(const Box& box);

/// Finite and within kMaxCells cells of the origin.
void require_in_reach(std::string_view name, Point point, double side);
void require_in_reach(const Box& box, double side);
void require_in_reach(std::span<const Point> points, double side);

void require_length(std::string_view name, std::size_t length, std::size_t expected);

/// The window's indices are within 2^53, and `length` elements hold its rows at `stride`.
void require_raster(const Window& window, std::size_t stride, std::size_t length);

/// `step` is above 0, and the window's pixels are in reach of cells of this side.
void require_in_reach(const Window& window, double step, double side);

void require_period(const std::optional<Period>& period);

/// In 0..1.
void require_share(std::string_view name, double value);

/// The machine, and this process's limits, have room for `bytes`.
void require_memory(std::string_view name, double bytes);

/// What `ulimit -v` and `ulimit -d` allow this process.
double address_space_bytes();

}  // namespace skerry

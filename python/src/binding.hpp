#pragma once

// skerry._core takes arrays that are already of the right type and layout, and writes into them.
// The package's Python gives the names, the defaults and the conversions.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "python/src/gil.hpp"
#include "skerry/skerry.hpp"

namespace skerry::python {

namespace nb = nanobind;

/// Of any shape. Only its bytes count.
template <class Number>
using Flat = nb::ndarray<Number, nb::c_contig, nb::device::cpu>;
template <class Number>
using Rows = nb::ndarray<Number, nb::ndim<2>, nb::device::cpu>;
template <class Number>
using Result = nb::ndarray<nb::numpy, Number>;

using Edges = std::array<double, 4>;
using Indices = std::array<std::int64_t, 2>;
using TargetName = std::optional<std::string_view>;
using WithoutGil = nb::call_guard<GilReleased>;

inline Box box_of(const Edges& edges) { return std::bit_cast<Box>(edges); }

inline Execution execution_of(int threads, TargetName target) {
  return {threads, target ? Target::named(*target) : Target()};
}

template <class Item, class Number>
std::span<Item> items(const Flat<Number>& array) {
  return {reinterpret_cast<Item*>(array.data()), array.nbytes() / sizeof(Item)};
}

inline std::span<const Point> points_of(const Flat<const double>& array) {
  return items<const Point>(array);
}

/// Calls draw(window, out, stride) for an array whose rows are each in one piece, and rise.
template <class Number, class Draw>
void draw_rows(const Indices& origin, const Rows<Number>& out, Draw draw) {
  const Window window{origin[0], origin[1], out.shape(1), out.shape(0)};
  if (out.size() == 0) return draw(window, std::span<Number>(), window.width);
  const std::size_t stride =
      window.height == 1 ? window.width : static_cast<std::size_t>(out.stride(0));
  draw(window, std::span(out.data(), (window.height - 1) * stride + window.width), stride);
}

template <class Number>
constexpr std::size_t numbers_in(std::size_t bytes) {
  return bytes / sizeof(Number);
}

/// An array that takes the vector's memory, with a row for each item.
template <class Number, class Item>
Result<Number> adopt(std::vector<Item> all) {
  // NumPy wants an address even for no rows.
  all.reserve(1);
  auto owned = std::make_unique<std::vector<Item>>(std::move(all));
  const nb::capsule owner(
      owned.get(), [](void* held) noexcept { delete static_cast<std::vector<Item>*>(held); });
  std::vector<Item>& kept = *owned.release();
  return Result<Number>(kept.data(), {kept.size(), numbers_in<Number>(sizeof(Item))}, owner);
}

/// adopt(make()), with the GIL released while it runs.
template <class Number, class Make>
Result<Number> adopt_made(Make make) {
  return adopt<Number>([&] {
    const GilReleased released;
    return make();
  }());
}

void bind_fields(nb::module_& module);
void bind_samplers(nb::module_& module);
void bind_measures(nb::module_& module);

}  // namespace skerry::python

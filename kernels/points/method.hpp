#pragma once

// What a point method gives to the table in sampler.cpp.

#include <algorithm>
#include <cstddef>
#include <span>

#include "kernels/core/function_ref.hpp"
#include "reference/disk_grid.hpp"
#include "skerry/points.hpp"

namespace skerry {

/// One call on a sampler. The parameters are checked; the box is finite and not empty.
struct Request {
  const SamplerParams& params;
  double radius;
  double density;
  Box box;
  Execution execution;
};

/// No piece is larger, which bounds the memory of a stream.
inline constexpr std::size_t kMaxPiecePoints = 1 << 22;

/// Takes a result in pieces, in order.
template <class Item>
class Sink {
 public:
  using Write = FunctionRef<void(Item*)>;

  /// Borrows take(count, write), which calls `write` with room for the next `count` items.
  explicit Sink(FunctionRef<void(std::size_t, Write)> take) : take_(take) {}

  void append(std::size_t count, Write write) {
    if (count > 0) take_(count, write);
  }

  void append_copy(std::span<const Item> items) {
    while (!items.empty()) {
      const std::span<const Item> piece = items.first(std::min(items.size(), kMaxPiecePoints));
      append(piece.size(), [&](Item* out) { std::ranges::copy(piece, out); });
      items = items.subspan(piece.size());
    }
  }

 private:
  FunctionRef<void(std::size_t, Write)> take_;
};

using PointSink = Sink<Point>;
using TakeDiscs = FunctionRef<void(std::span<const Disc>)>;

/// The cells that give their ids to the points of an endless set with one radius.
struct IdCells {
  Point size;
  /// If points are at hashed places, and so may round into the next cell: the salt of the first
  /// candidate's x, and the most candidates that a cell has.
  std::uint32_t salt = 0;
  int candidates = 0;
};

/// A method has `generate` or, if its points differ in radius, `generate_discs`. Either runs only
/// after max_points() has passed.
struct detail::Method {
  MethodInfo info;
  /// Also throws Error if the request is past one of the method's limits.
  double (*max_points)(const Request&);
  void (*generate)(const Request&, PointSink&) = nullptr;
  IdCells (*id_cells)(const Request&) = nullptr;
  void (*generate_discs)(const Request&, TakeDiscs) = nullptr;
  /// Checks the method's own parameters, and fills in those that default to the sampler's radius.
  /// Sets radius_max to the greatest radius of a point, and gives the least.
  double (*settle)(SamplerParams&, double radius) = nullptr;
};

detail::Method grid_method();
detail::Method hexagonal_method();
detail::Method jittered_method();
detail::Method random_method();
detail::Method halton_method();
detail::Method sobol_method();
detail::Method owen_method();
detail::Method darts_method();
detail::Method bridson_method();
detail::Method matern_method();
detail::Method priority_method();
detail::Method maximal_method();
detail::Method variable_method();
detail::Method regions_method();
detail::Method lloyd_method();

/// round(density * area), for the methods that make a set number. Throws Error from 2^32 up.
double counted_points(const Request& request);

/// The most points at least the radius apart that fit in the box. Throws Error if the box is out
/// of reach of their cells.
double most_disk_points(const Request& request);

/// Throws Error if the ratio of two radii of one set is over kMaxRadiusRatio.
void require_radius_ratio(std::string_view name, double ratio);

/// generate(request, grid, side, sink) makes the points of the request's box.
using GenerateOnGrid =
    FunctionRef<void(const Request&, const reference::DiskGrid&, double side, PointSink&)>;

/// Gives `generate` the first tile of torus_grid() in cells, and maps its points to the box.
void generate_stretched(const Request& request, PointSink& sink, GenerateOnGrid generate);

/// That for a torus; otherwise it gives `generate` the cells of the endless plane.
void generate_on_grid(const Request& request, PointSink& sink, GenerateOnGrid generate);

}  // namespace skerry

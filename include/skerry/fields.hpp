#pragma once

// What steers the `variable` sampler: a field that sets the radius, and a mask for "nothing here".
// A sampler may call either from several threads at once, and asks about places beyond its box.
// Each must give the same answer for a place in every call, or chunks will not join.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "skerry/geometry.hpp"
#include "skerry/noise.hpp"

namespace skerry {

/// Sets out[row * nodes.width + column] to the value at nodes.point(column, row, step), in 0..1:
/// 0 for the least radius, and 1 for the greatest.
using Field = std::function<void(const Window& nodes, double step, std::span<float> out)>;

/// Sets allowed[n] to 0 if no point may stand at places[n], and otherwise to 1.
using Mask = std::function<void(std::span<const Point> places, std::span<std::uint8_t> allowed)>;

/// The field of a function from a Point to a number in 0..1.
template <class ValueAt>
Field field_of(ValueAt value_at) {
  return [value_at](const Window& nodes, double step, std::span<float> out) {
    for (std::size_t row = 0; row < nodes.height; ++row) {
      for (std::size_t column = 0; column < nodes.width; ++column) {
        out[row * nodes.width + column] =
            static_cast<float>(value_at(nodes.point(column, row, step)));
      }
    }
  };
}

/// The mask of a function from a Point to whether a point may stand there.
template <class Allows>
Mask mask_of(Allows allows) {
  return [allows](std::span<const Point> places, std::span<std::uint8_t> allowed) {
    for (std::size_t n = 0; n < places.size(); ++n) allowed[n] = allows(places[n]) ? 1 : 0;
  };
}

/// Two standard deviations of the default noise.
inline constexpr double kNoiseFieldWhite = 0.4;

/// The noise that the command line takes for a field: by default its cell is 16 times the greatest
/// radius, and it has 3 octaves, so that the default lattice resolves the last.
Noise noise_for_field(Seed seed, double radius_max, std::optional<double> cell = {},
                      std::optional<int> octaves = {});

/// 0 where the noise is -white or less, 1 where it is white or more, and linear between.
Field noise_field(const Noise& noise, double white = kNoiseFieldWhite);

/// Allows the places where the noise is at least `sea_level`.
Mask noise_mask(const Noise& noise, double sea_level = 0);

/// Allows the places that both do. Either may be empty.
Mask both(const Mask& first, const Mask& second);

/// Grey pixels, stretched over a box of the plane. Copies share the pixels.
class Image {
 public:
  /// `pixels` are in 0..1, by rows from the one at box.y0. Throws Error, naming the pixel, for one
  /// that is not; or if there are not width * height of them, or the box has no area.
  Image(std::size_t width, std::size_t height, std::vector<float> pixels, const Box& box);

  /// At each node, the mean over a square as wide as the step, or as a pixel if that is wider. Past
  /// the box, its edge goes on.
  [[nodiscard]] Field field() const;

  /// Allows the pixels that are 0.5 or lighter, and nothing outside the box.
  [[nodiscard]] Mask mask() const;

  /// The field_samples that give a node to every pixel, or to every least radius if that is larger;
  /// but at most 16.
  [[nodiscard]] int samples_for(double radius, double radius_max) const;

  [[nodiscard]] const Box& box() const { return box_; }

 private:
  /// In pixels from the box's near corner.
  [[nodiscard]] Point in_pixels(Point place) const;
  [[nodiscard]] float mean_round(Point place, double side) const;

  std::size_t width_;
  std::size_t height_;
  std::shared_ptr<const std::vector<float>> pixels_;
  Box box_;
};

}  // namespace skerry

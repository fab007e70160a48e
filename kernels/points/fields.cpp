#include "skerry/fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "kernels/core/limits.hpp"
#include "skerry/points.hpp"

namespace skerry {
namespace {

/// The pixel at a position along one axis, or the nearest.
std::size_t pixel_at(double position, std::size_t pixels) {
  return static_cast<std::size_t>(std::clamp(position, 0.0, static_cast<double>(pixels - 1)));
}

/// A stretch of one axis of a picture, at least a pixel long. The pixels at its ends go on for
/// ever.
struct Cover {
  Cover(double centre, double length, std::size_t pixels) {
    constexpr double kLongest = 0x1p40;
    const double half = std::clamp(length, 1.0, kLongest) / 2;
    const double middle = std::clamp(centre, -half, static_cast<double>(pixels) + half);
    from = middle - half;
    to = middle + half;
    first = pixel_at(from, pixels);
    last = pixel_at(to, pixels);
  }

  [[nodiscard]] double length() const { return to - from; }
  [[nodiscard]] double length_in(std::size_t pixel) const {
    return (pixel == last ? to : static_cast<double>(pixel + 1)) -
           (pixel == first ? from : static_cast<double>(pixel));
  }

  double from;
  double to;
  std::size_t first;
  std::size_t last;
};

}  // namespace

Noise noise_for_field(Seed seed, double radius_max, std::optional<double> cell,
                      std::optional<int> octaves) {
  if (cell) require_positive("field-cell", *cell);
  if (octaves) require_within("field-octaves", *octaves, 1, kMaxOctaves);
  return Noise(
      {.seed = seed, .cell = cell.value_or(16 * radius_max), .octaves = octaves.value_or(3)});
}

// Noise here is always the kernels', whose bits are the same on every target.

Field noise_field(const Noise& noise, double white) {
  require_positive("white", white);
  return [noise, scale = 0.5 / white](const Window& nodes, double step, std::span<float> out) {
    require_in_reach("a node of the field", nodes.point(0, 0, step), noise.params().cell);
    require_in_reach("a node of the field", nodes.point(nodes.width - 1, nodes.height - 1, step),
                     noise.params().cell);
    noise.raster(nodes, step, out, nodes.width);
    for (float& value : out) value = static_cast<float>(std::clamp(0.5 + scale * value, 0.0, 1.0));
  };
}

Mask noise_mask(const Noise& noise, double sea_level) {
  if (!std::isfinite(sea_level)) throw Error("sea level must be finite, not " + to_text(sea_level));
  return [noise, sea_level](std::span<const Point> places, std::span<std::uint8_t> allowed) {
    std::array<float, 1024> values{};
    for (std::size_t first = 0; first < places.size(); first += values.size()) {
      const std::size_t count = std::min(values.size(), places.size() - first);
      noise.values(places.subspan(first, count), std::span(values).first(count));
      for (std::size_t n = 0; n < count; ++n) allowed[first + n] = values[n] >= sea_level ? 1 : 0;
    }
  };
}

Mask both(const Mask& first, const Mask& second) {
  if (!first || !second) return first ? first : second;
  return [first, second](std::span<const Point> places, std::span<std::uint8_t> allowed) {
    first(places, allowed);
    std::array<std::uint8_t, 2048> also{};
    for (std::size_t begin = 0; begin < places.size(); begin += also.size()) {
      const std::size_t count = std::min(also.size(), places.size() - begin);
      second(places.subspan(begin, count), std::span(also).first(count));
      for (std::size_t n = 0; n < count; ++n)
        allowed[begin + n] = also[n] == 0 ? 0 : allowed[begin + n];
    }
  };
}

Image::Image(std::size_t width, std::size_t height, std::vector<float> pixels, const Box& box)
    : width_(width), height_(height), box_(box) {
  if (pixels.empty() || width == 0) throw Error("image has no pixels");
  if (pixels.size() / width != height || pixels.size() % width != 0) {
    throw Error("image has " + std::to_string(pixels.size()) + " pixels, not " +
                std::to_string(width) + " x " + std::to_string(height));
  }
  require_positive("the image's box's width", box.width());
  require_positive("the image's box's height", box.height());
  const auto bad = std::ranges::find_if(pixels, [](float v) { return !(v >= 0 && v <= 1); });
  if (bad != pixels.end()) {
    const auto at = static_cast<std::size_t>(bad - pixels.begin());
    require_share("the image's pixel in row " + std::to_string(at / width) + ", column " +
                      std::to_string(at % width),
                  *bad);
  }
  pixels_ = std::make_shared<const std::vector<float>>(std::move(pixels));
}

int Image::samples_for(double radius, double radius_max) const {
  const double pixel = std::min(box_.width() / static_cast<double>(width_),
                                box_.height() / static_cast<double>(height_));
  int samples = SamplerParams().field_samples;
  // Each doubling costs four times the nodes, which the largest discs do not repay.
  constexpr int kMostUnasked = 16;
  while (samples < kMostUnasked && radius_max / samples > std::max(radius, pixel)) samples *= 2;
  return samples;
}

Point Image::in_pixels(Point place) const {
  return {(place.x - box_.x0) / box_.width() * static_cast<double>(width_),
          (place.y - box_.y0) / box_.height() * static_cast<double>(height_)};
}

float Image::mean_round(Point place, double side) const {
  const Point centre = in_pixels(place);
  const Cover columns(centre.x, side / box_.width() * static_cast<double>(width_), width_);
  const Cover rows(centre.y, side / box_.height() * static_cast<double>(height_), height_);
  double sum = 0;
  for (std::size_t row = rows.first; row <= rows.last; ++row) {
    double along = 0;
    for (std::size_t column = columns.first; column <= columns.last; ++column) {
      along += columns.length_in(column) * (*pixels_)[row * width_ + column];
    }
    sum += rows.length_in(row) * along;
  }
  return static_cast<float>(std::min(sum / (columns.length() * rows.length()), 1.0));
}

Field Image::field() const {
  return [image = *this](const Window& nodes, double step, std::span<float> out) {
    field_of([&](Point place) { return image.mean_round(place, step); })(nodes, step, out);
  };
}

Mask Image::mask() const {
  return mask_of([image = *this](Point place) {
    if (!image.box_.contains(place)) return false;
    const Point at = image.in_pixels(place);
    return (*image.pixels_)[pixel_at(at.y, image.height_) * image.width_ +
                            pixel_at(at.x, image.width_)] >= 0.5F;
  });
}

}  // namespace skerry

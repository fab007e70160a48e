#include "skerry/fields.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "kernels/core/limits.hpp"

namespace skerry {

// Noise here is always the kernels', whose bits are the same on every target.

Field noise_field(const Noise& noise, double white) {
  require_positive("white", white);
  return [noise, scale = 0.5 / white](const Window& nodes, double step, std::span<float> out) {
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

Point Image::in_pixels(Point place) const {
  return {(place.x - box_.x0) / box_.width() * static_cast<double>(width_),
          (place.y - box_.y0) / box_.height() * static_cast<double>(height_)};
}

double Image::pixel(double column, double row) const {
  return (*pixels_)[std::min(static_cast<std::size_t>(row), height_ - 1) * width_ +
                    std::min(static_cast<std::size_t>(column), width_ - 1)];
}

Field Image::field() const {
  return field_of([image = *this](Point place) {
    const Point at = image.in_pixels(place);
    const double x = std::clamp(at.x - 0.5, 0.0, static_cast<double>(image.width_));
    const double y = std::clamp(at.y - 0.5, 0.0, static_cast<double>(image.height_));
    const auto between = [](double from, double to, double position) {
      return from +
             (to - from) * (position - static_cast<double>(static_cast<std::size_t>(position)));
    };
    return between(between(image.pixel(x, y), image.pixel(x + 1, y), x),
                   between(image.pixel(x, y + 1), image.pixel(x + 1, y + 1), x), y);
  });
}

Mask Image::mask() const {
  return mask_of([image = *this](Point place) {
    const Point at = image.in_pixels(place);
    return image.box_.contains(place) && image.pixel(at.x, at.y) >= 0.5;
  });
}

}  // namespace skerry

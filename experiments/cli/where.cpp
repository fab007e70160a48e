#include "experiments/cli/where.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/io/progress.hpp"
#include "kernels/core/limits.hpp"

namespace skerry::cli {

std::vector<Option> Where::with_options(std::vector<Option> own) {
  own.insert(own.end(), {{"at", "FILE", "the points to look up; - is standard input"},
                         {"size", "WxH", "instead, a raster of this many pixels"},
                         {"origin", "I,J", "the index of its first pixel (default 0,0)"},
                         {"step", "S", "the side of a pixel (default: cell / 128)"}});
  return with_common_options(own, "csv, or for a raster npy, raw or png");
}

double Where::step_for(const Arguments& arguments, double cell) {
  return arguments.settings.number("step").value_or(cell / 128);
}

Where::Where(const Arguments& arguments, double cell) : step_(step_for(arguments, cell)) {
  const harness::Settings& settings = arguments.settings;
  const std::optional<std::string> at = settings.text("at");
  const auto size = settings.integer_pair("size", 'x', true);
  if (at.has_value() == size.has_value()) throw Error("give one of --at FILE and --size WxH");
  if (at) {
    if (settings.text("origin") || (settings.text("step") && settings.text("depth") != "auto")) {
      throw Error("--origin and --step are for --size, not --at");
    }
    format_ = arguments.format({"csv"});
    sets_ = io::read_points(
        *at, [&](Point point) { require_in_reach("point", point, cell); }, io::SetColumns::ignore);
    return;
  }
  format_ = arguments.format({"csv", "npy", "raw", "png"});
  const std::int64_t longest = format_ == "png" ? io::kMaxPngSide : std::int64_t{1} << 53;
  require_within(format_ == "png" ? "a PNG's size" : "size", size->first, 1, longest);
  require_within(format_ == "png" ? "a PNG's size" : "size", size->second, 1, longest);
  const auto origin = settings.integer_pair("origin", ',', false).value_or(std::pair(0, 0));
  window_ = {origin.first, origin.second, static_cast<std::size_t>(size->first),
             static_cast<std::size_t>(size->second)};
  require_in_reach(window_, step_, cell);
}

void Where::for_each_strip(const io::OutputFile& file, std::size_t most,
                           const std::function<void(const Window&)>& use) const {
  const std::size_t width = std::min(window_.width, most);
  const std::size_t height = most / width;
  io::Progress progress("raster",
                        static_cast<double>(window_.width) * static_cast<double>(window_.height),
                        !file.is_terminal());
  for (std::size_t row = 0; row < window_.height; row += height) {
    for (std::size_t column = 0; column < window_.width; column += width) {
      const Window strip = window_.part(column, row, width, height);
      use(strip);
      progress.advance(static_cast<double>(strip.width * strip.height));
    }
  }
}

void Where::for_each_batch(const io::OutputFile& file,
                           const std::function<void(std::span<const Point>)>& use) const {
  for (const std::vector<Point>& points : sets_) use(points);
  if (!sets_.empty()) return;
  std::vector<Point> points;
  for_each_strip(file, 1 << 18, [&](const Window& strip) {
    points.clear();
    for (std::size_t row = 0; row < strip.height; ++row) {
      for (std::size_t column = 0; column < strip.width; ++column)
        points.push_back(strip.point(column, row, step_));
    }
    use(points);
  });
}

}  // namespace skerry::cli

#include <fmt/format.h>

#include <algorithm>

#include "experiments/cli/command.hpp"
#include "experiments/io/png_writer.hpp"
#include "experiments/io/progress.hpp"
#include "experiments/world/map.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"

namespace skerry::cli {
namespace {

constexpr std::size_t kTileSide = 640;
constexpr std::size_t kMostStripPixels = 1 << 25;
/// Well inside the reach of the world's finest generator.
constexpr double kFarthest = 1e9;

Window window_of(const harness::Settings& settings, double step) {
  const auto size = settings.integer_pair("size", 'x', true).value_or(std::pair(1280, 640));
  const auto origin = settings.integer_pair("origin", ',', false).value_or(std::pair(0, 0));
  const auto reach = static_cast<std::int64_t>(kFarthest / step);
  for (const std::int64_t side : {size.first, size.second})
    require_within("size", side, 1, io::kMaxPngSide);
  for (const std::int64_t index : {origin.first, origin.second})
    require_within("origin", index, -reach, reach);
  return {origin.first, origin.second, static_cast<std::size_t>(size.first),
          static_cast<std::size_t>(size.second)};
}

int run(const Arguments& arguments) {
  const double step = arguments.settings.number("step").value_or(1);
  if (step < world::kLeastStep || step > world::kGreatestStep) {
    throw Error(fmt::format("step must be in {}..{}, not {}", world::kLeastStep,
                            world::kGreatestStep, step));
  }
  const Window window = window_of(arguments.settings, step);
  const Execution execution = arguments.execution();
  static_cast<void>(arguments.format({"png"}));
  const world::World world(arguments.seed(), execution.target);

  io::OutputFile file(arguments.output());
  if (file.is_terminal()) throw Error("give -o FILE.png");
  io::PngWriter png(file, window.width, window.height, io::PngPixels::colour);
  io::Progress progress("map", static_cast<double>(window.height), true);
  const std::size_t stride = 3 * window.width;
  const std::size_t rows = std::min({kTileSide, kMostStripPixels / window.width, window.height});
  std::vector<std::uint8_t> bytes(stride * rows);
  for (std::size_t first = 0; first < window.height; first += rows) {
    const Window strip = window.part(0, first, window.width, rows);
    parallel_tiles(strip, kTileSide, rows, execution,
                   [&](const Window& tile, std::size_t column, std::size_t) {
                     world::paint_map(world, tile, step, &bytes[3 * column], stride);
                   });
    for (std::size_t row = 0; row < strip.height; ++row)
      png.write_row(std::span(bytes).subspan(row * stride, stride));
    progress.advance(static_cast<double>(strip.height));
  }
  png.finish();
  file.commit();
  return kSuccess;
}

}  // namespace

Command world_command() {
  return {"world", "Draw a map of an endless world that uses all three families",
          with_common_options({{"size", "WxH", "in pixels (default 1280x640)"},
                               {"origin", "I,J", "the index of the first pixel (default 0,0)"},
                               {"step", "S", "the side of a pixel, 0.125..4 (default 1)"}},
                              "png"),
          run};
}

}  // namespace skerry::cli

#include "experiments/reports/curve_figure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "experiments/io/text.hpp"

namespace skerry::reports {

std::string plot_curves(std::span<const MeanCurves> methods, std::size_t which,
                        std::size_t first_colour) {
  constexpr std::size_t kColours = 8;
  std::string data;
  std::vector<std::string> layers;
  for (std::size_t n = 0; n < methods.size(); ++n) {
    const NamedCurve curve = methods[n].curves()[which];
    std::string rows;
    for (const Point p : curve.points)
      rows += std::isfinite(p.y) ? fmt::format("{} {}\n", p.x, p.y) : "\n";
    if (io::trimmed(rows).empty()) continue;
    data += fmt::format("$curve{} << END\n{}END\n", first_colour + n, rows);
    layers.push_back(fmt::format("$curve{0} with lines linetype {0} dashtype {1} title {2}",
                                 first_colour + n, 1 + n / kColours,
                                 io::gnuplot_text(methods[n].name())));
  }
  if (layers.empty()) return "";
  return fmt::format("{}set autoscale\nset autoscale xfix\nplot {}\n", data,
                     fmt::join(layers, ", "));
}

io::Drawing draw_curves(std::span<const MeanCurves> methods,
                        const std::vector<std::size_t>& which) {
  constexpr int kPanelWidth = 480;
  constexpr int kPanelHeight = 360;
  constexpr int kKeyRow = 20;
  // The key has a band of its own below the panels, where it hides no curve.
  const int key_height = kKeyRow * static_cast<int>(methods.size() + 1);
  io::Drawing drawing{kPanelWidth * static_cast<int>(which.size()), kPanelHeight + key_height, ""};
  const double band = static_cast<double>(key_height) / drawing.height;
  const double share = 1 / static_cast<double>(which.size());
  drawing.commands = fmt::format(
      "set multiplot\nset grid linecolor rgb '#cccccc'\nset size {:e}, {:e}\n"
      "set key at screen {:e}, {:e} left top Left reverse vertical maxcols 1\n",
      share, 1 - band, 0.12 * share, band);
  for (std::size_t n = 0; n < which.size(); ++n) {
    const CurveKind& kind = kCurveKinds[which[n]];
    const std::string lines = plot_curves(methods, which[n], 1);
    drawing.commands +=
        fmt::format("set origin {:e}, {:e}\nset xlabel '{}'\nset ylabel '{}'\n{}",
                    share * static_cast<double>(n), band, kind.x_title, kind.y_title,
                    lines.empty() ? "plot [0:1] [0:1] NaN notitle\n" : lines + "unset key\n");
  }
  drawing.commands += "unset multiplot\n";
  return drawing;
}

}  // namespace skerry::reports

#include "experiments/reports/point_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "experiments/io/markdown.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "experiments/reports/panels.hpp"

namespace skerry::reports {
namespace {

std::string points_panel(const MeanCurves& method) {
  const std::vector<Point>& points = method.first_set();
  const Box view = drawn_part(method.box(), points.size());
  std::string rows;
  std::size_t drawn = 0;
  for (const Point p : points) {
    if (p.x <= view.x1 && p.y <= view.y1 && ++drawn <= 4 * kMostDrawn)
      rows += fmt::format("{} {}\n", p.x - view.x0, p.y - view.y0);
  }
  return frame_panel(method.name() + (drawn < points.size() ? " (a corner)" : ""), view) +
         fmt::format(
             "$rows << END\n{}NaN NaN\nEND\nplot $rows with points pointtype 7 pointsize {} "
             "linecolor rgb 'black'\n",
             rows, drawn > 1500 ? 0.25 : 0.45);
}

/// Curve number `which` of each method. `first_colour` keeps a method's colour from sheet to sheet.
std::string curve_panel(std::span<const MeanCurves> methods, std::size_t which,
                        std::size_t first_colour) {
  std::string commands;
  std::vector<std::string> layers;
  for (const MeanCurves& method : methods) {
    const NamedCurve curve = method.curves()[which];
    std::string rows;
    for (const Point p : curve.points)
      rows += std::isfinite(p.y) ? fmt::format("{} {}\n", p.x, p.y) : "\n";
    if (io::trimmed(rows).empty()) continue;
    std::string title(curve.name);
    std::ranges::replace(title, '_', ' ');
    const std::size_t number = first_colour + static_cast<std::size_t>(&method - methods.data());
    commands += PanelGrid::caption(fmt::format("{} by {}", title, curve.x_title)) +
                fmt::format("$curve{} << END\n{}END\n", number, rows);
    layers.push_back(fmt::format("$curve{0} with lines linetype {0} title {1}", number,
                                 io::gnuplot_text(method.name())));
  }
  if (layers.empty()) return "";
  return commands + fmt::format(
                        "set autoscale\nset autoscale xfix\nset size noratio\nset yrange [*:*] "
                        "noreverse\nset tics font ',9'\nplot {}\nunset tics\n",
                        fmt::join(layers, ", "));
}

std::string figures_panel(const io::Table& figures, std::size_t row) {
  std::string commands = PanelGrid::caption("figures");
  for (std::size_t column = 1; column < figures.header.size(); ++column) {
    for (const bool is_name : {true, false}) {
      commands += fmt::format(
          "set label {} at graph {}, {} {} font ',10'\n",
          io::gnuplot_text(is_name ? figures.header[column] : figures.rows[row][column]),
          is_name ? 0.04 : 0.96, 1 - 0.048 * static_cast<double>(column),
          is_name ? "left" : "right");
    }
  }
  return commands + "set size noratio\nplot [0:1] [0:1] NaN\nunset label\n";
}

}  // namespace

void write_point_report(std::span<const MeanCurves> methods, const io::Table& figures,
                        const std::filesystem::path& folder) {
  constexpr int kTicRoom = 34;
  io::write_file(folder / "report.md",
                 fmt::format("# Point sets\n\n{}\nA figure of several sets is their mean ± its "
                             "standard error. The numbers are in\n"
                             "[measures.csv](measures.csv) and [curves.csv](curves.csv).\n\n![Each "
                             "method's points, spectrum, curves and figures](sheet.png)\n\n"
                             "![The curves of all methods](curves.png)\n",
                             io::to_markdown(figures)));
  PanelGrid sheet(5 * methods.size(), 5, 320);
  for (std::size_t n = 0; n < methods.size(); ++n) {
    sheet.add(points_panel(methods[n]));
    sheet.add(spectrum_panel(methods[n].mean_spectrum(), methods[n].sets()));
    for (const std::size_t curve : {0U, 1U})
      sheet.add(curve_panel(methods.subspan(n, 1), curve, n + 1), kTicRoom);
    sheet.add(figures_panel(figures, n));
  }
  PanelGrid together(3, 3, 540);
  for (const std::size_t curve : {0U, 1U, 2U}) {
    together.add((curve == 2 ? "set key bottom right\n" : "") + curve_panel(methods, curve, 1),
                 kTicRoom);
  }
  if (!io::plot_png(folder / "sheet.png", sheet.done()) ||
      !io::plot_png(folder / "curves.png", together.done()))
    io::warn_of_no_gnuplot();
}

}  // namespace skerry::reports

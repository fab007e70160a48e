#include "experiments/reports/point_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/io/markdown.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/reports/curve_figure.hpp"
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

std::string curve_panel(std::span<const MeanCurves> methods, std::size_t method,
                        std::size_t which) {
  const std::string lines = plot_curves(methods.subspan(method, 1), which, method + 1);
  if (lines.empty()) return "";
  const CurveKind& kind = kCurveKinds[which];
  return PanelGrid::caption(fmt::format("{} by {}", kind.y_title, kind.x_title)) +
         "set size noratio\nset yrange [*:*] noreverse\nset tics font ',9'\n" + lines +
         "unset tics\n";
}

std::string figures_panel(const io::Table& figures, std::size_t row) {
  std::string commands = PanelGrid::caption("figures");
  const double pitch = std::min(0.048, 1 / static_cast<double>(figures.header.size()));
  for (std::size_t column = 1; column < figures.header.size(); ++column) {
    for (const bool is_name : {true, false}) {
      commands += fmt::format(
          "set label {} at graph {}, {} {} font ',9'\n",
          io::gnuplot_text(is_name ? figures.header[column] : figures.rows[row][column]),
          is_name ? 0.04 : 0.96, 1 - pitch * static_cast<double>(column),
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
    for (const std::size_t curve : {0U, 1U}) sheet.add(curve_panel(methods, n, curve), kTicRoom);
    sheet.add(figures_panel(figures, n));
  }
  if (!io::plot_png(folder / "sheet.png", sheet.done()) ||
      !io::plot_png(folder / "curves.png", draw_curves(methods)))
    io::warn_of_no_gnuplot();
}

}  // namespace skerry::reports

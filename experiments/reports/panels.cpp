#include "experiments/reports/panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace skerry::reports {
namespace {

constexpr int kGap = 10;
constexpr int kCaption = 26;

}  // namespace

PanelGrid::PanelGrid(std::size_t panels, std::size_t columns, int side)
    : columns_(static_cast<int>(columns)),
      side_(side),
      drawing_{columns_ * (side + kGap) + kGap,
               static_cast<int>((panels + columns - 1) / columns) * (side + kCaption) + kGap,
               "unset key\nunset tics\nunset colorbox\nset border linewidth 0.5\nset multiplot\n"} {
}

std::string PanelGrid::caption(std::string_view text) {
  // A long one is set smaller, to stay clear of the next panel's.
  constexpr double kLettersThatFit = 38;
  const double points =
      std::clamp(11 * kLettersThatFit / static_cast<double>(text.size() + 1), 6.0, 11.0);
  return fmt::format("set label 1 {} at graph 0, 1 offset 0, 0.6 left font ',{:.0f}'\n",
                     io::gnuplot_text(text), points);
}

void PanelGrid::add(const std::string& commands, int tic_room) {
  const int left = kGap + added_ % columns_ * (side_ + kGap);
  const int top = drawing_.height - kCaption - added_ / columns_ * (side_ + kCaption);
  ++added_;
  drawing_.commands += fmt::format(
      "set lmargin at screen {0}.0 / {4}\nset rmargin at screen {1}.0 / {4}\n"
      "set tmargin at screen {2}.0 / {5}\nset bmargin at screen {3}.0 / {5}\n{6}",
      left + tic_room, left + side_, top, top - side_ + tic_room * 2 / 3, drawing_.width,
      drawing_.height, commands);
}

io::Drawing PanelGrid::done() const {
  return {drawing_.width, drawing_.height, drawing_.commands + "unset multiplot\n"};
}

Box drawn_part(const Box& box, std::size_t count) {
  if (count <= kMostDrawn) return box;
  const double share = std::sqrt(kMostDrawn / static_cast<double>(count));
  return {box.x0, box.y0, box.x0 + box.width() * share, box.y0 + box.height() * share};
}

std::string frame_panel(std::string_view caption, const Box& view) {
  return PanelGrid::caption(caption) +
         fmt::format("set xrange [0:{:e}]\nset yrange [{:e}:0]\nset size ratio -1\n", view.width(),
                     view.height());
}

std::string spectrum_panel(const Spectrum& mean, std::size_t sets) {
  std::string rows;
  for (std::size_t k = 0; k < mean.power.size(); ++k)
    rows += fmt::format("{:.3f}{}", mean.power[k], (k + 1) % mean.side() == 0 ? '\n' : ' ');
  return PanelGrid::caption(fmt::format("spectrum to |k| = {}{}", mean.max_frequency,
                                        sets > 1 ? fmt::format(", mean of {}", sets) : "")) +
         fmt::format(
             "set xrange [-0.5:{0}.5]\nset yrange [{0}.5:-0.5]\nset size ratio -1\nset palette "
             "gray\nset cbrange [0:2.5]\n"
             "$rows << END\n{1}END\nplot $rows matrix with image\n",
             mean.side() - 1, rows);
}

}  // namespace skerry::reports

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "experiments/io/gnuplot.hpp"
#include "experiments/io/text.hpp"
#include "experiments/studies/figures.hpp"

namespace skerry::studies {
namespace {

using io::gnuplot_text;

/// Numbers stand at their values, and words side by side.
class XAxis {
 public:
  XAxis(const Study& study, const PlotSection& section)
      : values_(values_of(study, section.cases, section.x)),
        numeric_(std::ranges::all_of(
            values_, [](const std::string& v) { return io::parse_number(v).has_value(); })),
        log_(numeric_ && section.log_x) {}

  [[nodiscard]] bool numeric() const { return numeric_; }

  /// NaN if it has no place.
  [[nodiscard]] double position(const std::string& value) const {
    if (!numeric_) return static_cast<double>(std::ranges::find(values_, value) - values_.begin());
    const double number = io::parse_number(value).value_or(0);
    return log_ && number <= 0 ? std::nan("") : number;
  }

  [[nodiscard]] std::string commands() const {
    std::string text = log_ ? "set logscale x\n" : "";
    text += numeric_ ? "set autoscale xfix\n"
                     : fmt::format("set xrange [-0.5:{}.5]\n", values_.size() - 1);
    if (numeric_ && values_.size() > 8) return text;
    std::vector<std::string> tics;
    for (const std::string& value : values_) {
      if (!std::isnan(position(value)))
        tics.push_back(fmt::format(
            "{} {}", gnuplot_text(numeric_ ? fmt::format("{:.4g}", position(value)) : value),
            position(value)));
    }
    return text + fmt::format("set xtics ({})\nunset mxtics\n", fmt::join(tics, ", "));
  }

 private:
  std::vector<std::string> values_;
  bool numeric_;
  bool log_;
};

std::string line_title(const Case& first, const PlotSection& section, const Quantity& quantity) {
  const std::string title = first.title(section.series);
  return section.y.size() == 1 ? title : title + (title.empty() ? "" : ", ") + quantity.title;
}

}  // namespace

Drawing draw_plot(const Study& study, const Results& results, const PlotSection& section) {
  const XAxis axis(study, section);
  std::string data;
  std::vector<std::string> layers;
  int lines = 0;
  for (const std::vector<std::size_t>& series : group_by(study, section.cases, section.series)) {
    for (const Quantity& quantity : section.y) {
      std::string rows;
      for (const std::size_t n : series) {
        const double x = axis.position(study.cases[n].key(section.x));
        const Estimate y = estimate(study, results, quantity, n);
        if (std::isnan(x) || !std::isfinite(y.mean) || (section.log_y && y.mean <= 0)) continue;
        rows += fmt::format("{} {} {}\n", x, y.mean, std::isfinite(y.error) ? y.error : 0);
      }
      if (rows.empty()) continue;
      data += fmt::format("$line{} << END\n{}END\n", ++lines, rows);
      layers.push_back(
          fmt::format("$line{0} using 1:2:3 with {1} linetype {0} title {2}", lines,
                      axis.numeric() ? "yerrorlines" : "yerrorbars",
                      gnuplot_text(line_title(study.cases[series[0]], section, quantity))));
    }
  }
  for (std::size_t n = 0; n < section.levels.size() && lines > 0; ++n) {
    const Value& level = study.values[section.levels[n]];
    if (const double y = estimate(study, results, level).mean; std::isfinite(y)) {
      layers.push_back(
          fmt::format("{} with lines linecolor rgb '#555555' linewidth 1.5 dashtype {} title {}", y,
                      n + 2, gnuplot_text(level.quantity.title)));
    }
  }
  const std::string labels =
      fmt::format("set title {}\nset xlabel {}\nset ylabel {}\n", gnuplot_text(section.title),
                  gnuplot_text(key_title(section.x)), gnuplot_text(section.y_title));
  if (lines == 0) {
    return {
        900, 520,
        labels +
            "set label 'nothing to show' at graph 0.5, 0.5 center\nplot [0:1] [0:1] NaN notitle\n"};
  }
  return {
      900, 520,
      fmt::format(
          "{}{}{}{}set key outside right top Left reverse\nset grid linecolor rgb '#cccccc'\n"
          "set bars small\nset offsets graph 0.02, graph 0.02, graph 0.03, graph 0.03\nplot {}\n",
          data, labels, axis.commands(), section.log_y ? "set logscale y\nset format y '%g'\n" : "",
          fmt::join(layers, ", "))};
}

}  // namespace skerry::studies

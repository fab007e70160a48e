#pragma once

#include <string>
#include <string_view>

namespace skerry::io {

/// `text` as a gnuplot string in which nothing is substituted or run.
std::string gnuplot_text(std::string_view text);

struct Drawing {
  int width;
  int height;
  std::string commands;
};

/// Whether plot() can draw into a file with this extension: png, svg or pdf.
bool is_figure_format(std::string_view format);

/// Runs the commands in gnuplot, with the project's style, and writes the picture to `path`. False
/// if gnuplot is not installed; throws Error if it fails.
bool plot(const std::string& path, std::string_view format, const Drawing& drawing);

inline bool plot_png(const std::string& path, const Drawing& drawing) {
  return plot(path, "png", drawing);
}

/// The tables are still written, so this is not an error.
void warn_of_no_gnuplot();

}  // namespace skerry::io

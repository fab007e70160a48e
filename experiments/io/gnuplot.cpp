#include "experiments/io/gnuplot.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

/// Okabe and Ito's colours, which stay distinct for colour-blind readers.
constexpr std::string_view kStyle = R"(
set encoding utf8
do for [n=1:8] {
  set linetype n linecolor rgb word('#0072B2 #D55E00 #009E73 #CC79A7 #E69F00 #56B4E9 #000000 #999999', n) \
    linewidth 2 pointtype (n % 4) * 2 + 5 pointsize 0.8
}
set linetype cycle 8
)";

/// A file with no name, for one of gnuplot's standard streams.
class Stream {
 public:
  explicit Stream(std::string_view contents = "") : file_(std::tmpfile()) {
    if (!file_ ||
        std::fwrite(contents.data(), 1, contents.size(), file_.get()) != contents.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw Error(fmt::format("cannot write a temporary file: {}", std::strerror(errno)));
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::string contents() const {
    std::string bytes(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
    if (pread(descriptor(), bytes.data(), bytes.size(), 0) < 0) bytes.clear();
    return bytes;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Close> file_;
};

/// Each gives the same proportions of text to picture. A pixel is 1/96 inch.
std::string terminal(std::string_view format, const Drawing& drawing) {
  if (format == "pdf") {
    return fmt::format(
        "pdfcairo size {:.3f}in,{:.3f}in font 'sans,11' fontscale 0.75 linewidth 1.5 pointscale "
        "0.75",
        drawing.width / 96.0, drawing.height / 96.0);
  }
  return fmt::format("{} size {},{} font 'sans,11'",
                     format == "svg" ? "svg background 'white' fontscale 1.33" : "pngcairo",
                     drawing.width, drawing.height);
}

}  // namespace

std::string gnuplot_text(std::string_view text) {
  // Only an apostrophe can end a single-quoted string, so each becomes the typographic one.
  std::string quoted = "'";
  for (const char c : text) {
    if (c == '\'') {
      quoted += "\u2019";
    } else {
      quoted += std::iscntrl(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
    }
  }
  return quoted + (quoted.ends_with('\\') ? " '" : "'");
}

void warn_of_no_gnuplot() {
  std::fputs("skerry: gnuplot is not installed, so the figures were not drawn\n", stderr);
}

bool is_figure_format(std::string_view format) {
  return format == "png" || format == "svg" || format == "pdf";
}

bool plot(const std::string& path, std::string_view format, const Drawing& drawing) {
  const Stream in(fmt::format("set terminal {} noenhanced{}{}", terminal(format, drawing), kStyle,
                              drawing.commands));
  const Stream out;
  const Stream errors;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);
  std::string program = "gnuplot";
  std::string ignore_user_settings = "-d";
  const std::array<char*, 3> arguments{program.data(), ignore_user_settings.data(), nullptr};
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure == ENOENT) return false;
  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) < 0 || status != 0) {
    throw Error(fmt::format(
        "gnuplot could not draw {}: {}", path,
        failure != 0 ? std::strerror(failure) : split(trimmed(errors.contents()), '\n').back()));
  }
  write_file(path, out.contents());
  return true;
}

}  // namespace skerry::io

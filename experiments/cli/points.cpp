#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "experiments/cli/command.hpp"
#include "experiments/io/npy.hpp"
#include "experiments/io/progress.hpp"
#include "experiments/io/row_writer.hpp"
#include "experiments/measures/sampler_settings.hpp"

namespace skerry::cli {
namespace {

/// An option of another method would be ignored, which is never what its user meant.
void refuse_foreign_options(std::string_view chosen, const harness::Settings& settings) {
  const std::vector<MethodInfo> methods = sampler_methods();
  for (const auto& entry : settings.entries()) {
    std::vector<std::string_view> owners;
    for (const MethodInfo& method : methods) {
      if (std::ranges::count(harness::method_settings(method), entry.first) > 0)
        owners.push_back(method.name);
    }
    if (owners.empty() || std::ranges::count(owners, chosen) > 0) continue;
    throw Error(fmt::format("--{} is for {}, not {}",
                            entry.first == harness::kTileable ? "torus" : entry.first,
                            fmt::join(owners, ", "), chosen));
  }
}

/// The columns after x and y.
struct Extras {
  bool radius;
  bool kind;
  bool id;
};

class PointsWriter {
 public:
  PointsWriter(const Sampler& sampler, const Box& box, std::size_t max_points,
               const Execution& execution, Extras extras, io::OutputFile& file)
      : sampler_(sampler),
        box_(box),
        execution_(execution),
        extras_(extras),
        file_(file),
        progress_("points",
                  sampler.method().has_radii
                      ? box.height()
                      : std::min(static_cast<double>(max_points), sampler.density() * box.area()),
                  !file.is_terminal()) {}

  void write_csv() {
    file_.write(fmt::format("x,y{}{}{}\n", extras_.radius ? ",radius" : "",
                            extras_.kind ? ",kind" : "", extras_.id ? ",id" : ""));
    io::RowWriter rows(file_, execution_);
    stream([&](auto items) {
      rows.write(items.size(), [&](char* out, std::size_t n) { return format_row(out, items[n]); });
    });
  }

  void write_raw() {
    stream([&](auto items) { write_numbers(items); });
  }

  /// The header needs the count. Making a streamed set twice costs less than writing it once.
  void write_npy() {
    if (sampler_.method().held_in_memory) {
      const std::vector<Point> points = sampler_.points(box_, execution_);
      file_.write(io::npy_header("<f8", points.size(), 2));
      return write_numbers(points);
    }
    std::size_t count = 0;
    sampler_.stream(
        box_, [&](std::span<const Point> points) { count += points.size(); }, execution_);
    file_.write(io::npy_header("<f8", count, columns()));
    write_raw();
  }

 private:
  [[nodiscard]] std::size_t columns() const { return extras_.kind ? 4 : extras_.radius ? 3 : 2; }

  /// Gives `write` spans of Discs if any column needs them, and otherwise of Points.
  template <class Write>
  void stream(Write write) {
    const auto consume = [&](auto items) {
      write(items);
      advance(items);
    };
    extras_.radius || extras_.id ? sampler_.stream_discs(box_, consume, execution_)
                                 : sampler_.stream(box_, consume, execution_);
  }

  void advance(std::span<const Point> points) {
    progress_.advance(static_cast<double>(points.size()));
  }

  /// Where radii differ, the count is not known in advance, so progress is the way down the box.
  void advance(std::span<const Disc> discs) {
    if (!sampler_.method().has_radii) return progress_.advance(static_cast<double>(discs.size()));
    const double down = std::max(reached_, discs.front().centre.y - box_.y0);
    progress_.advance(down - std::exchange(reached_, down));
  }

  static char* format_row(char* out, Point point) {
    return fmt::format_to(out, FMT_COMPILE("{},{}\n"), point.x, point.y);
  }

  char* format_row(char* out, const Disc& disc) const {
    out = format_row(out, disc.centre) - 1;
    if (extras_.radius) out = fmt::format_to(out, FMT_COMPILE(",{}"), disc.radius);
    if (extras_.kind) out = fmt::format_to(out, FMT_COMPILE(",{}"), kind_of_id(disc.id));
    if (extras_.id) out = fmt::format_to(out, FMT_COMPILE(",{}"), disc.id);
    *out = '\n';
    return out + 1;
  }

  void write_numbers(std::span<const Point> points) { file_.write_raw(points); }

  void write_numbers(std::span<const Disc> discs) {
    numbers_.resize(columns() * discs.size());
    double* out = numbers_.data();
    for (const Disc& disc : discs) {
      const std::array row{disc.centre.x, disc.centre.y, disc.radius,
                           static_cast<double>(kind_of_id(disc.id))};
      out = std::copy_n(row.begin(), columns(), out);
    }
    file_.write_raw(std::span<const double>(numbers_));
  }

  const Sampler& sampler_;
  Box box_;
  Execution execution_;
  Extras extras_;
  io::OutputFile& file_;
  io::Progress progress_;
  double reached_ = 0;
  std::vector<double> numbers_;
};

/// The box that was asked for, less any part that a picture rules out.
Box box_to_fill(const harness::Settings& settings,
                const std::optional<harness::Pictures>& pictures) {
  const Box box = settings.box(pictures ? pictures->box : Box());
  if (!pictures || !pictures->confine_points) return box;
  const Box& to = pictures->box;
  return {std::clamp(box.x0, to.x0, to.x1), std::clamp(box.y0, to.y0, to.y1),
          std::clamp(box.x1, to.x0, to.x1), std::clamp(box.y1, to.y0, to.y1)};
}

int run(const Arguments& arguments) {
  harness::Settings settings = arguments.settings;
  const std::optional<std::string> method = settings.text("method");
  if (!method) throw Error("give a METHOD; `skerry points --help` lists them");
  if (settings.flag("torus")) settings.set(harness::kTileable, "true");
  refuse_foreign_options(Sampler(*method).method().name, settings);
  std::optional<harness::Pictures> pictures;
  const Sampler sampler = harness::make_sampler(*method, settings, arguments.seed(), &pictures);
  const Box box = box_to_fill(settings, pictures);
  // This also refuses a box that is too large, before any output.
  const std::size_t max_points = sampler.max_points(box);
  const Execution execution = arguments.execution();
  const std::string format = arguments.format({"csv", "npy", "raw"});
  const Extras extras{sampler.method().has_radii, *method == "regions", settings.flag("ids")};
  if (extras.id && (!sampler.method().endless || sampler.params().torus)) {
    throw Error(fmt::format("--ids is for endless sets, and {} is not one",
                            sampler.params().torus ? "a torus" : *method));
  }
  if (extras.id && format != "csv") throw Error("--ids needs CSV: a float64 cannot hold an id");

  io::OutputFile file(arguments.output());
  PointsWriter writer(sampler, box, max_points, execution, extras, file);
  format == "csv" ? writer.write_csv() : format == "npy" ? writer.write_npy() : writer.write_raw();
  file.commit();
  return kSuccess;
}

std::string list_methods() {
  std::string methods = "Methods:\n";
  for (const MethodInfo& method : sampler_methods())
    methods += fmt::format("  {:<11}{}\n", method.name, method.summary);
  return methods;
}

}  // namespace

Command points_command() {
  return {"points", "Write a point set",
          with_common_options(
              {{"METHOD", "NAME", "one of those below"},
               {"box", "X0,Y0,X1,Y1", "half-open (default 0,0,1,1, or the picture's)"},
               {"radius", "R", "the least distance; density * R^2 = 0.65"},
               {"density", "D", "points per unit area (default 256)"},
               {"ids", "", "endless sets: add each point's stable 64-bit id"},
               {"torus", "", "priority, maximal, darts: make the box a repeating tile"},
               {"rounds", "N|all", "priority: 1..64 (default 3)"},
               {"candidates", "N", "priority: in each cell, 1..64 (default 1)"},
               {"tries", "N", "bridson: 1..1024 (default 30)"},
               {"steps", "N", "lloyd: 0..10000 (default 20)"},
               {"throws", "N", "darts: for each point of the density (default 100)"},
               {"radius-max", "R", "variable: the greatest radius (default: twice the least)"},
               {"field", "noise|PNG|V",
                "variable: 0 or black is the least radius (default: each draws its own)"},
               {"mask", "PNG", "variable: no points where it is dark"},
               {"sea-level", "L", "variable: no points where the noise is under L"},
               {"image-box", "X0,Y0,X1,Y1",
                "variable: where the pictures lie (default: a unit a pixel)"},
               {"field-cell", "SIDE", "variable: of the noise (default 16 * radius-max)"},
               {"field-octaves", "N", "variable: of the noise (default 3)"},
               {"field-samples", "N",
                "variable: along radius-max, 1, 2, 4 .. 32 (default 4, or to suit the picture)"},
               {"kinds", "FILL[:R],..",
                "regions: each none, jittered, priority or maximal (default: all four)"},
               {"cell", "SIDE", "regions: of the partition (default 1)"},
               {"depth", "N", "regions: of the partition (default 8)"}},
              "csv, npy or raw"),
          run, list_methods};
}

}  // namespace skerry::cli

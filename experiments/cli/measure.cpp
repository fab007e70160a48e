#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "experiments/cli/command.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/point_reader.hpp"
#include "experiments/io/progress.hpp"
#include "experiments/io/text.hpp"
#include "experiments/measures/point_family.hpp"
#include "experiments/reports/curve_figure.hpp"
#include "experiments/reports/measure_tables.hpp"
#include "experiments/reports/point_report.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"
#include "kernels/measures/checks.hpp"

namespace skerry::cli {
namespace {

using harness::Measure;
using io::number_text;

constexpr std::string_view kDefaultMeasures =
    "n,min_dist,mean_nn,min_dist_hex,mean_nn_hex,largest_gap,close_pairs,l2_star";

/// Those that need nothing but the points.
std::vector<std::string> measure_names() {
  std::vector<std::string> names;
  for (const Measure& measure : harness::registry().measures) {
    if (measure.family == "points" && measure.check == nullptr) names.push_back(measure.name);
  }
  return names;
}

std::vector<const Measure*> choose_measures(const std::string& list) {
  const std::vector<std::string> known = measure_names();
  std::vector<const Measure*> chosen;
  for (const std::string& given : list == "all" ? known : io::split(list, ',')) {
    const std::string name(io::trimmed(given));
    if (std::ranges::count(known, name) == 0) throw Error(io::unknown_name("measure", name, known));
    const Measure* measure =
        &*std::ranges::find(harness::registry().measures, name, &Measure::name);
    if (std::ranges::count(chosen, measure) == 0) chosen.push_back(measure);
  }
  return chosen;
}

std::string list_measures() {
  return fmt::format("Measures: {}\nBy default: {}", fmt::join(measure_names(), ", "),
                     kDefaultMeasures);
}

void check_curves_path(const std::filesystem::path& path, const std::filesystem::path& table) {
  if (path == "-") return;
  constexpr std::array kOtherFormats{"npy", "npz",  "raw", "jpg", "jpeg", "gif",  "tif",  "tiff",
                                     "bmp", "webp", "eps", "ps",  "tex",  "html", "json", "xlsx"};
  if (std::ranges::count(kOtherFormats, extension_of(path)) > 0)
    throw Error(fmt::format(
        "curves are CSV, or a figure in svg, pdf or png, so '{}' is the wrong name for them",
        path.string()));
  if (!table.empty() && weakly_canonical(absolute(path)) == weakly_canonical(absolute(table)))
    throw Error(fmt::format("--curves and --out both name '{}'", path.string()));
}

/// A folder's files by name, less hidden ones; or else just `argument`.
std::vector<std::string> files_of(const std::string& argument) {
  if (std::error_code absent; argument == "-" || !std::filesystem::is_directory(argument, absent))
    return {argument};
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(argument)) {
    if (!entry.is_directory() && !entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path());
  }
  if (files.empty()) throw Error(fmt::format("the folder {} has no files", argument));
  std::ranges::sort(files);
  return files;
}

class Job {
 public:
  explicit Job(const Arguments& arguments)
      : arguments_(arguments),
        settings_(arguments.settings),
        measures_(
            choose_measures(settings_.text("measures").value_or(std::string(kDefaultMeasures)))),
        execution_(arguments.execution()),
        mean_(settings_.flag("mean")),
        report_(settings_.text("report")),
        curves_path_(settings_.text("curves")),
        draws_curves_(io::is_figure_format(extension_of(curves_path_.value_or("")))),
        wants_curves_(report_ || curves_path_) {
    if (arguments.list.empty()) throw Error("give one or more point files; - is standard input");
    if (std::ranges::count(arguments.list, "-") > 1)
      throw Error("standard input can be read only once");
    if ((report_ || draws_curves_) && !mean_ && arguments.list.size() > reports::kMostMethods) {
      throw Error(
          fmt::format("a report shows up to {} files side by side, as does a figure; a folder is "
                      "one method, and --mean takes them all as one",
                      reports::kMostMethods));
    }
    static_cast<void>(arguments.format({"csv"}));
    if (curves_path_) check_curves_path(*curves_path_, arguments.output());
    std::ranges::transform(arguments.list, std::back_inserter(groups_), files_of);
    require_positive("radius", settings_.number("radius").value_or(1));
    if (settings_.text("max-frequency")) {
      max_frequency_ = settings_.small_integer("max-frequency", 0);
      require_within("max-frequency", *max_frequency_, 1, kMaxFrequency);
    }
    if (settings_.text("box") == "auto") fit_box();
    domain_ = {settings_.box(), settings_.flag("torus")};
    require_measurable({}, domain_.box);
    measured_.distance = domain_.torus ? "torus" : "plane";
    for (const Measure* measure : measures_) measured_.measures.push_back(measure->name);
  }

  void run() {
    if (report_) io::make_folder(*report_);
    io::OutputFile out(arguments_.output());
    std::optional<io::OutputFile> curves_out;
    if (curves_path_) curves_out.emplace(*curves_path_);
    {
      io::Progress progress("measure", static_cast<double>(arguments_.list.size()));
      for (std::size_t n = 0; n < groups_.size(); ++n) {
        io::PointSets group;
        for (const std::string& path : groups_[n]) {
          io::PointSets sets = read(path);
          measure_sets(path, sets);
          if (wants_curves_) std::ranges::move(sets, std::back_inserter(group));
          progress.advance(1 / static_cast<double>(groups_[n].size()));
        }
        if (wants_curves_) add_curves(arguments_.list[n], std::move(group));
      }
    }
    if (mean_ && wants_curves_) {
      methods_.emplace_back(arguments_.list.size() > 1 ? "all files" : arguments_.list[0],
                            sets_to_average_, curve_options());
      add_curve_rows("", "", methods_[0]);
    }
    const std::string table = io::to_csv(mean_ ? mean_table(measured_) : set_table(measured_));
    if (curves_path_ && draws_curves_) {
      if (!io::plot(*curves_path_, extension_of(*curves_path_), reports::draw_curves(methods_)))
        throw Error(
            "gnuplot is not installed, so the curves cannot be drawn; give --curves a .csv");
    }
    out.write(table);
    out.commit();
    const std::string curves = io::to_csv(curves_);
    if (curves_out && !draws_curves_) {
      curves_out->write(curves);
      curves_out->commit();
    }
    if (!report_) return;
    const std::filesystem::path folder = *report_;
    io::write_file(folder / "measures.csv", table);
    io::write_file(folder / "curves.csv", curves);
    reports::write_point_report(methods_, figures_table(measured_, methods_), folder);
  }

 private:
  /// One box for all the files, so that their figures can be compared. They are kept, since a pipe
  /// cannot be read twice.
  void fit_box() {
    std::vector<Point> corners;
    std::vector<std::string> files;
    for (const auto& group : groups_) files.insert(files.end(), group.begin(), group.end());
    for (const std::string& path : files) {
      for (const std::vector<Point>& points : already_read_.emplace_back(io::read_points(path))) {
        if (points.empty()) continue;
        const Box bounds = bounding_box(points);
        corners.insert(corners.end(), {{bounds.x0, bounds.y0}, {bounds.x1, bounds.y1}});
      }
    }
    const Box box = bounding_box(corners);
    if (box.empty())
      throw Error("the points span no area, so --box auto has no box; give --box X0,Y0,X1,Y1");
    settings_.set("box", to_text(box));
    std::ranges::reverse(already_read_);
  }

  io::PointSets read(const std::string& path) {
    if (!already_read_.empty()) {
      io::PointSets sets = std::move(already_read_.back());
      already_read_.pop_back();
      return sets;
    }
    return io::read_points(path, [&](Point p) {
      if (domain_.box.encloses(p)) return;
      throw Error(fmt::format(
          "point {} is outside the box {}; give --box, or --box auto for the bounding box",
          to_text(p), to_text(domain_.box)));
    });
  }

  /// Each set is lent to its trial and taken back, so that none is copied.
  void measure_sets(const std::string& path, io::PointSets& sets) {
    // Many sets share the threads between them; one set has them all.
    const Execution each =
        sets.size() >= thread_count(execution_) ? Execution{1, execution_.target} : execution_;
    const std::size_t first = measured_.sets.size();
    measured_.sets.resize(first + sets.size());
    parallel_for(sets.size(), each.threads == 1 ? execution_ : Execution(), [&](std::size_t set) {
      harness::Trial trial(std::string(harness::kFileGenerator), settings_, 0, each);
      trial.measures_by_reference = true;
      trial.provide(harness::trial_points, std::move(sets[set]));
      reports::MeasuredSet& row = measured_.sets[first + set] = {path, set, {}};
      for (const Measure* measure : measures_) row.values.push_back(measure->compute(trial));
      sets[set] = trial.release(harness::trial_points);
    });
  }

  /// `sets` are the last that were measured.
  void add_curves(const std::string& path, io::PointSets sets) {
    std::size_t next = measured_.sets.size() - sets.size();
    const auto add_set = [&](const reports::MeanCurves& alone) {
      const reports::MeasuredSet& set = measured_.sets[next++];
      add_curve_rows(set.file, std::to_string(set.number), alone);
    };
    if (mean_) {
      std::ranges::move(sets, std::back_inserter(sets_to_average_));
    } else if (report_ || draws_curves_) {
      methods_.emplace_back(path, sets, curve_options(), add_set);
    } else {
      for (const std::vector<Point>& points : sets) add_set({path, {&points, 1}, curve_options()});
    }
  }

  [[nodiscard]] reports::CurveOptions curve_options() const {
    return {domain_, max_frequency_, execution_};
  }

  void add_curve_rows(const std::string& file, const std::string& set,
                      const reports::MeanCurves& means) {
    for (const reports::NamedCurve& curve : means.curves()) {
      for (const Point p : curve.points)
        curves_.rows.push_back(
            {file, set, std::string(curve.name), number_text(p.x), number_text(p.y)});
    }
  }

  const Arguments& arguments_;
  harness::Settings settings_;
  std::vector<const Measure*> measures_;
  Execution execution_;
  bool mean_;
  std::optional<std::string> report_;
  std::optional<std::string> curves_path_;
  bool draws_curves_;
  bool wants_curves_;
  /// The files of each argument.
  std::vector<std::vector<std::string>> groups_;
  std::optional<int> max_frequency_;
  Domain domain_;
  /// The next file is last.
  std::vector<io::PointSets> already_read_;

  io::PointSets sets_to_average_;
  reports::Measurements measured_;
  std::vector<reports::MeanCurves> methods_;
  io::Table curves_{{"file", "set", "curve", "x", "value"}};
};

int run(const Arguments& arguments) {
  Job(arguments).run();
  return kSuccess;
}

}  // namespace

Command measure_command() {
  return {"measure",
          "Measure point sets",
          {{"FILES", "...", "point files, or folders of them; - is standard input"},
           {"box", "X0,Y0,X1,Y1|auto",
            "that the points fill (default 0,0,1,1); auto is their bounding box"},
           {"torus", "", "distances wrap round the box"},
           {"radius", "R", "for close_pairs and packing"},
           {"measures", "A,B,...|all", "which to take, of those below"},
           {"mean", "", "one row: the means over all sets, with standard errors"},
           {"curves", "FILE",
            "also write radial power, anisotropy and pair correlation: CSV, svg, pdf or png"},
           {"max-frequency", "K", "of the spectrum behind them (default: 3 sqrt(n), up to 256)"},
           {"report", "DIR", "also write a page with pictures; each file or folder is a method"},
           {"threads", "N", "at most this many (default: all cores)"},
           {"target", "NAME", "reference, which is brute force, or an instruction set"},
           {"out", "FILE", "where to write (default: standard output)"},
           {"format", "NAME", "csv"}},
          run,
          list_measures};
}

}  // namespace skerry::cli

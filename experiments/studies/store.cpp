#include "experiments/studies/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/build_info.hpp"
#include "experiments/io/gnuplot.hpp"
#include "experiments/io/latex.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "experiments/reports/curve_figure.hpp"
#include "experiments/studies/figures.hpp"
#include "experiments/studies/page.hpp"
#include "experiments/studies/shards.hpp"

namespace skerry::studies {
namespace {

using harness::MeasureKind;

std::string path_of(const Study& study, const std::filesystem::path& folder,
                    std::string_view ending) {
  return folder / file_name(study, ending);
}

Results read_tables(const Study& study, const std::filesystem::path& folder) {
  const bool timed = list_units(study).back().timing;
  return {io::read_csv(path_of(study, folder, "raw.csv")),
          io::read_csv(path_of(study, folder, "results.csv")),
          timed ? io::read_csv(path_of(study, folder, "timings.csv")) : io::Table()};
}

std::string manifest_text(const Study& study, const Execution& execution) {
  const BuildInfo& build = build_info();
  const nlohmann::ordered_json manifest = {{"format", 1},
                                           {"study", study.name},
                                           {"edition", study.edition},
                                           {"revision", study.revision},
                                           {"version", build.version},
                                           {"commit", build.commit},
                                           {"compiler", build.compiler},
                                           {"cpu", cpu_name()},
                                           {"target", execution.target.name()}};
  return manifest.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

/// Whether a column may differ in its last digits: a real measure, or any standard error.
bool is_inexact(const Study& study, const std::string& column, bool is_summary) {
  return std::ranges::any_of(study.cases, [&](const Case& each) {
    return std::ranges::any_of(each.measures, [&](const Measure* measure) {
      return (column == measure->name && measure->kind == MeasureKind::real) ||
             (is_summary && column == measure->name + "_se");
    });
  });
}

bool same_cell(const std::string& stored, const std::string& fresh, bool inexact) {
  const std::optional<double> a = io::parse_number(stored);
  const std::optional<double> b = io::parse_number(fresh);
  if (!a || !b) return stored == fresh;
  // The floor is for numbers that are zero but for rounding.
  return std::abs(*a - *b) <= (inexact ? 1e-9 * std::abs(*b) + 1e-15 : 0);
}

/// A manifest's edition or revision. The first of each had no number. None if there is no manifest.
std::optional<int> stored_number(const Study& study, const std::filesystem::path& folder,
                                 const char* key) {
  const std::string path = path_of(study, folder, "manifest.json");
  if (std::error_code absent; !std::filesystem::exists(path, absent)) return std::nullopt;
  const auto manifest = nlohmann::json::parse(io::read_bytes(path), nullptr, false);
  if (!manifest.is_object()) return std::nullopt;
  if (!manifest.contains(key)) return 1;
  return manifest[key].is_number_integer() ? std::optional(manifest[key].get<int>()) : std::nullopt;
}

Study at_first_revision(Study study) {
  study.revision = 1;
  for (auto& section : study.sections) {
    if (auto* table = std::get_if<TableSection>(&section))
      std::erase(table->row_keys, kDistanceKey);
    if (auto* plot = std::get_if<PlotSection>(&section); plot != nullptr && !plot->has_own_title)
      plot->title = "Plot";
  }
  return study;
}

/// The rows and columns of `fresh` that an earlier edition had.
io::Table earlier_part(const io::Table& fresh, const io::Table& stored) {
  io::Table part;
  part.rows.resize(std::min(fresh.rows.size(), stored.rows.size()));
  for (const std::string& name : stored.header) {
    const std::optional<std::size_t> column = fresh.find_column(name);
    if (!column) continue;
    part.header.push_back(name);
    for (std::size_t row = 0; row < part.rows.size(); ++row)
      part.rows[row].push_back(fresh.rows[row][*column]);
  }
  return part;
}

void compare_tables(const Study& study, const io::Table& stored, const io::Table& fresh,
                    const std::string& path, bool is_summary,
                    std::vector<std::string>& differences) {
  if (stored.header != fresh.header || stored.rows.size() != fresh.rows.size()) {
    differences.push_back(
        fmt::format("{}: its columns or its number of rows are not the study's", path));
    return;
  }
  for (std::size_t column = 0; column < fresh.header.size(); ++column) {
    const bool inexact = is_inexact(study, fresh.header[column], is_summary);
    for (std::size_t row = 0; row < fresh.rows.size(); ++row) {
      if (same_cell(stored.rows[row][column], fresh.rows[row][column], inexact)) continue;
      differences.push_back(fmt::format("{}:{}: {} is '{}', but regenerates as '{}'", path,
                                        stored.lines[row], fresh.header[column],
                                        stored.rows[row][column], fresh.rows[row][column]));
      break;
    }
  }
}

}  // namespace

Results write_tables(const Study& study, const Results& results,
                     const std::filesystem::path& folder, const Execution& execution) {
  io::write_file(path_of(study, folder, "raw.csv"), io::to_csv(results.raw));
  io::write_file(path_of(study, folder, "results.csv"), io::to_csv(results.summary));
  if (results.timings.rows.empty()) {
    // An earlier version's times must not pass for this one's.
    std::filesystem::remove(path_of(study, folder, "timings.csv"));
  } else {
    io::write_file(path_of(study, folder, "timings.csv"), io::to_csv(results.timings));
  }
  io::write_file(path_of(study, folder, "manifest.json"), manifest_text(study, execution));
  return read_tables(study, folder);
}

bool write_page(const Study& study, const Results& results, const std::filesystem::path& folder,
                const Execution& execution) {
  io::write_file(path_of(study, folder, "results.md"), page_text(study, results));
  std::vector<std::string> formats{"png"};
  std::ranges::copy_if(study.exports, std::back_inserter(formats), io::is_figure_format);
  bool drawn = true;
  const auto draw = [&](const std::string& name, const Drawing& drawing) {
    for (const std::string& format : formats)
      drawn = drawn &&
              io::plot(path_of(study, folder, fmt::format("{}.{}", name, format)), format, drawing);
  };
  int tables = 0;
  for (const auto& section : study.sections) {
    const auto* table = std::get_if<TableSection>(&section);
    if (table != nullptr && std::ranges::count(study.exports, "tex") > 0) {
      io::write_file(path_of(study, folder, fmt::format("table-{}.tex", ++tables)),
                     io::to_latex(shown_table(study, results, *table), table->row_keys.size()));
    }
    if (const auto* curves = std::get_if<CurvesSection>(&section)) {
      const std::vector<reports::MeanCurves> means = mean_curves(study, *curves, execution);
      io::write_file(path_of(study, folder, curves->name + "-values.csv"),
                     io::to_csv(curves_table(*curves, means)));
      draw(curves->name, reports::draw_curves(means, curves->curves));
    }
    if (!drawn) continue;
    if (const auto* plot = std::get_if<PlotSection>(&section))
      draw(plot->name, draw_plot(study, results, *plot));
    if (const auto* sheet = std::get_if<SheetSection>(&section))
      draw(sheet->name, draw_sheet(study, *sheet, execution));
    if (const auto* strip = std::get_if<StripSection>(&section))
      draw(strip->name, draw_strip(study, *strip, execution));
  }
  return drawn;
}

std::vector<std::string> verify(const Study& current, const std::filesystem::path& folder,
                                const Execution& execution) {
  const Study study =
      stored_number(current, folder, "revision") == 1 ? at_first_revision(current) : current;
  const Results stored = read_tables(study, folder);
  Results fresh = tabulate(study, measure_untimed(study, execution));
  const bool is_earlier =
      stored_number(study, folder, "edition").value_or(study.edition) < study.edition;
  if (is_earlier) {
    fresh.raw = earlier_part(fresh.raw, stored.raw);
    fresh.summary = earlier_part(fresh.summary, stored.summary);
  }
  std::vector<std::string> differences;
  compare_tables(study, stored.raw, fresh.raw, path_of(study, folder, "raw.csv"), false,
                 differences);
  compare_tables(study, stored.summary, fresh.summary, path_of(study, folder, "results.csv"), true,
                 differences);
  if (is_earlier || !differences.empty()) return differences;

  const std::string page_path = path_of(study, folder, "results.md");
  std::string page = io::read_bytes(page_path);
  std::erase(page, '\r');
  if (page != page_text(study, stored))
    differences.push_back(page_path + ": it is not the page that its CSVs give");
  return differences;
}

}  // namespace skerry::studies

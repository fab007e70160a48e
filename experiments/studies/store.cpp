#include "experiments/studies/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "experiments/build_info.hpp"
#include "experiments/io/gnuplot.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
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

/// Whether the folder's manifest is of an earlier edition. The first had no number.
bool is_earlier_edition(const Study& study, const std::filesystem::path& folder) {
  const std::string path = path_of(study, folder, "manifest.json");
  if (std::error_code absent; study.edition == 1 || !std::filesystem::exists(path, absent))
    return false;
  const auto manifest = nlohmann::json::parse(io::read_bytes(path), nullptr, false);
  return manifest.is_object() &&
         (!manifest.contains("edition") || manifest["edition"] < study.edition);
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
  const auto draw = [&](const std::string& name, const Drawing& drawing) {
    return io::plot_png(path_of(study, folder, name + ".png"), drawing);
  };
  return std::ranges::all_of(study.sections, [&](const auto& section) {
    if (const auto* plot = std::get_if<PlotSection>(&section))
      return draw(plot->name, draw_plot(study, results, *plot));
    if (const auto* sheet = std::get_if<SheetSection>(&section))
      return draw(sheet->name, draw_sheet(study, *sheet, execution));
    if (const auto* strip = std::get_if<StripSection>(&section))
      return draw(strip->name, draw_strip(study, *strip, execution));
    return true;
  });
}

std::vector<std::string> verify(const Study& study, const std::filesystem::path& folder,
                                const Execution& execution) {
  const Results stored = read_tables(study, folder);
  Results fresh = tabulate(study, measure_untimed(study, execution));
  const bool is_earlier = is_earlier_edition(study, folder);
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

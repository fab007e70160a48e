#pragma once

// A study, as read from its file and checked. docs/studies.md describes the file.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "experiments/measures/point_family.hpp"

namespace skerry::studies {

using harness::Measure;
using harness::Settings;

/// Rises when the same study gives another page or other figures. Results record theirs, and are
/// verified as of it.
inline constexpr int kRevision = 2;

/// A key that follows from the others, and is in no CSV: "plane" or "torus" for a point set.
inline constexpr std::string_view kDistanceKey = "distance";

/// One generator with one value of each parameter. It is run once for each seed.
struct Case {
  /// `run`, `label` and `generator`, then the parameters: the case's cells in the CSVs.
  Settings keys;
  std::vector<std::uint32_t> seeds;
  std::vector<const Measure*> measures;

  [[nodiscard]] std::string key(std::string_view name) const {
    if (name == kDistanceKey && generator().family == "points")
      return harness::measured_on_torus(keys) ? "torus" : "plane";
    return keys.text(name).value_or("");
  }

  [[nodiscard]] const harness::Generator& generator() const {
    return *std::ranges::find(harness::registry().generators, keys.text("generator").value_or(""),
                              &harness::Generator::name);
  }

  /// Its values of some keys, such as "priority, rounds 2".
  [[nodiscard]] std::string title(const std::vector<std::string>& names) const {
    std::string text;
    for (const std::string& name : names) {
      if (key(name).empty()) continue;
      const bool speaks_for_itself = name == "label" || name == kDistanceKey;
      text += (text.empty() ? "" : ", ") + (speaks_for_itself ? key(name) : name + ' ' + key(name));
    }
    return text;
  }
};

/// A column of the summary, scaled for show.
struct Quantity {
  std::string column;
  std::string title{};
  double times = 1;
  /// The value to divide by.
  std::optional<std::size_t> over{};
  bool percent = false;
  /// After the point. By default, as many as the standard error warrants.
  std::optional<int> digits{};
  /// Show the 95 % confidence interval instead of the standard error.
  bool interval = false;
};

/// A number that the page's text can name: measured in one case, or cited.
struct Value {
  std::string name;
  Quantity quantity;
  std::optional<std::size_t> case_number{};
  /// In the quantity's units. With no case, it is the value.
  std::optional<double> published{};
  std::string source{};
};

struct Section {
  std::string title;
  /// Markdown, with {name} for a value.
  std::string text;
  std::vector<std::size_t> cases;
};

struct TableSection : Section {
  std::vector<std::string> row_keys{};
  /// If not empty, this key's values are the columns, of the one quantity.
  std::string across{};
  std::vector<Quantity> columns{};
};

/// Quantities against a parameter.
struct PlotSection : Section {
  std::string name{};
  std::string x{};
  std::vector<Quantity> y{};
  /// A line for each value of these keys.
  std::vector<std::string> series{};
  bool has_own_title = false;
  std::string y_title{};
  bool log_x = false;
  bool log_y = false;
  /// Values to draw across the plot.
  std::vector<std::size_t> levels{};
};

/// Pictures of each case's first seed.
struct SheetSection : Section {
  std::string name{};
  std::vector<std::string> caption_keys{};
};

/// Each case's curves, averaged over its seeds.
struct CurvesSection : Section {
  std::string name{};
  std::vector<std::string> caption_keys{};
  /// Places in reports::kCurveKinds.
  std::vector<std::size_t> curves{};
};

/// A picture of each case's raster, at its first seed.
struct StripSection : Section {
  std::string name{};
  std::vector<std::string> caption_keys{};
};

struct Study {
  std::string name;
  std::string title;
  std::string question;
  /// Markdown, with {name} for a value.
  std::string answer;
  /// Takes seconds, so CI verifies it.
  bool quick = false;
  /// Rises when runs or measures are added after the old ones, whose stored results still verify.
  int edition = 1;
  int revision = kRevision;
  /// The formats to write as well: "tex" for tables, and "svg" and "pdf" for figures.
  std::vector<std::string> exports;
  /// What to give `skerry study` to make it again.
  std::string argument;
  std::string options;
  /// Where the paths in it start from.
  std::string folder;
  std::vector<Case> cases;
  std::vector<Value> values;
  std::vector<std::variant<TableSection, PlotSection, SheetSection, StripSection, CurvesSection>>
      sections;

  [[nodiscard]] harness::Trial trial(const Case& which, std::uint32_t seed,
                                     const Execution& execution) const {
    Settings settings = which.keys;
    if (!folder.empty()) settings.set("folder", folder);
    harness::Trial made(which.key("generator"), settings, seed, execution);
    made.keeps_zero_nyquist = revision == 1;
    return made;
  }
};

/// What the command line changes in any study.
struct Overrides {
  /// Added to every seed.
  std::int64_t seed = 0;
  /// For the runs that name none.
  std::optional<std::string> hash{};
};

/// Throws Error, with `path` and the line, for anything that would stop the study later.
Study parse_study(std::string_view text, const std::string& path, const Overrides& overrides = {});

/// A built-in study by its name, or the path of a .toml file.
Study load_study(const std::string& argument, const Overrides& overrides = {});

}  // namespace skerry::studies

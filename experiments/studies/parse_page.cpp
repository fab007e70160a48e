#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>

#include "experiments/io/text.hpp"
#include "experiments/reports/mean_curves.hpp"
#include "experiments/studies/parse.hpp"
#include "experiments/studies/results.hpp"

namespace skerry::studies {
namespace {

using Cases = std::vector<std::size_t>;

constexpr std::size_t kMostPictures = 32;

bool is_plain_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  });
}

bool makes_points(const harness::Generator& generator) { return generator.family == "points"; }

class PageParser {
 public:
  explicit PageParser(Study& study) : study_(study) {}

  void parse(const Fields& root) {
    for (const toml::node* node : root.list("value"))
      study_.values.push_back(value(Fields(*node, "a value")));
    study_.answer = text(root, "answer");

    // Inline tables can share a line, so the column counts too.
    std::map<toml::source_position, decltype(study_.sections)::value_type> by_place;
    for (const toml::node* node : root.list("table"))
      by_place[node->source().begin] = table(Fields(*node, "a table"));
    if (by_place.empty()) by_place[{}] = table(Fields(toml::table(), "a table"));
    for (const toml::node* node : root.list("plot"))
      by_place[node->source().begin] = plot(Fields(*node, "a plot"));
    for (const toml::node* node : root.list("sheet"))
      by_place[node->source().begin] = sheet(Fields(*node, "a sheet"));
    for (const toml::node* node : root.list("strip"))
      by_place[node->source().begin] = strip(Fields(*node, "a strip"));
    for (const toml::node* node : root.list("curves"))
      by_place[node->source().begin] = curves(Fields(*node, "a figure of curves"));
    for (auto& [place, section] : by_place) study_.sections.push_back(std::move(section));
  }

 private:
  [[nodiscard]] std::vector<std::string> value_names() const {
    std::vector<std::string> names;
    for (const Value& value : study_.values) names.push_back(value.name);
    return names;
  }

  [[nodiscard]] std::string text(const Fields& fields, const char* key) const {
    std::string markdown = fields.text(key).value_or("");
    const std::vector<std::string> names = value_names();
    fill_in(markdown, [&](const std::string& name) {
      if (std::ranges::count(names, name) == 0)
        fail_at(fields.near(key), io::unknown_name("value", name, names));
      return name;
    });
    return markdown;
  }

  /// The cases that `where` picks; all if there is none.
  [[nodiscard]] Cases select(const Fields& fields) const {
    Cases cases = all_cases(study_);
    if (fields.find("where") == nullptr) return cases;
    const Fields where(fields.near("where"), "`where`");
    where.allow(key_columns(study_, cases));
    for (const std::string& key : where.keys()) {
      const std::vector<std::string> present = values_of(study_, cases, key);
      const std::vector<std::string> wanted = axis_values(where.near(key), key);
      for (const std::string& value : wanted) {
        if (std::ranges::count(present, value) == 0)
          fail_at(where.near(key), io::unknown_name(key, value, present));
      }
      std::erase_if(cases, [&](std::size_t n) {
        return std::ranges::count(wanted, study_.cases[n].key(key)) == 0;
      });
    }
    return cases;
  }

  /// The keys that tell `cases` apart.
  [[nodiscard]] std::vector<std::string> varying_keys(const Cases& cases,
                                                      std::string_view except) const {
    const auto tell_apart = [&](std::vector<std::string> keys) {
      keys.emplace_back(except);
      return group_by(study_, cases, keys).size() == cases.size();
    };
    std::vector<std::string> keys = key_columns(study_, cases);
    std::erase_if(keys, [&](const std::string& key) {
      return key == except || key == "run" || key == "generator" ||
             values_of(study_, cases, key).size() == 1;
    });
    // A key that some generators lack, and the rest agree on, seldom adds anything to the label.
    std::vector<std::string> fewer = keys;
    std::erase_if(fewer, [&](const std::string& key) {
      const std::vector<std::string> values = values_of(study_, cases, key);
      return values.size() == 2 && std::ranges::count(values, "") == 1;
    });
    if (tell_apart(fewer)) return fewer;
    if (!tell_apart(keys)) keys.insert(keys.begin(), "run");
    return keys;
  }

  [[nodiscard]] std::vector<std::string> keys(const Fields& fields, const char* key,
                                              const Cases& cases, std::string_view except) const {
    if (fields.find(key) == nullptr) return varying_keys(cases, except);
    std::vector<std::string> chosen;
    for (const toml::node* node : fields.list(key)) chosen.push_back(one_key(*node, cases));
    return chosen;
  }

  /// Adds the distance to `keys` if the cases differ in it, and `torus` is not there to say how.
  void show_distance(const Cases& cases, std::vector<std::string>& keys,
                     std::string_view also_shown = "") const {
    const std::vector<std::string> used = values_of(study_, cases, kDistanceKey);
    if (std::ssize(used) - std::ranges::count(used, "") < 2) return;
    const bool torus_says_it = (also_shown == "torus" || std::ranges::count(keys, "torus") > 0) &&
                               std::ranges::none_of(cases, [&](std::size_t n) {
                                 return study_.cases[n].key("tileable") == "true";
                               });
    if (!torus_says_it) keys.emplace_back(kDistanceKey);
  }

  /// The label, and the keys that tell apart the cases that share one.
  [[nodiscard]] std::vector<std::string> caption_keys(const Cases& cases) const {
    std::vector<std::string> keys{"label"};
    for (const Cases& group : group_by(study_, cases, std::vector<std::string>{"label"})) {
      for (const std::string& key : varying_keys(group, "")) {
        if (std::ranges::count(keys, key) == 0) keys.push_back(key);
      }
    }
    return keys;
  }

  [[nodiscard]] std::string one_key(const toml::node& node, const Cases& cases) const {
    const std::vector<std::string> known = key_columns(study_, cases);
    return known[choose_name(node, "parameter", known)];
  }

  [[nodiscard]] Quantity scaling(const Fields& fields, const std::string& column) const {
    Quantity result{column, fields.text("title").value_or(column),
                    fields.number("times").value_or(1)};
    if (const toml::node* over = fields.find("over"))
      result.over = choose_name(*over, "value", value_names());
    result.percent = fields.flag("percent");
    result.interval = fields.flag("interval");
    if (const std::optional<double> digits = fields.number("digits")) {
      if (*digits < 0 || *digits > 17 || *digits != std::floor(*digits))
        fail_at(fields.near("digits"), "digits must be in 0..17");
      result.digits = static_cast<int>(*digits);
    }
    return result;
  }

  [[nodiscard]] std::string column(const toml::node& node, const Cases& cases) const {
    const std::vector<std::string> known = shown_columns(study_, cases);
    return known[choose_name(node, "measure", known)];
  }

  /// Each is a measure's name, or a table that also says how to show it.
  [[nodiscard]] std::vector<Quantity> quantities(const Fields& fields, const char* key,
                                                 const Cases& cases) const {
    std::vector<Quantity> result;
    for (const toml::node* node : fields.list(key)) {
      if (node->is_table()) {
        const Fields own(*node, "a column");
        own.allow({"of", "title", "times", "over", "percent", "digits", "interval"});
        result.push_back(scaling(own, column(own.required("of"), cases)));
      } else {
        result.push_back({column(*node, cases), column(*node, cases)});
      }
    }
    return result;
  }

  [[nodiscard]] Value value(const Fields& fields) const {
    fields.allow({"name", "of", "where", "title", "times", "over", "percent", "digits", "interval",
                  "published", "source"});
    Value result{fields.required_text("name"),
                 {},
                 {},
                 fields.number("published"),
                 fields.text("source").value_or("")};
    if (!is_plain_name(result.name) || std::ranges::count(value_names(), result.name) > 0) {
      fail_at(fields.near("name"), "a value needs a name of its own, of letters, digits, _ and -");
    }
    if (result.published && fields.find("of") == nullptr) {
      result.quantity = scaling(fields, result.name);
      return result;
    }
    const Cases cases = select(fields);
    if (cases.size() != 1) {
      fail_at(fields.near("where"),
              fmt::format("a value is of one case, but `where` leaves {}, which differ in: {}",
                          cases.size(), fmt::join(varying_keys(cases, ""), ", ")));
    }
    result.case_number = cases[0];
    result.quantity = scaling(fields, column(fields.required("of"), cases));
    return result;
  }

  [[nodiscard]] Section section(const Fields& fields, const char* default_title) const {
    return {fields.text("title").value_or(default_title), text(fields, "text"), select(fields)};
  }

  /// Fails if two cases would land in the same place.
  void require_distinct(const Fields& fields, const char* at, const Cases& cases,
                        std::vector<std::string> by, const std::string& and_by) const {
    by.push_back(and_by);
    for (const Cases& group : group_by(study_, cases, by)) {
      if (group.size() == 1) continue;
      fail_at(fields.near(at),
              fmt::format("`{}` does not tell the cases apart; narrow `where`, or add: {}", at,
                          fmt::join(varying_keys(group, ""), ", ")));
    }
  }

  [[nodiscard]] TableSection table(const Fields& fields) const {
    fields.allow({"title", "text", "where", "rows", "across", "columns"});
    TableSection result{section(fields, "Results")};
    if (const toml::node* across = fields.find("across"))
      result.across = one_key(*across, result.cases);
    result.row_keys = keys(fields, "rows", result.cases, result.across);
    if (result.row_keys.empty()) result.row_keys = {"label"};
    result.columns = quantities(fields, "columns", result.cases);
    if (result.columns.empty()) {
      for (const std::string& name : shown_columns(study_, result.cases))
        result.columns.push_back({name, name});
    }
    if (!result.across.empty() && result.columns.size() != 1)
      fail_at(fields.near("across"), "a table with `across` has one of `columns`");
    require_distinct(fields, "rows", result.cases, result.row_keys, result.across);
    show_distance(result.cases, result.row_keys, result.across);
    return result;
  }

  /// It is part of a file's name.
  std::string figure_name(const Fields& fields, const char* fallback) {
    std::string name = fields.text("name").value_or(fallback);
    if (!is_plain_name(name) || !figure_names_.insert(name).second) {
      fail_at(fields.near("name"), "a figure needs a name of its own, of letters, digits, _ and -");
    }
    return name;
  }

  PlotSection plot(const Fields& fields) {
    fields.allow({"name", "title", "text", "where", "x", "y", "series", "y_title", "log_x", "log_y",
                  "levels"});
    PlotSection result{section(fields, "")};
    result.name = figure_name(fields, "plot");
    result.x = one_key(fields.required("x"), result.cases);
    result.y = quantities(fields, "y", result.cases);
    if (result.y.empty()) fail_at(fields.near("y"), "a plot needs `y`");
    result.series = keys(fields, "series", result.cases, result.x);
    require_distinct(fields, "series", result.cases, result.series, result.x);
    show_distance(result.cases, result.series, result.x);
    std::vector<std::string> titles;
    std::ranges::transform(result.y, std::back_inserter(titles), &Quantity::title);
    result.y_title = fields.text("y_title").value_or(fmt::format("{}", fmt::join(titles, ", ")));
    result.has_own_title = fields.find("title") != nullptr;
    if (!result.has_own_title)
      result.title = fmt::format("{} by {}", fmt::join(titles, ", "), key_title(result.x));
    result.log_x = fields.flag("log_x");
    result.log_y = fields.flag("log_y");
    for (const toml::node* node : fields.list("levels"))
      result.levels.push_back(choose_name(*node, "value", value_names()));
    return result;
  }

  /// Fails unless `cases` are few, and each one's generator is `drawable`.
  void require_pictures(const Fields& fields, const Cases& cases, const char* figure,
                        const char* kinds, bool (*drawable)(const harness::Generator&)) const {
    const auto generator = [&](std::size_t n) -> const harness::Generator& {
      return study_.cases[n].generator();
    };
    if (cases.size() <= kMostPictures && std::ranges::all_of(cases, drawable, generator)) return;
    fail_at(fields.near("where"),
            fmt::format("a {} shows up to {} cases, all {}; narrow it with `where`", figure,
                        kMostPictures, kinds));
  }

  SheetSection sheet(const Fields& fields) {
    fields.allow({"name", "title", "text", "where"});
    SheetSection result{section(fields, "Pictures")};
    result.name = figure_name(fields, "sheet");
    require_pictures(fields, result.cases, "sheet", "point sets", makes_points);
    result.caption_keys = caption_keys(result.cases);
    return result;
  }

  CurvesSection curves(const Fields& fields) {
    fields.allow({"name", "title", "text", "where", "y"});
    CurvesSection result{section(fields, "Mean curves")};
    result.name = figure_name(fields, "curves");
    require_pictures(fields, result.cases, "figure of curves", "point sets", makes_points);
    result.caption_keys = caption_keys(result.cases);
    show_distance(result.cases, result.caption_keys);
    std::vector<std::string> known;
    known.reserve(reports::kCurveKinds.size());
    for (const reports::CurveKind& kind : reports::kCurveKinds) known.emplace_back(kind.name);
    for (const toml::node* node : fields.list("y"))
      result.curves.push_back(choose_name(*node, "curve", known));
    // Radial power and pair correlation.
    if (result.curves.empty()) result.curves = {0, 2};
    return result;
  }

  StripSection strip(const Fields& fields) {
    fields.allow({"name", "title", "text", "where"});
    StripSection result{section(fields, "Pictures")};
    result.name = figure_name(fields, "strip");
    result.caption_keys = varying_keys(result.cases, "");
    require_pictures(fields, result.cases, "strip", "noise or coast",
                     [](const harness::Generator& each) { return each.picture != nullptr; });
    return result;
  }

  Study& study_;
  std::set<std::string> figure_names_;
};

}  // namespace

void parse_page(const Fields& root, Study& study) { PageParser(study).parse(root); }

}  // namespace skerry::studies

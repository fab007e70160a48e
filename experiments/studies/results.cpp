#include "experiments/studies/results.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "experiments/io/text.hpp"
#include "experiments/measures/statistics.hpp"
#include "kernels/core/limits.hpp"

namespace skerry::studies {
namespace {

using harness::MeasureKind;

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

/// A table whose columns come into being as its cells are set.
class Builder {
 public:
  explicit Builder(const std::vector<std::string>& keys) : table_{{"case"}} {
    table_.header.insert(table_.header.end(), keys.begin(), keys.end());
  }

  void start_row(const Study& study, std::size_t case_number) {
    table_.rows.push_back({std::to_string(case_number)});
    for (const auto& [key, text] : study.cases[case_number].keys.entries()) set(key, text);
  }

  void set(const std::string& column, const std::string& text) {
    add_once(table_.header, column);
    table_.rows.back().resize(table_.header.size());
    table_.rows.back()[table_.find_column(column).value_or(0)] = text;
  }

  io::Table done() {
    for (auto& row : table_.rows) row.resize(table_.header.size());
    return std::move(table_);
  }

 private:
  io::Table table_;
};

io::Table summarise(const Study& study, const io::Table& raw,
                    const std::vector<std::string>& keys) {
  Builder summary(keys);
  std::size_t first_row = 0;
  for (std::size_t number = 0; number < study.cases.size(); ++number) {
    const Case& summed = study.cases[number];
    summary.start_row(study, number);
    summary.set("seeds", std::to_string(summed.seeds.size()));
    for (const Measure* measure : summed.measures) {
      if (measure->kind == MeasureKind::timing) continue;
      std::vector<double> samples(summed.seeds.size());
      for (std::size_t n = 0; n < samples.size(); ++n)
        samples[n] = raw.number(first_row + n, measure->name);
      const harness::Summary found = harness::summarise(samples);
      summary.set(measure->name, io::number_text(found.mean));
      summary.set(measure->name + "_se", io::number_text(found.standard_error));
      if (found.count > 0 && found.count < samples.size())
        summary.set(measure->name + "_seeds", std::to_string(found.count));
      if (measure->kind == MeasureKind::exact_with_max)
        summary.set(measure->name + "_max", io::number_text(found.max));
    }
    first_row += summed.seeds.size();
  }
  return summary.done();
}

}  // namespace

std::vector<Unit> list_units(const Study& study) {
  std::vector<Unit> units;
  for (std::size_t number = 0; number < study.cases.size(); ++number) {
    for (const std::uint32_t seed : study.cases[number].seeds)
      units.push_back({number, seed, false});
  }
  for (std::size_t number = 0; number < study.cases.size(); ++number) {
    const Unit timing{number, study.cases[number].seeds[0], true};
    if (!measures_of(study, timing).empty()) units.push_back(timing);
  }
  return units;
}

std::vector<const Measure*> measures_of(const Study& study, const Unit& unit) {
  std::vector<const Measure*> measures = study.cases[unit.case_number].measures;
  std::erase_if(measures,
                [&](const Measure* m) { return (m->kind == MeasureKind::timing) != unit.timing; });
  return measures;
}

void require_room_for_tables(const Study& study) {
  const std::vector<std::size_t> all = all_cases(study);
  // With `case` and `seed`.
  const std::size_t columns = 2 + key_columns(study, all).size() + shown_columns(study, all).size();
  std::size_t rows = 0;
  for (const Case& each : study.cases) rows += each.seeds.size();
  // The raw table is held twice, as made and as stored, and each row has some bookkeeping.
  const std::size_t row_bytes = 2 * columns * sizeof(std::string) + 128;
  require_memory("the table of " + std::to_string(rows) + " cases times seeds",
                 static_cast<double>(rows * row_bytes));
}

std::vector<std::size_t> all_cases(const Study& study) {
  std::vector<std::size_t> all(study.cases.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Results tabulate(const Study& study, const Outcomes& outcomes) {
  const std::vector<std::string> keys = key_columns(study, all_cases(study));
  Builder raw(keys);
  Builder timings(keys);
  const std::vector<Unit> units = list_units(study);
  for (std::size_t n = 0; n < units.size(); ++n) {
    Builder& table = units[n].timing ? timings : raw;
    table.start_row(study, units[n].case_number);
    if (!units[n].timing) table.set("seed", std::to_string(units[n].seed));
    const std::vector<const Measure*> measures = measures_of(study, units[n]);
    for (std::size_t m = 0; m < measures.size(); ++m) table.set(measures[m]->name, outcomes[n][m]);
  }
  Results results{raw.done(), {}, timings.done()};
  results.summary = summarise(study, results.raw, keys);
  return results;
}

std::vector<std::string> key_columns(const Study& study, std::span<const std::size_t> cases) {
  std::vector<std::string> keys;
  for (const std::size_t n : cases) {
    for (const auto& entry : study.cases[n].keys.entries()) add_once(keys, entry.first);
  }
  return keys;
}

std::vector<std::string> shown_columns(const Study& study, std::span<const std::size_t> cases) {
  std::vector<std::string> columns;
  for (const std::size_t n : cases) {
    for (const Measure* measure : study.cases[n].measures) {
      add_once(columns, measure->name);
      if (measure->kind == MeasureKind::exact_with_max) add_once(columns, measure->name + "_max");
    }
  }
  return columns;
}

std::vector<std::string> values_of(const Study& study, std::span<const std::size_t> cases,
                                   std::string_view key) {
  std::vector<std::string> values;
  for (const auto& group : group_by(study, cases, std::vector{std::string(key)})) {
    values.push_back(study.cases[group[0]].key(key));
  }
  return values;
}

std::vector<std::vector<std::size_t>> group_by(const Study& study,
                                               std::span<const std::size_t> cases,
                                               std::span<const std::string> keys) {
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::vector<std::string>, std::size_t> group_of;
  for (const std::size_t n : cases) {
    std::vector<std::string> values;
    for (const std::string& key : keys) values.push_back(study.cases[n].key(key));
    const auto [at, is_new] = group_of.emplace(values, groups.size());
    if (is_new) groups.emplace_back();
    groups[at->second].push_back(n);
  }
  return groups;
}

std::string fill_in(std::string_view text,
                    const std::function<std::string(const std::string&)>& value) {
  std::string filled;
  while (!text.empty()) {
    if (text.starts_with("{{")) {
      filled += '{';
      text.remove_prefix(2);
    } else if (const std::size_t close = text[0] == '{' ? text.find('}') : 0;
               close != 0 && close != std::string_view::npos) {
      filled += value(std::string(text.substr(1, close - 1)));
      text.remove_prefix(close + 1);
    } else {
      filled += text[0];
      text.remove_prefix(1);
    }
  }
  return filled;
}

Estimate estimate(const Study& study, const Results& results, const Quantity& quantity,
                  std::size_t case_number) {
  Estimate found{results.summary.number(case_number, quantity.column),
                 results.summary.number(case_number, quantity.column + "_se")};
  for (std::size_t row = 0;
       row < results.timings.rows.size() && results.timings.find_column(quantity.column); ++row) {
    if (results.timings.rows[row][0] == std::to_string(case_number))
      found.mean = results.timings.number(row, quantity.column);
  }
  if (quantity.over) {
    // The two are taken as independent, which overstates the error if they share seeds.
    const Value& divisor = study.values[*quantity.over];
    const Estimate below = estimate(study, results, divisor);
    const double ratio = found.mean / below.mean;
    const double scale = divisor.quantity.percent ? 100 : 1;
    const bool is_itself =
        divisor.case_number == case_number && divisor.quantity.column == quantity.column;
    found = {ratio * scale,
             is_itself ? 0 : std::hypot(found.error, ratio * below.error) / below.mean * scale};
  }
  const double scale = quantity.times * (quantity.percent ? 100 : 1);
  const double defined = results.summary.number(case_number, quantity.column + "_seeds");
  return {found.mean * scale, std::abs(found.error * scale),
          std::isnan(defined) ? results.summary.number(case_number, "seeds") : defined};
}

Estimate estimate(const Study& study, const Results& results, const Value& value) {
  if (value.case_number) return estimate(study, results, value.quantity, *value.case_number);
  return {value.published.value_or(0), 0};
}

}  // namespace skerry::studies

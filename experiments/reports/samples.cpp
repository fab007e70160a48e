#include "experiments/reports/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "experiments/io/csv.hpp"
#include "experiments/io/text.hpp"
#include "skerry/error.hpp"

namespace skerry::reports {
namespace {

/// A row of CSV or an object of JSON, with its values as text.
class Record {
 public:
  void set(const std::string& key, std::string text) {
    fields_[io::lowered(key)] = std::move(text);
  }

  [[nodiscard]] bool has(const std::string& key) const { return fields_.contains(key); }
  [[nodiscard]] std::string text(const std::string& key) const {
    return has(key) ? fields_.at(key) : "";
  }

  [[nodiscard]] double number(const std::string& key, bool may_be_zero = false) const {
    const std::string given = text(key);
    const std::optional<double> value =
        decimal_comma ? io::parse_either_decimal(given) : io::parse_number(given);
    if (value && std::isfinite(*value) && (*value > 0 || (may_be_zero && *value == 0)))
      return *value;
    throw Error(fmt::format("{}: {} is '{:.40}', not a number above 0", where, key, given));
  }

  std::string where;
  bool decimal_comma = false;

 private:
  std::map<std::string, std::string> fields_;
};

std::vector<Record> json_records(std::string_view text, std::string_view name) {
  // Google Benchmark writes NaN and Infinity bare, as in the spread of a counter that is always 0.
  std::string standard(text);
  for (const std::string word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
    for (std::size_t at = 0; (at = standard.find("\": " + word, at)) != std::string::npos;) {
      standard.replace(at + 3, word.size(), fmt::format("{:<{}}", "0", word.size()));
    }
  }
  nlohmann::json document;
  try {
    document = nlohmann::json::parse(standard);
  } catch (const nlohmann::json::exception& error) {
    throw Error(fmt::format("{} is broken or cut short: {:.200}", name, error.what()));
  }
  if (!document["benchmarks"].is_array())
    throw Error(fmt::format("{} has no list of \"benchmarks\"", name));
  std::vector<Record> records;
  for (const nlohmann::json& entry : document["benchmarks"]) {
    Record& record = records.emplace_back();
    record.where = fmt::format("{}, benchmark {}", name, records.size());
    for (const auto& field : entry.items()) {
      const nlohmann::json& value = field.value();
      if (value.is_primitive())
        record.set(field.key(), value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
  // Interleaved benchmarks are listed as they finish.
  std::ranges::stable_sort(records, {}, [](const Record& record) {
    return record.has("family_index") ? record.number("family_index", true) : 0;
  });
  return records;
}

/// Google Benchmark puts a description of the machine above the header.
std::vector<Record> csv_records(std::string_view text, std::string_view name) {
  std::string above;
  for (std::string_view rest = text; !rest.empty(); above += '\n') {
    const std::string_view from_here = rest;
    const std::string line = io::lowered(io::take_line(rest));
    for (const char delimiter : {',', ';', '\t'}) {
      io::RecordSplitter splitter(delimiter);
      splitter.feed(line);
      if (splitter.fields().size() < 2 || std::ranges::count(splitter.fields(), "name") == 0)
        continue;
      const io::Table table = io::parse_csv(above + std::string(from_here), name, delimiter);
      std::vector<Record> records(table.rows.size());
      for (std::size_t row = 0; row < records.size(); ++row) {
        records[row].where = fmt::format("{}:{}", name, table.lines[row]);
        records[row].decimal_comma = delimiter == ';';
        for (std::size_t n = 0; n < table.header.size(); ++n)
          records[row].set(table.header[n], table.rows[row][n]);
      }
      return records;
    }
  }
  throw Error(fmt::format(
      "{} is neither Google Benchmark's JSON nor a CSV with a column called name", name));
}

double google_value(const Record& record, const std::string& name, Metric metric,
                    bool may_be_zero) {
  if (metric == Metric::per_item) return 1e9 / record.number("items_per_second", may_be_zero);
  const bool asks_for_real = name.find("/real_time") != std::string::npos ||
                             name.find("/manual_time") != std::string::npos;
  const bool real = metric == Metric::real_time || (metric == Metric::automatic && asks_for_real);
  const std::map<std::string, double> nanoseconds{{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const auto unit = nanoseconds.find(record.text("time_unit"));
  const std::string column = real ? "real_time" : "cpu_time";
  const double time = record.number(column, may_be_zero);
  if (unit == nanoseconds.end()) {
    throw Error(fmt::format("{}: time_unit is '{:.40}', not ns, us, ms or s", record.where,
                            record.text("time_unit")));
  }
  return time * unit->second;
}

/// Removes an aggregate's ending from `name`, and gives the aggregate; empty for a plain run.
std::string take_aggregate(const Record& record, std::string& name) {
  if (record.has("run_type")) {
    if (record.text("run_type") != "aggregate") return "";
    name = record.text("run_name");
    return record.text("aggregate_name");
  }
  for (std::string aggregate : {"mean", "median", "stddev", "cv", "BigO", "RMS"}) {
    if (!name.ends_with('_' + aggregate)) continue;
    name.resize(name.size() - aggregate.size() - 1);
    return aggregate;
  }
  return "";
}

}  // namespace

const Series* Samples::find(std::string_view name) const {
  const auto found = std::ranges::find(cases, name, &Series::name);
  return found == cases.end() ? nullptr : &*found;
}

Samples parse_samples(std::string_view bytes, std::string_view name, Metric metric) {
  const std::string_view text = io::as_text(bytes, name);
  const std::vector<Record> records =
      io::trimmed(text).starts_with('{') ? json_records(text, name) : csv_records(text, name);
  if (records.empty()) throw Error(fmt::format("{} has no benchmarks", name));
  const bool is_google = records[0].has("cpu_time") || records[0].has("run_type") ||
                         records[0].has("items_per_second");
  const std::string own_column = records[0].has("ns_per_item") ? "ns_per_item" : "instructions";
  if (!is_google && !records[0].has(own_column)) {
    throw Error(fmt::format("{} has no column called ns_per_item, instructions or cpu_time", name));
  }
  Samples samples{own_column == "instructions" ? Unit::instructions : Unit::ns_per_item};
  if (is_google)
    samples.unit = metric == Metric::per_item ? Unit::ns_per_item : Unit::ns_per_iteration;

  std::map<std::string, std::size_t> place;
  for (const Record& record : records) {
    std::string own_name = record.text("name");
    const std::string aggregate = is_google ? take_aggregate(record, own_name) : "";
    if (own_name.empty()) throw Error(record.where + ": a benchmark has no name");
    if (!aggregate.empty() &&
        (metric == Metric::per_item || (aggregate != "mean" && aggregate != "stddev")))
      continue;
    const auto [at, is_new] = place.emplace(own_name, samples.cases.size());
    if (is_new) samples.cases.push_back({own_name});
    Series& series = samples.cases[at->second];
    if (io::lowered(record.text("error_occurred")) == "true" || record.text("skipped") == "true") {
      series.failed = true;
    } else if (aggregate == "mean") {
      series.mean = google_value(record, own_name, metric, false);
      series.repetitions = record.number("iterations");
    } else if (aggregate == "stddev") {
      series.deviation = google_value(record, own_name, metric, true);
    } else {
      series.values.push_back(is_google ? google_value(record, own_name, metric, false)
                                        : record.number(own_column));
    }
  }
  if (samples.cases.empty())
    throw Error(fmt::format("{} has only aggregates, which give no time for an item", name));
  for (Series& series : samples.cases)
    series.failed = series.failed || (series.values.empty() && !series.mean);
  return samples;
}

Samples read_samples(const std::string& path, Metric metric) {
  return parse_samples(io::read_bytes(path), io::display_name(path), metric);
}

}  // namespace skerry::reports

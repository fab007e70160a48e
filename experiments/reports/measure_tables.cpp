#include "experiments/reports/measure_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/io/text.hpp"
#include "experiments/measures/statistics.hpp"

namespace skerry::reports {
namespace {

using harness::Summary;
using io::number_text;

Summary summary(std::span<const MeasuredSet> sets, std::size_t measure) {
  std::vector<double> values(sets.size());
  std::ranges::transform(sets, values.begin(),
                         [&](const MeasuredSet& set) { return set.values[measure]; });
  return harness::summarise(values);
}

std::string rounded_text(const Summary& found) {
  const std::string mean = found.mean == std::floor(found.mean) || found.count == 0
                               ? number_text(found.mean)
                               : fmt::format("{:.5g}", found.mean);
  return found.standard_error > 0 ? fmt::format("{} ± {:.2g}", mean, found.standard_error) : mean;
}

}  // namespace

io::Table set_table(const Measurements& all) {
  io::Table table{{"file", "set", "distance"}};
  table.header.insert(table.header.end(), all.measures.begin(), all.measures.end());
  for (const MeasuredSet& set : all.sets) {
    std::vector<std::string>& cells =
        table.rows.emplace_back(std::vector{set.file, std::to_string(set.number), all.distance});
    for (const double value : set.values) cells.push_back(number_text(value));
  }
  return table;
}

io::Table mean_table(const Measurements& all) {
  io::Table table;
  table.rows.resize(1);
  const auto add = [&](const std::string& column, const std::string& cell) {
    table.header.push_back(column);
    table.rows[0].push_back(cell);
  };
  add("sets", std::to_string(all.sets.size()));
  add("distance", all.distance);
  for (std::size_t n = 0; n < all.measures.size(); ++n) {
    const Summary found = summary(all.sets, n);
    add(all.measures[n], number_text(found.mean));
    add(all.measures[n] + "_se", number_text(found.standard_error));
    if (found.count > 0 && found.count < all.sets.size())
      add(all.measures[n] + "_sets", std::to_string(found.count));
  }
  return table;
}

io::Table figures_table(const Measurements& all, std::span<const MeanCurves> methods) {
  io::Table table{{"method", "sets", "distance"}};
  table.header.insert(table.header.end(), all.measures.begin(), all.measures.end());
  std::span<const MeasuredSet> rest = all.sets;
  for (const MeanCurves& method : methods) {
    std::vector<std::string>& cells = table.rows.emplace_back(
        std::vector{method.name(), std::to_string(method.sets()), all.distance});
    for (std::size_t n = 0; n < all.measures.size(); ++n) {
      const Summary found = summary(rest.first(method.sets()), n);
      cells.push_back(rounded_text(found));
      if (found.count > 0 && found.count < method.sets())
        cells.back() += fmt::format(" from {} sets", found.count);
    }
    rest = rest.subspan(method.sets());
  }
  return table;
}

}  // namespace skerry::reports

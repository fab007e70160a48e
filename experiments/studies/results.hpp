#pragma once

// A study's tables, and the numbers that its page takes from them.

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "experiments/io/csv.hpp"
#include "experiments/studies/study.hpp"

namespace skerry::studies {

/// One piece of work: a case's measures at one seed, or its timings.
struct Unit {
  std::size_t case_number;
  std::uint32_t seed;
  bool timing;
};

/// All seeds of each case in turn, and then the timings.
std::vector<Unit> list_units(const Study& study);

std::vector<const Measure*> measures_of(const Study& study, const Unit& unit);

/// For each unit, the text of each of its measures.
using Outcomes = std::vector<std::vector<std::string>>;

struct Results {
  /// A row for each case and seed.
  io::Table raw;
  /// A row for each case: means and their standard errors.
  io::Table summary;
  /// A row for each case; no rows if nothing is timed.
  io::Table timings;
};

/// Throws Error if the tables will not fit in memory, so that the work is not done in vain.
void require_room_for_tables(const Study& study);

Results tabulate(const Study& study, const Outcomes& outcomes);

std::vector<std::size_t> all_cases(const Study& study);

/// The keys that any of `cases` has, in order of first use.
std::vector<std::string> key_columns(const Study& study, std::span<const std::size_t> cases);

/// What a page calls a key.
inline std::string key_title(const std::string& key) { return key == "label" ? "method" : key; }

/// The columns of the summary and the timings that a page can show for `cases`.
std::vector<std::string> shown_columns(const Study& study, std::span<const std::size_t> cases);

/// The different values of `key`, in order of first use.
std::vector<std::string> values_of(const Study& study, std::span<const std::size_t> cases,
                                   std::string_view key);

/// The cases that agree in all of `keys`, in order of first use.
std::vector<std::vector<std::size_t>> group_by(const Study& study,
                                               std::span<const std::size_t> cases,
                                               std::span<const std::string> keys);

/// `text` with value(name) in place of each {name}. "{{" stands for "{".
std::string fill_in(std::string_view text,
                    const std::function<std::string(const std::string&)>& value);

/// Either may be NaN.
struct Estimate {
  double mean;
  double error;
  double seeds = 1;
};

Estimate estimate(const Study& study, const Results& results, const Quantity& quantity,
                  std::size_t case_number);
Estimate estimate(const Study& study, const Results& results, const Value& value);

}  // namespace skerry::studies

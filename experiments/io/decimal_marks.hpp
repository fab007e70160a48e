#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <string>

#include "skerry/error.hpp"

namespace skerry::io {

/// Tells a decimal comma from one that groups thousands, by all the numbers of a file.
class DecimalMarks {
 public:
  void see(const std::string& field, std::size_t line) {
    const std::size_t comma = field.find(',');
    if (comma == std::string::npos) {
      has_points_ = has_points_ || field.find('.') != std::string::npos;
    } else {
      if (example_.empty()) {
        example_ = field;
        line_ = line;
      }
      const std::size_t first = field.find_first_not_of("+-");
      const bool may_group =
          field.size() - comma == 4 && comma > first && comma - first <= 3 && field[first] != '0';
      commas_are_decimal_ = commas_are_decimal_ || !may_group;
    }
    if (has_points_ && !example_.empty()) {
      throw Error(
          fmt::format("decimal points are mixed with commas, as in '{}'; write numbers one way, "
                      "without thousands separators",
                      example_));
    }
  }

  [[nodiscard]] bool has_points() const { return has_points_; }

  /// Where semicolons split the fields, a comma is decimal by custom. Sets `line` if it throws.
  void finish(char delimiter, std::size_t& line) const {
    if (example_.empty() || commas_are_decimal_ || delimiter == ';') return;
    line = line_;
    throw Error(fmt::format(
        "the comma in '{}' could be decimal or could group thousands; use a decimal point",
        example_));
  }

 private:
  bool has_points_ = false;
  bool commas_are_decimal_ = false;
  std::string example_;
  std::size_t line_ = 0;
};

}  // namespace skerry::io

#pragma once

// How a text file of points is laid out: its delimiter, its header and its comments.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace skerry::io {

using Fields = std::span<const std::string>;

/// With either decimal mark.
std::size_t count_numbers(Fields fields);

/// In any case. `name` is in lower case.
std::size_t count_named(Fields fields, std::string_view name);

/// A row that starts with a spreadsheet's error, such as #N/A, is not one.
bool is_comment(std::string_view line);

/// NumPy writes a header as a comment.
std::string_view without_comment_mark(std::string_view line);

struct Layout {
  char delimiter = ',';
  /// The line that names columns x and y; 0 if none does.
  std::size_t header_line = 0;
  bool header_is_comment = false;
  /// How well the delimiter fits: 2 for each row with two numbers, and 1 for a header.
  std::size_t score = 0;
};

/// The layout that fits the first lines best.
Layout sniff_layout(std::string_view text);

}  // namespace skerry::io

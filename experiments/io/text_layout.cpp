#include "experiments/io/text_layout.hpp"

#include <algorithm>

#include "experiments/io/csv.hpp"
#include "experiments/io/text.hpp"

namespace skerry::io {
namespace {

/// The delimiter and the header are looked for in this many lines that are not comments.
constexpr std::size_t kLinesToSniff = 100;

bool names_x_and_y(Fields fields) {
  return count_named(fields, "x") > 0 && count_named(fields, "y") > 0;
}

Layout try_delimiter(std::string_view text, char delimiter) {
  Layout layout{delimiter};
  for (std::size_t line = 1, seen = 0; !text.empty() && seen < kLinesToSniff; ++line) {
    const std::string_view content = take_line(text);
    RecordSplitter splitter(delimiter);
    splitter.feed(without_comment_mark(content));
    const Fields fields = splitter.fields();
    const bool may_be_header = is_comment(content)
                                   ? layout.score == 0
                                   : layout.header_line == 0 || layout.header_is_comment;
    if (may_be_header && names_x_and_y(fields)) {
      layout.header_line = line;
      layout.header_is_comment = is_comment(content);
    }
    if (is_comment(content) || fields.empty()) continue;
    ++seen;
    if (count_numbers(fields) >= 2) layout.score += 2;
  }
  if (layout.header_line != 0) layout.score += 1;
  return layout;
}

}  // namespace

std::size_t count_numbers(Fields fields) {
  return static_cast<std::size_t>(std::ranges::count_if(
      fields, [](const std::string& field) { return parse_either_decimal(field).has_value(); }));
}

std::size_t count_named(Fields fields, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::count_if(
      fields, [&](const std::string& field) { return lowered(field) == name; }));
}

bool is_comment(std::string_view line) {
  line = trimmed(line);
  const std::string_view word = line.substr(0, line.find_first_of(",;|\t "));
  const bool is_error =
      word == "#N/A" || (word.size() > 3 && (word.ends_with('!') || word == "#NAME?") &&
                         std::ranges::none_of(word, [](char c) { return c >= 'a'; }));
  return line.starts_with('#') && !is_error;
}

std::string_view without_comment_mark(std::string_view line) {
  if (!is_comment(line)) return line;
  const std::string_view rest = trimmed(line).substr(1);
  // "#,x,y" is a header whose first column is called "#".
  return rest.starts_with(',') || rest.starts_with(';') || rest.starts_with('\t') ? line : rest;
}

Layout sniff_layout(std::string_view text) {
  // Commas come last, because the others leave room for decimal commas.
  Layout best = try_delimiter(text, ';');
  for (const char delimiter : {'\t', '|', ' ', ','}) {
    if (const Layout layout = try_delimiter(text, delimiter); layout.score > best.score)
      best = layout;
  }
  return best.score > 0 ? best : Layout{text.find(',') == std::string_view::npos ? ' ' : ','};
}

}  // namespace skerry::io

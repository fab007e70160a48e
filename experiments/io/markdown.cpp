#include "experiments/io/markdown.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "experiments/io/text.hpp"

namespace skerry::io {
namespace {

/// In characters, counting a UTF-8 sequence as one.
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

bool is_word_character(std::string_view text, std::size_t at) {
  return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

/// Pads every cell to the width of its column. The header is the first row.
std::vector<std::vector<std::string>> aligned(const Table& table,
                                              std::string (*escape)(std::string_view)) {
  std::vector<std::vector<std::string>> rows{table.header};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t width = 3;
    for (auto& row : rows) width = std::max(width, width_of(row[column] = escape(row[column])));
    for (auto& row : rows) row[column].append(width - width_of(row[column]), ' ');
  }
  return rows;
}

}  // namespace

std::string markdown_text(std::string_view text) {
  const std::string line = on_one_line(text);
  std::string escaped;
  for (std::size_t n = 0; n < line.size(); ++n) {
    // An underscore inside a word is not emphasis.
    const bool plain =
        line[n] == '_' && is_word_character(line, n - 1) && is_word_character(line, n + 1);
    if (!plain && std::string_view("\\`*_[]<>|~&$").find(line[n]) != std::string_view::npos)
      escaped += '\\';
    escaped += line[n];
  }
  return escaped;
}

std::string to_markdown(const Table& table) {
  std::vector<std::vector<std::string>> rows = aligned(table, markdown_text);
  std::vector<std::string> rule;
  for (const std::string& cell : rows[0]) rule.emplace_back(width_of(cell), '-');
  rows.insert(rows.begin() + 1, rule);
  std::string out;
  for (const auto& row : rows) {
    for (const std::string& cell : row) out += "| " + cell + ' ';
    out += "|\n";
  }
  return out;
}

std::string to_columns(const Table& table) {
  std::string out;
  for (const auto& row : aligned(table, on_one_line)) {
    for (const std::string& cell : row) out += cell + "  ";
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

}  // namespace skerry::io

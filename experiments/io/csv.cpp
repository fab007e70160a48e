#include "experiments/io/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <new>

#include "experiments/io/text.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

constexpr char kTextMark = '\'';

bool needs_text_mark(std::string_view cell) {
  return !cell.empty() && std::string_view("=+-@\t\r'").find(cell[0]) != std::string_view::npos &&
         !parse_number(cell);
}

void append_row(std::string& out, std::span<const std::string> cells) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) out += ',';
    const std::string text = needs_text_mark(cell) ? kTextMark + cell : cell;
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) {
      out += text;
    } else {
      const std::size_t at = out.size();
      out.resize(at + csv_write(nullptr, 0, text.data(), text.size()));
      csv_write(&out[at], out.size() - at, text.data(), text.size());
    }
  }
  out += '\n';
}

}  // namespace

RecordSplitter::RecordSplitter(char delimiter)
    : parser_(std::make_unique<csv_parser>()), delimiter_(delimiter) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
}

RecordSplitter::~RecordSplitter() { csv_free(parser_.get()); }

bool RecordSplitter::feed(std::string_view line) {
  if (complete_) count_ = 0;
  complete_ = false;
  if (delimiter_ == ' ' && line.find('\t') != std::string_view::npos) {
    std::string spaced(line);
    std::ranges::replace(spaced, '\t', ' ');
    parse(spaced);
  } else {
    parse(line);
  }
  parse("\n");
  while (complete_ && count_ > 0 && fields_[count_ - 1].empty()) --count_;
  return complete_;
}

void RecordSplitter::parse(std::string_view bytes) {
  const auto on_field = [](void* data, std::size_t size, void* context) {
    auto& self = *static_cast<RecordSplitter*>(context);
    if (size == 0 && self.delimiter_ == ' ') return;
    if (self.count_ == self.fields_.size()) self.fields_.emplace_back();
    self.fields_[self.count_++] = trimmed({static_cast<const char*>(data), size});
  };
  const auto on_record = [](int, void* context) {
    static_cast<RecordSplitter*>(context)->complete_ = true;
  };
  // Outside its strict mode, libcsv fails only for want of memory.
  if (csv_parse(parser_.get(), bytes.data(), bytes.size(), on_field, on_record, this) !=
      bytes.size()) {
    throw std::bad_alloc();
  }
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto found = std::ranges::find(header, name);
  if (found == header.end()) return std::nullopt;
  return static_cast<std::size_t>(found - header.begin());
}

std::string_view Table::text(std::size_t row, std::string_view column) const {
  const std::optional<std::size_t> at = find_column(column);
  return at ? std::string_view(rows.at(row)[*at]) : "";
}

double Table::number(std::size_t row, std::string_view column) const {
  return parse_number(text(row, column)).value_or(std::numeric_limits<double>::quiet_NaN());
}

std::string to_csv(const Table& table) {
  std::string out;
  append_row(out, table.header);
  for (const auto& row : table.rows) append_row(out, row);
  return out;
}

Table parse_csv(std::string_view bytes, std::string_view name, char delimiter) {
  std::string_view text = as_text(bytes, name);
  RecordSplitter splitter(delimiter);
  Table table;
  for (std::size_t line = 1; !text.empty(); ++line) {
    if (!splitter.feed(take_line(text)) || splitter.fields().empty()) continue;
    std::vector<std::string> cells(splitter.fields().begin(), splitter.fields().end());
    for (std::string& cell : cells) {
      if (cell.starts_with(kTextMark) && needs_text_mark(cell.substr(1))) cell.erase(0, 1);
    }
    if (table.header.empty()) {
      table.header = std::move(cells);
    } else if (cells.size() > table.header.size()) {
      throw Error(fmt::format("{}:{}: {} fields, but the header has {}", name, line, cells.size(),
                              table.header.size()));
    } else {
      cells.resize(table.header.size());
      table.rows.push_back(std::move(cells));
      table.lines.push_back(line);
    }
  }
  if (splitter.inside_quotes()) throw Error(fmt::format("{} ends inside quotes", name));
  return table;
}

Table read_csv(const std::string& path) { return parse_csv(read_bytes(path), display_name(path)); }

}  // namespace skerry::io

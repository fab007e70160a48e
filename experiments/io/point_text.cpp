#include "experiments/io/point_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "experiments/io/csv.hpp"
#include "experiments/io/decimal_marks.hpp"
#include "experiments/io/text.hpp"
#include "experiments/io/text_layout.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

/// A number, or what a damaged or missing one looks like. No column is called that.
bool looks_like_value(const std::string& field) {
  constexpr std::array kMissing = {"na", "n/a", "null", "none"};
  const bool starts_as_number =
      field.find_first_of("0123456789+-.") == 0 || field.starts_with("\u2212");
  return starts_as_number || parse_number(field) ||
         (field.starts_with('#') && !is_comment(field)) ||
         std::ranges::count(kMissing, lowered(field)) > 0;
}

/// Whether two names say, or hint, that the first is not x or the second is not y.
bool suggest_another_order(const std::string& first, const std::string& second) {
  const auto suggests = [](const std::string& name, char axis, const char* word,
                           const char* direction) {
    return name.starts_with(axis) || name.ends_with(std::string{'_', axis}) ||
           name.ends_with(std::string{'.', axis}) || name.starts_with(word) ||
           name.starts_with(direction);
  };
  return suggests(lowered(first), 'y', "lat", "north") ||
         suggests(lowered(second), 'x', "lon", "east");
}

/// What pandas writes above its index and two columns that have no names.
bool is_pandas_header(Fields fields) {
  return std::ranges::equal(fields, std::array{"", "0", "1"});
}

bool has_label_of_total(Fields fields) {
  return std::ranges::any_of(std::array{"total", "totals", "grand total", "sum", "mean", "average"},
                             [&](const char* label) { return count_named(fields, label) > 0; });
}

class TextReader {
 public:
  TextReader(std::string_view text, const PointCheck& check, SetColumns columns)
      : text_(text),
        check_(check),
        groups_(columns == SetColumns::group),
        layout_(sniff_layout(text)),
        splitter_(layout_.delimiter) {}

  /// Where the last error is.
  [[nodiscard]] std::size_t line() const { return line_; }

  PointSets read() {
    for (std::size_t next = 1; !text_.empty(); ++next) {
      const std::string_view content = take_line(text_);
      if (!splitter_.inside_quotes()) {
        line_ = next;
        if (is_comment(content) && line_ != layout_.header_line) {
          take_comment(trimmed(content));
          continue;
        }
        starts_quoted_ = content.starts_with('"');
      }
      if (splitter_.feed(line_ == layout_.header_line ? without_comment_mark(content) : content)) {
        take_record(splitter_.fields());
      }
    }
    finish();
    return std::move(sets_);
  }

 private:
  void take_comment(std::string_view comment) {
    set_has_ended_ = !sets_.back().empty();
    const bool among_rows =
        width_ != 0 || (layout_.header_line != 0 && line_ > layout_.header_line);
    if (width_ == 0) {
      // It may be NumPy's header, split by commas or by spaces.
      std::string names(without_comment_mark(comment));
      std::ranges::replace(names, ',', ' ');
      RecordSplitter words(' ');
      words.feed(names);
      last_comment_.assign(words.fields().begin(), words.fields().end());
    }
    if (!among_rows || comment.starts_with("# ")) return;
    RecordSplitter splitter(layout_.delimiter);
    splitter.feed(comment);
    if (count_numbers(splitter.fields()) >= 2) {
      throw Error(
          "this could be a row or a comment; quote its first field, or put a space after the #");
    }
  }

  void take_record(Fields fields) {
    if (fields.empty()) return;
    if (width_ == 0) {
      if (take_preamble(fields)) return;
      choose_columns(fields);
    }
    if (fields.size() > width_) {
      throw Error(fmt::format("{} fields where {} were expected", fields.size(), width_));
    }
    // Between spaces an empty field leaves no trace, so the others may have slipped.
    if (layout_.delimiter == ' ' && fields.size() < width_) {
      throw Error(fmt::format("{} field(s) where {} were expected", fields.size(), width_));
    }
    const Point point{coordinate(fields, x_, "x"), coordinate(fields, y_, "y")};
    if (text_.find_first_not_of(",;\t\r\n") == std::string_view::npos &&
        has_label_of_total(fields)) {
      throw Error("the last row looks like a total, not a point; remove it");
    }
    if (check_) check_(point);
    set_for(fields).push_back(point);
    ++points_;
  }

  std::vector<Point>& set_for(Fields row) {
    std::vector<std::string> key;
    for (const std::size_t column : set_columns_) {
      key.push_back(column < row.size() ? row[column] : "");
      // A spreadsheet may give a value only in the first of its rows.
      if (!set_of_.empty() && key.back().empty() != set_of_.begin()->first[key.size() - 1].empty())
        throw Error(fmt::format("{} is empty in only some rows; fill it in", header_[column]));
    }
    if (std::exchange(set_has_ended_, false)) set_of_.clear();
    const auto [found, is_new] = set_of_.try_emplace(key, points_ == 0 ? 0 : sets_.size());
    if (is_new && points_ > 0) sets_.emplace_back();
    return sets_[found->second];
  }

  /// False for the first row of data. Anything that could be a damaged row counts as one.
  bool take_preamble(Fields fields) {
    const std::size_t numbers = count_numbers(fields);
    if (fields.size() == 1 && numbers == 1 && count_line_ == 0 &&
        fields[0].find_first_not_of("0123456789") == std::string::npos) {
      promised_ = parse_number(fields[0]).value_or(0);
      count_line_ = line_;
      return true;
    }
    if (line_ < layout_.header_line) {
      if (numbers >= 2 && numbers == fields.size())
        throw Error("a row of numbers comes before the header");
      return true;
    }
    if (line_ > layout_.header_line) {
      const auto values = std::ranges::count_if(fields, looks_like_value);
      const bool is_title =
          values == 0 || (fields.size() > 2 && values == 1 && !looks_like_value(fields[0]));
      if (layout_.header_line != 0 || !(is_title || is_pandas_header(fields))) return false;
    }
    header_.assign(fields.begin(), fields.end());
    return true;
  }

  void choose_columns(Fields row) {
    if (layout_.header_line == 0) return choose_unnamed_columns(row);
    if (count_named(header_, "x") > 1 || count_named(header_, "y") > 1) {
      line_ = layout_.header_line;
      throw Error("two columns have the same name, x or y");
    }
    if (layout_.header_is_comment && header_.size() != row.size()) {
      // Such as "x and y in metres": words about the columns, which can only give their order.
      if (row.size() > 2)
        throw Error(fmt::format("{} columns, but the comment on line {} has {} names", row.size(),
                                layout_.header_line, header_.size()));
      std::erase_if(header_, [](const std::string& word) {
        return lowered(word) != "x" && lowered(word) != "y";
      });
    }
    // R's write.table gives no name to its column of row names.
    if (row.size() == header_.size() + 1 &&
        (starts_quoted_ || (layout_.delimiter == ' ' && row[0] == "1"))) {
      header_.insert(header_.begin(), "");
    }
    for (std::size_t column = 0; column < header_.size(); ++column) {
      const std::string name = lowered(header_[column]);
      if (name == "x") x_ = column;
      if (name == "y") y_ = column;
      if (groups_ && (name == "seed" || name == "set")) set_columns_.push_back(column);
    }
    width_ = header_.size();
  }

  void choose_unnamed_columns(Fields row) {
    const bool has_row_names = row.size() == 3 && ((header_.size() == 3 && header_[0].empty()) ||
                                                   (header_.size() == 2 && starts_quoted_));
    x_ = has_row_names ? 1 : 0;
    y_ = x_ + 1;
    width_ = y_ + 1;
    if (row.size() > width_) {
      throw Error(
          fmt::format("{} columns, and no header that names two of them x and y", row.size()));
    }
    if (row.size() == 2 && header_.size() == 2 && header_[0].empty())
      throw Error("the first of two columns has no name, as row numbers have; name them x and y");
    if (header_.empty() && last_comment_.size() == 2) header_ = last_comment_;
    if (header_.size() >= 2 && suggest_another_order(header_[header_.size() - 2], header_.back())) {
      throw Error(
          fmt::format("the columns are '{}', which may not be x and then y; name them x and y",
                      fmt::join(header_, "', '")));
    }
    if (header_.empty() && layout_.delimiter != ' ' && row.size() == 2 && row[0] == "0" &&
        row[1] == "1")
      numbered_line_ = line_;
  }

  double coordinate(Fields fields, std::size_t column, std::string_view axis) {
    if (column >= fields.size() || fields[column].empty())
      throw Error(fmt::format("{} is empty", axis));
    const std::string& field = fields[column];
    const std::optional<double> value = parse_either_decimal(field);
    if (!value) throw Error(fmt::format("{} is '{:.40}', which is not a number", axis, field));
    if (!std::isfinite(*value))
      throw Error(fmt::format("{} is '{:.40}', which is not finite", axis, field));
    marks_.see(field, line_);
    return *value;
  }

  void finish() {
    if (splitter_.inside_quotes()) throw Error("a quote is opened and never closed");
    marks_.finish(layout_.delimiter, line_);
    if (numbered_line_ != 0 && marks_.has_points()) {
      line_ = numbered_line_;
      throw Error(
          "0,1 could be a point, or the header that pandas writes; give the file the header x,y");
    }
    if (count_line_ != 0 && promised_ != static_cast<double>(points_)) {
      line_ = count_line_;
      throw Error(
          fmt::format("the count line says {} points, but there are {}", promised_, points_));
    }
    if (points_ == 0 && layout_.header_line == 0 && !header_.empty()) {
      throw Error("there is text, but no row of two numbers");
    }
  }

  std::string_view text_;
  const PointCheck& check_;
  bool groups_;
  Layout layout_;
  RecordSplitter splitter_;
  DecimalMarks marks_;
  std::size_t line_ = 1;
  bool starts_quoted_ = false;

  std::vector<std::string> header_;
  std::vector<std::string> last_comment_;
  /// The first row, if it is exactly 0 and 1.
  std::size_t numbered_line_ = 0;
  std::size_t count_line_ = 0;
  double promised_ = 0;
  /// The fields in a row; 0 until the first.
  std::size_t width_ = 0;
  std::size_t x_ = 0;
  std::size_t y_ = 1;
  std::vector<std::size_t> set_columns_;

  PointSets sets_{1};
  /// By the values in `set_columns_`, for the sets since the last # line.
  std::map<std::vector<std::string>, std::size_t> set_of_;
  std::size_t points_ = 0;
  bool set_has_ended_ = false;
};

}  // namespace

PointSets parse_point_text(std::string_view text, std::string_view name, const PointCheck& check,
                           SetColumns columns) {
  // More often a failed export, or a failed command before a pipe, than a set of no points.
  if (trimmed(text).empty()) throw Error(fmt::format("{} is empty", name));
  TextReader reader(text, check, columns);
  try {
    return reader.read();
  } catch (const Error& error) {
    throw Error(fmt::format("{}:{}: {}", name, reader.line(), error.what()));
  }
}

}  // namespace skerry::io

#include "experiments/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <numeric>

#include "kernels/core/limits.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t n = 1; n <= b.size(); ++n) {
      const std::size_t replaced = diagonal + (letter == b[n - 1] ? 0 : 1);
      diagonal = row[n];
      row[n] = std::min({replaced, row[n] + 1, row[n - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string display_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_bytes(const std::string& path) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  std::string bytes;
  if (file) {
    std::error_code not_a_file;
    if (const auto size = std::filesystem::file_size(path, not_a_file); !not_a_file) {
      require_memory(path, static_cast<double>(size));
      bytes.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
      bytes.append(block.data(), count);
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw Error(fmt::format("cannot read {}: {}", display_name(path), std::strerror(errno)));
  }
  return bytes;
}

std::string_view as_text(std::string_view bytes, std::string_view name) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw Error(fmt::format("{} is binary or UTF-16, not UTF-8 text; save it as UTF-8", name));
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return bytes;
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  return line;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::string_view take_line(std::string_view& text) {
  const auto length = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
  const std::string_view line = text.substr(0, length);
  text.remove_prefix(length);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  // from_chars gives no value out of range; strtod gives the infinity or the tiny number.
  return error == std::errc() ? value : std::strtod(std::string(text).c_str(), nullptr);
}

std::optional<double> parse_either_decimal(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return parse_number(text);
  if (comma + 1 == text.size()) return std::nullopt;
  std::string pointed(text);
  pointed[comma] = '.';
  return parse_number(pointed);
}

std::string number_text(double value) { return std::isnan(value) ? "" : fmt::format("{}", value); }

std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string> known) {
  if (known.empty()) return fmt::format("unknown {} '{}'; there are none", what, name);
  const auto nearest = std::ranges::min_element(known, {}, [&](const std::string& candidate) {
    return edit_distance(lowered(name), lowered(candidate));
  });
  return fmt::format("unknown {} '{}'; did you mean '{}'?", what, name, *nearest);
}

}  // namespace skerry::io

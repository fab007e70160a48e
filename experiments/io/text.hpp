#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::io {

/// All of a file, or of standard input for "-". Throws Error with the system's reason.
std::string read_bytes(const std::string& path);

/// `path` as a message should name it.
std::string display_name(const std::string& path);

/// The bytes less a UTF-8 byte order mark. Throws Error if they are plainly not text.
std::string_view as_text(std::string_view bytes, std::string_view name);

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
/// With a space for each control character.
std::string on_one_line(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);

/// Removes the first line from `text` and gives it, without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The whole of `text` as a number. Infinities and NaN count; one too large is infinite.
std::optional<double> parse_number(std::string_view text);

/// The same, with a decimal point or a decimal comma.
std::optional<double> parse_either_decimal(std::string_view text);

/// The shortest text that reads back as `value`; whole numbers in full; nothing for NaN.
std::string number_text(double value);

/// "unknown WHAT 'name'; did you mean 'nearest'?"
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string> known);

}  // namespace skerry::io

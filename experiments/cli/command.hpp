#pragma once

// What the commands share. Only main.cpp sees the argument parser: a command declares its options
// and gets their text, which the same functions read as in a study file.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/measures/settings.hpp"
#include "skerry/execution.hpp"

namespace skerry::cli {

inline constexpr int kSuccess = 0;
/// A check, a verification or a comparison found a difference.
inline constexpr int kDifference = 1;
inline constexpr int kBadCall = 2;

struct Option {
  /// Without dashes. A positional argument is written in capitals.
  std::string name;
  /// What its value is called in the help; empty for a flag. With "..." it takes several.
  std::string value;
  std::string help;
};

struct Arguments {
  /// The options that were given. A flag's text is "true".
  harness::Settings settings;
  /// The values of the command's one option that takes several.
  std::vector<std::string> list;

  [[nodiscard]] Seed seed() const;
  /// All cores unless told otherwise.
  [[nodiscard]] Execution execution() const;
  /// Empty for standard output.
  [[nodiscard]] std::string output() const { return settings.text("out").value_or(""); }
  /// From --format, or else the output's extension. Throws Error unless it is one of `allowed`.
  [[nodiscard]] std::string format(const std::vector<std::string>& allowed) const;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  int (*run)(const Arguments&);
  /// Makes the end of its help, only when that is asked for. May be null.
  std::string (*footer)() = nullptr;
};

/// In lower case, without the dot.
std::string extension_of(const std::string& path);

/// `own`, and then --seed, --hash, --threads, --target, -o and --format.
std::vector<Option> with_common_options(std::vector<Option> own, std::string_view formats);

/// Writes to standard output, and throws Error if that fails.
void print(std::string_view text);

Command partition_command();
Command noise_command();
Command points_command();
Command world_command();
Command measure_command();
Command check_command();
Command study_command();
Command compare_command();
Command bench_report_command();

}  // namespace skerry::cli

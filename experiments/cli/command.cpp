#include "experiments/cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"
#include "kernels/core/parallel.hpp"

namespace skerry::cli {

Seed Arguments::seed() const {
  return harness::make_seed(settings, settings.integer("seed").value_or(0));
}

Execution Arguments::execution() const {
  const std::optional<std::string> target = settings.text("target");
  const Execution chosen{settings.small_integer("threads", kAllCores),
                         target ? Target::named(*target) : Target()};
  thread_count(chosen);
  return chosen;
}

std::string Arguments::format(const std::vector<std::string>& allowed) const {
  const bool has_extension = std::filesystem::path(output()).has_extension();
  const std::optional<std::string> given = settings.text("format");
  std::string format =
      io::lowered(given.value_or(has_extension ? extension_of(output()) : allowed[0]));
  if (std::ranges::count(allowed, format) > 0) return format;
  throw Error(fmt::format("this output cannot be '{}'; {} one of {}", format,
                          given ? "give --format" : "give --format, or end the name in",
                          fmt::join(allowed, ", ")));
}

std::string extension_of(const std::string& path) {
  const std::string dotted = std::filesystem::path(path).extension();
  return dotted.empty() ? "" : io::lowered(dotted.substr(1));
}

std::vector<Option> with_common_options(std::vector<Option> own, std::string_view formats) {
  own.insert(own.end(),
             {{"seed", "N", "0..4294967295 (default 0)"},
              {"hash", "KIND", "mixed (default) or smallxx"},
              {"threads", "N", "at most this many (default: all cores)"},
              {"target", "NAME", "reference, or an instruction set (default: the best)"},
              {"out", "FILE", "where to write (default: standard output)"},
              {"format", "NAME",
               fmt::format("{} (default: by the file's extension, or the first)", formats)}});
  return own;
}

void print(std::string_view text) { io::write_file("", text); }

}  // namespace skerry::cli

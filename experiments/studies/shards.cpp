#include "experiments/studies/shards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "experiments/build_info.hpp"
#include "experiments/io/progress.hpp"
#include "experiments/io/text.hpp"
#include "experiments/measures/point_family.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/core/parallel.hpp"

namespace skerry::studies {
namespace {

constexpr std::string_view kMagic = "skerry-shard-1";
constexpr std::int64_t kMostShards = 1'000'000;

std::uint64_t text_checksum(std::string_view text) {
  return harness::checksum(std::as_bytes(std::span(text)));
}

/// Of everything that a row can depend on. Titles and tables are not part of it.
std::string fingerprint(const Study& study) {
  std::uint64_t sum = text_checksum(build_info().sources);
  const auto add = [&](std::string_view text) {
    sum = harness::checksum(std::as_bytes(std::span(text)), sum ^ text.size());
  };
  std::set<std::string> files;
  for (const Case& each : study.cases) {
    for (const auto& [key, text] : each.keys.entries()) {
      if (key != "run" && key != "label") add(fmt::format("{}={}", key, text));
    }
    for (const Measure* measure : each.measures) add(measure->name);
    add(fmt::format("{}", fmt::join(each.seeds, ",")));
    if (each.key("generator") != harness::kFileGenerator) continue;
    for (const std::uint32_t seed : each.seeds) {
      const std::string path = harness::trial_file(study.trial(each, seed, {}));
      if (files.insert(path).second) add(io::read_bytes(path));
    }
  }
  return fmt::format("{:016x}", sum);
}

std::string row_line(std::size_t unit, const std::vector<std::string>& values) {
  std::string line = std::to_string(unit);
  for (const std::string& value : values) line += ',' + value;
  return fmt::format("{},{:016x}\n", line, text_checksum(line));
}

using Rows = std::map<std::size_t, std::vector<std::string>>;

/// Removes sound rows from the front of `text`, and stops at the first that is torn or damaged.
Rows take_rows(std::string_view& text) {
  Rows rows;
  while (!text.empty()) {
    std::string_view rest = text;
    const std::string line(io::take_line(rest));
    const std::vector<std::string> cells = io::split(line, ',');
    const std::optional<double> unit = io::parse_number(cells[0]);
    if (cells.size() < 2 || !unit || !(*unit >= 0 && *unit < 0x1p53) || line.size() == text.size())
      break;
    const std::vector<std::string> values(cells.begin() + 1, cells.end() - 1);
    if (row_line(static_cast<std::size_t>(*unit), values) != line + '\n') break;
    rows[static_cast<std::size_t>(*unit)] = values;
    text = rest;
  }
  return rows;
}

/// An unfinished shard file, locked against other runs.
class Journal {
 public:
  /// Keeps the rows that are there if they are under the same `header`.
  Journal(std::string path, const std::string& header)
      : path_(std::move(path)), file_(std::fopen(path_.c_str(), "ae")) {
    if (!file_) fail();
    // Some cluster file systems have no locks, and that is no reason to stop.
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw Error(fmt::format("another run is writing {}", path_));
    }
    const std::string bytes = io::read_bytes(path_);
    std::string_view rest = bytes;
    if (rest.starts_with(header)) {
      rest.remove_prefix(header.size());
      kept_ = take_rows(rest);
    }
    if (ftruncate(fileno(file_.get()), static_cast<off_t>(bytes.size() - rest.size())) != 0) fail();
    if (rest.size() == bytes.size()) append(header);
  }

  [[nodiscard]] bool has(std::size_t unit) const { return kept_.contains(unit); }

  void append(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (std::fwrite(line.data(), 1, line.size(), file_.get()) != line.size() ||
        std::fflush(file_.get()) != 0)
      fail();
  }

 private:
  [[noreturn]] void fail() const {
    throw Error(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
  }

  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string path_;
  std::unique_ptr<std::FILE, Close> file_;
  Rows kept_;
  std::mutex mutex_;
};

std::vector<std::string> measure_unit(const Study& study, const Unit& unit, Target target) {
  harness::Trial trial = study.trial(study.cases[unit.case_number], unit.seed, {1, target});
  std::vector<std::string> values;
  for (const Measure* measure : measures_of(study, unit))
    values.push_back(io::number_text(measure->compute(trial)));
  return values;
}

struct ShardFile {
  std::string fingerprint;
  Shard shard;
  Rows rows;
};

ShardFile read_shard(const std::string& path) {
  const std::string bytes = io::read_bytes(path);
  std::string_view text = io::as_text(bytes, path);
  const std::vector<std::string> header = io::split(io::take_line(text), ',');
  if (header.size() != 3 || header[0] != kMagic)
    throw Error(fmt::format("{} is not a shard of a study", path));
  ShardFile file{header[1], parse_shard(header[2]), take_rows(text)};
  if (!io::trimmed(text).empty())
    throw Error(fmt::format("{}:{}: this row is damaged", path, file.rows.size() + 2));
  return file;
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::vector<std::string> parts = io::split(text, '/');
  if (parts.size() != 2) throw Error(fmt::format("shard must be K/N, not '{}'", text));
  const std::int64_t count = harness::parse_integer("the N of shard K/N", parts[1]);
  const std::int64_t number = harness::parse_integer("the K of shard K/N", parts[0]);
  require_within("the N of shard K/N", count, 1, kMostShards);
  require_within("the K of shard K/N", number, 1, count);
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

std::filesystem::path run_shard(const Study& study, Shard shard,
                                const std::filesystem::path& folder, const Execution& execution) {
  std::filesystem::path whole =
      folder / fmt::format("{}-{}-of-{}.shard", study.name, shard.number, shard.count);
  const std::string unfinished = whole.string() + ".partial";
  // A finished shard is taken up again like any other, and so is kept only if it still applies.
  if (std::filesystem::exists(whole) && !std::filesystem::exists(unfinished))
    std::filesystem::rename(whole, unfinished);
  Journal journal(unfinished, fmt::format("{},{},{}/{}\n", kMagic, fingerprint(study), shard.number,
                                          shard.count));

  const std::vector<Unit> units = list_units(study);
  std::vector<std::size_t> measuring;
  std::vector<std::size_t> timing;
  for (std::size_t n = shard.number - 1; n < units.size(); n += shard.count) {
    if (!journal.has(n)) (units[n].timing ? timing : measuring).push_back(n);
  }
  io::Progress progress(study.name, static_cast<double>(measuring.size() + timing.size()));
  const auto run = [&](std::size_t unit) {
    journal.append(row_line(unit, measure_unit(study, units[unit], execution.target)));
    progress.advance();
  };
  parallel_for(measuring.size(), execution, [&](std::size_t n) { run(measuring[n]); });
  // One at a time, so that they do not disturb each other.
  std::ranges::for_each(timing, run);
  std::filesystem::rename(unfinished, whole);
  return whole;
}

Outcomes measure_untimed(const Study& study, const Execution& execution) {
  const std::vector<Unit> units = list_units(study);
  Outcomes outcomes(units.size());
  io::Progress progress(study.name, static_cast<double>(units.size()));
  parallel_for(units.size(), execution, [&](std::size_t n) {
    if (!units[n].timing) outcomes[n] = measure_unit(study, units[n], execution.target);
    outcomes[n].resize(measures_of(study, units[n]).size());
    progress.advance();
  });
  return outcomes;
}

Outcomes merge_shards(const Study& study, std::span<const std::string> files) {
  const std::string expected = fingerprint(study);
  const std::vector<Unit> units = list_units(study);
  Outcomes outcomes(units.size());
  std::map<std::size_t, std::string> seen;
  std::size_t count = 0;
  for (const std::string& path : files) {
    ShardFile file = read_shard(path);
    if (file.fingerprint != expected) {
      throw Error(
          fmt::format("{} does not match: it is from another study, other input files or another "
                      "version of Skerry",
                      path));
    }
    if (count != 0 && file.shard.count != count) {
      throw Error(fmt::format("{} is one of {} shards, but {} is one of {}", path, file.shard.count,
                              files[0], count));
    }
    count = file.shard.count;
    if (const auto [first, is_new] = seen.emplace(file.shard.number, path); !is_new) {
      throw Error(fmt::format("shard {}/{} is given twice: {} and {}", file.shard.number, count,
                              first->second, path));
    }
    for (std::size_t n = file.shard.number - 1; n < units.size(); n += count) {
      if (!file.rows.contains(n) || file.rows[n].size() != measures_of(study, units[n]).size()) {
        throw Error(fmt::format("{} is not finished; run shard {}/{} again", path,
                                file.shard.number, count));
      }
      outcomes[n] = std::move(file.rows[n]);
    }
  }
  for (std::size_t number = 1; number <= std::max<std::size_t>(count, 1); ++number) {
    if (!seen.contains(number)) throw Error(fmt::format("shard {}/{} is missing", number, count));
  }
  return outcomes;
}

}  // namespace skerry::studies

#include "experiments/measures/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "experiments/io/text.hpp"
#include "kernels/core/limits.hpp"
#include "skerry/measures.hpp"

namespace skerry::harness {
namespace {

std::optional<Period> period_of(const Settings& settings) {
  const auto period = settings.integer_pair("period", 'x', true);
  return period ? std::optional(Period{period->first, period->second}) : std::nullopt;
}

}  // namespace

double parse_finite(std::string_view name, std::string_view text) {
  const std::optional<double> value = io::parse_number(io::trimmed(text));
  if (!value) throw Error(fmt::format("{} must be a number, not '{}'", name, text));
  if (!std::isfinite(*value)) throw Error(fmt::format("{} must be finite, not {}", name, text));
  return *value;
}

std::int64_t parse_integer(std::string_view name, std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) return value;
  // Such as 1e6.
  const std::optional<double> number = io::parse_number(io::trimmed(text));
  if (!number || *number != std::floor(*number)) {
    throw Error(fmt::format("{} must be a whole number, not '{}'", name, text));
  }
  if (std::abs(*number) >= 0x1p53) throw Error(fmt::format("{} is out of range: {}", name, text));
  return static_cast<std::int64_t>(*number);
}

void Settings::set(std::string_view name, std::string text) {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  if (found == entries_.end()) {
    entries_.emplace_back(name, std::move(text));
  } else {
    found->second = std::move(text);
  }
}

std::optional<std::string> Settings::text(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> Settings::number(std::string_view name) const {
  const std::optional<std::string> given = text(name);
  return given ? std::optional(parse_finite(name, *given)) : std::nullopt;
}

std::optional<std::int64_t> Settings::integer(std::string_view name) const {
  const std::optional<std::string> given = text(name);
  return given ? std::optional(parse_integer(name, *given)) : std::nullopt;
}

int Settings::small_integer(std::string_view name, int fallback) const {
  const std::int64_t value = integer(name).value_or(fallback);
  // The largest int is kept out, since it stands for "all".
  if (value < -1'000'000'000 || value > 1'000'000'000) {
    throw Error(fmt::format("{} is out of range: {}", name, value));
  }
  return static_cast<int>(value);
}

bool Settings::flag(std::string_view name) const {
  return choice<bool>(name, {{"false", false}, {"true", true}});
}

std::optional<std::pair<std::int64_t, std::int64_t>> Settings::integer_pair(
    std::string_view name, char separator, bool one_will_do) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const std::vector<std::string> parts = io::split(io::lowered(*given), separator);
  if (parts.size() > 2 || (parts.size() == 1 && !one_will_do)) {
    throw Error(
        fmt::format("{} must be two whole numbers, as in 4{}3, not '{}'", name, separator, *given));
  }
  return std::pair(parse_integer(name, parts.front()), parse_integer(name, parts.back()));
}

Box Settings::box(const Box& fallback, std::string_view name) const {
  const std::optional<std::string> given = text(name);
  if (!given) return fallback;
  const std::vector<std::string> edges = io::split(*given, ',');
  if (edges.size() != 4) throw Error(fmt::format("{} must be x0,y0,x1,y1, not '{}'", name, *given));
  const Box box{parse_finite(name, edges[0]), parse_finite(name, edges[1]),
                parse_finite(name, edges[2]), parse_finite(name, edges[3])};
  require_box(box);
  return box;
}

std::size_t Settings::choice_number(std::string_view name,
                                    const std::vector<std::string>& names) const {
  const std::string given = text(name).value_or(names[0]);
  const auto found = std::ranges::find(names, given);
  if (found == names.end()) {
    throw Error(fmt::format("{} (one of {})", io::unknown_name(name, given, names),
                            fmt::join(names, ", ")));
  }
  return static_cast<std::size_t>(found - names.begin());
}

const Settings& default_settings() {
  static const Settings defaults = [] {
    const SamplerParams sampler;
    const PartitionParams partition;
    const NoiseParams noise;
    Settings all;
    for (const auto& [name, value] :
         std::initializer_list<std::pair<const char*, double>>{{"rounds", sampler.rounds},
                                                               {"candidates", sampler.candidates},
                                                               {"tries", sampler.tries},
                                                               {"steps", sampler.steps},
                                                               {"throws", sampler.throws},
                                                               {"cuts", kDefaultCuts},
                                                               {"depth", partition.depth},
                                                               {"cell", partition.cell},
                                                               {"queries", kDefaultQueries},
                                                               {"octaves", noise.octaves},
                                                               {"ratio", noise.ratio},
                                                               {"softness", noise.softness},
                                                               {"samples", noise.samples},
                                                               {"bias", noise.bias},
                                                               {"range", noise.range}}) {
      all.set(name, io::number_text(value));
    }
    all.set("box", to_text(Box()));
    all.set("hash", "mixed");
    all.set("search", "automatic");
    all.set("stack", "2x2");
    all.set("tileable", "false");
    all.set("torus", "false");
    return all;
  }();
  return defaults;
}

Seed make_seed(const Settings& settings, std::int64_t value) {
  return {value, settings.choice<HashKind>(
                     "hash", {{"mixed", HashKind::mixed}, {"smallxx", HashKind::smallxx}})};
}

Partition make_partition(const Settings& settings, Seed seed) {
  PartitionParams params{seed};
  params.depth = settings.small_integer("depth", params.depth);
  params.cell = settings.number("cell").value_or(params.cell);
  params.search = settings.choice<Search>("search", {{"automatic", Search::automatic},
                                                     {"3x3", Search::cells_9},
                                                     {"21", Search::cells_21},
                                                     {"5x5", Search::cells_25},
                                                     {"7x7", Search::cells_49}});
  params.layer = settings.small_integer("layer", params.layer);
  params.period = period_of(settings);
  return Partition(params);
}

Noise make_noise(const Settings& settings, Seed seed) {
  NoiseParams params{seed};
  params.cell = settings.number("cell").value_or(params.cell);
  params.stack =
      settings.choice<Stack>("stack", {{"2x2", Stack::two_by_two}, {"3x3", Stack::three_by_three}});
  params.period = period_of(settings);
  params.octaves = settings.small_integer("octaves", params.octaves);
  params.ratio = settings.number("ratio").value_or(params.ratio);
  params.softness = settings.number("softness").value_or(params.softness);
  params.samples = settings.small_integer("samples", params.samples);
  params.bias = settings.number("bias").value_or(params.bias);
  params.range = settings.number("range").value_or(params.range);
  return Noise(params);
}

}  // namespace skerry::harness

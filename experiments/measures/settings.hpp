#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "skerry/noise.hpp"
#include "skerry/partition.hpp"
#include "skerry/points.hpp"

namespace skerry::harness {

/// Parameters by name, as text. The command line and study files both fill one, so a name means the
/// same, and fails the same, in both. Each getter throws Error for text of the wrong kind.
class Settings {
 public:
  using Entry = std::pair<std::string, std::string>;

  void set(std::string_view name, std::string text);
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::optional<double> number(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name) const;
  [[nodiscard]] int small_integer(std::string_view name, int fallback) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  /// Such as 3x4. If `one_will_do`, 3 is 3x3.
  [[nodiscard]] std::optional<std::pair<std::int64_t, std::int64_t>> integer_pair(
      std::string_view name, char separator, bool one_will_do) const;
  /// x0,y0,x1,y1.
  [[nodiscard]] Box box(const Box& fallback = {}, std::string_view name = "box") const;

  /// The value that the text names. The first is the default.
  template <class T>
  [[nodiscard]] T choice(std::string_view name,
                         const std::vector<std::pair<std::string, T>>& choices) const {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) names.push_back(choice.first);
    return choices[choice_number(name, names)].second;
  }

 private:
  [[nodiscard]] std::size_t choice_number(std::string_view name,
                                          const std::vector<std::string>& names) const;

  std::vector<Entry> entries_;
};

/// Random points that a study of a partition looks up, for each seed.
inline constexpr std::int64_t kDefaultQueries = 10'000;

double parse_finite(std::string_view name, std::string_view text);
std::int64_t parse_integer(std::string_view name, std::string_view text);

/// What each parameter is when it is not given, if that does not depend on the others.
const Settings& default_settings();

Seed make_seed(const Settings& settings, std::int64_t value);
Partition make_partition(const Settings& settings, Seed seed);
Noise make_noise(const Settings& settings, Seed seed);

}  // namespace skerry::harness

#pragma once

// What a study can run and what it can measure. Each family's file adds its rows to both tables.

#include <any>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "experiments/io/colours.hpp"
#include "experiments/measures/settings.hpp"

namespace skerry::harness {

/// One generator with one set of parameters and one seed.
class Trial {
 public:
  Trial(std::string generator_name, Settings given, std::int64_t seed_value, const Execution& how)
      : generator(std::move(generator_name)),
        settings(std::move(given)),
        seed(make_seed(settings, seed_value)),
        execution(how) {}

  std::string generator;
  Settings settings;
  Seed seed;
  /// For the generator.
  Execution execution;

  /// Studies leave this off: the measures' reference is brute force, and would not give the
  /// kernels' last bits.
  bool measures_by_reference = false;

  /// Gives 0 for an effective_nyquist that is not defined, as results of revision 1 have it.
  bool keeps_zero_nyquist = false;

  [[nodiscard]] Execution measuring() const {
    return execution.target.is_reference() && !measures_by_reference ? Execution{execution.threads}
                                                                     : execution;
  }

  /// Gives shared(make) its result.
  template <class T>
  void provide(T (*make)(Trial&), T result) {
    results_[key_of(make)] = std::move(result);
  }

  /// make(*this), computed once for all the measures that want it.
  template <class T>
  const T& shared(T (*make)(Trial&)) {
    const std::uintptr_t key = key_of(make);
    if (!results_.contains(key)) results_.emplace(key, make(*this));
    return *std::any_cast<T>(&results_[key]);
  }

  /// Takes back what provide() gave.
  template <class T>
  T release(T (*make)(Trial&)) {
    return std::any_cast<T>(std::move(results_.extract(key_of(make)).mapped()));
  }

  /// Another seed of the same kind.
  [[nodiscard]] Seed seed_after(std::uint32_t steps) const {
    return {seed.value() + steps, seed.kind()};
  }

 private:
  template <class T>
  static std::uintptr_t key_of(T (*make)(Trial&)) {
    return reinterpret_cast<std::uintptr_t>(make);
  }

  std::map<std::uintptr_t, std::any> results_;
};

struct Generator {
  std::string name;
  /// It goes with every measure of the same family.
  std::string family;
  std::vector<std::string> parameters;
  /// Throws Error for a bad parameter, without doing the work.
  void (*check)(Trial&);
  /// A square picture, by rows from the top. May be null.
  std::vector<io::Colour> (*picture)(Trial&, std::size_t side) = nullptr;
};

enum class MeasureKind : std::uint8_t {
  real,
  /// A count or a checksum: it must regenerate exactly.
  exact,
  /// A count whose largest value over the seeds is reported too.
  exact_with_max,
  /// Taken once for each case, on a quiet machine, and kept apart from the results.
  timing,
};

struct Measure {
  std::string name;
  std::string family;
  std::string summary;
  /// NaN if it is not defined for this trial.
  double (*compute)(Trial&);
  MeasureKind kind = MeasureKind::real;
  /// Throws Error if it cannot be taken of this trial. May be null.
  void (*check)(Trial&) = nullptr;
};

struct Registry {
  std::vector<Generator> generators;
  std::vector<Measure> measures;
};

const Registry& registry();

void add_point_family(Registry& registry);
void add_partition_family(Registry& registry);
void add_coast_family(Registry& registry);
void add_noise_family(Registry& registry);
void add_hash_family(Registry& registry);

/// The best time of several, in nanoseconds for each item. work(repeat) gives its items.
double nanoseconds_each(const std::function<std::size_t(std::uint32_t)>& work);

/// FNV-1a, 64 bits.
std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t so_far = 0xCBF29CE484222325);

/// A checksum small enough to be exact as a measure.
inline double checksum_number(std::uint64_t sum) { return static_cast<double>(sum >> 32); }

}  // namespace skerry::harness

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "experiments/io/text.hpp"
#include "experiments/measures/point_family.hpp"
#include "experiments/studies/parse.hpp"

namespace skerry::studies {
namespace {

using harness::Generator;
using harness::registry;

constexpr double kMostRows = 2e6;
constexpr double kMostCases = 1e5;

/// One [[run]], seen through the study's [defaults].
class Run {
 public:
  Run(const toml::node& node, const std::optional<Fields>& defaults)
      : own_(node, "a run"), defaults_(defaults) {}

  [[nodiscard]] const Fields& own() const { return own_; }

  /// The table that sets `key`, or else the run's own.
  [[nodiscard]] const Fields& source(std::string_view key) const {
    return own_.find(key) == nullptr && defaults_ && defaults_->find(key) != nullptr ? *defaults_
                                                                                     : own_;
  }

  /// The parameters that it sets for `generator`, defaults first.
  [[nodiscard]] std::vector<std::string> parameters(const Generator& generator) const {
    std::vector<std::string> keys = defaults_ ? defaults_->keys() : std::vector<std::string>();
    // A run's own spacing replaces the default's, whichever way each is given.
    const bool has_spacing = own_.find("radius") != nullptr || own_.find("density") != nullptr;
    std::erase_if(keys, [&](const std::string& key) {
      return own_.find(key) != nullptr || (has_spacing && (key == "radius" || key == "density"));
    });
    std::ranges::copy(own_.keys(), std::back_inserter(keys));
    std::erase_if(keys, [&](const std::string& key) {
      return std::ranges::count(generator.parameters, key) == 0;
    });
    return keys;
  }

 private:
  Fields own_;
  const std::optional<Fields>& defaults_;
};

std::vector<std::string> with_parameters(std::vector<std::string> keys,
                                         std::span<const Generator* const> generators) {
  for (const Generator* generator : generators) {
    for (const std::string& name : generator->parameters) {
      if (std::ranges::count(keys, name) == 0) keys.push_back(name);
    }
  }
  return keys;
}

std::vector<const Generator*> all_generators() {
  std::vector<const Generator*> generators;
  for (const Generator& generator : registry().generators) generators.push_back(&generator);
  return generators;
}

/// The rows of `table` that the list under `key` names.
template <class Row>
std::vector<const Row*> choose_rows(const Fields& fields, const char* key, std::string_view what,
                                    const std::vector<const Row*>& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const Row* row : table) names.push_back(row->name);
  std::vector<const Row*> chosen;
  for (const toml::node* node : fields.list(key)) {
    const Row* row = table[choose_name(*node, what, names)];
    if (std::ranges::count(chosen, row) > 0)
      fail_at(*node, fmt::format("{} is listed twice", row->name));
    chosen.push_back(row);
  }
  if (chosen.empty()) fail_at(fields.near(key), fmt::format("a run needs `{}`", key));
  return chosen;
}

std::vector<const Measure*> parse_measures(const Run& run, const Generator& generator) {
  std::vector<const Measure*> of_family;
  for (const Measure& measure : registry().measures) {
    if (measure.family == generator.family) of_family.push_back(&measure);
  }
  return choose_rows(run.source("measures"), "measures", generator.family + " measure", of_family);
}

/// A number n is seeds 0 to n - 1; anything else is an axis.
std::vector<std::uint32_t> parse_seeds(const Run& run, std::int64_t offset) {
  const toml::node* node = run.source("seeds").find("seeds");
  std::vector<std::string> texts{"0"};
  if (node != nullptr && node->is_number()) {
    const double count = node->value_or(0.0);
    if (!node->is_integer() || count < 1 || count > kMostRows) {
      fail_at(*node, fmt::format("seeds must be a count in 1..{}, a list or a range", kMostRows));
    }
    for (int seed = 1; seed < count; ++seed) texts.push_back(std::to_string(seed));
  } else if (node != nullptr) {
    texts = axis_values(*node, "seeds");
  }
  std::vector<std::uint32_t> seeds;
  try {
    for (const std::string& text : texts) {
      seeds.push_back(Seed(Seed(harness::parse_integer("a seed", text)).value() + offset).value());
    }
    if (std::set(seeds.begin(), seeds.end()).size() < seeds.size())
      throw Error("a seed is listed twice");
  } catch (const Error& error) {
    fail_at(run.source("seeds").near("seeds"), error.what());
  }
  return seeds;
}

/// Fails at the line of the parameter that the error names first, or else of the run.
void check_case(const Study& study, const Run& run, const Generator& generator,
                const Case& checked) {
  const Measure* measuring = nullptr;
  try {
    // Only files differ from seed to seed in whether they are valid.
    const std::size_t seeds = generator.name == harness::kFileGenerator ? checked.seeds.size() : 1;
    for (const std::uint32_t seed : std::span(checked.seeds).first(seeds)) {
      harness::Trial trial = study.trial(checked, seed, {});
      generator.check(trial);
    }
    harness::Trial trial = study.trial(checked, checked.seeds[0], {});
    for (const Measure* measure : checked.measures) {
      measuring = measure;
      if (measure->check != nullptr) measure->check(trial);
    }
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (measuring != nullptr) {
      fail_at(
          run.source("measures").near("measures"),
          fmt::format("{} cannot be measured of {}: {}", measuring->name, generator.name, message));
    }
    std::string blamed = "file";
    for (const std::string& key : run.parameters(generator)) {
      if (message.find(key) < message.find(blamed)) blamed = key;
    }
    fail_at(run.source(blamed).near(blamed), message);
  }
}

/// A file that does not change with the seed is one sample, not many equal ones.
std::vector<std::uint32_t> seeds_that_differ(const Run& run, const Settings& settings,
                                             const std::vector<std::uint32_t>& seeds) {
  const std::string source = settings.text("file").value_or("") + settings.text("set").value_or("");
  if (settings.text("generator") != harness::kFileGenerator || harness::has_seed_mark(source))
    return seeds;
  if (seeds.size() > 1 && run.own().find("seeds") != nullptr) {
    fail_at(run.own().near("seeds"),
            fmt::format("every seed would read the same points; put {} in `file` or `set`",
                        harness::kSeedMark));
  }
  return {seeds[0]};
}

/// Where one case gives a parameter, the others that take it show their default.
void spell_out_defaults(Study& study) {
  for (const auto& entry : harness::default_settings().entries()) {
    const auto gives_it = [&](const Case& each) { return each.keys.text(entry.first).has_value(); };
    if (std::ranges::none_of(study.cases, gives_it)) continue;
    for (Case& each : study.cases) {
      if (!gives_it(each) && std::ranges::count(each.generator().parameters, entry.first) > 0)
        each.keys.set(entry.first, entry.second);
    }
  }
}

/// The last parameter varies fastest.
std::vector<Settings> expand_axes(const Run& run, const Generator& generator,
                                  const Settings& fixed) {
  std::vector<Settings> all{fixed};
  for (const std::string& key : run.parameters(generator)) {
    const toml::node& node = run.source(key).near(key);
    const std::vector<std::string> values = axis_values(node, key);
    if (std::set(values.begin(), values.end()).size() < values.size()) {
      fail_at(node, fmt::format("{} has the same value twice", key));
    }
    if (static_cast<double>(all.size()) * static_cast<double>(values.size()) > kMostCases) {
      fail_at(node, fmt::format("a study has at most {} cases", kMostCases));
    }
    std::vector<Settings> longer;
    for (const Settings& settings : all) {
      for (const std::string& value : values) longer.emplace_back(settings).set(key, value);
    }
    all = std::move(longer);
  }
  return all;
}

void add_cases(const Run& run, const std::string& name, const Overrides& overrides, double& rows,
               Study& study) {
  // A slip in the key `generator` itself is better reported as that than as a missing key.
  const std::vector<std::string> keys{"name", "label", "generator", "seeds", "measures"};
  if (run.source("generator").find("generator") == nullptr)
    run.own().allow(with_parameters(keys, all_generators()));
  const auto generators =
      choose_rows(run.source("generator"), "generator", "generator", all_generators());
  run.own().allow(with_parameters(keys, generators));

  const std::vector<std::uint32_t> seeds = parse_seeds(run, overrides.seed);
  for (const Generator* generator : generators) {
    if (generator->name == harness::kFileGenerator)
      static_cast<void>(run.source("file").required("file"));
    const std::optional<std::string> label = run.own().text("label");
    Settings fixed;
    fixed.set("run", name);
    fixed.set("label", label && generators.size() > 1 ? *label + ", " + generator->name
                                                      : label.value_or(generator->name));
    fixed.set("generator", generator->name);
    if (overrides.hash && std::ranges::count(generator->parameters, "hash") > 0)
      fixed.set("hash", *overrides.hash);
    const std::vector<const Measure*> measures = parse_measures(run, *generator);
    const std::vector<Settings> expanded = expand_axes(run, *generator, fixed);
    rows += static_cast<double>(expanded.size() * seeds.size());
    if (rows > kMostRows ||
        static_cast<double>(study.cases.size() + expanded.size()) > kMostCases) {
      fail_at(run.own().self(),
              fmt::format("a study has at most {} cases, and {} rows of cases times seeds",
                          kMostCases, kMostRows));
    }
    for (const Settings& settings : expanded) {
      check_case(study, run, *generator,
                 study.cases.emplace_back(
                     Case{settings, seeds_that_differ(run, settings, seeds), measures}));
    }
  }
}

}  // namespace

void parse_runs(const Fields& root, const Overrides& overrides, Study& study) {
  std::optional<Fields> defaults;
  if (const toml::node* node = root.find("defaults")) {
    defaults.emplace(*node, "[defaults]")
        .allow(with_parameters({"generator", "seeds", "measures"}, all_generators()));
  }
  std::set<std::string> names;
  double rows = 0;
  for (const toml::node* node : root.list("run")) {
    const Run run(*node, defaults);
    const std::string name = run.own().text("name").value_or(std::to_string(names.size() + 1));
    if (!names.insert(name).second)
      fail_at(run.own().near("name"), fmt::format("two runs are called '{}'", name));
    add_cases(run, name, overrides, rows, study);
  }
  if (study.cases.empty()) fail_at(root.self(), "a study needs a [[run]]");
  spell_out_defaults(study);

  for (const std::string& key : defaults ? defaults->keys() : std::vector<std::string>()) {
    const auto uses = [&](const Generator* generator) {
      return std::ranges::count(generator->parameters, key) > 0 &&
             std::ranges::any_of(
                 study.cases, [&](const Case& c) { return c.key("generator") == generator->name; });
    };
    if (key != "generator" && key != "seeds" && key != "measures" &&
        std::ranges::none_of(all_generators(), uses)) {
      fail_at(defaults->near(key), fmt::format("no generator in this study takes {}", key));
    }
  }
}

}  // namespace skerry::studies

#include "experiments/measures/point_family.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <regex>

#include "experiments/io/point_reader.hpp"
#include "experiments/io/text.hpp"
#include "experiments/measures/sampler_settings.hpp"
#include "experiments/measures/statistics.hpp"
#include "kernels/core/limits.hpp"
#include "kernels/measures/checks.hpp"
#include "reference/lattices.hpp"
#include "reference/priority.hpp"

namespace skerry::harness {
namespace {

bool is_file(const Trial& trial) { return trial.generator == kFileGenerator; }
const std::vector<Point>& points(Trial& trial) { return trial.shared(trial_points); }
Domain domain(const Trial& trial) {
  return {trial.settings.box(), measured_on_torus(trial.settings)};
}
double count(Trial& trial) { return static_cast<double>(points(trial).size()); }

/// The group is the format, with its colon.
const std::regex& seed_mark() {
  static const std::regex mark(R"(\{seed(:[^}]{0,16})?\})");
  return mark;
}

std::string with_seed(const Trial& trial, std::string_view parameter) {
  std::string text = trial.settings.text(parameter).value_or("");
  static const std::regex padded("(:(0[1-9][0-9]?)?d?)?");
  for (std::smatch found; std::regex_search(text, found, seed_mark());) {
    if (!std::regex_match(found.str(1), padded)) {
      throw Error(fmt::format("{} has {}; write {}, or {{seed:03d}} for three digits", parameter,
                              found.str(), kSeedMark));
    }
    text = found.prefix().str() +
           fmt::format(fmt::runtime('{' + found.str(1) + '}'), trial.seed.value()) +
           found.suffix().str();
  }
  return text;
}

/// Trials of one file come one after another, so keeping each thread's last spares reading a file
/// of many sets once for every set.
const io::PointSets& file_sets(const std::string& path, const Box& box) {
  thread_local std::string last_key;
  thread_local io::PointSets last_sets;
  std::error_code absent;
  const std::string key =
      fmt::format("{} {} {}", path, to_text(box),
                  std::filesystem::last_write_time(path, absent).time_since_epoch().count());
  if (key != last_key) {
    last_sets = io::read_points(path, [&](Point p) { require_measurable({&p, 1}, box); });
    last_key = key;
  }
  return last_sets;
}

void check_parameters(Trial& trial) {
  require_measurable({}, domain(trial).box);
  require_within("cuts", trial_cuts(trial), 1, kMaxCuts);
  if (is_file(trial)) {
    require_positive("radius", trial_radius(trial).value_or(1));
    if (trial.settings.text("file")) points(trial);
  } else {
    // A picture would not be in the study's fingerprint.
    const std::string field = trial.settings.text("field").value_or("noise");
    if (field != "noise" && !io::parse_number(field)) {
      throw Error(fmt::format("field must be noise or a number in a study, not '{}'", field));
    }
    const Sampler sampler = trial_sampler(trial);
    const std::size_t most = sampler.max_points(trial.settings.box());
    if (!sampler.method().has_radii)
      require_memory("the point set", static_cast<double>(most) * sizeof(Point));
  }
}

void needs_sampler(Trial& trial) {
  if (is_file(trial)) throw Error("it runs the sampler, so a file has none");
}

void needs_priority(Trial& trial) {
  if (trial.generator != "priority" || trial_sampler(trial).params().rounds == kAllRounds ||
      trial.settings.flag(kTileable)) {
    throw Error("it is for priority with a set number of rounds, on the plane");
  }
}

Spacing find_spacing(Trial& trial) {
  return spacing(points(trial), domain(trial), trial.measuring());
}
OrientationOrder find_order(Trial& trial) {
  return orientation_order(points(trial), domain(trial), trial.measuring());
}
SpectralFigures find_figures(Trial& trial) {
  return spectral_figures(points(trial), domain(trial), trial.measuring());
}

/// One field of a result that several measures share.
template <auto kFind, auto kField>
double field_of(Trial& trial) {
  return trial.shared(kFind).*kField;
}

double discrepancy(Trial& trial) {
  return l2_star(points(trial), domain(trial).box, trial.measuring());
}

double gap(Trial& trial) { return largest_gap(points(trial), domain(trial), trial.measuring()); }

double inner_gap(Trial& trial) { return bulk_gap(points(trial), domain(trial), trial.measuring()); }

/// The library gives 0 where the power is never low, which is no frequency to average.
double nyquist(Trial& trial) {
  const double found = trial.shared(find_figures).effective_nyquist;
  return found == 0 && !trial.keeps_zero_nyquist ? kUndefined : found;
}

double pairs(Trial& trial) {
  const std::optional<double> radius = trial_radius(trial);
  return radius ? static_cast<double>(
                      close_pairs(points(trial), *radius, domain(trial), trial.measuring()))
                : kUndefined;
}

template <auto kMeasure>
double at_radius(Trial& trial) {
  const std::optional<double> radius = trial_radius(trial);
  return radius ? kMeasure(points(trial), *radius, domain(trial).box) : kUndefined;
}

/// The sum of each point's own r^2, over the area.
double local_packing(Trial& trial) {
  double sum = 0;
  for (const Disc& disc : trial_sampler(trial).discs(domain(trial).box, trial.execution)) {
    sum += disc.radius * disc.radius;
  }
  return sum / domain(trial).box.area();
}

double mean_low_power(Trial& trial) {
  return low_power(points(trial), domain(trial).box, trial.measuring());
}

Seams find_seams(Trial& trial) {
  return seam_test(trial_sampler(trial), domain(trial).box, trial_cuts(trial), trial.execution);
}

double halo_needed(Trial& trial) {
  const Sampler sampler = trial_sampler(trial);
  const Box box = domain(trial).box;
  const double side = reference::disk_cell_side(sampler.radius());
  // Less the extra cell that is visited for the sake of rounding.
  const Window visited = reference::cells_to_visit(box, side);
  const Window cells{visited.i + 1, visited.j + 1, visited.width - 2, visited.height - 2};
  const int bound = reference::priority_halo(sampler.params().rounds);
  const SamplerParams& params = sampler.params();
  const reference::PriorityRules rules{params.seed, params.rounds, params.candidates};
  int halo = 0;
  while (halo < bound &&
         reference::priority_with_halo(rules, side, box, cells, halo) != points(trial)) {
    ++halo;
  }
  return halo;
}

double time_a_point(Trial& trial) {
  const Box box = domain(trial).box;
  const Sampler sampler = trial_sampler(trial);
  SamplerParams params = sampler.params();
  // Where radii differ, the bound can be thousands of times what any seed gives.
  std::vector<Point> out(
      sampler.method().has_radii
          ? std::min(sampler.max_points(box), 16 * points(trial).size() + (1 << 20))
          : sampler.max_points(box));
  return nanoseconds_each([&](std::uint32_t repeat) {
    params.seed = trial.seed_after(repeat);
    return Sampler(trial.generator, params).generate(box, out, trial.execution);
  });
}

}  // namespace

bool has_seed_mark(std::string_view text) {
  return std::regex_search(text.begin(), text.end(), seed_mark());
}

bool measured_on_torus(const Settings& settings) {
  return settings.flag("torus") || settings.flag(kTileable);
}

std::string trial_file(const Trial& trial) {
  const std::string path = with_seed(trial, "file");
  const std::optional<std::string> folder = trial.settings.text("folder");
  return folder && !path.starts_with('/') ? *folder + '/' + path : path;
}

Sampler trial_sampler(Trial& trial) {
  return make_sampler(trial.generator, trial.settings, trial.seed);
}

std::vector<Point> trial_points(Trial& trial) {
  const Box box = trial.settings.box();
  if (!is_file(trial)) return trial_sampler(trial).points(box, trial.execution);
  const std::string path = trial_file(trial);
  const io::PointSets& sets = file_sets(path, box);
  if (!trial.settings.text("set")) {
    if (sets.size() == 1) return sets[0];
    throw Error(fmt::format(
        "{} holds {} sets; choose one with `set`, or take one for each seed with set = \"{}\"",
        path, sets.size(), kSeedMark));
  }
  const std::int64_t set = parse_integer("set", with_seed(trial, "set"));
  require_within("set", set, 0, std::ssize(sets) - 1);
  return sets[static_cast<std::size_t>(set)];
}

std::optional<double> trial_radius(Trial& trial) {
  return is_file(trial) ? trial.settings.number("radius") : trial_sampler(trial).radius();
}

int trial_cuts(const Trial& trial) { return trial.settings.small_integer("cuts", kDefaultCuts); }

void add_point_family(Registry& registry) {
  const std::string family = "points";
  for (const MethodInfo& method : sampler_methods()) {
    std::vector<std::string> parameters{"hash", "box", "radius", "density", "torus", "cuts"};
    std::ranges::remove_copy_if(method_settings(method), std::back_inserter(parameters),
                                is_image_setting);
    registry.generators.push_back({std::string(method.name), family, parameters, check_parameters});
  }
  registry.generators.push_back({std::string(kFileGenerator),
                                 family,
                                 {"file", "set", "box", "radius", "torus"},
                                 check_parameters});

  using enum MeasureKind;
  registry.measures.insert(
      registry.measures.end(),
      {
          {"n", family, "the number of points", count, exact},
          {"min_dist", family, "the distance between the closest pair",
           field_of<find_spacing, &Spacing::min_dist>},
          {"mean_nn", family, "the mean distance to the nearest neighbour",
           field_of<find_spacing, &Spacing::mean_nn>},
          {"min_dist_hex", family, "min_dist over the spacing of a hexagonal lattice of n points",
           field_of<find_spacing, &Spacing::min_dist_hex>},
          {"mean_nn_hex", family, "mean_nn over the spacing of a hexagonal lattice of n points",
           field_of<find_spacing, &Spacing::mean_nn_hex>},
          {"largest_gap", family, "the greatest distance from a place in the box to a point", gap},
          {"close_pairs", family, "pairs closer than the radius", pairs, exact},
          {"l2_star", family, "the L2-star discrepancy", discrepancy},
          {"coverage", family, "the share of the box's area in discs of diameter min_dist",
           field_of<find_spacing, &Spacing::coverage>},
          {"clark_evans", family, "mean_nn over that of random points",
           field_of<find_spacing, &Spacing::clark_evans>},
          {"orientation_order", family, "how hexagonal the directions to neighbours are",
           field_of<find_order, &OrientationOrder::textbook>},
          {"orientation_order_psa", family, "the same for directions between neighbours, as in PSA",
           field_of<find_order, &OrientationOrder::psa>},
          {"effective_nyquist", family, "how far the spectrum stays low, in sqrt(n) / 2", nyquist},
          {"oscillation", family, "how much the spectrum swings about 1 after that",
           field_of<find_figures, &SpectralFigures::oscillation>},
          {"packing", family, "n * radius^2 / area", at_radius<packing>},
          {"bulk_packing", family, "packing, 4 radii or more from the edges",
           at_radius<bulk_packing>},
          {"low_power", family, "the mean spectrum at 0 < |k| <= min(64, sqrt(n) / 2)",
           mean_low_power},
          {"seam_pairs", family, "close pairs between cuts x cuts chunks that are made apart",
           [](Trial& t) { return static_cast<double>(t.shared(find_seams).close_pairs); }, exact,
           needs_sampler},
          {"seamless", family, "1 if those chunks together are the whole set, else 0",
           [](Trial& t) { return t.shared(find_seams).seamless ? 1.0 : 0.0; }, exact,
           needs_sampler},
          {"halo_needed", family,
           "the fewest cells round the box that give priority's exact points", halo_needed,
           exact_with_max, needs_priority},
          {"halo_bound", family, "the cells round the box that are proved enough",
           [](Trial& t) -> double {
             return reference::priority_halo(trial_sampler(t).params().rounds);
           },
           exact, needs_priority},
          {"checksum", family, "32 bits that depend on every bit of every point",
           [](Trial& t) { return checksum_number(checksum(std::as_bytes(std::span(points(t))))); },
           exact},
          {"local_packing", family, "packing, with each point's own radius", local_packing, real,
           needs_sampler},
          {"cell_power", family, "the spectrum at one cycle in radius / sqrt(2), along x and y",
           at_radius<cell_power>},
          {"bulk_gap", family, "largest_gap, 2 sqrt(area / n) or more from the edges", inner_gap},
          {"time", family, "nanoseconds a point, on one thread", time_a_point, timing,
           needs_sampler},
      });
}

}  // namespace skerry::harness

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/measures/registry.hpp"
#include "skerry/measures.hpp"

namespace skerry::harness {

/// The generator that reads a user's file instead of running a sampler.
inline constexpr std::string_view kFileGenerator = "file";
/// In that generator's `file` or `set`, this becomes the trial's seed.
inline constexpr std::string_view kSeedMark = "{seed}";

/// Whether `text` has kSeedMark, or a form of it with a width, such as {seed:03d}.
bool has_seed_mark(std::string_view text);

/// Whether distances wrap round the box.
bool measured_on_torus(const Settings& settings);

/// The file that a trial of kFileGenerator reads: its `file`, with "{seed}" filled in.
std::string trial_file(const Trial& trial);

Sampler trial_sampler(Trial& trial);

/// For Trial::shared().
std::vector<Point> trial_points(Trial& trial);

/// The sampler's radius, or the one given with a file.
std::optional<double> trial_radius(Trial& trial);

int trial_cuts(const Trial& trial);

}  // namespace skerry::harness

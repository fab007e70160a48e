#pragma once

// A sampler from named settings, for the command line and for studies.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/measures/settings.hpp"

namespace skerry::harness {

/// The setting that makes a sampler's set a torus. In a study, `torus` is only how it is measured.
inline constexpr std::string_view kTileable = "tileable";

/// The settings that only this method reads.
std::vector<std::string> method_settings(const MethodInfo& method);

/// Those of method_settings() that name a picture, or place one.
bool is_image_setting(std::string_view name);

struct Pictures {
  /// Where they lie.
  Box box;
  /// One is a mask, or has transparent pixels, so there are no points outside the box.
  bool confine_points = false;
};

/// If it reads any pictures, it says so in `pictures`.
Sampler make_sampler(std::string_view method, const Settings& settings, Seed seed,
                     std::optional<Pictures>* pictures = nullptr);

}  // namespace skerry::harness

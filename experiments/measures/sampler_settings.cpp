#include "experiments/measures/sampler_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/io/png_reader.hpp"
#include "experiments/io/text.hpp"
#include "kernels/core/limits.hpp"

namespace skerry::harness {
namespace {

/// Such as none,priority:2,maximal.
std::vector<RegionKind> parse_kinds(const std::string& text) {
  std::vector<RegionKind> kinds;
  for (const std::string& entry : io::split(text, ',')) {
    const std::size_t colon = entry.find(':');
    RegionKind& kind = kinds.emplace_back();
    kind.fill = fill_named(io::trimmed(std::string_view(entry).substr(0, colon)));
    if (colon != std::string::npos)
      kind.radius = parse_finite("a kind's radius", entry.substr(colon + 1));
  }
  return kinds;
}

/// Sets the field and the mask of `variable`.
class Steering {
 public:
  Steering(const Settings& settings, SamplerParams& params)
      : settings_(settings), params_(params), unsteered_("variable", params) {}

  std::optional<Pictures> apply() {
    const std::optional<std::string> field = settings_.text("field");
    const std::optional<double> level = field ? io::parse_number(*field) : std::nullopt;
    if (field == "noise") {
      params_.field = noise_field(noise());
    } else if (level) {
      require_share("field", *level);
      params_.field = field_of([value = *level](Point) { return value; });
    } else if (field) {
      const Image image = read_image(*field);
      params_.field = image.field();
      if (!settings_.text("field-samples"))
        params_.field_samples = image.samples_for(unsteered_.radius(), radius_max());
    }
    if (const auto mask = settings_.text("mask")) confine_to(read_image(*mask));
    if (const auto sea = settings_.number("sea-level")) also_require(noise_mask(noise(), *sea));

    refuse_unless(field.has_value(), "field-samples", "a field");
    refuse_unless(box_.has_value(), "image-box", "a picture as the field or the mask");
    refuse_unless(has_noise_, "field-cell", "noise as the field, or a sea-level");
    refuse_unless(has_noise_, "field-octaves", "noise as the field, or a sea-level");
    return box_ ? std::optional(Pictures{*box_, confined_}) : std::nullopt;
  }

 private:
  [[nodiscard]] double radius_max() const { return unsteered_.params().radius_max.value_or(1); }

  void refuse_unless(bool applies, std::string_view name, std::string_view needed) const {
    if (!applies && settings_.text(name)) throw Error(fmt::format("{} needs {}", name, needed));
  }

  Noise noise() {
    has_noise_ = true;
    const bool has_octaves = settings_.text("field-octaves").has_value();
    return noise_for_field(
        params_.seed, radius_max(), settings_.number("field-cell"),
        has_octaves ? std::optional(settings_.small_integer("field-octaves", 0)) : std::nullopt);
  }

  /// The first picture has a pixel to a unit unless told otherwise, and the second lies on it.
  /// Where either is transparent, there are no points.
  Image read_image(const std::string& path) {
    io::GreyPixels pixels = io::read_png(path);
    if (!settings_.text("image-box") && !params_.radius && !params_.density) {
      throw Error("with a picture, give --radius in pixels; or say where it lies with --image-box");
    }
    if (!box_) {
      box_ = settings_.box(
          {0, 0, static_cast<double>(pixels.width), static_cast<double>(pixels.height)},
          "image-box");
    }
    if (std::ranges::any_of(pixels.alphas, [](float alpha) { return alpha < 0.5F; })) {
      confine_to(Image(pixels.width, pixels.height, std::move(pixels.alphas), *box_));
    }
    return {pixels.width, pixels.height, std::move(pixels.greys), *box_};
  }

  void also_require(const Mask& mask) { params_.mask = both(params_.mask, mask); }

  void confine_to(const Image& image) {
    also_require(image.mask());
    confined_ = true;
  }

  const Settings& settings_;
  SamplerParams& params_;
  /// It fills in the radii that were not given.
  Sampler unsteered_;
  std::optional<Box> box_;
  bool confined_ = false;
  bool has_noise_ = false;
};

}  // namespace

std::vector<std::string> method_settings(const MethodInfo& method) {
  std::vector<std::string> names;
  for (const std::string_view option : method.options) {
    std::ranges::replace(names.emplace_back(option == "torus" ? kTileable : option), '_', '-');
    if (option == "field") names.insert(names.end(), {"field-cell", "field-octaves"});
    if (option == "mask") names.insert(names.end(), {"sea-level", "image-box"});
  }
  return names;
}

bool is_image_setting(std::string_view name) { return name == "mask" || name == "image-box"; }

Sampler make_sampler(std::string_view method, const Settings& settings, Seed seed,
                     std::optional<Pictures>* pictures) {
  SamplerParams params{seed, settings.number("radius"), settings.number("density")};
  params.rounds = settings.text("rounds") == "all"
                      ? kAllRounds
                      : settings.small_integer("rounds", params.rounds);
  params.candidates = settings.small_integer("candidates", params.candidates);
  params.tries = settings.small_integer("tries", params.tries);
  params.steps = settings.small_integer("steps", params.steps);
  params.throws = settings.small_integer("throws", params.throws);
  params.torus = settings.flag(kTileable);
  params.radius_max = settings.number("radius-max");
  params.field_samples = settings.small_integer("field-samples", params.field_samples);
  params.cell = settings.number("cell").value_or(params.cell);
  params.depth = settings.small_integer("depth", params.depth);
  if (const auto kinds = settings.text("kinds")) params.kinds = parse_kinds(*kinds);
  if (method == "variable") {
    const std::optional<Pictures> read = Steering(settings, params).apply();
    if (pictures != nullptr) *pictures = read;
  }
  return Sampler(method, params);
}

}  // namespace skerry::harness

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::io {

/// The most pixels that read_png() takes.
inline constexpr std::size_t kMaxImagePixels = std::size_t{1} << 28;

/// By rows from the top, in 0..1.
struct GreyPixels {
  std::size_t width = 0;
  std::size_t height = 0;
  /// The stored values, with no gamma applied. A colour counts as its Rec. 709 luma.
  std::vector<float> greys;
  /// Empty if the file has no transparency.
  std::vector<float> alphas;
};

/// A PNG of any kind. Throws Error, naming the file and the cause.
GreyPixels read_png(const std::string& path);
GreyPixels parse_png(std::string_view file, std::string_view path);

}  // namespace skerry::io

#include "experiments/io/png_reader.hpp"

#include <fmt/format.h>
#include <png.h>

#include <cstdint>
#include <new>
#include <string_view>

#include "experiments/io/png_guard.hpp"
#include "experiments/io/text.hpp"
#include "kernels/core/limits.hpp"
#include "skerry/error.hpp"

namespace skerry::io {
namespace {

class Decoder {
 public:
  Decoder(std::string_view bytes, std::string_view path)
      : failure_(fmt::format("{}: cannot be read as a PNG", path)), rest_(bytes) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &complaint_, keep_png_complaint,
                                  [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, &rest_, [](png_structp png, png_bytep out, std::size_t size) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (rest.size() < size) png_error(png, "the file ends too soon");
      rest.remove_prefix(rest.copy(reinterpret_cast<char*>(out), size));
    });
  }
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  template <class Call>
  void guarded(Call call) {
    guard_png(png_, info_, failure_, call);
  }

 private:
  std::string failure_;
  std::string_view rest_;
  std::string complaint_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

GreyPixels read_png(const std::string& path) { return parse_png(read_bytes(path), path); }

GreyPixels parse_png(std::string_view file, std::string_view path) {
  Decoder decoder(file, path);
  GreyPixels image;
  std::size_t channels = 0;
  decoder.guarded([&](png_structp png, png_infop info) {
    png_read_info(png, info);
    png_set_expand_16(png);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
    image.width = png_get_image_width(png, info);
    image.height = png_get_image_height(png, info);
    channels = png_get_channels(png, info);
  });
  const std::size_t count = image.width * image.height;
  if (count > kMaxImagePixels) {
    throw Error(fmt::format("{}: has {} x {} pixels, and the limit is 2^28", path, image.width,
                            image.height));
  }
  // Deflate packs at most 1032 to 1, so a damaged header is refused before it takes any memory.
  if (count / 8 / 1032 > file.size())
    throw Error(fmt::format("{}: cannot be read as a PNG: the file ends too soon", path));
  require_memory(path, static_cast<double>(count * (2 * channels + 2 * sizeof(float))));

  std::vector<std::uint8_t> bytes(count * channels * 2);
  std::vector<png_bytep> rows(image.height);
  for (std::size_t row = 0; row < image.height; ++row)
    rows[row] = &bytes[row * image.width * channels * 2];
  decoder.guarded([&](png_structp png, png_infop) { png_read_image(png, rows.data()); });

  image.greys.resize(count);
  image.alphas.resize(channels % 2 == 0 ? count : 0);
  for (std::size_t n = 0; n < count; ++n) {
    const auto level = [&](std::size_t channel) {
      const std::size_t at = 2 * (n * channels + channel);
      return 256.0 * bytes[at] + bytes[at + 1];
    };
    // The weights are whole, so that a grey in a colour file is exactly that grey.
    const double grey =
        channels < 3 ? level(0) : (2126 * level(0) + 7152 * level(1) + 722 * level(2)) / 10'000;
    image.greys[n] = static_cast<float>(grey / 65535);
    if (!image.alphas.empty()) image.alphas[n] = static_cast<float>(level(channels - 1) / 65535);
  }
  return image;
}

}  // namespace skerry::io

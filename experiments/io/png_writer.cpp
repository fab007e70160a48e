#include "experiments/io/png_writer.hpp"

#include <png.h>

#include <new>

#include "experiments/io/png_guard.hpp"

namespace skerry::io {

PngWriter::Handles::~Handles() { png_destroy_write_struct(&png, &info); }

template <class Call>
void PngWriter::guarded(Call call) {
  guard_png(handles_.png, handles_.info, "cannot make the PNG", call);
  file_.write(bytes_);
  bytes_.clear();
}

PngWriter::PngWriter(OutputFile& file, std::size_t width, std::size_t height, PngPixels pixels)
    : file_(file) {
  const auto on_bytes = [](png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))
        ->append(reinterpret_cast<const char*>(data), size);
  };
  handles_.png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, &complaint_, keep_png_complaint, nullptr);
  handles_.info = png_create_info_struct(handles_.png);
  if (handles_.info == nullptr) throw std::bad_alloc();
  guarded([&](png_structp png, png_infop info) {
    const bool colour = pixels == PngPixels::colour;
    png_set_write_fn(png, &bytes_, on_bytes, [](png_structp) {});
    png_set_IHDR(png, info, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
                 colour ? 8 : 16, colour ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Most of a row is like the row above. Runs of bytes (zlib's Z_RLE) then pack nearly as well as
    // a full search, in a fraction of its time.
    constexpr int kRunLengthStrategy = 3;
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_strategy(png, kRunLengthStrategy);
    png_write_info(png, info);
  });
}

void PngWriter::write_row(std::span<const std::uint8_t> row) {
  guarded([&](png_structp png, png_infop) { png_write_row(png, row.data()); });
}

void PngWriter::finish() {
  guarded([](png_structp png, png_infop) { png_write_end(png, nullptr); });
}

}  // namespace skerry::io

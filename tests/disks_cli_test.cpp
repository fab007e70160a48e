#include <fmt/format.h>
#include <png.h>

#include <algorithm>

#include "experiments/io/png_reader.hpp"
#include "experiments/measures/registry.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

/// Four pixels in a row.
template <class Channel>
void write_png(const std::string& path, std::uint32_t format,
               const std::vector<Channel>& channels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = 4;
  image.height = 1;
  image.format = format;
  REQUIRE(png_image_write_to_file(&image, path.c_str(), 0, channels.data(), 0, nullptr) != 0);
}

std::string csv_of(const std::vector<Disc>& discs) {
  std::string csv = "x,y,radius,id\n";
  for (const Disc& d : discs)
    csv += fmt::format("{},{},{},{}\n", d.centre.x, d.centre.y, d.radius, d.id);
  return csv;
}

}  // namespace

TEST_CASE("a picture steers variable as it does in the library, however it was saved") {
  const Sandbox box;
  write_png<std::uint8_t>(box.path("grey.png"), PNG_FORMAT_GRAY, {0, 51, 255, 102});
  write_png<std::uint16_t>(box.path("deep.png"), PNG_FORMAT_LINEAR_Y, {0, 13'107, 65'535, 26'214});
  write_png<std::uint8_t>(box.path("rgba.png"), PNG_FORMAT_RGBA,
                          {0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255, 102, 102, 102, 255});
  write_png<std::uint8_t>(box.path("holed.png"), PNG_FORMAT_GA, {0, 0, 51, 0, 255, 255, 102, 0});
  const Image image(4, 1, {0, 0.2F, 1, 0.4F}, {0, 0, 4, 1});
  SamplerParams params{.radius = 0.05, .radius_max = 0.2, .field = image.field()};
  const std::string call = "skerry points variable --radius 0.05 --radius-max 0.2 --ids --field ";
  for (const char* file : {"grey.png", "deep.png", "rgba.png"}) {
    CHECK(box.output(call + file) == csv_of(Sampler("variable", params).discs(image.box())));
  }
  params.mask = image.mask();
  const std::vector<Disc> masked = Sampler("variable", params).discs(image.box());
  CHECK(masked.size() > 10);
  CHECK(
      std::ranges::all_of(masked, [](const Disc& d) { return d.centre.x >= 2 && d.centre.x < 3; }));
  CHECK(box.output(call + "grey.png --mask deep.png") == csv_of(masked));
  CHECK(box.output(call + "holed.png") == csv_of(masked));

  // Only the part of a box that is on the mask is searched; all of this one would take days.
  for (const char* confined : {"grey.png --mask deep.png", "holed.png"}) {
    CHECK(box.output("timeout 60 " + call + confined + " --box -1e6,-1e6,1e6,1e6") ==
          csv_of(masked));
    CHECK(box.output(call + confined + " --box 5,0,9,1") == csv_of({}));
  }
  CHECK(box.output(call + "grey.png --box 5,0,9,1") != csv_of({}));
}

TEST_CASE("noise, kinds, tiles and ids reach the command line") {
  const Sandbox box;
  const Noise noise({.seed = 4, .cell = 0.5, .octaves = 2});
  CHECK(box.output("skerry points variable --seed 4 --field noise --field-cell 0.5 --field-octaves "
                   "2 --sea-level -0.1 --ids") ==
        csv_of(Sampler("variable",
                       {.seed = 4, .field = noise_field(noise), .mask = noise_mask(noise, -0.1)})
                   .discs()));

  std::string regions = "x,y,radius,kind\n";
  for (const Disc& d :
       Sampler("regions", {.cell = 0.3,
                          .depth = 2,
                          .kinds = {{Fill::none}, {Fill::maximal, 0.1}, {Fill::jittered}}})
           .discs()) {
    regions += fmt::format("{},{},{},{}\n", d.centre.x, d.centre.y, d.radius, kind_of_id(d.id));
  }
  CHECK(box.output(
            "skerry points regions --cell 0.3 --depth 2 --kinds 'none, maximal:0.1,jittered'") ==
        regions);

  CHECK(box.output("skerry points grid --density 1 --box -1,2,1,3 --ids") ==
        "x,y,id\n-0.5,2.5,12884901887\n0.5,2.5,8589934592\n");
  CHECK_CONTAINS(box.output("skerry points maximal --torus | skerry measure - --box 0,0,1,1 "
                            "--torus --radius 0.0503 | cut -d, -f10"),
                 "close_pairs\n0\n");
}

TEST_CASE("sets with radii read back from npy as they do from CSV") {
  const Sandbox box;
  for (const char* method : {"variable", "regions --cell 0.2"}) {
    box.output(fmt::format("skerry points {0} -o p.csv; skerry points {0} -o p.npy", method));
    REQUIRE(io::read_csv(box.path("p.csv")).rows.size() > 20);
    for (const std::string reader : {"skerry measure -", "skerry noise --at -"}) {
      CAPTURE(method, reader);
      CHECK(box.output(reader + " < p.npy") == box.output(reader + " < p.csv"));
    }
  }
}

TEST_CASE("bad pictures and options are refused by name") {
  const Sandbox box;
  write_png<std::uint8_t>(box.path("grey.png"), PNG_FORMAT_GRAY, {0, 51, 255, 102});
  box.write("cut.png", box.read("grey.png").substr(0, 60));
  box.write("text.png", "x,y\n1,2\n3,4\n");
  for (const auto& [call, message] : std::vector<std::pair<std::string, std::string>>{
           {"points variable --field absent.png", "absent.png"},
           {"points variable --field cut.png",
            "cut.png: cannot be read as a PNG: the file ends too soon"},
           {"points variable --mask text.png", "text.png: cannot be read as a PNG: Not a PNG file"},
           {"points variable --field grey.png", "give --radius in pixels"},
           {"points variable --field noise --field-cell 0", "field-cell must be above 0"},
           {"points variable --field 1.5", "field must be in 0..1, not 1.5"},
           {"points variable --field nan", "field must be in 0..1, not nan"},
           {"points variable --radius 1 --radius-max 300", "must be in 1..256, not 300"},
           {"points variable --image-box 0,0,1,1", "image-box needs a picture"},
           {"points variable --field grey.png --image-box 0,0,0,1", "width must be above 0"},
           {"points priority --field noise", "--field is for variable, not priority"},
           {"points sobol --torus", "--torus is for darts, priority, maximal, not sobol"},
           {"points sobol --ids", "--ids is for endless sets"},
           {"points maximal --ids --format npy", "--ids needs CSV"},
           {"points regions --kinds sobol", "kind 'sobol' is not one of"},
           {"world --step 9", "step must be in 0.125..4"},
           {"world -o map.csv", "one of png"}}) {
    const Finished finished = box.run("skerry " + call);
    CHECK(finished.status == 2);
    CHECK(finished.out.empty());
    CHECK_CONTAINS(finished.errors, message);
  }
}

TEST_CASE("windows of the world join without a seam, and keep their pixels") {
  const Sandbox box;
  const auto draw = [&](const std::string& options) {
    box.output("skerry world -o map.png " + options);
    return io::read_png(box.path("map.png"));
  };
  for (const auto& [step, i, j] : {std::tuple(1.0, 560, 150), {0.3, 2400, 700}, {2.5, -70, -90}}) {
    const auto window = [&, step = step](int column, int row) {
      return fmt::format(" --step {} --origin {},{}", step, column, row);
    };
    const io::GreyPixels whole = draw("--size 700x200" + window(i, j));
    const io::GreyPixels part = draw("--size 450x90 --threads 1" + window(i + 233, j + 57));
    std::size_t rows_that_differ = 0;
    for (std::size_t row = 0; row < part.height; ++row) {
      rows_that_differ +=
          std::ranges::equal(std::span(part.greys).subspan(row * 450, 450),
                             std::span(whole.greys).subspan((row + 57) * 700 + 233, 450))
              ? 0U
              : 1U;
    }
    CHECK(rows_that_differ == 0);
  }
  for (const char* target : {"", " --target reference"}) {
    const io::GreyPixels map = draw(std::string("--size 200x120 --origin 720,200") + target);
    CHECK(harness::checksum(std::as_bytes(std::span(map.greys))) == 0xBB4C60ECE4F7E3BEU);
  }
}

}  // namespace skerry::tests

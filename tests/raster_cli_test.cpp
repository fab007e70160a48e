#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "experiments/io/colours.hpp"
#include "experiments/io/npy.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

const Window kWindow{-7, 5, 33, 20};
const std::string kWhere = " --size 33x20 --origin -7,5 --step 0.3 --cell 4 --seed 3 --period 5x3";

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class Channel>
std::vector<Channel> decoded(const std::string& png, std::uint32_t format) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0);
  REQUIRE(image.format == format);
  REQUIRE(image.width == kWindow.width);
  std::vector<Channel> channels(PNG_IMAGE_SIZE(image) / sizeof(Channel));
  REQUIRE(png_image_finish_read(&image, nullptr, channels.data(), 0, nullptr) != 0);
  return channels;
}

}  // namespace

TEST_CASE("a partition raster reaches every format") {
  const Sandbox box;
  const Partition partition({.seed = 3, .depth = 4, .cell = 4, .layer = 1, .period = Period{5, 3}});
  std::vector<std::uint32_t> labels(kWindow.width * kWindow.height);
  partition.raster(kWindow, 0.3, labels, kWindow.width);
  const std::string call = "skerry partition --depth auto --layer 1" + kWhere;
  CHECK(box.output(call + " --format raw") == bytes_of(labels));
  CHECK(box.output(call + " --format npy") == io::npy_header("<u4", 20, 33) + bytes_of(labels));

  std::vector<std::uint8_t> colours;
  for (const std::uint32_t label : labels)
    std::ranges::copy(io::region_colour(label), std::back_inserter(colours));
  CHECK(decoded<std::uint8_t>(box.output(call + " -o p.png; cat p.png"), PNG_FORMAT_RGB) ==
        colours);

  const io::Table table =
      io::parse_csv(box.output(call + " --sites --distances --adaptive"), "csv");
  CHECK(table.header == std::vector<std::string>{"x", "y", "root_i", "root_j", "stop_layer",
                                                 "site_x", "site_y", "f1", "f2"});
  REQUIRE(table.rows.size() == labels.size());
  for (std::size_t n = 0; n < labels.size(); ++n) {
    const Cell root{std::llround(table.number(n, "root_i")),
                    std::llround(table.number(n, "root_j"))};
    CHECK(Point{table.number(n, "x"), table.number(n, "y")} == kWindow.point(n % 33, n / 33, 0.3));
    CHECK(label_of(root) == labels[n]);
    CHECK(Point{table.number(n, "site_x"), table.number(n, "site_y")} == partition.site(root));
    CHECK(table.number(n, "f1") <= table.number(n, "f2"));
  }
}

TEST_CASE("a noise raster reaches every format, and its PNG has a fixed scale") {
  const Sandbox box;
  std::vector<float> values(kWindow.width * kWindow.height);
  Noise({3, 4, Stack::three_by_three, Period{5, 3}, 3, 0.6, 0.4, 2, -0.1, 0.7})
      .raster(kWindow, 0.3, values, kWindow.width);
  const std::string call =
      "skerry noise --stack 3x3 --octaves 3 --ratio 0.6 --softness 0.4 --samples 2 --bias -0.1 "
      "--range 0.7" +
      kWhere;
  CHECK(box.output(call + " --format npy") == io::npy_header("<f4", 20, 33) + bytes_of(values));
  const io::Table table = io::parse_csv(box.output(call), "csv");
  const std::vector<std::uint16_t> greys =
      decoded<std::uint16_t>(box.output(call + " --format png"), PNG_FORMAT_LINEAR_Y);
  for (std::size_t n = 0; n < values.size(); ++n) {
    CHECK(table.number(n, "value") == values[n]);
    CHECK(std::abs(greys.at(n) - (values[n] + 2.0) / 4 * 65'535) <= 0.5);
  }
  CHECK_CONTAINS(box.run(call + " --white 0.01 -o n.png").errors,
                 "pixels were outside -0.01..0.01");
  CHECK(box.output("echo 1,2 | skerry noise --at -") ==
        fmt::format("x,y,value\n1,2,{}\n", double{Noise().value({1, 2})}));
}

TEST_CASE("strips of a raster join, also within a row that is longer than a strip") {
  const Sandbox box;
  for (const Window& window : {Window{0, 0, 3000, 1500}, Window{0, 0, 4'200'000, 2}}) {
    std::vector<std::uint32_t> labels(window.width * window.height);
    Partition().raster(window, 1.0 / 128, labels, window.width);
    CHECK((box.output(fmt::format("skerry partition --size {}x{} --format raw", window.width,
                                  window.height)) == bytes_of(labels)));
  }
}

TEST_CASE("a raster 65,536 pixels wide streams in under 200 MB") {
  for (const std::string command : {"partition --cell 1024 --step 1", "noise --octaves 1"}) {
    const Finished finished =
        Sandbox().run("skerry " + command + " --size 65536x2048 --format raw | wc -c");
    CHECK(std::stod(finished.out) == 65'536.0 * 2048 * 4);
    CHECK(finished.megabytes < 200);
  }
}

TEST_CASE("many threads give the same raster in an address space of 300 MB") {
  const Sandbox box;
  const std::string command = "skerry noise --size 2048x2048 --format raw --threads ";
  CHECK(box.output("ulimit -v 300000; " + command + "200 | cksum") ==
        box.output(command + "1 | cksum"));
}

TEST_CASE("a bad or failed raster leaves the output as it was") {
  const Sandbox box;
  box.write("kept.png", "precious");
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"skerry noise", "give one of --at FILE and --size WxH"},
           {"skerry noise --size 4x4 --at -", "give one of"},
           {"skerry noise --at -", "cannot be 'png'"},
           {"skerry noise --size 0x4", "size must be in 1.."},
           {"skerry noise --size 4x4x4", "size must be two whole numbers"},
           {"skerry noise --size 2000000x1", "a PNG's size must be in 1..1000000"},
           {"skerry noise --size 4x4 --origin 3", "origin must be two whole numbers"},
           {"skerry noise --size 4x4 --origin 9007199254740992,0 --step 1e-9", "past 2^53"},
           {"skerry noise --size 4x4 --step 1e9", "2.1e9 cells"},
           {"skerry noise --size 4x4 --step -1", "step must be above 0"},
           {"skerry noise --size 4x4 --period 0", "period must be in"},
           {"skerry noise --size 4x4 --stack 4x4", "unknown stack"},
           {"skerry partition --size 4x4 --sites", "they need CSV"},
           {"ulimit -f 16; skerry noise --size 512x512", "File too large"},
       }) {
    CAPTURE(entry.first);
    const Finished finished = box.run(entry.first + " -o kept.png");
    CHECK(finished.status == 2);
    CHECK_CONTAINS(finished.errors, entry.second);
  }
  CHECK_CONTAINS(box.run("skerry partition --size 4096x4096 --format raw | true").errors,
                 "Broken pipe");
  CHECK(box.read("kept.png") == "precious");
  CHECK(box.output("ls -A") == "kept.png\n");
}

}  // namespace skerry::tests

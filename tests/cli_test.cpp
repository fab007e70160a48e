#include <algorithm>
#include <filesystem>

#include "experiments/io/npy.hpp"
#include "experiments/io/point_reader.hpp"
#include "tests/support.hpp"

namespace skerry::tests {

TEST_CASE("points reach every format with the library's bits") {
  const Sandbox box;
  for (const MethodInfo& method : sampler_methods()) {
    CAPTURE(method.name);
    const std::vector<Point> expected =
        Sampler(method.name, {.seed = {7, HashKind::smallxx}, .radius = 0.2})
            .points({-1, -1, 1, 0.5});
    const std::string call = "skerry points " + std::string(method.name) +
                             " --box -1,-1,1,0.5 --radius=0.2 --seed 7 --hash smallxx";
    const std::string csv = box.output(call);
    CHECK(csv.starts_with(method.has_radii ? "x,y,radius" : "x,y\n"));
    CHECK(io::parse_points(csv, "csv")[0] == expected);
    CHECK(box.output(call + " --target reference --threads 1") == csv);
    if (method.has_radii) {
      const io::Table table = io::parse_csv(csv, "csv");
      std::vector<double> numbers;
      for (const std::vector<std::string>& row : table.rows) {
        for (const std::string& cell : row) numbers.push_back(std::stod(cell));
      }
      const std::string bytes(reinterpret_cast<const char*>(numbers.data()),
                              numbers.size() * sizeof(double));
      CHECK(box.output(call + " --format raw") == bytes);
      CHECK(box.output(call + " --format npy") ==
            io::npy_header("<f8", expected.size(), table.header.size()) + bytes);
      continue;
    }
    CHECK(io::parse_points(box.output(call + " -o p.npy; cat p.npy"), "npy")[0] == expected);
    CHECK(box.output(call + " --format raw") ==
          std::string(reinterpret_cast<const char*>(expected.data()),
                      expected.size() * sizeof(Point)));
  }
}

TEST_CASE("a long CSV keeps its order on several threads") {
  CHECK(io::parse_points(Sandbox().output("skerry points sobol --density 150000 --threads 3"),
                         "csv")[0] == Sampler("sobol", {.density = 150'000}).points());
}

TEST_CASE("partition --at answers for a file or standard input") {
  const Sandbox box;
  box.write("in.csv", "Y;X\r\n47;41\r\n1;-38,0\r\n");
  CHECK(box.output("skerry partition --at in.csv --depth 0 --seed 2930813260") ==
        "x,y,root_i,root_j\n41,47,41,47\n-38,1,-38,1\n");
  CHECK(
      box.output("echo 776060585.5367767 67842623.91106005 | skerry partition --at - --adaptive "
                 "--depth 30 --seed 1065752615") ==
      "x,y,root_i,root_j,stop_layer\n776060585.5367767,67842623.91106005,776060586,67842624,25\n");
}

TEST_CASE("a bad call exits 2 with one line, and leaves the output as it was") {
  const Sandbox box;
  box.write("kept.csv", "precious");
  box.write("far.csv", "x,y\n0,0\n3e9,0\n");
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"points priority --seed 4294967296", "seed must be in 0..4294967295"},
           {"points priority --seed -1", "seed must be in"},
           {"points priority --seed 1.5", "seed must be a whole number"},
           {"points priority --rounds 65", "rounds must be in 1..64"},
           {"points priority --rounds 2147483647", "rounds is out of range"},
           {"points priority --candidates 0", "candidates must be in 1..64"},
           {"points priority --radius nan", "radius must be finite"},
           {"points priority --density -3", "density must be above 0"},
           {"points priority --radius 1 --density 1", "not both"},
           {"points priority --box 0,0,1", "box must be x0,y0,x1,y1"},
           {"points priority --box 0,0,inf,1", "box must be finite"},
           {"points priority --box 1,0,0,1", "inverted"},
           {"points priority --box 0,0,1e9,1", "2.1e9 cells"},
           {"points sobol --density 4294967296", "fewer than 2^32"},
           {"points bridson --density 1e13", "cannot be held in memory"},
           {"points sobol --rounds 2", "--rounds is for priority, not sobol"},
           {"points grid --format png", "cannot be 'png'"},
           {"points grid --hash mixd", "did you mean 'mixed'"},
           {"points grid --target z80", "target 'z80'"},
           {"points grid --threads -2", "threads must be in"},
           {"points grid --colour red", "--colour"},
           {"points", "give a METHOD"},
           {"pionts grid", "did you mean 'points'"},
           {"partition --at far.csv", "far.csv:3: point (3e+09, 0) is more than 2.1e9 cells"},
           {"partition --at far.csv --depth 31", "depth must be in 0..30"},
           {"partition --at far.csv --cell 0", "cell must be above 0"},
           {"partition --at missing.csv", "cannot read missing.csv: No such file"},
           {"partition --at .", "cannot read .: Is a directory"},
       }) {
    CAPTURE(entry.first);
    const Finished finished = box.run("skerry " + entry.first + " -o kept.csv");
    CHECK(finished.status == 2);
    CHECK_CONTAINS(finished.errors, entry.second);
    CHECK(std::ranges::count(finished.errors, '\n') == 1);
    CHECK(box.read("kept.csv") == "precious");
  }
  CHECK(box.output("ls -A") == "far.csv\nkept.csv\n");
}

TEST_CASE("a write that fails or is interrupted leaves no half file") {
  const Sandbox box;
  box.write("kept.csv", "precious");
  CHECK_CONTAINS(box.run("ulimit -f 64; skerry points sobol --density 1e5 -o kept.csv").errors,
                 "cannot write kept.csv: File too large");
  CHECK_CONTAINS(box.run("skerry points grid > /dev/full").errors, "No space left");
  CHECK_CONTAINS(box.run("skerry points grid -o nowhere/p.csv").errors,
                 "cannot write nowhere/p.csv");
  CHECK(box.run("set -o pipefail; skerry points sobol --density 1e6 | true").status == 2);
  CHECK(box.run("skerry points sobol --density 4e9 -o kept.csv & until ls .skerry-*; do sleep "
                "0.01; done; sleep 0.05; kill $!; wait $!")
            .status == 143);
  CHECK(box.read("kept.csv") == "precious");
  CHECK(box.output("ls -A") == "kept.csv\n");
}

TEST_CASE("replacing a file keeps its permissions and the links to it") {
  const Sandbox box;
  CHECK(box.output("echo old > a.csv; chmod 640 a.csv; ln -s a.csv b.csv; skerry points grid "
                   "--density 1 -o b.csv\n"
                   "stat -c %a a.csv; readlink b.csv; cat a.csv") == "640\na.csv\nx,y\n0.5,0.5\n");
}

TEST_CASE("100 million priority points stream in under 200 MB") {
  for (const char* shape : {"0,0,1,1", "0,0,2500,0.0004"}) {
    const Finished finished =
        Sandbox().run(std::string("skerry points priority --density 1.3e8 --format raw --box ") +
                      shape + " | wc -c");
    CHECK(std::stod(finished.out) > 1e8 * sizeof(Point));
    CHECK(finished.megabytes < 200);
  }
}

TEST_CASE("check reports each kernel that it is asked for") {
  const std::string report = Sandbox().output("skerry check hash sobol");
  CHECK_CONTAINS(report, "3 of 3 kernels agree");
  CHECK_CONTAINS(Sandbox().run("skerry check sobel").errors, "did you mean 'sobol'");
  const std::string at_scale = Sandbox().output("skerry check partition/partition --decisions 1e5");
  CHECK_CONTAINS(at_scale, " decisions  same\n1 of 1 kernels agree");
  CHECK_CONTAINS(Sandbox().run("skerry check noise --decisions 9").errors, "for exact kernels");
}

}  // namespace skerry::tests

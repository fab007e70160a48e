#include <cmath>

#include "tests/support.hpp"

namespace skerry::tests {

TEST_CASE("measure gives the library's figures, a row for each set") {
  const Sandbox box;
  box.write("=a|b.dat", "0.25 0.5\n#\n0.25 0.5\n0.875 0.5\n");
  box.write("none.csv", "x,y\n");
  const std::string csv = box.output(
      "skerry points priority | skerry measure - '=a|b.dat' none.csv --torus --radius 0.5");
  CHECK(
      csv.starts_with("file,set,distance,n,min_dist,mean_nn,min_dist_hex,mean_nn_hex,largest_gap,"
                      "close_pairs,l2_star\n"));
  CHECK_CONTAINS(csv, "\n'=a|b.dat,0,torus,1,,,,,0.7071067811865476,0,");
  CHECK_CONTAINS(csv, "\n'=a|b.dat,1,torus,2,0.375,0.375,");
  CHECK_CONTAINS(csv, "\nnone.csv,0,torus,0,,,,,,0,\n");
  const io::Table table = io::parse_csv(csv, "csv");
  const std::vector<Point> points = Sampler("priority").points();
  CHECK(table.number(0, "mean_nn_hex") == spacing(points, {.torus = true}).mean_nn_hex);
  CHECK(table.number(0, "l2_star") == l2_star(points));
}

TEST_CASE("every measure is defined or empty for 0, 1 and 2 points, and the reference agrees") {
  const Sandbox box;
  box.output(
      "echo x,y > 0.csv; echo 0.5,0.25 > 1.csv; printf '0.5,0.25\\n0.1,0.9\\n' > 2.csv; skerry "
      "points jittered --density 50 -o 50.csv");
  for (const std::string distance : {"", " --torus"}) {
    const std::string call =
        "skerry measure {0,1,2,50}.csv --measures all --radius 0.1 --curves c.csv" + distance;
    const io::Table fast = io::parse_csv(box.output(call), "fast");
    const io::Table slow = io::parse_csv(box.output(call + " --target reference"), "slow");
    for (std::size_t row = 0; row < 4; ++row) {
      for (const std::string& column : std::span(fast.header).subspan(3)) {
        CAPTURE(row, column, distance);
        CHECK(fast.text(row, column).empty() == slow.text(row, column).empty());
        CHECK((fast.text(row, column).empty() ||
               std::abs(fast.number(row, column) - slow.number(row, column)) < 1e-9));
      }
    }
  }
}

TEST_CASE("measure is the same at any thread count") {
  const Sandbox box;
  box.output("skerry points halton --density 40000 -o p.npy");
  const std::string call =
      "skerry measure p.npy --measures all --radius 0.004 --torus --max-frequency 40 --curves - "
      "--threads ";
  CHECK(box.output(call + "1") == box.output(call + "3"));
}

TEST_CASE("a mean averages figures and curves over all sets") {
  const Sandbox box;
  box.output(
      "for seed in 0 1 2; do skerry points bridson --seed $seed -o p$seed.csv; done\n"
      "skerry measure p?.csv --measures n --curves each.csv --max-frequency 20 -o sets.csv\n"
      "skerry measure p?.csv --measures n --curves mean.csv --max-frequency 20 --mean -o "
      "means.csv");
  const io::Table sets = io::read_csv(box.path("sets.csv"));
  const io::Table means = io::read_csv(box.path("means.csv"));
  CHECK(means.header == std::vector<std::string>{"sets", "distance", "n", "n_se"});
  CHECK(std::abs(3 * means.number(0, "n") - sets.number(0, "n") - sets.number(1, "n") -
                 sets.number(2, "n")) < 1e-9);
  const io::Table each = io::read_csv(box.path("each.csv"));
  const io::Table mean = io::read_csv(box.path("mean.csv"));
  const std::size_t rows = mean.rows.size();
  REQUIRE(each.rows.size() == 3 * rows);
  for (std::size_t row = 0; row < 20; ++row) {
    CHECK(mean.text(row, "curve") == "radial_power");
    CHECK(std::abs(3 * mean.number(row, "value") - each.number(row, "value") -
                   each.number(rows + row, "value") - each.number(2 * rows + row, "value")) < 1e-9);
  }
}

TEST_CASE("mean curves depend neither on the order of files nor on a set with no pair") {
  const Sandbox box;
  box.output(
      "echo 0.5,0.25 > 1.csv; for n in 50 900; do skerry points jittered --density $n -o $n.csv; "
      "done");
  const std::string call = "skerry measure --mean --measures n -o m.csv --curves - ";
  const io::Table up = io::parse_csv(box.output(call + "1.csv 50.csv 900.csv"), "up");
  const io::Table down = io::parse_csv(box.output(call + "900.csv 50.csv 1.csv"), "down");
  REQUIRE(up.rows.size() == down.rows.size());
  CHECK(up.rows.back() == down.rows.back());
  CHECK(std::abs(up.number(up.rows.size() - 1, "value") - 1) < 0.5);
}

TEST_CASE("a report changes no set's curves, whether or not the sets are of one size") {
  const Sandbox box;
  box.output(
      "for n in 40 50 60; do skerry points halton --density $n | tail -n +2; echo '#'; done > "
      "p.dat");
  const std::string alone = box.output("skerry measure p.dat -o m.csv --curves -");
  CHECK_CONTAINS(alone, "\np.dat,2,pair_correlation,");
  box.output("skerry measure p.dat --report r");
  CHECK(box.read("r/curves.csv") == alone);
}

TEST_CASE("a bad path for the curves leaves the table as it was") {
  const Sandbox box;
  box.write("p.csv", "0.5,0.25\n");
  box.write("kept.csv", "old");
  for (const std::string path : {"./kept.csv", "absent/c.csv", "c.npy", "c.JPG", "absent/c.PNG"}) {
    CHECK(box.output("skerry measure p.csv -o kept.csv --curves " + path +
                     " 2> why || echo $?; cat kept.csv") == "2\nold");
  }
}

TEST_CASE("points outside the box suggest --box auto, which then fits them") {
  const Sandbox box;
  box.write("far.csv", "x,y\n0.5,0.5\n10.5,4.5\n");
  const Finished refused = box.run("skerry measure far.csv");
  CHECK(refused.status == 2);
  CHECK_CONTAINS(
      refused.errors,
      "far.csv:3: point (10.5, 4.5) is outside the box 0,0,1,1; give --box, or --box auto");
  CHECK(box.output("skerry measure - --box auto < far.csv") ==
        box.output("skerry measure - --box 0.5,0.5,10.5,4.5 < far.csv"));
  CHECK_CONTAINS(box.run("echo 1,2 | skerry measure - --box auto").errors, "span no area");
  CHECK_CONTAINS(box.run("skerry measure far.csv --measures l2star").errors,
                 "did you mean 'l2_star'");
}

TEST_CASE("a report shows methods side by side, and their names stay text") {
  const Sandbox box;
  box.write("none.csv", "x,y\n");
  box.output(
      "skerry points grid -o '=`touch ran`|.csv'; skerry points sobol -o s.csv; skerry measure "
      "?*ran*.csv s.csv none.csv --report r");
  CHECK_CONTAINS(box.read("r/report.md"), "| =\\`touch ran\\`\\|.csv | 1 ");
  CHECK_CONTAINS(box.read("r/curves.csv"), "\n'=`touch ran`|.csv,0,pair_correlation,");
  CHECK(box.read("r/sheet.png").starts_with("\x89PNG"));
  CHECK(box.read("r/curves.png").starts_with("\x89PNG"));
  CHECK_FALSE(std::filesystem::exists(box.path("ran")));
}

TEST_CASE("the default measures of a million points take under 500 MB") {
  const Finished finished =
      Sandbox().run("skerry points random --density 1e6 | skerry measure - --torus --radius 0.001");
  CHECK_CONTAINS(finished.out, "torus,1000000,");
  CHECK(finished.megabytes < 500);
}

TEST_CASE("bulk_gap sees a hole in the middle, and not an empty edge") {
  const Sandbox box;
  // A lattice of spacing 1, half a unit from three edges and one and a half from the fourth.
  box.output(
      "skerry points grid --density 1 --box 0,0,16,16 -o whole.csv; grep -vx 8.5,8.5 whole.csv > "
      "holed.csv; head -n 9 whole.csv > few.csv");
  const std::string call =
      "skerry measure {whole,holed,few}.csv --box 0,0,17,16 --measures largest_gap,bulk_gap";
  const io::Table plane = io::parse_csv(box.output(call), "plane");
  CHECK(std::abs(plane.number(1, "largest_gap") - std::hypot(1.5, 0.5)) < 1e-9);
  CHECK(std::abs(plane.number(0, "bulk_gap") - std::sqrt(0.5)) < 1e-9);
  CHECK(std::abs(plane.number(1, "bulk_gap") - 1) < 1e-9);
  CHECK(plane.text(2, "bulk_gap").empty());
  const io::Table torus = io::parse_csv(box.output(call + " --torus"), "torus");
  CHECK(torus.number(0, "bulk_gap") == torus.number(0, "largest_gap"));
}

TEST_CASE("a set with no low power has no effective Nyquist frequency to average") {
  const Sandbox box;
  box.output("skerry points random -o r.csv; skerry points maximal -o m.csv");
  const std::string call = "skerry measure r.csv m.csv --measures effective_nyquist";
  const io::Table each = io::parse_csv(box.output(call), "each");
  const io::Table mean = io::parse_csv(box.output(call + " --mean"), "mean");
  CHECK(each.text(0, "effective_nyquist").empty());
  CHECK(mean.number(0, "effective_nyquist") == each.number(1, "effective_nyquist"));
  CHECK_CONTAINS(box.output(call + " --mean --report r; cat r/report.md"), " from 1 sets");
}

TEST_CASE("a folder is one method, and curves are drawn if their name is a figure's") {
  const Sandbox box;
  box.output(
      "mkdir a b empty; touch a/.DS_Store; for seed in 0 1; do skerry points bridson --seed $seed "
      "-o a/$seed.csv; skerry points random --seed $seed -o b/$seed.npy; done");
  CHECK(box.output("skerry measure a b --box auto --curves -") ==
        box.output("skerry measure a/* b/* --box auto --curves -"));
  box.output("for c in c.svg c.pdf c.PNG; do skerry measure a b --curves $c --report r; done");
  CHECK_CONTAINS(box.read("r/report.md"), "| b      | 2 ");
  for (const char* text : {"<svg", ">a<", ">b<", ">radial power<", ">distance<"})
    CHECK_CONTAINS(box.read("c.svg"), text);
  CHECK(box.read("c.pdf").starts_with("%PDF"));
  CHECK(box.read("c.PNG").starts_with("\x89PNG"));
  CHECK_CONTAINS(box.run("skerry measure empty").errors, "has no files");
}

TEST_CASE("the last of all figures is inside its panel of the sheet") {
  const Sandbox box;
  // In gnuplot's place, this makes each picture hold its own commands.
  box.write("gnuplot", "#!/bin/sh\ncat\n");
  box.output(
      "chmod +x gnuplot; skerry points grid | PATH=$PWD:$PATH skerry measure - --measures all "
      "--report r");
  const std::string commands = box.read("r/sheet.png");
  const std::string before_height = " at graph 0.96, ";
  CHECK(std::stod(commands.substr(commands.rfind(before_height) + before_height.size())) > 0.02);
}

}  // namespace skerry::tests

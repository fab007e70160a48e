#include "experiments/studies/study.hpp"

#include <cmath>

#include "experiments/studies/built_in.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

const std::string kSweep = R"(
question = "How many?"
answer = "Two rounds give {two}."
[[run]]
generator = "priority"
rounds = [1, 2]
density = { from = 100, to = 10000, count = 3, log = true }
seeds = 40
measures = ["n", "mean_nn", "largest_gap", "low_power", "checksum", "time"]
[[value]]
name = "two"
of = "n"
where = { rounds = 2, density = 100 }
published = 80
)";

std::string tables_in(const Sandbox& box, const std::string& folder) {
  return box.read(folder + "/s-raw.csv") + box.read(folder + "/s-results.csv");
}

std::vector<std::string> axis(const std::string& line, const std::string& key) {
  std::vector<std::string> values;
  for (const studies::Case& each :
       studies::parse_study("[[run]]\ngenerator = 'priority'\nmeasures = 'n'\n" + line, "s.toml")
           .cases) {
    values.push_back(each.key(key));
  }
  return values;
}

}  // namespace

TEST_CASE("every built-in study is valid, and opens with its question and answer") {
  for (const studies::BuiltIn& built_in : studies::built_in_studies()) {
    const studies::Study study = studies::load_study(std::string(built_in.name));
    CHECK(study.question.ends_with('?'));
    CHECK_CONTAINS(study.answer, "{");
    CHECK_CONTAINS(Sandbox().output("skerry study --list"), study.name);
  }
}

TEST_CASE("axes are lists, ranges and log ranges") {
  using Texts = std::vector<std::string>;
  CHECK(axis("rounds = [{ from = 1, to = 3 }, 8, 'all']", "rounds") ==
        Texts{"1", "2", "3", "8", "all"});
  CHECK(axis("radius = { from = 0.1, to = 0.3, step = 0.1 }", "radius") ==
        Texts{"0.1", "0.2", "0.3"});
  CHECK(axis("radius = { from = 1, to = 0.5, count = 3 }", "radius") == Texts{"1", "0.75", "0.5"});
  CHECK(axis("candidates = { from = 1, to = 32, count = 6, log = true }", "candidates") ==
        Texts{"1", "2", "4", "8", "16", "32"});
  CHECK(axis("box = [0, -1, 2, 3.5]", "box") == Texts{"0,-1,2,3.5"});
  CHECK(axis("box = [[0, 0, 1, 1], '0,0,2,2']", "box") == Texts{"0,0,1,1", "0,0,2,2"});
}

TEST_CASE("sections that share a line are all kept, in order") {
  const studies::Study study = studies::parse_study(
      "table = [{ title = 'a' }, { title = 'b' }]\n[[run]]\ngenerator = 'grid'\nmeasures = 'n'\n",
      "s.toml");
  REQUIRE(study.sections.size() == 2);
  CHECK(std::get<studies::TableSection>(study.sections[0]).title == "a");
  CHECK(std::get<studies::TableSection>(study.sections[1]).title == "b");
}

TEST_CASE("a mistake in a study file gives its line, and the nearest name") {
  const std::string run = "[[run]]\ngenerator = 'priority'\nmeasures = ['n']\n";
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"titel = 'x'\n" + run, "s.toml:1: unknown key 'titel'; did you mean 'title'?"},
           {run + "ronds = 2", "s.toml:4: unknown key 'ronds'; did you mean 'rounds'?"},
           {run + "tries = 2", "s.toml:4: unknown key 'tries'"},
           {"[[run]]\ngenrator = 'grid'",
            "s.toml:2: unknown key 'genrator'; did you mean 'generator'?"},
           {"[[run]]\ngenerator = 'bridsen'",
            "s.toml:2: unknown generator 'bridsen'; did you mean 'bridson'?"},
           {"[[run]]\ngenerator = 'grid'\nmeasures = [\n'n',\n'min_dst']",
            "s.toml:5: unknown points measure 'min_dst'; did you mean 'min_dist'?"},
           {"[[run]]\ngenerator = 'grid'\nmeasures = 'halo_needed'",
            "s.toml:3: halo_needed cannot be measured of grid"},
           {"[[run]]\ngenerator = 'grid'", "s.toml:1: a run needs `measures`"},
           {run + "density = 4\nrounds = [1, 65]", "s.toml:5: rounds must be in 1..64, not 65"},
           {run + "hash = 'smalxx'", "s.toml:4: unknown hash 'smalxx'; did you mean 'smallxx'?"},
           {run + "radius = { from = 1, too = 2 }",
            "s.toml:4: unknown key 'too'; did you mean 'to'?"},
           {run + "radius = { from = 2, to = 1 }", "s.toml:4: a range must have"},
           {run + "radius = { from = 1, to = 2, step = 1e-12 }", "s.toml:4: a range must have"},
           {run + "radius = []", "s.toml:4: radius has no values"},
           {run + "seeds = [1, -1]", "s.toml:4: seed must be in"},
           {run + "seeds = 0", "s.toml:4: seeds must be a count"},
           {"[defaults]\ndepth = 2\n" + run, "s.toml:2: no generator in this study takes depth"},
           {run + "[[table]]\ncolumns = ['m']", "s.toml:5: unknown measure 'm'; did you mean 'n'?"},
           {run + "rounds = [1, 2]\n[[value]]\nname = 'v'\nof = 'n'",
            "s.toml:5: a value is of one case"},
           {"answer = '{w}'\n" + run + "[[value]]\nname = 'v'\nof = 'n'",
            "s.toml:1: unknown value 'w'; did you mean 'v'?"},
           {run + "rounds = [1, 2]\ncandidates = [1, 2]\n[[table]]\nrows = 'rounds'",
            "s.toml:7: `rows` does not tell the cases apart; narrow `where`, or add: candidates"},
           {run + "[[sheet]]\nname = '../up'", "s.toml:5: a figure needs a name"},
           {"[[run]]\ngenerator = 'file'\nmeasures = 'n'\nfile = 'absent.csv'",
            "s.toml:4: cannot read absent.csv"},
           {"format = 2\n" + run, "s.toml:1: this Skerry reads studies of format 1"},
           {run + "rounds = = 2", "s.toml:4: "},
           {"", "a study needs a [[run]]"},
       }) {
    CAPTURE(entry.first);
    CHECK_REFUSED(studies::parse_study(entry.first, "s.toml"), entry.second);
  }
}

TEST_CASE("the summary and the page follow from the raw rows") {
  const Sandbox box;
  box.write("s.toml", kSweep);
  box.output("skerry study s.toml --out r");
  const io::Table raw = io::read_csv(box.path("r/s-raw.csv"));
  const io::Table summary = io::read_csv(box.path("r/s-results.csv"));
  REQUIRE(raw.rows.size() == 240);
  REQUIRE(summary.rows.size() == 6);
  double sum = 0;
  double squares = 0;
  for (std::size_t seed = 0; seed < 40; ++seed) {
    const auto n = static_cast<double>(
        Sampler("priority", {.seed = seed, .density = 100, .rounds = 2}).points().size());
    CHECK(raw.number(120 + seed, "n") == n);
    sum += n;
    squares += n * n;
  }
  CHECK(summary.number(3, "n") == sum / 40);
  CHECK(std::abs(summary.number(3, "n_se") - std::sqrt((squares - sum * sum / 40) / 39 / 40)) <
        1e-9);
  CHECK_FALSE(summary.find_column("time"));
  CHECK(io::read_csv(box.path("r/s-timings.csv")).number(5, "time") > 0);
  CHECK_CONTAINS(box.read("r/s-results.md"),
                 "Two rounds give " + std::to_string(static_cast<int>(sum / 40)));
  CHECK_CONTAINS(box.read("r/s-manifest.json"), "\"target\": \"" + std::string(Target().name()));
}

TEST_CASE("targets, threads and shards all give the same bytes") {
  const Sandbox box;
  box.write("s.toml", kSweep);
  box.output("skerry study s.toml --out plain");
  box.output("skerry study s.toml --out reference --target reference --threads 3");
  box.output("skerry study s.toml --out last --threads 1 --target " +
             std::string(Target::supported().back().name()));
  box.output("for k in 1 2 3; do skerry study s.toml --shard $k/3 --out parts; done");
  box.output("skerry study s.toml --out merged --merge parts/s-{3,1,2}-of-3.shard");
  for (const char* folder : {"reference", "last", "merged"})
    CHECK(tables_in(box, folder) == tables_in(box, "plain"));

  const auto merge_error = [&](const std::string& shards) {
    const Finished finished = box.run("skerry study s.toml --out bad --merge " + shards);
    CHECK(finished.status == 2);
    CHECK_FALSE(std::filesystem::exists(box.path("bad")));
    return finished.errors;
  };
  box.output(
      "skerry study s.toml --shard 1/2 --out parts; skerry study s.toml --shard 2/3 --seed 1 --out "
      "other\n"
      "head -n 9 parts/s-2-of-3.shard > short; sed '5s/,/,1/' parts/s-2-of-3.shard > damaged");
  CHECK_CONTAINS(merge_error("parts/s-{1,3}-of-3.shard"), "shard 2/3 is missing");
  CHECK_CONTAINS(merge_error("parts/s-{1,2,3,2}-of-3.shard"), "shard 2/3 is given twice");
  CHECK_CONTAINS(merge_error("parts/s-1-of-2.shard parts/s-2-of-3.shard"), "is one of 3 shards");
  CHECK_CONTAINS(merge_error("parts/s-{1,3}-of-3.shard other/s-2-of-3.shard"), "does not match");
  CHECK_CONTAINS(merge_error("parts/s-{1,3}-of-3.shard short"), "short is not finished");
  CHECK_CONTAINS(merge_error("parts/s-{1,3}-of-3.shard damaged"), "damaged:5: this row is damaged");
  CHECK_CONTAINS(merge_error("s.toml"), "is not a shard");
}

TEST_CASE("a run that is killed again and again resumes, and ends with the same bytes") {
  const Sandbox box;
  box.write("s.toml", kSweep);
  box.output("skerry study s.toml --out plain");
  // Each run is killed once it has added a few rows, and its last row is then torn.
  const std::string sizes = box.output(R"(
    RANDOM=7; journal=r/s-1-of-1.shard.partial; mkdir r; touch $journal
    for _ in 1 2 3 4; do
      rows=$(( $(wc -l < $journal) + 5 + RANDOM % 20 ))
      skerry study s.toml --out r --threads 1 >/dev/null &
      while [ $(wc -l < $journal) -lt $rows ]; do :; done
      kill -KILL $!; wait $! || true
      truncate -s -$(( RANDOM % 30 )) $journal; wc -l < $journal
    done)");
  CHECK(std::stoi(sizes) > 3);
  box.output("skerry study s.toml --out r");
  CHECK(tables_in(box, "r") == tables_in(box, "plain"));
  CHECK(box.output("ls -A r") == box.output("ls -A plain"));
}

TEST_CASE("finished rows are reused only while the study and its files are unchanged") {
  const Sandbox box;
  box.write("s.toml", kSweep);
  // Timings never repeat, so equal files mean that nothing was run again.
  const std::string first = box.output("cat $(skerry study s.toml --shard 1/1 --out r)");
  box.write("s.toml", "title = 'Renamed'" + kSweep);
  CHECK(box.output("cat $(skerry study s.toml --shard 1/1 --out r)") == first);

  box.write("s.toml",
            "[[run]]\ngenerator = 'file'\nfile = 'p{seed}.csv'\nseeds = 2\nmeasures = 'n'");
  box.output(
      "skerry points grid --density 4 -o p0.csv; cp p0.csv p1.csv; skerry study s.toml --shard 1/1 "
      "--out r");
  box.output(
      "skerry points grid --density 16 -o p1.csv; mkdir away; cd away; skerry study ../s.toml "
      "--out ../r");
  CHECK(io::read_csv(box.path("r/s-results.csv")).number(0, "n") == 10);
}

TEST_CASE("a summary counts only real samples, and shows the defaults that its cases used") {
  const Sandbox box;
  box.write("sets.dat", "0.1 0.1\n#\n0.1 0.1\n0.4 0.5\n#\n0.1 0.1\n0.2 0.1\n0.9 0.9\n");
  box.write("s.toml", R"(
[defaults]
seeds = 3
measures = ["n", "min_dist"]
[[run]]
generator = "file"
file = "sets.dat"
set = ["{seed}", 1]
[[run]]
generator = "priority"
rounds = 1
[[run]]
generator = "priority"
candidates = 2
)");
  box.output("skerry study s.toml --out r");
  const io::Table summary = io::read_csv(box.path("r/s-results.csv"));
  CHECK(summary.number(0, "n") == 2);
  CHECK(summary.number(0, "min_dist_seeds") == 2);
  CHECK_CONTAINS(box.read("r/s-results.md"), "0.3 ± 0.2 from 2 seeds");
  CHECK(summary.number(1, "seeds") == 1);
  CHECK(summary.text(1, "rounds").empty());
  CHECK(summary.number(2, "candidates") == 1);
  CHECK(summary.number(3, "rounds") == 3);
}

TEST_CASE("verify passes regenerated results, and finds each kind of change") {
  const Sandbox box;
  box.write("s.toml", kSweep);
  box.output("skerry study s.toml --out r");
  const auto verify_after = [&](const std::string& change) {
    return box.run("rm -rf c; cp -r r c; cd c; " + change +
                   "; cd ..; skerry study s.toml --verify --out c");
  };
  const auto scale = [](int column, const char* factor) {
    return "awk -F, -v OFS=, -v CONVFMT=%.17g 'NR == 3 { $" + std::to_string(column) +
           " *= " + factor + " } 1' ../r/s-raw.csv > s-raw.csv";
  };
  CHECK(verify_after("true").status == 0);
  CHECK(verify_after(scale(9, "1.00000000001")).status == 0);
  CHECK(verify_after(scale(9, "1.00000001")).status == 1);
  CHECK_CONTAINS(verify_after(scale(12, "1.00000000001")).out, "c/s-raw.csv:3: checksum is");
  CHECK_CONTAINS(verify_after("sed -i 3d s-results.csv").out, "number of rows");
  CHECK_CONTAINS(verify_after("sed -i s/give/gave/ s-results.md").out,
                 "not the page that its CSVs give");
  CHECK(verify_after("rm s-raw.csv").status == 2);
}

TEST_CASE("labels and titles stay text in tables and figures") {
  const Sandbox box;
  box.write("s.toml", R"(
[[run]]
label = "=a|b '; system 'touch ran'; `touch ran` @x \\"
generator = "grid"
density = [4, 9]
measures = "n"
[[run]]
generator = "random"
density = [4, 9]
measures = "n"
[[plot]]
title = "line\n!touch ran\n\" `touch ran` \\"
x = "density"
y = "n"
[[sheet]]
)");
  box.output("skerry study s.toml --out r");
  CHECK_FALSE(std::filesystem::exists(box.path("ran")));
  CHECK_CONTAINS(box.read("r/s-results.csv"), "\"'=a|b");
  CHECK_CONTAINS(box.read("r/s-results.md"), "| =a\\|b");
  CHECK(box.read("r/s-plot.png").starts_with("\x89PNG"));
  CHECK(box.read("r/s-sheet.png").starts_with("\x89PNG"));
}

TEST_CASE("results of a study's earlier edition still verify") {
  const Sandbox box;
  const std::string first = "[[run]]\ngenerator = 'priority'\nseeds = 3\nmeasures = ['n']\n";
  const std::string added = "[[run]]\ngenerator = 'darts'\nthrows = 5\nmeasures = ['checksum']\n";
  box.write("s.toml", first);
  box.output("skerry study s.toml --out out && sed -i /edition/d out/s-manifest.json");
  const auto verify = [&](const std::string& study) {
    box.write("s.toml", study);
    return box.run("skerry study s.toml --out out --verify").status;
  };
  CHECK(verify(first + added) == 1);
  CHECK(verify("edition = 2\n" + first + added) == 0);
  CHECK(verify("edition = 2\n" + first + "rounds = 1\n" + added) == 1);
}

TEST_CASE("in a study, torus only measures and tileable also generates") {
  const Sandbox box;
  box.write("s.toml",
            "[[run]]\ngenerator = 'priority'\ntorus = true\ntileable = [false, true]\nmeasures = "
            "['close_pairs']\n");
  box.output("skerry study s.toml --out out");
  const io::Table raw = io::read_csv(box.path("out/s-raw.csv"));
  CHECK(raw.rows.at(0).back() != "0");
  CHECK(raw.rows.at(1).back() == "0");
}

TEST_CASE("a seed in a file's name can be padded with zeros") {
  const Sandbox box;
  const std::string run = "[[run]]\ngenerator = 'file'\nseeds = [7, 12]\nmeasures = 'n'\n";
  box.write("s.toml", run + "file = 'p{seed:03d}-{seed}.csv'");
  box.output(
      "skerry points grid --density 4 -o p007-7.csv; skerry points grid --density 16 -o "
      "p012-12.csv; skerry study s.toml --out r");
  CHECK(io::read_csv(box.path("r/s-results.csv")).number(0, "n") == 10);
  CHECK_REFUSED(studies::parse_study(run + "file = '{seed:.2f}'", "s.toml"),
                "s.toml:5: file has {seed:.2f}; write {seed}, or {seed:03d}");
}

TEST_CASE("a page says which distance each case used, if they differ") {
  const Sandbox box;
  const std::string runs = R"(
export = "svg"
[defaults]
tileable = true
measures = "mean_nn"
[[run]]
generator = ["maximal", "bridson"]
)";
  box.write("s.toml", runs + "[[plot]]\nx = 'label'\ny = 'mean_nn'");
  box.output("skerry study s.toml --out r");
  CHECK_CONTAINS(box.read("r/s-results.md"), "| maximal | torus    |");
  CHECK_CONTAINS(box.read("r/s-results.md"), "| bridson | plane    |");
  for (const char* text : {">torus<", ">plane<", ">mean_nn by method<"})
    CHECK_CONTAINS(box.read("r/s-plot.svg"), text);
  box.write("s.toml", runs + "torus = true");
  CHECK(box.output("skerry study s.toml --out r").find("distance") == std::string::npos);
}

TEST_CASE("tables export as LaTeX and figures as SVG and PDF, and text stays text") {
  const Sandbox box;
  box.write("s.toml", R"(
export = ["tex", "svg", "pdf"]
[defaults]
seeds = 3
measures = "n"
[[run]]
label = '[a] \input{b} <i>&$#%_^~--'
generator = "grid"
[[run]]
generator = "priority"
candidates = [1, 2]
[[table]]
[[table]]
columns = [{ of = "n", interval = true }]
[[sheet]]
)");
  box.output("skerry study s.toml --out r");
  CHECK_CONTAINS(box.read("r/s-table-1.tex"),
                 "\\begin{tabular}{llr}\n\\hline\nmethod & candidates & n \\\\\n\\hline\n"
                 R"({[}a] \textbackslash{}input\{b\} \textless{}i\textgreater{}\&\$\#\%\_)"
                 R"(\textasciicircum{}\textasciitilde{}-{}- &  & 256 \\)");
  CHECK_CONTAINS(box.read("r/s-table-1.tex"), " $\\pm$ ");
  CHECK_CONTAINS(box.read("r/s-table-2.tex"), " to ");
  CHECK_CONTAINS(box.read("r/s-results.md"), "or with its 95 % confidence interval");
  CHECK_CONTAINS(box.read("r/s-sheet.svg"), "&lt;i>&amp;");
  CHECK_CONTAINS(box.read("r/s-sheet.svg"), ">priority, candidates 2: ");
  CHECK(box.read("r/s-sheet.pdf").starts_with("%PDF"));
}

TEST_CASE("a study's curves are each case's mean over its seeds") {
  const Sandbox box;
  box.write("s.toml", R"(
[defaults]
seeds = 10
torus = true
measures = "n"
[[run]]
generator = ["grid", "bridson"]
[[curves]]
y = ["radial_power", "anisotropy", "pair_correlation"]
)");
  box.output(
      "for seed in {0..9}; do skerry points bridson --seed $seed -o p$seed.csv; done; skerry study "
      "s.toml --out r");
  CHECK(
      box.output("grep ^1,bridson, r/s-curves-values.csv | cut -d, -f3-") ==
      box.output(
          "skerry measure p?.csv --torus --mean -o m.csv --curves - | tail -n +2 | cut -d, -f3-"));
  CHECK(box.read("r/s-curves.png").starts_with("\x89PNG"));
}

TEST_CASE("results of the first revision verify as they were written") {
  const Sandbox box;
  box.write("s.toml", R"(
[defaults]
tileable = true
measures = ["n", "effective_nyquist"]
[[run]]
generator = "random"
[[run]]
generator = "maximal"
measures = "n"
[[table]]
columns = [{ of = "n", interval = true }]
[[plot]]
x = "label"
y = "n"
)");
  box.write("s-manifest.json", R"({"format": 1, "study": "s", "edition": 1})");
  box.write("s-raw.csv", R"(case,run,label,generator,tileable,seed,n,effective_nyquist
0,1,random,random,,0,256,0
1,2,maximal,maximal,true,0,274,
)");
  box.write("s-results.csv",
            R"(case,run,label,generator,tileable,seeds,n,n_se,effective_nyquist,effective_nyquist_se
0,1,random,random,,1,256,,0,
1,2,maximal,maximal,true,1,274,,,
)");
  box.write("s-results.md", R"(# s

## Results

| method  | n   |
| ------- | --- |
| random  | 256 |
| maximal | 274 |

## Plot

![Plot](s-plot.png)

## Data

Cells give the mean over seeds ± its standard error.
`skerry study s.toml` makes this page from [s-results.csv](s-results.csv), which sums up [s-raw.csv](s-raw.csv).
[s-manifest.json](s-manifest.json) gives the build and the machine.
)");
  CHECK(box.run("skerry study s.toml --verify --out .").status == 0);
  box.write("s-manifest.json", R"({"format": 1, "study": "s", "edition": 1, "revision": 2})");
  CHECK(box.run("skerry study s.toml --verify --out .").status == 1);
}

TEST_CASE("a study whose tables cannot fit in memory is refused before any work") {
  const Sandbox box;
  const std::string study =
      "[[run]]\ngenerator = 'grid'\ndensity = 1\nseeds = 2000000\nmeasures = 'n'\n";
  box.write("s.toml", study);
  // AddressSanitizer cannot start under this limit.
  if (box.run("ulimit -v 1000000; skerry --help").errors.find("Sanitizer") != std::string::npos)
    return;
  CHECK_CONTAINS(box.run("ulimit -v 1000000; skerry study s.toml --out r").errors,
                 "the table of 2000000 cases times seeds");
  CHECK_FALSE(std::filesystem::exists(box.path("r")));
}

}  // namespace skerry::tests

#include <array>

#include "experiments/io/markdown.hpp"
#include "experiments/io/npy.hpp"
#include "experiments/io/point_reader.hpp"
#include "tests/support.hpp"

namespace skerry::tests {
namespace {

const std::vector<Point> kPoints{{0.5, -1.25}, {3, 4e-3}};

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("point files as people save them all read the same") {
  for (const char* text : {
           "x,y\n0.5,-1.25\n3,0.004\n",
           "0.5,-1.25\n3,4e-3",
           "\xEF\xBB\xBFx,y\r\n0.5,-1.25\r\n3,0.004\r\n",
           "x,y\r0.5,-1.25\r3,0.004\r",
           "Y, X\n-1.25, +0.5\n0.004, 3\n",
           "x;y\n0,5;-1,25\n3;0,004\n",
           "sep=;\nx;y\n0,5;-1,25\n3;0,004\n",
           "0,5;-1,25\n3;0,004\n",
           "x\ty\n0,5\t-1,25\n3\t0,004\n",
           "\"x\",\"y\"\n\"0,5\",\"-1,25\"\n\"3\",\"0,004\"\n",
           "Survey of plot 7,,\n,,\n\nid,x,y\n1,0.5,-1.25\n,,\n2,3,0.004\n\n",
           "name,x,y,note\n\"Smith, \"\"Al\"\"\",0.5,-1.25,\"two\n# lines\"\nb,3,0.004,\n",
           "name\tnote\tx\ty\na b\t\t0.5\t-1.25\n\t\t3\t0.004\n",
           "x,y,\n0.5,-1.25,\n3,0.004,\n",
           "#,x,y\n1,0.5,-1.25\n2,3,0.004\n",
           ",0,1\n0,0.5,-1.25\n1,3.0,0.004\n",
           "\t0\t1\n0\t0.5\t-1.25\n1\t3.0\t0.004\n",
           "seed,x,y\n7,0.5,-1.25\n7,3,0.004\n",
           "lon,lat\n0.5,-1.25\n3,0.004\n",
           "# made by savetxt\n# y x\n-1.25e+00 5.0e-01\n  4e-3 \t 3\n# the end\n",
           "# x and y in metres\n0.5 -1.25\n3 0.004\n",
           "# y [m]  x [m]\n-1.25 0.5\n0.004 3\n",
           "2\n0.5 -1.25\n3 0.004\n",
           "\"\",\"x\",\"y\"\n\"1\",0.5,-1.25\n\"2\",3,0.004\n",
           "\"\",\"V1\",\"V2\"\n\"1\",0.5,-1.25\n\"2\",3,0.004\n",
           "\"x\" \"y\"\n\"7\" 0.5 -1.25\n\"9\" 3 0.004\n",
       }) {
    CAPTURE(text);
    CHECK(io::parse_points(text, "f") == io::PointSets{kPoints});
  }
}

TEST_CASE("a # line after data starts the next set") {
  CHECK(io::parse_points("0.5 -1.25\n#\n3 0.004\n#\n", "f") ==
        io::PointSets{{kPoints[0]}, {kPoints[1]}});
}

TEST_CASE("a file with no rows is one empty set") {
  for (const char* text : {"x,y\n", "0\n", "# nothing\n"})
    CHECK(io::parse_points(text, "f") == io::PointSets(1));
}

TEST_CASE("broken or ambiguous text is refused with its line and cause") {
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"x,y\n1,2\n,3\n", "f:3: x is empty"},
           {"x,y\n1,2\n3,\n", "f:3: y is empty"},
           {"x,y\n1,nan\n", "f:2: y is 'nan', which is not finite"},
           {"x,y\n1,1e999\n", "f:2: y is '1e999', which is not finite"},
           {"1,oops\n3,4\n", "f:1: y is 'oops', which is not a number"},
           {"NA,NA\n3,4\n", "f:1: x is 'NA'"},
           {"1,2\n3,4\nTotal,6\n", "f:3: x is 'Total'"},
           {"1,2,3\n4,5,6\n", "f:1: 3 columns, and no header"},
           {"a,b,c\n1,2,3\n", "f:2: 3 columns, and no header"},
           {"x,y\n0,5,0,25\n", "f:2: 4 fields where 2 were expected"},
           {"id x y\n1 2 3\n2 4\n", "f:3: 2 field(s) where 3 were expected"},
           {"3\n1 2\n3 4\n", "f:1: the count line says 3 points, but there are 2"},
           {"x,y,X\n1,2,3\n", "f:1: two columns have the same name"},
           {"lat,lon\n1,2\n", "may not be x and then y"},
           {"# lat,lon\n1 2\n", "may not be x and then y"},
           {"pos_y,pos_x\n1,2\n", "may not be x and then y"},
           {"id,x\n1,2\n", "may not be x and then y"},
           {",value\n0,0.2\n1,0.4\n", "f:2: the first of two columns has no name"},
           {"0,1\n0.5,0.25\n", "f:1: 0,1 could be a point, or the header that pandas writes"},
           {"colour x y\n#ff0000 1 2\n", "f:2: this could be a row or a comment"},
           {"\u22121.5,\u22122.5\n3,4\n", "f:1: x is"},
           {"#VALUE!,#VALUE!\n3,4\n", "f:1: x is '#VALUE!'"},
           {"None,None\n3,4\n", "f:1: x is 'None'"},
           {"# x and y and more\n1 2 3\n", "f:2: 3 columns, but the comment on line 1 has 5 names"},
           {"x\ty\n1,234\t5\n",
            "f:2: the comma in '1,234' could be decimal or could group thousands"},
           {"x;y\n1.234;5\n1,5;2\n", "f:3: decimal points are mixed with commas"},
           {"x,y,note\n1,2,\"open\n3,4,b\n", "f:2: a quote is opened and never closed"},
           {"1,2\nx,y\n3,4\n", "f:1: a row of numbers comes before the header"},
           {"", "f is empty"},
           {"x,y\n#DIV/0!,2\n3,4\n", "f:2: x is '#DIV/0!'"},
           {"1 2\n#N/A 4\n", "f:2: x is '#N/A'"},
           {"id,x,y\n#7,1,2\n", "f:2: this could be a row or a comment"},
           {"id,x,y\na,1,2\nTotal,1,2\n,,\n", "f:3: the last row looks like a total"},
           {"just some words\n", "no row of two numbers"},
           {std::string("\xFF\xFEx\0,\0y\0", 8), "not UTF-8 text"},
       }) {
    CAPTURE(entry.first);
    CHECK_REFUSED(io::parse_points(entry.first, "f"), entry.second);
  }
}

TEST_CASE("binary point files read in every layout") {
  const std::string header = io::npy_header("<f8", 2, 2);
  const std::vector<Point> exact{{0.5, -1.25}, {3, 4}};
  CHECK(header.size() % 64 == 0);
  CHECK(io::parse_points(header + bytes_of({0.5, -1.25, 3.0, 4.0}), "f")[0] == exact);
  CHECK(io::parse_points(replaced(header, "False", "True ") + bytes_of({0.5, 3.0, -1.25, 4.0}),
                         "f")[0] == exact);
  CHECK(io::parse_points(io::npy_header("<f4", 2, 2) + bytes_of({0.5F, -1.25F, 3.0F, 4.0F}),
                         "f")[0] == exact);
  CHECK(io::parse_points(io::npy_header(">f4", 1, 2) + bytes_of<int>({0x3F, 0x4040}), "f")[0] ==
        std::vector<Point>{{0.5, 3}});
  CHECK(io::parse_points(bytes_of({0.5F, -1.25F, 3.0F, 4.0F}), "f.RPS")[0] == exact);
}

TEST_CASE("an array may have a radius and a kind after x and y, and nothing else") {
  const std::string three = io::npy_header("<f8", 2, 3);
  const std::string four = io::npy_header("<f4", 1, 4);
  CHECK(io::parse_points(three + bytes_of({0.5, -1.25, 7.0, 3.0, 4e-3, 8.0}), "f")[0] == kPoints);
  CHECK(io::parse_points(
            replaced(three, "False", "True ") + bytes_of({0.5, 3.0, -1.25, 4e-3, 7.0, 8.0}),
            "f")[0] == kPoints);
  CHECK(io::parse_points(four + bytes_of({0.5F, -1.25F, 7.0F, 0.0F}), "f")[0] ==
        std::vector{kPoints[0]});
  CHECK_REFUSED(io::parse_points(three + bytes_of({1.0, 2.0, 3.0, 4.0, 5.0, -6.0}), "f"),
                "f: column 3 of row 2 is -6, which is not a radius");
  CHECK_REFUSED(io::parse_points(four + bytes_of({1.0F, 2.0F, 3.0F, 0.5F}), "f"),
                "f: column 4 of row 1 is 0.5, which is not a kind");
}

TEST_CASE("broken binary files are refused before their claims are believed") {
  const std::string pair = bytes_of({1.0, 2.0});
  const std::size_t before = bytes_allocated();
  CHECK_REFUSED(io::parse_points(io::npy_header("<f8", 1ULL << 40, 2) + pair, "f"),
                "but 16 bytes follow it");
  CHECK(bytes_allocated() - before < 100'000);
  CHECK_REFUSED(io::parse_points(io::npy_header("<f8", 2, 3) + pair, "f"),
                "says 2 points, but 16 bytes follow it");
  CHECK_REFUSED(io::parse_points(io::npy_header("<f8", 2, 5) + pair, "f"),
                "shape is (2, 5), not (n, 2)");
  CHECK_REFUSED(io::parse_points(io::npy_header("<f8", 2, 1) + pair, "f"),
                "shape is (2, 1), not (n, 2)");
  CHECK_REFUSED(io::parse_points(io::npy_header("<i8", 1, 2) + pair, "f"),
                "not float32 or float64");
  CHECK_REFUSED(io::parse_points(io::npy_header("<f8", 1, 2).substr(0, 40), "f"), "cut short");
  CHECK_REFUSED(io::parse_points("12345", "f.rps"), "not a whole number of float32 pairs");
  CHECK_REFUSED(io::parse_points(bytes_of<int>({0, 0, 0, 0x7F800000}), "f.rps"),
                "f.rps, row 2: (0, inf) is not finite");
}

TEST_CASE("users' text stays text in CSV and Markdown") {
  const io::Table table{{"name", "value"},
                        {{"=1+1", "-2"}, {"a|b, \"c\"", "'=x"}, {"<b>*x*", "@y"}}};
  const std::string csv = io::to_csv(table);
  CHECK(csv == "name,value\n'=1+1,-2\n\"a|b, \"\"c\"\"\",''=x\n<b>*x*,'@y\n");
  CHECK(io::parse_csv(csv, "f").rows == table.rows);
  CHECK_CONTAINS(io::to_markdown(table), "| a\\|b, \"c\"  | '=x   |\n| \\<b\\>\\*x\\* |");
}

TEST_CASE("columns seed and set part the rows into sets, except for queries") {
  const std::string mixed = "x,y,Seed\n1,2,9\n3,4,5\n5,6,9\n";
  CHECK(io::parse_points(mixed, "f") == io::PointSets{{{1, 2}, {5, 6}}, {{3, 4}}});
  CHECK(io::parse_points("set,seed,x,y\na,0,1,2\nb,0,3,4\nb,1,5,6\n", "f").size() == 3);
  CHECK(io::parse_points("x,y,seed\n1,2,0\n#\n3,4,0\n", "f").size() == 2);
  CHECK_REFUSED(io::parse_points("seed,x,y\n0,1,2\n,3,4\n", "f"),
                "f:3: seed is empty in only some rows");
  const Sandbox box;
  box.write("p.csv", mixed);
  CHECK(box.output("skerry noise --at p.csv | cut -d, -f1") == "x\n1\n3\n5\n");
}

TEST_CASE("an array of shape (m, n, 2) is m sets") {
  const auto header = [](const std::string& shape) {
    return replaced(io::npy_header("<f8", 2, 2), "(2, 2), }   ", shape + ", }");
  };
  const std::string numbers = bytes_of({0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11.});
  CHECK(io::parse_points(header("(3, 2, 2)") + numbers, "f") ==
        io::PointSets{{{0, 1}, {2, 3}}, {{4, 5}, {6, 7}}, {{8, 9}, {10, 11}}});
  CHECK(io::parse_points(replaced(header("(3, 2, 2)"), "False", "True ") + numbers, "f") ==
        io::PointSets{{{0, 6}, {3, 9}}, {{1, 7}, {4, 10}}, {{2, 8}, {5, 11}}});
  CHECK_REFUSED(io::parse_points(header("(2, 2, 3)") + numbers, "f"), "m sets as (m, n, 2)");
  CHECK_REFUSED(io::parse_points(header("(9, 0, 2)"), "f"), "m sets as (m, n, 2)");
  CHECK_REFUSED(io::parse_points(header("(4, 2, 2)") + numbers, "f"), "says 8 points");
}

TEST_CASE("points in a cube are not taken for points with radii") {
  std::string cube = io::npy_header("<f8", 125, 3);
  const std::array places{0.1, 0.3, 0.5, 0.7, 0.9};
  for (std::size_t n = 0; n < 125; ++n)
    cube += bytes_of({places[n % 5], places[n / 5 % 5], places[n / 25]});
  CHECK_REFUSED(io::parse_points(cube, "f"), "f: column 3 cannot be radii");
  const std::string corner = bytes_of({0., 0., 1., 0., 1e-9, 1., 1e-9, 0., 1., 1e-9, 1e-9, 1.});
  CHECK(io::parse_points(io::npy_header("<f8", 4, 3) + corner, "f")[0].size() == 4);
}

}  // namespace skerry::tests

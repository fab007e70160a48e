#include "experiments/io/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "experiments/io/text.hpp"

namespace skerry::io {
namespace {

// The braces round [ and * keep them from the \\ that ends the row before.
constexpr auto kEscapes =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\\", "\\textbackslash{}"},
                                                                  {"{", "\\{"},
                                                                  {"}", "\\}"},
                                                                  {"$", "\\$"},
                                                                  {"&", "\\&"},
                                                                  {"#", "\\#"},
                                                                  {"%", "\\%"},
                                                                  {"_", "\\_"},
                                                                  {"^", "\\textasciicircum{}"},
                                                                  {"~", "\\textasciitilde{}"},
                                                                  {"<", "\\textless{}"},
                                                                  {">", "\\textgreater{}"},
                                                                  {"|", "\\textbar{}"},
                                                                  {"`", "\\textasciigrave{}"},
                                                                  {"\"", "\\texttt{\\char34}"},
                                                                  {"[", "{[}"},
                                                                  {"*", "{*}"},
                                                                  {"±", "$\\pm$"}});

std::string latex_text(std::string_view text) {
  const std::string line = on_one_line(text);
  std::string escaped;
  for (std::string_view rest = line; !rest.empty();) {
    const auto* found = std::ranges::find_if(
        kEscapes, [&](const auto& escape) { return rest.starts_with(escape.first); });
    const bool is_plain = found == kEscapes.end();
    escaped += is_plain ? rest.substr(0, 1) : found->second;
    // Two hyphens would become a dash.
    if (rest.starts_with("--")) escaped += "{}";
    rest.remove_prefix(is_plain ? 1 : found->first.size());
  }
  return escaped;
}

std::string latex_row(std::vector<std::string> cells) {
  std::ranges::transform(cells, cells.begin(), latex_text);
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

}  // namespace

std::string to_latex(const Table& table, std::size_t name_columns) {
  std::string columns(name_columns, 'l');
  columns.resize(table.header.size(), 'r');
  std::string out =
      "\\begin{tabular}{" + columns + "}\n\\hline\n" + latex_row(table.header) + "\\hline\n";
  for (const auto& row : table.rows) out += latex_row(row);
  return out + "\\hline\n\\end{tabular}\n";
}

}  // namespace skerry::io

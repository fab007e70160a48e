#include "experiments/studies/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "experiments/io/markdown.hpp"
#include "experiments/io/text.hpp"
#include "experiments/measures/statistics.hpp"

namespace skerry::studies {
namespace {

using io::markdown_text;

int decimals_for(double size, int significant) {
  return std::clamp(significant - 1 - static_cast<int>(std::floor(std::log10(std::abs(size)))), 0,
                    12);
}

/// In a table, up to the standard error's first digit, or its second if the first is 1.
int decimals(const Quantity& quantity, Estimate found, bool with_error) {
  if (quantity.digits) return *quantity.digits;
  if (with_error && found.error > 1e-9) return decimals_for(found.error / 2, 1);
  if (std::abs(found.mean - std::round(found.mean)) < 1e-9) return 0;
  return decimals_for(found.mean, 3);
}

std::string unit(const Quantity& quantity) { return quantity.percent ? " %" : ""; }

std::string estimate_text(const Quantity& quantity, Estimate found, bool with_error) {
  if (!std::isfinite(found.mean)) return with_error ? "" : "undefined";
  const int places = decimals(quantity, found, with_error);
  std::string text = fmt::format("{:.{}f}", found.mean, places);
  if (text.starts_with('-') && io::parse_number(text) == 0) text.erase(0, 1);
  if (quantity.interval && found.error > 0) {
    const double reach = found.error * harness::student_t(0.05, found.seeds - 1);
    return fmt::format("{0}{1} ({2:.{4}f} to {3:.{4}f})", text, unit(quantity), found.mean - reach,
                       found.mean + reach, places);
  }
  if (with_error && found.error > 1e-9) text += fmt::format(" ± {:.{}f}", found.error, places);
  return text + unit(quantity);
}

std::string published_text(const Value& value) {
  return io::number_text(value.published.value_or(0)) + unit(value.quantity);
}

std::string cell_text(const Study& study, const Results& results, const Quantity& quantity,
                      std::size_t case_number) {
  std::string text = estimate_text(quantity, estimate(study, results, quantity, case_number), true);
  if (const std::string_view seeds = results.summary.text(case_number, quantity.column + "_seeds");
      !seeds.empty()) {
    text += fmt::format(" from {} seeds", seeds);
  }
  for (const Value& value : study.values) {
    const Quantity& cited = value.quantity;
    if (value.published && value.case_number == case_number && cited.column == quantity.column &&
        cited.times == quantity.times && cited.over == quantity.over &&
        cited.percent == quantity.percent) {
      return fmt::format("{} ({})", text, published_text(value));
    }
  }
  return text;
}

std::string prose(const Study& study, const Results& results, std::string_view text) {
  return fill_in(text, [&](const std::string& name) {
    const Value& value = *std::ranges::find(study.values, name, &Value::name);
    return value.case_number ? estimate_text(value.quantity, estimate(study, results, value), false)
                             : published_text(value);
  });
}

io::Table published_table(const Study& study, const Results& results) {
  io::Table table{{"figure", "published", "measured", "difference", "source"}};
  for (const Value& value : study.values) {
    if (!value.published || !value.case_number) continue;
    const Estimate ours = estimate(study, results, value);
    Quantity shown = value.quantity;
    shown.digits.reset();
    shown.interval = false;
    const double difference = ours.mean - *value.published;
    table.rows.push_back({shown.title, published_text(value), estimate_text(shown, ours, true),
                          difference == 0 ? "0"
                                          : fmt::format("{:+.{}f}{}", difference,
                                                        decimals(shown, ours, true), unit(shown)),
                          value.source});
  }
  return table;
}

/// Percent-encodes what would end a link early or change where it leads.
std::string link_target(std::string_view name) {
  std::string target;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || c == '-' || c == '_' || c == '.';
    target += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return target;
}

std::string file_link(const Study& study, std::string_view ending) {
  return fmt::format("[{}]({})", markdown_text(file_name(study, ending)),
                     link_target(file_name(study, ending)));
}

/// As Markdown code that is safe to paste into a shell.
std::string command_text(const Study& study) {
  std::string word = study.argument;
  if (link_target(word) != word || word.starts_with('-')) {
    word = fmt::format("'./{}'", fmt::join(io::split(word, '\''), "'\\''"));
    std::ranges::replace_if(
        word, [](unsigned char c) { return c == '`' || std::iscntrl(c) != 0; }, '?');
  }
  return fmt::format("`skerry study {}{}`", word, study.options);
}

std::string section_body(const Study& study, const Results& results, const TableSection& section) {
  return io::to_markdown(shown_table(study, results, section));
}

template <class Figure>
std::string section_body(const Study& study, const Results&, const Figure& section) {
  return fmt::format("![{}]({})\n", markdown_text(section.title),
                     link_target(file_name(study, section.name + ".png")));
}

/// What stands beside the means in the study's tables.
std::string_view errors_shown(const Study& study) {
  bool errors = false;
  bool intervals = false;
  for (const auto& section : study.sections) {
    const auto* table = std::get_if<TableSection>(&section);
    if (table == nullptr) continue;
    for (const Quantity& column : table->columns) (column.interval ? intervals : errors) = true;
  }
  if (!intervals || study.revision == 1) return "± its standard error";
  return errors ? "± its standard error, or with its 95 % confidence interval as (low to high)"
                : "with its 95 % confidence interval as (low to high)";
}

std::string paragraph(const std::string& text) { return text.empty() ? "" : text + "\n\n"; }

}  // namespace

std::string file_name(const Study& study, std::string_view ending) {
  return fmt::format("{}-{}", study.name, ending);
}

std::string answer_text(const Study& study, const Results& results) {
  return prose(study, results, study.answer);
}

io::Table shown_table(const Study& study, const Results& results, const TableSection& section) {
  io::Table table{section.row_keys};
  std::ranges::transform(table.header, table.header.begin(), key_title);
  const auto start_row = [&](std::size_t case_number) -> std::vector<std::string>& {
    std::vector<std::string>& row = table.rows.emplace_back();
    for (const std::string& key : section.row_keys)
      row.push_back(study.cases[case_number].key(key));
    return row;
  };
  if (section.across.empty()) {
    for (const Quantity& column : section.columns) table.header.push_back(column.title);
    for (const std::size_t n : section.cases) {
      std::vector<std::string>& row = start_row(n);
      for (const Quantity& column : section.columns)
        row.push_back(cell_text(study, results, column, n));
    }
    return table;
  }
  const std::vector<std::string> across = values_of(study, section.cases, section.across);
  for (const std::string& value : across) {
    table.header.push_back(section.across == "label" ? value : section.across + ' ' + value);
  }
  for (const std::vector<std::size_t>& group : group_by(study, section.cases, section.row_keys)) {
    std::vector<std::string>& row = start_row(group[0]);
    for (const std::string& value : across) {
      const auto found = std::ranges::find(
          group, value, [&](std::size_t n) { return study.cases[n].key(section.across); });
      row.push_back(found == group.end() ? ""
                                         : cell_text(study, results, section.columns[0], *found));
    }
  }
  return table;
}

std::string page_text(const Study& study, const Results& results) {
  std::string page = fmt::format("# {}\n\n", markdown_text(study.title));
  if (!study.question.empty()) page += fmt::format("**{}**\n\n", markdown_text(study.question));
  page += paragraph(answer_text(study, results));
  for (const auto& any : study.sections) {
    std::visit(
        [&](const auto& section) {
          page += fmt::format("## {}\n\n{}{}\n", markdown_text(section.title),
                              paragraph(prose(study, results, section.text)),
                              section_body(study, results, section));
        },
        any);
  }
  const io::Table published = published_table(study, results);
  if (!published.rows.empty())
    page += "## Beside the published figures\n\n" + io::to_markdown(published) + '\n';

  page += fmt::format(
      "## Data\n\nCells give the mean over seeds {}{}.\n{} makes this page from "
      "{}, which sums up {}.\n",
      errors_shown(study), published.rows.empty() ? "" : ", and a published figure in brackets",
      command_text(study), file_link(study, "results.csv"), file_link(study, "raw.csv"));
  if (!results.timings.rows.empty()) {
    page += fmt::format("Times are the best of several runs on one thread, from {}.\n",
                        file_link(study, "timings.csv"));
  }
  return page +
         fmt::format("{} gives the build and the machine.\n", file_link(study, "manifest.json"));
}

std::string index_text(std::span<const Study> studies) {
  std::string page =
      "# Results\n\n`skerry study all` makes every study below, and this page.\n"
      "`scripts/bench` makes the benchmarks' page, benchmarks.md.\n";
  for (const Study& study : studies) {
    page += fmt::format("\n## [{}]({})\n\n{}\n\nCommand: {}. Data: {}, {}.\n\n",
                        markdown_text(study.title), link_target(file_name(study, "results.md")),
                        markdown_text(study.question), command_text(study),
                        file_link(study, "results.csv"), file_link(study, "raw.csv"));
    for (const auto& any : study.sections) {
      const std::string& title =
          std::visit([](const Section& s) -> const std::string& { return s.title; }, any);
      page +=
          fmt::format("- {}: {}\n", std::holds_alternative<TableSection>(any) ? "Table" : "Figure",
                      markdown_text(title));
    }
  }
  return page;
}

}  // namespace skerry::studies

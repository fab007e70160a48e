#include "experiments/studies/parse.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "experiments/io/text.hpp"
#include "experiments/studies/built_in.hpp"

namespace skerry::studies {
namespace {

constexpr int kFormat = 1;

toml::table parse_toml(std::string_view text, const std::string& path) {
  try {
    return toml::parse(io::as_text(text, path), path);
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: {}", path, error.source().begin.line, error.description()));
  }
}

}  // namespace

Study parse_study(std::string_view text, const std::string& path, const Overrides& overrides) {
  const toml::table document = parse_toml(text, path);
  const Fields root(document, "a study");
  if (root.number("format").value_or(kFormat) != kFormat) {
    fail_at(root.near("format"), fmt::format("this Skerry reads studies of format {}", kFormat));
  }
  root.allow({"format", "title", "question", "answer", "quick", "edition", "defaults", "run",
              "value", "table", "plot", "sheet", "strip", "curves", "export"});

  Study study;
  study.name = std::filesystem::path(path).stem();
  study.title = root.text("title").value_or(study.name);
  study.question = root.text("question").value_or("");
  study.quick = root.flag("quick");
  const double edition = root.number("edition").value_or(1);
  if (!(edition >= 1 && edition <= 1e6) || edition != std::floor(edition)) {
    fail_at(root.near("edition"), "edition must be a whole number from 1");
  }
  study.edition = static_cast<int>(edition);
  const std::vector<std::string> formats{"pdf", "svg", "tex"};
  for (const toml::node* node : root.list("export"))
    study.exports.push_back(formats[choose_name(*node, "format to export", formats)]);
  study.argument = std::filesystem::path(path).filename();
  if (overrides.seed != 0) study.options += fmt::format(" --seed {}", overrides.seed);
  if (overrides.hash) study.options += " --hash " + *overrides.hash;
  study.folder = std::filesystem::path(path).parent_path();
  parse_runs(root, overrides, study);
  parse_page(root, study);
  return study;
}

Study load_study(const std::string& argument, const Overrides& overrides) {
  std::vector<std::string> names;
  for (const BuiltIn& built_in : built_in_studies()) {
    names.emplace_back(built_in.name);
    if (built_in.name != argument) continue;
    Study study = parse_study(built_in.text, argument + ".toml", overrides);
    study.argument = argument;
    return study;
  }
  if (std::error_code absent; !io::lowered(argument).ends_with(".toml") &&
                              !std::filesystem::is_regular_file(argument, absent)) {
    throw Error(io::unknown_name("study", argument, names) + " (or give a .toml file)");
  }
  return parse_study(io::read_bytes(argument), argument, overrides);
}

}  // namespace skerry::studies

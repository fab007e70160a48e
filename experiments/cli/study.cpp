#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "experiments/cli/command.hpp"
#include "experiments/io/gnuplot.hpp"
#include "experiments/io/markdown.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/studies/built_in.hpp"
#include "experiments/studies/page.hpp"
#include "experiments/studies/shards.hpp"
#include "experiments/studies/store.hpp"

namespace skerry::cli {
namespace {

namespace fs = std::filesystem;
using studies::Study;

std::vector<Study> built_ins(const studies::Overrides& overrides) {
  std::vector<Study> all;
  for (const studies::BuiltIn& built_in : studies::built_in_studies()) {
    all.push_back(studies::load_study(std::string(built_in.name), overrides));
  }
  return all;
}

std::vector<Study> choose_studies(const std::string& name, const studies::Overrides& overrides) {
  if (name != "all" && name != "quick") return {studies::load_study(name, overrides)};
  std::vector<Study> all = built_ins(overrides);
  std::erase_if(all, [&](const Study& study) { return name == "quick" && !study.quick; });
  return all;
}

void list_everything() {
  io::Table table{{"study", "question"}};
  for (const Study& study : built_ins({})) table.rows.push_back({study.name, study.question});
  print(io::to_columns(table) + '\n');
  table = {{"generator", "family", "parameters"}};
  for (const harness::Generator& generator : harness::registry().generators) {
    table.rows.push_back({generator.name, generator.family,
                          fmt::format("{}", fmt::join(generator.parameters, ", "))});
  }
  print(io::to_columns(table) + '\n');
  table = {{"measure", "family", "meaning"}};
  for (const harness::Measure& measure : harness::registry().measures) {
    table.rows.push_back({measure.name, measure.family, measure.summary});
  }
  print(io::to_columns(table));
}

void publish(const Study& study, const std::vector<std::string>& shards, const fs::path& folder,
             const Execution& execution) {
  const studies::Results merged = studies::tabulate(study, studies::merge_shards(study, shards));
  io::make_folder(folder);
  const studies::Results results = studies::write_tables(study, merged, folder, execution);
  if (!studies::write_page(study, results, folder, execution)) {
    io::warn_of_no_gnuplot();
  }
  for (const auto& section : study.sections) {
    if (const auto* table = std::get_if<studies::TableSection>(&section)) {
      print(fmt::format("{}: {}\n\n{}\n", study.title, table->title,
                        io::to_columns(studies::shown_table(study, results, *table))));
      break;
    }
  }
  print(fmt::format("The page is {}, beside its CSVs and figures.\n",
                    (folder / studies::file_name(study, "results.md")).string()));
}

bool regenerates(const Study& study, const fs::path& folder, const Execution& execution) {
  const std::vector<std::string> differences = studies::verify(study, folder, execution);
  for (const std::string& line : differences) print(line + '\n');
  print(fmt::format("{}: {}\n", study.name,
                    differences.empty() ? "regenerates the same" : "DIFFERS"));
  return differences.empty();
}

int run(const Arguments& arguments) {
  const harness::Settings& settings = arguments.settings;
  if (settings.flag("list")) {
    list_everything();
    return kSuccess;
  }
  const std::optional<std::string> name = settings.text("study");
  if (!name) throw Error("give a study's name or a .toml file; `skerry study --list` names them");
  const std::optional<std::string> shard = settings.text("shard");
  const bool merging = !arguments.list.empty();
  if ((shard ? 1 : 0) + (merging ? 1 : 0) + (settings.flag("verify") ? 1 : 0) > 1) {
    throw Error("give only one of --shard, --merge and --verify");
  }
  const studies::Shard part = shard ? studies::parse_shard(*shard) : studies::Shard();
  const Execution execution = arguments.execution();
  const fs::path folder = settings.text("out").value_or("results");
  const std::vector<Study> chosen =
      choose_studies(*name, {arguments.seed().value(), settings.text("hash")});
  if (merging && chosen.size() > 1) throw Error("--merge takes the shards of one study");

  if (!shard) std::ranges::for_each(chosen, studies::require_room_for_tables);

  bool same = true;
  for (const Study& study : chosen) {
    if (settings.flag("verify")) {
      same = regenerates(study, folder, execution) && same;
    } else if (merging) {
      publish(study, arguments.list, folder, execution);
    } else {
      io::make_folder(folder);
      const fs::path file = studies::run_shard(study, part, folder, execution);
      if (shard) {
        print(file.string() + '\n');
      } else {
        publish(study, {file}, folder, execution);
        fs::remove(file);
      }
    }
  }
  if (*name == "all" && !shard && !settings.flag("verify"))
    io::write_file(folder / "README.md", studies::index_text(chosen));
  return same ? kSuccess : kDifference;
}

}  // namespace

Command study_command() {
  return {"study",
          "Run a study into CSVs, a Markdown page and figures",
          {{"STUDY", "NAME", "a built-in study, all, quick, or a .toml file"},
           {"out", "DIR", "where the results go (default results)"},
           {"list", "", "name the built-in studies, and the generators and measures"},
           {"verify", "", "regenerate, and compare with DIR without touching it"},
           {"shard", "K/N", "run only part K of N, into a file for --merge"},
           {"merge", "FILE...", "make the results from all N shard files"},
           {"seed", "N", "added to every seed"},
           {"hash", "KIND", "mixed or smallxx, for runs that name none"},
           {"threads", "N", "at most this many (default: all cores)"},
           {"target", "NAME", "reference, or an instruction set (default: the best)"}},
          run};
}

}  // namespace skerry::cli

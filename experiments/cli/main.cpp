#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <exception>
#include <new>

#include "experiments/build_info.hpp"
#include "experiments/cli/command.hpp"
#include "experiments/io/output_file.hpp"
#include "experiments/io/text.hpp"

namespace skerry::cli {
namespace {

void add_option(CLI::App& app, const Option& option, Arguments& arguments) {
  const std::string key = io::lowered(option.name);
  const bool positional = key != option.name;
  const std::string names = positional ? option.name : (key == "out" ? "-o,--" : "--") + key;
  if (option.value.empty()) {
    app.add_flag_callback(
           names, [&arguments, key] { arguments.settings.set(key, "true"); }, option.help)
        ->disable_flag_override();
  } else if (option.value.ends_with("...")) {
    app.add_option(names, arguments.list, option.help)->option_text(option.value);
  } else {
    const auto set = [&arguments, key](const std::string& text) {
      arguments.settings.set(key, text);
    };
    app.add_option_function<std::string>(names, set, option.help)
        ->option_text(positional ? " " : option.value);
  }
}

int run(int argc, char** argv) {
  // A new command is one file and one line here.
  const std::vector<Command> commands = {
      partition_command(),     //
      noise_command(),         //
      points_command(),        //
      world_command(),         //
      measure_command(),       //
      check_command(),         //
      study_command(),         //
      compare_command(),       //
      bench_report_command(),  //
  };
  CLI::App app("Procedural 2D patterns on an endless plane, with the same bits on every CPU.",
               "skerry");
  app.set_version_flag("--version",
                       fmt::format("skerry {} (commit {}, target {})", build_info().version,
                                   build_info().commit, Target().name()));
  app.require_subcommand(0, 1);
  Arguments arguments;
  std::vector<std::string> names;
  for (const Command& command : commands) {
    CLI::App& own = *app.add_subcommand(command.name, command.summary);
    for (const Option& option : command.options) add_option(own, option, arguments);
    names.push_back(command.name);
  }
  if (argc > 1 && argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0) {
    throw Error(io::unknown_name("command", argv[1], names));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    for (const Command& command : commands) {
      if (command.footer != nullptr) app.get_subcommand(command.name)->footer(command.footer());
    }
    return app.exit(help);
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run(arguments);
  }
  throw Error("give a command; `skerry --help` lists them");
}

int refuse(std::string message) {
  std::ranges::replace_if(
      message, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  std::fprintf(stderr, "skerry: %s\n", message.c_str());
  return kBadCall;
}

}  // namespace
}  // namespace skerry::cli

int main(int argc, char** argv) {
  skerry::io::handle_signals();
  try {
    return skerry::cli::run(argc, argv);
  } catch (const std::bad_alloc&) {
    return skerry::cli::refuse("this job cannot be held in memory");
  } catch (const std::exception& error) {
    return skerry::cli::refuse(error.what());
  }
}

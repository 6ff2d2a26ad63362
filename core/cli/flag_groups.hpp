// The flags that several verbs share.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "cli/flags/flags.hpp"

namespace loopnest::inline cli {

inline constexpr unsigned max_threads = 256;

// Adds a flag that takes a value, written in the help as `form`.
CLI::Option* add(CLI::App& verb, const std::string& name, auto& value, const std::string& form,
                 const std::string& help) {
  return verb.add_option(name, value, help)->option_text(form);
}

void add_workload(CLI::App& verb, Flags& flags);
void add_machine(CLI::App& verb, Flags& flags);
void add_threads(CLI::App& verb, Flags& flags);
void add_search(CLI::App& verb, Flags& flags);
void add_objective(CLI::App& verb, Flags& flags);
void add_distribution(CLI::App& verb, Flags& flags);
void add_dataflow(CLI::App& verb, Flags& flags);
// The search's flags, the dataflow and the objective.
void add_mapper(CLI::App& verb, Flags& flags);
CLI::Option* add_csv(CLI::App& verb, Flags& flags);
// Gives the argument that names the network.
CLI::Option* add_network(CLI::App& verb, Flags& flags);

}  // namespace loopnest::inline cli

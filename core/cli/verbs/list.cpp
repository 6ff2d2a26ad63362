// `loopnest list`: everything that has a name.
#include <array>
#include <sstream>
#include <utility>

#include "api/codec/chip.hpp"
#include "catalog/built_in_networks.hpp"
#include "catalog/presets.hpp"
#include "cli/output.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "npu/vector/statement.hpp"
#include "study/fusion/examples.hpp"

namespace loopnest::inline cli {
namespace {

// Each of these prints its list, and adds the same to `data`.

void list_examples(std::ostream& out, DataTable& data) {
  Table table{{left("--example"), left("What it is"), left("Sizes")}};
  for (const Example& layer : examples()) {
    table.rows.push_back({layer.name, layer.title.text, sizes_text(layer.workload)});
    data.row("examples", layer.name, layer.title.text, sizes_text(layer.workload), "", layer.workload.macs());
  }
  out << table;
}

void list_networks(std::ostream& out, DataTable& data) {
  Table table{{left("Network"), left("What it is"), "Layers", "MACs", left("Takes")}};
  for (const BuiltInNetwork& entry : built_in_networks()) {
    const Network network = built_in_network(entry.name);
    const Count layers = std::ssize(network.layers());
    std::vector<std::string> takes{"--batch"};
    if (entry.takes_tokens) takes.emplace_back("--tokens");
    if (entry.decodes) takes.emplace_back("--phase");
    table.rows.push_back({entry.name, entry.title, grouped(layers), exact_or_rough(network.macs()), joined(takes)});
    data.row("networks", entry.name, entry.title, "", layers, network.macs());
  }
  out << table;
}

void list_chains(std::ostream& out, DataTable& data) {
  Table table{{left("Chain"), left("What it is"), left("Sizes")}};
  for (const auto& [name, recipe, title, grows] : chain_examples()) {
    table.rows.push_back({name, title.text, sizes_text({.dims = recipe.dims})});
    data.row("chains", name, title.text, sizes_text({.dims = recipe.dims}), Count{std::ssize(recipe.statements)});
  }
  out << table;
}

void list_machines(std::ostream& out, DataTable& data) {
  Table table{{left("--arch"), left("Levels"), left("Also")}};
  for (const ArchPreset& preset : arch_presets()) {
    table.rows.push_back({preset.name, machine_text(preset.arch), joined(chip_traits(preset.arch), "; ")});
    data.row("machines", preset.name, preset.note.text, machine_text(preset.arch));
  }
  out << table << '\n';
  for (const ArchPreset& preset : arch_presets()) out << preset.name << ": " << preset.note.text << '\n';
}

void list_chips(std::ostream& out, DataTable& data) {
  Table table{{left("--chip"), left("What it is")}};
  for (const auto& [id, chip] : chip_presets()) {
    table.rows.push_back({std::string(id), chip_text(chip)});
    data.row("chips", id, chip_text(chip));
  }
  out << table;
}

void list_kernels(std::ostream& out, DataTable& data) {
  Table table{{left("axes --example"), left("Statement")}};
  for (const VectorExample& kernel : vector_examples()) {
    table.rows.push_back({kernel.name, kernel.statement.text});
    data.row("kernels", kernel.name, kernel.statement.text);
  }
  out << table;
}

struct Listing {
  std::string_view name;
  void (*list)(std::ostream& out, DataTable& data);
};

constexpr auto lists = std::to_array<Listing>({{"examples", list_examples},
                                               {"networks", list_networks},
                                               {"chains", list_chains},
                                               {"machines", list_machines},
                                               {"chips", list_chips},
                                               {"kernels", list_kernels}});

}  // namespace

std::vector<std::string> list_names() {
  return mapped(lists, [](const auto& list) { return std::string(list.name); });
}

void list_verb(const std::string& only, const Flags& flags) {
  std::ostringstream text;
  DataTable data{"list", "name", "description", "sizes", "layers", "macs"};
  for (const char* gap = ""; const auto& [name, list] : lists) {
    if (only.empty() || only == name) list(text << std::exchange(gap, "\n"), data);
  }
  std::cout << (flags.csv ? data.csv() : text.str());
}

}  // namespace loopnest::inline cli

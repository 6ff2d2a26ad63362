#include "formats/timeloop/design.hpp"

#include <utility>

#include "formats/timeloop/directives.hpp"
#include "formats/timeloop/layout.hpp"
#include "formats/timeloop/memories.hpp"
#include "formats/timeloop/timeloop.hpp"

namespace loopnest::inline formats {
namespace {

// The top-level keys of all the files, which Timeloop reads as one.
class Sections {
 public:
  explicit Sections(std::span<const SourceFile> files) {
    std::vector<const SourceFile*> bases;
    for (const SourceFile& file : files) {
      if (machine_file(file.text) == MachineFile::none && looks_like_timeloop_base(file.text)) bases.push_back(&file);
    }
    Reading repeated;  // the layers' reader has given its warnings
    for (const SourceFile& file : files) {
      if (machine_file(file.text) == MachineFile::none && !looks_like_timeloop(file.text)) continue;
      for (Yaml& document : timeloop_documents(file, timeloop_base(file, bases), repeated)) {
        documents_.push_back(std::move(document));
      }
    }
  }

  [[nodiscard]] std::vector<const Yaml*> all(Attributes::Names keys) const {
    std::vector<const Yaml*> found;
    for (const Yaml& document : documents_) {
      for (const std::string_view key : keys) {
        if (const Yaml* section = document.find(key); section != nullptr && !is_empty(*section)) {
          found.push_back(section);
        }
      }
    }
    return found;
  }

  // Null if there is none.
  [[nodiscard]] const Yaml* one(Attributes::Names keys) const {
    const std::vector<const Yaml*> found = all(keys);
    if (found.size() < 2) return found.empty() ? nullptr : found.front();
    fail("timeloop_section_twice", "{file}, line {line}: {first} has given the {key} already; keep one",
         found[1]->where.with({{"first", std::string(found[0]->where.file)}, {"key", excerpt(found[1]->key)}}));
  }

 private:
  std::vector<Yaml> documents_;
};

std::vector<Directive> all_constraints(const Sections& sections, const Components& components) {
  std::vector<const Yaml*> lists = sections.all({"constraints", "architecture_constraints", "mapspace_constraints"});
  for (const Yaml* mapspace : sections.all({"mapspace"})) {
    const Yaml* list = mapspace->find("targets") != nullptr ? mapspace : mapspace->find("constraints");
    // An old file chooses one of several lists by its name.
    if (list != nullptr && list->kind == Yaml::Kind::scalar) list = mapspace->find("constraints_" + list->text);
    if (list != nullptr) lists.push_back(list);
  }
  std::vector<Directive> directives = components.constraints;
  for (const Yaml* list : lists) {
    for (Directive& directive : list_directives(*list)) directives.push_back(std::move(directive));
  }
  return directives;
}

Objective objective_of(const Yaml* mapper) {
  const Yaml* metrics = mapper != nullptr ? Attributes().with(mapper).find({"optimization_metrics", "optimization_metric"}) : nullptr;
  if (metrics == nullptr || is_empty(*metrics)) return SearchOptions{}.objective;
  const std::string first = lower(metrics->items.empty() ? metrics->text : metrics->items.front().text);
  if (first == "delay") return Objective::cycles;
  if (first == "edp") return Objective::edp;
  if (first != "energy") refuse_feature(metrics->where, first);
  return Objective::energy;
}

}  // namespace

MachineResult read_timeloop_design(std::span<const SourceFile> files, std::optional<ImportResult> network) {
  const Sections sections(files);
  const Yaml* architecture = sections.one({"architecture", "arch"});
  if (architecture == nullptr) {
    const auto names_one = [](const SourceFile& file) {
      return machine_file(file.text) == MachineFile::timeloop_architecture;
    };
    fail("timeloop_architecture_missing", "{file} has nothing under a top-level architecture; check its indentation",
         {{"file", std::ranges::find_if(files, names_one)->name}});
  }
  for (const Yaml* sparse : sections.all({"sparse_optimizations"})) refuse_sparse(sparse);
  const Components components = read_components(*architecture, Attributes().with(sections.one({"variables"})));
  const std::vector<Directive> constraints = all_constraints(sections, components);

  const std::vector<const Yaml*> problems = sections.all({"problem"});
  Reading repeated;
  const Problem problem = problems.empty() ? usual_problem(constraints) : read_problem(*problems.front(), repeated);
  const Rules wiring = read_rules(constraints, components, problem);
  const Yaml* mapping = sections.one({"mapping"});
  if (mapping != nullptr && (problems.size() != 1 || !network || network->network.layers().size() != 1)) {
    fail("timeloop_mapping_alone", "{file}, line {line}: a mapping is for one problem; give exactly one with it",
         mapping->where.with());
  }
  const Rules mapped_rules =
      read_rules(mapping != nullptr ? list_directives(*mapping) : std::vector<Directive>(), components, problem);

  std::optional<Extras> extras;
  if (const Yaml* section = sections.one({extras_key})) extras = read_extras(*section, components.memories.size());
  MachineResult result{.options = {.objective = objective_of(sections.one({"mapper"}))}};
  const std::vector<bool> used = used_memories(components, wiring, problem);
  const Layout layout(read_memories(components, used, sections.one({"ERT"}), extras, result.warnings), components, used);
  result.arch = layout.wired(wiring, mapped_rules, problem);
  if (!extras) drop_ample_ports(result.arch, problem.workload, architecture->where.file);
  result.options.bypass = leaves_bypass_open(result.arch, problem.workload);
  if (problem.assumed && problem.dims.back().first == "M" && std::ranges::any_of(result.arch.levels, [](const Level& level) { return limits_loops(level.constraints); })) {
    result.warnings.push_back(message("timeloop_usual_letters",
                                      "Without a problem, the constraints are read in a convolution's letters: M → K"));
  }

  Workload workload = problem.workload;
  if (extras && network && network->network.layers().size() == 1 && !problems.empty()) {
    workload.elements.bits = extras->bits;
    network->network = Network({{.name = network->network.layers().front().name, .workload = workload}});
  }
  check_machine(result.arch, workload, architecture->where.file);
  if (mapping != nullptr) {
    result.mapping = layout.mapping(mapped_rules, wiring, problem, result.arch);
    try {
      validate(*result.mapping, workload, result.arch);
    } catch (const Error& error) {
      fail("timeloop_mapping_refused", "{file}, line {line}: the mapping does not suit the problem. {reason}",
           mapping->where.with({{"reason", error.detail().text}}));
    }
  }
  result.network = std::move(network);
  return result;
}

}  // namespace loopnest::inline formats

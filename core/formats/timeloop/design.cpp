// Reads a Timeloop architecture, with its constraints, energies and mapping.
#include <utility>

#include "formats/machine.hpp"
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
      for (Yaml& document : timeloop_documents(file, bases, repeated)) documents_.push_back(std::move(document));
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

  // Such a key may only hold anchors, or be a misspelt section.
  void warn_of_unknown(std::vector<Message>& warnings) const {
    constexpr std::string_view others = "architecture arch problem dumped_by_timeloop_front_end";
    for (const Yaml& document : documents_) {
      for (const Yaml& item : document.items) {
        const std::string key = yaml_key(item.key);
        if (contains(timeloop_parts, key) || is_one_of(key, others) || is_ignored(key)) continue;
        return warnings.push_back(message("timeloop_section_unknown",
                                          "{file}, line {line}: {key} is no section of Timeloop's, and is not read",
                                          item.where.with({{"key", excerpt(item.key)}})));
      }
    }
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
  for (const Yaml* list : lists) append(directives, list_directives(*list));
  return directives;
}

Objective objective_of(const Yaml* mapper) {
  const Yaml* metrics =
      mapper != nullptr ? Attributes().with(mapper).find({"optimization_metrics", "optimization_metric"}) : nullptr;
  if (metrics == nullptr || is_empty(*metrics)) return SearchOptions{}.objective;
  const std::string first = lower(metrics->items.empty() ? metrics->text : metrics->items.front().text);
  if (first == "delay") return Objective::cycles;
  if (first == "edp") return Objective::edp;
  if (first != "energy") refuse_feature(metrics->where, first);
  return Objective::energy;
}

const Yaml& architecture_in(const Sections& sections, std::span<const SourceFile> files) {
  if (const Yaml* architecture = sections.one({"architecture", "arch"})) return *architecture;
  const auto names_one = [](const SourceFile& file) {
    return machine_file(file.text) == MachineFile::timeloop_architecture;
  };
  fail("timeloop_architecture_missing", "{file} has nothing under a top-level architecture; check its indentation",
       {{"file", std::ranges::find_if(files, names_one)->name}});
}

void warn_of_letters(const Problem& problem, MachineResult& result) {
  const auto wired = [](const Level& level) { return limits_loops(level.constraints); };
  if (!problem.assumed || problem.dims.back().first != "M" || std::ranges::none_of(result.arch.levels, wired)) return;
  result.warnings.push_back(message("timeloop_usual_letters",
                                    "Without a problem, the constraints are read in a convolution's letters: M → K"));
}

}  // namespace

MachineResult read_timeloop_design(std::span<const SourceFile> files, std::optional<ImportResult> network) {
  const Sections sections(files);
  const Yaml& architecture = architecture_in(sections, files);
  for (const Yaml* sparse : sections.all({"sparse_optimizations"})) refuse_sparse(sparse);
  const Components components = read_components(architecture, Attributes().with(sections.one({"variables"})));
  const std::vector<Directive> constraints = all_constraints(sections, components);
  std::optional<Extras> extras;
  if (const Yaml* section = sections.one({extras_key})) extras = read_extras(*section, components.memories.size());

  const std::vector<const Yaml*> problems = sections.all({"problem"});
  const bool one_problem = problems.size() == 1 && network && network->network.layers().size() == 1;
  Reading repeated;
  Problem problem = problems.empty() ? usual_problem(constraints) : read_problem(*problems.front(), repeated);
  if (extras && one_problem) {
    problem.workload.elements.bits = extras->bits;
    network->network = Network({{.name = network->network.layers().front().name, .workload = problem.workload}});
  }
  const Yaml* mapping = sections.one({"mapping"});
  if (mapping != nullptr && !one_problem) {
    fail("timeloop_mapping_alone", "{file}, line {line}: a mapping is for one problem; give exactly one with it",
         mapping->where.with());
  }
  const Rules wiring = read_rules(constraints, components, problem);
  const Rules loops =
      read_rules(mapping != nullptr ? list_directives(*mapping) : std::vector<Directive>(), components, problem);

  MachineResult result{.options = {.objective = objective_of(sections.one({"mapper"}))}, .network = std::move(network)};
  sections.warn_of_unknown(result.warnings);
  const std::vector<bool> used = used_memories(components, wiring, problem);
  Arch memories = read_memories(components, used, sections.one({"ERT"}), extras, result.warnings);
  const Layout layout(std::move(memories), components, used);
  result.arch = layout.wired(wiring, loops, problem);
  // An export's elements may be wider than a word, and its bandwidths are as few as they were.
  if (!extras) drop_ample_ports(result.arch, problem.workload, architecture.where.file);
  check_machine(result.arch, problem.workload, architecture.where.file);
  result.options.bypass = leaves_bypass_open(result.arch, problem.workload);
  warn_of_letters(problem, result);
  if (mapping == nullptr) return result;
  result.mapping = layout.mapping(loops, wiring, problem, result.arch);
  if (const auto reason = refusal_of([&] { validate(*result.mapping, result.layer(), result.arch); })) {
    fail("timeloop_mapping_refused", "{file}, line {line}: the mapping does not suit the problem. {reason}",
         mapping->where.with({{"reason", reason->text}}));
  }
  return result;
}

}  // namespace loopnest::inline formats

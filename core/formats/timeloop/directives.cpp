#include "formats/timeloop/directives.hpp"

#include <algorithm>
#include <utility>

#include "base/scanner.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t most_directives = 256;

// Of a list, or a scalar as a list of one.
std::vector<std::string> texts_of(const Yaml& value) {
  check_length(value, most_directives);
  return value.kind == Yaml::Kind::scalar ? std::vector{value.text} : mapped(value.items, &Yaml::text);
}

// "R=3 P=16", "R3 P16" or [R=3, P=16].
Named<Count> factors_in(const Yaml& value) {
  Named<Count> factors;
  const std::string text = joined(texts_of(value), " ");
  for (StatementScanner scanner(text, ""); !scanner.rest().empty(); scanner.accept(",")) {
    const std::string_view word = scanner.rest().substr(0, scanner.rest().find_first_of("= ,"));
    // Without an equals sign, the digits after the letters are the factor.
    const bool equals = trimmed(scanner.rest().substr(word.size())).starts_with('=');
    const std::string name(scanner.take_while(equals ? is_word_character : is_letter));
    scanner.accept("=");
    const std::optional<Count> factor = whole_number(scanner.take_while(is_digit));
    if (name.empty() || !factor || *factor > max_size) {
      fail("timeloop_factors",
           "{file}, line {line}: \"{text}\" is not a list of fixed factors, such as R=3 P=16; limits such as R<=3, "
           "and remainders such as P=4,3, are not modelled",
           value.where.with({{"text", excerpt(text)}}));
    }
    factors.emplace_back(name, *factor);
  }
  return factors;
}

// "NCP RS", "N, C" or [N, C].
std::vector<std::string> permutation_in(const Yaml& value) {
  if (value.kind != Yaml::Kind::scalar) return texts_of(value);
  std::vector<std::string> names;
  for (const char letter : value.text) {
    if (letter != ' ' && letter != ',') names.emplace_back(1, letter);
  }
  return names;
}

class RuleReader {
 public:
  RuleReader(const Components& components, const Problem& problem) : components_(components), problem_(problem) {
    rules_.memories.resize(components.memories.size());
    rules_.meshes.resize(components.meshes.size());
  }

  void read(const Directive& directive) {
    const std::string& type = directive.type;
    const bool keeping = is_one_of(type, "dataspace datatype bypass bypassing");
    const std::optional<std::size_t> memory = memory_named(directive.target);
    // What has no loops or tensors of its own may still be told that it has none.
    MemoryRules spare;
    MemoryRules& own = memory ? rules_.memories[*memory] : spare;
    LoopRules& loops = type == "spatial" ? mesh_named(directive.target, spare.loops) : own.loops;
    for (const Yaml& item : directive.body->items) {
      const std::string key = yaml_key(item.key);
      if (key == "target" || key == "type") continue;
      const bool known = keeping ? read_keeping(key, item, own)
                                 : (type == "temporal" || type == "spatial") && read_loops(key, item, loops);
      if (!known && !is_empty(item)) refuse_feature(item.where, type + "." + item.key);
    }
    if (!is_node(directive.target) || spare.loops.has_loops()) {
      std::vector<std::string> known = mapped(components_.memories, &Component::name);
      if (type == "spatial") known = mapped(components_.meshes, &Mesh::name);
      fail("timeloop_target", "{file}, line {line}: \"{name}\" is not among the {type} targets: {known}",
           directive.body->where.with({{"name", excerpt(directive.target)},
                                       {"type", excerpt(type)},
                                       {"known", known.empty() ? "-" : joined(known)}}));
    }
  }

  Rules take() { return std::move(rules_); }

 private:
  // The front end puts a memory of this name before each mesh, and Timeloop's mapper writes it into its mappings.
  static bool is_called(const std::string& name, const std::string& target) {
    return same_name(name, target) || same_name("inter_" + name + "_spatial", target);
  }

  [[nodiscard]] bool is_node(const std::string& target) const {
    return std::ranges::any_of(components_.names, [&](const std::string& name) { return is_called(name, target); });
  }

  [[nodiscard]] std::optional<std::size_t> memory_named(const std::string& target) const {
    for (std::size_t at = 0; at < components_.memories.size(); ++at) {
      if (same_name(components_.memories[at].name, target)) return at;
    }
    return std::nullopt;
  }

  // By its own name, or else by that of the memory that feeds it.
  LoopRules& mesh_named(const std::string& target, LoopRules& otherwise) {
    const std::vector<Mesh>& meshes = components_.meshes;
    auto mesh = std::ranges::find_if(meshes, [&](const Mesh& one) { return is_called(one.name, target); });
    if (const auto memory = memory_named(target); memory && mesh == meshes.end()) {
      mesh = std::ranges::find(meshes, *memory, &Mesh::after);
    }
    return mesh != meshes.end() ? rules_.meshes[static_cast<std::size_t>(mesh - meshes.begin())] : otherwise;
  }

  [[nodiscard]] std::size_t place_of(const auto& known, const std::string& name, const Yaml& item) const {
    const std::vector<std::string> names = mapped(known, [](const auto& entry) { return entry.first; });
    if (const std::size_t at = index_of(names, upper(name), upper); at < names.size()) return at;
    const MessageArgs args = item.where.with({{"name", excerpt(name)}, {"known", joined(names)}});
    if (problem_.assumed) {
      fail("timeloop_name_needs_problem",
           "{file}, line {line}: \"{name}\" is none of a convolution's {known}; give the problem's file too", args);
    }
    fail("timeloop_name_unknown", "{file}, line {line}: \"{name}\" is not among the problem's {known}", args);
  }

  static void set_factor(LoopRules& loops, std::size_t dim, Count factor, const Yaml& item) {
    if (loops.factors[dim].value_or(factor) != factor) {
      fail("timeloop_factor_twice", "{file}, line {line}: a dimension gets a second factor at this target; keep one",
           item.where.with());
    }
    loops.factors[dim] = factor;
  }

  bool read_loops(const std::string& key, const Yaml& item, LoopRules& loops) const {
    loops.where = item.where;
    if (item.kind == Yaml::Kind::null) return true;
    if (key == "factors" || key == "factors_only") {
      for (const auto& [name, factor] : factors_in(item)) {
        set_factor(loops, place_of(problem_.dims, name, item), factor, item);
      }
      for (std::size_t dim = 0; key == "factors_only" && dim < problem_.dims.size(); ++dim) {
        loops.factors[dim] = loops.factors[dim].value_or(1);
      }
    } else if (key == "permutation") {
      if (!is_empty(item)) loops.order.clear();
      for (const std::string& name : permutation_in(item)) {
        const std::size_t dim = place_of(problem_.dims, name, item);
        if (!contains(loops.order, dim)) loops.order.push_back(dim);
      }
    } else if (key == "split") {
      loops.split = static_cast<std::size_t>(std::min(yaml_number(item), real(max_dims)));
    } else {
      return key == "no_link_transfer";  // the model has no links between PEs anyway
    }
    return true;
  }

  bool read_keeping(const std::string& key, const Yaml& item, MemoryRules& memory) const {
    const bool keep = key == "keep" || key == "keep_only";
    if (item.kind == Yaml::Kind::null || (!keep && key != "bypass" && key != "bypass_only")) return false;
    const unsigned all = problem_.all_tensors();
    unsigned named = 0;
    for (const std::string& name : texts_of(item)) {
      named |= name == "*" ? all : 1U << problem_.tensors[place_of(problem_.tensors, name, item)].second;
    }
    (keep ? memory.keep : memory.bypass) |= named;
    if (key.ends_with("_only")) (keep ? memory.bypass : memory.keep) |= all & ~named;
    if ((memory.keep & memory.bypass) == 0) return true;
    fail("timeloop_keep_and_bypass", "{file}, line {line}: a tensor is both kept and bypassed here; choose one",
         item.where.with());
  }

  const Components& components_;
  const Problem& problem_;
  Rules rules_;
};

}  // namespace

bool LoopRules::has_loops() const {
  return std::ranges::any_of(factors, [](const std::optional<Count>& factor) { return factor.value_or(1) != 1; });
}

std::vector<Directive> list_directives(const Yaml& list) {
  const std::vector<Yaml>& entries = list.kind == Yaml::Kind::list ? list.items : list_in(list, "targets");
  if (entries.size() > most_directives) refuse_length(list.where, list.key, most_directives);
  return mapped(entries, [](const Yaml& entry) {
    return Directive{text_in(entry, "target"), yaml_key(text_in(entry, "type")), &entry};
  });
}

Problem usual_problem(std::span<const Directive> directives) {
  const auto names_k = [](const Directive& directive) {
    const Yaml* factors = Attributes().with(directive.body).find({"factors", "factors_only"});
    const Yaml* order = directive.body->find("permutation");
    return (order != nullptr && contains(permutation_in(*order), "K")) ||
           (factors != nullptr && contains(factors_in(*factors), "K", &Named<Count>::value_type::first));
  };
  Problem problem{.workload = make_conv({{"G", 1}}), .tensors = cnn_tensors(), .assumed = true};
  for (const char* name : {"N", "C", "P", "Q", "R", "S", "G"}) problem.dims.emplace_back(name, name);
  problem.dims.emplace_back(std::ranges::any_of(directives, names_k) ? "K" : "M", "K");
  return problem;
}

Rules read_rules(std::span<const Directive> directives, const Components& components, const Problem& problem) {
  RuleReader reader(components, problem);
  for (const Directive& directive : directives) reader.read(directive);
  return reader.take();
}

}  // namespace loopnest::inline formats

#include "formats/timeloop/hierarchy.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t most_nodes = 64;

// A misspelt key would silently lose a mesh or a constraint.
void allow_keys(const Yaml& map, std::initializer_list<std::string_view> keys) {
  for (const Yaml& item : map.items) {
    const std::string key = yaml_key(item.key);
    if (contains(keys, key, yaml_key) || is_ignored(key) || is_empty(item)) continue;
    fail("timeloop_key_unknown", "{file}, line {line}: {key} is not known here; use {known}",
         item.where.with({{"key", excerpt(item.key)}, {"known", joined({keys.begin(), keys.end()})}}));
  }
}

class ComponentReader {
 public:
  Components read(const Yaml& architecture, Attributes variables) && {
    if (architecture.find("nodes") != nullptr) {
      read_nodes(architecture, variables, false);
    } else if (architecture.find("storage") != nullptr) {
      read_flat(architecture);
    } else {
      read_tree(architecture, variables, 1);
      for (auto& [unit, copies] : units_) add_copies(std::move(unit), copies);
    }
    if (all_.memories.empty() || all_.compute.name.empty()) {
      fail("timeloop_architecture_empty",
           "{file}, line {line}: the architecture needs a memory, and a MAC unit last; check its indentation",
           architecture.where.with());
    }
    return std::move(all_);
  }

 private:
  // Version 0.4. A container's attributes hold for all that follows it.
  void read_nodes(const Yaml& branch, Attributes& around, bool parallel) {
    for (const Yaml& node : list_in(branch, "nodes")) {
      const bool nested = node.find("nodes") != nullptr;
      if (node.tag == "!Pipelined" || (nested && parallel)) refuse_feature(node.where, node.tag + " nodes");
      if (nested) {
        read_nodes(node, around, node.tag == "!Parallel");
      } else if (node.tag != "!Nothing" && (node.find("enabled") == nullptr || is_true(text_in(node, "enabled")))) {
        read_leaf(node, around, parallel);
      }
    }
  }

  void read_leaf(const Yaml& node, Attributes& around, bool parallel) {
    const std::string name = note_name(text_in(node, "name"), node);
    allow_keys(node, {"name", "class", "subclass", "attributes", "spatial", "constraints", "sparse_optimizations",
                      "networks", "enabled", "required_actions", "area_scale", "energy_scale"});
    const Attributes own = around.with(node.find("attributes"));
    if (const Yaml* spatial = node.find("spatial")) {
      const Attributes sides = own.with(spatial);
      const auto side = [&](std::string_view key) { return spatial->find(key) != nullptr ? *sides.whole({key}) : 1; };
      allow_keys(*spatial, {"meshX", "meshY"});
      add_mesh(name, side("meshX"), side("meshY"), node.where);
    }
    if (const Yaml* constraints = node.find("constraints")) {
      for (const Yaml& body : constraints->items) all_.constraints.push_back({name, yaml_key(body.key), &body});
    }
    refuse_sparse(node.find("sparse_optimizations"));
    if (const Yaml* networks = node.find("networks")) all_.networks = all_.networks || !is_empty(*networks);
    if (node.tag == "!Container" || (node.tag != "!Component" && node.find("class") == nullptr)) {
      around = own;
    } else {
      add({name, node.where, classes_of(node), own, parallel});
    }
  }

  // Version 0.3, in which "PE[0..167]" is 168 of all that it holds.
  void read_tree(const Yaml& tree, const Attributes& around, Count copies) {
    allow_keys(tree, {"version", "name", "attributes", "local", "subtree"});
    const Attributes shared = around.with(tree.find("attributes"));
    if (tree.find("local") != nullptr) {
      for (const Yaml& node : list_in(tree, "local")) {
        const auto [name, count] = name_and_copies(node);
        Component component{name, node.where, classes_of(node), shared.with(node.find("attributes"))};
        if (is_compute(component)) {
          units_.emplace_back(std::move(component), saturating_product(copies, count));
        } else {
          add_copies(std::move(component), saturating_product(copies, count));
        }
      }
    }
    if (tree.find("subtree") == nullptr) return;
    const std::vector<Yaml>& inner = list_in(tree, "subtree");
    if (inner.size() > 1) refuse_feature(inner[1].where, "subtree[1]");
    for (const Yaml& subtree : inner) {
      read_tree(subtree, shared, saturating_product(copies, name_and_copies(subtree).second));
    }
  }

  // Older still: a list of memories from the inside out.
  void read_flat(const Yaml& architecture) {
    const auto add_entry = [&](const Yaml& node, const std::string& classes) {
      const std::string name = node.find("name") == nullptr && classes == "compute" ? "MAC" : text_in(node, "name");
      const Attributes own = Attributes().with(&node);
      add_copies({note_name(name, node), node.where, classes, own}, own.whole({"instances"}).value_or(1));
    };
    for (const Yaml& node : std::views::reverse(list_in(architecture, "storage"))) {
      add_entry(node, text_in(node, "technology") == "DRAM" ? "dram" : "storage");
    }
    if (const Yaml* arithmetic = architecture.find("arithmetic")) add_entry(*arithmetic, "compute");
  }

  static std::string classes_of(const Yaml& node) {
    return lower(text_in(node, "class") + " " + text_in(node, "subclass"));
  }

  std::string note_name(std::string name, const Yaml& node) {
    if (name.empty()) {
      fail("timeloop_name_missing", "{file}, line {line}: this node has no name; give it one", node.where.with());
    }
    if (all_.names.size() == most_nodes) refuse_length(node.where, "architecture", most_nodes);
    all_.names.push_back(name);
    return name;
  }

  std::pair<std::string, Count> name_and_copies(const Yaml& node) {
    const std::string text = text_in(node, "name");
    const std::size_t open = text.find('[');
    std::string name = note_name(text.substr(0, open), node);
    if (open == std::string::npos) return {std::move(name), 1};
    const std::string range = replaced(text.substr(open + 1, text.size() - open - 2), "..", ":");
    const std::vector<std::string_view> ends = split(range, ':');
    const std::optional<Count> first = whole_number(trimmed(ends.front()));
    const std::optional<Count> last = whole_number(trimmed(ends.back()));
    if (!text.ends_with(']') || ends.size() != 2 || !first || !last || *last < *first || *last > max_size) {
      fail("timeloop_range", "{file}, line {line}: \"{name}\" must end in a range of numbers, such as PE[0..15]",
           node.where.with({{"name", excerpt(text)}}));
    }
    return {std::move(name), *last - *first + 1};
  }

  // Before version 0.4 a component gives the whole mesh of its copies, and not what it adds to the one around it.
  void add_copies(Component component, Count copies) {
    if (is_network(component)) return add(std::move(component));
    const std::optional<Count> down = component.attributes.whole({"meshY"});
    const Count x = component.attributes.whole({"meshX"}).value_or(std::max(copies / down.value_or(1), Count{1}));
    const Count y = down.value_or(copies / x);
    if (saturating_product(x, y) != copies || x % x_ != 0 || y % y_ != 0) {
      fail("timeloop_mesh",
           "{file}, line {line}: the {count} copies of {name} form no mesh inside the {x} × {y} before it; check meshX",
           component.where.with({{"count", copies}, {"name", excerpt(component.name)}, {"x", x_}, {"y", y_}}));
    }
    add_mesh(all_.memories.empty() ? "" : all_.memories.back().name, x / x_, y / y_, component.where);
    x_ = x;
    y_ = y;
    add(std::move(component));
  }

  void add_mesh(const std::string& name, Count x, Count y, const FileLine& where) {
    if (x == 1 && y == 1) return;
    if (all_.memories.empty()) {
      fail("timeloop_outermost_mesh", "{file}, line {line}: the outermost memory must be a single one; add a DRAM",
           where.with());
    }
    all_.meshes.push_back({name, all_.memories.size() - 1, x, y});
  }

  // Timeloop goes by these words in a class's name.
  static bool is_memory(const Component& component) {
    return has_any_text(component.classes, "dram sram regfile smartbuffer storage");
  }

  static bool is_network(const Component& component) {
    return !is_memory(component) &&
           has_any_text(component.classes, "xy_noc legacy reductiontree simplemulticast network");
  }

  static bool is_compute(const Component& component) {
    return !is_memory(component) && has_any_text(component.classes, "mac compute");
  }

  void add(Component component) {
    const MessageArgs args = component.where.with({{"name", excerpt(component.name)}});
    if (is_network(component)) {
      all_.networks = true;
    } else if (!all_.compute.name.empty()) {
      fail("timeloop_after_compute", "{file}, line {line}: {name} follows the MAC unit, which must be last", args);
    } else if (is_memory(component)) {
      all_.memories.push_back(std::move(component));
    } else if (is_compute(component)) {
      all_.compute = std::move(component);
    } else {
      fail("timeloop_class",
           "{file}, line {line}: {name} is neither a memory, a MAC unit nor a network; give it a class such as "
           "storage or compute",
           args);
    }
  }

  Components all_;
  std::vector<std::pair<Component, Count>> units_;  // version 0.3 may list the MAC unit before a memory
  Count x_ = 1;
  Count y_ = 1;
};

}  // namespace

Components read_components(const Yaml& architecture, const Attributes& variables) {
  return ComponentReader().read(architecture, variables);
}

void refuse_feature(const FileLine& where, std::string_view feature) {
  fail("timeloop_feature", "{file}, line {line}: loopnest's model has nothing like {feature} here; remove it",
       where.with({{"feature", excerpt(feature)}}));
}

void refuse_sparse(const Yaml* optimizations) {
  if (optimizations == nullptr) return;
  for (const Yaml& item : optimizations->items) {
    if (yaml_key(item.key) != "version" && !is_empty(item)) refuse_feature(optimizations->where, optimizations->key);
  }
}

}  // namespace loopnest::inline formats

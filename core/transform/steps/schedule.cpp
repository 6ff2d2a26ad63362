#include "transform/steps/schedule.hpp"

#include <isl/aff.h>
#include <isl/map.h>

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

void collect(const TreeNode& node, std::vector<const TreeNode*>& around, LoopPaths& paths) {
  for (const TreeNode& child : node.body) {
    if (child.statement) {
      paths[*child.statement] = around;
      continue;
    }
    around.push_back(&child);
    collect(child, around, paths);
    around.pop_back();
  }
}

TreeNode pruned(const TreeNode& node, const std::set<std::size_t>& statements) {
  TreeNode kept{.id = node.id, .joined = node.joined, .marks = node.marks, .statement = node.statement};
  for (const TreeNode& child : node.body) {
    TreeNode part = pruned(child, statements);
    if (part.statement ? statements.contains(*part.statement) : !part.body.empty())
      kept.body.push_back(std::move(part));
  }
  return kept;
}

// The loops of the band that starts here.
std::vector<const TreeNode*> band_at(const TreeNode& first) {
  std::vector<const TreeNode*> band{&first};
  while (band.back()->body.size() == 1) {
    const TreeNode& next = band.back()->body.front();
    if (!next.continues_band()) break;
    band.push_back(&next);
  }
  return band;
}

// Each function is given a leaf, and returns the node that then stands in its place.
class IslTree {
 public:
  IslTree(const Schedule& schedule, const std::vector<isl::set>& domains) : schedule_(schedule), domains_(domains) {}

  [[nodiscard]] isl::schedule_node with_body(isl::schedule_node node, const TreeNode& parent, std::size_t depth) const {
    if (parent.body.size() == 1) return with(node, parent.body.front(), depth);
    isl::union_set_list filters(node.ctx(), static_cast<int>(parent.body.size()));
    for (const TreeNode& child : parent.body) {
      isl::union_set filter = isl::union_set::empty(node.ctx());
      for (const std::size_t statement : child.statements())
        filter = filter.unite(domains_[statement].space().universe_set());
      filters = filters.add(filter);
    }
    node = node.insert_sequence(filters);
    int position = 0;
    for (const TreeNode& child : parent.body) node = with(node.child(position++).child(0), child, depth).ancestor(2);
    return node;
  }

 private:
  [[nodiscard]] isl::multi_union_pw_aff member(const TreeNode& loop, std::size_t depth) const {
    std::optional<isl::union_pw_aff> all;
    for (const std::size_t statement : loop.statements()) {
      const isl::union_pw_aff time(schedule_.times[statement][depth]);
      all = all ? all->union_add(time) : time;
    }
    return *all;
  }

  [[nodiscard]] isl::schedule_node with(isl::schedule_node node, const TreeNode& first, std::size_t depth) const {
    if (first.statement) return node;
    const std::vector<const TreeNode*> band = band_at(first);
    isl::multi_union_pw_aff members = member(first, depth);
    for (std::size_t at = 1; at < band.size(); ++at) members = members.flat_range_product(member(first, depth + at));
    node = with_body(node.insert_partial_schedule(members).child(0), *band.back(), depth + band.size()).parent();
    for (std::size_t at = first.marks.size(); at-- > 0;) node = node.insert_mark(named(node.ctx(), first.marks[at]));
    return node;
  }

  const Schedule& schedule_;
  const std::vector<isl::set>& domains_;
};

// isl prints "[N] -> { S_0[i] -> [(i - (i) mod 24)] }"; this gives "i - i mod 24".
std::string expression_text(const isl::aff& aff) {
  const std::string whole = owned_text(isl_aff_to_str(aff.get()));
  const std::size_t start = whole.rfind("[(") + 2;
  std::string text = whole.substr(start, whole.rfind(")]") - start);
  for (std::size_t open = text.find('('); open != std::string::npos; open = text.find('(', open + 1)) {
    const auto end =
        std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(open) + 1, text.end(), is_word_character);
    if (end == text.end() || *end != ')' || (open > 0 && is_word_character(text[open - 1]))) continue;
    text.erase(end);
    text.erase(open, 1);
  }
  return text;
}

class PlainTree {
 public:
  PlainTree(const Schedule& schedule, const Carriers& carriers) : schedule_(schedule), carriers_(carriers) {}

  std::vector<ScheduleNode> build() && {
    add(ScheduleKind::domain, 0, schedule_.root);
    add_body(schedule_.root, 1, 0);
    return std::move(nodes_);
  }

 private:
  ScheduleNode& add(ScheduleKind kind, std::size_t depth, const TreeNode& node) {
    return nodes_.emplace_back(ScheduleNode{.kind = kind, .depth = depth, .statements = node.statements()});
  }

  void add_body(const TreeNode& parent, std::size_t depth, std::size_t loops) {
    if (parent.body.size() == 1) return add_child(parent.body.front(), depth, loops);
    add(ScheduleKind::sequence, depth, parent);
    for (const TreeNode& child : parent.body) {
      add(ScheduleKind::filter, depth + 1, child);
      add_child(child, depth + 2, loops);
    }
  }

  void add_child(const TreeNode& node, std::size_t depth, std::size_t loops) {
    for (const std::string& mark : node.marks) add(ScheduleKind::mark, depth++, node).text = mark;
    ScheduleNode& plain = add(node.statement ? ScheduleKind::leaf : ScheduleKind::band, depth, node);
    if (node.statement) return;
    const std::vector<const TreeNode*> band = band_at(node);
    plain.loops = mapped(band, [&](const TreeNode* loop) {
      return ScheduleLoop{loop->id, counted(plain.statements, loops++), parallelism_of(*loop, carriers_)};
    });
    add_body(*band.back(), depth + 1, loops);
  }

  [[nodiscard]] std::string counted(const std::vector<std::size_t>& statements, std::size_t depth) const {
    auto texts =
        mapped(statements, [&](std::size_t statement) { return expression_text(schedule_.times[statement][depth]); });
    if (std::ranges::count(texts, texts.front()) == std::ssize(texts)) return texts.front();
    for (std::size_t at = 0; at < texts.size(); ++at) texts[at].insert(0, statement_name(statements[at]) + ": ");
    return joined(texts, "; ");
  }

  const Schedule& schedule_;
  const Carriers& carriers_;
  std::vector<ScheduleNode> nodes_;
};

}  // namespace

std::vector<std::size_t> TreeNode::statements() const {
  if (statement) return {*statement};
  std::vector<std::size_t> all;
  for (const TreeNode& child : body) append(all, child.statements());
  return all;
}

std::string Schedule::fresh_id(const std::string& stem, const std::string& separator) {
  std::string id = stem;
  for (int number = 2; !used_ids.insert(id).second; ++number) id = stem + separator + std::to_string(number);
  return id;
}

LoopPaths loop_paths(const Schedule& schedule) {
  LoopPaths paths(schedule.times.size());
  std::vector<const TreeNode*> around;
  collect(schedule.root, around, paths);
  return paths;
}

std::size_t shared_depth(const LoopPaths& paths, std::size_t a, std::size_t b) {
  return static_cast<std::size_t>(std::ranges::mismatch(paths[a], paths[b]).in1 - paths[a].begin());
}

isl::map time_map(const isl::set& domain, const std::vector<isl::aff>& times, std::size_t depth) {
  isl::map map = isl::manage(isl_map_from_domain(domain.copy()));
  for (std::size_t at = 0; at < depth; ++at) {
    map = isl::manage(isl_map_flat_range_product(map.release(), isl_map_from_aff(times[at].copy())));
  }
  return map;
}

Schedule restricted(const Schedule& schedule, const std::set<std::size_t>& statements) {
  return {.root = pruned(schedule.root, statements), .times = schedule.times};
}

isl::schedule to_isl(const Schedule& schedule, const std::vector<isl::set>& domains) {
  isl::union_set all = isl::union_set::empty(domains.front().ctx());
  for (const std::size_t statement : schedule.root.statements()) all = all.unite(domains[statement]);
  const isl::schedule_node leaf = isl::schedule::from_domain(all).root().child(0);
  return IslTree(schedule, domains).with_body(leaf, schedule.root, 0).schedule();
}

Parallelism parallelism_of(const TreeNode& loop, const Carriers& carriers) {
  return carriers.contains(loop.id) ? carriers.at(loop.id) : Parallelism::parallel;
}

std::vector<ScheduleNode> to_nodes(const Schedule& schedule, const Carriers& carriers) {
  return PlainTree(schedule, carriers).build();
}

}  // namespace loopnest::inline transform::polyhedral

#include "formats/timeloop/layout.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/names.hpp"
#include "formats/timeloop/memories.hpp"
#include "model/chips/ports.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t axis_x = 0;
constexpr std::size_t axis_y = 1;

FixedBound fixed_bound(Count factor) { return {factor == LoopRules::whole ? std::nullopt : std::optional(factor)}; }

std::vector<TensorId> tensors_in(unsigned set, const Workload& workload) {
  return filtered(std::views::iota(TensorId{0}, workload.tensors.size()),
                  [&](TensorId tensor) { return ((set >> tensor) & 1U) != 0; });
}

std::vector<std::string> entries_for(unsigned set, const Workload& workload) {
  return mapped(tensors_in(set, workload), [&](TensorId tensor) { return role_or_name(workload, tensor); });
}

// None where the constraint leaves it to the mapper.
std::optional<std::size_t> axis_of(const LoopRules& rules, std::size_t dim, const Problem& problem) {
  if (!rules.split) return std::nullopt;
  const std::size_t place = index_of(rules.order, dim);
  if (place >= *rules.split) return axis_y;
  return place < rules.order.size() || *rules.split >= problem.dims.size() ? std::optional(axis_x) : std::nullopt;
}

void wire_loops(const LoopRules& rules, const Problem& problem, LevelConstraints& wiring) {
  for (std::size_t dim = 0; dim < problem.dims.size(); ++dim) {
    const std::string& name = problem.dims[dim].second;
    if (rules.factors[dim] && !name.empty()) wiring.factors.emplace_back(name, fixed_bound(*rules.factors[dim]));
  }
  for (const std::size_t dim : std::views::reverse(rules.order)) {
    const std::string& name = problem.dims[dim].second;
    if (rules.factors[dim] != 1 && !name.empty()) wiring.innermost.push_back(name);
  }
}

// With every factor given, and the dimensions that the permutation leaves out after the others.
LoopRules completed(LoopRules rules, const LoopRules& constraints, const Problem& problem) {
  if (rules.order.empty()) rules.order = constraints.order;
  if (!rules.split) rules.split = constraints.split;
  if (rules.where.file.empty()) rules.where = constraints.where;
  for (std::size_t dim = 0; dim < problem.dims.size(); ++dim) {
    rules.factors[dim] = rules.factors[dim].value_or(constraints.factors[dim].value_or(1));
    if (!contains(rules.order, dim)) rules.order.push_back(dim);
  }
  return rules;
}

// None for a bound of 1.
std::optional<Loop> loop_of(const LoopRules& rules, std::size_t dim, const Problem& problem) {
  const std::optional<Dim> ours = problem.workload.find_dim(problem.dims[dim].second);
  if (!ours) return std::nullopt;
  const Count bound = fixed_bound(*rules.factors[dim]).of(problem.workload.dims[*ours]);
  return bound > 1 ? std::optional(Loop{*ours, bound}) : std::nullopt;
}

}  // namespace

std::vector<bool> used_memories(const Components& components, const Rules& constraints, const Problem& problem) {
  std::vector<bool> used{true};
  for (std::size_t index = 1; index < components.memories.size(); ++index) {
    const MemoryRules& rules = constraints.memories[index];
    const bool no_loops = !rules.loops.has_loops() && contains(rules.loops.factors, 1);
    const bool idle = no_loops && rules.bypass == problem.all_tensors();
    used.push_back(!idle && !is_dummy(components.memories[index]));
  }
  return used;
}

Layout::Layout(Arch arch, const Components& components, const std::vector<bool>& used)
    : arch_(std::move(arch)), components_(components) {
  std::vector<Level> levels = std::exchange(arch_.levels, {});
  auto next = levels.begin();
  for (std::size_t index = 0; index < used.size(); ++index) {
    memories_.push_back(used[index] ? std::optional(arch_.levels.size()) : std::nullopt);
    if (used[index]) arch_.levels.push_back(std::move(*next++));
    for (const Mesh& mesh : components.meshes) {
      if (mesh.after == index) place(mesh);
    }
  }
}

void Layout::place(const Mesh& mesh) {
  const Level& last = arch_.levels.back();
  const bool flat = mesh.x == 1 || mesh.y == 1;
  if (flat ? last.rows > 1 && last.cols > 1 : last.has_array()) {
    arch_.levels.push_back({.name = mesh.name + "_mesh",
                            .kind = MemoryKind::rf,
                            .bytes = 1,
                            .keeps = std::vector<std::string>(),
                            .energy_pj = 0});
  }
  Level& level = arch_.levels.back();
  MeshPlace found{.level = arch_.levels.size() - 1};
  for (const std::size_t axis : {axis_x, axis_y}) {
    const Count size = axis == axis_x ? mesh.x : mesh.y;
    if (size == 1) continue;
    const bool on_cols = axis == axis_x ? level.cols == 1 : level.rows > 1;
    (on_cols ? level.cols : level.rows) = size;
    found.sides[axis] = on_cols ? LoopKind::col : LoopKind::row;
  }
  meshes_.push_back(found);
}

void Layout::refuse_side(std::size_t mesh, const LoopRules& rules, const std::string& dim) const {
  const auto& [name, after, x, y] = components_.meshes[mesh];
  fail("timeloop_side",
       "{file}, line {line}: {dim} has no side of the {x} × {y} mesh of {name}; give a permutation and a split that "
       "put it on one",
       rules.where.with({{"dim", excerpt(dim)}, {"x", x}, {"y", y}, {"name", excerpt(name)}}));
}

void Layout::wire_mesh(std::size_t mesh, const LoopRules& rules, const Problem& problem, Arch& arch) const {
  const auto& [level, sides] = meshes_[mesh];
  LevelConstraints& wiring = arch.levels[level].constraints;
  for (std::size_t dim = 0; dim < problem.dims.size(); ++dim) {
    const auto& [theirs, name] = problem.dims[dim];
    if (name.empty()) continue;
    const std::optional<std::size_t> own = axis_of(rules, dim, problem);
    const bool placed = own ? sides[*own].has_value() : !sides[axis_x] || !sides[axis_y];
    if (rules.factors[dim].value_or(1) != 1 && !placed) refuse_side(mesh, rules, theirs);
    for (const std::size_t axis : {axis_x, axis_y}) {
      const std::optional<Count> factor = own.value_or(axis) == axis ? rules.factors[dim] : 1;
      if (!sides[axis] || !factor) continue;
      (sides[axis] == LoopKind::row ? wiring.rows : wiring.cols).emplace_back(name, fixed_bound(*factor));
    }
  }
}

Arch Layout::wired(const Rules& constraints, const Rules& mapping, const Problem& problem) const {
  Arch arch = arch_;
  for (std::size_t index = 0; index < memories_.size(); ++index) {
    const MemoryRules& rules = constraints.memories[index];
    if (!memories_[index]) {
      for (const LoopRules* loops : {&rules.loops, &mapping.memories[index].loops}) {
        if (loops->has_loops()) refuse_feature(loops->where, components_.memories[index].name + ".temporal");
      }
      continue;
    }
    Level& level = arch.levels[*memories_[index]];
    const unsigned offered =
        components_.memories[index].parallel ? rules.keep | mapping.memories[index].keep : problem.all_tensors();
    const unsigned allowed = offered & ~rules.bypass;
    if (allowed != problem.all_tensors()) level.keeps = entries_for(allowed, problem.workload);
    if (index > 0) level.constraints.keeps = entries_for(rules.keep, problem.workload);
    wire_loops(rules.loops, problem, level.constraints);
  }
  for (std::size_t mesh = 0; mesh < meshes_.size(); ++mesh) wire_mesh(mesh, constraints.meshes[mesh], problem, arch);
  return arch;
}

Mapping Layout::mapping(const Rules& rules, const Rules& constraints, const Problem& problem, const Arch& arch) const {
  const Workload& workload = problem.workload;
  Mapping result(arch.levels.size());
  for (std::size_t index = 0; index < memories_.size(); ++index) {
    if (!memories_[index]) continue;
    const MemoryRules& memory = rules.memories[index];
    LevelMapping& level = result[*memories_[index]];
    const LoopRules loops = completed(memory.loops, constraints.memories[index].loops, problem);
    for (const std::size_t dim : std::views::reverse(loops.order)) {
      if (const auto loop = loop_of(loops, dim, problem)) level.loops.push_back(*loop);
    }
    unsigned allowed = 0;
    for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
      if (keeps(arch.levels[*memories_[index]], workload, tensor)) allowed |= 1U << tensor;
    }
    const unsigned kept = (allowed | memory.keep) & ~memory.bypass;
    if (kept != allowed) level.keeps = tensors_in(kept, workload);
  }
  for (std::size_t mesh = 0; mesh < meshes_.size(); ++mesh) {
    const auto& [level, sides] = meshes_[mesh];
    const LoopRules loops = completed(rules.meshes[mesh], constraints.meshes[mesh], problem);
    for (const std::size_t dim : std::views::reverse(loops.order)) {
      const std::optional<Loop> loop = loop_of(loops, dim, problem);
      if (!loop) continue;
      const std::optional<LoopKind> side =
          sides[axis_of(loops, dim, problem).value_or(sides[axis_x] ? axis_x : axis_y)];
      if (!side) refuse_side(mesh, loops, problem.dims[dim].first);
      (side == LoopKind::row ? result[level].rows : result[level].cols).push_back(*loop);
    }
  }
  return result;
}

bool leaves_bypass_open(const Arch& arch, const Workload& workload) {
  return std::ranges::any_of(arch.levels | std::views::drop(1), [&](const Level& level) {
    return level.constraints.keeps.size() < (level.keeps ? level.keeps->size() : workload.tensors.size());
  });
}

void drop_ample_ports(Arch& arch, const Workload& workload, std::string_view file) {
  std::size_t left = 0;
  double macs = 1;  // that a copy of the level feeds in a cycle
  for (Level& level : std::views::reverse(arch.levels)) {
    macs *= real(level.rows) * real(level.cols);
    // Each way, a MAC moves an input at most once, and the output twice: to or from its child, and its parent.
    double words = 0;
    for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
      if (keeps(level, workload, tensor)) words += tensor == workload.output() ? 2 * macs : macs;
    }
    for (const Port& port : ports) {
      std::optional<double>& rate = level.*port.words_per_cycle;
      if (rate >= words * (port.reads + port.writes)) rate.reset();
      if (rate) ++left;
    }
  }
  if (left <= max_limited_ports) return;
  fail("timeloop_bandwidths",
       "{file}: {count} bandwidths could stall this machine, and the model takes {max}; give the constraints that say "
       "what each memory keeps, or remove some",
       {{"file", std::string(file)}, {"count", static_cast<Count>(left)}, {"max", Count{max_limited_ports}}});
}

}  // namespace loopnest::inline formats

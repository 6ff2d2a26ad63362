#include "app/explore/edits.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/explore/lanes.hpp"
#include "app/explore/locks.hpp"
#include "app/explore/mapping_edits.hpp"
#include "base/lists.hpp"
#include "study/layers.hpp"

namespace loopnest::inline app {
namespace {

constexpr Count new_dim_size = 16;
constexpr Count new_group_count = 4;

Count size_of(const Workload& workload, std::string_view name, Count otherwise = 1) {
  const std::optional<Dim> dim = workload.find_dim(name);
  return dim ? workload.dims[*dim].size : otherwise;
}

// The same kind of workload with these sizes changed or added. A size of 0 removes its dimension.
Workload resized(const Workload& workload, const std::vector<Dimension>& changes) {
  std::vector<Dimension> sizes = workload.dims;
  for (const Dimension& change : changes) {
    std::erase_if(sizes, [&](const Dimension& size) { return size.name == change.name; });
    if (change.size > 0) sizes.push_back(change);
  }
  return workload.kind == WorkloadKind::gemm ? make_gemm(sizes) : make_conv(sizes, workload.window);
}

// A depthwise layer has one channel and one filter a group, so G and then an output axis take their places.
void spread_groups(Unrolling& unrolling, const Workload& depthwise) {
  const auto unrolls = [&](Dim dim) { return contains(unrolling.rows, dim) || contains(unrolling.cols, dim); };
  for (const char* const idle : {"C", "K"}) {
    const std::array stand_ins{*depthwise.find_dim("G"), *depthwise.find_dim("P"), *depthwise.find_dim("Q")};
    const auto free = std::ranges::find_if_not(stand_ins, unrolls);
    if (free == stand_ins.end()) return;
    std::ranges::replace(unrolling.rows, *depthwise.find_dim(idle), *free);
    std::ranges::replace(unrolling.cols, *depthwise.find_dim(idle), *free);
  }
}

// For the state's machine, and this workload in place of its own.
void carry_dataflow(State& state, const Workload& to) {
  SearchRequest& request = state.request;
  std::optional<Entered<Dataflow>>& entered = state.typed.dataflow;
  const auto suited = [&](const Dataflow& dataflow) {
    return suits_systolic(dataflow, to, request.arch) ? dataflow : on_machine(dataflow, to, request.arch);
  };
  rederive(entered, request.dataflow, request.workload, to, [&](const Dataflow& typed, const Workload& from) {
    if (!is_depthwise(to) || is_depthwise(from))
      return suited(carry_over(typed, from, same_dims(from, to) ? from : to, request.arch));
    Dataflow carried = carry_over(typed, from, typical_convolution(), request.arch);
    for (Unrolling& unrolling : carried) spread_groups(unrolling, to);
    return suited(carried);
  });
}

// An einsum that spells a layer out has its dimensions, in another order, so the dataflow on show stays as it is.
bool keep_dataflow_by_name(State& state, const Workload& to) {
  const Workload& from = state.request.workload;
  const bool respelled = (from.kind == WorkloadKind::einsum) != (to.kind == WorkloadKind::einsum) &&
                         std::ranges::is_permutation(from.dims, to.dims);
  if (!respelled) return false;
  Dataflow renumbered = state.request.dataflow;
  for (Unrolling& unrolling : renumbered) {
    for (Dim& dim : unrolling.rows) dim = *to.find_dim(from.dims[dim].name);
    for (Dim& dim : unrolling.cols) dim = *to.find_dim(from.dims[dim].name);
  }
  std::optional<Entered<Dataflow>>& entered = state.typed.dataflow;
  if (entered && entered->derived == state.request.dataflow) entered->derived = renumbered;
  state.request.dataflow = renumbered;
  return true;
}

// What a dataflow depends on.
auto arrays_of(const Arch& arch) {
  std::vector<std::pair<std::string, std::optional<Systolic>>> arrays;
  for (const Level& level : arch.levels) {
    if (level.has_array()) arrays.emplace_back(level.name, level.systolic);
  }
  return arrays;
}

// Whether an einsum only spells out a workload that is kept anyway.
bool spells_one_of(const std::vector<Workload>& kept, const Workload& einsum) {
  return std::ranges::any_of(
      kept, [&](const Workload& other) { return make_einsum(statement(other), other.dims) == einsum; });
}

}  // namespace

bool has_tensors_of(const Workload& workload, const Arch& arch) {
  return !refusal_of([&] { validate(arch, workload); });
}

void set_workload(State& state, const Workload& workload) {
  SearchRequest& request = state.request;
  rederive(state.typed.arch, request.arch, request.workload, workload, [&](const Arch& typed, const Workload& from) {
    return has_tensors_of(workload, typed) ? typed : with_roles(typed, from);
  });
  if (state.typed.arch && state.typed.arch->value == request.arch) state.typed.arch.reset();
  const bool other_dims = !same_dims(request.workload, workload);
  const bool other_roles = other_dims || is_depthwise(workload) != is_depthwise(request.workload);
  if (other_roles && !keep_dataflow_by_name(state, workload)) carry_dataflow(state, workload);
  if (!suits_systolic(request.dataflow, workload, request.arch)) carry_dataflow(state, workload);
  if (other_dims) state.view.lanes.clear();
  request.workload = with_elements_of(request.workload, workload);
}

void set_layer(State& state, const Workload& workload) {
  set_workload(state, workload);
  state.request.workload = workload;
}

void explore_alone(State& state, const Workload& workload, const SearchOptions& options, const std::string& dataflow) {
  set_layer(state, workload);
  state.request.options.constraints = layer_options(options, workload).constraints;
  state.request.dataflow = layer_dataflow(dataflow, workload, state.request.arch);
  state.typed.dataflow.reset();
  state.view.lanes.clear();
}

void set_arch(State& state, const Arch& arch) {
  SearchRequest& request = state.request;
  validate(arch, request.workload);
  const bool other_arrays = arrays_of(arch) != arrays_of(request.arch);
  request.arch = arch;
  if (!other_arrays) return;
  carry_dataflow(state, Workload(request.workload));
  for (Dataflow& lane : state.view.lanes) lane = carry_over(lane, request.workload, request.workload, arch);
  carry_network_dataflow(state, state.network.network);
}

void set_kind(State& state, WorkloadKind kind) {
  const Workload now = without_elements(state.request.workload);
  if (kind == now.kind) return;
  const auto first = std::ranges::find(examples(), kind, [](const Example& one) { return one.workload.kind; });
  Workload next = kind == WorkloadKind::einsum ? make_einsum(statement(now), now.dims) : first->workload;
  std::vector<Workload>& kept = state.typed.kinds;
  const bool worth_keeping = now.kind != WorkloadKind::einsum || !spells_one_of(kept, now);
  if (const Workload* const last = item_with(kept, kind, &Workload::kind)) next = *last;
  std::erase_if(kept, [&](const Workload& other) { return other.kind == kind || other.kind == now.kind; });
  if (worth_keeping) kept.push_back(now);
  set_workload(state, next);
}

void set_statement(State& state, std::string_view statement) {
  const auto sizes = mapped(statement_dims(statement), [&](const std::string& name) {
    return Dimension{name, size_of(state.request.workload, name, new_dim_size)};
  });
  set_workload(state, make_einsum(statement, sizes));
}

void set_grouped(State& state, bool grouped) {
  const Workload& now = state.request.workload;
  const Count groups = grouped ? state.typed.groups.value_or(new_group_count) : 0;
  state.typed.groups = grouped ? std::nullopt : std::optional(size_of(now, "G"));
  set_workload(state, resized(now, {{"G", groups}}));
}

bool is_depthwise(const Workload& workload) {
  return workload.kind == WorkloadKind::conv && workload.find_dim("G") && size_of(workload, "K") == 1 &&
         size_of(workload, "C") == 1;
}

void set_depthwise(State& state, bool depthwise) {
  const auto channels_of = [](const Workload& one) { return saturating_product(size_of(one, "G"), size_of(one, "C")); };
  const Workload conv = without_elements(state.request.workload);
  const Count channels = channels_of(conv);
  const std::optional<Workload> dense =
      std::exchange(state.typed.dense, depthwise ? std::optional(conv) : std::nullopt);
  std::vector<Dimension> sizes{{"G", 0}, {"K", channels}, {"C", channels}};
  if (depthwise) {
    sizes = {{"G", channels}, {"K", 1}, {"C", 1}};
  } else if (dense && channels_of(*dense) == channels) {
    for (auto& [name, size] : sizes) size = size_of(*dense, name, 0);
  }
  set_workload(state, resized(conv, sizes));
}

void set_window(State& state, const Window& window) {
  set_workload(state, make_conv(state.request.workload.dims, window));
}

void set_by_input(State& state, bool by_input) {
  const Workload& conv = state.request.workload;
  if (by_input == conv.window.input.has_value()) return;
  Window window{.stride = conv.window.stride, .dilation = conv.window.dilation};
  const auto span = [&](std::size_t side, std::string_view output, std::string_view filter) {
    return (size_of(conv, output) - 1) * window.stride.at(side) +
           (size_of(conv, filter) - 1) * window.dilation.at(side) + 1;
  };
  if (by_input) window.input = HeightWidth{span(0, "P", "R"), span(1, "Q", "S")};
  set_window(state, window);
}

void open_example(State& state, const Example& example) {
  SearchRequest& request = state.request;
  const Dataflow suited = parse_dataflow(example.dataflow, example.workload);
  set_workload(state, example.workload);
  state.typed.dataflow.reset();
  if (!request.dataflow.empty()) request.dataflow = on_machine(suited, example.workload, request.arch);
  state.view.lanes.clear();
}

void toggle_unrolled(State& state, LevelId level, LoopKind side, Dim dim) {
  const Arch& arch = state.request.arch;
  std::vector<Unrolling> by_level = unrollings_by_level(state.request.dataflow, arch);
  by_level[level].any = false;
  std::vector<Dim>& dims = side == LoopKind::row ? by_level[level].rows : by_level[level].cols;
  if (std::erase(dims, dim) == 0) dims.push_back(dim);

  Dataflow dataflow;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    by_level[id].level = arch.levels[id].name;
    if (arch.levels[id].has_array()) dataflow.push_back(by_level[id]);
  }
  if (dataflow.size() == 1) dataflow.front().level.clear();
  state.request.dataflow = dataflow;
}

void set_own_mapping(State& state, Mapping mapping) {
  state.view.practice.mapping = std::move(mapping);
  state.view.practice.show_own = true;
}

void carry_mapping(const State& before, State& edited) {
  std::optional<Mapping>& own = edited.view.practice.mapping;
  std::optional<Solution>& typed = edited.typed.mapping;
  if (typed != before.typed.mapping) return;  // a whole other state
  Locks& locks = edited.request.options.constraints;
  const bool relocked = locks != before.request.options.constraints;
  const bool remapped = own != before.view.practice.mapping;
  if (remapped || relocked) typed.reset();
  if (remapped || edited.request == before.request) return;
  if (!own) {
    if (!relocked) locks = applicable_locks(locks, edited.request);
    return;
  }
  if (!typed) typed = {before.request, *own};
  own = carry_over(typed->mapping, unlocked(typed->request), unlocked(edited.request));
  if (!relocked) locks = carried_locks(*typed, {edited.request, *own});
  if (relocked || (own == typed->mapping && locks == typed->request.options.constraints)) typed.reset();
}

const std::vector<Demo>& demos() {
  static const std::vector<Demo> all{
      {"1a", "lecture-prefill", "dataflows", {}},
      {"1b", "lecture-fc", "dataflows", {}},
      {"2", "lecture-prefill", "mappings", {}},
      {"3", "lecture-thin", "dataflows", {"K|N", "KM|N", "M|N"}},
  };
  return all;
}

void open_demo(State& state, const Demo& demo) {
  state.request = opening_state().request;
  state.request.workload = example(demo.example).workload;
  state.view.tab = demo.tab;
  state.view.blockings = false;
  state.view.practice.show_own = false;
  state.view.lanes.clear();
  for (const std::string& lane : demo.lanes) state.view.lanes.push_back(parse_dataflow(lane, state.request.workload));
}

}  // namespace loopnest::inline app

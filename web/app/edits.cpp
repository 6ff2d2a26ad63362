#include "app/edits.hpp"

#include <algorithm>

namespace loopnest {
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

bool same_dims(const Workload& a, const Workload& b) {
  return std::ranges::equal(a.dims, b.dims, {}, &Dimension::name, &Dimension::name);
}

}  // namespace

void set_workload(State& state, const Workload& workload) {
  SearchRequest& request = state.request;
  if (!same_dims(request.workload, workload)) {
    request.dataflow = carry_over(request.dataflow, request.workload, workload, request.arch);
    state.view.lanes.clear();
  }
  request.workload = workload;
}

void set_arch(State& state, const Arch& arch) {
  SearchRequest& request = state.request;
  validate(arch, request.workload);
  request.dataflow = carry_over(request.dataflow, request.workload, request.workload, arch);
  for (Dataflow& lane : state.view.lanes) lane = carry_over(lane, request.workload, request.workload, arch);
  state.network.dataflow = carried_dataflow(state, state.network.network, arch);
  request.arch = arch;
}

void set_kind(State& state, WorkloadKind kind) {
  const Workload& now = state.request.workload;
  if (kind == now.kind) return;
  if (kind == WorkloadKind::einsum) {
    set_statement(state, statement(now));
    return;
  }
  const auto first = std::ranges::find(examples(), kind, [](const Example& one) { return one.workload.kind; });
  set_workload(state, first->workload);
}

void set_statement(State& state, std::string_view statement) {
  std::vector<Dimension> sizes;
  for (const std::string& name : statement_dims(statement)) {
    sizes.push_back({name, size_of(state.request.workload, name, new_dim_size)});
  }
  set_workload(state, make_einsum(statement, sizes));
}

void set_grouped(State& state, bool grouped) {
  set_workload(state, resized(state.request.workload, {{"G", grouped ? new_group_count : 0}}));
}

bool is_depthwise(const Workload& workload) {
  return workload.find_dim("G") && size_of(workload, "K") == 1 && size_of(workload, "C") == 1;
}

void set_depthwise(State& state, bool depthwise) {
  const Workload& conv = state.request.workload;
  const Count channels = saturating_product(size_of(conv, "G"), size_of(conv, "C"));
  const Count per_group = depthwise ? 1 : channels;
  set_workload(state, resized(conv, {{"G", depthwise ? channels : 0}, {"K", per_group}, {"C", per_group}}));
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
  request.workload = example.workload;
  if (!request.dataflow.empty())
    request.dataflow = carry_over(suited, example.workload, example.workload, request.arch);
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
  state.view.lanes.clear();
  for (const std::string& lane : demo.lanes) state.view.lanes.push_back(parse_dataflow(lane, state.request.workload));
}

}  // namespace loopnest

// The fields of each task's request, from which its codec and its schema follow. docs/api.md gives their meanings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "api/codec/chain.hpp"
#include "api/codec/chip.hpp"
#include "api/codec/npu.hpp"
#include "api/codec/parts.hpp"
#include "api/codec/study.hpp"
#include "api/codec/transform.hpp"
#include "catalog/presets.hpp"
#include "formats/export.hpp"
#include "formats/machine.hpp"
#include "npu/vector/statement.hpp"

namespace loopnest::inline api {

// More than any mapping needs: the loops with a bound above 1 are at most log2(max_macs).
inline constexpr std::size_t max_loops = 64;
inline constexpr std::size_t max_dataflows = 1000;
inline constexpr std::size_t max_tried_sizes = 64;  // for a tuning, at one level
inline constexpr Count max_space_side = 64;

Json encode_request(std::string_view task, const auto& request) {
  return add_fields(versioned().set("task", task), request);
}

template <typename Request>
Request decode_request(const Field& field) {
  Request request;
  allow_fields(field, {"version", "task"}, request);
  check_version(field);
  take_fields(field, request);
  return request;
}

// Each of these chooses a form, for a type that has several.
struct ForAnyLayer {};
struct ByLayers {};
struct ByName {};
struct OfChain {};

// The forms that only a request has.
Json encode(const HeightWidth& pair, const NumberRange& range);
void decode(const Field& field, HeightWidth& pair, const NumberRange& range);
Json encode(const std::vector<Dimension>& sizes, WorkloadKind kind);
void decode(const Field& field, std::vector<Dimension>& sizes, WorkloadKind kind);
Json encode(const std::vector<TensorId>& tensors, const Workload& workload);
void decode(const Field& field, std::vector<TensorId>& tensors, const Workload& workload);
Json encode(const std::vector<Dimension>& sizes, OfChain form);
void decode(const Field& field, std::vector<Dimension>& sizes, OfChain form);
// The two entries of ["M", 4].
std::vector<Field> loop_parts(const Field& field);
Json encode(const Loop& loop, const Workload& workload);
void decode(const Field& field, Loop& loop, const Workload& workload);
Json encode(const std::string& dataflow, ForAnyLayer form);
void decode(const Field& field, std::string& dataflow, ForAnyLayer form);
Json encode(const Network& network, ByLayers form);
void decode(const Field& field, Network& network, ByLayers form);
Json encode(const Network& network, ByName form);
void decode(const Field& field, Network& network, ByName form);
Json encode(const VectorAccess& access, const std::vector<VectorAxis>& axes);
void decode(const Field& field, VectorAccess& access, const std::vector<VectorAxis>& axes);
Json encode(const VectorStatement& statement);
void decode(const Field& field, VectorStatement& statement);

template <typename Alternative>
std::optional<Alternative> copy_if_held(const auto& variant) {
  const auto* held = std::get_if<Alternative>(&variant);
  return held ? std::optional(*held) : std::nullopt;
}

// One workload on one machine.

// What a workload is made from.
struct WorkloadRecipe {
  WorkloadKind kind = WorkloadKind::gemm;
  std::vector<Dimension> sizes;
  std::string statement;
  Window window;
};

void list_fields(WorkloadRecipe& recipe, auto& field) {
  const bool einsum = recipe.kind == WorkloadKind::einsum;
  field("kind", recipe.kind, {.required = true, .names = workload_kind_names});
  field("dims", recipe.sizes, {.required = true, .last = einsum}, recipe.kind);
  if (field.of_kind(einsum)) field("statement", recipe.statement, {.required = true});
  if (!field.of_kind(recipe.kind == WorkloadKind::conv)) return;
  Window& window = recipe.window;
  constexpr NumberRange steps{1, max_coefficient};
  field("stride", window.stride, {.written = window.stride != Window{}.stride}, steps);
  field("dilation", window.dilation, {.written = window.dilation != Window{}.dilation}, steps);
  field("input", window.input, {}, any_size);
  field("padding", window.padding, {.written = window.input.has_value()}, NumberRange{0, max_size});
}

void list_fields(LevelMapping& level, auto& field, const Workload& workload) {
  field("loops", level.loops, {.most = max_loops}, workload);
  field("rows", level.rows, {.most = max_loops, .written = !level.rows.empty()}, workload);
  field("cols", level.cols, {.most = max_loops, .written = !level.cols.empty()}, workload);
  field("keeps", level.keeps, {}, workload);
}

void list_arch(Arch& arch, auto& field) {
  if (field.reading) arch = arch_preset(default_arch);
  field("arch", arch);
}

void list_problem(auto& request, auto& field) {
  field("workload", request.workload, {.required = true});
  list_fields(request.workload.elements, field);
  list_arch(request.arch, field);
  if (field.reading) validate(request.arch, request.workload);
}

void list_fields(SearchRequest& request, auto& field) {
  list_problem(request, field);
  field("dataflow", request.dataflow, {}, request.workload);
  field("search", request.options);
}

void list_fields(EvaluateRequest& request, auto& field) {
  list_problem(request, field);
  field("mapping", request.mapping, {.required = true}, request.workload, request.arch);
  // A mapping leaves the dataflow and the search no say, but a search request may become this one by gaining it.
  SearchRequest unused;
  field("dataflow", unused.dataflow, {.written = false}, request.workload);
  field("search", unused.options, {.written = false});
}

void list_fields(CompareRequest& request, auto& field) {
  list_problem(request, field);
  const bool chosen = !request.dataflows.empty();
  field("dataflows", request.dataflows, {.most = max_dataflows, .written = chosen}, request.workload);
  Dataflow unused;  // a field of every request; here `dataflows` takes its place
  field("dataflow", unused, {.written = false}, request.workload);
  field("search", request.options);
}

void list_fields(GradeRequest& request, auto& field) {
  list_fields(request.problem, field);
  field("mappings", request.mappings, {.required = true, .most = max_graded});
  field("names", request.names, {.most = max_graded, .written = !request.names.empty()});
}

// Networks and machines.

void list_network(Network& network, auto& field, bool written = true) {
  field("layers", network, {.written = written && !network.built_in()}, ByLayers{});
  field("network", network, {.written = written && network.built_in()}, ByName{});
}

void list_setting(auto& request, auto& field) {
  list_arch(request.arch, field);
  field("dataflow", request.dataflow, {}, ForAnyLayer{});
  field("search", request.options);
}

void list_fields(NetworkRequest& request, auto& field) {
  field.one_of({"network", "layers"}, "layers");
  list_network(request.network, field);
  list_fields(request.elements, field);
  field("im2col", request.im2col, {.written = request.im2col});
  field("fuse", request.fuse, {.written = request.fuse});
  list_setting(request, field);
  field("brief", request.brief, {.written = request.brief});
}

void list_fields(Study& study, auto& field) {
  auto workload = copy_if_held<Workload>(study.work);
  Network network = copy_if_held<Network>(study.work).value_or(Network{});
  if (field.reading) workload.reset();
  field.one_of({"workload", "network", "layers"}, "workload");
  field("workload", workload);
  list_network(network, field, !workload);
  Elements elements = workload ? workload->elements : study.elements;
  if (workload && study.elements != Elements{}) elements = with_shared(*workload, study.elements);
  list_fields(elements, field);
  if (field.reading) (workload ? workload->elements : study.elements) = elements;
  if (field.reading) study.work = workload ? decltype(study.work)(*workload) : network;
  field("im2col", study.im2col, {.written = study.im2col});
  field("fuse", study.fuse, {.written = study.fuse});
  list_setting(study, field);
}

void list_fields(SweepRequest& request, auto& field) {
  list_fields(request.study, field);
  field("vary", request.vary, {.required = true});
}

// Without any sizes, the job chooses them.
void list_byte_sizes(std::string_view key, std::vector<Count>& sizes, std::size_t most, auto& field) {
  field(key, sizes, {.range = any_bytes, .most = most, .not_empty = true, .written = !sizes.empty()});
}

void list_fields(TuneRequest& request, auto& field) {
  list_fields(request.study, field);
  field("max_on_chip_bytes", request.max_on_chip_bytes, {.range = any_bytes});
  const bool chosen = !request.rf_levels.empty() && request.rf_levels != TuneRequest{}.rf_levels;
  field("rf_levels", request.rf_levels, {.range = {1, 2}, .most = 2, .not_empty = true, .written = chosen});
  list_byte_sizes("rf_bytes", request.rf_bytes, max_tried_sizes, field);
  list_byte_sizes("sram_bytes", request.sram_bytes, max_tried_sizes, field);
}

void list_fields(TrafficRequest& request, auto& field) {
  list_fields(request.study, field);
  list_byte_sizes("bytes", request.bytes, max_points, field);
}

void list_fields(ChainRecipe& recipe, auto& field) {
  field("statements", recipe.statements, {.required = true, .fewest = 2, .most = max_steps});
  field("dims", recipe.dims, {.required = true}, OfChain{});
  field("activations", recipe.activations, {.most = max_steps * max_tensors, .written = !recipe.activations.empty()});
}

void list_fields(ChainRequest& request, auto& field) {
  field("chain", request.recipe, {.required = true});
  list_fields(request.elements, field);
  list_setting(request, field);
  field("own", request.own, {.written = !request.own.empty()}, request.recipe, request.arch);
}

void list_fields(ChainTrafficRequest& request, auto& field) {
  field("chain", request.recipe, {.required = true});
  list_fields(request.elements, field);
  list_arch(request.arch, field);
  field("search", request.options);
  field("grow", request.grow, {.most = max_steps * max_dims, .written = !request.grow.empty()});
  field("sizes", request.sizes, {.required = true, .range = any_bytes, .most = max_points, .not_empty = true});
}

// Other tools' files, and C.

void list_fields(ImportRequest& request, auto& field) {
  field("files", request.files, {.required = true, .fewest = 1, .most = max_layers});
  list_fields(request.pass, field);
}

void list_fields(MachineRequest& request, auto& field) {
  field("files", request.files, {.required = true, .fewest = 1, .most = max_layers});
}

void list_fields(ExportRequest& request, auto& field) {
  field("name", request.name);
  list_problem(request, field);
  field("mapping", request.mapping, {}, request.workload, request.arch);
}

void list_fields(TransformRequest& request, auto& field) {
  field("source", request.source, {.required = true});
  field("steps", request.steps, {.most = max_transform_steps});
  field("space", request.space, {.range = {1, max_space_side}});
}

// The NPU.

void list_chip_and_types(auto& request, auto& field) {
  if (field.reading) request.chip = chip_preset();
  field("chip", request.chip);
  field("dtypes", request.types);
}

void list_fields(MatmulRequest& request, auto& field) {
  list_chip_and_types(request, field);
  field("workload", request.workload, {.required = true});
  field("plan", request.plan);
}

void list_fields(MatmulSweepRequest& request, auto& field) {
  list_fields(request.matmul, field);
  field("m", request.m, {.range = any_size_checked_later, .most = max_matmul_points, .written = !request.m.empty()});
}

void list_fields(MatmulNetworkRequest& request, auto& field) {
  list_chip_and_types(request, field);
  field.one_of({"network", "layers"}, "layers");
  list_network(request.network, field);
}

void list_fields(VectorKernel& kernel, auto& field) {
  field("axes", kernel.axes, {.required = true, .fewest = 1, .most = max_dims});
  if (field.reading) validate(kernel);
  field("loads", kernel.loads, {.most = max_vector_accesses}, kernel.axes);
  field("stores", kernel.stores, {.most = max_vector_accesses}, kernel.axes);
}

void list_fields(AxesRequest& request, auto& field) {
  auto kernel = copy_if_held<VectorKernel>(request.kernel);
  VectorStatement statement = copy_if_held<VectorStatement>(request.kernel).value_or(VectorStatement{});
  field.one_of({"kernel", "statement"}, "statement");
  field("kernel", kernel);
  field("statement", statement, {.written = !kernel});
  field("dims", statement.dims, {.range = any_size_checked_later, .most = max_dims, .written = !kernel});
  if (field.reading) request.kernel = kernel ? decltype(request.kernel)(*kernel) : statement;
  field("cores", request.cores, {.range = any_size});
  field("merge", request.merge);
}

}  // namespace loopnest::inline api

// The forms of a workload, a machine, a mapping and a dataflow.
#include <cmath>

#include "api/codec/request_fields.hpp"
#include "base/names.hpp"
#include "catalog/presets.hpp"

namespace loopnest::inline api {
namespace {

Workload checked_conv(const WorkloadRecipe& recipe, const Field& field) {
  if (!recipe.window.input && recipe.window.padding != HeightWidth{}) {
    fail("padding_without_input", "Padding needs the input's size: P and Q already count it. Give \"input\" instead",
         {}, field["padding"].path());
  }
  Workload conv = make_conv(recipe.sizes, recipe.window);
  for (const Dimension& given : recipe.sizes) {
    const std::string path = field.path() + ".dims." + given.name;
    const Count size = conv.dims[conv.dim_named(given.name, path)].size;
    if (size == given.size) continue;
    fail("output_size_conflict", "{dim} is {given}, but the input's size makes it {size}; leave {dim} out",
         {{"dim", given.name}, {"given", given.size}, {"size", size}}, path);
  }
  return conv;
}

}  // namespace

HeightWidth decode_pair(const Field& field, Count min, Count max) {
  if (field.is_number()) return {field.whole(min, max), field.whole(min, max)};
  const std::vector<Field> sides = field.items();
  if (sides.size() != 2) {
    fail("expected_height_width", "{field} must be [height, width], or one number for both", {{"field", field.path()}},
         field.path());
  }
  return {sides[0].whole(min, max), sides[1].whole(min, max)};
}

Json encode(const HeightWidth& pair, const NumberRange& /*range*/) { return Json::array(pair); }

void decode(const Field& field, HeightWidth& pair, const NumberRange& range) {
  pair = decode_pair(field, range.min, range.max);
}

Json encode(const std::vector<Dimension>& sizes, WorkloadKind /*kind*/) {
  Json dims = Json::object();
  for (const Dimension& dim : sizes) dims.set(dim.name, dim.size);
  return dims;
}

void decode(const Field& field, std::vector<Dimension>& sizes, WorkloadKind /*kind*/) {
  for (const auto& [name, size] : field.members(max_dims)) {
    // The model has the better message for a size out of range, but takes only what a Count holds.
    const bool huge = size.is_number() && std::abs(size.number()) > real(max_bytes);
    sizes.push_back({upper(name), huge ? size.whole(1, max_size) : size.whole()});
  }
}

Json encode(const Workload& workload) {
  WorkloadRecipe recipe{.kind = workload.kind, .sizes = workload.dims, .window = workload.window};
  if (workload.kind == WorkloadKind::einsum) recipe.statement = statement(workload);
  const auto follows_from_input = [](const Dimension& dim) { return dim.name == "P" || dim.name == "Q"; };
  if (workload.window.input) std::erase_if(recipe.sizes, follows_from_input);
  return write_fields(recipe);
}

Workload decode_workload(const Field& field) {
  if (field.is_text()) return example(field.text()).workload;
  WorkloadRecipe recipe;
  allow_every_kind(field, recipe);
  recipe.kind = static_cast<WorkloadKind>(field["kind"].choice(workload_kind_names));
  read_into(field, recipe);
  if (recipe.kind == WorkloadKind::conv) return checked_conv(recipe, field);
  return recipe.kind == WorkloadKind::gemm ? make_gemm(recipe.sizes) : make_einsum(recipe.statement, recipe.sizes);
}

Json encode(const Arch& arch) {
  const ArchPreset* const preset = item_with(arch_presets(), arch, &ArchPreset::arch);
  return preset != nullptr ? Json(preset->name) : encode_in_full(arch);
}

Json encode_in_full(const Arch& arch) { return write_fields(arch); }

Arch decode_arch(const Field& field) {
  if (field.is_text()) return arch_preset(field.text());
  Arch arch{.levels = arch_preset(default_arch).levels};
  read_into(field, arch);
  return arch;
}

Arch arch_in(const Field& request) {
  const auto arch = request.find("arch");
  return arch ? decode_arch(*arch) : arch_preset(default_arch);
}

Json encode(const FixedBound& fixed) { return fixed.bound ? Json(*fixed.bound) : Json("all"); }

void decode(const Field& field, FixedBound& fixed) {
  if (!field.is_text()) {
    fixed.bound = field.whole(1, max_size);
  } else if (lower(field.text()) != "all") {
    fail("expected_bound", "{field} must be a whole number, or \"all\" for the whole dimension",
         {{"field", field.path()}}, field.path());
  }
}

Json encode(const std::vector<TensorId>& tensors, const Workload& workload) {
  return Json::array(tensors, [&](TensorId tensor) { return workload.tensors[tensor].name; });
}

void decode(const Field& field, std::vector<TensorId>& tensors, const Workload& workload) {
  std::vector<std::string> names;
  read_value(field, names, {.most = 2 * max_tensors});
  tensors = tensors_named(names, workload, field.path());
}

Json encode(const Loop& loop, const Workload& workload) {
  return Json::array().push(workload.dims[loop.dim].name).push(loop.bound);
}

std::vector<Field> loop_parts(const Field& field) {
  std::vector<Field> parts = field.items();
  if (parts.size() != 2) {
    fail("expected_loop", "{field} must be a dimension and its bound, such as [\"M\", 4]", {{"field", field.path()}},
         field.path());
  }
  return parts;
}

void decode(const Field& field, Loop& loop, const Workload& workload) {
  const std::vector<Field> parts = loop_parts(field);
  loop = {workload.dim_named(parts[0].text(), parts[0].path()), parts[1].whole(1, max_size)};
}

Json encode(const Mapping& mapping, const Workload& workload) { return write_value(mapping, {}, workload); }

Json encode(const Mapping& mapping, const Workload& workload, const Arch& /*arch*/) {
  return encode(mapping, workload);
}

Mapping decode_mapping(const Field& field, const Workload& workload, const Arch& arch) {
  if (field.is_text()) return parse_mapping(field.text(), workload, arch);
  Mapping mapping;
  read_value(field, mapping, {.most = max_levels}, workload);
  return mapping;
}

void decode(const Field& field, Mapping& mapping, const Workload& workload, const Arch& arch) {
  mapping = decode_mapping(field, workload, arch);
}

Json encode(const Dataflow& dataflow, const Workload& workload) {
  if (dataflow.empty() || dataflow.front().level.empty()) return dataflow_text(dataflow, workload);
  Json json = Json::object();
  for (const Unrolling& unrolling : dataflow) json.set(unrolling.level, unrolling_text(unrolling, workload));
  return json;
}

Dataflow decode_dataflow(const Field& field, const Workload& workload) {
  if (!field.is_object()) return parse_dataflow(field.text(), workload, field.path());
  Dataflow dataflow;
  for (const auto& [level, text] : field.members(max_levels)) {
    dataflow.push_back(parse_unrolling(text.text(), workload, text.path()));
    dataflow.back().level = level;
  }
  return dataflow;
}

void decode(const Field& field, Dataflow& dataflow, const Workload& workload) {
  dataflow = decode_dataflow(field, workload);
}

}  // namespace loopnest::inline api

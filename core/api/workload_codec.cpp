#include <cmath>

#include "api/codec.hpp"
#include "base/names.hpp"
#include "catalog/presets.hpp"

namespace loopnest::inline api {
namespace {

Json encode_pair(const HeightWidth& pair) { return Json::array().push(pair[0]).push(pair[1]); }

std::vector<Dimension> decode_sizes(const Field& dims) {
  std::vector<Dimension> sizes;
  for (const auto& [name, size] : dims.members(max_dims)) {
    // The model has the better message for a size out of range, but takes only what a Count holds.
    const bool huge = size.is_number() && std::abs(size.number()) > static_cast<double>(max_bytes);
    sizes.push_back({upper(name), huge ? size.whole(1, max_size) : size.whole()});
  }
  return sizes;
}

Window decode_window(const Field& field) {
  Window window;
  if (const auto stride = field.find("stride")) window.stride = decode_pair(*stride, 1, max_coefficient);
  if (const auto dilation = field.find("dilation")) window.dilation = decode_pair(*dilation, 1, max_coefficient);
  if (const auto input = field.find("input")) window.input = decode_pair(*input, 1, max_size);
  if (const auto padding = field.find("padding")) {
    window.padding = decode_pair(*padding, 0, max_size);
    if (!window.input && window.padding != HeightWidth{}) {
      fail("padding_without_input", "Padding needs the input's size: P and Q already count it. Give \"input\" instead",
           {}, padding->path());
    }
  }
  return window;
}

Workload decode_conv(const Field& field) {
  field.allow({"kind", "dims", "stride", "dilation", "input", "padding"});
  const std::vector<Dimension> sizes = decode_sizes(field["dims"]);
  Workload conv = make_conv(sizes, decode_window(field));
  for (const Dimension& given : sizes) {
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

Json encode(const Workload& workload) {
  const Window& window = workload.window;
  Json dims = Json::object();
  for (const Dimension& dim : workload.dims) {
    const bool derived = window.input && (dim.name == "P" || dim.name == "Q");
    if (!derived) dims.set(dim.name, dim.size);
  }
  Json json = Json::object().set("kind", name_of(workload.kind, workload_kind_names));
  if (workload.kind == WorkloadKind::einsum) json.set("statement", statement(workload));
  json.set("dims", std::move(dims));
  if (window.stride != Window{}.stride) json.set("stride", encode_pair(window.stride));
  if (window.dilation != Window{}.dilation) json.set("dilation", encode_pair(window.dilation));
  if (window.input) json.set("input", encode_pair(*window.input)).set("padding", encode_pair(window.padding));
  return json;
}

Workload decode_workload(const Field& field) {
  if (field.is_text()) return example(field.text()).workload;
  field.allow({"kind", "dims", "statement", "stride", "dilation", "input", "padding"});
  const auto kind = static_cast<WorkloadKind>(field["kind"].choice(workload_kind_names));
  if (kind == WorkloadKind::conv) return decode_conv(field);
  if (kind == WorkloadKind::gemm) {
    field.allow({"kind", "dims"});
    return make_gemm(decode_sizes(field["dims"]));
  }
  field.allow({"kind", "dims", "statement"});
  return make_einsum(field["statement"].text(), decode_sizes(field["dims"]));
}

}  // namespace loopnest::inline api

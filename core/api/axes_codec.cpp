#include "api/axes_codec.hpp"

#include <algorithm>

#include "api/codec_parts.hpp"
#include "base/names.hpp"
#include "npu/vector/statement.hpp"

namespace loopnest::inline api {
namespace {

Json encode_axis(const VectorAxis& axis) {
  return Json::object().set("name", axis.name).set("length", axis.length).set("reduction", axis.reduction);
}

VectorAxis decode_axis(const Field& field) {
  field.allow({"name", "length", "reduction"});
  const auto reduction = field.find("reduction");
  return {field["name"].text(), field["length"].whole(), reduction && reduction->flag()};
}

Json encode_kernel(const VectorKernel& kernel) {
  const auto encode_access = [&](const VectorAccess& access) {
    Json strides = Json::object();
    for (std::size_t axis = 0; axis < kernel.axes.size(); ++axis) {
      if (access.strides[axis] != 0) strides.set(kernel.axes[axis].name, access.strides[axis]);
    }
    return strides;
  };
  return Json::object()
      .set("axes", Json::array(kernel.axes, encode_axis))
      .set("loads", Json::array(kernel.loads, encode_access))
      .set("stores", Json::array(kernel.stores, encode_access));
}

VectorKernel decode_kernel(const Field& field) {
  field.allow({"axes", "loads", "stores"});
  VectorKernel kernel{.axes = decode_list(field["axes"], decode_axis, max_dims)};
  validate(kernel);
  const auto decode_access = [&](const Field& strides) {
    VectorAccess access{.strides = std::vector<Count>(kernel.axes.size())};
    for (const auto& [name, stride] : strides.members(max_dims)) {
      const auto axis = std::ranges::find(kernel.axes, name, &VectorAxis::name);
      if (axis == kernel.axes.end()) {
        fail("unknown_dimension", "There is no dimension \"{dim}\"; use one of {known}",
             {{"dim", excerpt(name)}, {"known", name_list(kernel.axes)}}, stride.path());
      }
      access.strides[static_cast<std::size_t>(axis - kernel.axes.begin())] = stride.whole(0, max_bytes);
    }
    return access;
  };
  if (const auto loads = field.find("loads")) kernel.loads = decode_list(*loads, decode_access, max_vector_accesses);
  if (const auto stores = field.find("stores"))
    kernel.stores = decode_list(*stores, decode_access, max_vector_accesses);
  return kernel;
}

// An example's name stands for its statement, and for its lengths unless `dims` gives others.
VectorStatement decode_statement(const Field& request) {
  VectorStatement statement{.text = request["statement"].text()};
  if (statement.text.find_first_of("=[") == std::string::npos && !statement.text.empty())
    statement = vector_example(statement.text).statement;
  if (const auto dims = request.find("dims")) {
    statement.dims.clear();
    for (const auto& [name, length] : dims->members(max_dims)) statement.dims.emplace_back(name, length.whole());
  }
  return statement;
}

Json encode_names(const VectorKernel& kernel, const AxisList& axes) { return Json::array(axis_names(kernel, axes)); }

Json with_choice(Json json, const AxisChoice& choice, const VectorKernel& kernel) {
  return std::move(json)
      .set("low", encode_names(kernel, choice.low))
      .set("split", encode_names(kernel, choice.split))
      .set("tiling", encode_names(kernel, choice.tiling));
}

Json encode_shares(const CoreShares& shares) {
  return Json::object()
      .set("busy", shares.busy)
      .set("idle", shares.idle)
      .set("pieces", shares.pieces)
      .set("most_pieces", shares.most_pieces)
      .set("piece_elements", shares.piece_elements)
      .set("utilization", shares.utilization);
}

}  // namespace

Json encode(const AxesRequest& request) {
  Json json = versioned().set("task", "axes");
  if (const auto* statement = std::get_if<VectorStatement>(&request.kernel)) {
    Json dims = Json::object();
    for (const auto& [name, length] : statement->dims) dims.set(name, length);
    json.set("statement", statement->text).set("dims", std::move(dims));
  } else {
    json.set("kernel", encode_kernel(std::get<VectorKernel>(request.kernel)));
  }
  return std::move(json).set("cores", request.cores).set("merge", request.merge);
}

AxesRequest decode_axes_request(const Field& field) {
  check_version(field);
  field.allow({"version", "task", "kernel", "statement", "dims", "cores", "merge"});
  refuse_both(field, "kernel", "statement");
  refuse_both(field, "kernel", "dims");
  AxesRequest request;
  if (const auto kernel = field.find("kernel")) {
    request.kernel = decode_kernel(*kernel);
  } else {
    request.kernel = decode_statement(field);
  }
  if (const auto cores = field.find("cores")) request.cores = cores->whole(1, max_size);
  if (const auto merge = field.find("merge")) request.merge = merge->flag();
  return request;
}

Json encode(const AxesResult& result) {
  const auto encode_step = [&](const AxisStep& step) {
    return with_choice(encode(step.message)
                           .set("principle", encode(principle_message(step.principle)))
                           .set("axes", encode_names(result.kernel, step.axes)),
                       step.choice, result.kernel);
  };
  return with_choice(versioned(), result.choice, result.kernel)
      .set("permute", result.permute)
      .set("cores", encode_shares(result.shares))
      .set("kernel", encode_kernel(result.kernel))
      .set("steps", Json::array(result.steps, encode_step))
      .set("warnings", encode_messages(result.warnings));
}

AxesResult read_result(std::string_view json, const AxesRequest& request) {
  parse_result(json);
  return choose_axes(request);
}

}  // namespace loopnest::inline api

// The codecs of the task "axes".
#include "api/codec/npu.hpp"
#include "api/codec/request_fields.hpp"
#include "base/names.hpp"
#include "npu/vector/statement.hpp"

namespace loopnest::inline api {
namespace {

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

Json encode(const VectorAccess& access, const std::vector<VectorAxis>& axes) {
  Json strides = Json::object();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (access.strides[axis] != 0) strides.set(axes[axis].name, access.strides[axis]);
  }
  return strides;
}

void decode(const Field& field, VectorAccess& access, const std::vector<VectorAxis>& axes) {
  access.strides.resize(axes.size());
  for (const auto& [name, stride] : field.members(max_dims)) {
    const std::size_t axis = index_of(axes, name, &VectorAxis::name);
    if (axis == axes.size()) refuse_unknown_dim(name, name_list(axes), stride.path());
    access.strides[axis] = stride.whole(0, max_bytes);
  }
}

Json encode(const VectorStatement& statement) { return statement.text; }

// An example's name stands for its statement, and for its lengths unless `dims` gives others.
void decode(const Field& field, VectorStatement& statement) {
  const std::string& text = field.text();
  const bool is_name = !text.empty() && text.find_first_of("=[") == std::string::npos;
  statement = is_name ? vector_example(text).statement : VectorStatement{.text = text};
}

Json encode(const AxesRequest& request) { return encode_request("axes", request); }

AxesRequest decode_axes_request(const Field& field) {
  check_version(field);
  if (!field.find("statement")) refuse_both(field, "kernel", "dims");
  return decode_request<AxesRequest>(field);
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
      .set("kernel", write_fields(result.kernel))
      .set("steps", Json::array(result.steps, encode_step))
      .set("warnings", write_value(result.warnings));
}

AxesResult read_result(std::string_view json, const AxesRequest& request) {
  parse_result(json);
  return choose_axes(request);
}

}  // namespace loopnest::inline api

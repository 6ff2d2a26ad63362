#include "api/codec.hpp"

namespace loopnest::inline api {
namespace {

// More than any mapping needs: the loops with a bound above 1 are at most log2(max_macs).
constexpr std::size_t max_loops = 64;

Json encode_loops(const std::vector<Loop>& loops, const Workload& workload) {
  return Json::array(
      loops, [&](const Loop& loop) { return Json::array().push(workload.dims[loop.dim].name).push(loop.bound); });
}

std::vector<Loop> decode_loops(const std::optional<Field>& field, const Workload& workload) {
  std::vector<Loop> loops;
  if (!field) return loops;
  for (const Field& loop : field->items(max_loops)) {
    const std::vector<Field> parts = loop.items();
    if (parts.size() != 2) {
      fail("expected_loop", "{field} must be a dimension and its bound, such as [\"M\", 4]", {{"field", loop.path()}},
           loop.path());
    }
    loops.push_back({workload.dim_named(parts[0].text(), parts[0].path()), parts[1].whole(1, max_size)});
  }
  return loops;
}

}  // namespace

Json encode(const Mapping& mapping, const Workload& workload) {
  return Json::array(mapping, [&](const LevelMapping& level) {
    Json json = Json::object().set("loops", encode_loops(level.loops, workload));
    if (!level.rows.empty()) json.set("rows", encode_loops(level.rows, workload));
    if (!level.cols.empty()) json.set("cols", encode_loops(level.cols, workload));
    return json;
  });
}

Mapping decode_mapping(const Field& field, const Workload& workload, const Arch& arch) {
  if (field.is_text()) return parse_mapping(field.text(), workload, arch);
  Mapping mapping;
  for (const Field& level : field.items(max_levels)) {
    level.allow({"loops", "rows", "cols"});
    mapping.push_back({.loops = decode_loops(level.find("loops"), workload),
                       .rows = decode_loops(level.find("rows"), workload),
                       .cols = decode_loops(level.find("cols"), workload)});
  }
  return mapping;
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

}  // namespace loopnest::inline api

#include "api/iterations_codec.hpp"

#include "api/codec_parts.hpp"

namespace loopnest::inline api {
namespace {

Json encode_iteration(const IterationPoint& point) {
  return Json::object()
      .set("statement", encode_index(point.statement))
      .set("iterators", Json::array(point.iterators))
      .set("time", Json::array(point.time));
}

IterationPoint decode_iteration(const Field& field) {
  return {decode_index(field["statement"]), decode_numbers(field["iterators"]), decode_numbers(field["time"])};
}

Json encode_arrow(const IterationArrow& arrow) {
  return Json::object()
      .set("from", encode_index(arrow.from))
      .set("to", encode_index(arrow.to))
      .set("dependence", encode_index(arrow.dependence));
}

IterationArrow decode_arrow(const Field& field) {
  return {decode_index(field["from"]), decode_index(field["to"]), decode_index(field["dependence"])};
}

}  // namespace

Json encode(const IterationSpace& space) {
  return Json::object()
      .set("side", space.side)
      .set("cut", space.cut)
      .set("parameters", encode(space.parameters))
      .set("points", Json::array(space.points, encode_iteration))
      .set("arrows", Json::array(space.arrows, encode_arrow));
}

IterationSpace decode_iteration_space(const Field& field) {
  return {field["side"].whole(), field["cut"].flag(), decode_named_values(field["parameters"]),
          decode_list(field["points"], decode_iteration), decode_list(field["arrows"], decode_arrow)};
}

Json encode(const NamedValues& values) {
  Json json = Json::object();
  for (const auto& [name, value] : values) json.set(name, value);
  return json;
}

NamedValues decode_named_values(const Field& field) {
  NamedValues values;
  for (const auto& [name, value] : field.members()) values.emplace_back(name, value.whole());
  return values;
}

std::vector<Count> decode_numbers(const Field& field) {
  return decode_list(field, [](const Field& item) { return item.whole(); });
}

}  // namespace loopnest::inline api

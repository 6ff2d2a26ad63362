#include "api/codec/parts.hpp"

#include <limits>
#include <variant>

namespace loopnest::inline api {
namespace {

MessageValue decode_value(const Field& field) {
  if (field.is_text()) return field.text();
  if (field.is_integer()) return field.whole(std::numeric_limits<Count>::min(), std::numeric_limits<Count>::max());
  return field.number();
}

}  // namespace

Json encode(const Message& message) {
  Json args = Json::object();
  for (const auto& [name, value] : message.args) {
    args.set(name, std::visit([](const auto& held) { return Json(held); }, value));
  }
  return Json::object()
      .set("code", message.code)
      .set("args", std::move(args))
      .set("path", message.path)
      .set("message", message.text);
}

Message decode_message(const Field& field) {
  Message decoded{.code = field["code"].text(), .path = field["path"].text(), .text = field["message"].text()};
  for (const auto& [name, value] : field["args"].members()) decoded.args.emplace_back(name, decode_value(value));
  return decoded;
}

Count decode_bytes(const Field& field) { return read_whole(field, any_bytes); }

Json encode(Phase phase) { return name_of(phase, phase_names); }
void decode(const Field& field, Phase& phase) { phase = phase_named(field.text(), field.path()); }

Json versioned() { return Json::object().set("version", api_version); }

void check_version(const Field& document, Count known) {
  const auto field = document.find("version");
  if (!field || field->whole(1) <= known) return;
  fail("newer_version", "This was written for version {version}, and this loopnest reads up to {known}; update it",
       {{"version", field->whole()}, {"known", known}}, field->path());
}

Json encode_error(const Message& error) { return versioned().set("error", encode(error)); }

void throw_if_error(const Field& result) {
  if (const auto error = result.find("error")) throw Error(decode_message(*error));
}

Json parse_result(std::string_view json) {
  Json result = parse_json(json, 1, result_limits);
  throw_if_error(Field(result));
  return result;
}

}  // namespace loopnest::inline api

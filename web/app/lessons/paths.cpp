#include "app/lessons/paths.hpp"

#include "api/codec/chip.hpp"
#include "api/codec/parts.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

[[noreturn]] void refuse_part(std::string_view name, const Field& parent) {
  std::vector<std::string> known = mapped(parent.parts(), &std::pair<std::string, Field>::first);
  if (known.empty()) known.push_back(parent.path());
  fail("lesson_path_unknown", "The request has no \"{name}\" there; name one of: {known}",
       {{"name", excerpt(name)}, {"known", joined(known)}});
}

// Objects on the way are made where they are missing.
Json with_part(const Field& parent, std::span<const std::string_view> path, const Field& value) {
  if (path.empty()) return value.copy();
  const std::optional<Field> part = at_path(parent, path.front());
  // The decoders know which fields are optional, but take any name for a dimension's.
  if (!part && (!parent.is_object() || parent.path().ends_with("dims"))) refuse_part(path.front(), parent);
  const Json blank = Json::object();
  const auto changed = [&] { return with_part(part.value_or(Field(blank)), path.subspan(1), value); };
  if (parent.is_object()) return parent.with(path.front(), changed());
  return Json::array(parent.items(),
                     [&](const Field& item) { return item.path() == part->path() ? changed() : item.copy(); });
}

std::vector<std::string_view> parts_named(std::string_view path) {
  std::vector<std::string_view> names = split(path, '.');
  if (names.size() > max_json_depth) names.resize(max_json_depth);
  return names;
}

}  // namespace

bool asks_of_network(const Question& question, const State& state) {
  return question.task == "network" || (question.task == "sweep" && state.hardware.of_network);
}

Json request_in_full(const Question& question, State state) {
  state.request.options.distribution = false;
  Json full = question.encode(state);
  if (Field(full).find("arch")) full = Field(full).with("arch", encode_in_full(state.request.arch));
  if (Field(full).find("chip")) full = Field(full).with("chip", parse_json(chip_file_text(state.npu.chip)));
  return full;
}

std::optional<Field> at_path(const Field& root, std::string_view path) {
  const std::size_t dot = path.find('.');
  for (const auto& [key, part] : root.parts()) {
    if (key == path.substr(0, dot)) return dot == std::string_view::npos ? part : at_path(part, path.substr(dot + 1));
  }
  return std::nullopt;
}

void set_at_path(State& state, const Question& question, const std::string& path, const Field& value) {
  const Json request = request_in_full(question, state);
  const Json changed = with_part(Field(request), parts_named(path), value);
  question.decode(Field(changed), state);
}

void check_path(const State& state, const Question& question, const std::string& path) {
  const Json request = request_in_full(question, state);
  if (at_path(Field(request), path)) return;
  // Any value serves to learn whether the decoder knows the field.
  const Json one(Count{1});
  State scratch = state;
  Message reason = refusal_of([&] { set_at_path(scratch, question, path, Field(one)); }).value_or(Message{});
  reason.path.clear();
  if (reason.code == "unknown_field" || reason.code == "unexpected_field" || reason.code == "lesson_path_unknown") {
    throw Error(std::move(reason));
  }
}

}  // namespace loopnest::inline app

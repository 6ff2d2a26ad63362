#include "api/codec_parts.hpp"

#include <cmath>

#include "base/names.hpp"

namespace loopnest::inline api {

std::vector<std::string> decode_texts(const Field& field, std::size_t most) {
  return decode_list(field, [](const Field& item) { return item.text(); }, most);
}

std::string text_or_empty(const Field& object, std::string_view key) {
  const std::optional<Field> field = object.find(key);
  return field ? field->text() : "";
}

void refuse_both(const Field& request, const std::string& first, const std::string& second) {
  if (!request.find(first) || !request.find(second)) return;
  fail("fields_conflict", "The request has both {first} and {second}; keep one", {{"first", first}, {"second", second}},
       second);
}

Count decode_bytes(const Field& field) {
  return field.is_text() ? parse_bytes(field.text(), field.path()) : field.whole(1, max_bytes);
}

Json encode_count(double count) {
  const bool exact = count == std::floor(count) && count <= 0x1p53;
  return exact ? Json(static_cast<Count>(count)) : Json(count);
}

Json with_pass(Json object, const Pass& pass) {
  return std::move(object).set("batch", pass.batch).set("tokens", pass.tokens).set("phase", phase_name(pass.phase));
}

Pass decode_pass(const Field& object) {
  Pass pass;
  if (const auto batch = object.find("batch")) pass.batch = batch->whole(1, max_size);
  if (const auto tokens = object.find("tokens")) pass.tokens = tokens->whole(1, max_size);
  if (const auto phase = object.find("phase")) pass.phase = phase_named(phase->text(), phase->path());
  return pass;
}

Json encode_messages(const std::vector<Message>& messages) {
  return Json::array(messages, [](const Message& message) { return encode(message); });
}

std::vector<Message> decode_messages(const Field& field) { return decode_list(field, decode_message); }

}  // namespace loopnest::inline api

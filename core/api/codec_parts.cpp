#include "api/codec_parts.hpp"

#include "base/names.hpp"

namespace loopnest::inline api {

std::vector<std::string> decode_texts(const Field& field, std::size_t most) {
  return decode_list(field, [](const Field& item) { return item.text(); }, most);
}

std::string text_or_empty(const Field& object, std::string_view key) {
  const std::optional<Field> field = object.find(key);
  return field ? field->text() : "";
}

Count decode_bytes(const Field& field) {
  return field.is_text() ? parse_bytes(field.text(), field.path()) : field.whole(1, max_bytes);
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

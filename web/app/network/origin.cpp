#include "app/network/origin.hpp"

#include "api/codec/file.hpp"
#include "api/codec/parts.hpp"

namespace loopnest::inline app {
namespace {

// Transformers notes where a model lay on its author's disk under keys such as "_name_or_path".
Json without_private_keys(const Field& value) {
  if (!value.is_object()) return value.copy();
  Json kept = Json::object();
  for (const auto& [key, member] : value.members()) {
    if (!key.starts_with('_')) kept.set(key, without_private_keys(member));
  }
  return kept;
}

std::string text_to_share(const std::string& text, FileFormat format) {
  if (format != FileFormat::huggingface) return text;
  try {
    const Json config = parse_json(text);
    return without_private_keys(Field(config)).text();
  } catch (const Error&) {
    return {};  // only the importer can read it, so it cannot be cleared of those keys
  }
}

}  // namespace

Json encode(const NetworkOrigin& origin) {
  ImportRequest request = origin.request;
  PassUse uses = origin.result.uses;
  for (SourceFile& file : request.files) {
    file.text = uses == PassUse{} ? "" : text_to_share(file.text, origin.result.format);
    if (file.text.empty()) uses = {};
  }
  return Json::object()
      .set("request", encode(request))
      .set("result", encode_reading({origin.result.format, {}, uses, origin.result.warnings}));
}

std::shared_ptr<const NetworkOrigin> decode_origin(const Field& field, const Network& network) {
  field.allow({"request", "result"});
  NetworkOrigin origin{decode_import_request(field["request"]), decode_reading(field["result"])};
  origin.result.network = network;
  return origin.request.files.empty() ? nullptr : std::make_shared<const NetworkOrigin>(std::move(origin));
}

}  // namespace loopnest::inline app

#include "app/embedding.hpp"

namespace loopnest::inline app {

Json encode(const Embedding& embedding) {
  Json json = Json::object();
  if (!embedding.panels.empty())
    json.set("panels", Json::array(embedding.panels, [](const std::string& id) { return Json(id); }));
  if (embedding.locked) json.set("locked", true);
  if (embedding.frame) json.set("frame", true);
  return json;
}

Embedding decode_embedding(const Field& field) {
  Embedding embedding;
  field.allow({"panels", "locked", "frame"});
  if (const auto panels = field.find("panels")) {
    for (const Field& id : panels->items(64)) embedding.panels.push_back(id.text());
  }
  if (const auto locked = field.find("locked")) embedding.locked = locked->flag();
  if (const auto frame = field.find("frame")) embedding.frame = frame->flag();
  return embedding;
}

}  // namespace loopnest::inline app

#include "app/playback.hpp"

namespace loopnest {

Json encode(const Playback& playback, [[maybe_unused]] const SearchRequest& request) {
  Json json = Json::object();
  json.set("cycle", playback.cycle);
  return json;
}

Playback decode_playback(const Field& field, [[maybe_unused]] const SearchRequest& request) {
  Playback playback;
  field.allow({"cycle"});
  if (const auto cycle = field.find("cycle")) playback.cycle = cycle->whole(0, max_macs);
  return playback;
}

}  // namespace loopnest

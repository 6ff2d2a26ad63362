#include "api/saved_state.hpp"

#include "api/codec.hpp"

namespace loopnest::inline api {

Json request_as_saved(const Field& state) {
  check_version(state, state_format);
  state.allow({"version", "page", "request", "view"});
  if (const auto format = state.find("version"); format && format->whole() < state_format) {
    fail(
        "older_state",
        "This state is of an older format; answer it with 'loopnest run', or open it in the explorer and save it again",
        {}, format->path());
  }
  return state["request"].copy();
}

Json whole_request(Json document, StateReader read_state) {
  const Field root(document);
  if (root.find("request") || root.find("page") || root.find("view")) return read_state(root);
  check_version(root);
  return document;
}

}  // namespace loopnest::inline api

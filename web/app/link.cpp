#include "app/link.hpp"

#include "api/link.hpp"

namespace loopnest::inline app {

std::string link_fragment(const State& state) { return state_link(state_json(state)); }

State parse_link(std::string_view fragment) {
  return fragment.empty() || fragment == "#" ? opening_state() : parse_state(link_state(fragment));
}

}  // namespace loopnest::inline app

#include "app/state.hpp"

#include "app/pages.hpp"

namespace loopnest::inline app {

const State& opening_state() {
  static const State opening = [] {
    State state;
    for (const PageRow& page : page_rows()) {
      for (const Question& question : page.questions) {
        if (question.opening.empty()) continue;
        const Json request = parse_json(question.opening);
        open_request(Field(request), question, state);
      }
    }
    return state;
  }();
  return opening;
}

void validate(const State& state) {
  const SearchRequest& request = state.request;
  validate(request.arch, request.workload);
  unrollings_by_level(request.dataflow, request.arch);
  for (const Dataflow& lane : state.view.lanes) unrollings_by_level(lane, request.arch);
}

}  // namespace loopnest::inline app

#include "ui/parts/spread.hpp"

namespace loopnest {

const Distribution* distribution_of(const SearchAnswer& answer, const View& view) {
  if (!answer.last || !answer.last->result.distribution) return nullptr;
  const Distributions& both = *answer.last->result.distribution;
  return view.blockings ? &both.blockings : &both.mappings;
}

std::string counted_noun(const Ui& ui, const View& view) {
  return ui.text(view.blockings ? "noun.blockings" : "noun.mappings");
}

double percentile(const Distribution& distribution, int rank) {
  return distribution.percentiles.at(
      static_cast<std::size_t>(std::ranges::find(percentile_ranks, rank) - percentile_ranks.begin()));
}

std::string unproven_mark(const SearchAnswer& answer) {
  const bool unproven = answer.last && !answer.last->result.optimal;
  return unproven && answer.last->request.options.objective == Objective::energy ? "≤" : "";
}

std::string unproven_note(const Ui& ui, const SearchAnswer& answer) {
  return answer.last && !answer.last->result.optimal ? "\n" + ui.text("lane.unproven") : "";
}

const Answer<ParetoRequest>& pareto_front(App& app) {
  ParetoRequest request{app.state().request};
  // Neither changes the front.
  request.search.options.objective = Objective::energy;
  request.search.options.distribution = false;
  return app.answers().ask("pareto", request, Priority::detail);
}

float code_width(const std::vector<Dataflow>& lanes, const Workload& workload) {
  float width = 0;
  for (const Dataflow& lane : lanes)
    width = std::max(width, text_width(with_dashes(dataflow_text(lane, workload)), font::small_code));
  return std::min(width, 130.0F);
}

}  // namespace loopnest

#include "ui/parts/spread.hpp"

#include "base/names.hpp"
#include "report/coverage.hpp"
#include "report/totals.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

const Distribution* distribution_of(const SearchAnswer& answer, const View& view) {
  if (!answer.last || !answer.last->result.distribution) return nullptr;
  const Distributions& both = *answer.last->result.distribution;
  return view.blockings ? &both.blockings : &both.mappings;
}

std::string counted_noun(const Ui& ui, const View& view) {
  return ui.text(view.blockings ? "noun.blockings" : "noun.mappings");
}

Amounts amounts_of(const SearchAnswer& answer) {
  const auto& [request, result] = *answer.last;
  return amounts_of(result, request.arch, request.options.objective);
}

Amount least_energy(const SearchAnswer& answer, const Distribution& all) {
  const bool found = answer.last->result.optimal && answer.last->request.options.objective == Objective::energy;
  return {all.min, all.exact || found ? Certainty::proven : Certainty::at_most};
}

std::string unproven_note(const Ui& ui, const SearchAnswer& answer) {
  return answer.last && !answer.last->result.optimal ? "\n" + ui.text("lane.unproven") : "";
}

std::string with_coverage(const Ui& ui, const std::string& sentence, const SearchRequest& request) {
  const Coverage coverage = coverage_of(request);
  if (coverage == Coverage::all) return sentence;
  const std::string scope = ui.text("coverage." + std::string(name_of(coverage, coverage_names)));
  return std::string(trimmed(ui.text("coverage", {{"sentence", sentence}, {"scope", scope}})));
}

bool covers_all(const SearchRequest& request) { return coverage_of(request) == Coverage::all; }

SearchRow search_row(const SearchRequest& request, const SearchAnswer& answer) {
  if (answer.error) return {request, nullptr, answer.error->text};
  return {request, answer.current ? &answer.last->result : nullptr, not_searched};
}

void joint_summary(Ui& ui, Column& column, const std::string& id, const std::vector<const SearchAnswer*>& answers,
                   const std::string& sentence) {
  Count done = 0;
  bool pending = false;
  bool proven = true;
  for (const SearchAnswer* const answer : answers) {
    pending = pending || answer->pending;
    if (!answer->pending && (answer->current || answer->error)) ++done;
    if (answer->current && !answer->error) proven = proven && answer->last->result.optimal;
  }
  const Count all = std::ssize(answers);
  std::string text = as_far_as_known(ui, sentence, proven);
  if (done < all) text = ui.text(pending ? "summary.searching" : "summary.stopped", {{"done", done}, {"all", all}});
  const Box box = paragraph(ui, column, id, text);
  if (pending) {
    column.y = std::max(column.y, box.y + ui.recalled(id));
  } else {
    ui.remember(id, box.height);
  }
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

}  // namespace loopnest::inline ui

// What the panels that show distributions, lanes and the front share.
#pragma once

#include <string>
#include <vector>

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

// Over mappings or blockings, as the view chooses; null until the answer has one.
const Distribution* distribution_of(const SearchAnswer& answer, const View& view);

// "mappings" or "blockings", in the page's language.
std::string counted_noun(const Ui& ui, const View& view);

double percentile(const Distribution& distribution, int rank);

// "≤" and a line that says why, where the search has not proven its best; otherwise nothing.
std::string unproven_mark(const SearchAnswer& answer);
std::string unproven_note(const Ui& ui, const SearchAnswer& answer);

const Answer<ParetoRequest>& pareto_front(App& app);

// The width of the widest lane's "K|N".
float code_width(const std::vector<Dataflow>& lanes, const Workload& workload);

}  // namespace loopnest

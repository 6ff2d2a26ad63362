// What the panels that show distributions, lanes and the front share: their words, the bars, and the student's place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/app.hpp"
#include "report/certainty.hpp"
#include "report/tables.hpp"
#include "ui/kit/chart.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// Over mappings or blockings, as the view chooses; null until the answer has one.
const Distribution* distribution_of(const SearchAnswer& answer, const View& view);

// "mappings" or "blockings", in the page's language.
std::string counted_noun(const Ui& ui, const View& view);

// That of the last result, even if a newer one is on its way, so that nothing flickers. Null after an error.
const Evaluation* last_best(const SearchAnswer& answer);
// Of the answer's last result, which it must have.
Amounts amounts_of(const SearchAnswer& answer);
// Its energy a MAC, its cycles and its utilization, in words.
std::string best_cost_text(const Ui& ui, const SearchAnswer& answer);
// Of its distribution. A sample has the least energy only if the search has found it.
Amount least_energy(const SearchAnswer& answer, const Distribution& all);
// A line that says so, where the search has not proven its best; otherwise nothing.
std::string unproven_note(const Ui& ui, const SearchAnswer& answer);

// The sentence, followed by which mappings are counted where the search's distribution leaves some out.
std::string with_coverage(const Ui& ui, const std::string& sentence, const SearchRequest& request);

// Whether the mappings that it counts are all that the search allows.
bool covers_all(const SearchRequest& request);

SearchRow search_row(const SearchRequest& request, const SearchAnswer& answer);

// A sentence about several searches. It waits until all have answered the present question, keeping its room
// meanwhile, and says so if not all are proven.
void joint_summary(Ui& ui, Column& column, const std::string& id, const std::vector<const SearchAnswer*>& answers,
                   const std::string& sentence);

const Answer<ParetoRequest>& pareto_front(App& app);

// The width of the widest lane's "K|N".
float code_width(const std::vector<Dataflow>& lanes, const Workload& workload);

// Widens an axis of energy to hold this mapping too, if there is one, and to be worth drawing.
void make_room(Scale& x, const Evaluation* own);
Scale count_scale(const Box& plot, const Distribution& all);

// The answer must have a distribution. Pressing a bar, or stepping the slider `id` to it, loads a mapping from it.
void draw_bars(Ui& ui, const std::string& id, const Box& plot, const Scale& x, App& app, const SearchAnswer& answer,
               bool blockings);
void draw_own_marker(Ui& ui, const Box& plot, const Scale& x, App& app);

// The draft's rank among all mappings, in a sentence.
std::string rank_text(const Ui& ui, App& app);
// "4.65× the best's energy", unless the best is secret or not yet known.
std::optional<std::string> ratio_text(const Ui& ui, App& app);

}  // namespace loopnest::inline ui

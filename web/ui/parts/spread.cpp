#include "ui/parts/spread.hpp"

#include "app/explore/edits.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {
namespace {

using Bins = std::vector<const Bin*>;

// Bars are thinner than a finger, so the nearest counts.
const Bin* bin_at(const Bins& bins, const Scale& x, float at) {
  const auto distance = [&](const Bin* bin) { return std::max({0.0F, x.at(bin->from) - at, at - x.at(bin->to)}); };
  const auto nearest = std::ranges::min_element(bins, {}, distance);
  return nearest != bins.end() && distance(*nearest) <= 10 ? *nearest : nullptr;
}

// The bar that lies some steps from the one that holds this energy, or from the best's if there is none.
const Bin* bin_after(const Bins& bins, const Evaluation* own, int steps) {
  const double energy = own == nullptr ? 0 : own->pj_per_mac;
  const auto holding = std::ranges::upper_bound(bins, energy, {}, &Bin::from) - bins.begin() - 1;
  return bins[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(holding + steps, 0, std::ssize(bins) - 1))];
}

void load_example(App& app, const Bin& bin) {
  app.edit([&](State& state) {
    set_own_mapping(state, parse_mapping(bin.example, state.request.workload, state.request.arch));
  });
}

void explain_bin(Ui& ui, const Bin& bin, bool exact, bool blockings) {
  const MessageArgs args{{"count", count_text(bin.count)},
                         {"things", ui.text(blockings ? "noun.blockings" : "noun.mappings")},
                         {"from", significant(bin.from)},
                         {"to", significant(bin.to)},
                         {"example", bin.example}};
  ui.explain(ui.text(exact ? "mappings.bin" : "mappings.bin_about", args),
             bin.example.empty() ? "" : ui.text("mappings.example", args) + "\n" + ui.text("histogram.load"));
}

}  // namespace

const Distribution* distribution_of(const SearchAnswer& answer, const View& view) {
  if (!answer.last || !answer.last->result.distribution) return nullptr;
  const Distributions& both = *answer.last->result.distribution;
  return view.blockings ? &both.blockings : &both.mappings;
}

std::string counted_noun(const Ui& ui, const View& view) {
  return ui.text(view.blockings ? "noun.blockings" : "noun.mappings");
}

const Evaluation* last_best(const SearchAnswer& answer) {
  return answer.last && !answer.error ? &answer.last->result.best : nullptr;
}

Amounts amounts_of(const SearchAnswer& answer) {
  const auto& [request, result] = *answer.last;
  return amounts_of(result, request.arch, request.options.objective);
}

std::string best_cost_text(const Ui& ui, const SearchAnswer& answer) {
  const Amounts amounts = amounts_of(answer);
  return ui.text("im2col.cost", {{"each", amounts.pj_per_mac.text(significant)},
                                 {"cycles", amounts.cycles.text(count_text)},
                                 {"utilization", percent(answer.last->result.best.utilization)}});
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
  const auto code = [&](const Dataflow& lane) { return with_dashes(dataflow_text(lane, workload)); };
  return std::min(widest(lanes, font::small_code, code), 130.0F);
}

void make_room(Scale& x, const Evaluation* own) {
  if (own != nullptr && own->pj_per_mac > 0) {
    x.least = std::min(x.least, own->pj_per_mac);
    x.most = std::max(x.most, own->pj_per_mac);
  }
  x.most = std::max(x.most, x.least * 1.5);
}

Scale count_scale(const Box& plot, const Distribution& all) {
  double tallest = 1;
  for (const Bin& bin : all.bins) tallest = std::max(tallest, bin.count);
  return {0, tallest, bottom(plot), plot.y + 4};
}

void draw_bars(Ui& ui, const std::string& id, const Box& plot, const Scale& x, App& app, const SearchAnswer& answer,
               bool blockings) {
  const Distributions& both = *answer.last->result.distribution;
  const Distribution& all = blockings ? both.blockings : both.mappings;
  Bins bins;
  for (const Bin& bin : all.bins) {
    if (bin.count > 0) bins.push_back(&bin);
  }
  if (bins.empty()) return;
  const Evaluation* const own = app.own();
  const Response response =
      ui.control({.id = id,
                  .role = Role::slider,
                  .label = ui.text("histogram.slider"),
                  .value = own == nullptr ? "" : significant(own->pj_per_mac) + " " + ui.text("unit.pj_per_mac"),
                  .box = plot,
                  .read_first = true});
  const Bin* const pointed = ui.pointing(plot) ? bin_at(bins, x, ui.pointer().x) : nullptr;
  const Bin* chosen = response.held || (response.pressed && ui.touch()) ? pointed : nullptr;
  if (response.steps != 0) chosen = bin_after(bins, own, response.steps);
  const bool current = answer.last->request.workload == app.state().request.workload &&
                       answer.last->request.arch == app.state().request.arch;
  if (chosen != nullptr && current && !chosen->example.empty()) load_example(app, *chosen);

  const Scale y = count_scale(plot, all);
  for (const Bin* bin : bins) {
    const float from = x.at(bin->from);
    const float width = std::max(1.5F, x.at(bin->to) - from);
    const bool near_best = std::sqrt(bin->from * bin->to) <= all.min * within_ratios[0];
    const Colour resting = near_best ? ui.theme.accent : ui.theme.neutral;
    const float height = std::max(2.0F, bottom(plot) - y.at(bin->count));
    ui.draw.fill({from, bottom(plot) - height, width - (width > 4 ? 1.0F : 0.0F), height},
                 bin == pointed ? ui.theme.ink : resting);
  }
  ui.draw.horizontal(plot.x, right(plot), bottom(plot), ui.theme.border);
  if (pointed != nullptr) explain_bin(ui, *pointed, all.exact, blockings);
}

void draw_own_marker(Ui& ui, const Box& plot, const Scale& x, App& app) {
  const Draft& draft = app.draft();
  if (draft.evaluation.pj_per_mac <= 0) return;
  const Colour colour = draft.faults.empty() ? ui.theme.ink : ui.theme.danger;
  const std::string label = ui.text("histogram.own", {{"value", significant(draft.evaluation.pj_per_mac)}});
  const float at = std::round(x.at(draft.evaluation.pj_per_mac));
  const float width = std::ceil(text_width(label, font::small_strong)) + 12;
  // A flag on a pole, which flies left where the plot ends.
  const Box flag{at + width > right(plot) ? at + 1 - width : at - 1, plot.y + 2, width, 18};
  ui.draw.fill({at - 1, flag.y + 4, 2, bottom(plot) - flag.y - 4}, colour);
  ui.draw.fill(flag, colour, 4);
  ui.draw.text(flag, label, font::small_strong, ui.theme.card, Align::centre);
}

std::string rank_text(const Ui& ui, App& app) {
  if (!app.draft().faults.empty()) return ui.text("rank.illegal");
  const Answer<GradeRequest>& answer = app.grade();
  const bool fresh = answer.current ? !answer.pending : answer.pending && !app.answers().slow(answer);
  const GradeResult* const result = answer.last && fresh ? &answer.last->result : nullptr;
  if (result == nullptr || result->grades.empty() || !result->grades[0].score || !result->search.distribution) {
    return ui.text(answer.pending ? "rank.pending" : "rank.unknown");
  }
  const Distribution& all = result->search.distribution->mappings;
  const double cheaper = result->grades[0].score->cheaper;
  const MessageArgs args{{"rank", count_text(std::min(std::round(cheaper) + 1, all.count))},
                         {"count", count_text(all.count)},
                         {"share", percent(cheaper / all.count)}};
  const char* const counted = cheaper == 0 ? "rank.first" : "rank.exact";
  return with_coverage(ui, ui.text(all.exact ? counted : "rank.estimate", args), answer.last->request.problem);
}

std::optional<std::string> ratio_text(const Ui& ui, App& app) {
  if (app.state().view.practice.homework) return std::nullopt;
  const SearchAnswer& best = app.best();
  if (!best.current) return std::nullopt;
  const Objective objective = app.state().request.options.objective;
  const double least = best.last->result.least;
  const double own = objective_value(app.draft().evaluation, objective);
  const bool proven = best.last->result.optimal;
  const auto qualified = [&](const std::string& ratio) {
    return app.state().request.options.constraints.empty() ? ratio : ui.text("ratio.locked", {{"ratio", ratio}});
  };
  if (std::abs(own - least) <= least * tie_tolerance)
    return qualified(ui.text(proven ? "ratio.optimal" : "ratio.equal"));
  if (least <= 0) return std::nullopt;
  // Two decimals would call a near miss "1.00×".
  const bool near = own > least && own < least * 1.005;
  return qualified(
      ui.text(near ? "ratio.near" : "ratio.times",
              {{"ratio", with_mark(near ? percent(own / least - 1) : times(own / least),
                                   least_is_proven(best.last->result) ? Certainty::proven : Certainty::at_least)},
               {"objective", objective_noun(ui, objective)}}));
}

}  // namespace loopnest::inline ui

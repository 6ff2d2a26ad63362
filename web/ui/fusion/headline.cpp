// What the chain costs fused, and whether that pays.
#include "ui/fusion/panels.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {
namespace {

double chain_macs(const Chain& chain) {
  return sum_of(chain.steps, [](const Workload& step) { return real(step.macs()); });
}

Amounts plan_amounts(const Plan& plan, const SolvedChain& solved) {
  Total total;
  total.energy_pj = plan.energy_pj;
  total.cycles = plan.cycles;
  total.optimal = solved.result.optimal;
  total.macs = chain_macs(solved.request.chain());
  return amounts_of(total, solved.request.options.objective);
}

// The second or, if that does not fit, the first.
const Side& headline_side(const Sides& sides) { return sides.both.at(sides.both[1].plan == nullptr ? 0 : 1); }

std::vector<KeyFigure> chain_figures(const Ui& ui, const Sides& sides) {
  const Plan& unfused = *sides.both[0].plan;
  const Side& side = headline_side(sides);
  const Amounts amounts = plan_amounts(*side.plan, sides.solved);
  const Amounts before = plan_amounts(unfused, sides.solved);
  const auto traffic = [&](const Plan& plan) {
    return with_mark(traffic_text(plan.dram_words, sides.arch), amounts.utilization.certainty);
  };
  const auto figure = [&](const std::string& id, const std::string& value, const std::string& other) {
    const MessageArgs args{{"plan", side.title},
                           {"unfused", other},
                           {"level", sides.arch.levels[0].name},
                           {"each", significant(amounts.pj_per_mac.value)},
                           {"words", abbreviated(side.plan->dram_words)},
                           {"compulsory", traffic_text(compulsory_words(sides.chain, sides.arch), sides.arch)}};
    const std::string text = "fusion.headline." + id;
    const char* const note = side.plan == &unfused ? "fusion.headline.alone" : "fusion.headline.against";
    return KeyFigure{id, value, ui.text(text, args), ui.text(note, args), ui.text(text + ".why", args), ui.theme.ink};
  };
  return {figure("energy", amounts.energy_pj.text(energy_text), before.energy_pj.text(energy_text)),
          figure("traffic", traffic(*side.plan), traffic(unfused)),
          figure("cycles", amounts.cycles.text(cycles_figure), before.cycles.text(cycles_figure))};
}

// The share of the unfused objective that a plan saves; below 0 if it loses.
double saving_of(const Plan& plan, const SolvedChain& solved) {
  const double ratio = own_ratio(plan, *solved.result.unfused, solved.request.options.objective);
  return std::abs(1 - ratio) <= tie_tolerance ? 0 : 1 - ratio;
}

MessageArgs saving_args(const Ui& ui, const Plan& plan, const SolvedChain& solved) {
  const Amount part{std::abs(saving_of(plan, solved)),
                    solved.result.optimal ? Certainty::proven : Certainty::estimated};
  return {{"part", part.text(percent)}, {"objective", objective_noun(ui, solved.request.options.objective)}};
}

KeyFigure fusion_verdict(const Ui& ui, const Sides& sides) {
  const Side& side = sides.both[1];
  const bool own = side.kind == PlanKind::own;
  const bool proven = sides.solved.result.optimal;
  if (side.plan == nullptr) {
    const char* const unfit = own ? "fusion.verdict.own.no_room" : "fusion.verdict.no_room";
    return verdict_figure(ui.text(proven ? unfit : "fusion.verdict.not_found"), ui.text("fusion.verdict.no_room.note"),
                          no_plan_text(ui, sides), ui.theme.warning);
  }
  const double saving = saving_of(*side.plan, sides.solved);
  const char* const outcome = saving > 0 ? "saves" : "loses";
  const std::string id = std::string("fusion.verdict.") + (own ? "own." : "") + (saving == 0 ? "ties" : outcome);
  const char* const proof = own ? "fusion.verdict.own.note" : "fusion.verdict.proven";
  return verdict_figure(ui.text(id, saving_args(ui, *side.plan, sides.solved)),
                        ui.text(proven ? proof : "fusion.verdict.unproven"),
                        ui.text(proven ? "fusion.verdict.why" : "hardware.point.unproven"),
                        saving > 0 && proven ? ui.theme.good : ui.theme.warning);
}

// The intermediates at which a plan is cut.
std::string cut_names(const Plan& plan) {
  std::vector<std::string> names;
  for (std::size_t group = 0, end = 0; group + 1 < plan.groups.size(); ++group) {
    end += plan.groups[group].mappings.size();
    names.push_back(plan.steps[end - 1].slice.tensors.back().name);
  }
  return joined(names);
}

// Nothing where fusing all the steps is best.
std::string outcome_text(const Ui& ui, const Sides& sides) {
  const ChainResult& result = sides.solved.result;
  if (sides.both[1].kind == PlanKind::best) {
    const Objective objective = sides.solved.request.options.objective;
    const MessageArgs args{{"tensors", cut_names(*result.best)},
                           {"objective", objective_noun(ui, objective)},
                           {"ratio", times(result.fused ? own_ratio(*result.fused, *result.best, objective) : 1)}};
    return ui.text(result.fused ? "fusion.cut" : "fusion.cut.no_room", args);
  }
  if (!result.fused) return no_plan_text(ui, sides);
  // Within the slack, a fusion that takes a little more may still be the best.
  if (result.best->groups.size() == 1 || saving_of(*result.fused, sides.solved) >= 0) return {};
  MessageArgs args = saving_args(ui, *result.fused, sides.solved);
  args.emplace_back("cause", cause_text(ui, *result.fused, *result.unfused, sides.solved.request));
  return ui.text("fusion.loses", args);
}

}  // namespace

void fusion_headline_panel(Ui& ui, Column& column, App& app) {
  const ChainAnswer& answer = ask_chain(app);
  if (solved_chain(answer) == nullptr) return key_figures(ui, column, app, answer, {}, {});
  const Sides sides = sides_of(ui, *answer.last);
  key_figures(ui, column, app, answer, chain_figures(ui, sides),
              answer.error ? failed_verdict(ui, *answer.error) : fusion_verdict(ui, sides));
  if (!sides.arch.clock_mhz) return;
  const Amounts amounts = plan_amounts(*headline_side(sides).plan, sides.solved);
  dim_if_stale(ui, app, answer);
  clock_line(ui, column, sides.arch, clocked(ui, sides.arch, amounts, chain_macs(sides.chain)));
}

void fusion_notices_panel(Ui& ui, Column& column, App& app) {
  const ChainAnswer& answer = ask_chain(app);
  error_banner(ui, column, "fusion.error", answer, answer.last.has_value());
  const FusionState& own = app.state().fusion;
  const bool narrowed = own.dataflow != "any" || !own.constraints.empty();
  const char* const limit = own.constraints.empty() ? "fusion.narrowed" : "fusion.constrained";
  if (narrowed && banner(ui, column, "fusion.narrowed", ui.text(limit, {{"dataflow", own.dataflow}}), Tone::plain,
                         ui.locked ? "" : ui.text("fusion.narrowed.free"))) {
    app.edit([](State& state) {
      state.fusion.dataflow = "any";
      state.fusion.constraints.clear();
    });
  }
  warning_banners(ui, column, "warning", arch_warnings(app.state().request.arch));
  if (solved_chain(answer) == nullptr || answer.error || !answer.last->request.own.empty()) return;
  const std::string text = outcome_text(ui, sides_of(ui, *answer.last));
  if (!text.empty())
    banner(ui, column, "fusion.outcome", as_far_as_known(ui, text, answer.last->result.optimal), Tone::plain);
}

}  // namespace loopnest::inline ui

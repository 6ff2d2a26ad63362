// The best memory sizes for the same PEs under a budget of bytes, and what they gain over the current machine.
#include <ranges>

#include "app/explore/edits.hpp"
#include "app/hardware/axes.hpp"
#include "ui/hardware/panels.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float result_height = 262;

void budget_row(Ui& ui, Column& column, App& app) {
  const HardwareView& view = app.state().view.hardware;
  const auto present = static_cast<Count>(std::min(on_chip_bytes(app.state().request.arch), double{max_bytes}));
  labelled_slider(ui, column, app,
                  {.id = "tune.budget",
                   .label = ui.text("hardware.tune.budget"),
                   .value = view.budget.value_or(present),
                   .stops = slider_stops(Count{16} << 10, Count{8} << 20, true),
                   .set = [](State& state, Count bytes) { state.view.hardware.budget = std::max<Count>(bytes, 1); },
                   .hint = ui.text("hardware.tune.budget.hint"),
                   .bytes = true});

  column.y += 2;
}

void load(App& app, const Arch& arch) {
  app.edit([&](State& state) {
    set_arch(state, arch);
    state.view.hardware.tune_network = false;
  });
}

// The machines' bars show their energy, or their cycles where those decide.
struct BarScale {
  bool timed = false;
  double most = 0;

  [[nodiscard]] double length(const Total& total) const { return timed ? total.cycles : total.pj_per_mac(); }
};

// Pressing it loads the machine.
void machine_row(Ui& ui, Column& column, App& app, const std::string& which, const TunedMachine& machine,
                 Objective objective, const BarScale& bars, bool best = false) {
  const std::string name = ui.text("hardware.tune." + which);
  const std::string sizes = sizes_text(machine.arch, " · ");
  const std::vector<EnergyShare> shares = energy_shares(ui, machine.arch, machine.total);
  const Box row = column.take(52);
  Marks marks{.plot = row, .boxes = {row}};
  if (machine.arch == app.state().request.arch) marks.selected = 0;
  marks.describe = [&](std::size_t /*mark*/) {
    return Element{.id = "tune." + which,
                   .label = name + " · " + sizes,
                   .value = cost_summary(ui, machine.total, objective, on_chip_bytes(machine.arch)),
                   .hint = shares_text(shares)};
  };
  const Pick pick = pick_mark(ui, marks);
  row_wash(ui, row, false, pick.pointed && !marks.selected);
  if (pick.pressed && !marks.selected) load(app, machine.arch);
  Box box = inset(row, 0, 6);
  Box words = cut_top(box, 18, 3);
  cut_left(words,
           ui.draw.text(words, best ? "✓ " + name : name, font::small_strong, best ? ui.theme.good : ui.theme.ink), 8);
  ui.draw.text(words, sizes, fitted(font::small, sizes, words.width), ui.theme.muted);
  const Amounts amounts = amounts_of(machine.total, objective);
  const auto [timed, most] = bars;
  const std::string figure = timed ? amounts.cycles.text(cycles_figure) + " " + ui.text("unit.cycles")
                                   : amounts.pj_per_mac.text(significant) + " " + ui.text("unit.pj_per_mac");
  const Scale scale{0, most, box.x, right(box) - (timed ? 116.0F : 92.0F)};
  const float length = scale.at(bars.length(machine.total)) - box.x;
  if (timed) ui.draw.fill({box.x, box.y, length, box.height}, ui.theme.accent, 2);
  double sum = 0;
  for (const EnergyShare& share : shares | std::views::take(timed ? 0 : shares.size())) {
    const float from = scale.at(sum);
    sum += share.pj_per_mac;
    const float width = scale.at(sum) - from;
    const Box part{from, box.y, width > 3 ? width - 1 : width, box.height};
    ui.draw.fill(part, share.colour, 2);
    if (share.level && text_width(share.name, font::small) + 6 < part.width) {
      ui.draw.text(part, share.name, font::small,
                   2 * *share.level < machine.arch.levels.size() ? ui.theme.card : ui.theme.ink, Align::centre);
    }
  }
  cut_left(box, length, 6);
  ui.draw.text(box, figure, font::small_strong, ui.theme.ink);
}

struct Verdict {
  std::string figure;
  std::string words;
  Colour colour;
};

// The best machine only equals the current one in the objective.
Verdict tie_verdict(const Ui& ui, const Status& status, const TuneResult& result, Objective objective) {
  const TunedMachine& best = *result.best;
  const TunedMachine& current = *result.current;
  if (best.arch == current.arch) {
    if (result.optimal) return {"", ui.text("hardware.tune.same"), ui.theme.good};
    return {"", ui.text(status.pending ? "hardware.tune.none_yet" : "hardware.tune.none_found"), ui.theme.warning};
  }
  const Objective other = tie_breaker(objective);
  const MessageArgs args{{"objective", objective_noun(ui, objective)},
                         {"other", objective_noun(ui, other)},
                         {"bytes", bytes_tick(on_chip_bytes(best.arch))}};
  if (!beats(best.total, current.total, objective)) return {"", ui.text("hardware.tune.as_good", args), ui.theme.ink};
  const Amount part{1 - objective_value(best.total, other) / objective_value(current.total, other),
                    result.optimal ? Certainty::proven : Certainty::estimated};
  return {part.text(percent), ui.text("hardware.tune.less_other", args), ui.theme.good};
}

Verdict verdict_of(const Ui& ui, const Answer<TuneRequest>& answer) {
  const TuneResult& result = answer.last->result;
  const Objective objective = answer.last->request.study.options.objective;
  if (!result.gain) return {"", ui.text("hardware.tune.alone"), ui.theme.good};
  auto [gain, certainty] = tuning_gain(result);
  if (std::abs(gain - 1) <= tie_tolerance) return tie_verdict(ui, answer, result, objective);
  // A better machine would make a loss smaller.
  if (gain < 1 && certainty == Certainty::at_least) certainty = Certainty::at_most;
  const double ratio = std::max(gain, 1 / gain);
  return {
      with_mark(ratio >= 2 ? times(ratio) : percent(std::abs(1 - 1 / gain)), certainty),
      ui.text(gain > 1 ? "hardware.tune.less" : "hardware.tune.more", {{"objective", objective_noun(ui, objective)}}),
      gain > 1 ? ui.theme.good : ui.theme.warning};
}

void gain_line(Ui& ui, Column& column, const Verdict& verdict) {
  const auto& [figure, words, colour] = verdict;
  Box box = column.take(32);
  ui.record(
      {.id = "tune.gain", .role = Role::status, .value = figure.empty() ? words : figure + " " + words, .box = box});
  if (!figure.empty()) cut_left(box, ui.draw.text(box, figure, {Face::bold, 24}, colour), 8);
  box.y += figure.empty() ? 0 : 3;
  ui.draw.text(box, words, fitted(figure.empty() ? font::strong : font::body, words, box.width),
               figure.empty() ? colour : ui.theme.ink);
}

std::string standing(const Ui& ui, const Status& status, const TuneResult& result) {
  const char* const outcome = result.optimal ? "hardware.tune.proven" : "hardware.tune.unproven";
  return ui.text(status.pending || status.stopped ? "hardware.tune.so_far" : outcome,
                 {{"all", grouped(result.machines)}, {"settled", grouped(result.settled)}});
}

void invitation(Ui& ui, Column& column, App& app) {
  const SweepAnswer& current = ask_current_machine(app);
  if (const SweepPoint* const point = current.last ? solved_point(*current.last, 0) : nullptr) {
    machine_row(ui, column, app, "current", {.arch = app.state().request.arch, .total = point->total},
                current.last->request.study.options.objective, {.most = point->total.pj_per_mac()});
    column.y += 4;
  }
  paragraph(ui, column, "tune.about", ui.text("hardware.tune.about"));
  column.y += 12;
  Box rest = column.take_rest(control_height);
  if (primary_button(ui, cut_bottom(rest, control_height), {"tune.start", ui.text("hardware.tune.start")})) {
    app.edit([](State& state) { state.view.hardware.tune_network = true; });
  }
}

}  // namespace

void tune_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "hardware.tune");
  ui.problem_controls([&] { budget_row(ui, column, app); });
  const Answer<TuneRequest>* const answer = ask_tuning(app);
  if (answer == nullptr) {
    invitation(ui, column, app);
    return;
  }
  if (answer->error) {
    paragraph(ui, column, "tune.error", ui.text(*answer->error), Tone::warning);
    return;
  }
  if (!may_show(ui, column, app, *answer, answer->last && answer->last->result.best, result_height)) return;
  const TuneResult& result = answer->last->result;
  const TunedMachine& best = *result.best;
  const Objective objective = answer->last->request.study.options.objective;
  ui.draw.horizontal(column.x, column.x + column.width, column.y, ui.theme.rule);
  column.y += 4;
  gain_line(ui, column, verdict_of(ui, *answer));
  BarScale bars{objective == Objective::cycles && std::abs(result.gain.value_or(0) - 1) > tie_tolerance};
  if (result.current) bars.most = bars.length(result.current->total);
  for (const TunedMachine& machine : result.by_rf_levels) bars.most = std::max(bars.most, bars.length(machine.total));
  if (result.current) machine_row(ui, column, app, "current", *result.current, objective, bars);
  for (const TunedMachine& machine : result.by_rf_levels) {
    machine_row(ui, column, app, "levels." + std::to_string(std::min<Count>(machine.rf_levels, 3)), machine, objective,
                bars, result.optimal && machine == best);
  }
  column.y += 4;
  paragraph(ui, column, "tune.standing", standing(ui, *answer, result));
  // The others are about the work or the current machine, and stand above the results.
  for (std::size_t i = 0; i < result.warnings.size(); ++i) {
    if (!result.warnings[i].code.starts_with("tune_")) continue;
    paragraph(ui, column, "tune.warning." + std::to_string(i), ui.text(result.warnings[i]), Tone::warning);
  }
  column.y += 8;

  Box rest = column.take_rest(control_height);
  const bool loaded = best.arch == app.state().request.arch;
  const Choice choice{"tune.load", ui.text("hardware.tune.load"), false, {}, loaded || !answer->current || ui.locked};
  if (primary_button(ui, cut_bottom(rest, control_height), choice)) load(app, best.arch);
}

}  // namespace loopnest::inline ui

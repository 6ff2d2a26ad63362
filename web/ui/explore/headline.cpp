// The answer in four figures, each with how it comes about; and beside them whose mapping it is, and the pin.
#include <optional>
#include <vector>

#include "ui/explore/panels.hpp"
#include "ui/parts/constraints.hpp"
#include "ui/parts/key_figures.hpp"
#include "ui/parts/nest_parts.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float tool_height = 24;

float switch_width(const Ui& ui, const Practice& practice) {
  if (practice.homework || !(practice.mapping || practice.show_own)) return 0;
  return text_width(ui.text("show.best") + ui.text("show.own"), font::small_strong) + 40;
}

float pin_width(const Ui& ui) {
  return std::max(button_width(ui.text("pin")), button_width(ui.text("pin.remove"))) - 6;
}

void pin_button(Ui& ui, const Box& box, App& app) {
  const bool pinned = app.state().view.practice.pin.has_value();
  const Choice choice{"pin", ui.text(pinned ? "pin.remove" : "pin"), pinned, pinned ? "" : ui.text("pin.hint")};
  if (!button(ui, box, choice)) return;
  const auto& shown = *app.shown().last;
  app.edit([&](State& state) {
    state.view.practice.pin = {shown.request, without_unit_loops(shown.result.best.mapping)};
    if (pinned) state.view.practice.pin.reset();
  });
}

// They lie side by side unless `stacked`.
float tools_width(const Ui& ui, App& app, bool stacked) {
  const float choice = switch_width(ui, app.state().view.practice);
  return stacked || choice == 0 ? std::max(choice, pin_width(ui)) : choice + control_gap + pin_width(ui);
}

void headline_tools(Ui& ui, Box box, App& app, bool stacked) {
  if (const float width = switch_width(ui, app.state().view.practice); width > 0) {
    const Box place = stacked ? cut_top(box, box.height / 2) : cut_left(box, width, control_gap);
    if (const auto own =
            two_way(ui, middle(place, tool_height + 2), "show.best", "show.own", app.showing_own(), hinted_choice)) {
      app.edit([&](State& state) { state.view.practice.show_own = *own; });
    }
  }
  pin_button(ui, middle(box, tool_height), app);
}

// Says what is pinned.
void pin_note(Ui& ui, const Box& box, const Solution& pin) {
  const auto& [workload, arch, dataflow, options] = pin.request;
  const std::string mapping = mapping_text(pin.mapping, workload, arch);
  std::vector<std::string> lines{statement(workload), equations(workload.dims)};
  for (TensorId tensor = 0; has_widths(workload, arch) && tensor < workload.tensors.size(); ++tensor) {
    lines.push_back(ui.text(
        "pin.bits", {{"tensor", workload.tensors[tensor].name}, {"bits", element_bits(workload, arch, tensor)}}));
  }
  for (const Level& level : arch.levels) {
    if (level.bytes) lines.push_back(level.name + " " + bytes_text(*level.bytes));
    if (level.has_array()) lines.push_back(ui.text("array") + " " + grouped(level.rows) + " × " + grouped(level.cols));
  }
  const std::string text = ui.text("pin.note", {{"mapping", mapping}});
  ui.record({.id = "pin.note", .value = text, .box = box, .hint = joined(lines, "\n")});
  ui.draw.text(box, text, font::small, ui.theme.muted);
  if (ui.pointing(box)) ui.explain(text, joined(lines, "\n"));
}

constexpr float pin_line = 18;

KeyFigure utilization(const Ui& ui, const Arch& arch, const Evaluation& best) {
  const bool padded = best.padded_macs > best.macs;
  const MessageArgs args{{"used", grouped(best.pes_used)},
                         {"all", grouped(arch.mac_units())},
                         {"lost", percent(padding_share(best))},
                         {"macs", count_text(real(best.macs))},
                         {"steps", count_text(real(best.steps))}};
  const char* const note = padded ? "headline.utilization.padded" : "headline.utilization.note";
  return utilization_figure(ui, {best.utilization}, best.throughput, best.systolic.has_value(), note, args);
}

KeyFigure cycles(const Ui& ui, const Arch& arch, const Evaluation& best) {
  MessageArgs args{{"steps", count_text(real(best.compute_cycles))}, {"throughput", percent(best.throughput)}};
  args.insert(args.end(), {{"loops", count_text(real(best.steps))},
                           {"fill", count_text(real(best.array_cycles() - best.compute_cycles))},
                           {"share", percent(real(best.array_cycles() - best.compute_cycles) / real(best.cycles))}});
  std::string cause = best.steps > best.compute_cycles ? "headline.cycles.skipping" : "headline.cycles.compute";
  if (best.systolic) cause = "headline.cycles.systolic";
  if (best.bottleneck) {
    const LevelCost& cost = best.levels[*best.bottleneck];
    cause = "headline.cycles.stalled";
    args.insert(args.end(), {{"level", arch.levels[*best.bottleneck].name},
                             {"words", abbreviated(cost.words)},
                             {"rate", plain(cost.bandwidth.value_or(0))}});
  }
  const double count = real(best.cycles);
  return {"cycles",
          cycles_figure(count),
          ui.text("unit.cycles"),
          ui.text(cause, args),
          ui.text(cause + ".why", args),
          ui.theme.ink,
          count};
}

std::vector<KeyFigure> figures_of(const Ui& ui, const Arch& arch, const Evaluation& evaluation) {
  return {energy_figure(ui, {evaluation.pj_per_mac}, evaluation.total_pj, real(evaluation.macs)),
          utilization(ui, arch, evaluation), cycles(ui, arch, evaluation)};
}

KeyFigure own_verdict(const Ui& ui, App& app) {
  const std::vector<Message>& faults = app.draft().faults;
  if (!faults.empty()) {
    return verdict_figure(own_title(ui, app.state()), ui.text("builder.illegal"), ui.text(faults.front()),
                          ui.theme.danger);
  }
  return verdict_figure(own_title(ui, app.state()), ratio_text(ui, app).value_or(ui.text("builder.legal")),
                        ui.text("builder.legal.why"), ui.theme.accent);
}

KeyFigure proof(const Ui& ui, const SearchAnswer& answer, const SearchAnswer& spread) {
  if (answer.error) return failed_verdict(ui, *answer.error);
  const auto& [request, result] = *answer.last;
  const std::string objective = objective_noun(ui, request.options.objective);
  const std::string id(name_of(request.options.objective, objective_names));
  if (result.optimal) {
    std::optional<double> ties = result.ties;
    if (!ties && spread.current) ties = spread.last->result.ties;
    const double slack = slack_of(request.options);
    const MessageArgs args{
        {"ties", count_text(ties.value_or(1))}, {"objective", objective}, {"slack", plain(100 * slack)}};
    const std::string claim = slack > 0 ? "headline.slack." + id : "headline.least";
    const std::string note = ties > 1 ? "headline.ties" : claim;
    const bool locked = !request.options.constraints.empty();
    std::string why =
        ui.text(claim + (request.arch.static_mw > 0 && claim == "headline.slack.energy" ? ".static" : ".why"), args);
    if (locked) why += "\n" + ui.text("locks", {{"constraints", constraints_text(ui, request.options.constraints)}});
    return verdict_figure(ui.text("headline.proven"), ui.text(locked ? "headline.locked" : note, args), why,
                          ui.theme.good);
  }
  if (least_is_proven(result)) {
    return verdict_figure(ui.text("headline.tie_open." + id), ui.text("headline.tie_open"),
                          ui.text("headline.tie_open.why", {{"objective", objective}}), ui.theme.warning);
  }
  const double ratio = objective_value(result.best, request.options.objective) / result.lower_bound;
  // Rounded up, since it is a promise.
  const double gap = std::ceil((ratio - 1) * (ratio < 1.1 ? 1000 : 100)) / (ratio < 1.1 ? 10 : 1);
  const MessageArgs args{{"gap", ratio < 3 ? plain(gap) + "%" : count_text(std::ceil(ratio)) + "×"},
                         {"objective", objective}};
  const char* const bounded = ratio < 3 ? "headline.within" : "headline.at_most";
  const char* const note = answer.pending ? "headline.searching" : "headline.budget";
  return verdict_figure(ui.text(std::isfinite(ratio) ? bounded : "headline.so_far", args),
                        ui.text(answer.stopped ? "headline.stopped" : note), ui.text("headline.within.why", args),
                        ui.theme.warning);
}

// Below a figure: how it stands to the pinned one.
void draw_change(Ui& ui, const Box& box, const KeyFigure& now, const KeyFigure& pinned, bool wide) {
  const double ratio = now.amount / pinned.amount;
  const bool same = std::abs(now.amount - pinned.amount) <= tie_tolerance * pinned.amount;
  const bool better = (ratio > 1) == (now.id == "utilization");
  const double part = std::abs(ratio - 1);
  const std::string change = ratio >= 2 ? times(ratio) : (ratio > 1 ? "+" : "−") + percent(part);
  const MessageArgs args{{"change", std::isfinite(ratio) ? change : "∞"}, {"value", pinned.value}};
  const char* const changed_id = ratio >= 2 ? "pin.times" : "pin.change";
  const std::string text = ui.text(same ? "pin.same" : changed_id, args);
  ui.record({.id = "pin." + now.id, .role = Role::status, .label = now.unit, .value = text, .box = box});
  const Colour changed = better ? ui.theme.good : ui.theme.danger;
  ui.draw.text(box, wide || same ? text : ui.text("pin.change.short", args), font::small_strong,
               same ? ui.theme.muted : changed);
}

}  // namespace

void headline_panel(Ui& ui, Column& column, App& app) {
  const bool wide = column.width >= wide_headline;
  const std::optional<Solution>& pin = app.state().view.practice.pin;
  HeadlineExtras extras{pin ? pin_line : 0, tools_width(ui, app, wide)};
  const SearchAnswer& answer = app.shown();
  if (!answer.last) return key_figures(ui, column, app, answer, {}, {}, extras);
  const std::vector<KeyFigure> figures = figures_of(ui, answer.last->request.arch, answer.last->result.best);
  const KeyFigure verdict =
      app.showing_own() ? own_verdict(ui, app) : proof(ui, answer, app.spread(app.state().request.dataflow));
  std::vector<KeyFigure> pinned;
  if (pin) {
    pinned = figures_of(ui, pin->request.arch, evaluate(pin->request.workload, pin->request.arch, pin->mapping));
    extras.under_figure = [&](const Box& line, std::size_t i) { draw_change(ui, line, figures[i], pinned[i], wide); };
  }
  extras.by_verdict = [&](const Box& line, const Box& tools) {
    ui.draw.set_opacity(1);
    if (pin) pin_note(ui, line, *pin);
    headline_tools(ui, tools, app, wide);
  };
  key_figures(ui, column, app, answer, figures, verdict, extras);
  if (const Arch& arch = answer.last->request.arch; arch.clock_mhz) {
    dim_if_stale(ui, app, answer);
    clock_line(ui, column, arch, clocked(ui, arch, answer.last->result.best));
  }
}

// What stands between the headline and the results: errors, warnings, and the offer of padding.
void notices_panel(Ui& ui, Column& column, App& app) {
  const SearchAnswer& answer = app.best();
  if (error_banner(ui, column, "search.error", answer, answer.last.has_value())) {
    locks_banner(ui, column, app, "search.error.locks");
  }
  warning_banners(ui, column, "warning", arch_warnings(app.state().request.arch));
  if (const SearchResult* const padded = ui.locked ? nullptr : app.padding_offer()) {
    const MessageArgs args{{"energy", significant(padded->best.pj_per_mac)},
                           {"utilization", percent(padded->best.utilization)},
                           {"cycles", count_text(real(padded->best.cycles))}};
    if (banner(ui, column, "padding.offer", ui.text("padding.offer", args), Tone::plain, ui.text("padding.accept"))) {
      app.edit([](State& state) { state.request.options.padding = Padding::any; });
    }
  }
}

}  // namespace loopnest::inline ui

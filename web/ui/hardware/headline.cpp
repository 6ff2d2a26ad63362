// What the current machine costs, and how it stands to the best of the sweep.

#include "app/network/files.hpp"
#include "ui/hardware/panels.hpp"
#include "ui/network/panels.hpp"
#include "ui/parts/constraints.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {
namespace {

std::vector<KeyFigure> figures_of(const Ui& ui, const Study& study, const SweepPoint& point) {
  const Arch& arch = study.arch;
  const Total& total = point.total;
  const Amounts amounts = amounts_of(total, study.options.objective);
  const MessageArgs args{{"total", energy_text(total.energy_pj)},
                         {"macs", abbreviated(total.macs)},
                         {"each", significant(total.pj_per_mac())},
                         {"busy", percent(total.utilization())},
                         {"throughput", percent(total.throughput)},
                         {"pes", grouped(arch.mac_units())},
                         {"shares", shares_text(energy_shares(ui, arch, total))}};
  const auto figure = [&](const std::string& id, const std::string& value, const char* unit) {
    return key_figure(ui, id, value, ui.text(unit), "hardware.headline." + id, args);
  };
  KeyFigure cycles = figure("cycles", amounts.cycles.text(cycles_figure), "unit.cycles");
  if (total.stalls()) cycles.note = ui.text("hardware.headline.cycles.below_peak", args);
  return {figure("energy", amounts.pj_per_mac.text(significant), "unit.pj_per_mac"), cycles,
          figure("bytes", bytes_tick(point.on_chip_bytes), "hardware.headline.bytes")};
}

// The best point that has no more bytes on chip than this.
std::optional<std::size_t> best_within(const Sweep& sweep, double bytes) {
  const std::vector<SweepPoint>& points = sweep.result.points;
  if (points[*sweep.result.best].on_chip_bytes <= bytes) return sweep.result.best;
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].error || points[i].on_chip_bytes > bytes) continue;
    if (!best || beats(points[i].total, points[*best].total, sweep.request.study.options.objective)) best = i;
  }
  return best;
}

// Of a finished sweep that has a best point. What needs no more memory is told first.
KeyFigure comparison(const Ui& ui, const Sweep& sweep, const SweepPoint& current) {
  const Objective objective = sweep.request.study.options.objective;
  const bool proven = current.total.optimal && is_proven(sweep);
  const std::size_t best = *sweep.result.best;
  const bool tied = objective_value(current.total, objective) <=
                    objective_value(sweep.result.points[best].total, objective) * (1 + tie_tolerance);
  const bool settled_by_other = tied && beats(sweep.result.points[best].total, current.total, objective);
  const Objective saved = settled_by_other ? tie_breaker(objective) : objective;
  const auto saving = [&](std::size_t point) {
    const Total& total = sweep.result.points[point].total;
    const double part = beats(total, current.total, objective)
                            ? 1 - objective_value(total, saved) / objective_value(current.total, saved)
                            : 0;
    return Amount{part, proven ? Certainty::proven : Certainty::estimated};
  };
  const auto text = [&](const std::string& id, std::size_t point) {
    return ui.text("hardware.verdict." + id, {{"count", grouped(point_count(sweep.request))},
                                              {"objective", objective_noun(ui, saved)},
                                              {"part", saving(point).text(percent)},
                                              {"machine", point_name(ui, sweep.request, point)},
                                              {"bytes", bytes_tick(sweep.result.points[point].on_chip_bytes)},
                                              {"now", bytes_tick(current.on_chip_bytes)}});
  };
  const std::string why = text("why", best);
  if (saving(best).value <= tie_tolerance) {
    const std::string id = proven ? "unbeaten" : "open";
    return verdict_figure(text(id, best), text(id + ".note", best), why, proven ? ui.theme.good : ui.theme.warning);
  }
  // The sweep has no budget of bytes, as the search for the best machine has.
  const std::optional<std::size_t> within = best_within(sweep, current.on_chip_bytes);
  if (!within || saving(*within).value <= tie_tolerance) {
    return verdict_figure(text("larger", best), text("larger.note", best), why + "\n" + text("larger.why", best),
                          ui.theme.accent);
  }
  if (saving(best).value - saving(*within).value <= tie_tolerance) {
    return verdict_figure(text("saves", *within), text("with", *within), why, ui.theme.accent);
  }
  return verdict_figure(text("saves", *within), text("or_larger", best),
                        why + "\n" + text("within.why", *within) + "\n" + text("or_larger.why", best), ui.theme.accent);
}

KeyFigure verdict_on(const Ui& ui, const SweepAnswer& answer, const SweepPoint* current) {
  if (answer.error) return verdict_figure(ui.text("result.none"), "", ui.text(*answer.error), ui.theme.danger);
  const std::string why = ui.text("hardware.verdict.why");
  if (!answer.current) return verdict_figure(no_result_text(ui, answer), "", why, ui.theme.muted);
  const auto& [request, result] = *answer.last;
  const Count count = point_count(request);
  const MessageArgs args{{"count", grouped(count)}, {"done", grouped(std::ssize(result.points))}};
  if (std::ssize(result.points) < count) {
    return verdict_figure(ui.text(answer.pending ? "hardware.verdict.sweeping" : "hardware.verdict.stopped"),
                          ui.text("hardware.verdict.progress", args), why, ui.theme.warning);
  }
  if (!result.best)
    return verdict_figure(ui.text("hardware.verdict.none"), "", point_error(ui, result.points.back()), ui.theme.danger);
  if (current != nullptr) return comparison(ui, *answer.last, *current);
  return verdict_figure(
      ui.text(is_proven(*answer.last) ? "hardware.verdict.best" : "hardware.verdict.best_found", args),
      ui.text("hardware.verdict.with", {{"machine", point_name(ui, request, *result.best)}}), why, ui.theme.accent);
}

}  // namespace

void hardware_headline_panel(Ui& ui, Column& column, App& app) {
  const SweepAnswer& answer = ask_current_machine(app);
  const SweepPoint* const point = answer.last ? solved_point(*answer.last, 0) : nullptr;
  key_figures(ui, column, app, answer,
              point != nullptr ? figures_of(ui, answer.last->request.study, *point) : std::vector<KeyFigure>{},
              verdict_on(ui, ask_sweep(app), answer.current && !answer.pending ? point : nullptr));
  if (point == nullptr) return;
  const Study& study = answer.last->request.study;
  total_clock_line(ui, column, app, answer, study.arch, point->total, study.options.objective);
  if (app.state().hardware.of_network)
    fusion_line(ui, column, app, answer, point->fused, point->total, study.options.objective);
}

void hardware_notices_panel(Ui& ui, Column& column, App& app) {
  const SweepAnswer& sweep = ask_sweep(app);
  error_banner(ui, column, "sweep.error", sweep, false);
  locks_banner(ui, column, app, "hardware.locks", app.state().hardware.of_network);
  const SweepAnswer& current = ask_current_machine(app);
  if (current.current && !current.last->result.points.empty() && current.last->result.points.front().error) {
    const std::string reason = point_error(ui, current.last->result.points.front());
    banner(ui, column, "hardware.error", ui.text("hardware.current.error", {{"reason", reason}}), Tone::danger);
  }
  std::vector<Message> warnings = arch_warnings(app.state().request.arch);
  if (const auto& origin = app.state().network.origin; origin && app.state().hardware.of_network) {
    append(warnings, origin->result.warnings);
  }
  for (const Message& warning : sweep.last ? sweep.last->result.warnings : std::vector<Message>{}) {
    if (!contains(warnings, warning)) warnings.push_back(warning);
  }
  warning_banners(ui, column, "warning", warnings);
}

}  // namespace loopnest::inline ui

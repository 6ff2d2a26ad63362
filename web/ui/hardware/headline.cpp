// What the current machine costs, and how it stands to the best of the sweep.
#include <algorithm>

#include "app/network_origin.hpp"
#include "ui/hardware/panels.hpp"
#include "ui/hardware/points.hpp"
#include "ui/kit/chart.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest {
namespace {

std::vector<KeyFigure> figures_of(const Ui& ui, const Arch& arch, const SweepPoint& point) {
  const Total& total = point.total;
  const MessageArgs args{
      {"total", energy_text(total.energy_pj)},   {"macs", abbreviated(total.macs)},
      {"each", significant(total.pj_per_mac())}, {"busy", percent(total.utilization())},
      {"pes", grouped(arch.mac_units())},        {"shares", shares_text(energy_shares(ui, arch, total))}};
  const auto figure = [&](const std::string& id, const std::string& value, const char* unit) {
    const std::string text = "hardware.headline." + id;
    return KeyFigure{
        id, value, ui.text(unit), ui.text(text + ".note", args), ui.text(text + ".why", args), ui.theme().ink};
  };
  return {figure("energy", significant(total.pj_per_mac()), "unit.pj_per_mac"),
          figure("cycles", cycles_figure(total.cycles), "unit.cycles"),
          figure("bytes", bytes_tick(point.on_chip_bytes), "hardware.headline.bytes")};
}

KeyFigure verdict_on(const Ui& ui, const SweepAnswer& answer, const SweepPoint* current) {
  const Theme& theme = ui.theme();
  if (answer.error) return verdict_figure(ui.text("result.none"), "", ui.text(*answer.error), theme.danger);
  const std::string why = ui.text("hardware.verdict.why");
  if (!answer.current)
    return verdict_figure(ui.text(answer.pending ? "result.pending" : "result.none"), "", why, theme.muted);
  const auto& [request, result] = *answer.last;
  const Count count = point_count(request);
  MessageArgs args{{"count", grouped(count)}, {"done", grouped(std::ssize(result.points))}};
  if (std::ssize(result.points) < count) {
    return verdict_figure(ui.text(answer.pending ? "hardware.verdict.sweeping" : "hardware.verdict.stopped"),
                          ui.text("hardware.verdict.progress", args), why, theme.warning);
  }
  if (!result.best)
    return verdict_figure(ui.text("hardware.verdict.none"), "", point_error(ui, result.points.back()), theme.danger);
  const std::string best = ui.text("hardware.verdict.with", {{"machine", point_name(ui, request, *result.best)}});
  if (current == nullptr) return verdict_figure(ui.text("hardware.verdict.best", args), best, why, theme.accent);

  const Objective objective = request.study.options.objective;
  const double now = objective_value(current->total, objective);
  const double least = objective_value(result.points[*result.best].total, objective);
  args.emplace_back("objective", objective_noun(ui, objective));
  if (now <= least * (1 + tie_tolerance)) {
    return verdict_figure(ui.text("hardware.verdict.unbeaten"), ui.text("hardware.verdict.unbeaten.note", args), why,
                          theme.good);
  }
  args.emplace_back("part", percent(1 - least / now));
  const double bytes = result.points[*result.best].on_chip_bytes;
  if (bytes <= current->on_chip_bytes)
    return verdict_figure(ui.text("hardware.verdict.saves", args), best, why, theme.accent);
  // The sweep has no budget of bytes, as the search for the best machine has.
  args.insert(args.end(), {{"machine", point_name(ui, request, *result.best)},
                           {"bytes", bytes_tick(bytes)},
                           {"now", bytes_tick(current->on_chip_bytes)}});
  return verdict_figure(ui.text("hardware.verdict.larger", args), ui.text("hardware.verdict.larger.note", args),
                        why + "\n" + ui.text("hardware.verdict.larger.why", args), theme.accent);
}

}  // namespace

void hardware_headline_panel(Ui& ui, Column& column, App& app) {
  const SweepAnswer& answer = ask_current_machine(app);
  const SweepPoint* const point = answer.last ? solved_point(*answer.last, 0) : nullptr;
  key_figures(ui, column, app, answer,
              point != nullptr ? figures_of(ui, answer.last->request.study.arch, *point) : std::vector<KeyFigure>{},
              verdict_on(ui, ask_sweep(app), answer.current ? point : nullptr));
}

void hardware_notices_panel(Ui& ui, Column& column, App& app) {
  const SweepAnswer& sweep = ask_sweep(app);
  error_banner(ui, column, "sweep.error", sweep, false);
  const SweepAnswer& current = ask_current_machine(app);
  if (current.current && !current.last->result.points.empty() && current.last->result.points.front().error) {
    const std::string reason = point_error(ui, current.last->result.points.front());
    banner(ui, column, "hardware.error", ui.text("hardware.current.error", {{"reason", reason}}), Tone::danger);
  }
  std::vector<Message> warnings = arch_warnings(app.state().request.arch);
  if (const auto& origin = app.state().network.origin; origin && app.state().hardware.of_network) {
    warnings.insert(warnings.end(), origin->result.warnings.begin(), origin->result.warnings.end());
  }
  for (const Message& warning : sweep.last ? sweep.last->result.warnings : std::vector<Message>{}) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }
  warning_banners(ui, column, "warning", warnings);
}

}  // namespace loopnest

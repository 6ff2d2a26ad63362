// The whole network in four figures, and what the reader should know before trusting them.
#include "app/network/files.hpp"
#include "report/labels.hpp"
#include "ui/network/panels.hpp"
#include "ui/parts/constraints.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::size_t folded_notes = 3;

std::vector<KeyFigure> figures_of(const Ui& ui, const SolvedNetwork& solved) {
  const Total& total = solved.result.total;
  if (total.macs == 0) return {};
  const Amounts amounts = amounts_of(total, solved.request.options.objective);
  const Count pes = solved.request.arch.mac_units();
  const double stalled = cycle_causes(total, solved.request.arch).back().cycles / total.cycles;
  const char* const unstalled = total.fill_cycles > 0 ? "headline.cycles.systolic" : "headline.cycles.compute";
  const MessageArgs args{{"macs", abbreviated(total.macs)},
                         {"steps", count_text(total.pe_cycles / real(pes))},
                         {"all", grouped(pes)},
                         {"stalled", percent(stalled)},
                         {"share", percent(total.fill_cycles / total.cycles)}};
  return {energy_figure(ui, amounts.pj_per_mac, total.energy_pj, total.macs),
          utilization_figure(ui, amounts.utilization, total.throughput, total.fill_cycles > 0,
                             "network.utilization.note", args),
          {"cycles", amounts.cycles.text(cycles_figure), ui.text("unit.cycles"),
           ui.text(stalled > tie_tolerance ? "network.cycles.stalled" : unstalled, args), ui.text("network.cycles.why"),
           ui.theme.ink}};
}

KeyFigure verdict_of(const Ui& ui, const NetworkAnswer& answer) {
  if (answer.error) return failed_verdict(ui, *answer.error);
  const NetworkResult& result = answer.last->result;
  const auto verdict = [&](const char* id, Colour colour) {
    return verdict_figure(ui, id, layer_counts(result), colour);
  };
  if (result.pending > 0) return verdict("network.partial", ui.theme.warning);
  if (result.failed > 0) return verdict("network.failed", ui.theme.danger);
  if (answer.last->request.fuse && !result.fused) return verdict("network.grouping", ui.theme.warning);
  if (result.fused && result.total.optimal) return verdict("network.grouped", ui.theme.good);
  return result.total.optimal ? verdict("network.proven", ui.theme.good)
                              : verdict("network.unproven", ui.theme.warning);
}

// A long list is folded, so that the results stay in sight.
void notes(Ui& ui, Column& column, App& app, const std::string& id, std::vector<std::string> lines, Tone tone) {
  if (lines.empty()) return;
  const bool all = app.state().view.network.all_notes;
  std::string action;
  if (lines.size() > folded_notes) {
    action = ui.text(all ? "network.notes.fewer" : "network.notes.all", {{"count", static_cast<Count>(lines.size())}});
    if (!all) lines.resize(folded_notes);
  }
  if (banner(ui, column, id, joined(lines, "\n"), tone, action)) {
    app.edit([&](State& state) { state.view.network.all_notes = !all; });
  }
}

std::vector<std::string> failures(const Ui& ui, const SolvedNetwork& solved) {
  std::vector<std::string> lines;
  for (const ShapeResult& shape : solved.result.shapes) {
    if (!shape.error) continue;
    const std::string name = layer_label(solved.request.network.layers()[shape.first_layer].name);
    lines.push_back(ui.text("network.failure", {{"layer", name}, {"reason", ui.text(*shape.error)}}));
  }
  return lines;
}

}  // namespace

MessageArgs layer_counts(const NetworkResult& result) {
  const Count layers = std::ssize(result.shape_of);
  return {{"done", grouped(layers - result.pending)},
          {"failed", grouped(result.failed)},
          {"layers", grouped(layers)},
          {"shapes", grouped(std::ssize(result.shapes))}};
}

void network_headline_panel(Ui& ui, Column& column, App& app) {
  const NetworkAnswer& answer = network_answer(app);
  if (!answer.last) return key_figures(ui, column, app, answer, {}, {});
  key_figures(ui, column, app, answer, figures_of(ui, *answer.last), verdict_of(ui, answer));
  const auto& [request, result] = *answer.last;
  total_clock_line(ui, column, app, answer, request.arch, result.total, request.options.objective);
  fusion_line(ui, column, app, answer, result.fused, result.total, request.options.objective);
}

void network_notices_panel(Ui& ui, Column& column, App& app) {
  const NetworkAnswer& answer = network_answer(app);
  locks_banner(ui, column, app, "network.locks", true);
  std::vector<std::string> warnings;
  const auto warn = [&](const std::vector<Message>& messages) {
    for (const Message& warning : messages) {
      std::string text = ui.text(warning);
      if (!contains(warnings, text)) warnings.push_back(std::move(text));
    }
  };
  if (const auto& origin = app.state().network.origin) warn(origin->result.warnings);
  if (!error_banner(ui, column, "network.error", answer, answer.last.has_value()) && answer.last) {
    notes(ui, column, app, "network.failures", failures(ui, *answer.last), Tone::danger);
    warn(answer.last->result.warnings);
  }
  notes(ui, column, app, "network.warnings", std::move(warnings), Tone::warning);
}

}  // namespace loopnest::inline ui

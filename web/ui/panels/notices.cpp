// What stands between the headline and the results: errors, warnings, and the offer of padding.
#include "ui/panels/common.hpp"
#include "ui/panels/panels.hpp"

namespace loopnest {

void notices_panel(Ui& ui, Column& column, App& app) {
  const SearchAnswer& answer = app.best();
  if (answer.error && !is_mishap(*answer.error)) {
    const std::string reason = ui.text(*answer.error);
    banner(ui, column, "search.error", answer.last ? ui.text("notice.kept", {{"reason", reason}}) : reason,
           Tone::danger);
  }
  const std::vector<Message> warnings = arch_warnings(app.state().request.arch);
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    banner(ui, column, "warning." + std::to_string(i), ui.text(warnings[i]), Tone::warning);
  }
  if (const SearchResult* const padded = ui.locked ? nullptr : app.padding_offer()) {
    const MessageArgs args{{"energy", significant(padded->best.pj_per_mac)},
                           {"utilization", percent(padded->best.utilization)},
                           {"cycles", count_text(static_cast<double>(padded->best.cycles))}};
    if (banner(ui, column, "padding.offer", ui.text("padding.offer", args), Tone::plain, ui.text("padding.accept"))) {
      app.edit([](State& state) { state.request.options.padding = true; });
    }
  }
}

}  // namespace loopnest

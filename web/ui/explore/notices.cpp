// What stands between the headline and the results: errors, warnings, and the offer of padding.
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

void notices_panel(Ui& ui, Column& column, App& app) {
  const SearchAnswer& answer = app.best();
  error_banner(ui, column, "search.error", answer, answer.last.has_value());
  warning_banners(ui, column, "warning", arch_warnings(app.state().request.arch));
  if (const SearchResult* const padded = ui.locked ? nullptr : app.padding_offer()) {
    const MessageArgs args{{"energy", significant(padded->best.pj_per_mac)},
                           {"utilization", percent(padded->best.utilization)},
                           {"cycles", count_text(static_cast<double>(padded->best.cycles))}};
    if (banner(ui, column, "padding.offer", ui.text("padding.offer", args), Tone::plain, ui.text("padding.accept"))) {
      app.edit([](State& state) { state.request.options.padding = Padding::any; });
    }
  }
}

}  // namespace loopnest::inline ui

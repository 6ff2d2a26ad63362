// The chosen panels alone, for a frame in someone's notes.
#include <algorithm>

#include "ui/kit/widgets.hpp"
#include "ui/page.hpp"
#include "ui/panel.hpp"

namespace loopnest::inline ui {

void embed_page(Ui& ui, const Box& box, App& app) {
  constexpr float margin = 10;
  ui.scroll_area("embed", box, [&](Column& area) {
    Column column{area.x + margin, area.y + margin, area.width - 2 * margin};
    page_notices(ui, column, app);
    const std::vector<std::string>& ids = app.state().view.embed.panels;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (find_panel(ids[i]) != nullptr) continue;
      banner(ui, column, "embed.unknown." + std::to_string(i), ui.text("embed.unknown", {{"id", ids[i]}}),
             Tone::warning);
    }
    const auto absent = [&](const std::string& id) {
      const Panel* const panel = find_panel(id);
      return panel != nullptr && !panel->shown_in(app.state());
    };
    if (std::ranges::all_of(ids, absent)) banner(ui, column, "embed.absent", ui.text("embed.absent"), Tone::warning);
    chosen_panels(ui, column, app, ids);
    area.y = column.y + margin;
  });
}

}  // namespace loopnest::inline ui

// What the model counts, and what it leaves out.
#include "catalog/presets.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

void assumptions_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "assumptions", ui.text("panel.assumptions"));
  const auto point = [&](const std::string& id, const std::string& text) {
    paragraph(ui, column, id + ".name", ui.text(id + ".name"), Tone::plain, font::small_strong);
    paragraph(ui, column, id, text);
    column.y += 8;
  };
  for (const char* id : {"assumptions.energy", "assumptions.reuse", "assumptions.time", "assumptions.omitted"}) {
    point(id, ui.text(id));
  }
  const auto preset = std::ranges::find(arch_presets(), app.state().request.arch, &ArchPreset::arch);
  if (preset != arch_presets().end()) point("assumptions.machine", ui.text(preset->note));
}

}  // namespace loopnest::inline ui

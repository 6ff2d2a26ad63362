#include "ui/parts/constraints.hpp"

namespace loopnest::inline ui {

std::string constraints_text(const Ui& ui, const Named<LevelConstraints>& by_level) {
  std::vector<std::string> parts;
  for (const auto& entry : by_level) {
    const auto add = [&](const char* id, const Named<FixedBound>& list) {
      const auto loops = mapped(list, [&](const auto& fixed) {
        const std::string dim = upper(fixed.first);
        const std::optional<Count> bound = fixed.second.bound;
        return bound ? dim + "\u00a0" + std::to_string(*bound) : ui.text("constraint.all", {{"dim", dim}});
      });
      if (!loops.empty()) parts.push_back(ui.text(id, {{"loop", joined(loops)}, {"level", entry.first}}));
    };
    const auto& [factors, rows, cols, innermost, kept] = entry.second;
    add("constraint.factors", factors);
    add("constraint.rows", rows);
    add("constraint.cols", cols);
    if (!kept.empty())
      parts.push_back(ui.text("constraint.keeps", {{"tensors", joined(kept)}, {"level", entry.first}}));
    if (innermost.empty()) continue;
    parts.push_back(ui.text("constraint.innermost", {{"dims", upper(joined(innermost, " "))}, {"level", entry.first}}));
  }
  return joined(parts, "; ");
}

void locks_banner(Ui& ui, Column& column, App& app, const std::string& id, bool of_network) {
  const auto locks_of = [&](auto& state) -> auto& {
    return of_network ? state.network.constraints : state.request.options.constraints;
  };
  if (locks_of(app.state()).empty()) return;
  const std::string text = ui.text("locks", {{"constraints", constraints_text(ui, locks_of(app.state()))}});
  const bool may_free = !ui.locked && app.state().page != "lessons";
  if (banner(ui, column, id, text, Tone::plain, may_free ? ui.text("locks.clear") : "")) {
    app.edit([&](State& state) { locks_of(state).clear(); });
  }
}

void draw_padlock(Ui& ui, Point at, bool shut, Colour colour) {
  const Box body{at.x - 4.5F, at.y - 1, 9, 7};
  const float top = at.y - (shut ? 6.0F : 7.5F);
  ui.draw.line({{at.x - 2.5F, body.y},
                {at.x - 2.5F, top + 1.5F},
                {at.x - 1, top},
                {at.x + 1, top},
                {at.x + 2.5F, top + 1.5F},
                {at.x + 2.5F, shut ? body.y : top + 3}},
               colour, 1.3F);
  if (shut) return ui.draw.fill(body, colour, 1.5F);
  ui.draw.outline(body, colour, 1.5F, 1.2F);
}

}  // namespace loopnest::inline ui

#include "ui/parts/words.hpp"

namespace loopnest::inline ui {

std::string own_title(const Ui& ui, const State& state) {
  const bool given = state.page == "lessons" && !state.view.practice.homework;
  return ui.text(given ? "builder.given" : "panel.builder");
}

std::string notice_text(const Ui& ui, const Message& notice) {
  return ui.text(notice) + (notice.code.starts_with("chip_field") ? " (" + notice.path + ")" : "");
}

}  // namespace loopnest::inline ui

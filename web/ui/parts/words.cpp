#include "ui/parts/words.hpp"

namespace loopnest {

std::string own_title(const Ui& ui, const State& state) {
  const bool given = state.page == "lessons" && !state.view.practice.homework;
  return ui.text(given ? "builder.given" : "panel.builder");
}

std::string fault_text(const Ui& ui, const State& state, const Message& fault) {
  const bool machine_given = ui.locked || state.view.practice.homework || state.page == "lessons";
  return machine_given && fault.code == "memory_overflow" ? ui.text("builder.overflow", fault.args) : ui.text(fault);
}

}  // namespace loopnest

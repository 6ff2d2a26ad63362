#include "ui/practice/panels.hpp"

namespace loopnest::inline ui {
namespace {

bool may_show_best(const State& state) { return !state.view.practice.homework; }

}  // namespace

std::vector<Panel> practice_panels() {
  return {{"builder", Place::tab, builder_panel, 500, "practice"},
          {"difference", Place::tab, difference_panel, 370, "practice", {true}, may_show_best}};
}

}  // namespace loopnest::inline ui

// Words that depend on where they are said.
#pragma once

#include <string>

#include "app/state.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// "Your mapping", unless a lesson chose it.
std::string own_title(const Ui& ui, const State& state);

// A chip that is refused outside its editor came from a file, so this gives the field's name there too.
std::string notice_text(const Ui& ui, const Message& notice);

}  // namespace loopnest::inline ui

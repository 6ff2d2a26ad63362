// How the page speaks of a mapping that was not found by the search.
#pragma once

#include <string>

#include "app/state.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

// "Your mapping", unless a lesson chose it.
std::string own_title(const Ui& ui, const State& state);

// Where the machine is given, it does not advise changing it.
std::string fault_text(const Ui& ui, const State& state, const Message& fault);

}  // namespace loopnest

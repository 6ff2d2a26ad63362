// English is compiled in. The Chinese texts and fonts lie beside the explorer, and are fetched when they are chosen.
#pragma once

#include "app/app.hpp"
#include "app/texts.hpp"

namespace loopnest::inline ui {

// Turns the texts to the state's language, or else the reader's. Gives false while that is on its way. If it cannot be
// fetched the state turns to English, with a notice, and choosing it again tries again.
bool follow_language(App& app, Texts& texts);

}  // namespace loopnest::inline ui

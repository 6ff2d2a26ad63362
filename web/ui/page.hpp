// Where the panels go, at any size of window.
#pragma once

#include "app/app.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

// The name, the theme, sharing, and the progress of slow work.
void top_bar(Ui& ui, const Box& box, App& app);

void explore_page(Ui& ui, const Box& box, App& app);
void homework_page(Ui& ui, const Box& box, App& app);
void lessons_page(Ui& ui, const Box& box, App& app);

// These panels only, each on a card, in as many rows as the column needs. An unknown id is passed over.
void chosen_panels(Ui& ui, Column& column, App& app, const std::vector<std::string>& ids);

bool is_dark(const View& view, const Host& host);

}  // namespace loopnest

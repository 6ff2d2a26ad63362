// Where the panels go, at any size of window.
#pragma once

#include <functional>

#include "app/app.hpp"
#include "ui/kit/ui.hpp"
#include "ui/panel.hpp"
#include "ui/share_dialog.hpp"

namespace loopnest::inline ui {

// Below this width of window, what would stand side by side is stacked.
inline constexpr float stacking_width = 700;

// The pages, undo, the language, the theme, sharing, and the progress of slow work.
void top_bar(Ui& ui, const Box& box, App& app, ShareDialog& share);
// What an embed has at its foot in place of that: the progress, and a way to the whole explorer.
void embed_bar(Ui& ui, const Box& box, App& app);

void embed_page(Ui& ui, const Box& box, App& app);
// Any page that is a table of panels.
void panel_page(Ui& ui, const Box& box, App& app);
void homework_page(Ui& ui, const Box& box, App& app);
void lessons_page(Ui& ui, const Box& box, App& app);

// Why the last edit was refused or the background work broke off, and which file is still needed.
void edit_notice(Ui& ui, Column& column, App& app);
// That, and the page's own errors and warnings.
void page_notices(Ui& ui, Column& column, App& app);

// These panels only, each on a card, in as many rows as the column needs. An unknown id is passed over.
void chosen_panels(Ui& ui, Column& column, App& app, const std::vector<std::string>& ids);

bool is_dark(const View& view, const Host& host);

// Runs `body`, which draws the panel from the top of the column, and adds the menu if the panel has something to save.
void with_export_menu(Ui& ui, Column top, App& app, const Panel& panel, const std::function<void()>& body);

}  // namespace loopnest::inline ui

#include "ui/panel.hpp"

#include <algorithm>

#include "app/pages.hpp"
#include "base/lists.hpp"
#include "ui/page_folders.hpp"

namespace loopnest::inline ui {

const std::vector<Panel>& panels(std::string_view page) {
  static const std::vector<Panel> explore = explore_panels();
  static const auto others = mapped(folder_panels, [](const auto& folder) { return folder.second(); });
  const std::size_t at = index_of(folder_panels, page, [](const auto& folder) { return folder.first; });
  return at < others.size() ? others[at] : explore;
}

const Panel* find_panel(const std::string& id) {
  const Panel* found = nullptr;
  for (const std::string_view page : page_names()) {
    for (const Panel& panel : panels(page)) {
      if (panel.id != id || panel.place == Place::notice) continue;
      // A page that borrows a panel may show it only at times.
      if (found == nullptr || (found->applies != nullptr && panel.applies == nullptr)) found = &panel;
    }
  }
  return found;
}

}  // namespace loopnest::inline ui

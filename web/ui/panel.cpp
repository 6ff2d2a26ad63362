#include "ui/panel.hpp"

#include <algorithm>

#include "app/pages.hpp"

namespace loopnest::inline ui {

const std::vector<Panel>& panels(std::string_view page) {
  struct Listed {
    std::string_view page;
    std::vector<Panel> panels;
  };
  static const std::vector<Listed> all{{"explore", explore_panels()},
                                       {"hardware", hardware_panels()},
                                       {"network", network_panels()},
                                       {"npu", npu_panels()},
                                       {"transform", transform_panels()}};
  const auto own = std::ranges::find(all, page, &Listed::page);
  return (own == all.end() ? all.front() : *own).panels;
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

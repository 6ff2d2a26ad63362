// What a panel's corner saves, read back.
#pragma once

#include <string>
#include <vector>

#include "formats/csv.hpp"
#include "ui/headless.hpp"

namespace loopnest {

inline std::string saved_file(Page& page, const std::string& panel, const std::string& format) {
  page.act("export." + panel);
  page.act("export." + format);
  return page.host.saved["loopnest-" + panel + "." + format];
}

struct SavedTable {
  std::vector<std::string> names;
  std::vector<std::vector<std::string>> rows;

  SavedTable(Page& page, const std::string& panel) {
    const std::string csv = saved_file(page, panel, "csv");
    REQUIRE_MESSAGE(!csv.empty(), panel);
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (const char letter : without_byte_order_mark(csv)) {
      if (letter == '"') {
        quoted = !quoted;
      } else if (letter == ',' && !quoted) {
        cells.emplace_back();
      } else if (letter == '\n' && !quoted) {
        (names.empty() ? names : rows.emplace_back()) = std::exchange(cells, {""});
      } else if (letter != '\r') {
        cells.back() += letter;
      }
    }
  }

  [[nodiscard]] const std::string& text(std::size_t row, const std::string& name) const {
    return rows.at(row).at(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
  }
  [[nodiscard]] double number(std::size_t row, const std::string& name) const { return std::stod(text(row, name)); }

  // Over the rows whose first cell is this, or over all.
  [[nodiscard]] double sum(const std::string& name, const std::string& first = {}) const {
    double total = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if ((first.empty() || rows[row].front() == first) && !text(row, name).empty()) total += number(row, name);
    }
    return total;
  }
};

inline void show_state(Page& page, const std::string& json) {
  REQUIRE(page.explorer->set_state(json) == "");
  page.settle();
}

inline bool holds(const std::string& text, const std::string& words) { return text.find(words) != std::string::npos; }

}  // namespace loopnest

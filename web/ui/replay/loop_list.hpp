// A nest in little room: one loop a line, each with a remark.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {

struct Remark {
  std::string text;
  std::optional<Colour> wash;  // behind the line
  float progress = 0;          // from 0 to 1, drawn under it
};

// A loop's element is "<id>.loop.<position>".
void loop_list(Ui& ui, Column& column, const std::string& id, const Subject& subject,
               const std::function<Remark(std::size_t)>& remark_on);

}  // namespace loopnest::inline ui

// The parts of a table. Each table lays out its own columns.
#pragma once

#include <initializer_list>
#include <string>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

struct ColumnTitle {
  Box place;  // only its x and width count; a column with no width is left out
  std::string text;
  Align align = Align::left;
};

// In this row, over a rule.
void table_head(Ui& ui, const Box& row, std::initializer_list<ColumnTitle> titles);
// Behind a row that is chosen or pointed at.
void row_wash(Ui& ui, const Box& row, bool selected, bool pointed);

// A figure, and a bar for it.
void value_bar(Ui& ui, Box box, const std::string& value, double fraction, Colour colour);
// "conv2 ×3". The name is cut short before the count is.
void counted_name(Ui& ui, Box box, const std::string& name, Count count, Colour ink);

}  // namespace loopnest::inline ui

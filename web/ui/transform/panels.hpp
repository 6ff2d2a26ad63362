// The panels of the Transform page, and what they share.
#pragma once

#include <vector>

#include "transform/request.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

DrawPanel transform_headline_panel, transform_notices_panel, transform_examples_panel, transform_apply_panel,
    transform_steps_panel, transform_source_panel, transform_tree_panel, transform_code_panel, space_panel,
    dependences_panel;
MakeTable space_table, dependences_table;

// Its sentence, with the sizes at which it happens.
std::string violation_text(const Ui& ui, const Violation& violation, const TransformResult& result);

bool in_source(const Message& error);

// Lines of C, or of isl's text. The names in `lit` stand out. The element's value is the whole text, also where that is
// too long to be drawn.
void listing(Ui& ui, Column& column, const std::string& id, const std::string& text,
             const std::vector<std::string>& lit);

}  // namespace loopnest::inline ui

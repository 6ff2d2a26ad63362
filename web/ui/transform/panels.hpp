// The panels of the Transform page.
#pragma once

#include <string>

#include "transform/request.hpp"
#include "ui/panel.hpp"

namespace loopnest::inline ui {

DrawPanel transform_headline_panel, transform_notices_panel, transform_examples_panel, transform_apply_panel,
    transform_steps_panel, transform_source_panel, transform_tree_panel, transform_code_panel, space_panel,
    dependences_panel;
MakeTable space_table, dependences_table;

// Its sentence, with the sizes at which it happens.
std::string violation_text(const Ui& ui, const Violation& violation, const TransformResult& result);

bool in_source(const Message& error);

}  // namespace loopnest::inline ui

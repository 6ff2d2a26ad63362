// The panels of the Transform page.
#pragma once

#include <string>

#include "transform/request.hpp"
#include "ui/panel.hpp"

namespace loopnest {

void transform_headline_panel(Ui& ui, Column& column, App& app);
void transform_notices_panel(Ui& ui, Column& column, App& app);
void transform_examples_panel(Ui& ui, Column& column, App& app);
void transform_apply_panel(Ui& ui, Column& column, App& app);
void transform_steps_panel(Ui& ui, Column& column, App& app);
void transform_source_panel(Ui& ui, Column& column, App& app);
void transform_tree_panel(Ui& ui, Column& column, App& app);
void transform_code_panel(Ui& ui, Column& column, App& app);

// Its sentence, with the sizes at which it happens.
std::string violation_text(const Ui& ui, const Violation& violation, const TransformResult& result);

bool in_source(const Message& error);

}  // namespace loopnest

// Fields for the machine's figures that may be left blank.
#pragma once

#include "app/app.hpp"
#include "ui/kit/fields.hpp"

namespace loopnest::inline ui {

// A text field that shows, while it is blank, what then holds.
void optional_field(Ui& ui, const Box& box, const Input& field, const std::string& otherwise, const Accept& accept);

// The words a cycle that each copy of a level can serve.
void bandwidth_field(Ui& ui, App& app, const Box& box, const std::string& id, LevelId level);

}  // namespace loopnest::inline ui

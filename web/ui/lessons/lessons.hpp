// The parts of the Lessons page.
#pragma once

#include <vector>

#include "app/lessons/shelf.hpp"
#include "app/lessons/tutor.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

// Larger than the panels' text, since it is read and not scanned.
inline constexpr Font prose_font{Face::sans, 15};

void lesson_list(Ui& ui, const Box& box, App& app, const std::vector<ShelvedLesson>& shelf);

// Names the file, the field and the cure. It gives the element "lesson.error.<id>".
void file_problem(Ui& ui, Column& column, const std::string& id, const std::string& path, const Message& error);

// One paragraph a line, "<id>.<n>". Lines in backticks are set as code.
void prose(Ui& ui, Column& column, const std::string& id, const std::string& text);

// A disc with a tick or a cross.
void verdict_mark(Ui& ui, Point at, bool good);

// The question and its options and, once one is chosen, the verdict and the explanation.
void prediction_view(Ui& ui, Column& column, App& app, Tutor& tutor, const LessonStep& step);

// Where the student stands against each goal.
void goals_view(Ui& ui, Column& column, Tutor& tutor, const Challenge& challenge, const Attempt& attempt);
// Hints, one at a time on request, or the closing words once the challenge is met.
void coaching_view(Ui& ui, Column& column, App& app, Tutor& tutor, const LessonStep& step, bool passed);

}  // namespace loopnest::inline ui

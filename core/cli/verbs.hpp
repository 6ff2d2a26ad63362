// What each verb of the command line does. They print to the standard output, and throw Error on bad input.
#pragma once

#include "cli/flags.hpp"

namespace loopnest {

void search_verb(const Flags& flags);
void evaluate_verb(const Flags& flags);
void compare_verb(const Flags& flags);
void pareto_verb(const Flags& flags);
void grade_verb(const Flags& flags);
// The examples and the machines that have a name.
void list_verb();
// One of the lecture's three demonstrations, or all of them for 0.
void demo_verb(int number, unsigned threads);

}  // namespace loopnest

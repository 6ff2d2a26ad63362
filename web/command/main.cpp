// The `loopnest` command: the core's verbs, and `check`, which reads a lesson as the page does.
#include "cli/verbs.hpp"
#include "command/check_verb.hpp"

int main(int argc, char** argv) { return loopnest::command_main(argc, argv, loopnest::check_verb); }

// The `loopnest` command: the core's verbs, and what reads a lesson or a saved state as the page does.
#include "app/saved/saved_state.hpp"
#include "cli/verbs.hpp"
#include "command/check_verb.hpp"

int main(int argc, char** argv) {
  return loopnest::command_main(argc, argv, loopnest::check_verb, loopnest::page_request);
}

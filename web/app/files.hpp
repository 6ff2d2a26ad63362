// What the user drops, pastes or chooses: a saved state, a link, or a file that describes a network or a machine.
#pragma once

#include <string>
#include <vector>

namespace loopnest::inline app {

class App;
struct View;

struct File {
  std::string name;  // empty for pasted text
  std::string bytes;
  bool outlined = false;  // an ONNX model, whose bytes here are what outline_result (api/local_input.hpp) gave
};

// All of them open, or none does and the first reason becomes the page's notice. Several files make one network.
void open_files(App& app, const std::vector<File>& files);

// Throws Error in a locked embed. Homework refuses only a machine, since a network leaves its problem alone.
void require_unlocked(const View& view, bool for_machine);

}  // namespace loopnest::inline app

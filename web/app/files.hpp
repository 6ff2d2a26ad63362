// What the user drops, pastes or chooses: a saved state, a link, or a file that describes a network or a machine.
#pragma once

#include <string>
#include <vector>

namespace loopnest::inline app {

class App;

struct File {
  std::string name;  // empty for pasted text
  std::string bytes;
  bool outlined = false;  // an ONNX model, whose bytes here are what outline_result (api/local_input.hpp) gave
};

// All of them open, or none does and the first reason becomes the page's notice. Several files make one network.
void open_files(App& app, const std::vector<File>& files);

}  // namespace loopnest::inline app

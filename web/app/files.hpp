// What the user drops, pastes or chooses: a saved state, a link, or a file that describes a network.
#pragma once

#include <string>
#include <vector>

namespace loopnest {

class App;

struct File {
  std::string name;  // empty for pasted text
  std::string bytes;
};

// A file that is refused changes nothing and does not stop the others; the first reason becomes the page's notice.
void open_files(App& app, const std::vector<File>& files);

}  // namespace loopnest

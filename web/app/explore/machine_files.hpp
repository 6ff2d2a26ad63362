// Another tool's machine, and the layers and mapping that come with it. A worker reads the files, and the State changes
// only if it can.
#pragma once

#include <memory>
#include <vector>

#include "app/files.hpp"
#include "formats/machine.hpp"

namespace loopnest::inline app {

class App;

struct MachineFiles {
  std::shared_ptr<MachineRequest> reading;
  // What the reader said of the last machine. It holds for as long as the State has that one.
  std::vector<Message> notes;
  Arch noted;
};

// Throws Error.
void offer_machine_files(App& app, const std::vector<File>& offered);

// Once a frame, on any page: takes up the machine that has been read, or shows why it could not be.
void follow_machine_files(App& app);

}  // namespace loopnest::inline app

// Hands ImGui quick keys one at a time.
//
// Left alone, it takes all that it can in a frame: a key together with the release of its Shift or Ctrl, which the key
// then lacks, or a Tab straight after the Enter that opens a menu, before the menu's controls exist.
#pragma once

namespace loopnest::inline platform {

class KeyPacer {
 public:
  // In place of ImGui::NewFrame(). What has to wait stays in ImGui's queue.
  void new_frame();

 private:
  int settling_ = 0;  // frames until the page has caught up with the last key
};

}  // namespace loopnest::inline platform

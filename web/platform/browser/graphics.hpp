// Draws ImGui's frames with WebGL, and lets ImGui carry on where there is none or the context is lost.
#pragma once

#include <cstdint>
#include <string>

namespace loopnest::inline platform {

class Graphics {
 public:
  // Gives false if the browser has no WebGL 2. Call it again once a lost context is restored.
  bool start(const std::string& canvas_selector);
  void stop();

  void begin_frame() const;
  // Leaves the canvas alone if the frame looks like the last, as most do while a pointer moves or a layout settles.
  void draw();

 private:
  std::uintptr_t context_ = 0;
  bool running_ = false;
  std::string drawn_;  // all that decided the last picture
};

}  // namespace loopnest::inline platform

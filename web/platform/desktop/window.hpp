// A GLFW window that ImGui draws in. Sizes are CSS pixels, as in the browser, whatever the monitor's scale.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "platform/context.hpp"

struct GLFWwindow;

namespace loopnest::inline platform {

class DesktopWindow {
 public:
  // Throws std::runtime_error, with the cure, where there is no display or no OpenGL.
  DesktopWindow();
  DesktopWindow(const DesktopWindow&) = delete;
  DesktopWindow(DesktopWindow&&) = delete;
  DesktopWindow& operator=(const DesktopWindow&) = delete;
  DesktopWindow& operator=(DesktopWindow&&) = delete;
  ~DesktopWindow();

  void set_title(const std::string& title);

  // The paths of the files that were dropped on the window since the last call.
  std::vector<std::string> take_dropped() { return std::exchange(dropped_, {}); }

  // Draws until the window is closed, and sleeps while nothing happens. `frame` says whether something still moves.
  void run(const std::function<bool()>& frame);

  // Ends the sleep, from any thread.
  static void wake();

 private:
  Context context_;
  GLFWwindow* window_ = nullptr;
  std::vector<std::string> dropped_;
};

}  // namespace loopnest::inline platform

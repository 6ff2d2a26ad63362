// The GLFW window that ImGui draws in: the page's canvas, or a window on the desktop. ImGui's sizes are CSS pixels,
// whatever the screen's scale.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "base/immovable.hpp"

struct GLFWwindow;
struct ImFontLoader;

namespace loopnest::inline platform {

class MainWindow : Immovable {
 public:
  // The loader draws the characters that the page's fonts lack.
  explicit MainWindow(ImFontLoader* fallback = nullptr);
  ~MainWindow();

  // Starts GLFW. Until then frames are laid out, which is all that a page without WebGL needs, but not drawn.
  // Throws std::runtime_error, with the cure, where there is no display or no OpenGL.
  void open();
  [[nodiscard]] GLFWwindow* handle() const { return window_; }

  // For a canvas, whose size the page decides: in device pixels, and how many of them make a CSS pixel.
  void resize(int width, int height, float pixel_ratio);
  // Starts or stops the renderer. ImGui carries on without one while a WebGL context is lost.
  void set_drawing(bool drawing);

  // These go before ImGui::NewFrame() and after ImGui::Render().
  void begin_frame();
  void draw() const;

  // The paths of the files that were dropped on the window since the last call.
  std::vector<std::string> take_dropped() { return std::exchange(dropped_, {}); }

 private:
  [[nodiscard]] float coordinate_scale() const;

  GLFWwindow* window_ = nullptr;
  bool drawing_ = false;
  float pixel_ratio_ = 1;
  std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
  std::vector<std::string> dropped_;
};

// Whether ImGui has input left to handle. It takes a press and its release in separate frames.
bool input_waiting();

}  // namespace loopnest::inline platform

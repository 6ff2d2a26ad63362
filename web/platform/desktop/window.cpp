#include "platform/desktop/window.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <stdexcept>

#include "platform/desktop/key_pacer.hpp"

namespace loopnest::inline platform {
namespace {

// ImGui needs a few frames to settle a layout or show a pop-up.
constexpr int frames_after_change = 3;

[[noreturn]] void give_up(const std::string& problem, const std::string& cure) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string text = problem + (cause != nullptr ? std::string(" (") + cause + ")" : "") + ". " + cure;
  glfwTerminate();
  throw std::runtime_error(text);
}

// Window coordinates to a CSS pixel: 1 on macOS and Wayland, and the monitor's scale on X11 and Windows.
float coordinate_scale(GLFWwindow* window) {
  float content_scale = 1;
  int width = 0;
  int pixels = 0;
  glfwGetWindowContentScale(window, &content_scale, nullptr);
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return width > 0 && pixels > 0 ? content_scale * static_cast<float>(width) / static_cast<float>(pixels) : 1;
}

void begin_frame(GLFWwindow* window, KeyPacer& keys) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  const float scale = coordinate_scale(window);
  io.DisplaySize = {io.DisplaySize.x / scale, io.DisplaySize.y / scale};
  io.DisplayFramebufferScale = {io.DisplayFramebufferScale.x * scale, io.DisplayFramebufferScale.y * scale};
  keys.new_frame();
}

}  // namespace

DesktopWindow::DesktopWindow() {
  if (glfwInit() != GLFW_TRUE) {
    give_up("there is no display to open a window on", "Start it from a desktop, or use the command `loopnest`.");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  int width = 1440;
  int height = 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  }
  window_ = glfwCreateWindow(std::min(width, 1440), std::min(height, 900), "loopnest", nullptr, nullptr);
  if (window_ == nullptr) give_up("this display has no OpenGL 3.2", "Install its driver, or use the web page.");
  glfwSetWindowSizeLimits(window_, 360, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);

  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init("#version 150");
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    const double scale = coordinate_scale(window);
    ImGui_ImplGlfw_CursorPosCallback(window, x / scale, y / scale);
  });
  glfwSetWindowUserPointer(window_, this);
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window))->dropped_.assign(paths, paths + count);
  });
}

DesktopWindow::~DesktopWindow() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  glfwTerminate();
}

void DesktopWindow::set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

void DesktopWindow::run(const std::function<bool()>& frame) {
  KeyPacer keys;
  int owed = frames_after_change;
  while (glfwWindowShouldClose(window_) == GLFW_FALSE) {
    if (owed > 0) {
      glfwPollEvents();
    } else {
      glfwWaitEvents();
      owed = frames_after_change;
    }
    const bool had_input = input_waiting();
    begin_frame(window_, keys);
    const bool moving = frame();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
    owed = moving || had_input ? frames_after_change : owed - 1;
  }
}

void DesktopWindow::wake() { glfwPostEmptyEvent(); }

}  // namespace loopnest::inline platform

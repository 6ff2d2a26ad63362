#include "platform/window.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>
#include <stdexcept>

namespace loopnest::inline platform {
namespace {

#ifdef __EMSCRIPTEN__
constexpr bool in_browser = true;
#else
constexpr bool in_browser = false;
#endif

constexpr int usual_width = 1440;
constexpr int usual_height = 900;

[[noreturn]] void give_up(const std::string& problem, const std::string& cure) {
  const char* cause = nullptr;
  if constexpr (!in_browser) glfwGetError(&cause);
  const std::string text = problem + (cause != nullptr ? std::string(" (") + cause + ")" : "") + ". " + cure;
  glfwTerminate();
  throw std::runtime_error(text);
}

GLFWwindow* create_window() {
  // The page has made the canvas's context already, and gives it a size with each frame.
  if constexpr (in_browser) return glfwCreateWindow(1, 1, "loopnest", nullptr, nullptr);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  int width = usual_width;
  int height = usual_height;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  }
  return glfwCreateWindow(std::min(width, usual_width), std::min(height, usual_height), "loopnest", nullptr, nullptr);
}

MainWindow& owner_of(GLFWwindow* window) { return *static_cast<MainWindow*>(glfwGetWindowUserPointer(window)); }

}  // namespace

MainWindow::MainWindow(ImFontLoader* fallback) {
  ImGuiIO& io = ImGui::GetIO(ImGui::CreateContext());
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  // A blinking cursor would need frames while nothing happens.
  io.ConfigInputTextCursorBlink = false;
  io.Fonts->UserData = fallback;
  io.DisplaySize = {usual_width, usual_height};
}

MainWindow::~MainWindow() {
  if (window_ != nullptr) {
    set_drawing(false);
    ImGui_ImplGlfw_Shutdown();
    glfwTerminate();
  }
  ImGui::DestroyContext();
}

void MainWindow::open() {
  if (glfwInit() != GLFW_TRUE) {
    give_up("there is no display to open a window on", "Start it from a desktop, or use the command `loopnest`.");
  }
  window_ = create_window();
  if (window_ == nullptr) give_up("this display has no OpenGL 3.2", "Install its driver, or use the web page.");
  glfwSetWindowSizeLimits(window_, 360, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  ImGui_ImplGlfw_InitForOpenGL(window_, true);

  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    const double scale = owner_of(window).coordinate_scale();
    ImGui_ImplGlfw_CursorPosCallback(window, x / scale, y / scale);
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    owner_of(window).dropped_.assign(paths, paths + count);
  });
  if constexpr (in_browser) {
    // Emscripten's GLFW has no cursor shapes.
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    // While it thinks the pointer outside, ImGui asks where it is in every frame, and would hear where it last was.
    ImGui_ImplGlfw_CursorEnterCallback(window_, GLFW_TRUE);
    ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  }
}

void MainWindow::resize(int width, int height, float pixel_ratio) {
  glfwSetWindowSize(window_, width, height);
  pixel_ratio_ = pixel_ratio;
}

// Stopping marks the font texture destroyed, so that ImGui asks the next renderer to create it.
void MainWindow::set_drawing(bool drawing) {
  if (drawing == drawing_) return;
  if (drawing_) ImGui_ImplOpenGL3_Shutdown();
  drawing_ = drawing && ImGui_ImplOpenGL3_Init(in_browser ? "#version 300 es" : "#version 150");
}

void MainWindow::begin_frame() {
  ImGuiIO& io = ImGui::GetIO();
  // Without this promise ImGui would want every glyph baked in advance, also when nothing is drawn.
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  if (drawing_) ImGui_ImplOpenGL3_NewFrame();
  if (window_ != nullptr) {
    ImGui_ImplGlfw_NewFrame();
    const float scale = coordinate_scale();
    // ImGui truncates size × scale to get the viewport, which must not lose a pixel.
    io.DisplaySize = {(io.DisplaySize.x + 0.01F) / scale, (io.DisplaySize.y + 0.01F) / scale};
    io.DisplayFramebufferScale = {io.DisplayFramebufferScale.x * scale, io.DisplayFramebufferScale.y * scale};
  }
  const auto before = std::exchange(last_frame_, std::chrono::steady_clock::now());
  io.DeltaTime = std::max(std::chrono::duration<float>(last_frame_ - before).count(), 1e-4F);
}

void MainWindow::draw() const {
  if (!drawing_) return;
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

// Window coordinates to a CSS pixel: 1 on macOS and Wayland, and the screen's scale on X11, Windows and a canvas.
float MainWindow::coordinate_scale() const {
  if constexpr (in_browser) return pixel_ratio_;
  float content_scale = 1;
  int width = 0;
  int pixels = 0;
  glfwGetWindowContentScale(window_, &content_scale, nullptr);
  glfwGetWindowSize(window_, &width, nullptr);
  glfwGetFramebufferSize(window_, &pixels, nullptr);
  return width > 0 && pixels > 0 ? content_scale * static_cast<float>(width) / static_cast<float>(pixels) : 1;
}

bool input_waiting() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

}  // namespace loopnest::inline platform

// The ImGui context, set up alike in the browser and on the desktop.
#pragma once

struct ImFontLoader;

namespace loopnest::inline platform {

class Context {
 public:
  // The loader draws the characters that the page's fonts lack.
  explicit Context(ImFontLoader* fallback = nullptr);
  Context(const Context&) = delete;
  Context(Context&&) = delete;
  Context& operator=(const Context&) = delete;
  Context& operator=(Context&&) = delete;
  ~Context();
};

// Whether ImGui has input left to handle. It takes a press and its release in separate frames.
bool input_waiting();

}  // namespace loopnest::inline platform

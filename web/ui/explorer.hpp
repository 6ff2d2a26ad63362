// The whole explorer, as a platform sees it. The platform owns the ImGui context, its back ends and the frame loop.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "app/files.hpp"
#include "app/host.hpp"
#include "base/immovable.hpp"
#include "ui/element.hpp"

namespace loopnest::inline ui {

class Ui;

class Explorer : Immovable {
 public:
  // Loads the fonts into the current ImGui context.
  explicit Explorer(Host& host);
  ~Explorer();

  // Call between ImGui::NewFrame and ImGui::Render, with ImGui's display size in CSS pixels. Needs no WebGL.
  // `overlay` draws what is the platform's own over the page.
  void frame(const std::function<void(Ui&, const Box&)>& overlay = {});
  // The height at which nothing of the last frame would scroll. It depends on the display's width, not on its height.
  [[nodiscard]] float content_height() const;
  // Whether something moves, so that frames are needed although no input or reply arrives.
  [[nodiscard]] bool animating() const;

  // Of the last frame, in reading order. There are none until the reader's language has arrived.
  [[nodiscard]] const std::vector<Element>& elements() const;
  void act(Action action);

  // These give "" or, for what cannot be read, the error as JSON. The state then stays, and the page shows a message.
  std::string open_link(std::string_view fragment);
  std::string set_state(std::string_view json);
  // For Back and Forward: turns to the place in this link, and keeps the work done since it was left.
  void return_to(std::string_view fragment);
  // The same for what was dropped, pasted or chosen. A network's file is read later, in the background.
  std::string open_files(const std::vector<File>& files);
  [[nodiscard]] std::string state() const;

  [[nodiscard]] bool dark() const;
  // The text with this id in the current language, for what the platform shows in HTML.
  [[nodiscard]] std::string text(std::string_view id) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace loopnest::inline ui

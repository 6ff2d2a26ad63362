#include "platform/desktop/file_prompt.hpp"

#include <imgui.h>

#include <filesystem>
#include <utility>

#include "platform/desktop/files.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/widgets.hpp"

namespace loopnest::inline platform {
namespace {

constexpr float prompt_width = 600;

std::string folder_of(const std::string& path) {
  return std::filesystem::absolute(path).lexically_normal().parent_path().string();
}

}  // namespace

void FilePrompt::ask(std::string path) {
  path_ = std::move(path);
  error_.reset();
  exists_ = false;
  due_ = true;
}

void FilePrompt::save(const std::string& name, std::string bytes) {
  unsaved_ = std::move(bytes);
  ask((std::filesystem::absolute(folder_) / name).lexically_normal().string());
}

void FilePrompt::open() {
  unsaved_.reset();
  ask((std::filesystem::absolute(folder_) / "").lexically_normal().string());
}

void FilePrompt::open(const std::string& path) {
  unsaved_.reset();
  ask(path);
  due_ = !read();
}

std::vector<File> FilePrompt::take_opened() { return std::exchange(opened_, {}); }

bool FilePrompt::write(bool replace) {
  std::error_code unknown;
  exists_ = !replace && std::filesystem::is_regular_file(path_, unknown);
  if (exists_) return false;
  if (!write_file(path_, *unsaved_)) {
    error_ = message("file_unwritable", "Cannot write {path}. Choose a folder that exists and that you may write in.",
                     {{"path", path_}});
    return false;
  }
  folder_ = folder_of(path_);
  return true;
}

bool FilePrompt::read() {
  std::optional<File> file = read_file(path_);
  if (!file) {
    error_ = message("file_unreadable", "Cannot read {path}. Give the path of a saved scenario or a network's file.",
                     {{"path", path_}});
    return false;
  }
  opened_.push_back(std::move(*file));
  folder_ = folder_of(path_);
  return true;
}

void FilePrompt::draw(Ui& ui, const Box& display) {
  if (std::exchange(due_, false)) {
    if (!ui.popup_open("file")) ui.toggle_popup("file");
    ui.act({"file.path", Action::Kind::focus});
  }
  const Box anchor{(display.width - prompt_width) / 2, display.height / 4};
  ui.popup("file", ui.text("file.path"), anchor, prompt_width, [&](Column& area) {
    Column column{area.x + 10, area.y + 6, area.width - 20};
    contents(ui, column);
    area.y = column.y + 10;
  });
}

void FilePrompt::contents(Ui& ui, Column& column) {
  const std::string verb = unsaved_ ? "file.save" : "file.open";
  heading(ui, column, "file", ui.text(verb));
  // Leaving the field enters its text too, but must not save.
  const bool entered = ui.typing.field == "file.path" &&
                       (ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false));
  text_field(ui, column.take(control_height, 8), {"file.path", ui.text("file.path"), path_},
             [&](const std::string& typed) {
               if (typed != path_) {
                 path_ = typed;
                 error_.reset();
                 exists_ = false;
               }
               return std::nullopt;
             });
  if (error_) paragraph(ui, column, "file.error", ui.text(*error_), Tone::danger);
  if (exists_) say(ui, column, "file.exists", {}, Tone::warning);
  column.y += 6;

  Box row = column.take(control_height);
  const std::string action = ui.text(exists_ ? "file.replace" : verb + ".action");
  const std::string cancel = ui.text("file.cancel");
  const Box cancel_box = cut_right(row, button_width(cancel), control_gap);
  const bool pressed = primary_button(ui, cut_right(row, button_width(action) + 12), {"file.action", action});
  const bool cancelled = button(ui, cancel_box, {"file.cancel", cancel});
  // Only the button replaces a file, so that a second Enter destroys nothing.
  const bool done = (pressed || entered) && (unsaved_ ? write(pressed && exists_) : read());
  if (done || cancelled) ui.close_popup();
}

}  // namespace loopnest::inline platform

// The explorer for page.mjs. loopnest-ui.d.mts gives the types.
#include <emscripten/bind.h>
#include <emscripten/val.h>
#include <imgui.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/host.hpp"
#include "base/lists.hpp"
#include "platform/browser/system_font.hpp"
#include "platform/window.hpp"
#include "ui/explorer.hpp"

namespace loopnest::inline platform {
namespace {

// Each call goes to an object that page.mjs provides.
class BrowserHost final : public Host {
 public:
  explicit BrowserHost(emscripten::val script) : script_(std::move(script)) {}

  Ticket submit(std::string request, int priority) override {
    return script_.call<Ticket>("submit", request, priority);
  }
  void cancel(Ticket ticket) override {
    script_.call<void>("cancel", ticket);
    std::erase_if(replies_, [ticket](const Reply& reply) { return reply.ticket == ticket; });
  }
  std::vector<Reply> take_replies() override { return std::exchange(replies_, {}); }

  void leave_link() override { script_.call<void>("leaveLink"); }
  void show_link(const std::string& fragment) override { script_.call<void>("showLink", fragment); }
  [[nodiscard]] std::string link_to(const std::string& fragment) const override {
    return script_.call<std::string>("linkTo", fragment);
  }
  void open_page(const std::string& fragment) override { script_.call<void>("openPage", fragment); }
  void copy_text(const std::string& text) override { script_.call<void>("copyText", text); }
  [[nodiscard]] bool prefers_dark() const override { return script_.call<bool>("prefersDark"); }
  [[nodiscard]] std::string language() const override { return script_.call<std::string>("language"); }

  [[nodiscard]] std::string stored(const std::string& name) const override {
    return script_.call<std::string>("stored", name);
  }
  void store(const std::string& name, const std::string& text) override { script_.call<void>("store", name, text); }

  Ticket fetch(const std::string& path) override { return script_.call<Ticket>("fetch", path); }
  void save_file(const std::string& name, const std::string& bytes) override {
    script_.call<void>("saveFile", name, emscripten::typed_memory_view(bytes.size(), bytes.data()));
  }
  void save_picture(const std::string& name, const Pixels& pixels) override {
    script_.call<void>("savePicture", name, pixels.width,
                       emscripten::typed_memory_view(pixels.bytes.size(), pixels.bytes.data()));
  }
  void choose_file() override { script_.call<void>("chooseFile"); }

  void receive(Reply reply) { add_reply(replies_, std::move(reply)); }

 private:
  emscripten::val script_;
  std::vector<Reply> replies_;
};

using emscripten::val;

// In the order of their enumerations.
constexpr std::array<std::string_view, 13> role_names{"group",  "heading", "text",     "status", "alert",
                                                      "image",  "button",  "tab",      "option", "checkbox",
                                                      "slider", "field",   "text_area"};
constexpr std::array<std::string_view, 8> action_names{"press", "set_text", "increase", "decrease",
                                                       "focus", "scroll",   "next",     "previous"};

// All that decides the picture, but for the textures.
std::string picture_bytes(const ImDrawData& frame) {
  std::string bytes;
  const auto append = [&](const auto* items, int count) {
    bytes.append(reinterpret_cast<const char*>(items), sizeof(*items) * static_cast<std::size_t>(count));
  };
  append(&frame.DisplaySize, 1);
  append(&frame.FramebufferScale, 1);
  for (const ImDrawList* list : frame.CmdLists) {
    append(list->VtxBuffer.Data, list->VtxBuffer.Size);
    append(list->IdxBuffer.Data, list->IdxBuffer.Size);
    append(list->CmdBuffer.Data, list->CmdBuffer.Size);
  }
  return bytes;
}

bool texture_changed(const ImTextureData* texture) { return texture->Status != ImTextureStatus_OK; }

class Page {
 public:
  explicit Page(val host) : host_(std::move(host)), explorer_(host_) {}

  void open_window() { window_.open(); }
  void resize(int width, int height, float pixel_ratio) { window_.resize(width, height, pixel_ratio); }
  void set_drawing(bool drawing) { window_.set_drawing(drawing); }

  void frame() {
    window_.begin_frame();
    ImGui::NewFrame();
    explorer_.frame();
    ImGui::Render();
    if (window_.handle() == nullptr) return;
    // A canvas keeps its picture, and most frames look like the last while a pointer moves or a layout settles.
    const ImDrawData& frame = *ImGui::GetDrawData();
    const std::string last = std::exchange(picture_, picture_bytes(frame));
    if (picture_ != last || std::ranges::any_of(*frame.Textures, texture_changed)) window_.draw();
  }

  [[nodiscard]] bool busy() const { return explorer_.animating() || input_waiting(); }

  val changed_elements() {
    if (mirrored_ == explorer_.elements()) return val::null();
    mirrored_ = explorer_.elements();
    return val::array(mirrored_);
  }

  void reply(Ticket ticket, bool done, double progress, std::string json) {
    host_.receive({ticket, done, progress, std::move(json)});
  }
  void act(std::string id, const std::string& kind, std::string text) {
    explorer_.act({std::move(id), static_cast<Action::Kind>(index_of(action_names, kind)), std::move(text)});
  }

  std::string open_link(const std::string& fragment) { return explorer_.open_link(fragment); }
  void return_to(const std::string& fragment) { explorer_.return_to(fragment); }
  std::string set_state(const std::string& json) { return explorer_.set_state(json); }
  void open_files(const val& files) { explorer_.open_files(emscripten::vecFromJSArray<File>(files)); }
  [[nodiscard]] std::string state() const { return explorer_.state(); }
  [[nodiscard]] float content_height() const { return explorer_.content_height(); }
  [[nodiscard]] bool dark() const { return explorer_.dark(); }
  [[nodiscard]] std::string text(const std::string& id) const { return explorer_.text(id); }

 private:
  MainWindow window_{system_font_loader()};
  BrowserHost host_;
  Explorer explorer_;
  std::vector<Element> mirrored_;
  std::string picture_;
};

std::string role_name(const Element& element) {
  return std::string(role_names.at(static_cast<std::size_t>(element.role)));
}

// Embind wants a setter, though elements only ever go to JavaScript.
void ignore_role(Element& /*element*/, const std::string& /*name*/) {}

}  // namespace

EMSCRIPTEN_BINDINGS(ui) {
  emscripten::value_object<Box>("Box")
      .field("x", &Box::x)
      .field("y", &Box::y)
      .field("width", &Box::width)
      .field("height", &Box::height);
  emscripten::value_object<Element>("Element")
      .field("id", &Element::id)
      .field("parent", &Element::parent)
      .field("role", &role_name, &ignore_role)
      .field("label", &Element::label)
      .field("value", &Element::value)
      .field("box", &Element::box)
      .field("visible", &Element::visible)
      .field("selected", &Element::selected)
      .field("focused", &Element::focused)
      .field("disabled", &Element::disabled)
      .field("invalid", &Element::invalid)
      .field("hint", &Element::hint)
      .field("repeats", &Element::repeats)
      .field("keypad", &Element::keypad)
      .field("caret", &Element::caret);
  emscripten::value_object<File>("File")
      .field("name", &File::name)
      .field("bytes", &File::bytes)
      .field("outlined", &File::outlined);
  emscripten::class_<Page>("Page")
      .constructor<val>()
      .function("openWindow", &Page::open_window)
      .function("resize", &Page::resize)
      .function("setDrawing", &Page::set_drawing)
      .function("frame", &Page::frame)
      .function("busy", &Page::busy)
      .function("changedElements", &Page::changed_elements)
      .function("reply", &Page::reply)
      .function("act", &Page::act)
      .function("contentHeight", &Page::content_height)
      .function("openLink", &Page::open_link)
      .function("returnTo", &Page::return_to)
      .function("setState", &Page::set_state)
      .function("openFiles", &Page::open_files)
      .function("state", &Page::state)
      .function("dark", &Page::dark)
      .function("text", &Page::text);
  emscripten::function("unavailableFile", &unavailable_file);
  emscripten::function("heapBytes", +[] { return mallinfo().uordblks; });
}

}  // namespace loopnest::inline platform

#include "ui/explorer.hpp"

#include <imgui.h>

#include "api/codec.hpp"
#include "app/app.hpp"
#include "app/embedded.hpp"
#include "app/saved/saved_state.hpp"
#include "app/texts.hpp"
#include "base/names.hpp"
#include "ui/kit/type.hpp"
#include "ui/page.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::string_view font_signature{"\0\1\0\0", 4};

// Anything else is the host's error, or a page that a server sends in place of a missing file.
std::string read_language_file(std::string_view bytes) {
  if (bytes.starts_with(font_signature)) return std::string(bytes);
  const Json json = parse_json(bytes);
  if (Field(json).is_object()) throw_if_error(Field(json));
  return std::string(bytes);
}

bool wants_chinese(App& app) {
  const std::string& chosen = app.state().view.language;
  const std::string tag = chosen.empty() ? app.host().language() : chosen;
  return lower(tag.substr(0, tag.find_first_of("-_."))) == "zh";
}

// English is compiled in. The Chinese texts and fonts lie beside the explorer, and are fetched when they are chosen.
// Turns the texts to the state's language, or else the reader's. Gives false while that is on its way. If it cannot be
// fetched the state turns to English, with a notice, and choosing it again tries again.
bool follow_language(App& app, Texts& texts) {
  const bool chinese = wants_chinese(app);
  if (!chinese) texts.choose("en", embedded::english());
  // Without the system's fonts, a Chinese name in an English page needs ours.
  if (!chinese && has_system_fonts()) return true;

  const auto& words = app.answers().load("languages/zh.json", read_language_file);
  const auto& regular = app.answers().load("languages/zh-regular.ttf", read_language_file);
  const auto& bold = app.answers().load("languages/zh-bold.ttf", read_language_file);
  if (words.content && regular.content && bold.content) {
    load_chinese_fonts(*regular.content, *bold.content);
    if (chinese) texts.choose("zh", *words.content);
    return true;
  }
  if (!chinese) return true;
  for (const auto* const file : {&words, &regular, &bold}) {
    if (!file->error) continue;
    app.edit([](State& state) { state.view.language = "en"; });
    app.show_notice(*file->error);
    app.answers().retry_files();
    return true;
  }
  return false;
}

constexpr float top_bar_height = 48;
constexpr float embed_bar_height = 32;

void read_history_keys(Ui& ui, App& app) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.KeyCtrl || ui.typing.has_own_undo()) return;
  const bool z = ImGui::IsKeyPressed(ImGuiKey_Z);
  // Refused text never reached the State, and is the first thing to take back.
  if (z && !io.KeyShift && ui.typing.refusals.erase(ui.typing.field) == 0) app.undo();
  if ((z && io.KeyShift) || ImGui::IsKeyPressed(ImGuiKey_Y)) app.redo();
}

// Homework comes before an embed's panels, any of which might show the optimum.
auto page_for(const State& state) {
  if (state.page == "lessons") return lessons_page;
  if (is_homework(state)) return homework_page;
  return state.view.embed.panels.empty() ? panel_page : embed_page;
}

}  // namespace

struct Explorer::Parts {
  App app;
  Texts texts;
  Ui ui{texts};
  ShareDialog share;

  // Gives the error, if what was opened has been refused.
  std::string opened() {
    if (!app.notice()) ui.typing.refusals.clear();
    ui.request_frame();
    return app.notice() ? encode_error(*app.notice()).text() : "";
  }
};

Explorer::Explorer(Host& host) : parts_(new Parts{App(host)}) { load_fonts(); }

Explorer::~Explorer() = default;

void Explorer::frame(const std::function<void(Ui&, const Box&)>& overlay) {
  App& app = parts_->app;
  Ui& ui = parts_->ui;
  read_history_keys(ui, app);
  app.begin_frame(ImGui::GetTime(), ImGui::IsMouseDown(ImGuiMouseButton_Left));
  // The page does not open in one language only to turn into another.
  if (!follow_language(app, parts_->texts) && ui.elements().empty()) return;
  const State& state = app.state();
  // A lesson sets its own problems, and some of its challenges are to change one.
  ui.locked = state.page != "lessons" && (state.view.embed.locked || is_homework(state));
  ui.theme = theme_for(dark());
  ui.frame([&](const Box& display) {
    const bool embedded = state.view.embed.embedded();
    Box box = display;
    const Box bar = embedded ? cut_bottom(box, embed_bar_height) : cut_top(box, top_bar_height);
    if (!embedded) top_bar(ui, bar, app, parts_->share);
    page_for(state)(ui, box, app);
    if (embedded) embed_bar(ui, bar, app);
    if (overlay) overlay(ui, display);
  });
  app.end_frame();
}

float Explorer::content_height() const { return parts_->ui.content_height(); }

bool Explorer::animating() const {
  App& app = parts_->app;
  const Ui& ui = parts_->ui;
  return (ui.wants_frame() && !ui.elements().empty()) || app.state() != app.next_state() ||
         app.answers().turning_slow();
}

const std::vector<Element>& Explorer::elements() const { return parts_->ui.elements(); }

void Explorer::act(Action action) { parts_->ui.act(std::move(action)); }

std::string Explorer::open_link(std::string_view fragment) {
  parts_->app.open_address(fragment);
  return parts_->opened();
}

void Explorer::return_to(std::string_view fragment) {
  parts_->app.return_to(fragment);
  parts_->opened();
}

std::string Explorer::set_state(std::string_view json) {
  parts_->app.edit([&](State& state) { state = parse_state(json); });
  return parts_->opened();
}

std::string Explorer::open_files(const std::vector<File>& files) {
  loopnest::open_files(parts_->app, files);
  return parts_->opened();
}

std::string Explorer::state() const { return state_json(parts_->app.next_state()); }

bool Explorer::dark() const { return is_dark(parts_->app.next_state().view, parts_->app.host()); }

std::string Explorer::text(std::string_view id) const { return parts_->texts.get(id); }

}  // namespace loopnest::inline ui

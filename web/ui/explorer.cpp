#include "ui/explorer.hpp"

#include <imgui.h>

#include "app/embedded.hpp"
#include "app/link.hpp"
#include "ui/page.hpp"

namespace loopnest {
namespace {

constexpr float top_bar_height = 48;

}  // namespace

struct Explorer::Parts {
  App app;
  Texts texts;
  Ui ui{texts};

  void open(State (*parse)(std::string_view), std::string_view text) {
    app.edit([&](State& state) { state = parse(text); });
    if (!app.notice()) ui.typing.refusals.clear();
    ui.request_frame();
  }
};

Explorer::Explorer(Host& host) : parts_(new Parts{App(host)}) { load_fonts(); }

Explorer::~Explorer() = default;

void Explorer::frame(const std::function<void(Ui&, const Box&)>& overlay) {
  App& app = parts_->app;
  Ui& ui = parts_->ui;
  app.begin_frame(ImGui::GetTime());
  const std::string& language = app.state().view.language;
  parts_->texts.choose(language.empty() ? app.host().language() : language);
  ui.frame(theme_for(dark()), [&](Box box) {
    top_bar(ui, cut_top(box, top_bar_height), app);
    const State& state = app.state();
    const auto page = state.page == "lessons"        ? lessons_page
                      : state.view.practice.homework ? homework_page
                                                     : explore_page;
    page(ui, box, app);
    if (overlay) overlay(ui, box);
  });
  app.end_frame();
}

float Explorer::content_height() const { return parts_->ui.content_height(); }

bool Explorer::animating() const {
  App& app = parts_->app;
  return parts_->ui.wants_frame() || app.state() != app.next_state() || app.answers().turning_slow();
}

const std::vector<Element>& Explorer::elements() const { return parts_->ui.elements(); }

void Explorer::act(Action action) { parts_->ui.act(std::move(action)); }

void Explorer::undo() { parts_->app.undo(); }

void Explorer::redo() { parts_->app.redo(); }

void Explorer::open_link(std::string_view fragment) { parts_->open(parse_link, fragment); }

std::string Explorer::set_state(std::string_view json) {
  parts_->open(parse_state, json);
  const std::optional<Message>& error = parts_->app.notice();
  return error ? encode_error(*error).text() : "";
}

std::string Explorer::state() const { return state_json(parts_->app.next_state()); }

bool Explorer::dark() const { return is_dark(parts_->app.next_state().view, parts_->app.host()); }

std::string Explorer::text(std::string_view id) const { return parts_->texts.get(id); }

}  // namespace loopnest

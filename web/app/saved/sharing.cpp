#include "app/saved/sharing.hpp"

#include "app/saved/saved_state.hpp"

namespace loopnest::inline app {

using Subject = ShareChoices::Subject;

bool is_homework(const State& state) { return state.view.practice.homework && state.page == "explore"; }

bool lockable(const State& state, Subject subject) {
  return subject == Subject::panels || (subject == Subject::page && state.page != "lessons" && !is_homework(state));
}

State shared_state(const State& state, const ShareChoices& choices) {
  State shared = state;
  shared.aside.reset();
  shared.view.embed = {};
  switch (choices.subject) {
    case Subject::page:
      if (shared.page != "lessons") shared.view.lesson = {};  // it holds the solutions to challenges
      break;
    case Subject::panels:
      if (shared.page == "lessons") shared.page = choices.page;
      shared.view.lesson = {};
      shared.view.practice.homework = false;
      shared.view.embed.panels = choices.panels;
      break;
    case Subject::lesson:
      shared = opening_state();
      shared.page = "lessons";
      shared.view.lesson.id = choices.lesson;
      break;
    case Subject::homework:
      // Built from the request alone, so that nothing in the view can give the answer away.
      shared = opening_state();
      shared.request = state.request;
      shared.view.practice.homework = true;
      break;
  }
  shared.view.embed.locked = choices.locked && lockable(state, choices.subject);
  shared.view.language = choices.language;
  shared.view.theme = choices.theme;
  return shared;
}

Handouts handouts(State state, const Host& host, const std::string& title) {
  const std::string link = host.link_to(link_fragment(state));
  state.view.embed.frame = state.view.embed.panels.empty();
  const std::string fragment = link_fragment(state);
  const std::string page = link.substr(0, link.find_first_of("?#"));
  const std::string script = page.substr(0, page.rfind('/') + 1) + "embed.mjs";
  // The link inside the element shows where the script cannot be loaded.
  return {link,
          R"(<iframe src=")" + escaped(host.link_to(fragment)) + R"(" title=")" + escaped(title) +
              R"(" style="width:100%;height:640px;border:0" loading="lazy" allow="clipboard-write"></iframe>)",
          R"(<script type="module" src=")" + escaped(script) + R"("></script><loopnest-explorer link=")" + fragment +
              R"("><a href=")" + escaped(link) + R"(">)" + escaped(title) + "</a></loopnest-explorer>"};
}

std::string scenario_text(const State& state) { return parse_json(state_json(state)).text(true) + "\n"; }

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char byte : text) {
    if (std::string_view("&<>\"'\t\n\r").find(byte) != std::string_view::npos) {
      markup += "&#" + std::to_string(static_cast<int>(byte)) + ";";
    } else if (static_cast<unsigned char>(byte) < ' ') {
      markup += "\uFFFD";
    } else {
      markup += byte;
    }
    if (markup.ends_with("\xEF\xBF\xBE") || markup.ends_with("\xEF\xBF\xBF")) markup.back() = '\xBD';
  }
  return markup;
}

}  // namespace loopnest::inline app

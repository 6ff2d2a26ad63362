#include "app/files.hpp"

#include <doctest/doctest.h>

#include "app/app.hpp"
#include "app/fake_host.hpp"
#include "app/saved/saved_state.hpp"

namespace loopnest {
namespace {

using namespace std::string_literals;

State dark_state() {
  State state = opening_state();
  state.view.theme = ThemeChoice::dark;
  return state;
}

TEST_CASE("a saved state or a link opens, whatever is around it") {
  const std::string link = link_fragment(dark_state());
  for (const std::string& text :
       {"\xEF\xBB\xBF\r\n" + state_json(dark_state()), link, link + "\n",
        "Try https://example.org/v2/#" + link + ". It is small.",
        "[InternetShortcut]\r\nURL=index.html#" + link + "\r\n", R"(<loopnest-explorer link=")" + link + R"(">)"}) {
    INFO(text);
    FakeHost host;
    App app(host);
    open_files(app, {{"", text}});
    CHECK(app.next_state() == dark_state());
  }
}

TEST_CASE("a file that is refused names its cause, and nothing opens") {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"name,M,N,K\ncaf\xE9,1,2,3\n", "file_not_utf8"},
      {"n\0a\0m\0e\0"s, "file_not_utf8"},
      {std::string(max_json_bytes + 1, ' '), "file_too_large"},
      {state_json(opening_state()).substr(0, 60), "broken_json"},
      {link_fragment(opening_state()).substr(0, 60), "link_damaged"}};
  for (const auto& [bytes, code] : causes) {
    FakeHost host;
    App app(host);
    open_files(app, {{"bad", bytes}});
    CHECK(app.notice().value_or(Message{}).code == code);
    CHECK(app.next_state() == opening_state());
  }
}

TEST_CASE("several files open whole or not at all") {
  const std::vector<std::pair<File, std::string>> causes{{{"b.csv", "name,M,N,K\ncaf\xE9,1,2,3\n"}, "file_not_utf8"},
                                                         {{"b.json", state_json(dark_state())}, "file_not_alone"},
                                                         {{"b.c", "a[0] = 1;"}, "file_not_alone"}};
  for (const auto& [file, code] : causes) {
    FakeHost host;
    App app(host);
    open_files(app, {{"a.csv", "name,M,N,K\nfc,1,2,3\n"}, file});
    app.begin_frame(0);
    CHECK(host.queue.empty());
    CHECK(app.notice().value_or(Message{}).code == code);
    CHECK(app.next_state() == opening_state());
  }
}

TEST_CASE("a C file opens on the Transform page, and so does text that is pasted there") {
  FakeHost host;
  App app(host);
  open_files(app, {{"Kernel.C", "a[0] = 1;"}});
  CHECK(app.next_state().page == "transform");
  CHECK(app.next_state().transform.source == "a[0] = 1;");
  open_files(app, {{"", "a[0] = 1;\na[1] = 2;"}});
  CHECK(app.next_state().transform.source.ends_with("2;"));
  const std::string line = "for (int i = 0; i < 4; i++) a[i] = 0;";
  open_files(app, {{"", line}});
  open_files(app, {{"", "4096"}});
  CHECK(app.next_state().transform.source == line);
}

TEST_CASE("a pasted word is ignored, and any other text is read as a network") {
  const auto asks_the_core = [](const File& file) {
    FakeHost host;
    App app(host);
    open_files(app, {file});
    app.begin_frame(0);
    return !host.queue.empty();
  };
  CHECK_FALSE(asks_the_core({"", "4096\r\n"}));
  CHECK_FALSE(asks_the_core({"", ""}));
  CHECK(asks_the_core({"", "name,M,N,K\nv1.layer,1,2,3"}));
  CHECK(asks_the_core({"", R"({"model_type": "bert", "version": 2})"}));
  CHECK(asks_the_core({"1.yaml", "{{include_text('../problem_base.yaml')}}\nproblem: {\"version\": 0.4}\n"}));
}

}  // namespace
}  // namespace loopnest

#include "app/app.hpp"

#include <doctest/doctest.h>

#include "app/explore/edits.hpp"
#include "app/fake_host.hpp"
#include "app/saved/saved_state.hpp"
#include "app/transform/steps.hpp"

namespace loopnest {
namespace {

struct Fixture {
  FakeHost host;
  App app{host};
  double seconds = 0;

  // One frame that shows only the best mapping.
  const SearchAnswer& frame() {
    app.begin_frame(++seconds);
    const SearchAnswer& answer = app.best();
    app.end_frame();
    return answer;
  }

  const SearchAnswer& settle() {
    frame();
    host.work();
    return frame();
  }

  void resize(Count m) {
    app.edit([=](State& state) { set_workload(state, with_size(state.request.workload, 0, m)); });
  }

  const SearchResult* offer() {
    settle();
    app.padding_offer();
    host.work();
    app.begin_frame(++seconds);
    return app.padding_offer();
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a question is asked once") {
  CHECK(settle().last->result.best.pj_per_mac == doctest::Approx(5.13).epsilon(0.001));
  frame();
  CHECK(host.submitted == 1);
}

TEST_CASE_FIXTURE(Fixture, "a newer question cancels the older, and the last result stays meanwhile") {
  settle();
  resize(64);
  frame();
  resize(32);
  const SearchAnswer& answer = frame();
  CHECK(host.queue.size() == 1);
  CHECK_FALSE(answer.current);
  CHECK(app.answers().slow(answer));
  CHECK(answer.last->request.workload.dims[0].size == 256);
  CHECK(settle().last->request.workload.dims[0].size == 32);
  CHECK(parse_link(host.link) == app.state());
}

TEST_CASE_FIXTURE(Fixture, "what nobody shows is cancelled, and asked again when it is shown") {
  frame();
  app.begin_frame(++seconds);
  app.end_frame();
  CHECK(host.queue.empty());
  CHECK(settle().current);
}

TEST_CASE_FIXTURE(Fixture, "stopped work stays stopped until it is resumed") {
  frame();
  app.answers().stop();
  CHECK(frame().stopped);
  CHECK(host.queue.empty());
  // The top bar asks this before any panel has been drawn.
  app.begin_frame(++seconds);
  CHECK(app.answers().any_stopped());
  app.answers().resume();
  CHECK(settle().current);
  CHECK_FALSE(app.answers().any_stopped());
}

TEST_CASE_FIXTURE(Fixture, "a search that fails keeps the last good result") {
  settle();
  app.edit([](State& state) { state.request.arch.levels[2].bytes = 4; });
  const SearchAnswer& answer = settle();
  REQUIRE(answer.error);
  CHECK(answer.error->text.find("RF") != std::string::npos);
  CHECK(answer.last->request == opening_state().request);
}

TEST_CASE_FIXTURE(Fixture, "a bad edit changes nothing and says why") {
  resize(0);
  CHECK(app.next_state() == opening_state());
  CHECK(app.notice()->path == "workload.dims.M");
}

TEST_CASE_FIXTURE(Fixture, "an embed asks for the iteration space only if it shows it") {
  for (const std::string panel : {"transform.code", "transform.space"}) {
    app.edit([&](State& state) { state.view.embed.panels = {panel}; });
    app.begin_frame(++seconds);
    transform_answer(app);
    const Json request = parse_json(host.queue.at(host.submitted).request);
    CHECK(Field(request).find("space").has_value() == (panel == "transform.space"));
  }
}

TEST_CASE_FIXTURE(Fixture, "padding is offered only where it gains") {
  CHECK(offer() == nullptr);
  app.edit([](State& state) { set_workload(state, make_gemm({{"M", 61}, {"N", 67}, {"K", 71}})); });
  CHECK(offer() == nullptr);
  app.edit([](State& state) { state.request.options.padding = Padding::none; });
  const SearchResult* const padded = offer();
  REQUIRE(padded != nullptr);
  CHECK(padded->best.pj_per_mac < app.best().last->result.best.pj_per_mac);
}

}  // namespace loopnest

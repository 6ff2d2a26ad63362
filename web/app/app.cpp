#include "app/app.hpp"

#include <algorithm>

#include "app/explore/edits.hpp"
#include "app/saved/saved_state.hpp"
#include "app/saved/storage.hpp"
#include "search/rules.hpp"

namespace loopnest::inline app {
namespace {

constexpr double worthwhile_ratio = 0.9;
constexpr double worthwhile_product_ratio = 0.8;
// About a second. There are many side questions, and one that cannot be proven runs for its whole budget.
constexpr Count side_budget = 100'000'000;

Draft draft_of(const State& state) {
  const SearchRequest& request = state.request;
  const std::optional<Mapping>& own = state.view.practice.mapping;
  Draft draft{evaluate(request.workload, request.arch, own ? *own : first_mapping(request)), {}};
  draft.faults = draft.evaluation.problems;
  const auto add_broken = [&] { append(draft.faults, broken_rules(request, draft.evaluation.mapping)); };
  if (const auto refusal = refusal_of(add_broken)) draft.faults.push_back(*refusal);
  return draft;
}

}  // namespace

App::App(Host& host) : host_(host), answers_(host), state_(with_stored_progress(opening_state(), host)) {}

std::optional<Message> App::apply(const Change& change, Arrival arrival) {
  State edited = next_;
  std::optional<Message> refusal = refusal_of([&] {
    change(edited);
    validate(edited);
    carry_mapping(next_, edited);
    if (const auto& own = edited.view.practice.mapping) validate(*own, edited.request.workload, edited.request.arch);
  });
  if (!refusal) take(std::move(edited), arrival);
  return refusal;
}

void App::take(State state, Arrival arrival) {
  notice_.reset();
  if (state == next_) return;
  if (arrival == Arrival::by_itself) history_.amend(next_, state);
  const bool moves = arrival == Arrival::by_edit ? !same_place(next_, state) : arrival == Arrival::by_address;
  if (moves) trail_.leave(next_, state);
  if (moves && arrival == Arrival::by_edit) {
    host_.show_link(link_fragment(next_));
    host_.leave_link();
  }
  if (arrival != Arrival::by_address) store_answer(next_, state, host_);
  next_ = std::move(state);
  host_.show_link(link_fragment(next_));
}

void App::open_address(std::string_view link) {
  notice_ = apply([&](State& state) { state = with_stored_progress(parse_link(link), host_); }, Arrival::by_address);
}

void App::return_to(std::string_view link) {
  notice_ = apply([&](State& state) { state = with_stored_answer(trail_.returned(link, state), host_); },
                  Arrival::by_address);
}

void App::travel(void (History::*way)(State&)) {
  State state = next_;
  (history_.*way)(state);
  take(std::move(state), Arrival::by_edit);
}

void App::begin_frame(double seconds, bool pointer_down) {
  if (state_.request != next_.request || state_.view.practice != next_.view.practice) draft_.reset();
  state_ = next_;
  if (!pointer_down) history_.note(state_);
  answers_.begin_frame(seconds);
  follow_network_files(*this);
  follow_machine_files(*this);
}

const Draft& App::draft() {
  if (!draft_) {
    draft_ = draft_of(state_);
    draft_answer_.current = true;
    draft_answer_.last = {state_.request, {.best = draft_->evaluation}};
  }
  return *draft_;
}

const Evaluation* App::own() { return state_.view.practice.mapping ? &draft().evaluation : nullptr; }

const Answer<GradeRequest>& App::grade() {
  const SearchRequest& request = state_.request;
  const GradeRequest question{request, {mapping_text(draft().evaluation.mapping, request.workload, request.arch)}};
  return answers_.ask("grade", question, Priority::shown);
}

bool App::showing_own() const { return state_.view.practice.show_own || state_.view.practice.homework; }

const SearchAnswer& App::shown() {
  if (!showing_own()) return best();
  draft();
  return draft_answer_;
}

const SearchAnswer& App::best() {
  SearchRequest request = state_.request;
  request.options.distribution = false;
  return answers_.ask("best", request, Priority::headline);
}

const SearchAnswer& App::best_under(const Dataflow& dataflow) {
  return dataflow == state_.request.dataflow ? best() : lane(dataflow, false, Priority::shown);
}

const SearchAnswer& App::spread(const Dataflow& dataflow) {
  return lane(dataflow, true, dataflow == state_.request.dataflow ? Priority::shown : Priority::detail);
}

const SearchAnswer& App::lane(const Dataflow& dataflow, bool distribution, Priority priority) {
  SearchRequest request = state_.request;
  request.dataflow = dataflow;
  request.options.distribution = distribution;
  if (dataflow != state_.request.dataflow) request.options.budget = std::min(request.options.budget, side_budget);
  return answers_.ask((distribution ? "spread " : "best ") + dataflow_text(dataflow, request.workload), request,
                      priority);
}

const SearchResult* App::padding_offer() {
  const SearchAnswer& plain = best();
  if (state_.request.options.padding == Padding::any || plain.pending || !plain.current) return nullptr;
  SearchRequest request = plain.last->request;
  request.options.padding = Padding::any;
  request.options.budget = std::min(request.options.budget, side_budget);
  const SearchAnswer& padded = answers_.ask("padded", request, Priority::speculative);
  if (!padded.current) return nullptr;

  const SearchResult& freer = padded.last->result;
  const SearchResult& now = plain.last->result;
  const auto product = [](const SearchResult& result) { return objective_value(result.best, Objective::edp); };
  const bool better = freer.least <= worthwhile_ratio * now.least;
  // Padding can fill the array at no more energy, which the objective alone would not show.
  const bool faster = freer.least <= now.least && product(freer) <= worthwhile_product_ratio * product(now);
  return better || faster ? &freer : nullptr;
}

}  // namespace loopnest::inline app

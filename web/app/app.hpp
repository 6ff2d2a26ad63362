// The explorer without its drawing: the state, the way it changes, and the answers that follow from it.
#pragma once

#include <functional>
#include <optional>

#include "app/answers.hpp"
#include "app/state.hpp"

namespace loopnest {

class App {
 public:
  using Change = std::function<void(State&)>;

  explicit App(Host& host) : host_(host), answers_(host) {}

  // The same all through a frame, so that a panel can edit while it reads: edits show from the next frame on.
  [[nodiscard]] const State& state() const { return state_; }
  // With this frame's edits.
  [[nodiscard]] const State& next_state() const { return next_; }

  // A change that throws Error or leaves the state invalid is dropped whole, and this gives the reason.
  [[nodiscard]] std::optional<Message> try_edit(const Change& change);
  // The same, with the reason shown as the page's notice.
  void edit(const Change& change);

  [[nodiscard]] const std::optional<Message>& notice() const { return notice_; }
  void dismiss_notice() { notice_.reset(); }

  void begin_frame(double seconds);
  void end_frame() { answers_.end_frame(); }

  Host& host() { return host_; }
  Answers& answers() { return answers_; }

  // The state's own search. It leaves out the distribution, so that the headline comes first.
  const SearchAnswer& best();
  // The state's search under this dataflow.
  const SearchAnswer& best_under(const Dataflow& dataflow);
  // The same with its distribution.
  const SearchAnswer& spread(const Dataflow& dataflow);
  // The search with padding, if padding is off and would gain enough to be worth offering.
  const SearchResult* padding_offer();

 private:
  const SearchAnswer& lane(const Dataflow& dataflow, bool distribution, Priority priority);

  Host& host_;
  Answers answers_;
  State state_ = opening_state();
  State next_ = state_;
  std::optional<Message> notice_;
};

}  // namespace loopnest

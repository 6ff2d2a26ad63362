// The explorer without its drawing: the state, the way it changes, and the answers that follow from it.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "app/answers.hpp"
#include "app/explore/machine_files.hpp"
#include "app/explore/mapping_edits.hpp"
#include "app/history.hpp"
#include "app/navigation.hpp"
#include "app/network/files.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {

// What the student is working on: their own mapping or, until they have one, the starting one.
struct Draft {
  Evaluation evaluation;
  std::vector<Message> faults;  // why it does not fit, and the problem's rules that it breaks
};

class App {
 public:
  using Change = std::function<void(State&)>;

  explicit App(Host& host);

  // The same all through a frame, so that a panel can edit while it reads: edits show from the next frame on.
  [[nodiscard]] const State& state() const { return state_; }
  // With this frame's edits.
  [[nodiscard]] const State& next_state() const { return next_; }

  // A change that throws Error or leaves the state invalid is dropped whole, and this gives the reason.
  // One that alters the problem and not the student's mapping carries that mapping over.
  [[nodiscard]] std::optional<Message> try_edit(const Change& change) { return apply(change, Arrival::by_edit); }
  // The same, with the reason shown as the page's notice.
  void edit(const Change& change) { notice_ = try_edit(change); }
  // An edit that the page makes by itself to finish the last one, so it is no step of its own to undo or go back over.
  void complete(const Change& change) { notice_ = apply(change, Arrival::by_itself); }
  // For an address that is new to this visit, and for one that the reader has gone back or forward to.
  void open_address(std::string_view link);
  void return_to(std::string_view link);

  [[nodiscard]] const std::optional<Message>& notice() const { return notice_; }
  void show_notice(Message notice) { notice_ = std::move(notice); }
  void dismiss_notice() { notice_.reset(); }

  void undo() { travel(&History::undo); }
  void redo() { travel(&History::redo); }
  [[nodiscard]] bool can_undo() const { return history_.can_undo(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }

  // All the edits made while the pointer stays down, as in a drag, are one step to undo.
  void begin_frame(double seconds, bool pointer_down = false);
  void end_frame() { answers_.end_frame(); }

  Host& host() { return host_; }
  Answers& answers() { return answers_; }

  // The state's own search. It leaves out the distribution, so that the headline comes first.
  const SearchAnswer& best();
  // The state's search under this dataflow.
  const SearchAnswer& best_under(const Dataflow& dataflow);
  // The same with its distribution.
  const SearchAnswer& spread(const Dataflow& dataflow);
  // The search that may pad any size, if that would gain enough to be worth offering.
  const SearchResult* padding_offer();

  const Draft& draft();
  // The student's mapping on the state's request; null if there is none.
  const Evaluation* own();
  // The draft's place among all mappings.
  const Answer<GradeRequest>& grade();
  // Whether the student's mapping has been altered to suit a new problem since they last touched it.
  [[nodiscard]] bool refitted() const { return next_.typed.mapping.has_value(); }

  [[nodiscard]] bool showing_own() const;
  // What the headline and the cards show: best() or, while showing_own(), the draft in the same form.
  const SearchAnswer& shown();

  // The loop selected in the builder. It lapses when the draft is no longer its mapping.
  std::optional<Grip>& grip() { return grip_; }
  std::optional<Player>& player() { return player_; }
  NetworkFiles& network_files() { return network_files_; }
  MachineFiles& machine_files() { return machine_files_; }

 private:
  // The browser has made a history entry for a new address, and needs to be told of one for an edit that moves.
  enum class Arrival : std::uint8_t { by_edit, by_address, by_itself };

  std::optional<Message> apply(const Change& change, Arrival arrival);
  void take(State state, Arrival arrival);
  void travel(void (History::*way)(State&));
  const SearchAnswer& lane(const Dataflow& dataflow, bool distribution, Priority priority);

  Host& host_;
  Answers answers_;
  State state_;
  State next_ = state_;
  std::optional<Message> notice_;
  History history_;
  Trail trail_;
  std::optional<Draft> draft_;
  SearchAnswer draft_answer_;
  std::optional<Grip> grip_;
  std::optional<Player> player_;
  NetworkFiles network_files_;
  MachineFiles machine_files_;
};

}  // namespace loopnest::inline app

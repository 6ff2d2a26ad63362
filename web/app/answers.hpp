// The questions that the page has put to the core, and what has come back. A panel asks in every frame for what it
// shows: a new question replaces the old one in its slot, and a question that nobody asks any more is cancelled.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/codec.hpp"
#include "app/host.hpp"
#include "base/immovable.hpp"

namespace loopnest::inline app {

// Each kind of request is paired with its result by the read_result of its codec.
template <typename Request>
using ResultOf = decltype(read_result(std::string_view{}, std::declval<const Request&>()));

// Sooner first.
enum class Priority : std::uint8_t { headline, shown, detail, speculative };

// Whether a report from the middle of the work replaces the last result.
enum class Reports : std::uint8_t { all, last_only };

struct Status {
  bool pending = false;  // the latest question is being worked on
  bool current = false;  // the result answers the latest question, though perhaps only as the best so far
  bool stopped = false;  // by the user, before it was done
  double progress = 0;
  double asked_at = 0;           // in seconds
  std::optional<Message> error;  // why the latest question has no answer
};

template <typename Request>
struct Answer : Status {
  // The last good result, which stays while the next is computed. Read it against its own request, not the State's.
  struct Solved {
    Request request;
    ResultOf<Request> result;
  };
  std::optional<Solved> last;
};

// Whether asking again may help.
bool is_mishap(const Message& error);

using SearchAnswer = Answer<SearchRequest>;

// A file beside the explorer. It has neither content nor an error while it is on its way.
template <typename Content>
struct Loaded : Status {
  std::optional<Content> content;
};

class Answers {
 public:
  explicit Answers(Host& host) : host_(host) {}

  // Works for any request that has a ResultOf. The reference holds until the end of the frame.
  template <typename Request>
  const Answer<Request>& ask(const std::string& slot_name, const Request& request, Priority priority,
                             Reports reports = Reports::all) {
    std::unique_ptr<Slot>& entry = slots_[slot_name];
    if (dynamic_cast<TypedSlot<Request>*>(entry.get()) == nullptr) {
      if (entry) cancel(*entry);
      entry = std::make_unique<TypedSlot<Request>>();
    }
    auto& slot = static_cast<TypedSlot<Request>&>(*entry);
    slot.wanted = true;
    slot.reports = reports;
    if (slot.abandoned || slot.request != request) {
      slot.request = request;
      submit(slot, encode(request).text(), priority);
    }
    return slot.answer;
  }

  // Fetches and parses a file once, and keeps it. A path must always be given the same parser, which may throw Error.
  template <typename Content>
  const Loaded<Content>& load(const std::string& path, Content (*parse)(std::string_view)) {
    std::unique_ptr<Slot>& entry = files_[path];
    if (!entry) {
      entry = std::make_unique<FileSlot<Content>>(parse);
      entry->status().pending = true;
      entry->ticket = host_.fetch(path);
    }
    return static_cast<FileSlot<Content>&>(*entry).loaded;
  }
  // Files that could not be read are fetched again from the next frame on.
  void retry_files();

  // Takes in the host's replies.
  void begin_frame(double seconds);
  // Cancels what was not asked for since begin_frame.
  void end_frame();

  // Cancels all work, and keeps the best so far.
  void stop();
  // Asks again what was stopped.
  void resume();
  // So that the same question is asked afresh.
  void forget(const std::string& slot_name);

  // An error of the last frame's questions that was no fault of theirs: a worker died, or a module did not arrive.
  [[nodiscard]] const std::optional<Message>& mishap() const { return mishap_; }
  // Asks those questions again.
  void retry();

  // Whether a question has been open for long enough that the page should show it.
  [[nodiscard]] bool slow(const Status& status) const;
  // Whether one is open and will soon be slow, so that the page must go on drawing.
  [[nodiscard]] bool turning_slow() const;
  // The mean progress of the open questions, if any is slow.
  [[nodiscard]] std::optional<double> slow_progress() const;
  [[nodiscard]] bool any_stopped() const;

 private:
  struct Slot : Immovable {
    virtual ~Slot() = default;
    virtual Status& status() = 0;
    virtual void read(const std::string& json) = 0;

    Ticket ticket = 0;
    Reports reports = Reports::all;
    bool wanted = false;
    bool abandoned = false;  // cancelled unfinished, so it is submitted again when next asked
  };

  template <typename Request>
  struct TypedSlot final : Slot {
    Status& status() override { return answer; }
    void read(const std::string& json) override { answer.last = {*request, read_result(json, *request)}; }

    std::optional<Request> request;
    Answer<Request> answer;
  };

  template <typename Content>
  struct FileSlot final : Slot {
    explicit FileSlot(Content (*parser)(std::string_view)) : parse(parser) {}
    Status& status() override { return loaded; }
    void read(const std::string& json) override { loaded.content = parse(json); }

    Content (*parse)(std::string_view);
    Loaded<Content> loaded;
  };

  void submit(Slot& slot, std::string json, Priority priority);
  void cancel(Slot& slot);
  static void receive(Slot& slot, const Reply& reply);

  Host& host_;
  std::map<std::string, std::unique_ptr<Slot>> slots_;
  std::map<std::string, std::unique_ptr<Slot>> files_;
  double now_ = 0;
  std::optional<Message> mishap_;
};

}  // namespace loopnest::inline app

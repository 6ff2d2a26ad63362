// Text in, text out: the one entry that serves the command line, the workers and the JavaScript API.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "api/saved_state.hpp"
#include "api/task.hpp"
#include "base/message.hpp"

namespace loopnest::inline api {

struct RunOptions {
  unsigned threads = 1;  // for a task's independent searches
  Count first_line = 1;  // where the text starts in its file, for messages
  StateReader read_state = request_as_saved;
};

// A request under way. Nothing here throws: bad input ends the job, and its result is the error.
class RequestJob final : public Job {
 public:
  // The text is a request, or the explorer's state with a request in it.
  RequestJob(const TaskTable& tasks, std::string_view text, const RunOptions& options = {});

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;

  // One line of JSON: the result, the error or, before the job is done, the best so far.
  [[nodiscard]] std::string result() const;
  [[nodiscard]] bool failed() const { return error_.has_value(); }

 private:
  template <typename Step>
  void attempt(Step step);

  std::unique_ptr<TaskJob> job_;
  std::optional<Message> error_;
  bool done_ = false;
};

// Runs the job to its end.
std::string run(const TaskTable& tasks, std::string_view text, const RunOptions& options = {});

}  // namespace loopnest::inline api

#include "cli/batch.hpp"

#include <atomic>
#include <limits>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "base/names.hpp"
#include "base/parallel.hpp"
#include "cli/progress.hpp"
#include "document/field.hpp"
#include "formats/csv.hpp"

namespace loopnest::inline cli {
namespace {

bool blank(const RequestText& line) { return line.text.find_first_not_of(" \t\r") == std::string::npos; }

// The code of the error in parsing it; empty if there is none.
std::string json_fault(const std::string& text) {
  return refusal_of([&] { parse_json(text); }).value_or(Message{}).code;
}

// A line of a pretty-printed request may be a whole object too, but is indented or has no task.
bool is_request_line(const std::string& line) {
  if (!line.starts_with('{') || !trimmed(line).ends_with('}') || !json_fault(line).empty()) return false;
  const Json json = parse_json(line);
  return Field(json).find("task") || Field(json).find("request");
}

// An object on one line that no further line could mend, such as one with a NaN. Its sender may wait for the answer.
bool is_broken_line(const std::string& line) {
  if (!line.starts_with('{') || !trimmed(line).ends_with('}')) return false;
  const std::optional<Message> fault = refusal_of([&] { parse_json(line + "\n?"); });
  return fault && fill_in("{line}", fault->args) == "1";
}

bool has_request_line(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (is_request_line(line)) return true;
  }
  return false;
}

class Batch {
 public:
  Batch(const TaskTable& tasks, std::istream& input, std::ostream& output, const RunOptions& options)
      : tasks_(tasks), reader_(input), output_(output), options_(options) {}

  // What each thread does.
  void work() {
    while (true) {
      std::unique_lock reading(input_mutex_);
      const std::optional<RequestText> request = reader_.next();
      if (!request) return;
      const Count turn = taken_++;
      reading.unlock();
      deliver(turn, answer(*request, turn));
    }
  }

  [[nodiscard]] bool all_well() const { return all_well_; }

 private:
  std::string answer(const RequestText& request, Count turn) {
    RunOptions options = options_;
    options.first_line = request.line;
    RequestJob job(tasks_, request.text, options);
    ProgressBar progress;
    while (!job.advance(slice_work)) {
      const std::scoped_lock writing(output_mutex_);
      if (turn == printed_) progress.show(job.progress());  // only the request that the output waits for
    }
    if (job.failed()) all_well_ = false;
    return job.result();
  }

  void deliver(Count turn, std::string result) {
    const std::scoped_lock writing(output_mutex_);
    waiting_.emplace(turn, std::move(result));
    while (const auto next = waiting_.extract(printed_)) {
      output_ << next.mapped() << '\n';
      ++printed_;
    }
    output_.flush();
  }

  const TaskTable& tasks_;
  std::mutex input_mutex_;
  RequestReader reader_;
  Count taken_ = 0;
  std::mutex output_mutex_;
  std::ostream& output_;
  std::map<Count, std::string> waiting_;
  Count printed_ = 0;
  RunOptions options_;
  std::atomic<bool> all_well_ = true;
};

}  // namespace

std::optional<RequestText> RequestReader::next() {
  return std::exchange(started_, true) ? read_filled_line() : read_first();
}

std::optional<RequestText> RequestReader::read_filled_line() {
  std::optional<RequestText> line = read_line();
  while (line && blank(*line)) line = read_line();
  return line;
}

// A line past the limit is cut just beyond it, so that it is refused without being read to its end.
std::optional<RequestText> RequestReader::read_line() {
  if (RequestText line; std::getline(read_ahead_, line.text)) {
    line.line = ++lines_read_;
    return line;
  }
  if (inside_long_line_) input_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  if (input_.peek() == EOF) return std::nullopt;
  RequestText line{.line = ++lines_read_};
  for (char byte = 0; line.text.size() <= max_json_bytes && input_.get(byte) && byte != '\n';) line.text += byte;
  inside_long_line_ = line.text.size() > max_json_bytes;
  if (line.text.starts_with(byte_order_mark) && !inside_long_line_) line.text.erase(0, byte_order_mark.size());
  return line;
}

std::optional<RequestText> RequestReader::read_first() {
  std::optional<RequestText> first = read_filled_line();
  if (!first) return RequestText{};  // which is refused as empty
  const std::string fault = json_fault(first->text);
  if ((fault != "broken_json" && fault != "json_not_text") || is_broken_line(first->text)) return first;

  // Either the start of one long request, or a bad line before good ones.
  RequestText whole = *first;
  while (whole.text.size() <= max_json_bytes) {
    const std::optional<RequestText> line = read_line();
    if (!line) break;
    whole.text += '\n' + line->text;
  }
  if (!json_fault(whole.text).empty() && has_request_line(whole.text)) {
    read_ahead_ = std::istringstream(whole.text.substr(first->text.size() + 1) + '\n');
    lines_read_ = first->line;
    return first;
  }
  input_.setstate(std::ios::eofbit);
  return whole;
}

bool run_requests(const TaskTable& tasks, std::istream& input, std::ostream& output, const RunOptions& options) {
  Batch batch(tasks, input, output, options);
  run_on_threads(options.threads, [&] { batch.work(); });
  return batch.all_well();
}

}  // namespace loopnest::inline cli

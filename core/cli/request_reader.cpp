#include "cli/request_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>
#include <utility>

#include "api/field.hpp"
#include "formats/csv.hpp"
#include "model/message.hpp"

namespace loopnest {
namespace {

bool blank(const RequestText& line) { return line.text.find_first_not_of(" \t\r") == std::string::npos; }

std::optional<Json> parsed(const std::string& text) {
  try {
    return parse_json(text);
  } catch (const Error&) {
    return std::nullopt;
  }
}

// A line of a pretty-printed request may be a whole object too, but is indented or has no task.
bool is_request_line(const RequestText& line) {
  const std::optional<Json> json = line.text.starts_with('{') ? parsed(line.text) : std::nullopt;
  return json && (Field(*json).find("task") || Field(*json).find("request"));
}

}  // namespace

std::ifstream open_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  file.peek();  // a folder opens, and fails only when it is read
  if (!file.fail()) return file;
  fail("cannot_read", "Cannot read {file}: {reason}",
       {{"file", path}, {"reason", std::generic_category().message(errno)}});
}

std::optional<RequestText> RequestReader::next() {
  if (!std::exchange(started_, true)) return read_first();
  while (true) {
    std::optional<RequestText> line;
    if (read_ahead_.empty()) {
      line = read_line();
    } else {
      line = std::move(read_ahead_.front());
      read_ahead_.pop_front();
    }
    if (!line || !blank(*line)) return line;
  }
}

// A line past the limit is cut just beyond it, so that it is refused without being read to its end.
std::optional<RequestText> RequestReader::read_line() {
  if (inside_long_line_) input_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  std::streambuf& bytes = *input_.rdbuf();
  if (!input_.good() || bytes.sgetc() == EOF) return std::nullopt;
  RequestText line{.line = ++lines_read_};
  while (line.text.size() <= max_json_bytes) {
    const int byte = bytes.sbumpc();
    if (byte == EOF || byte == '\n') break;
    line.text.push_back(static_cast<char>(byte));
  }
  inside_long_line_ = line.text.size() > max_json_bytes;
  if (line.text.starts_with(byte_order_mark) && !inside_long_line_) line.text.erase(0, byte_order_mark.size());
  return line;
}

std::optional<RequestText> RequestReader::read_first() {
  std::optional<RequestText> first = read_line();
  while (first && blank(*first)) first = read_line();
  if (!first) return RequestText{};  // which is refused as empty
  if (inside_long_line_ || parsed(first->text)) return first;

  // Either the start of one long request, or a bad line before good ones.
  RequestText whole = *first;
  while (whole.text.size() <= max_json_bytes) {
    std::optional<RequestText> line = read_line();
    if (!line) break;
    whole.text += '\n' + line->text;
    if (!blank(*line)) read_ahead_.push_back(std::move(*line));
  }
  if (!parsed(whole.text) && std::ranges::any_of(read_ahead_, is_request_line)) return first;
  read_ahead_.clear();
  input_.setstate(std::ios::eofbit);
  return whole;
}

}  // namespace loopnest

// What the readers of all formats share.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/import.hpp"

namespace loopnest::inline formats {

// What messages call a file without a name, such as a pasted one.
inline constexpr std::string_view unnamed_file = "<text>";

// A line of a file, whose name must outlive it.
struct FileLine {
  std::string_view file;
  Count line = 1;

  // A message's arguments: {file}, {line} and these.
  [[nodiscard]] MessageArgs with(MessageArgs more = {}) const;
};

constexpr bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
// For both, `words` has spaces between them.
bool has_any_text(std::string_view text, std::string_view words);
bool is_one_of(std::string_view word, std::string_view words);

// "conv1.yaml" for "layers/conv1.yaml"
std::string_view without_folder(std::string_view path);

// What the files have given so far.
class Reading {
 public:
  // Throws Error past the limit on layers.
  void add(Layer layer);
  // Keeps the first few warnings of each code, and counts the rest.
  void warn(Message warning);
  // Notes that the layers depend on these parts of the pass.
  void use(const PassUse& parts);
  // Also warns of the parts of the pass that were set and changed nothing.
  [[nodiscard]] ImportResult result(FileFormat format, const Pass& pass) &&;

 private:
  std::vector<Layer> layers_;
  std::vector<Message> warnings_;
  PassUse uses_;
  Count unlisted_ = 0;
};

// For a list of bits or of kept tensors: its role if no other tensor has that, so that the list suits other layers.
std::string role_or_name(const Workload& workload, TensorId tensor);

[[noreturn]] void refuse_empty(std::string_view file);
[[noreturn]] void refuse_open_quote(const FileLine& where);
[[noreturn]] void refuse_repeated_key(const FileLine& where, std::string_view key);

// Gives a file and a line to the model's reason for refusing what `make` makes.
Workload workload_at(const FileLine& where, const std::function<Workload()>& make);

}  // namespace loopnest::inline formats

// What the readers of all formats share.
#pragma once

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

Message sparsity_ignored(std::string_view file);

[[noreturn]] void refuse_open_quote(const FileLine& where);

// Gives a file and a line to the model's reason for refusing a layer.
[[noreturn]] void refuse_layer(const FileLine& where, const Message& reason);

}  // namespace loopnest::inline formats

// Other tools' files, and the network in them. docs/formats.md describes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "catalog/network.hpp"

namespace loopnest::inline formats {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20;

enum class FileFormat : std::uint8_t { scalesim, huggingface, timeloop, onnx };

struct SourceFile {
  std::string name;  // for messages, and to name a Timeloop layer; may be empty
  std::string text;
  std::string onnx;  // in place of the text: an ONNX file in base64, as a rule only its outline (onnx/outline.hpp)
  bool operator==(const SourceFile&) const = default;
};

void list_fields(SourceFile& file, auto& field) {
  field("name", file.name);
  field("onnx", file.onnx, {.written = !file.onnx.empty()});
  field("text", file.text, {.written = file.onnx.empty()});
}

// Names a file that has no name, and drops a Markdown fence. Throws Error unless it is UTF-8 text within the limit.
void prepare_text(SourceFile& file);

struct ImportRequest {
  std::vector<SourceFile> files;  // their layers join in order; a file that a Timeloop problem includes is one of them
  Pass pass;

  [[nodiscard]] bool has_onnx() const {
    return std::ranges::any_of(files, [](const SourceFile& file) { return !file.onnx.empty(); });
  }
  bool operator==(const ImportRequest&) const = default;
};

// The parts of a Pass that change a network.
struct PassUse {
  bool batch = false;
  bool tokens = false;
  bool phase = false;
  bool operator==(const PassUse&) const = default;
};

void list_fields(PassUse& uses, auto& field) {
  field("batch", uses.batch);
  field("tokens", uses.tokens);
  field("phase", uses.phase);
}

struct ImportResult {
  FileFormat format = FileFormat::scalesim;  // of the first file
  Network network;
  PassUse uses;
  std::vector<Message> warnings;  // what was assumed or left out
  std::vector<SourceFile> files;  // ONNX files, cut down to what another pass needs, if one would change anything
  bool operator==(const ImportResult&) const = default;
};

// For text files; onnx/onnx.hpp has the other kind.
// Tells each file's kind from its text. Throws Error, which names the file and the line. Its code is
// "timeloop_base_missing" if a file that a Timeloop problem includes is not among the request's.
ImportResult import_network(const ImportRequest& request);

}  // namespace loopnest::inline formats

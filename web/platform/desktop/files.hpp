// Files on this computer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/files.hpp"
#include "app/host.hpp"

namespace loopnest::inline platform {

// Nothing if it cannot be read. A file past the limit of a JSON text is cut just after it, for the parser to refuse.
// An ONNX model of any size gives its outline.
std::optional<File> read_file(const std::filesystem::path& path);

// Says whether all of it was written.
[[nodiscard]] bool write_file(const std::filesystem::path& path, const std::string& bytes);

std::string png_bytes(const Pixels& pixels);

}  // namespace loopnest::inline platform

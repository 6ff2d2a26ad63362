// What a program on this computer is given to read: a file, or a link.
#pragma once

#include <istream>
#include <string>

#include "formats/onnx/outline.hpp"

namespace loopnest::inline api {

// The rest of the input. Past the limit of a file it stops one byte beyond, so that the caller can refuse it at once.
std::string read_to_limit(std::istream& input);

// One line of JSON: an ONNX file as an entry of an import's "files", or the error.
std::string outline_result(const std::string& name, const ReadBytes& read);

// Whether an argument is a link to the explorer, and not the path of a file.
bool names_link(const std::string& argument);

}  // namespace loopnest::inline api

// An ONNX file's outline: the same model without its weights and remarks. They are stepped over, and never read.
#pragma once

#include <functional>
#include <istream>
#include <string>
#include <string_view>

#include "formats/import.hpp"

namespace loopnest::inline formats {

// Gives `length` bytes from `offset`, or fewer at the file's end. No offset lies before the end of the last call's
// bytes.
using ReadBytes = std::function<std::string(Count offset, std::size_t length)>;

// By its name, or by its first byte, with which no text starts. Takes nothing from the input.
bool is_onnx(std::string_view name, std::istream& input);

// Seeks where the input allows it. The input must outlive the result.
ReadBytes bytes_of(std::istream& input);

// Throws Error for a file that is damaged, or whose outline is past the limit.
SourceFile onnx_outline(const std::string& name, const ReadBytes& read);

// The outline's own bytes, of a file that a request holds. Throws Error.
std::string outline_bytes(const std::string& name, const std::string& base64);

}  // namespace loopnest::inline formats

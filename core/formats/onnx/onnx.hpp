// The network in ONNX files. docs/onnx.md describes it.
#pragma once

#include "formats/import.hpp"

namespace loopnest::inline formats {

// Every file of the request must be one. Throws Error, which names the file and the node.
ImportResult import_onnx(const ImportRequest& request);

// For a program that links every reader.
inline ImportResult import_files(const ImportRequest& request) {
  return request.has_onnx() ? import_onnx(request) : import_network(request);
}

}  // namespace loopnest::inline formats

// What loopnest-onnx has beside its task. loopnest-core.d.mts gives the types.
#include <emscripten/bind.h>

#include <string>

#include "api/local_input.hpp"

namespace loopnest::inline js {
namespace {

std::string outline(const std::string& name, const emscripten::val& read) {
  return outline_result(name, [&](Count offset, std::size_t length) {
    return read(real(offset), static_cast<unsigned>(length)).as<std::string>();
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(outline) { emscripten::function("outline", &outline); }

}  // namespace loopnest::inline js

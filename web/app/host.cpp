#include "app/host.hpp"

#include "api/codec.hpp"

namespace loopnest::inline app {

std::string unavailable_file(const std::string& path) {
  return encode_error(
             message("file_unavailable",
                     "Could not read {path}. Check the connection, and that the file lies beside the explorer.",
                     {{"path", path}}))
      .text();
}

}  // namespace loopnest::inline app

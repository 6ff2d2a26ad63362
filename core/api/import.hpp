// Reads any of the files that users bring, telling its kind from its text.
#pragma once

#include "formats/import.hpp"

namespace loopnest::inline api {

// Throws Error, which names the file and the line. Its code is "timeloop_base_missing" if a file that a Timeloop
// problem includes is not among the request's.
ImportResult import_network(const ImportRequest& request);

}  // namespace loopnest::inline api

// The codec of the task "import_machine". It links without the readers' libraries.
#pragma once

#include <string_view>

#include "document/field.hpp"
#include "formats/machine.hpp"

namespace loopnest::inline api {

Json encode(const MachineRequest& request);
MachineRequest decode_machine_request(const Field& field);

Json encode(const MachineResult& result);
// A result that is an error throws that Error.
MachineResult read_result(std::string_view json, const MachineRequest& request);

}  // namespace loopnest::inline api

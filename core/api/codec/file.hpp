// The codecs of the tasks "import", "import_machine" and "export". They link without the readers' libraries.
#pragma once

#include <array>
#include <string_view>

#include "document/field.hpp"
#include "formats/export.hpp"
#include "formats/import.hpp"
#include "formats/machine.hpp"

namespace loopnest::inline api {

// In the order of the enumeration.
inline constexpr std::array<std::string_view, 4> file_format_names{"scalesim", "huggingface", "timeloop", "onnx"};

Json encode(const ImportRequest& request);
ImportRequest decode_import_request(const Field& field);

Json encode(const MachineRequest& request);
MachineRequest decode_machine_request(const Field& field);

Json encode(const ExportRequest& request);
ExportRequest decode_export_request(const Field& field);

// Reading a result that is an error throws that Error.

// All of a result but its layers.
Json encode_reading(const ImportResult& result);
ImportResult decode_reading(const Field& field);
Json encode(const ImportResult& result);
ImportResult read_result(std::string_view json, const ImportRequest& request);

Json encode(const ExportResult& result);
ExportResult read_result(std::string_view json, const ExportRequest& request);

Json encode(const MachineResult& result);
MachineResult read_result(std::string_view json, const MachineRequest& request);

}  // namespace loopnest::inline api

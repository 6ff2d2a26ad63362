#include "api/codec/file.hpp"

#include "api/codec/request_fields.hpp"
#include "api/codec/study.hpp"

namespace loopnest::inline api {

Json encode(const ImportRequest& request) { return encode_request("import", request); }
Json encode(const MachineRequest& request) { return encode_request("import_machine", request); }
Json encode(const ExportRequest& request) { return encode_request("export", request); }

ImportRequest decode_import_request(const Field& field) { return decode_request<ImportRequest>(field); }
MachineRequest decode_machine_request(const Field& field) { return decode_request<MachineRequest>(field); }
ExportRequest decode_export_request(const Field& field) { return decode_request<ExportRequest>(field); }

void list_fields(ImportResult& result, auto& field, bool with_layers) {
  field("format", result.format, {.names = file_format_names});
  field("uses", result.uses);
  field("warnings", result.warnings);
  field("files", result.files, {.written = !result.files.empty()});
  if (with_layers) field("layers", result.network, {}, ByLayers{});
}

void list_fields(ExportResult& result, auto& field) {
  field("problem", result.problem);
  field("architecture", result.architecture);
  field("mapping", result.mapping, {.written = !result.mapping.empty()});
  field("warnings", result.warnings);
}

Json encode_reading(const ImportResult& result) { return add_fields(versioned(), result, false); }
ImportResult decode_reading(const Field& field) { return read_fields<ImportResult>(field.as_result(), false); }

Json encode(const ImportResult& result) { return add_fields(versioned(), result, true); }
Json encode(const ExportResult& result) { return add_fields(versioned(), result); }

ImportResult read_result(std::string_view json, const ImportRequest& /*request*/) {
  return read_listed_result<ImportResult>(json, true);
}

ExportResult read_result(std::string_view json, const ExportRequest& /*request*/) {
  return read_listed_result<ExportResult>(json);
}

Json encode(const MachineResult& result) {
  Json json = versioned().set("arch", encode(result.arch)).set("search", encode(result.options));
  json.set("im2col", result.im2col).set("warnings", write_value(result.warnings));
  if (result.network) json.set("network", encode(*result.network));
  if (result.mapping) json.set("mapping", encode(*result.mapping, result.layer()));
  return json;
}

MachineResult read_result(std::string_view json, const MachineRequest& /*request*/) {
  const Json reply = parse_result(json);
  const Field root(reply);
  MachineResult result{.arch = decode_arch(root["arch"]),
                       .options = decode_options(root["search"]),
                       .im2col = root["im2col"].flag(),
                       .warnings = mapped(root["warnings"].items(), decode_message)};
  if (const auto network = root.find("network")) result.network = read_result(network->copy().text(), ImportRequest{});
  if (const auto mapping = root.find("mapping")) result.mapping = decode_mapping(*mapping, result.layer(), result.arch);
  return result;
}

}  // namespace loopnest::inline api

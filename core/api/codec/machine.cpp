#include "api/codec/machine.hpp"

#include "api/codec/file.hpp"
#include "api/codec/request_fields.hpp"

namespace loopnest::inline api {

Json encode(const MachineRequest& request) { return encode_request("import_machine", request); }
MachineRequest decode_machine_request(const Field& field) { return decode_request<MachineRequest>(field); }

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
                       .warnings = decode_list(root["warnings"], decode_message)};
  if (const auto network = root.find("network")) result.network = read_result(network->copy().text(), ImportRequest{});
  if (const auto mapping = root.find("mapping")) result.mapping = decode_mapping(*mapping, result.layer(), result.arch);
  return result;
}

}  // namespace loopnest::inline api

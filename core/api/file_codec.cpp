#include "api/file_codec.hpp"

#include "api/codec_parts.hpp"
#include "api/network_codec.hpp"

namespace loopnest::inline api {
namespace {

Json encode_file(const SourceFile& file) { return Json::object().set("name", file.name).set("text", file.text); }

SourceFile decode_file(const Field& field) {
  field.allow({"name", "text"});
  return {text_or_empty(field, "name"), field["text"].text()};
}

}  // namespace

Json encode(const ImportRequest& request) {
  return with_pass(versioned().set("task", "import").set("files", Json::array(request.files, encode_file)),
                   request.pass);
}

ImportRequest decode_import_request(const Field& field) {
  field.allow({"version", "task", "files", "batch", "tokens", "phase"});
  check_version(field);
  return {decode_list(field["files"], decode_file, max_layers), decode_pass(field)};
}

Json encode(const ExportRequest& request) {
  Json json = versioned().set("task", "export").set("name", request.name);
  json.set("workload", encode(request.workload)).set("arch", encode(request.arch));
  if (request.mapping) json.set("mapping", encode(*request.mapping, request.workload));
  return json;
}

ExportRequest decode_export_request(const Field& field) {
  field.allow({"version", "task", "name", "workload", "arch", "mapping"});
  check_version(field);
  ExportRequest request{
      .name = text_or_empty(field, "name"), .workload = decode_workload(field["workload"]), .arch = arch_in(field)};
  validate(request.arch, request.workload);
  if (const auto mapping = field.find("mapping"))
    request.mapping = decode_mapping(*mapping, request.workload, request.arch);
  return request;
}

Json encode_reading(const ImportResult& result) {
  const auto [batch, tokens, phase] = result.uses;
  return versioned()
      .set("format", name_of(result.format, file_format_names))
      .set("uses", Json::object().set("batch", batch).set("tokens", tokens).set("phase", phase))
      .set("warnings", encode_messages(result.warnings));
}

ImportResult decode_reading(const Field& field) {
  const Field uses = field["uses"];
  return {.format = static_cast<FileFormat>(field["format"].choice(file_format_names)),
          .uses = {uses["batch"].flag(), uses["tokens"].flag(), uses["phase"].flag()},
          .warnings = decode_messages(field["warnings"])};
}

Json encode(const ImportResult& result) {
  return encode_reading(result).set("layers", encode(result.network.layers()));
}

ImportResult read_result(std::string_view json, const ImportRequest& /*request*/) {
  const Json document = parse_result(json);
  const Field field(document);
  ImportResult result = decode_reading(field);
  result.network = Network(decode_layers(field["layers"]));
  return result;
}

Json encode(const ExportResult& result) {
  Json json = versioned().set("problem", result.problem);
  if (!result.mapping.empty()) json.set("mapping", result.mapping);
  return std::move(json).set("warnings", encode_messages(result.warnings));
}

ExportResult read_result(std::string_view json, const ExportRequest& /*request*/) {
  const Json document = parse_result(json);
  const Field result(document);
  return {result["problem"].text(), text_or_empty(result, "mapping"), decode_messages(result["warnings"])};
}

}  // namespace loopnest::inline api

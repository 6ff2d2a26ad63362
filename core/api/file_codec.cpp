#include "api/file_codec.hpp"

#include "api/network_codec.hpp"
#include "model/presets.hpp"

namespace loopnest {
namespace {

Json encode_warnings(const std::vector<Message>& warnings) {
  return Json::array(warnings, [](const Message& warning) { return encode(warning); });
}

std::vector<Message> decode_warnings(const Field& result) {
  std::vector<Message> warnings;
  for (const Field& item : result["warnings"].items()) warnings.push_back(decode_message(item));
  return warnings;
}

std::string text_or_empty(const Field& object, std::string_view key) {
  const std::optional<Field> field = object.find(key);
  return field ? field->text() : "";
}

}  // namespace

Json encode(const std::vector<SourceFile>& files) {
  return Json::array(
      files, [](const SourceFile& file) { return Json::object().set("name", file.name).set("text", file.text); });
}

std::vector<SourceFile> decode_files(const Field& field) {
  std::vector<SourceFile> files;
  for (const Field& item : field.items(max_layers + 1)) {
    item.allow({"name", "text"});
    files.push_back({text_or_empty(item, "name"), item["text"].text()});
  }
  return files;
}

Json encode(const ImportRequest& request) {
  return versioned()
      .set("task", "import")
      .set("files", encode(request.files))
      .set("batch", request.pass.batch)
      .set("tokens", request.pass.tokens)
      .set("phase", phase_name(request.pass.phase));
}

ImportRequest decode_import_request(const Field& field) {
  field.allow({"version", "task", "files", "batch", "tokens", "phase"});
  check_version(field);
  ImportRequest request{.files = decode_files(field["files"])};
  if (const auto batch = field.find("batch")) request.pass.batch = batch->whole(1, max_size);
  if (const auto tokens = field.find("tokens")) request.pass.tokens = tokens->whole(1, max_size);
  if (const auto phase = field.find("phase")) request.pass.phase = phase_named(phase->text(), phase->path());
  return request;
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
  const auto arch = field.find("arch");
  ExportRequest request{.name = text_or_empty(field, "name"),
                        .workload = decode_workload(field["workload"]),
                        .arch = arch ? decode_arch(*arch) : arch_preset(default_arch)};
  validate(request.arch, request.workload);
  if (const auto mapping = field.find("mapping"))
    request.mapping = decode_mapping(*mapping, request.workload, request.arch);
  return request;
}

Json encode(const ImportResult& result) {
  const auto [batch, tokens, phase] = result.uses;
  return versioned()
      .set("format", name_of(result.format, file_format_names))
      .set("layers", encode(result.network.layers()))
      .set("uses", Json::object().set("batch", batch).set("tokens", tokens).set("phase", phase))
      .set("warnings", encode_warnings(result.warnings));
}

ImportResult read_result(std::string_view json, const ImportRequest& /*request*/) {
  const Json document = parse_json(json);
  const Field result(document);
  throw_if_error(result);
  const Field uses = result["uses"];
  return {.format = static_cast<FileFormat>(result["format"].choice(file_format_names)),
          .network = Network(decode_layers(result["layers"])),
          .uses = {uses["batch"].flag(), uses["tokens"].flag(), uses["phase"].flag()},
          .warnings = decode_warnings(result)};
}

Json encode(const ExportResult& result) {
  Json json = versioned().set("problem", result.problem);
  if (!result.mapping.empty()) json.set("mapping", result.mapping);
  return std::move(json).set("warnings", encode_warnings(result.warnings));
}

ExportResult read_result(std::string_view json, const ExportRequest& /*request*/) {
  const Json document = parse_json(json);
  const Field result(document);
  throw_if_error(result);
  return {result["problem"].text(), text_or_empty(result, "mapping"), decode_warnings(result)};
}

}  // namespace loopnest

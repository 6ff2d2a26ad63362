#include "cli/files.hpp"

#include <cerrno>
#include <filesystem>
#include <format>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <system_error>

#include "api/local_input.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"
#include "catalog/built_in_networks.hpp"
#include "cli/batch.hpp"
#include "document/field.hpp"
#include "formats/machine.hpp"
#include "formats/onnx/onnx.hpp"
#include "formats/timeloop/timeloop.hpp"

namespace loopnest::inline cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_input(const std::string& path, int cause) {
  fail("cannot_read", "Cannot read {file}: {reason}",
       {{"file", file_name(path)}, {"reason", std::generic_category().message(cause)}});
}

bool names_built_in(const std::string& source) {
  return contains(built_in_networks(), lower(source), &BuiltInNetwork::name) || !names_file(source);
}

// A saved page or a request is no model's config.json, which the importer would take it for.
void refuse_request(const SourceFile& file) {
  bool request = false;
  try {
    const Json document = parse_json(file.text);
    const Field field(document);
    request = field.is_object() && !field.find("model_type") && (field.find("task") || field.find("request"));
  } catch (const Error&) {
    return;  // not JSON
  }
  if (request) {
    fail("request_not_network", "{file} is a request or a saved page, not a network; answer it with 'loopnest run'",
         {{"file", file.name}});
  }
}

// Text that is UTF-8 and within the limit, or an ONNX model's outline.
SourceFile read_source(const std::string& path) {
  SourceFile file{file_name(path)};
  read_input(path, [&](std::istream& input) {
    if (is_onnx(path, input)) {
      file = onnx_outline(file.name, bytes_of(input));
    } else {
      file.text = read_to_limit(input);
    }
  });
  if (file.text.size() > max_file_bytes) {
    fail("file_too_large", "{file} is larger than {limit}, which is the limit",
         {{"file", file.name}, {"limit", bytes_text(max_file_bytes)}});
  }
  if (!is_utf8(file.text)) {
    fail("not_utf8", "{file} is not UTF-8 text; save it as UTF-8 (\"CSV UTF-8\" in a spreadsheet)",
         {{"file", file.name}});
  }
  return file;
}

OpenedNetwork with_pass(OpenedNetwork opened, const Pass& pass, const PassUse& typed, const PassUse& uses) {
  // A file of layers may hold a batch of its own.
  if (uses.batch && (typed.batch || uses.tokens || opened.network.built_in()))
    opened.title += ", batch " + grouped(pass.batch);
  if (uses.tokens) {
    const bool decode = uses.phase && pass.phase == Phase::decode;
    opened.title += std::format(", {}{} tokens", decode ? "decode at " : "", grouped(pass.tokens));
  }
  const auto check = [&](const std::string& flag, bool given, bool used) {
    if (!given || used) return;
    opened.warnings.push_back(message("flag_unused", "{flag} changes nothing in this network", {{"flag", flag}}));
  };
  check("--batch", typed.batch, uses.batch);
  check("--tokens", typed.tokens, uses.tokens);
  check("--phase", typed.phase && pass.phase != Phase::prefill, uses.phase);
  return opened;
}

}  // namespace

bool names_file(const std::string& argument) {
  std::error_code unreadable;
  return argument == "-" || argument.find_first_of("./") != std::string::npos ||
         fs::is_regular_file(argument, unreadable);
}

std::string file_name(const std::string& path) { return path == "-" ? "the standard input" : path; }

void read_input(const std::string& path, const std::function<void(std::istream&)>& read) {
  std::ifstream file;
  if (path != "-" && file.rdbuf()->open(path, std::ios::in | std::ios::binary) == nullptr) refuse_input(path, errno);
  std::istream& input = path == "-" ? std::cin : file;
  input.peek();  // a folder opens, and fails only when it is read
  if (input.bad()) refuse_input(path, errno);
  read(input);
  if (input.bad()) refuse_input(path, EIO);
}

std::string read_text(const std::string& path) {
  SourceFile file = read_source(path);
  if (!file.onnx.empty()) {
    fail("onnx_is_network", "{file} is an ONNX model; give it to 'loopnest network', 'sweep' or 'tune'",
         {{"file", file.name}});
  }
  return std::move(file.text);
}

Json first_request(const std::string& text, StateReader read_state) {
  std::istringstream input(text);
  const RequestText first = RequestReader(input).next().value();
  return whole_request(parse_json(first.text, first.line), read_state);
}

std::vector<SourceFile> read_sources(const std::vector<std::string>& paths) {
  std::vector<SourceFile> files;
  std::set<fs::path> bases;
  for (const std::string& path : paths) {
    files.push_back(read_source(path));
    refuse_request(files.back());
    if (const std::optional<std::string> include = timeloop_include(files.back().text)) {
      bases.insert((fs::path(path).parent_path() / *include).lexically_normal());
    }
  }
  for (const std::string& path : paths) bases.erase(fs::path(path).lexically_normal());
  for (const fs::path& base : bases) {
    std::error_code unreadable;
    if (fs::is_regular_file(base, unreadable)) files.push_back({base.string(), read_text(base.string())});
  }
  return files;
}

OpenedNetwork open_network(const std::vector<std::string>& sources, const Pass& pass, const PassUse& typed) {
  if (sources.size() == 1 && names_built_in(sources.front())) {
    const BuiltInNetwork& entry = built_in_named(sources.front());
    return with_pass({.title = entry.title, .network = built_in_network(entry.name, pass)}, pass, typed,
                     {.batch = true, .tokens = entry.takes_tokens, .phase = entry.decodes});
  }
  const ImportRequest request{.files = read_sources(sources), .pass = pass};
  std::vector<Message> unused;
  for (const SourceFile& file : request.files) {
    if (machine_file(file.text) == MachineFile::none) continue;
    unused.push_back(message("machine_needs_flag", "{file} describes a machine, which counts only after --arch",
                             {{"file", file.name}}));
    if (!looks_like_timeloop(file.text)) throw Error(unused.back());
  }
  ImportResult imported = import_files(request);
  append(imported.warnings, unused);
  // with_pass says the same of the flags.
  std::erase_if(imported.warnings, [](const Message& warning) { return warning.code == "pass_unused"; });
  std::string title = sources.size() == 1 ? file_name(sources.front()) : std::format("{} files", sources.size());
  return with_pass({std::move(title), std::move(imported.network), std::move(imported.warnings)}, pass, typed,
                   imported.uses);
}

}  // namespace loopnest::inline cli

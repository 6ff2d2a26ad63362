// The machine that --arch or the files give, and the one layer in the files.
#include "cli/output.hpp"
#include "formats/onnx/onnx.hpp"
#include "formats/timeloop/timeloop.hpp"

namespace loopnest::inline cli {
namespace {

bool names_preset(const std::string& name) {
  return contains(arch_presets(), lower(name), &ArchPreset::name) || !names_file(name);
}

bool describes_machine(const SourceFile& file) { return machine_file(file.text) != MachineFile::none; }

// A machine, a request or a saved state.
Arch arch_in_json(const SourceFile& file, StateReader read_state) {
  return naming_source(file.name, [&] {
    Json document = first_request(file.text, read_state);
    const Field request(document);
    if (request.find("arch") || request.find("task") || request.find("workload")) return arch_in(request);
    return read_as("arch", std::move(document), decode_arch);
  });
}

// Gives the files that --arch names, if they are another tool's.
std::vector<SourceFile> open_own_machine(Flags& flags) {
  if (flags.archs.empty()) return {};
  if (flags.archs.size() == 1 && names_preset(flags.archs.front())) {
    flags.machine.arch = arch_preset(flags.archs.front());
    return {};
  }
  auto files =
      mapped(flags.archs, [](const std::string& path) { return SourceFile{file_name(path), read_text(path)}; });
  const bool json = trimmed(without_byte_order_mark(files.front().text)).starts_with('{');
  if (files.size() > 1 || !json || describes_machine(files.front())) return files;
  flags.machine.arch = arch_in_json(files.front(), flags.read_state);
  return {};
}

void take_layer(const ImportResult& imported, Flags& flags) {
  if (flags.names_workload()) {
    fail("workload_twice", "The files hold a layer, and a flag names another; leave one of them out");
  }
  const std::vector<Layer>& layers = imported.network.layers();
  if (layers.size() != 1) {
    fail("one_layer_needed",
         "The files hold {count} layers, and this verb takes one; 'loopnest network FILE --arch FILE' maps them all",
         {{"count", static_cast<Count>(layers.size())}});
  }
  flags.opened_layer = layers.front().workload;
  print_notes(std::cerr, imported.warnings);
}

}  // namespace

void open_named_files(Flags& flags) {
  const std::vector<SourceFile> of_arch = open_own_machine(flags);
  std::vector<SourceFile> files = read_sources(flags.layer_files);
  const auto machine = std::ranges::find_if(files, describes_machine);
  if (of_arch.empty() && machine == files.end()) {
    if (!files.empty()) take_layer(import_files({std::move(files)}), flags);
    return;
  }
  if (of_arch.empty() && !flags.archs.empty()) {
    fail("arch_twice", "--arch names a machine, and {file} is about another; leave one of them out",
         {{"file", machine->name}});
  }
  // A problem beside --arch only gives the constraints their names.
  const bool has_layers = std::ranges::any_of(
      files, [](const SourceFile& file) { return !describes_machine(file) || looks_like_timeloop(file.text); });
  files.insert(files.begin(), of_arch.begin(), of_arch.end());
  flags.machine = import_machine({std::move(files)});
  flags.im2col = flags.im2col || flags.machine.im2col;
  if (has_layers && flags.machine.network) take_layer(*flags.machine.network, flags);
  print_notes(std::cerr, flags.machine.warnings);
}

}  // namespace loopnest::inline cli

#include "formats/machine.hpp"

#include <utility>

#include "formats/timeloop/timeloop.hpp"

namespace loopnest::inline formats {

MachineResult import_machine(const MachineRequest& request) {
  std::vector<SourceFile> files = request.files;
  const SourceFile* machine = nullptr;
  const SourceFile* part = nullptr;
  ImportRequest layers;
  for (SourceFile& file : files) {
    if (!file.onnx.empty()) {
      fail("machine_with_onnx", "{file} is an ONNX model; open the machine by itself, and the model as a network",
           {{"file", file.name}});
    }
    prepare_text(file);
    const MachineFile kind = machine_file(file.text);
    if (kind == MachineFile::none || looks_like_timeloop(file.text)) layers.files.push_back(file);
    if (kind == MachineFile::timeloop_part) part = &file;
    if (kind != MachineFile::scalesim && kind != MachineFile::timeloop_architecture) continue;
    if (machine != nullptr) {
      fail("machine_twice", "{first} and {file} each describe a machine; give one of them",
           {{"first", machine->name}, {"file", file.name}});
    }
    machine = &file;
  }
  const bool scalesim = machine != nullptr && machine_file(machine->text) == MachineFile::scalesim;
  if (part != nullptr && (machine == nullptr || scalesim)) {
    fail("timeloop_no_architecture", "{file} belongs to a Timeloop architecture; give that file with it",
         {{"file", part->name}});
  }
  if (machine == nullptr) {
    fail("machine_unknown",
         "{file} has neither Timeloop's architecture nor SCALE-Sim's [architecture_presets]; give a file that has one",
         {{"file", files.empty() ? std::string(unnamed_file) : files.front().name}});
  }
  std::optional<ImportResult> network;
  if (!layers.files.empty()) network = import_network(layers);
  if (!scalesim) return read_timeloop_design(files, std::move(network));
  MachineResult result = read_scalesim_config(*machine);
  result.network = std::move(network);
  return result;
}

void price_by_table(Level& level, Count bytes, Count entry_bits, Count word_bytes) {
  const Count priced = level.kind == MemoryKind::rf ? std::max(bytes, Count{16}) : std::min(bytes, 512 * kb);
  if (entry_bits != 8 * word_bytes) {
    level.energy_pj = table_pj(level.kind, priced) * real(entry_bits) / real(8 * table_word_bytes);
  } else if (priced != bytes && level.kind != MemoryKind::dram) {
    level.priced_as = priced;
  }
}

void check_machine(const Arch& arch, const Workload& workload, std::string_view file) {
  if (const std::optional<Message> reason = refusal_of([&] { validate(arch, workload); })) {
    fail("file_machine_refused", "{file}: the model does not cover this machine. {reason}",
         {{"file", std::string(file)}, {"reason", reason->text}});
  }
}

}  // namespace loopnest::inline formats

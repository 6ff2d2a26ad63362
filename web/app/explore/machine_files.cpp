#include "app/explore/machine_files.hpp"

#include <utility>

#include "api/codec/file.hpp"
#include "app/app.hpp"
#include "app/explore/edits.hpp"
#include "study/layers.hpp"

namespace loopnest::inline app {
namespace {

constexpr const char* machine_slot = "import_machine";

// The files ask for the best that the machine can do, so no dataflow or lock of the last one stays.
void take_machine(State& state, const MachineResult& machine, const Workload& workload) {
  state.request = {.workload = as_run(workload, {}, machine.im2col), .arch = machine.arch, .options = machine.options};
  state.typed.arch.reset();
  state.typed.dataflow.reset();
  state.typed.network_dataflow.reset();
  state.view.lanes.clear();
  state.network.dataflow = "any";
  state.network.constraints.clear();
  state.network.im2col = machine.im2col;
}

void take_layer(State& state, const MachineResult& machine) {
  turn_to(state, "explore");
  take_machine(state, machine, machine.layer());
  state.view.layer.reset();
  state.view.practice.mapping.reset();
  state.view.practice.show_own = false;
}

void take_layers(State& state, MachineRequest request, const MachineResult& machine) {
  turn_to(state, "network");
  take_machine(state, machine, state.request.workload);
  set_network(state, machine.network->network);
  // Another pass reads the layers' files again.
  std::vector<SourceFile> files = request.files;
  std::erase_if(files, [](const SourceFile& file) { return machine_file(file.text) != MachineFile::none; });
  if (files.empty()) files = std::move(request.files);
  state.network.origin = std::make_shared<const NetworkOrigin>(NetworkOrigin{{std::move(files)}, *machine.network});
  state.typed.pass.reset();
}

void take_alone(State& state, const MachineResult& machine) {
  constexpr std::array<std::string_view, 4> with_machine{"explore", "network", "hardware", "fusion"};
  if (!contains(with_machine, state.page)) turn_to(state, "explore");
  take_machine(state, machine, state.request.workload);
}

void take_up_machine(App& app, const MachineRequest& request, const MachineResult& machine) {
  const bool one_layer = machine.network && machine.network->network.layers().size() == 1;
  app.edit([&](State& state) {
    if (one_layer) return take_layer(state, machine);
    machine.network ? take_layers(state, request, machine) : take_alone(state, machine);
  });
  if (app.notice()) return;
  // In the same edit, a mapping that had been there before would be refitted to the new machine.
  if (machine.mapping) app.complete([&](State& state) { set_own_mapping(state, *machine.mapping); });
  MachineFiles& files = app.machine_files();
  files = {.notes = machine.warnings, .noted = machine.arch};
  // The Network page lists its layers' own.
  if (one_layer) append(files.notes, machine.network->warnings);
}

}  // namespace

void offer_machine_files(App& app, const std::vector<File>& offered) {
  require_unlocked(app.state().view, true);
  // Of an ONNX model the reader needs only to know that it is one.
  const auto source = [](const File& file) {
    return file.outlined ? SourceFile{.name = file.name, .onnx = "?"} : SourceFile{file.name, file.bytes};
  };
  app.machine_files().reading = std::make_shared<MachineRequest>(MachineRequest{mapped(offered, source)});
  app.dismiss_notice();
}

void follow_machine_files(App& app) {
  MachineFiles& files = app.machine_files();
  if (!files.reading) return;
  const Answer<MachineRequest>& answer = app.answers().ask(machine_slot, *files.reading, Priority::headline);
  if (answer.pending) return;

  files.reading.reset();
  if (answer.error) {
    app.show_notice(*answer.error);
  } else if (answer.current) {
    take_up_machine(app, answer.last->request, answer.last->result);
  }
  // So that the same files are read afresh, should this have been a failed download.
  app.answers().forget(machine_slot);
}

}  // namespace loopnest::inline app

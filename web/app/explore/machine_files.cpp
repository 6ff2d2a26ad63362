#include "app/explore/machine_files.hpp"

#include <utility>

#include "api/codec/machine.hpp"
#include "app/app.hpp"
#include "app/explore/edits.hpp"
#include "app/explore/locks.hpp"
#include "app/pages.hpp"
#include "study/layers.hpp"

namespace loopnest::inline app {
namespace {

constexpr const char* machine_slot = "import_machine";

// The files ask for the best that the machine can do, so no dataflow or lock of the last one stays.
void take_machine(State& state, const MachineResult& machine, const Workload& workload) {
  state.request = {.workload = workload, .arch = machine.arch, .options = machine.options};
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
  take_machine(state, machine, as_run(machine.layer(), {}, machine.im2col));
  state.view.layer.reset();
  state.view.practice.mapping = machine.mapping;
  state.view.practice.show_own = machine.mapping.has_value();
}

void take_layers(State& state, MachineRequest request, const MachineResult& machine) {
  turn_to(state, "network");
  take_machine(state, machine, as_run(state.request.workload, {}, machine.im2col));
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
  if (std::ranges::count(with_machine, state.page) == 0) turn_to(state, "explore");
  take_machine(state, machine, as_run(state.request.workload, {}, machine.im2col));
}

}  // namespace

void offer_machine_files(App& app, const std::vector<File>& offered) {
  const View& view = app.state().view;
  if (view.embed.locked || view.practice.homework) {
    fail("network_locked", "This problem is locked, so no file can replace it");
  }
  const auto source = [](const File& file) { return SourceFile{file.name, file.bytes}; };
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
    const MachineResult& machine = answer.last->result;
    const bool one_layer = machine.network && machine.network->network.layers().size() == 1;
    app.edit([&](State& state) {
      if (one_layer) return take_layer(state, machine);
      machine.network ? take_layers(state, answer.last->request, machine) : take_alone(state, machine);
    });
    if (!app.notice()) files = {.notes = machine.warnings, .noted = machine.arch};
    // The Network page lists its layers' own.
    if (!app.notice() && one_layer) {
      files.notes.insert(files.notes.end(), machine.network->warnings.begin(), machine.network->warnings.end());
    }
  }
  // So that the same files are read afresh, should this have been a failed download.
  app.answers().forget(machine_slot);
}

}  // namespace loopnest::inline app

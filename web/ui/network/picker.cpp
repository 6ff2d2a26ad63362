// Which network: a built-in one or a file's, and how much one pass through it works on.
#include "app/files.hpp"
#include "app/network/files.hpp"
#include "report/labels.hpp"
#include "ui/network/panels.hpp"
#include "ui/parts/precision.hpp"

namespace loopnest::inline ui {
namespace {

// "ResNet-50", or the name of the file.
std::string network_title(const Ui& ui, const NetworkState& network) {
  if (network.network.built_in()) return built_in_named(network.network.built_in()->name).title;
  if (!network.origin || network.origin->request.files.front().name.empty()) return ui.text("network.own");
  const std::vector<SourceFile>& files = network.origin->request.files;
  if (files.size() == 1) return files.front().name;
  return ui.text("network.several", {{"file", files.front().name}, {"more", static_cast<Count>(files.size() - 1)}});
}

void network_list(Ui& ui, const Box& box, App& app) {
  const std::optional<NetworkName>& now = app.state().network.network.built_in();
  std::vector<Choice> choices;
  for (const BuiltInNetwork& entry : built_in_networks()) {
    const std::string id = "network.built_in." + entry.name;
    choices.push_back({id, entry.title, now && now->name == entry.name, ui.text(id)});
  }
  const std::string label = ui.text("panel.network.picker");
  if (const auto pressed = select(ui, box, "network.list", label, choices, network_title(ui, app.state().network))) {
    const std::string& name = built_in_networks()[*pressed].name;
    app.edit([&](State& state) { set_built_in_network(state, name, typed_pass(state)); });
  }
}

void pass_rows(Ui& ui, Column& column, App& app, const Pass& pass, const PassUse& uses) {
  const auto set = [&app](State& state, const Pass& next) {
    if (const std::optional<NetworkName> built_in = state.network.network.built_in()) {
      set_built_in_network(state, built_in->name, next);
    } else {
      reread_network(app, next);
    }
  };
  const auto size_row = [&](const std::string& id, Count Pass::* member, Count most) {
    const auto set_size = [&](State& state, Count value) {
      Pass next = pass;
      next.*member = value;
      set(state, next);
    };
    const Quantity size{id, ui.text(id), pass.*member, slider_stops(1, most, false), set_size, ui.text(id + ".hint")};
    labelled_slider(ui, column, app, size, 60);
  };
  if (uses.batch) size_row("network.batch", &Pass::batch, 256);
  if (uses.tokens) size_row("network.tokens", &Pass::tokens, 32768);
  if (!uses.phase) return;
  const Box row = labelled_row(ui, column, ui.text("network.phase"), 60);
  const auto phase = one_of(ui, row, "network.", phase_names, pass.phase, hinted_choice);
  if (phase) app.edit([&](State& state) { set(state, {pass.batch, pass.tokens, *phase}); });
}

void pass_controls(Ui& ui, Column& column, App& app) {
  const NetworkState& state = app.state().network;
  if (const std::optional<NetworkName>& built_in = state.network.built_in()) {
    const BuiltInNetwork& entry = built_in_named(built_in->name);
    pass_rows(ui, column, app, built_in->pass, {true, entry.takes_tokens, entry.decodes});
  } else if (state.origin) {
    // A slider follows the pointer, and not the worker that reads the file again.
    const std::shared_ptr<const ImportRequest> reading = app.network_files().reading;
    const ImportRequest& last = state.origin->request;
    pass_rows(ui, column, app, reading && reading->files == last.files ? reading->pass : last.pass,
              state.origin->result.uses);
  }
}

// The precision above does not reach what a layer gives itself.
void own_elements_controls(Ui& ui, Column& column, App& app) {
  const Network& network = app.state().network.network;
  const auto has_all = [](const Layer& layer) {
    return layer.workload.elements.bits.size() >= layer.workload.tensors.size();
  };
  if (std::ranges::all_of(network.layers(), has_all)) {
    say(ui, column, "network.own_bits", {{"bits", joined(own_bits_texts(network))}});
  } else {
    say(ui, column, "network.own_elements");
  }
  column.y += 4;
  if (button(ui, column.take(control_height, control_gap), named_choice(ui, "network.clear_elements"))) {
    app.edit(clear_own_elements);
  }
}

void layer_controls(Ui& ui, Column& column, App& app) {
  const NetworkState& state = app.state().network;
  const Workload& typical = typical_layer(state.network);
  ElementControls controls{"network.precision", typical, true,
                           [](State& edited) -> Elements& { return edited.network.elements; }};
  controls.workload.elements = state.elements;
  precision_row(ui, column, app, controls);
  if (has_own_elements(state.network)) own_elements_controls(ui, column, app);
  if (checkbox(ui, column.take(24, 2), hinted_choice(ui, "network.fuse", state.fuse))) {
    app.edit([&](State& edited) { edited.network.fuse = !state.fuse; });
  }
  if (typical.kind != WorkloadKind::conv) return;
  if (checkbox(ui, column.take(24, 2), hinted_choice(ui, "network.im2col", state.im2col))) {
    app.edit([&](State& edited) {
      edited.network.im2col = !state.im2col;
      carry_network_dataflow(edited, edited.network.network);
    });
  }
}

void paste_box(Ui& ui, Column& column, App& app) {
  std::string& pasted = *app.network_files().pasted;
  const Input input{"network.pasted", ui.text("network.pasted"), pasted, ui.text("network.pasted.hint")};
  if (auto text = text_area(ui, column.take(132, control_gap), input)) pasted = std::move(*text);
  const Choice read = named_choice(ui, "network.read").disabled_if(pasted.empty());
  // With a line's end, since a lone line that is pasted elsewhere is not taken for a file.
  if (primary_button(ui, column.take(control_height, control_gap), read)) open_files(app, {{"", pasted + "\n "}});
}

void file_controls(Ui& ui, Column& column, App& app) {
  NetworkFiles& files = app.network_files();
  const Box row = column.take(control_height, control_gap);
  if (button(ui, cell(row, 0, 2, control_gap), named_choice(ui, "network.open"))) app.host().choose_file();
  if (button(ui, cell(row, 1, 2, control_gap), named_choice(ui, "network.paste", files.pasted.has_value()))) {
    files.pasted = files.pasted ? std::nullopt : std::optional<std::string>("");
  }
  if (files.pasted) paste_box(ui, column, app);
  say(ui, column, "network.formats");
}

}  // namespace

void network_picker_panel(Ui& ui, Column& column, App& app) {
  network_list(ui, heading(ui, column, "network.picker"), app);
  pass_controls(ui, column, app);
  if (app.state().page != "npu") layer_controls(ui, column, app);  // that page has its own types
  if (app.state().page == "lessons") return;
  column.y += 4;
  file_controls(ui, column, app);
}

}  // namespace loopnest::inline ui

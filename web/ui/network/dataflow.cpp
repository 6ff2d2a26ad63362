// One dataflow for every layer, or the best for each.
#include "ui/network/panels.hpp"

namespace loopnest::inline ui {
namespace {

void named_options(Ui& ui, Column& column, App& app) {
  std::vector<NamedDataflow> offered = network_dataflows(app.state());
  offered.push_back({"any"});
  const Box row = column.take(44, control_gap);
  for (std::size_t i = 0; i < offered.size(); ++i) {
    const std::string& text = offered[i].text;
    const bool any = offered[i].kind == Stationary::none;
    const std::string kind = stationary_id(offered[i].kind);
    // Of several arrays, the innermost.
    const std::string code(trimmed(split(text, ':').back()));
    const Choice choice{"network.dataflow." + code, code, text == app.state().network.dataflow,
                        ui.text(any ? "network.any.hint" : kind + ".hint")};
    if (option(ui, cell(row, i, offered.size(), 4), choice, font::code, ui.text(kind + ".short"))) {
      app.edit([&](State& state) { state.network.dataflow = text; });
    }
  }
}

// How the dataflow reads on the network's GEMMs, where that is not as it is written.
std::string gemm_reading(const State& state) {
  const Network& network = state.network.network;
  const std::string& text = state.network.dataflow;
  const Layer* const gemm = first_where(network.layers(), [&](const Layer& layer) {
    return layer.workload.kind == WorkloadKind::gemm ||
           (state.network.im2col && layer.workload.kind == WorkloadKind::conv);
  });
  if (gemm == nullptr) return {};
  try {
    const Workload workload = as_run(gemm->workload, {}, state.network.im2col);
    const std::string reading = dataflow_text(layer_dataflow(text, workload, state.request.arch), workload);
    return reading == text ? "" : reading;
  } catch (const Error&) {
    return {};  // the search reports it
  }
}

}  // namespace

void network_dataflow_panel(Ui& ui, Column& column, App& app) {
  const State& state = app.state();
  const Box aside = heading(ui, column, "network.dataflow");
  if (state.request.arch.mac_units() == 1) {
    paragraph(ui, column, "network.dataflow.note", ui.text("dataflow.none"));
    return;
  }
  const std::string& text = state.network.dataflow;
  const Input input{"network.dataflow.text", ui.text("panel.network.dataflow"), text, ui.text("dataflow.hint")};
  state_field(ui, column, aside, app, input, set_network_dataflow);
  named_options(ui, column, app);
  const std::string reading = gemm_reading(state);
  const char* const fixed = reading.empty() ? "network.fixed" : "network.fixed.mixed";
  paragraph(ui, column, "network.dataflow.note",
            ui.text(text == "any" ? "network.any.hint" : fixed, {{"dataflow", text}, {"gemm", reading}}));
}

}  // namespace loopnest::inline ui

// What is computed: an example, a kind, and its sizes.
#include "app/explore/edits.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/precision.hpp"

namespace loopnest::inline ui {
namespace {

void workload_examples(Ui& ui, const Box& box, App& app) {
  const Workload shape = without_elements(app.state().request.workload);
  const auto choices = mapped(examples(), [&](const Example& one) {
    return Choice{"example." + one.name, ui.text(one.title), one.workload == shape};
  });
  example_list(ui, box, app, "example", choices,
               [](State& state, std::size_t at) { open_example(state, examples()[at]); });
}

// Each tensor is underlined in its colour.
void written_statement(Ui& ui, Column& column, const Workload& workload) {
  Box whole = column.take(0);
  Box line = column.take(22);
  for (std::size_t i = 0; i < workload.tensors.size(); ++i) {
    const TensorId tensor = i == 0 ? workload.output() : i - 1;
    const std::string text = tensor_text(workload, tensor);
    const std::string sign = std::array{"", " += ", " * "}.at(std::min<std::size_t>(i, 2));
    if (i > 0 && text_width(sign + text, font::small_code) > line.width) line = column.take(22);
    cut_left(line, ui.draw.text(line, sign, font::small_code, ui.theme.muted));
    const Box word = cut_left(line, ui.draw.text(line, text, font::small_code, ui.theme.ink));
    ui.draw.fill({word.x, bottom(word) - 3, word.width, 2}, ui.tensor_colour(workload, tensor), 1);
    if (ui.pointing(word, {.tensor = tensor})) ui.explain(text, ui.text("role." + tensor_role(workload, tensor)));
  }
  whole.height = column.y - whole.y;
  ui.record({.id = "statement", .label = ui.text("statement"), .value = statement(workload), .box = whole});
  column.y += control_gap;
}

void size_row(Ui& ui, Column& column, App& app, Dim dim, float label_width) {
  const Workload& workload = app.state().request.workload;
  const Dimension& dimension = workload.dims[dim];
  const bool conv = workload.kind == WorkloadKind::conv;
  const std::string meaning =
      workload.kind == WorkloadKind::einsum ? "" : ui.text((conv ? "dim.conv." : "dim.gemm.") + dimension.name);
  const bool filter = conv && (dimension.name == "R" || dimension.name == "S");
  const Quantity size{
      .id = "size." + dimension.name,
      .label = dimension.name,
      .value = dimension.size,
      .stops = filter ? std::vector<Count>{1, 2, 3, 5, 7, 9, 11} : slider_stops(1, conv ? 2048 : 16384, true),
      .set = [dim](State& state, Count value) { set_workload(state, with_size(state.request.workload, dim, value)); }};
  const Box row{column.x, column.y, column.width, control_height};
  if (ui.lit().dim == dim) ui.draw.fill(inset(row, -6, -1), ui.theme.accent_wash, control_radius);
  const Box label = size_slider(ui, column, app, size, label_width, conv ? meaning : "");
  if (ui.pointing(label, {.dim = dim}) && !meaning.empty()) ui.explain(dimension.name, meaning);
}

// Height and width of one of the window's settings.
void window_row(Ui& ui, Column& column, App& app, const std::string& name, HeightWidth& (*part)(Window&),
                const std::vector<Count>& stops) {
  Window window = app.state().request.workload.window;
  const std::string label = ui.text("window." + name);
  const auto side = [&](std::size_t index, const std::string& side_name) {
    return Quantity{.id = "window." + name + "." + side_name,
                    .label = ui.text("window." + side_name, {{"name", label}}),
                    .value = part(window).at(index),
                    .stops = stops,
                    .set =
                        [=](State& state, Count value) {
                          Window changed = state.request.workload.window;
                          part(changed).at(index) = value;
                          set_window(state, changed);
                        },
                    .least = std::min<Count>(stops.front(), 1)};
  };
  quantity_pair(ui, column, labelled_row(ui, column, label), app, side(0, "height"), side(1, "width"));
}

void window_rows(Ui& ui, Column& column, App& app) {
  const Workload& conv = app.state().request.workload;
  const bool by_input = conv.window.input.has_value();
  column.y += 2;
  if (const auto pressed =
          two_way(ui, column.take(control_height, control_gap), "window.by_output", "window.by_input", by_input)) {
    app.edit([&](State& state) { set_by_input(state, *pressed); });
  }
  const Dim p = *conv.find_dim("P");
  const Dim q = *conv.find_dim("Q");
  if (by_input) {
    window_row(ui, column, app, "input", [](Window& window) -> HeightWidth& { return *window.input; },
               {7, 13, 14, 27, 28, 32, 56, 64, 112, 128, 224, 256, 512, 1024});
    window_row(ui, column, app, "padding", [](Window& window) -> HeightWidth& { return window.padding; },
               {0, 1, 2, 3, 4, 5});
  } else {
    for (const Dim dim : {p, q}) size_row(ui, column, app, dim, 92);
  }
  const std::vector<Count> steps{1, 2, 3, 4, 6, 8, 16};
  window_row(ui, column, app, "stride", [](Window& window) -> HeightWidth& { return window.stride; }, steps);
  window_row(ui, column, app, "dilation", [](Window& window) -> HeightWidth& { return window.dilation; }, steps);
  if (by_input) {
    say(ui, column, "window.output", {{"p", conv.dims[p].size}, {"q", conv.dims[q].size}}, Tone::plain, font::body);
    column.y += 2;
  }
}

void groups(Ui& ui, Column& column, App& app) {
  const Workload& workload = app.state().request.workload;
  const bool conv = workload.kind == WorkloadKind::conv;
  const bool has_groups = workload.find_dim("G").has_value();
  const Box row = column.take(24);
  const std::string id = conv ? "grouped" : "batched";
  if (checkbox(ui, cell(row, 0, 2), hinted_choice(ui, id, has_groups))) {
    app.edit([&](State& state) { set_grouped(state, !has_groups); });
  }
  const bool depthwise = is_depthwise(workload);
  if (conv && checkbox(ui, cell(row, 1, 2), hinted_choice(ui, "depthwise", depthwise))) {
    app.edit([&](State& state) { set_depthwise(state, !depthwise); });
  }
}

}  // namespace

void workload_panel(Ui& ui, Column& column, App& app) {
  const Workload& workload = app.state().request.workload;
  workload_examples(ui, heading(ui, column, "workload"), app);
  if (const std::optional<OpenedLayer>& layer = app.state().view.layer;
      layer && layer->workload == without_elements(workload)) {
    const MessageArgs args{{"layer", excerpt(layer->name)}, {"count", grouped(layer->count)}};
    const std::string id = layer->of_chain ? "workload.step" : "workload.layer";
    paragraph(ui, column, "workload.layer", ui.text(layer->count > 1 ? id + ".repeated" : id, args));
    column.y += control_gap;
  }
  const auto kind = one_of(ui, column.take(control_height, control_gap), "kind.", workload_kind_names, workload.kind);
  if (kind) app.edit([&](State& state) { set_kind(state, *kind); });
  const bool conv = workload.kind == WorkloadKind::conv;
  const bool einsum = workload.kind == WorkloadKind::einsum;
  const Input typed{"statement.text", ui.text("statement"), statement(workload), ui.text("statement.hint")};
  if (einsum) state_field(ui, column, column.take(control_height, control_gap), app, typed, set_statement);
  written_statement(ui, column, workload);

  const float label_width = conv ? 92 : std::clamp(widest(workload.dims, font::strong, &Dimension::name), 16.0F, 92.0F);
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
    const std::string& name = workload.dims[dim].name;
    if (!conv || (name != "P" && name != "Q")) size_row(ui, column, app, dim, label_width);
  }
  if (conv) window_rows(ui, column, app);
  if (!einsum) groups(ui, column, app);
  column.y += 2;
  precision_row(ui, column, app, layer_elements(app.state(), "precision"));
  column.y -= 4;
}

// The lecture's demonstrations, a click each.
void demos_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "demos");
  column.y -= 4;
  Box row;
  for (std::size_t i = 0; i < demos().size(); ++i) {
    const Demo& demo = demos()[i];
    if (i % 2 == 0) row = column.take(control_height, control_gap);
    State opened = app.state();
    open_demo(opened, demo);
    const std::string id = "demo." + demo.id;
    if (button(ui, cell(row, i % 2, 2, control_gap), hinted_choice(ui, id, opened == app.state()))) {
      app.edit([&](State& state) { open_demo(state, demo); });
      ui.typing.refusals.clear();
    }
  }
}

}  // namespace loopnest::inline ui

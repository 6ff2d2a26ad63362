// The vector kernel: an example or a typed statement, its sizes, and the cores that it runs on.

#include "npu/vector/statement.hpp"
#include "ui/npu/vector_panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr Count new_axis_length = 64;

// A tensor has one shape, so axes that take turns at one of its indices have one length, as in a[p,q] + a[q,p].
// Gives those that are so tied to this one, with itself.
std::vector<std::size_t> tied_axes(const VectorSyntax& syntax, std::size_t axis) {
  std::vector<TensorUse> uses = syntax.loads;
  append(uses, syntax.stores);
  std::vector<std::size_t> tied{axis};
  for (std::size_t next = 0; next < tied.size(); ++next) {
    for (const TensorUse& use : uses) {
      const TensorUse& first = *std::ranges::find(uses, use.tensor, &TensorUse::tensor);
      for (std::size_t i = 0; i < std::min(use.indices.size(), first.indices.size()); ++i) {
        if (use.indices[i] != tied[next] && first.indices[i] != tied[next]) continue;
        const std::size_t other = use.indices[i] == tied[next] ? first.indices[i] : use.indices[i];
        if (!contains(tied, other)) tied.push_back(other);
      }
    }
  }
  return tied;
}

// Axes keep their lengths by name, and of those that are tied the first keeps its own.
void set_vector_statement(State& state, const std::string& text) {
  AxesRequest& request = state.npu.axes;
  const std::vector<VectorAxis> before = choose_axes(request).given.axes;
  VectorStatement statement{std::string(trimmed(text)), {}};
  const VectorSyntax syntax = parse_vector_statement(text);
  for (std::size_t i = 0; i < syntax.axes.size(); ++i) {
    const std::string& first = syntax.axes[std::ranges::min(tied_axes(syntax, i))];
    const auto known = std::ranges::find(before, lower(first), [](const VectorAxis& axis) { return lower(axis.name); });
    statement.dims.emplace_back(syntax.axes[i], known == before.end() ? new_axis_length : known->length);
  }
  request.kernel = std::move(statement);
  choose_axes(request);
  state.view.npu.vector_step.reset();
}

void set_length(State& state, const std::string& axis, Count length) {
  if (auto* const statement = std::get_if<VectorStatement>(&state.npu.axes.kernel)) {
    const VectorSyntax syntax = parse_vector_statement(statement->text);
    for (const std::size_t tied : tied_axes(syntax, index_of(syntax.axes, axis))) {
      for (auto& [name, size] : statement->dims) {
        if (lower(name) == lower(syntax.axes.at(tied))) size = length;
      }
    }
  }
  choose_axes(state.npu.axes);
}

void kernel_list(Ui& ui, const Box& box, App& app, const VectorStatement* statement) {
  const auto choices = mapped(vector_examples(), [&](const VectorExample& example) {
    return Choice{"vector.example." + example.name, ui.text(example.title),
                  statement != nullptr && example.statement.text == statement->text, example.statement.text};
  });
  example_list(ui, box, app, "vector.example", choices, [](State& state, std::size_t at) {
    state.npu.axes.kernel = vector_examples()[at].statement;
    state.view.npu.vector_step.reset();
  });
}

void length_rows(Ui& ui, Column& column, App& app) {
  const std::vector<VectorAxis> axes = choose_axes(app.state().npu.axes).given.axes;
  const float label_width = std::clamp(widest(axes, font::strong, &VectorAxis::name), 18.0F, 80.0F);
  for (const VectorAxis& axis : axes) {
    const auto set = [&](State& state, Count length) { set_length(state, axis.name, length); };
    const Quantity length{"vector.size." + axis.name, axis.name, axis.length, slider_stops(1, Count{1} << 17, true),
                          set};
    size_slider(ui, column, app, length, label_width);
  }
}

}  // namespace

void vector_kernel_panel(Ui& ui, Column& column, App& app) {
  const AxesRequest& request = app.state().npu.axes;
  const auto* const statement = std::get_if<VectorStatement>(&request.kernel);
  kernel_list(ui, heading(ui, column, "vector.kernel"), app, statement);
  const Input input{"vector.statement", ui.text("statement"), statement != nullptr ? statement->text : "",
                    ui.text("vector.statement.hint")};
  state_field(ui, column, column.take(control_height, control_gap), app, input, set_vector_statement);
  if (text_width(input.value, font::code) + 16 > column.width) {
    paragraph(ui, column, "vector.written", input.value, Tone::plain, font::small_code);
    column.y += 4;
  }
  paragraph(ui, column, "vector.about",
            ui.text(statement != nullptr ? "vector.statement.about" : "vector.strides.about"));
  column.y += control_gap;
  if (statement != nullptr) length_rows(ui, column, app);

  column.y += control_gap;
  labelled_slider(ui, column, app,
                  {.id = "vector.core_count",
                   .label = ui.text("vector.cores"),
                   .value = request.cores,
                   .stops = slider_stops(1, 256, true),
                   .set = [](State& state, Count count) { state.npu.axes.cores = count; }});
  if (checkbox(
          ui, column.take(24),
          {"vector.merge", ui.text("vector.merge"), request.merge, ui.text(principle_message(AxisPrinciple::merge))})) {
    app.edit([&](State& state) { state.npu.axes.merge = !request.merge; });
  }
}

}  // namespace loopnest::inline ui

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

void example_list(Ui& ui, const Box& box, App& app, const VectorStatement* statement) {
  const auto choices = mapped(vector_examples(), [&](const VectorExample& example) {
    return Choice{"vector.example." + example.name, ui.text(example.title),
                  statement != nullptr && example.statement.text == statement->text, example.statement.text};
  });
  const auto pressed = select(ui, box, "vector.example", ui.text("example"), choices, ui.text("example.choose"));
  if (!pressed) return;
  app.edit([&](State& state) {
    state.npu.axes.kernel = vector_examples()[*pressed].statement;
    state.view.npu.vector_step.reset();
  });
  ui.typing.refusals.clear();
}

void length_rows(Ui& ui, Column& column, App& app) {
  const std::vector<VectorAxis> axes = choose_axes(app.state().npu.axes).given.axes;
  const float label_width = std::clamp(widest(axes, font::strong, &VectorAxis::name), 18.0F, 80.0F);
  for (const VectorAxis& axis : axes) {
    Box row = column.take(control_height, 4);
    ui.draw.text(cut_left(row, label_width, 4), axis.name, font::strong, ui.theme.ink);
    quantity_slider(ui, column, row, app,
                    {.id = "vector.size." + axis.name,
                     .label = axis.name,
                     .value = axis.length,
                     .stops = slider_stops(1, Count{1} << 17, true),
                     .set = [&](State& state, Count length) { set_length(state, axis.name, length); }});
  }
}

}  // namespace

void vector_kernel_panel(Ui& ui, Column& column, App& app) {
  const AxesRequest& request = app.state().npu.axes;
  const auto* const statement = std::get_if<VectorStatement>(&request.kernel);
  example_list(ui, heading(ui, column, "vector.kernel"), app, statement);
  const Input input{"vector.statement", ui.text("statement"), statement != nullptr ? statement->text : "",
                    ui.text("vector.statement.hint")};
  text_field(ui, column.take(control_height, control_gap), input, editing(app, set_vector_statement));
  field_errors(ui, column);
  if (text_width(input.value, font::code) + 16 > column.width) {
    paragraph(ui, column, "vector.written", input.value, Tone::plain, font::small_code);
    column.y += 4;
  }
  paragraph(ui, column, "vector.about",
            ui.text(statement != nullptr ? "vector.statement.about" : "vector.strides.about"));
  column.y += control_gap;
  if (statement != nullptr) length_rows(ui, column, app);

  column.y += control_gap;
  const std::string cores = ui.text("vector.cores");
  quantity_slider(ui, column, labelled_row(ui, column, cores, text_width(cores, font::body) + 10), app,
                  {.id = "vector.core_count",
                   .label = cores,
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

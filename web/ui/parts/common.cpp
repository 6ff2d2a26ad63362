#include "ui/parts/common.hpp"

#include "app/explore/lanes.hpp"
#include "app/explore/machine_edits.hpp"

namespace loopnest::inline ui {
namespace {

Input input_of(const Quantity& quantity, Align align) {
  return {quantity.id,   quantity.label, quantity.bytes ? bytes_text(quantity.value) : std::to_string(quantity.value),
          quantity.hint, align,          quantity.bytes ? Keypad::text : Keypad::whole};
}

Accept accepting(App& app, const Quantity& quantity) {
  return editing(app, [&quantity](State& state, const std::string& text) {
    quantity.set(state, quantity.bytes ? parse_bytes(text, {}) : parse_count(text, quantity.label, quantity.least));
  });
}

void move_to(App& app, const Quantity& quantity, Count value) {
  if (value != quantity.value) app.edit([&](State& state) { quantity.set(state, value); });
}

}  // namespace

Box labelled_row(Ui& ui, Column& column, const std::string& label, float label_width) {
  Box row = column.take(control_height, 4);
  ui.draw.text(cut_left(row, label_width - 4, 4), label, font::body, ui.theme.muted);
  return row;
}

Accept editing(App& app, TypedChange change) {
  return [&app, change = std::move(change)](const std::string& text) {
    return app.try_edit([&](State& state) { change(state, text); });
  };
}

void state_field(Ui& ui, Column& column, const Box& box, App& app, const Input& field, TypedChange change) {
  text_field(ui, box, field, editing(app, std::move(change)));
  field_errors(ui, column);
}

void quantity_slider(Ui& ui, Column& column, Box box, App& app, const Quantity& quantity) {
  const Input input = input_of(quantity, Align::right);
  const Box field = cut_right(box, std::max(68.0F, text_width(input.value, font::code) + 16), 8);
  const Input track{input.id + ".slider", input.label, input.value};
  if (const auto stop = slider(ui, box, track, quantity.stops, quantity.value)) move_to(app, quantity, *stop);
  move_to(app, quantity,
          stepped(quantity.stops, quantity.value, text_field(ui, field, input, accepting(app, quantity))));
  field_errors(ui, column);
}

void quantity_pair(Ui& ui, Column& column, Box box, App& app, const Quantity& first, const Quantity& second) {
  ui.draw.text(centre(box), "×", font::body, ui.theme.muted, Align::centre);
  for (const Quantity* quantity : {&first, &second}) {
    const Box half = cell(box, quantity == &first ? 0 : 1, 2, 18);
    const int steps = stepper(ui, half, input_of(*quantity, Align::centre), accepting(app, *quantity));
    move_to(app, *quantity, stepped(quantity->stops, quantity->value, steps));
  }
  field_errors(ui, column);
}

void labelled_slider(Ui& ui, Column& column, App& app, const Quantity& quantity, float label_width) {
  if (label_width == 0) label_width = text_width(quantity.label, font::body) + 10;
  quantity_slider(ui, column, labelled_row(ui, column, quantity.label, label_width), app, quantity);
}

Box size_slider(Ui& ui, Column& column, App& app, const Quantity& size, float label_width, const std::string& meaning) {
  Box row = column.take(control_height, 4);
  const Box label = cut_left(row, label_width, 4);
  Box words = label;
  cut_left(words, std::max(13.0F, ui.draw.text(words, size.label, font::strong, ui.theme.ink)), 5);
  if (!meaning.empty()) ui.draw.text(words, meaning, font::small, ui.theme.muted);
  quantity_slider(ui, column, row, app, size);
  return label;
}

void example_list(Ui& ui, const Box& box, App& app, const std::string& id, const std::vector<Choice>& examples,
                  const std::function<void(State&, std::size_t)>& open) {
  const auto pressed = select(ui, box, id, ui.text("example"), examples, ui.text("example.choose"));
  if (!pressed) return;
  app.edit([&](State& state) { open(state, *pressed); });
  ui.typing.refusals.clear();
}

void dim_if_stale(Ui& ui, App& app, const Status& status) {
  const bool stale = !status.current && (!status.pending || app.answers().slow(status));
  ui.draw.set_opacity(stale ? 0.4F : 1);
}

std::string as_far_as_known(const Ui& ui, const std::string& sentence, bool proven) {
  return proven ? sentence : ui.text("summary.unproven", {{"summary", sentence}});
}

std::string no_result_text(const Ui& ui, const Status& status) {
  return ui.text(status.pending ? "result.pending" : "result.none");
}

void no_result(Ui& ui, Column& column, const Status& status, float height) {
  ui.draw.text(column.take_rest(height), no_result_text(ui, status), font::body, ui.theme.muted, Align::centre);
}

bool may_show(Ui& ui, Column& column, App& app, const Status& status, bool ready, float height) {
  if (ready) {
    dim_if_stale(ui, app, status);
  } else {
    no_result(ui, column, status, height);
  }
  return ready;
}

bool error_banner(Ui& ui, Column& column, const std::string& id, const Status& status, bool has_result) {
  if (!status.error || is_mishap(*status.error)) return false;
  const std::string reason = ui.text(*status.error);
  banner(ui, column, id, has_result ? ui.text("notice.kept", {{"reason", reason}}) : reason, Tone::danger);
  return true;
}

void warning_banners(Ui& ui, Column& column, const std::string& id, const std::vector<Message>& warnings) {
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    banner(ui, column, id + "." + std::to_string(i), ui.text(warnings[i]), Tone::warning);
  }
}

std::string results_area(const State& state) { return state.page + " results"; }

bool may_leave(const Ui& ui, const State& state, std::string_view page) {
  return state.page == page && !state.view.embed.embedded() && !ui.locked;
}

void open_elsewhere(Ui& ui, App& app, const std::function<void(State&)>& change) {
  app.edit(change);
  ui.rewind(results_area(app.next_state()));
}

const Workload& any_gemm() {
  static const Workload gemm = make_gemm({{"M", 1}, {"N", 1}, {"K", 1}});
  return gemm;
}

std::string objective_noun(const Ui& ui, Objective objective) {
  return ui.text("objective." + std::string(name_of(objective, objective_names)) + ".noun");
}

std::string dataflow_name(const Ui& ui, const Dataflow& dataflow, const Workload& workload) {
  if (dataflow.empty()) return ui.text("dataflow.best");
  const Stationary kind = dataflow_kind(dataflow, workload);
  if (kind != Stationary::none) return ui.text(stationary_id(kind));
  const bool replicates = dataflow.back().rows.size() > 1 || dataflow.back().cols.size() > 1;
  return replicates ? ui.text("dataflow.replicated") : "";
}

std::string stationary_id(Stationary kind) {
  return "stationary." + std::string(kind == Stationary::none ? "any" : split(stationary_name(kind), ' ').front());
}

Response dataflow_row(Ui& ui, const Box& box, App& app, const std::string& prefix, const Dataflow& dataflow,
                      const std::string& value) {
  const SearchRequest& request = app.state().request;
  const std::string code = dataflow_text(dataflow, request.workload);
  const bool selected = dataflow == request.dataflow;
  Response response = operate(ui, box, Role::option,
                              {.id = prefix + "." + code,
                               .label = code + " " + dataflow_name(ui, dataflow, request.workload),
                               .selected = selected,
                               .disabled = ui.locked},
                              value);
  row_wash(ui, box, selected, response.hovered);
  if (response.pressed) app.edit([&](State& state) { state.request.dataflow = dataflow; });
  return response;
}

void dataflow_label(Ui& ui, Box box, const App& app, const Dataflow& dataflow, float code_width) {
  const SearchRequest& request = app.state().request;
  const bool selected = dataflow == request.dataflow;
  ui.draw.text(cut_left(box, std::min(code_width, box.width), 8),
               with_dashes(dataflow_text(dataflow, request.workload)), font::small_code,
               selected ? ui.theme.accent : ui.theme.ink);
  if (box.width < 40) return;
  ui.draw.text(box, dataflow_name(ui, dataflow, request.workload), font::small,
               selected ? ui.theme.accent : ui.theme.muted);
}

std::string own_title(const Ui& ui, const State& state) {
  const bool given = state.page == "lessons" && !state.view.practice.homework;
  return ui.text(given ? "builder.given" : "panel.builder");
}

std::string notice_text(const Ui& ui, const Message& notice) {
  return ui.text(notice) + (notice.code.starts_with("chip_field") ? " (" + notice.path + ")" : "");
}

void optional_field(Ui& ui, const Box& box, const Input& field, const std::string& otherwise, const Accept& accept) {
  text_field(ui, box, field, accept);
  if (field.value.empty() && ui.typing.field != field.id && !ui.typing.refusals.contains(field.id)) {
    ui.draw.text(inset(box, 7, 0), otherwise, font::small, ui.theme.muted);
  }
}

float level_names_width(const Arch& arch) {
  return std::clamp(std::ceil(widest(arch.levels, font::strong, &Level::name)) + 1, 54.0F, 112.0F);
}

void bandwidth_field(Ui& ui, App& app, const Box& box, const std::string& id, LevelId level) {
  const Level& memory = app.state().request.arch.levels[level];
  const std::string label = ui.text("editor.bandwidth.label", {{"level", memory.name}});
  const Accept accept = editing(app, [&](State& state, const std::string& text) {
    change_level(state, level, [&](Level& changed) { changed.words_per_cycle = parse_figure(text, label); });
  });
  optional_field(
      ui, box,
      {id, label, figure_text(memory.words_per_cycle), ui.text("editor.bandwidth.hint"), Align::left, Keypad::decimal},
      ui.text(memory.reads_per_cycle || memory.writes_per_cycle ? "editor.two_ports" : "editor.no_limit"), accept);
}

}  // namespace loopnest::inline ui

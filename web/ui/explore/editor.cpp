// Every field of the machine, a block for each level.

#include "app/explore/machine_edits.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/constraints.hpp"
#include "ui/parts/form.hpp"

namespace loopnest::inline ui {
namespace {

class LevelEditor {
 public:
  LevelEditor(Ui& ui, App& app, LevelId id)
      : ui_(ui), app_(app), request_(app.state().request), level_(request_.arch.levels[id]), id_(id) {}

  void draw(Column& column) {
    const float top = column.y;
    Column inside{column.x + 14, column.y, column.width - 14};
    title_row(inside);
    figures(inside);
    field_errors(ui_, inside);
    contents_row(inside);
    if (level_.has_array()) systolic_row(inside);
    if (!level_.constraints.empty()) wiring_row(inside);
    const Box block = column.take(inside.y - top - control_gap, 18);
    ui_.pointing(block, {.level = id_});
    const Colour shade = ui_.lit().level == id_ ? ui_.theme.accent : ui_.theme.level(request_.arch, id_);
    ui_.draw.fill({block.x, block.y, 4, block.height}, shade, 2);
  }

 private:
  [[nodiscard]] std::string id(const std::string& part) const { return "editor." + std::to_string(id_) + "." + part; }
  [[nodiscard]] std::string label(const std::string& part) const {
    return ui_.text("editor." + part + ".label", {{"level", level_.name}});
  }
  [[nodiscard]] Input field(const std::string& part, std::string value, Keypad keypad = Keypad::text) const {
    return {id(part), label(part), std::move(value), ui_.text("editor." + part + ".hint"), Align::left, keypad};
  }
  [[nodiscard]] Choice choice(const std::string& part, bool selected) const {
    return {id(part), ui_.text("editor." + part), selected, ui_.text("editor." + part + ".hint")};
  }
  void edit(const std::function<void(Level&)>& change) {
    app_.edit([&](State& state) { change_level(state, id_, change); });
  }
  Accept accept(std::function<void(Level&, const std::string&)> change) {
    return editing(app_, [this, change = std::move(change)](State& state, const std::string& text) {
      change_level(state, id_, [&](Level& level) { change(level, text); });
    });
  }

  bool level_button(const Box& box, const std::string& part, const char* sign, bool enabled) {
    const bool pressed = sign_button(ui_, box, {.id = id(part), .label = label(part), .disabled = !enabled}, sign);
    ui_.draw.outline(box, ui_.theme.border, control_radius);
    return pressed;
  }

  void title_row(Column& column) {
    Box row = column.take(control_height, 4);
    const Box remove = cut_right(row, control_height, 4);
    const Box add = cut_right(row, control_height, control_gap);
    const Box name = cut_left(row, std::clamp(row.width - 156, 56.0F, 130.0F), control_gap);
    text_field(ui_, name, field("name", level_.name),
               editing(app_, [&](State& state, const std::string& text) { rename_level(state, id_, text); }));

    const auto kinds = mapped(memory_kind_names, [&](std::string_view kind) {
      return choice("kind." + std::string(kind), kind == name_of(level_.kind, memory_kind_names));
    });
    if (const auto kind = segmented(ui_, cut_left(row, std::min(row.width, 170.0F)), kinds)) {
      app_.edit([&](State& state) { set_memory_kind(state, id_, static_cast<MemoryKind>(*kind)); });
    }
    const std::size_t levels = request_.arch.levels.size();
    if (level_button(add, "add", "+", levels < max_levels)) app_.edit([&](State& state) { add_level(state, id_); });
    if (level_button(remove, "remove", "×", levels > 1)) app_.edit([&](State& state) { remove_level(state, id_); });
  }

  void figures(Column& column) {
    Form form(ui_, column, 6);
    optional_field(ui_, form.next(ui_.text("editor.bytes")),
                   field("bytes", level_.bytes ? bytes_text(*level_.bytes) : ""), ui_.text("editor.no_limit"),
                   accept([](Level& level, const std::string& text) {
                     const auto bytes = trimmed(text).empty() ? std::nullopt : std::optional(parse_bytes(text, {}));
                     // An energy that was typed stands, since it has a field of its own here.
                     level.priced_as = bytes ? resized(level, *bytes).priced_as : std::nullopt;
                     level.bytes = bytes;
                   }));
    bandwidth_field(ui_, app_, form.next(ui_.text("editor.bandwidth")), id("bandwidth"), id_);
    // Only a file gives a level a port for each way.
    if (level_.reads_per_cycle || level_.writes_per_cycle) {
      figure_field(form, "reads", "editor.reads", &Level::reads_per_cycle, ui_.text("editor.no_limit"));
      figure_field(form, "writes", "editor.writes", &Level::writes_per_cycle, ui_.text("editor.no_limit"));
    }
    const std::string usual_pj = plain(access_pj(request_.arch, level_));
    figure_field(form, "energy", level_.write_pj ? "editor.read" : "editor.energy", &Level::energy_pj, usual_pj);
    figure_field(form, "write", "editor.write", &Level::write_pj, usual_pj);
    side_field(form, "rows", &Level::rows);
    side_field(form, "cols", &Level::cols);
  }

  void figure_field(Form& form, const std::string& part, const char* caption, std::optional<double> Level::* figure,
                    const std::string& otherwise) {
    optional_field(
        ui_, form.next(ui_.text(caption)), field(part, figure_text(level_.*figure), Keypad::decimal), otherwise,
        accept([&](Level& level, const std::string& text) { level.*figure = parse_figure(text, label(part)); }));
  }

  void side_field(Form& form, const std::string& part, Count Level::* side) {
    text_field(ui_, form.next(ui_.text("editor." + part)), field(part, grouped(level_.*side), Keypad::whole),
               accept([&](Level& level, const std::string& text) { level.*side = parse_count(text, label(part)); }));
  }

  void contents_row(Column& column) {
    Flow flow{column, 24, 10, 2};
    const auto take = [&](const std::string& text) { return flow.next(std::ceil(text_width(text, font::body)) + 26); };
    const Workload& workload = request_.workload;
    // The outermost level holds everything.
    if (id_ > 0) {
      const std::string title = ui_.text("editor.keeps");
      ui_.draw.text(flow.next(text_width(title, font::small) + 1), title, font::small, ui_.theme.muted);
      for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
        const std::string& name = workload.tensors[tensor].name;
        const std::string hint = ui_.text("editor.keeps.hint", {{"level", level_.name}, {"tensor", name}});
        if (checkbox(ui_, take(name), {id("keeps." + name), name, keeps(level_, workload, tensor), hint})) {
          app_.edit([&](State& state) { toggle_kept(state, id_, tensor); });
        }
      }
      flow.row = {};
    }
    const auto flag = [&](const std::string& part, bool Level::* member) {
      const Choice now = choice(part, level_.*member);
      if (checkbox(ui_, take(now.label), now)) edit([&](Level& level) { level.*member = !now.selected; });
    };
    if (level_.bytes) flag("double", &Level::double_buffered);
    flag("compressed", &Level::compressed);
    if (id_ > 0) flag("slides", &Level::slides);
    column.y += 4;
  }

  void systolic_row(Column& column) {
    const std::string_view now = level_.systolic ? name_of(*level_.systolic, systolic_names) : "none";
    const auto offer = [&](std::string_view name) { return choice("systolic." + std::string(name), name == now); };
    std::vector choices{offer("none")};
    append(choices, mapped(systolic_names, offer));
    Box row = column.take(control_height, control_gap);
    const std::string title = ui_.text("editor.systolic");
    cut_left(row, ui_.draw.text(row, title, font::small, ui_.theme.muted), 10);
    ui_.group({.id = id("systolic"), .label = title, .box = row}, [&] {
      const auto pressed = segmented(ui_, cut_left(row, std::min(row.width, 300.0F)), choices);
      if (!pressed) return;
      const auto stays = *pressed == 0 ? std::nullopt : std::optional(static_cast<Systolic>(*pressed - 1));
      app_.edit([&](State& state) { set_systolic(state, id_, stays); });
    });
  }

  void wiring_row(Column& column) {
    const std::string text =
        ui_.text("editor.wiring", {{"constraints", constraints_text(ui_, {{level_.name, level_.constraints}})}});
    if (!banner(ui_, column, id("wiring"), text, Tone::plain, ui_.text("editor.wiring.remove"))) return;
    edit([](Level& level) { level.constraints = {}; });
  }

  Ui& ui_;
  App& app_;
  const SearchRequest& request_;
  const Level& level_;
  LevelId id_;
};

void arithmetic_fields(Ui& ui, Column& column, App& app) {
  const Arch& arch = app.state().request.arch;
  Form form(ui, column, 3);
  form.machine_field(app, "editor.word", grouped(arch.word_bytes), {},
                     [](Arch& next, const std::string& text, const std::string& label) {
                       next.word_bytes = parse_count(text, label);
                     });
  form.machine_figure(app, "editor.mac", &Arch::mac_pj, plain(mac_pj(arch)));
  form.machine_figure(app, "editor.hop", &Arch::hop_pj, plain(hop_pj(arch)));
  field_errors(ui, column);
}

}  // namespace

void editor_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "editor");
  const Arch& arch = app.state().request.arch;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    ui.group({.id = "editor." + std::to_string(id), .label = arch.levels[id].name, .box = column.take(0)},
             [&] { LevelEditor(ui, app, id).draw(column); });
  }
  const Box rule = column.take(1, 8);
  ui.draw.fill(rule, ui.theme.rule);
  arithmetic_fields(ui, column, app);
  const bool bypass = app.state().request.options.bypass;
  if (checkbox(ui, column.take(control_height), hinted_choice(ui, "editor.bypass", bypass))) {
    app.edit([&](State& state) { state.request.options.bypass = !bypass; });
  }
}

}  // namespace loopnest::inline ui

// Every field of the machine, a block for each level.

#include "app/explore/machine_edits.hpp"
#include "ui/explore/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float caption_height = 19;

// Captioned fields side by side, which wrap where the column is narrow.
class Form {
 public:
  Form(Ui& ui, Column& column, std::size_t fields) : ui_(ui), column_(column) {
    constexpr float least_width = 88;
    const auto fitting = static_cast<std::size_t>((column.width + control_gap) / (least_width + control_gap));
    const std::size_t rows = (fields - 1) / std::max<std::size_t>(fitting, 1) + 1;
    per_row_ = (fields - 1) / rows + 1;
  }

  Box next(const std::string& caption) {
    if (taken_ % per_row_ == 0) row_ = column_.take(caption_height + control_height, control_gap);
    Box box = cell(row_, taken_++ % per_row_, per_row_, control_gap);
    ui_.draw.text(cut_top(box, caption_height), caption, font::small, ui_.theme.muted);
    return box;
  }

 private:
  Ui& ui_;
  Column& column_;
  std::size_t per_row_ = 1;
  std::size_t taken_ = 0;
  Box row_;
};

class LevelEditor {
 public:
  LevelEditor(Ui& ui, App& app, LevelId id)
      : ui_(ui), app_(app), request_(app.state().request), level_(request_.arch.levels[id]), id_(id) {}

  void draw(Column& column) {
    const float top = column.y;
    Column inside{column.x + 14, column.y, column.width - 14};
    title_row(inside);
    figures(inside);
    contents_row(inside);
    field_errors(ui_, inside);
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

    std::vector<Choice> kinds;
    for (const std::string_view kind : memory_kind_names) {
      const std::string text_id = "editor.kind." + std::string(kind);
      kinds.push_back({id("kind." + std::string(kind)), ui_.text(text_id),
                       kinds.size() == static_cast<std::size_t>(level_.kind), ui_.text(text_id + ".hint")});
    }
    if (const auto kind = segmented(ui_, cut_left(row, std::min(row.width, 170.0F)), kinds)) {
      app_.edit([&](State& state) { set_memory_kind(state, id_, static_cast<MemoryKind>(*kind)); });
    }
    const std::size_t levels = request_.arch.levels.size();
    if (level_button(add, "add", "+", levels < max_levels)) app_.edit([&](State& state) { add_level(state, id_); });
    if (level_button(remove, "remove", "×", levels > 2)) app_.edit([&](State& state) { remove_level(state, id_); });
  }

  void figures(Column& column) {
    Form form(ui_, column, 5);
    optional_field(ui_, form.next(ui_.text("editor.bytes")),
                   field("bytes", level_.bytes ? bytes_text(*level_.bytes) : ""), ui_.text("editor.no_limit"),
                   accept([](Level& level, const std::string& text) {
                     level.bytes = trimmed(text).empty() ? std::nullopt : std::optional(parse_bytes(text, {}));
                   }));
    bandwidth_field(ui_, app_, form.next(ui_.text("editor.bandwidth")), id("bandwidth"), id_);
    optional_field(ui_, form.next(ui_.text("editor.energy")),
                   field("energy", figure_text(level_.energy_pj), Keypad::decimal),
                   plain(access_pj(request_.arch, level_)), accept([this](Level& level, const std::string& text) {
                     level.energy_pj = parse_figure(text, label("energy"));
                   }));
    side_field(form, "rows", &Level::rows);
    side_field(form, "cols", &Level::cols);
  }

  void side_field(Form& form, const std::string& part, Count Level::* side) {
    text_field(ui_, form.next(ui_.text("editor." + part)), field(part, grouped(level_.*side), Keypad::whole),
               accept([&](Level& level, const std::string& text) { level.*side = parse_count(text, label(part)); }));
  }

  void contents_row(Column& column) {
    Box row = column.take(control_height, control_gap);
    const auto take = [&](const std::string& text) {
      const float width = std::min(std::ceil(text_width(text, font::body)) + 26, column.width);
      if (width > row.width) row = column.take(control_height, control_gap);
      return cut_left(row, width, 12);
    };
    const Workload& workload = request_.workload;
    // The outermost level holds everything.
    if (id_ > 0) {
      cut_left(row, ui_.draw.text(row, ui_.text("editor.keeps"), font::small, ui_.theme.muted), 8);
      for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
        const std::string& name = workload.tensors[tensor].name;
        const std::string hint = ui_.text("editor.keeps.hint", {{"level", level_.name}, {"tensor", name}});
        if (checkbox(ui_, take(name), {id("keeps." + name), name, keeps(level_, workload, tensor), hint})) {
          app_.edit([&](State& state) { toggle_kept(state, id_, tensor); });
        }
      }
    }
    const std::string text = ui_.text("editor.double");
    if (id_ > 0) cut_left(row, std::max(0.0F, row.width - text_width(text, font::body) - 28));
    if (!level_.bytes) {
      if (id_ == 0) column.y = row.y;
    } else if (checkbox(ui_, take(text),
                        {id("double"), text, level_.double_buffered, ui_.text("editor.double.hint")})) {
      app_.edit([&](State& state) {
        change_level(state, id_, [](Level& level) { level.double_buffered = !level.double_buffered; });
      });
    }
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
  const auto field = [&](const std::string& id, std::string value, const std::string& otherwise, const auto& change) {
    const std::string label = ui.text(id);
    optional_field(ui, form.next(label),
                   {id, label, std::move(value), ui.text(id + ".hint"), Align::left, Keypad::decimal}, otherwise,
                   editing(app, [&](State& state, const std::string& text) {
                     change_arch(state, [&](Arch& next) { change(next, text, label); });
                   }));
  };
  const auto energy = [&](const std::string& id, std::optional<double> Arch::* own, double pj) {
    field(id, figure_text(arch.*own), plain(pj), [&](Arch& next, const std::string& text, const std::string& label) {
      next.*own = parse_figure(text, label);
    });
  };
  field("editor.word", grouped(arch.word_bytes), {}, [](Arch& next, const std::string& text, const std::string& label) {
    next.word_bytes = parse_count(text, label);
  });
  energy("editor.mac", &Arch::mac_pj, mac_pj(arch));
  energy("editor.hop", &Arch::hop_pj, hop_pj(arch));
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
}

}  // namespace loopnest::inline ui

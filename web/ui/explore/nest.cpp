// A mapping as a loop nest: a band for each level and array, one loop a line.

#include "app/explore/locks.hpp"
#include "transform/bridge.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/constraints.hpp"
#include "ui/parts/nest_parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float nest_line = 20;
constexpr float band_padding = 5;
constexpr float band_margins = 24;
constexpr float stay_room = 96;

class NestView {
 public:
  NestView(Ui& ui, const SearchRequest& request, const Evaluation& evaluation)
      : ui_(ui),
        request_(request),
        workload_(request.workload),
        arch_(request.arch),
        subject_{workload_, arch_, evaluation},
        nest_(subject_.nest) {}

  void draw(Column& column) {
    roomy_ = column.width >= 400;
    gutter_ = roomy_ ? 112 : 96;
    const auto depth = static_cast<float>(std::ranges::count_if(nest_, [](auto& loop) { return loop.bound > 1; }));
    indent_step_ =
        std::clamp(std::floor((column.width - gutter_ - (roomy_ ? 230.0F : 180.0F)) / (depth + 1)), 1.0F, 10.0F);
    for (LevelId level = 0; level < arch_.levels.size(); ++level) {
      loops_band(column, level, false);
      if (arch_.levels[level].has_array()) loops_band(column, level, true);
    }
    const std::string body = statement(workload_);
    const std::vector<std::string_view> lines = wrap(body, font::small_code, column.width - gutter_ - band_margins);
    Box code = band(column, lines.size(), ui_.theme.rule, {});
    Box gutter = cut_left(code, gutter_);
    ui_.draw.text(cut_top(gutter, nest_line), ui_.text("mac"), font::strong, ui_.theme.muted);
    cut_left(code, std::clamp(code.width - text_width(body, font::small_code), 0.0F, indent_));
    if (ui_.pointing(code)) ui_.explain(body, ui_.text("nest.body"));
    for (const std::string_view line : lines)
      ui_.draw.text(cut_top(code, nest_line), line, font::small_code, ui_.theme.ink);
  }

 private:
  Box band(Column& column, std::size_t lines, Colour shade, const Spot& spot) {
    return inset(draw_band(ui_, column.take(nest_line * static_cast<float>(lines) + 2 * band_padding, 3), shade, spot),
                 0, band_padding);
  }

  void array_label(Box box, const Level& level) {
    ui_.draw.text(cut_top(box, nest_line), ui_.text("array"), font::strong, ui_.theme.ink);
    ui_.draw.text(cut_top(box, nest_line - 2), grouped(level.rows) + " × " + grouped(level.cols), font::small,
                  ui_.theme.muted);
  }

  void loops_band(Column& column, LevelId level, bool spatial) {
    const std::vector<std::size_t> positions = subject_.loops_of(level, spatial);
    Box box = band(column, std::max<std::size_t>(positions.size(), 2), subject_.shade(ui_, level, spatial),
                   loops_spot(level, spatial));
    if (spatial) {
      array_label(cut_left(box, gutter_), arch_.levels[level]);
    } else {
      memory_label(ui_, cut_left(box, gutter_ - 12, 12), "nest", subject_, level);
    }
    if (positions.empty()) {
      cut_left(box, indent_);
      ui_.draw.text(cut_top(box, nest_line), ui_.text("nest.no_loops"), font::small, ui_.theme.muted);
    }
    for (const std::size_t position : positions) loop_line(cut_top(box, nest_line), position);
  }

  void loop_line(Box box, std::size_t position) {
    const NestLoop& loop = nest_[position];
    const std::string& name = workload_.dims[loop.dim].name;
    const std::vector<Stay> stays = stays_during(subject_, position);
    const MessageArgs args{{"dim", name}, {"bound", grouped(loop.bound)}, {"step", grouped(loop.step)}};
    const char* const side = loop.kind == LoopKind::row ? "nest.rows" : "nest.cols";
    std::string why = ui_.text(loop.spatial() ? side + std::string(".why") : "nest.loop.why", args);
    why += stays_text(ui_, subject_, stays, loop.dim);
    const bool locked = locked_bound(request_, {loop.level, loop.kind}, loop.dim).has_value();
    if (locked) why += "\n" + ui_.text("nest.locked");
    const std::string code = loop_keyword(loop.spatial()) + loop_range(workload_.dims[loop.dim], loop.bound);
    ui_.record({.id = "nest.loop." + std::to_string(position), .value = code, .box = box, .hint = why});
    Spot spot = loops_spot(loop.level, loop.spatial());
    spot.dim = loop.dim;
    if (ui_.pointing(box, spot)) ui_.explain(code, why);

    cut_left(box, indent_);
    indent_ += indent_step_;
    // A tensor lights the loops that index it.
    const Spot& lit = ui_.lit();
    const Box words{box.x - 4, box.y + 1, std::min(box.width, text_width(code, font::code)) + 8, box.height - 2};
    if (lit.dim == loop.dim || contains(lit.loops, position)) ui_.draw.fill(words, faded(ui_.theme.accent, 0.2F), 4);
    if (lit.loops.empty() && lit.tensor && *lit.tensor < workload_.tensors.size() &&
        workload_.tensors[*lit.tensor].relevant(loop.dim)) {
      ui_.draw.fill(words, faded(ui_.theme.tensor(workload_, *lit.tensor), 0.28F), 4);
    }
    const auto write = [&](const std::string& text, Colour colour) {
      cut_left(box, ui_.draw.text(box, text, font::code, colour));
    };
    write(loop_keyword(loop.spatial()), loop.spatial() ? ui_.theme.accent : ui_.theme.muted);
    write(lower(name), ui_.theme.ink);
    write(" in 0..", ui_.theme.muted);
    write(std::to_string(loop.bound), ui_.theme.ink);
    if (locked) draw_padlock(ui_, {right(cut_left(box, 16)) - 5, centre(box).y}, true, ui_.theme.accent);
    cut_left(box, 8);
    const float note = loop.spatial() ? text_width(ui_.text(side), font::small) : (stays.empty() ? 0 : stay_room);
    padding_note(box, position, note);
    if (loop.spatial())
      ui_.draw.text(box, ui_.text(side), fitted(font::small, ui_.text(side), box.width), ui_.theme.muted, Align::right);
    stay_note(ui_, box, subject_, stays, roomy_);
  }

  // On a dimension's outermost loop, since that is the one that runs past its end. Leaves room for another note.
  void padding_note(Box& box, std::size_t position, float other_note) {
    const NestLoop& loop = nest_[position];
    const auto& [name, size] = workload_.dims[loop.dim];
    const Count covered = loop.bound * loop.step;
    if (covered <= size || covered != covered_[loop.dim]) return;
    const MessageArgs args{{"dim", name},
                           {"size", grouped(size)},
                           {"padded", grouped(covered)},
                           {"lost", percent(1 - (real(size) / real(covered)))}};
    const std::string text = ui_.text("nest.padded.short", args);
    const std::string why = ui_.text("nest.padded", args);
    Box tag = box;
    padding_mark(ui_, box);
    if (text_width(text, font::small) + 8 + other_note <= box.width) {
      cut_left(box, ui_.draw.text(box, text, font::small, ui_.theme.warning), 8);
    }
    tag.width = box.x - tag.x;
    ui_.record({.id = "nest.padded." + name, .value = why, .box = tag});
    if (ui_.pointing(tag, {.dim = loop.dim})) ui_.explain(text, why);
  }

  Ui& ui_;
  const SearchRequest& request_;
  const Workload& workload_;
  const Arch& arch_;
  Subject subject_;
  const Nest& nest_;
  std::vector<Count> covered_ = padded_sizes(nest_, workload_);
  bool roomy_ = false;
  float gutter_ = 0;
  float indent_step_ = 0;
  float indent_ = 0;
};

void code_button(Ui& ui, Box& row, App& app, const SearchRequest& request, const Mapping& mapping) {
  if (!may_leave(ui, app.state(), "explore")) return;
  const Choice choice = hinted_choice(ui, "nest.code");
  if (!button(ui, middle(cut_right(row, button_width(choice.label), 8), 24), choice)) return;
  const TransformRequest code = mapping_as_code(request.workload, request.arch, mapping);
  open_elsewhere(ui, app, [&](State& next) { open_nest(next, {code.source, code.steps}); });
}

}  // namespace

// The best mapping, or the student's.
void nest_panel(Ui& ui, Column& column, App& app) {
  Box aside = heading(ui, column, "nest", app.showing_own() ? own_title(ui, app.state()) : ui.text("panel.nest"));
  const auto* const solved = shown(ui, column, app, app.shown(), 260);
  if (solved == nullptr) return;
  const auto& [request, result] = *solved;
  const Workload& workload = request.workload;
  code_button(ui, aside, app, request, result.best.mapping);

  // Where the search chose the dataflow, this is where its choice is named.
  const Dataflow dataflow = dataflow_of(result.best.mapping, request.arch);
  if (result.best.pes_used > 1) {
    const std::string name = dataflow_name(ui, dataflow, workload);
    const std::string code = with_dashes(dataflow_text(dataflow, workload));
    const std::string text = code + (name.empty() ? "" : " · " + name);
    const bool fits = text_width(text, font::small) <= aside.width;
    ui.draw.text(aside, fits ? text : code, font::small, ui.theme.muted, Align::right);
    ui.record({.id = "nest.dataflow", .label = ui.text("panel.dataflow"), .value = text, .box = aside});
  }
  NestView(ui, request, result.best).draw(column);
  padding_line(ui, column, "nest.padding", workload, result.best);
  bypass_line(ui, column, "nest.bypassed", request, result.best.mapping);
}

}  // namespace loopnest::inline ui

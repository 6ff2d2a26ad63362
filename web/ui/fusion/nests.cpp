// Each plan as a loop nest: the shared loops one a line and, inside them, each step with a line for each level.
#include "app/fusion/chain_edits.hpp"
#include "ui/fusion/panels.hpp"
#include "ui/parts/nest_parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float plan_line = 19;
constexpr float shared_indent = 8;

class PlanNest {
 public:
  PlanNest(Ui& ui, App& app, const Sides& sides, const Side& side)
      : ui_(ui), app_(app), sides_(sides), side_(side), id_("fusion.nest." + side.id) {}

  void draw(Column& column) {
    std::size_t step = 0;
    for (const Group& group : side_.plan->groups) {
      const std::size_t end = step + group.mappings.size();
      const float top = column.y;
      const float indent = group.mappings.size() > 1 ? shared_loops(column, step, end) : 0;
      Column inner{column.x + indent, column.y, column.width - indent};
      for (; step < end; ++step) {
        step_block(inner, step);
        if (step + 1 < end) handover(inner, step);
      }
      column.y = inner.y;
      if (indent > 0) ui_.draw.fill({column.x, top, 3, column.y - top - 3}, ui_.theme.accent, 1.5F);
      if (step < side_.plan->steps.size()) handover(column, step - 1);
    }
  }

 private:
  [[nodiscard]] std::size_t place_of(const Tensor& tensor) const {
    return index_of(side_.tensors, tensor.name, &PlanTensor::name);
  }

  // The resident tensors that no loop from this one inwards moves.
  [[nodiscard]] std::vector<std::size_t> staying(std::size_t first, std::size_t end, std::size_t position) const {
    std::vector<std::size_t> places;
    for (std::size_t step = first; step < end; ++step) {
      const Workload& slice = side_.plan->steps[step].slice;
      for (TensorId id = 0; id < slice.tensors.size(); ++id) {
        const auto moves = [&](const SharedLoop& loop) { return slice.tensors[id].relevant(loop.dim); };
        if (slice.slicing.is_resident(id) &&
            std::ranges::none_of(std::span(slice.slicing.shared).subspan(position), moves))
          places.push_back(place_of(slice.tensors[id]));
      }
    }
    return places;
  }

  // Gives the indent of the steps.
  float shared_loops(Column& column, std::size_t first, std::size_t end) {
    const Workload& slice = side_.plan->steps[first].slice;
    const std::string id = id_ + ".shared." + std::to_string(first + 1) + ".";
    float indent = 10;
    if (slice.slicing.shared.empty()) {
      Box line = column.take(plan_line + 2);
      cut_left(line, indent);
      caption(ui_, {.id = id + "none", .value = ui_.text("fusion.nest.one_slice"), .box = line}, font::small,
              ui_.theme.muted);
    }
    for (std::size_t position = 0; position < slice.slicing.shared.size(); ++position) {
      Box line = column.take(plan_line + 2);
      cut_left(line, indent);
      shared_line(line, id, slice, slice.slicing.shared[position], staying(first, end, position));
      if (position < 4) indent += shared_indent;
    }
    column.y += 2;
    return indent;
  }

  void shared_line(Box line, const std::string& id, const Workload& slice, const SharedLoop& loop,
                   const std::vector<std::size_t>& stays) {
    const auto& [name, size] = slice.dims[loop.dim];
    const std::string code = loop_keyword(false) + loop_range(slice.dims[loop.dim], loop.bound);
    std::string why = ui_.text(
        "fusion.nest.shared.why",
        {{"dim", name}, {"bound", grouped(loop.bound)}, {"slice", grouped(size)}, {"size", grouped(loop.whole)}});
    float chips = 0;
    for (const std::size_t place : stays) {
      const std::string& tensor = side_.tensors[place].name;
      why += "\n" + ui_.text("nest.stays.why",
                             {{"tensor", tensor}, {"level", sides_.arch.levels[buffer_level].name}, {"dim", name}});
      chips += chip_width(tensor) + 5;
    }
    ui_.record({.id = id + name, .value = code, .box = line, .hint = why});
    if (ui_.pointing(line)) ui_.explain(code, why);
    cut_left(line, ui_.draw.text(line, code, font::code, ui_.theme.accent), 8);
    const std::string note =
        ui_.text(stays.empty() ? "fusion.nest.shared" : "fusion.nest.stay", {{"count", std::ssize(stays)}});
    const float width = chips + text_width(note, font::small);
    if (width > line.width) return;
    line = cut_right(line, width);
    for (const std::size_t place : stays) chain_chip(ui_, line, side_.tensors, place);
    ui_.draw.text(line, note, font::small, ui_.theme.muted);
  }

  // Where the output of this step goes.
  void handover(Column& column, std::size_t step) {
    const std::size_t place = place_of(side_.plan->steps[step].slice.tensors.back());
    const PlanTensor& tensor = side_.tensors[place];
    const bool kept = tensor.holding == Holding::intermediate;
    const std::string text = ui_.text(kept ? "fusion.nest.kept" : "fusion.nest.spilled",
                                      {{"level", sides_.arch.levels[kept ? buffer_level : 0].name},
                                       {"traffic", traffic_text(tensor.dram_words, sides_.arch)}});
    Box line = column.take(plan_line + 2, 3);
    ui_.record({.id = id_ + ".handover." + tensor.name, .label = tensor.name, .value = text, .box = line});
    cut_left(line, 4);
    cut_left(line, ui_.draw.text(line, "↓", font::body, ui_.theme.muted), 6);
    chain_chip(ui_, line, side_.tensors, place);
    ui_.draw.text(line, text, fitted(font::small, text, line.width), kept ? ui_.theme.good : ui_.theme.warning);
  }

  void step_block(Column& column, std::size_t index) {
    const PlanStep& step = side_.plan->steps[index];
    const std::string id = id_ + "." + std::to_string(index + 1);
    const Box ground = {column.x, column.y, column.width, ui_.recalled(id)};
    draw_ground(ui_, ground);
    Column inside{ground.x + 8, ground.y + 3, ground.width - 12};
    step_title(inside, id, step);
    const Subject subject{step.slice, sides_.arch, step.evaluation};
    for (LevelId level = 0; level < sides_.arch.levels.size(); ++level) {
      level_line(inside, id, subject, level, false);
      if (sides_.arch.levels[level].has_array()) level_line(inside, id, subject, level, true);
    }
    ui_.remember(id, inside.y + 4 - ground.y);
    column.y = inside.y + 7;
  }

  void step_title(Column& column, const std::string& id, const PlanStep& step) {
    Box row = column.take(24);
    const Count slices = slice_count(step.slice.slicing);
    const std::string sizes = equations(step.slice.dims);
    if (may_leave(ui_, app_.state(), "fusion")) {
      const Choice open{
          id + ".explore", ui_.text("fusion.nest.explore"), false,
          ui_.text(slices > 1 ? "fusion.nest.explore.slice" : "fusion.nest.explore.hint", {{"sizes", sizes}})};
      if (button(ui_, middle(cut_right(row, button_width(open.label) - 8, 4), 22), open)) {
        open_elsewhere(ui_, app_, [&](State& next) { explore_step(next, step.slice, slices); });
      }
    }
    const std::string text = statement(step.slice);
    const std::string why = ui_.text(slices > 1 ? "fusion.nest.step.sliced" : "fusion.nest.step",
                                     {{"sizes", sizes},
                                      {"slices", grouped(slices)},
                                      {"energy", energy_text(step.evaluation.total_pj)},
                                      {"cycles", count_text(real(step.evaluation.cycles))}});
    ui_.record({.id = id, .value = text, .box = row, .hint = why});
    if (ui_.pointing(row)) ui_.explain(text, why);
    ui_.draw.text(row, text, fitted(font::small_code, text, row.width), ui_.theme.ink);
  }

  void level_line(Column& column, const std::string& id, const Subject& subject, LevelId level, bool spatial) {
    const std::vector<std::size_t> positions = subject.loops_of(level, spatial);
    if (positions.empty()) return;
    std::vector<std::string> words;
    std::vector<std::string> lines;
    for (const std::size_t position : positions) {
      const NestLoop& loop = subject.nest[position];
      const Dimension& dim = subject.workload.dims[loop.dim];
      words.push_back(lower(dim.name) + ":" + std::to_string(loop.bound));
      lines.push_back(loop_keyword(spatial) + loop_range(dim, loop.bound));
    }
    const std::string place = subject.place(ui_, level, spatial);
    const std::string code = loop_keyword(spatial) + joined(words, " ");
    constexpr float gutter = 62;
    const std::vector<std::string_view> rows = wrap(code, font::small_code, column.width - gutter);
    Box box = column.take(plan_line * static_cast<float>(rows.size()));
    const Spot spot = loops_spot(level, spatial);
    ui_.record({.id = id + "." + sides_.arch.levels[level].name + (spatial ? ".array" : ""),
                .label = place,
                .value = joined(lines, "; "),
                .box = box});
    if (ui_.pointing(box, spot)) ui_.explain(place, joined(lines, "\n"));
    if (spot.same_place(ui_.lit())) ui_.draw.fill(inset(box, -3, 0), ui_.theme.accent_wash, 4);
    Box label = cut_left(box, gutter);
    label.height = plan_line;
    ui_.draw.fill(middle(cut_left(label, 3, 5), 13), subject.shade(ui_, level, spatial), 1.5F);
    ui_.draw.text(label, place, font::small, ui_.theme.muted);
    for (const std::string_view row : rows)
      ui_.draw.text(cut_top(box, plan_line), row, font::small_code, ui_.theme.muted);
  }

  Ui& ui_;
  App& app_;
  const Sides& sides_;
  const Side& side_;
  std::string id_;
};

}  // namespace

void fused_nests_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "fusion.nests");
  const std::optional<Sides> sides = shown_sides(ui, column, app, 290);
  if (!sides) return;
  column.y -= 4;
  both_sides(ui, column, "fusion.nest", *sides, 280,
             [&](Column& half, const Side& side) { PlanNest(ui, app, *sides, side).draw(half); });
}

}  // namespace loopnest::inline ui

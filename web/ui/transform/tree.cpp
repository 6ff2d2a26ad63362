// The schedule tree, a node a row, in which loops are selected.

#include "app/transform/steps.hpp"
#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float node_height = 22;
constexpr float loop_height = 26;
constexpr float band_label = 50;
constexpr float widest_indent = 16;

std::string kind_id(ScheduleKind kind) { return "transform.node." + std::string(name_of(kind, schedule_kind_names)); }
std::string kind_name(const Ui& ui, ScheduleKind kind) { return ui.text(kind_id(kind)); }
std::string kind_hint(const Ui& ui, ScheduleKind kind) { return ui.text(kind_id(kind) + ".hint"); }

void select_loops(App& app, const TransformResult& result, const std::vector<std::string>& ids) {
  app.edit([&](State& state) { toggle_loops(state.view.transform, result, ids); });
}

void loop_row(Ui& ui, Box row, App& app, const TransformResult& result, const ScheduleLoop& loop, bool selected) {
  const std::string kind = "transform." + std::string(name_of(loop.parallelism, parallelism_names));
  const std::string hint = ui.text(kind + ".hint");
  const bool renamed = loop.schedule != loop.id;
  const Response response =
      operate(ui, row, Role::checkbox, {"transform.loop." + loop.id, loop.id, selected, loop.schedule + "\n" + hint},
              ui.text(kind));
  if (selected || response.hovered) ui.draw.fill(row, selected ? ui.theme.accent_wash : ui.theme.card, control_radius);
  if (selected) ui.draw.outline(row, ui.theme.accent, control_radius);
  if (response.hovered && !ui.touch()) ui.explain(renamed ? loop.id + " = " + loop.schedule : loop.id, hint);
  if (response.pressed) select_loops(app, result, {loop.id});
  row = inset(row, 8, 0);
  cut_left(row, std::max(14.0F, ui.draw.text(row, loop.id, font::code, selected ? ui.theme.accent : ui.theme.ink)), 10);
  if (loop.parallelism != Parallelism::sequential) {
    const Colour ink = loop.parallelism == Parallelism::parallel ? ui.theme.good : ui.theme.warning;
    cut_right(row, ui.draw.text(row, ui.text(kind), font::small_strong, ink, Align::right), 8);
  }
  if (row.width > 30 && renamed) ui.draw.text(row, "= " + loop.schedule, font::small_code, ui.theme.muted);
}

void band(Ui& ui, Column& column, App& app, const TransformResult& result, const ScheduleNode& node) {
  const std::vector<std::string> selected = selected_loops(app.state().view.transform, result);
  const auto ids = mapped(node.loops, &ScheduleLoop::id);
  column.y += 2;
  Box box = column.take(loop_height * static_cast<float>(ids.size()) + 4, 2);
  ui.draw.fill(box, ui.theme.well, 8);
  box = inset(box, 2, 2);
  const Box label = cut_left(box, band_label);
  const Response response = operate(ui, label, Role::button,
                                    {.id = "transform.band." + ids.front(),
                                     .label = ui.text("transform.band", {{"loops", joined(ids)}}),
                                     .hint = kind_hint(ui, node.kind)});
  if (response.hovered) ui.draw.fill(label, ui.theme.card, control_radius);
  if (response.hovered && !ui.touch()) ui.explain({}, kind_hint(ui, node.kind));
  if (response.pressed) select_loops(app, result, ids);
  ui.draw.text({label.x + 6, label.y, label.width - 6, loop_height}, kind_name(ui, node.kind), font::small_strong,
               ui.theme.accent);
  for (const ScheduleLoop& loop : node.loops) {
    loop_row(ui, cut_top(box, loop_height), app, result, loop, contains(selected, loop.id));
  }
}

void plain_node(Ui& ui, Column& column, const TransformResult& result, std::size_t index) {
  const ScheduleNode& node = result.nodes[index];
  const bool leaf = node.kind == ScheduleKind::leaf && node.statements.size() == 1;
  const auto names = mapped(node.statements, statement_name);
  const std::string label = leaf ? names.front() : kind_name(ui, node.kind);
  std::string value = node.kind == ScheduleKind::mark ? node.text : joined(names);
  if (node.kind == ScheduleKind::sequence) value.clear();
  if (leaf) value = result.statements[node.statements.front()].text;

  Box row = column.take(node_height);
  ui.record({.id = "transform.node." + std::to_string(index), .label = label, .value = value, .box = row});
  if (ui.pointing(row)) ui.explain(leaf ? value : "", kind_hint(ui, node.kind));
  cut_left(row, 2);
  cut_left(row, ui.draw.text(row, label, font::small_strong, leaf ? ui.theme.ink : ui.theme.muted), 8);
  ui.draw.text(row, value, font::small_code, leaf ? ui.theme.ink : ui.theme.muted);
}

void diagram(Ui& ui, Column& column, App& app, const TransformResult& result) {
  std::size_t deepest = 1;
  for (const ScheduleNode& node : result.nodes) deepest = std::max(deepest, node.depth);
  const float indent = std::min(widest_indent, column.width * 0.3F / static_cast<float>(deepest));
  std::vector<float> foot_of(deepest + 1);  // the latest node at each depth, from which its children hang
  for (std::size_t index = 0; index < result.nodes.size(); ++index) {
    const ScheduleNode& node = result.nodes[index];
    const float shift = indent * static_cast<float>(node.depth);
    Column inside{column.x + shift, column.y, column.width - shift};
    if (node.depth > 0) {
      const float x = inside.x - indent / 2;
      const float y = column.y + (node.kind == ScheduleKind::band ? 4 + loop_height / 2 : node_height / 2);
      ui.draw.vertical(x, foot_of[node.depth - 1], y, ui.theme.border);
      ui.draw.horizontal(x, inside.x - 1, y, ui.theme.border);
    }
    if (node.kind == ScheduleKind::band && !node.loops.empty()) {
      band(ui, inside, app, result, node);
    } else {
      plain_node(ui, inside, result, index);
    }
    column.y = inside.y;
    foot_of[node.depth] = column.y - 2;
  }
}

}  // namespace

void transform_tree_panel(Ui& ui, Column& column, App& app) {
  const bool as_text = app.state().view.transform.isl_text;
  Box aside = heading(ui, column, "transform.tree");
  const Box place = cut_right(aside, std::min(aside.width, 136.0F));
  if (const auto pressed = two_way(ui, place, "transform.diagram", "transform.isl", as_text)) {
    app.edit([&](State& state) { state.view.transform.isl_text = *pressed; });
  }
  const auto* const solved = shown(ui, column, app, transform_answer(app), 160);
  if (solved == nullptr) return;
  if (as_text) {
    listing(ui, column, "transform.tree", solved->result.tree, {});
  } else {
    diagram(ui, column, app, solved->result);
  }
}

}  // namespace loopnest::inline ui

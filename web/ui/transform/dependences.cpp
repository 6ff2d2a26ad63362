// Which instances must stay in order, and whether they do.
#include <numeric>

#include "api/codec.hpp"
#include "app/transform/steps.hpp"
#include "ui/transform/panels.hpp"
#include "ui/transform/space_layout.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::size_t most_rows = 48;
constexpr float least_table_width = 400;
constexpr float row_height = 24;

struct Cells {
  Box kind;
  Box statements;
  Box array;
  Box distance;
  Box verdict;
};

Cells cells_of(Box row) {
  const bool wide = row.width >= 480;
  Cells cells;
  cells.kind = cut_left(row, wide ? 150 : 48, 6);
  cells.verdict = cut_right(row, 72, 4);
  cells.statements = cut_left(row, std::max(70.0F, row.width * 0.3F), 6);
  cells.array = cut_left(row, row.width * 0.3F, 6);
  cells.distance = row;
  return cells;
}

std::string distance_of(const Dependence& dependence) {
  return dependence.distance.empty() ? "–" : "(" + joined(dependence.distance) + ")";
}

void titles(Ui& ui, const Box& row) {
  const Cells cells = cells_of(row);
  table_head(ui, row,
             {{cells.kind, ui.text("dependence.kind")},
              {cells.statements, ui.text("dependence.statements")},
              {cells.array, ui.text("dependence.array")},
              {cells.distance, ui.text("dependence.distance")}});
  if (ui.pointing(cells.distance)) ui.explain(ui.text("dependence.distance"), ui.text("dependence.distance.hint"));
}

// Says whether it is being pointed at.
bool draw_row(Ui& ui, const Box& row, const Dependence& dependence, std::size_t index) {
  const std::string kind = "dependence." + std::string(name_of(dependence.kind, dependence_kind_names));
  const std::string statements = statement_name(dependence.from) + " → " + statement_name(dependence.to);
  const char* const changed = dependence.reduction ? "dependence.reordered" : "dependence.broken";
  const std::string verdict = ui.text(dependence.violated ? changed : "dependence.kept");
  std::string why = ui.text(
      kind + ".why",
      {{"from", statement_name(dependence.from)}, {"to", statement_name(dependence.to)}, {"array", dependence.array}});
  if (dependence.reduction) why += "\n" + ui.text("dependence.reduction");
  why += "\n" + dependence.relation;
  const std::string label = joined({ui.text(kind), statements, dependence.array, distance_of(dependence)}, " ");
  ui.record({.id = "dependence." + std::to_string(index), .label = label, .value = verdict, .box = row, .hint = why});
  const bool pointed = ui.pointing(row);
  row_wash(ui, row, false, pointed);
  if (pointed) ui.explain(label, why);

  Cells cells = cells_of(row);
  const Colour ink = dependence.violated ? broken_colour(ui.theme, dependence) : ui.theme.ink;
  ui.draw.text(cut_left(cells.kind, 48, 2), ui.text(kind), font::small_strong, ink);
  if (cells.kind.width > 0) ui.draw.text(cells.kind, ui.text(kind + ".short"), font::small, ui.theme.muted);
  ui.draw.text(cells.statements, statements, font::small, ink);
  ui.draw.text(cells.array, dependence.array, font::small_code, ink);
  ui.draw.text(cells.distance, distance_of(dependence), cells.distance.width > 90 ? font::small_code : font::small,
               ink);
  ui.draw.text(cells.verdict, verdict, dependence.violated ? font::small_strong : font::small,
               dependence.violated ? ink : ui.theme.good, Align::right);
  return pointed;
}

// Those that are broken come first where not all have room.
std::vector<std::size_t> listed(const std::vector<Dependence>& all) {
  std::vector<std::size_t> rows(all.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (rows.size() <= most_rows) return rows;
  std::ranges::sort(rows, {}, [&](std::size_t row) { return std::pair(!all[row].violated, row); });
  rows.resize(most_rows);
  return rows;
}

}  // namespace

void dependences_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "dependences", ui.text("panel.transform.dependences"));
  const TransformAnswer::Solved* const solved = shown(ui, column, app, transform_answer(app), 80);
  if (solved == nullptr) return;
  const std::vector<Dependence>& all = solved->result.dependences;
  const auto [broken, reordered] = changed_dependences(solved->result);
  const char* const unbroken = reordered > 0 ? "dependences.reordered" : "dependences.kept";
  const char* const summary = broken > 0 ? "dependences.broken" : unbroken;
  paragraph(ui, column, "dependences.summary",
            ui.text(all.empty() ? "dependences.none" : summary,
                    {{"count", Count{std::ssize(all)}}, {"broken", broken}, {"reordered", reordered}}));
  column.y += 6;

  const std::vector<std::size_t> rows = listed(all);
  const std::size_t tables = column.width >= 2 * least_table_width + 32 && rows.size() > 3 ? 2 : 1;
  const std::size_t each = (rows.size() + tables - 1) / tables;
  const Box whole = column.take(rows.empty() ? 0 : row_height * static_cast<float>(each + 1) + 3);
  std::size_t lit = 0;
  Box rest;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (at % each == 0) {
      rest = cell(whole, at / each, tables, 32);
      titles(ui, cut_top(rest, row_height, 3));
    }
    if (draw_row(ui, cut_top(rest, row_height), all[rows[at]], rows[at])) lit = rows[at] + 1;
  }
  ui.remember(lit_dependence_key, static_cast<float>(lit));
  if (rows.size() == all.size()) return;
  say(ui, column, "dependences.more", {{"count", Count{std::ssize(all) - std::ssize(rows)}}});
}

DataTable dependences_table(App& app) {
  const TransformAnswer& answer = transform_answer(app);
  return answer.current ? dependences_data(answer.last->result) : DataTable();
}

}  // namespace loopnest::inline ui

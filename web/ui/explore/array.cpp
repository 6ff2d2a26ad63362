// Each array of PEs: which are busy, and how each tensor reaches them.

#include "ui/explore/panels.hpp"
#include "ui/parts/explainer.hpp"
#include "ui/parts/nest_parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float label_room = 20;
constexpr float least_pe_pitch = 5;

// The rows or the columns.
struct Side {
  Count size = 1;
  const std::vector<Loop>& loops;
  Count block = 1;  // PEs along one drawn cell

  [[nodiscard]] Count used() const { return bounds_product(loops); }
  [[nodiscard]] Count cells() const { return ceil_div(size, block); }
  [[nodiscard]] Count last_pe(Count cell) const { return std::min(used(), (cell + 1) * block) - 1; }
  // How much of a cell is busy, from 0 to 1.
  [[nodiscard]] float busy(Count cell) const {
    return static_cast<float>(std::clamp<Count>(used() - cell * block, 0, block)) /
           static_cast<float>(std::min(block, size - cell * block));
  }
  // Where two dimensions share a side, every other group of the inner one is drawn paler.
  [[nodiscard]] bool alternate(Count cell) const {
    const auto outer = std::ranges::find_if(loops, [](const Loop& loop) { return loop.bound > 1; });
    if (outer == loops.end() || outer->bound == used()) return false;
    return cell * block / (used() / outer->bound) % 2 == 1;
  }
};

// "K 3 × M 5 on 16 rows"
std::string side_text(const Ui& ui, const Workload& workload, const Side& side, const std::string& id) {
  std::vector<std::string> factors;
  for (const Loop& loop : side.loops) {
    if (loop.bound > 1) factors.push_back(workload.dims[loop.dim].name + " " + grouped(loop.bound));
  }
  return ui.text(factors.empty() ? id + ".one" : id,
                 {{"factors", joined(factors, " × ")}, {"size", grouped(side.size)}});
}

// The tensor of which every PE has its own part, if there is just one.
Colour busy_colour(const Ui& ui, const Subject& subject, LevelId array) {
  const Workload& workload = subject.workload;
  if (ui.lit().tensor && *ui.lit().tensor < workload.tensors.size()) return ui.theme.tensor(workload, *ui.lit().tensor);
  std::vector<TensorId> own;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (!sharing_of(subject, array, id).any()) own.push_back(id);
  }
  return own.size() == 1 ? ui.theme.tensor(workload, own[0]) : ui.theme.neutral;
}

void draw_cells(Ui& ui, const Box& grid, float pitch, const Side& rows, const Side& cols, Colour colour) {
  const float gap = pitch >= 9 ? 2 : 1;
  const float radius = pitch >= 9 ? 2 : 0;
  for (Count row = 0; row < rows.cells(); ++row) {
    for (Count col = 0; col < cols.cells(); ++col) {
      const Box box{grid.x + pitch * static_cast<float>(col), grid.y + pitch * static_cast<float>(row), pitch - gap,
                    pitch - gap};
      const Box busy{box.x, box.y, box.width * cols.busy(col), box.height * rows.busy(row)};
      if (busy != box) ui.draw.outline(box, ui.theme.border, radius);
      if (busy.width <= 0 || busy.height <= 0) continue;
      ui.draw.fill({box.x, box.y, std::max(1.0F, busy.width), std::max(1.0F, busy.height)},
                   faded(colour, rows.alternate(row) != cols.alternate(col) ? 0.6F : 1), radius);
    }
  }
}

// Says whether it hatched any.
bool hatch_padding(Ui& ui, const Box& grid, float pitch, const Side& rows, const Side& cols, const Subject& subject,
                   LevelId array) {
  if (subject.evaluation.padded_macs == subject.evaluation.macs) return false;
  const float size = pitch - (pitch >= 9 ? 2.0F : 1.0F);
  bool any = false;
  for (Count row = 0; row < rows.cells() && rows.busy(row) > 0; ++row) {
    for (Count col = 0; col < cols.cells() && cols.busy(col) > 0; ++col) {
      if (!runs_padding(subject.nest, subject.workload, array, rows.last_pe(row), cols.last_pe(col))) continue;
      ui.draw.hatch({grid.x + pitch * static_cast<float>(col), grid.y + pitch * static_cast<float>(row),
                     size * cols.busy(col), size * rows.busy(row)},
                    ui.theme.on_tensor);
      any = true;
    }
  }
  return any;
}

// A lit tensor that PEs share is drawn as the lines that carry it.
void draw_sharing(Ui& ui, const Box& busy, float pitch, const TileSharing& sharing) {
  const Colour wire = faded(ui.theme.on_tensor, 0.7F);
  const float offset = std::floor((pitch - 2) / 2);
  const auto at = [&](int cell) { return pitch * static_cast<float>(cell) + offset; };
  for (int i = 0; sharing.down_columns && at(i) < busy.width; ++i)
    ui.draw.vertical(busy.x + at(i), busy.y, bottom(busy) - 2, wire);
  for (int i = 0; sharing.along_rows && at(i) < busy.height; ++i)
    ui.draw.horizontal(busy.x, right(busy) - 2, busy.y + at(i), wire);
}

void sharing_lines(Ui& ui, Column& column, const std::string& id, const Subject& subject, LevelId array) {
  const Workload& workload = subject.workload;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    const std::string text = sharing_text(ui, sharing_of(subject, array, tensor), tensor == workload.output());
    const std::string why =
        ui.text("array.hops", {{"hops", abbreviated(real(subject.evaluation.counts.hops[tensor]))}});
    const std::string& name = workload.tensors[tensor].name;
    Box row = column.take(20);
    ui.record({.id = (id + ".").append(name), .label = name, .value = text, .box = row, .hint = why});
    if (ui.pointing(row))
      show_note(ui, row, Explainer(ui, subject).figure(Figure::hops, array, tensor), {.tensor = tensor});
    tensor_chip(ui, row, workload, tensor);
    ui.draw.text(row, text, font::small, ui.theme.muted);
  }
}

void draw_array(Ui& ui, Column& column, const Subject& subject, LevelId id, float most) {
  const Workload& workload = subject.workload;
  const Level& level = subject.arch.levels[id];
  const LevelMapping& mapping = subject.evaluation.mapping[id];
  Side rows{level.rows, mapping.rows};
  Side cols{level.cols, mapping.cols};
  const float room = std::clamp(column.width - label_room, 4 * least_pe_pitch, most);
  for (Side* side : {&rows, &cols}) {
    while (static_cast<float>(side->cells()) * least_pe_pitch > room) side->block *= 2;
  }
  const float pitch = std::min(28.0F, std::floor(room / static_cast<float>(std::max(rows.cells(), cols.cells()))));
  const float width = pitch * static_cast<float>(cols.cells());
  const float height = pitch * static_cast<float>(rows.cells());
  const std::string rows_text = side_text(ui, workload, rows, "array.rows");
  const std::string cols_text = side_text(ui, workload, cols, "array.cols");

  const Box title = column.take(label_room);
  const Box area = column.take(std::max(height, std::min(room, text_width(rows_text, font::small))), 6);
  const Box grid{std::floor(area.x + (area.width + label_room - width) / 2), std::floor(centre(area).y - height / 2),
                 width, height};
  if (ui.lit().array == id)
    ui.draw.fill(inset({grid.x - 1, grid.y - 1, width, height}, -3, -3), ui.theme.accent_wash, 4);
  const auto label_colour = [&](const Side& side) {
    const bool lit = std::ranges::any_of(side.loops, [&](const Loop& loop) { return ui.lit().dim == loop.dim; });
    return lit ? ui.theme.accent : ui.theme.muted;
  };
  ui.draw.text(Box{title.x + label_room, grid.y - label_room - 2, title.width - label_room, label_room}, cols_text,
               font::small, label_colour(cols), Align::centre);
  ui.draw.text_upwards({grid.x - 12, centre(grid).y}, elided(rows_text, font::small, area.height + 20), font::small,
                       label_colour(rows));
  draw_cells(ui, grid, pitch, rows, cols, busy_colour(ui, subject, id));
  const bool padded = hatch_padding(ui, grid, pitch, rows, cols, subject, id);
  if (const auto lit = ui.lit().tensor; lit && *lit < workload.tensors.size()) {
    const auto extent = [&](const Side& side) { return pitch * static_cast<float>(ceil_div(side.used(), side.block)); };
    draw_sharing(ui, {grid.x, grid.y, extent(cols), extent(rows)}, pitch, sharing_of(subject, id, *lit));
  }

  const std::string busy = ui.text(
      "array.busy",
      {{"used", grouped(rows.used() * cols.used())}, {"all", grouped(level.rows * level.cols)}, {"level", level.name}});
  const std::string sides = rows_text + "\n" + cols_text;
  describe_chart(ui, "array." + level.name, grid, busy, sides);
  if (ui.pointing(grid, {.array = id})) ui.explain(busy, sides + "\n" + ui.text("array.idle"));
  if (rows.block * cols.block > 1) {
    ui.draw.text(column.take(16, 4), ui.text("array.block", {{"rows", rows.block}, {"cols", cols.block}}), font::small,
                 ui.theme.muted, Align::centre);
  }
  sharing_lines(ui, column, "array." + level.name, subject, id);
  if (padded) padding_legend(ui, column, "array." + level.name + ".padding", ui.text("array.padding"));
}

}  // namespace

void array_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "array");
  const auto* const solved = shown(ui, column, app, app.shown(), 260);
  if (solved == nullptr) return;
  const Subject subject{solved->request.workload, solved->request.arch, solved->result.best};
  const std::vector<Level>& levels = subject.arch.levels;
  const auto arrays = array_count(subject.arch);
  if (arrays == 0) paragraph(ui, column, "array.none", ui.text("dataflow.none"));
  column.y -= 4;
  for (LevelId id = 0; id < levels.size(); ++id) {
    if (!levels[id].has_array()) continue;
    if (arrays > 1) {
      column.y += 6;
      paragraph(ui, column, "array.name." + levels[id].name, ui.text("dataflow.array", {{"level", levels[id].name}}),
                Tone::plain, font::small_strong);
    }
    draw_array(ui, column, subject, id, arrays > 1 ? 130 : 196);
  }
}

}  // namespace loopnest::inline ui

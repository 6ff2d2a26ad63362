// The cube cores across and the waves down, so that a ragged last wave is plain to see.

#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr Count most_waves = 7;
constexpr Count last_rows = 2;  // below the gap, where there are more waves than rows
constexpr float grid_height = 119;
constexpr float tallest_row = 30;

// A cell a core or, where there are too many for that, one bar.
void wave_row(Ui& ui, const Box& row, Count busy, Count cores) {
  const float pitch = row.width / static_cast<float>(cores);
  if (pitch < 4) {
    meter(ui, row, real(busy) / real(cores), ui.theme.accent);
    return;
  }
  for (Count core = 0; core < cores; ++core) {
    const Box box{row.x + pitch * static_cast<float>(core), row.y, pitch - std::min(2.0F, pitch / 5), row.height};
    if (core < busy) {
      ui.draw.fill(box, ui.theme.accent, 2);
    } else {
      ui.draw.outline(box, ui.theme.border, 2);
    }
  }
}

void wave_grid(Ui& ui, Box box, const PlanScore& score, Count cores) {
  const Count rows = std::min(score.waves, most_waves);
  const float pitch = std::min(tallest_row, std::floor(box.height / static_cast<float>(rows)));
  const float label_width = std::max(14.0F, text_width(grouped(score.waves), font::small));
  for (Count index = 0; index < rows; ++index) {
    const Count wave = index < rows - last_rows ? index + 1 : score.waves - (rows - 1 - index);
    Box row = cut_top(box, pitch - 2, 2);
    const Box label = cut_left(row, label_width, 6);
    if (score.waves > rows && index == rows - last_rows - 1) {
      ui.draw.text(row, ui.text("npu.waves.more", {{"count", grouped(score.waves - rows + 1)}}), font::small,
                   ui.theme.muted, Align::centre);
      continue;
    }
    const Count busy = wave == score.waves ? score.last_wave : cores;
    ui.draw.text(Point{right(label), centre(label).y}, grouped(wave), font::small, ui.theme.muted, Align::right);
    wave_row(ui, row, busy, cores);
    if (ui.pointing(row)) {
      ui.explain({}, ui.text("npu.wave", {{"wave", grouped(wave)}, {"busy", busy}, {"cores", cores}}));
    }
  }
}

}  // namespace

void matmul_waves_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.waves");
  const auto* const solved = shown(ui, column, app, matmul_answer(app), 190);
  if (solved == nullptr) return;
  const PlanScore& score = solved->result.score;
  const Count cores = solved->request.chip.aic_num;
  std::string factors = grouped(score.tiles_m) + " × " + grouped(score.tiles_n);
  if (solved->result.shape.g > 1) factors = grouped(solved->result.shape.g) + " × " + factors;
  const MessageArgs args{{"tiles", factors}, {"split", score.plan.split_k}, {"tasks", grouped(score.tasks)},
                         {"cores", cores},   {"busy", score.last_wave},     {"waves", grouped(score.waves)}};
  column.y -= 4;
  paragraph(ui, column, "npu.waves.tasks",
            ui.text(score.plan.split_k > 1 ? "npu.waves.tasks.split" : "npu.waves.tasks", args));
  column.y += 6;
  const Box grid =
      column.take(std::min(grid_height, tallest_row * static_cast<float>(std::min(score.waves, most_waves))), 2);
  describe_chart(ui, "npu.waves.grid", grid, ui.text("panel.npu.waves"), ui.text("npu.waves.description", args));
  wave_grid(ui, grid, score, cores);
  ui.draw.text(column.take(16, 4), ui.text("npu.waves.axes", args), font::small, ui.theme.muted, Align::centre);
  const bool full = score.last_wave == cores;
  paragraph(ui, column, "npu.waves.last", ui.text(full ? "npu.waves.full" : "npu.waves.ragged", args),
            2 * score.last_wave <= cores ? Tone::warning : Tone::plain);
}

}  // namespace loopnest::inline ui

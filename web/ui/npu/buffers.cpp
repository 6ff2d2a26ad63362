// The tiles in one cube core's four buffers.

#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float bar_height = 16;

// Scaled to the buffer or, where they overflow it, to the tiles.
void tiles_bar(Ui& ui, const Box& box, const BufferUse& buffer) {
  const double capacity = real(buffer.capacity);
  const auto width_of = [&](double bytes) {
    return box.width * static_cast<float>(bytes / std::max(capacity, buffer.bytes()));
  };
  ui.draw.fill(box, ui.theme.well, 3);
  Box rest = box;
  Box over = box;
  cut_left(over, width_of(capacity));
  const Workload& gemm = any_gemm();
  for (TensorId tensor = 0; tensor < buffer.tensors.size(); ++tensor) {
    const int copies = tensor == gemm.output() ? 1 : 2;
    for (int copy = 0; copy < copies && buffer.tensors.at(tensor) > 0; ++copy) {
      Box part = cut_left(rest, width_of(buffer.tensors.at(tensor) / copies));
      part.width = std::max(1.0F, part.width - 1);
      ui.draw.fill(part, ui.tensor_colour(gemm, tensor), 3);
      ui.pointing(part, {.tensor = tensor});
      if (part.width >= 14)
        ui.draw.text(part, gemm.tensors[tensor].name, font::small_strong, ui.theme.on_tensor, Align::centre);
    }
  }
  // What does not fit is underlined.
  if (buffer.bytes() > capacity)
    ui.draw.fill({over.x, bottom(box) + 2, std::max(2.0F, over.width), 3}, ui.theme.danger, 1.5F);
}

void buffer_rows(Ui& ui, Column& column, const BufferUse& buffer, const MessageArgs& tiles) {
  const std::string name(buffer.name);
  const std::string id = "npu.buffer." + lower(name);
  const bool over = buffer.bytes() > real(buffer.capacity);
  const std::string used = ui.text(
      "npu.buffer.used", {{"used", rounded_bytes(static_cast<Count>(std::ceil(std::min(buffer.bytes(), 4e18))))},
                          {"size", rounded_bytes(buffer.capacity)}});
  const std::string why = ui.text(id + ".why", tiles);
  Box box = column.take(22 + bar_height, 8);
  ui.record({.id = id, .label = name, .value = used, .box = box, .hint = why});
  if (ui.pointing(box)) ui.explain(name + ": " + used, why);
  Box line = cut_top(box, 20, 2);
  cut_left(line, std::max(26.0F, ui.draw.text(line, name, font::small_strong, ui.theme.ink)), 6);
  cut_right(line,
            ui.draw.text(line, used, over ? font::small_strong : font::small, over ? ui.theme.danger : ui.theme.ink,
                         Align::right),
            6);
  ui.draw.text(line, ui.text(id, tiles), font::small, ui.theme.muted);
  tiles_bar(ui, box, buffer);
}

}  // namespace

void matmul_buffers_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.buffers");
  const auto* const solved = shown(ui, column, app, matmul_answer(app), 190);
  if (solved == nullptr) return;
  const PlanScore& score = solved->result.score;
  const MessageArgs tiles{
      {"tm", score.plan.tm}, {"tn", score.plan.tn}, {"tk", score.plan.tk}, {"fractal", solved->request.chip.fractal}};
  for (const BufferUse& buffer : score.buffers) buffer_rows(ui, column, buffer, tiles);
  say(ui, column, "npu.buffers.key");
  // Here, and not above the results, so that nothing moves while a slider is dragged.
  for (std::size_t i = 0; i < score.problems.size(); ++i) {
    column.y += 4;
    paragraph(ui, column, "npu.problem." + std::to_string(i + 1), ui.text(score.problems[i]), Tone::danger);
  }
}

DataTable matmul_buffers_table(App& app) {
  const Answer<MatmulRequest>& answer = matmul_answer(app);
  return finished(answer) ? buffers_data(answer.last->result.score) : DataTable();
}

}  // namespace loopnest::inline ui

// A nest in little room: one loop a line, each with a remark.

#include "ui/replay/parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float loop_line_height = 22;

void loop_line(Ui& ui, Box box, const std::string& id, const Subject& subject, std::size_t position,
               const Remark& remark) {
  const NestLoop& loop = subject.nest[position];
  const std::string keyword = loop_keyword(loop.spatial());
  const std::string range = loop_range(subject.workload.dims[loop.dim], loop.bound);
  ui.record(
      {.id = id + ".loop." + std::to_string(position), .label = keyword + range, .value = remark.text, .box = box});
  ui.pointing(box, {.dim = loop.dim});
  if (remark.wash) ui.draw.fill(inset(box, 0, 1), *remark.wash, 4);
  box = inset(box, 4, 0);
  if (remark.progress > 0) ui.draw.fill({box.x, bottom(box) - 3, box.width, 2}, ui.theme.rule, 1);
  ui.draw.fill({box.x, bottom(box) - 3, box.width * remark.progress, 2}, faded(ui.theme.accent, 0.55F), 1);
  const Box side = cut_right(box, std::min(text_width(remark.text, font::small_strong), box.width / 2), 4);
  ui.draw.text(side, remark.text, font::small_strong, ui.theme.ink, Align::right);
  cut_left(box, ui.draw.text(box, keyword, font::small_code, loop.spatial() ? ui.theme.accent : ui.theme.muted));
  ui.draw.text(box, range, font::small_code, ui.lit().dim == loop.dim ? ui.theme.accent : ui.theme.ink);
}

}  // namespace

void loop_list(Ui& ui, Column& column, const std::string& id, const Subject& subject,
               const std::function<Remark(std::size_t)>& remark_on) {
  const auto band = [&](LevelId level, bool spatial) {
    const std::vector<std::size_t> positions = subject.loops_of(level, spatial);
    Box box = column.take(loop_line_height * static_cast<float>(std::max<std::size_t>(positions.size(), 1)) + 8, 3);
    draw_ground(ui, box);
    ui.draw.fill(cut_left(box, 4, 2), subject.shade(ui, level, spatial), 2);
    box = inset(box, 4, 4);
    Box gutter = cut_left(box, std::clamp(box.width - 180, 40.0F, 72.0F));
    ui.draw.text(cut_top(gutter, loop_line_height), subject.place(ui, level, spatial), font::small_strong,
                 ui.theme.ink);
    if (positions.empty()) ui.draw.text(inset(box, 4, 0), ui.text("nest.no_loops"), font::small, ui.theme.muted);
    for (const std::size_t position : positions)
      loop_line(ui, cut_top(box, loop_line_height), id, subject, position, remark_on(position));
  };
  for (LevelId level = 0; level < subject.mac(); ++level) {
    band(level, false);
    if (subject.arch.levels[level].has_array()) band(level, true);
  }
}

}  // namespace loopnest::inline ui

// The tensor as the split so far divides it, and the cores that take its parts.

#include "ui/npu/vector_panels.hpp"
#include "ui/npu/vector_sheet.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float sheet_height = 312;
constexpr float stack_step = 5;
constexpr Count most_cores_drawn = 256;

// "b 8 (split) × i 512 (split, tiled)"
std::string direction_text(const Ui& ui, const VectorScene& scene, const AxisList& axes) {
  const auto direction = [&](std::size_t axis) {
    std::string id = "vector.direction";
    if (contains(scene.choice().split, axis)) id += ".split";
    if (contains(scene.choice().tiling, axis)) id += ".tiled";
    const VectorAxis& one = scene.result.kernel.axes[axis];
    return ui.text(id, {{"axis", one.name}, {"length", grouped(one.length)}});
  };
  return joined(mapped(axes, direction), " × ");
}

// Numbers go on the parts where they fit, and else beside or above some of them.
std::optional<Count> draw_parts(Ui& ui, const Box& plot, const TensorSheet& sheet) {
  std::optional<Count> pointed;
  Point labelled{-HUGE_VALF, -HUGE_VALF};
  for (const SheetPart& part : sheet.parts) {
    const Box box{plot.x + part.box.x * plot.width, plot.y + part.box.y * plot.height, part.box.width * plot.width,
                  part.box.height * plot.height};
    const float left = std::round(box.x);
    const float top = std::round(box.y);
    const auto seam = [](float size) { return size >= 8 ? 1.0F : 0.0F; };
    ui.draw.fill(
        {left, top, std::round(right(box)) - left - seam(box.width), std::round(bottom(box)) - top - seam(box.height)},
        core_colour(ui, part.core, part.core % 2 == 0 ? 0.5F : 0.28F));
    if (ui.pointing(box)) pointed = part.core;
    const std::string number = std::to_string(part.core);
    if (box.height >= 14 && box.width >= text_width("00", font::small) + 2 &&
        box.width >= text_width(number, font::small)) {
      ui.draw.text(centre(box), number, font::small, ui.theme.ink, Align::centre);
    } else if (part.core % 4 == 0 && part.box.width > 0.99F && box.y - labelled.y >= 22) {
      labelled.y = box.y;
      ui.draw.text(Point{right(plot) + 5, centre(box).y}, number, font::small, ui.theme.muted);
    } else if (part.core % 4 == 0 && part.box.height > 0.99F && box.x - labelled.x >= 30) {
      labelled.x = box.x;
      ui.draw.text(Point{centre(box).x, plot.y - 8}, number, font::small, ui.theme.muted, Align::centre);
    }
  }
  return pointed;
}

MessageArgs share_args(const VectorScene& scene) {
  const CoreShares& shares = scene.shares;
  return {{"split", scene.names(scene.choice().split)},
          {"pieces", grouped(shares.pieces)},
          {"each", grouped(shares.piece_elements)},
          {"busy", grouped(shares.busy)},
          {"cores", grouped(scene.cores)},
          {"most", grouped(shares.most_pieces)},
          {"fuller", grouped(shares.pieces % scene.cores)},
          {"idle", grouped(shares.idle)}};
}

}  // namespace

void vector_picture_panel(Ui& ui, Column& column, App& app) {
  const VectorScene scene(app.state());
  const VectorKernel& kernel = scene.result.kernel;
  const TensorSheet sheet = tensor_sheet(kernel, scene.choice().split, scene.cores);
  const Box beside = heading(ui, column, "vector.picture");
  if (sheet.access < (sheet.store ? kernel.stores : kernel.loads).size()) {
    ui.draw.text(beside, access_name(ui, kernel, sheet.store, sheet.access), font::small_code, ui.theme.muted,
                 Align::right);
  }
  column.y -= 4;
  std::string summary =
      ui.text(scene.choice().split.empty() ? "vector.picture.whole" : "vector.picture.split", share_args(scene));
  if (!sheet.stacked.empty()) {
    summary =
        ui.text("vector.picture.stacked", {{"summary", summary}, {"axes", direction_text(ui, scene, sheet.stacked)}});
  }
  paragraph(ui, column, "vector.summary", summary);

  const Box whole = column.take_rest(sheet_height);
  Box plot = whole;
  cut_top(plot, 20);
  cut_right(plot, 26);
  const Box foot = cut_bottom(plot, 22);
  const Box side = cut_left(plot, 22);
  if (sheet.down.empty()) plot = middle(plot, 64);
  for (int behind = sheet.stacked.empty() ? 0 : 2; behind > 0; --behind) {
    const float shift = stack_step * static_cast<float>(behind);
    const Box box{plot.x + 2 * stack_step - shift, plot.y - shift, plot.width - 2 * stack_step, plot.height};
    ui.draw.fill(box, ui.theme.well);
    ui.draw.outline(box, ui.theme.border);
  }
  if (!sheet.stacked.empty()) cut_left(plot, 2 * stack_step);
  const std::string down = direction_text(ui, scene, sheet.down);
  const std::string across = ui.text("vector.picture.across", {{"axis", direction_text(ui, scene, {sheet.across})}});
  describe_chart(ui, "vector.picture", whole, ui.text("panel.vector.picture"), joined({summary, down, across}, " "));
  ui.draw.text_upwards({side.x + 8, centre(plot).y}, elided(down, font::small, plot.height), font::small, ui.theme.ink);
  ui.draw.text({whole.x, bottom(plot) + 4, whole.width, foot.height - 4}, across, font::small, ui.theme.ink,
               Align::centre);
  point_at_core(ui, scene, core_in_picture, draw_parts(ui, plot, sheet));
}

void vector_cores_panel(Ui& ui, Column& column, App& app) {
  const VectorScene scene(app.state());
  heading(ui, column, "vector.cores");
  column.y -= 4;
  const char* const busy = scene.shares.pieces % scene.cores == 0 ? "vector.cores.even" : "vector.cores.uneven";
  const std::string summary = ui.text(scene.shares.idle > 0 ? "vector.cores.idle" : busy, share_args(scene));
  const Count drawn = std::min(scene.cores, most_cores_drawn);
  paragraph(ui, column, "vector.balance",
            drawn < scene.cores ? ui.text("vector.cores.first", {{"summary", summary}, {"drawn", drawn}}) : summary);
  column.y += 8;

  const Count across = std::min<Count>(drawn, drawn > 128 ? 32 : 16);
  const auto rows = static_cast<float>(ceil_div(drawn, across));
  const Box whole = column.take_rest(190);
  describe_chart(ui, "vector.cores.chart", whole, ui.text("panel.vector.cores"), summary);
  const float gap = across > 16 || whole.width < 400 ? 2 : 4;
  const float height = std::min((whole.height + gap) / rows - gap, 64.0F);
  std::optional<Count> pointed;
  Box rest = whole;
  Box row;
  for (Count core = 0; core < drawn; ++core) {
    if (core % across == 0) row = cut_top(rest, height, gap);
    Box box = cell(row, static_cast<std::size_t>(core % across), static_cast<std::size_t>(across), gap);
    if (ui.pointing(box)) pointed = core;
    if (box.width >= text_width(std::to_string(drawn), font::small) && box.height >= 30) {
      ui.draw.text(centre(cut_bottom(box, 16)), std::to_string(core), font::small, ui.theme.muted, Align::centre);
    }
    ui.draw.outline(box, ui.theme.border, 3);
    const double share = real(scene.pieces_on(core)) / real(scene.shares.most_pieces);
    ui.draw.fill(cut_bottom(box, std::round(box.height * static_cast<float>(share))), core_colour(ui, core, 0.85F), 3);
  }
  point_at_core(ui, scene, core_in_grid, pointed);
}

}  // namespace loopnest::inline ui

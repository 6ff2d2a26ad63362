// Tiles that slide: which of their words are kept, and which are new.

#include "model/footprint.hpp"
#include "ui/replay/parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float usual_word = 16;
constexpr Count most_lines = 4;

// "q+s"
std::string axis_name(const Workload& workload, const Axis& axis) {
  const auto written = [&](const Term& term) {
    return (term.coefficient == 1 ? "" : std::to_string(term.coefficient) + "*") + lower(workload.dims[term.dim].name);
  };
  return joined(mapped(axis, written), "+");
}

void window_block(Ui& ui, Column& column, const Subject& subject, const Instant& now, std::size_t position,
                  const std::string& id) {
  const Transfer& transfer = subject.evaluation.counts.transfers[position];
  const Tensor& tensor = subject.workload.tensors[transfer.tensor];
  const Colour colour = ui.tensor_colour(subject.workload, transfer.tensor);
  const WindowPicture picture =
      window_picture(tensor, subject.nest, now.moment.indices, transfer.child, column.width / usual_word, column.width);
  const Count loaded = now.slid(transfer) ? transfer.slide.child_tile : transfer.child_tile;
  const Count kept = transfer.child_tile - loaded;
  const std::string level = subject.level_name(transfer.child);
  const std::string dim = lower(subject.workload.dims[subject.nest[picture.loop].dim].name);

  Box top = column.take(20, 8);
  const std::string title =
      ui.text("slide.title", {{"level", level}, {"axis", axis_name(subject.workload, tensor.axes[picture.axis])}});
  const std::string step = dim + " = " + std::to_string(now.moment.indices[picture.loop]);
  tensor_chip(ui, top, subject.workload, transfer.tensor);
  cut_left(top, ui.draw.text(top, title, font::small_strong, ui.theme.ink), 12);
  ui.draw.text(top, step, font::small_code, ui.theme.muted);

  // The tile's other axes make its lines.
  const Nest tile = filtered(subject.nest, [&](const NestLoop& loop) { return loop.level >= transfer.child; });
  const Count lines = transfer.child_tile / footprint({.axes = {tensor.axes[picture.axis]}}, tile);
  const Count drawn = std::min(lines, most_lines);
  const Box strip = inset(column.take(drawn == 1 ? 24 : 14 * static_cast<float>(drawn), 8), 2, 0);
  draw_window(ui, strip, picture, drawn, colour, now.steps == 0);

  const std::string kept_text = ui.text("slide.kept", {{"words", grouped(kept)}});
  const std::string new_text = ui.text("slide.new", {{"words", grouped(now.steps == 0 ? 0 : loaded)}});
  describe_chart(ui, id, strip, tensor.name + " " + title, joined({kept_text, new_text}));
  Legend legend(ui, column);
  draw_kept(ui, middle(legend.entry(kept_text, 12), 12), colour);
  ui.draw.fill(middle(legend.entry(new_text, 12), 12), colour, 2);
  if (drawn < lines) legend.entry(ui.text("slide.lines", {{"drawn", drawn}, {"lines", grouped(lines)}}), 0);

  const Transfer& so_far = now.moment.counts.transfers[position];
  const MessageArgs args{{"level", level},
                         {"loop", subject.level_name(subject.nest[picture.loop].level) + " " + dim},
                         {"copies", grouped(transfer.children)},
                         {"placed", grouped(so_far.placed)},
                         {"whole", grouped(so_far.loads * transfer.child_tile * transfer.children)}};
  column.y += 2;
  paragraph(ui, column, id + ".saved", ui.text(transfer.children > 1 ? "slide.saved.copies" : "slide.saved", args),
            Tone::plain);
  paragraph(ui, column, id + ".why", ui.text("slide.why", args));
}

bool has_window(const Tensor& tensor) {
  return std::ranges::any_of(tensor.axes, [](const Axis& axis) { return axis.size() > 1; });
}

}  // namespace

void sliding_windows(Ui& ui, Column& column, const Subject& subject, const Instant& now) {
  const std::vector<Transfer>& transfers = subject.evaluation.counts.transfers;
  for (std::size_t i = 0; i < transfers.size(); ++i) {
    const Transfer& transfer = transfers[i];
    const Tensor& tensor = subject.workload.tensors[transfer.tensor];
    if (transfer.child == subject.mac() || !subject.arch.levels[transfer.child].slides || !has_window(tensor)) continue;
    const std::string level = subject.level_name(transfer.child);
    const std::string id = "replay.window." + level + "." + tensor.name;
    recess(ui, column, id, [&](Column& inside) {
      if (transfer.slide.steps > 1) {
        window_block(ui, inside, subject, now, i, id);
      } else {
        paragraph(ui, inside, id, ui.text("slide.still", {{"level", level}, {"tensor", tensor.name}}));
      }
    });
  }
}

}  // namespace loopnest::inline ui

#include "ui/parts/nest_parts.hpp"

#include <algorithm>
#include <optional>

#include "app/numbers.hpp"
#include "base/names.hpp"
#include "ui/parts/prices.hpp"

namespace loopnest::inline ui {
namespace {

// "48 of 64 B"
std::string fill_text(const Ui& ui, Count used, std::optional<Count> capacity, const char* id = "nest.fill") {
  std::string text = rounded_bytes(used);
  if (!capacity) return text;
  const std::string size = rounded_bytes(*capacity);
  if (size.ends_with(text.substr(text.find(' ')))) text.erase(text.find(' '));
  return ui.text(id, {{"used", text}, {"size", size}});
}

std::string tiles_text(const Ui& ui, const Subject& subject, LevelId level) {
  const auto& [workload, arch, evaluation, nest] = subject;
  std::vector<std::string> lines;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    const std::optional<TileCounts>& tile = evaluation.counts.tiles[level][tensor];
    MessageArgs args{{"tensor", workload.tensors[tensor].name},
                     {"bytes", arch.word_bytes},
                     {"bits", stored_bits_text(ui, subject, level, tensor)}};
    if (tile) args.insert(args.end(), {{"words", grouped(tile->tile)}, {"loads", grouped(tile->loads)}});
    const char* const held = level == 0 ? "nest.whole" : "nest.tile";
    lines.push_back(ui.text(tile ? counted_id(held, workload, arch) : "nest.bypass", args));
  }
  if (arch.levels[level].double_buffered) lines.push_back(ui.text("nest.double"));
  return joined(lines, "\n");
}

// Tiles that overflow share the whole bar.
void fill_bar(Ui& ui, const Box& box, const Subject& subject, LevelId level, Count capacity) {
  const auto& [workload, arch, evaluation, nest] = subject;
  const Count used = evaluation.levels[level].bytes_used;
  ui.draw.fill(box, ui.theme.rule, 2);
  Box rest = box;
  for (const TensorId tensor : subject.kept_in(level)) {
    const double share = tile_bytes(workload, arch, evaluation.counts, level, tensor) / real(std::max(used, capacity));
    ui.draw.fill(cut_left(rest, box.width * static_cast<float>(share)), ui.tensor_colour(workload, tensor));
  }
  if (used > capacity) ui.draw.outline(inset(box, -2, -2), ui.theme.danger, 3, 1.5F);
}

}  // namespace

void draw_ground(Ui& ui, const Box& box, const Spot& spot) {
  ui.pointing(box, spot);
  ui.draw.fill(box, spot.same_place(ui.lit()) ? ui.theme.accent_wash : faded(ui.theme.well, 0.6F), control_radius);
}

Box draw_band(Ui& ui, Box box, Colour shade, const Spot& spot) {
  draw_ground(ui, box, spot);
  ui.draw.fill(cut_left(box, 4, 8), shade, 2);
  cut_right(box, 8);
  return box;
}

void memory_label(Ui& ui, Box box, const std::string& id, const Subject& subject, LevelId level) {
  const Level& memory = subject.arch.levels[level];
  const Count used = subject.evaluation.levels[level].bytes_used;
  const Count excess = used - memory.bytes.value_or(used);
  const std::string fill = fill_text(ui, used, memory.bytes);
  const std::string note = excess > 0 ? ui.text("builder.excess", {{"bytes", excess}}) : fill;
  const std::string tiles = tiles_text(ui, subject, level);
  ui.record({.id = id + "." + memory.name, .label = memory.name, .value = note, .box = box, .hint = tiles});
  if (ui.pointing(box, {.level = level})) ui.explain(memory.name + ": " + fill, tiles);
  Box top = cut_top(box, 20);
  cut_left(top, std::max(box.width > 90 ? 42.0F : 28.0F, ui.draw.text(top, memory.name, font::strong, ui.theme.ink)),
           6);
  if (memory.bytes && top.width > 16) fill_bar(ui, middle(top, 8), subject, level, *memory.bytes);
  const bool shorten = excess <= 0 && text_width(note, font::small) > box.width;
  const std::string written = shorten ? fill_text(ui, used, memory.bytes, "nest.fill.short") : note;
  ui.draw.text(cut_top(box, 18), written, fitted(font::small, written, box.width),
               excess > 0 ? ui.theme.danger : ui.theme.muted);
}

std::vector<Stay> stays_during(const Subject& subject, std::size_t position) {
  const auto& [workload, arch, evaluation, nest] = subject;
  std::vector<Stay> stays;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    LevelId level = nest[position].level + 1;
    while (level < arch.levels.size() && !evaluation.counts.tiles[level][tensor]) ++level;
    if (level == arch.levels.size()) continue;
    if (contains(stationarity(nest, workload.tensors[tensor], level).stationary, position))
      stays.push_back({tensor, level});
  }
  return stays;
}

std::string stays_text(const Ui& ui, const Subject& subject, const std::vector<Stay>& stays, Dim dim) {
  std::string text;
  for (const Stay& stay : stays) {
    text += "\n" + ui.text("nest.stays.why", {{"tensor", subject.tensor_name(stay.tensor)},
                                              {"level", subject.arch.levels[stay.level].name},
                                              {"dim", subject.workload.dims[dim].name}});
  }
  return text;
}

void stay_note(Ui& ui, Box box, const Subject& subject, const std::vector<Stay>& stays, bool roomy) {
  if (stays.empty()) return;
  const float chips = sum_of(stays, [&](const Stay& stay) { return tensor_chip_width(subject.workload, stay.tensor); });
  const bool one_level = std::ranges::all_of(stays, [&](const Stay& stay) { return stay.level == stays[0].level; });
  std::string note = ui.text("nest.stays_in", {{"level", subject.arch.levels[stays[0].level].name}});
  if (!one_level || !roomy || chips + text_width(note, font::small) > box.width) note = ui.text("nest.stays");
  if (chips + text_width(note, font::small) > box.width) note.clear();
  if (chips > box.width + 8) return;
  box = cut_right(box, chips + text_width(note, font::small));
  for (const Stay& stay : stays) tensor_chip(ui, box, subject.workload, stay.tensor);
  ui.draw.text(box, note, font::small, ui.theme.muted);
}

void padding_mark(Ui& ui, Box& box) {
  const Box mark = middle(cut_left(box, 11, 5), 11);
  ui.draw.hatch(mark, ui.theme.warning);
  ui.draw.outline(mark, ui.theme.warning, 2);
}

void padding_legend(Ui& ui, Column& column, const std::string& id, const std::string& text) {
  Box line{column.x + 2, column.y + 3, column.width - 2, line_height(font::small)};
  padding_mark(ui, line);
  Column words{line.x + 3, line.y, line.width - 3};
  paragraph(ui, words, id, text);
  column.y = words.y;
}

double padding_share(const Evaluation& evaluation) {
  return 1 - (real(evaluation.macs) / real(evaluation.padded_macs));
}

void padding_line(Ui& ui, Column& column, const std::string& id, const Workload& workload,
                  const Evaluation& evaluation) {
  if (evaluation.padded_macs == evaluation.macs) return;
  const std::vector<Count> covered = padded_sizes(flatten(evaluation.mapping), workload);
  std::vector<std::string> dims;
  for (Dim dim = 0; dim < covered.size(); ++dim) {
    const auto& [name, size] = workload.dims[dim];
    if (covered[dim] > size) dims.push_back(name + " " + grouped(size) + " → " + grouped(covered[dim]));
  }
  const MessageArgs args{{"dims", joined(dims)}, {"lost", percent(padding_share(evaluation))}};
  padding_legend(ui, column, id, ui.text("nest.padding", args));
}

void bypass_line(Ui& ui, Column& column, const std::string& id, const SearchRequest& request, const Mapping& mapping) {
  std::vector<std::string> parts;
  for (LevelId level = 0; level < mapping.size(); ++level) {
    const Level& memory = request.arch.levels[level];
    for (TensorId tensor = 0; mapping[level].keeps && tensor < request.workload.tensors.size(); ++tensor) {
      if (!keeps(memory, request.workload, tensor) || contains(*mapping[level].keeps, tensor)) continue;
      parts.push_back(
          ui.text("nest.skips", {{"tensor", request.workload.tensors[tensor].name}, {"level", memory.name}}));
    }
  }
  if (parts.empty()) return;
  column.y += 3;
  paragraph(ui, column, id, ui.text("nest.bypassed", {{"list", joined(parts)}}));
}

TileSharing sharing_of(const Subject& subject, LevelId array, TensorId tensor) {
  TileSharing sharing;
  bool slides = false;
  for (const NestLoop& loop : subject.nest) {
    if (loop.level != array || !loop.spatial() || loop.bound == 1) continue;
    const Tensor& shared = subject.workload.tensors[tensor];
    if (!shared.relevant(loop.dim)) (loop.kind == LoopKind::row ? sharing.down_columns : sharing.along_rows) = true;
    slides |= std::ranges::any_of(
        shared.axes, [&](const Axis& axis) { return axis.size() > 1 && contains(axis, loop.dim, &Term::dim); });
  }
  sharing.overlap =
      slides && !sharing.any() && std::ranges::any_of(subject.evaluation.counts.transfers, [&](const Transfer& link) {
        return link.tensor == tensor && link.parent <= array && array < link.child && link.hops() > 0;
      });
  return sharing;
}

std::string sharing_text(const Ui& ui, const TileSharing& sharing, bool output) {
  if (!sharing.any()) return ui.text("array.own");
  if (sharing.overlap) return ui.text("array.shared.overlap");
  const std::string verb = output ? "array.summed." : "array.shared.";
  if (sharing.down_columns && sharing.along_rows) return ui.text(verb + "both");
  return ui.text(verb + (sharing.down_columns ? "cols" : "rows"));
}

}  // namespace loopnest::inline ui

// One tensor in a replay: the whole of it, then a block for each array and level on its way to the MACs.

#include "ui/parts/explainer.hpp"
#include "ui/replay/parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float counter_line = 19;
constexpr float block_height = 3 * counter_line + 8;
constexpr float matrix_height = 92;
constexpr float picture_width = 62;

class TensorColumn {
 public:
  TensorColumn(Ui& ui, const Subject& subject, const Instant& now, TensorId tensor)
      : ui_(ui),
        subject_(subject),
        now_(now),
        tensor_(tensor),
        transfers_(
            filtered(subject.evaluation.counts.transfers, [&](const Transfer& one) { return one.tensor == tensor; })) {}

  void draw(Column& column, TensorPart part) {
    if (part == TensorPart::matrix) return matrix_block(column);
    whole_block(column, part == TensorPart::all);
    for (LevelId level = 0; level < subject_.mac(); ++level) {
      if (level > 0) level_block(column, level);
      if (subject_.arch.levels[level].has_array()) array_block(column, level);
    }
  }

 private:
  [[nodiscard]] const std::string& name() const { return subject_.tensor_name(tensor_); }
  [[nodiscard]] std::string id(const std::string& place) const { return "replay." + place + "." + name(); }
  // The one that leaves this level, or passes it.
  [[nodiscard]] const Transfer& transfer_below(LevelId level) const {
    return *std::ranges::find_if(transfers_, [&](const Transfer& transfer) { return transfer.child > level; });
  }

  // The frame's own tile, and those down to the level `last`.
  [[nodiscard]] std::vector<Overlay> layers(LevelId frame, LevelId last) const {
    std::vector<Overlay> all{{{frame, frame, frame}, frame > 0 && now_.begins_tile(transfer_below(frame - 1))}};
    for (const Transfer& transfer : transfers_) {
      if (transfer.parent < frame || transfer.child > last || now_.steps == 0) continue;
      const bool fresh = transfer.child < subject_.mac() && now_.begins_tile(transfer);
      const bool spread = transfer.group_tile > transfer.child_tile;
      if (spread) all.push_back({{frame, transfer.parent, transfer.child}, fresh});
      all.push_back({{frame, transfer.child, transfer.child}, fresh && !spread});
    }
    return all;
  }

  // "m 0–127, k 64–127"
  [[nodiscard]] std::string ranges(LevelId level) const {
    const std::vector<Interval> tile = tile_at(subject_.workload, subject_.nest, now_.moment.indices, level);
    std::vector<std::string> parts;
    for (Dim dim = 0; dim < tile.size(); ++dim) {
      if (!subject_.workload.tensors[tensor_].relevant(dim)) continue;
      const auto [first, count] = tile[dim];
      parts.push_back(lower(subject_.workload.dims[dim].name) + " " + std::to_string(first) +
                      (count > 1 ? "–" + std::to_string(first + count - 1) : ""));
    }
    return joined(parts);
  }

  Box block(Column& column, float height, const Spot& spot) {
    const Box box = column.take(height, 3);
    draw_ground(ui_, box, spot);
    return inset(box, 7, 4);
  }

  void tiles(const Box& box, LevelId frame, LevelId last) {
    draw_tiles(ui_, inset(box, 2, 3), subject_, tensor_, now_.moment.indices, layers(frame, last),
               frame > 0 && now_.steps == 0);
    const std::string level = subject_.level_name(frame);
    const std::string title = ui_.text("replay.tile", {{"tensor", name()}, {"level", level}});
    describe_chart(ui_, id(level) + ".tile", box, title, ranges(frame));
    if (ui_.pointing(box)) ui_.explain(title, ranges(frame) + "\n" + ui_.text("replay.tile.why"));
  }

  // The name of a place, and what is happening there.
  void status(Box row, const std::string& element, const std::string& place, const std::string& text, bool eventful) {
    ui_.record({.id = element,
                .label = ui_.text("replay.tile", {{"tensor", name()}, {"level", place}}),
                .value = text,
                .box = row});
    const float width = std::min(row.width / 2, text_width(place, font::small_strong));
    ui_.draw.text(cut_left(row, width, 6), place, font::small_strong, ui_.theme.ink);
    if (!eventful) {
      ui_.draw.text(row, text, font::small, ui_.theme.muted, Align::right);
      return;
    }
    const Box pill = middle(cut_right(row, std::min(row.width, text_width(text, font::small_strong) + 12)), 17);
    ui_.draw.fill(pill, ui_.theme.tensor(subject_.workload, tensor_), 8);
    ui_.draw.text(pill, text, font::small_strong, ui_.theme.on_tensor, Align::centre);
  }

  void counter(Box row, const std::string& place, Figure figure, LevelId level, Count now, Count total) {
    const std::string label = ui_.text("counts." + figure_id(figure));
    std::string text = grouped(now) + " / " + grouped(total);
    ui_.record({.id = id(place) + "." + figure_id(figure), .label = label, .value = text, .box = row});
    if (ui_.pointing(row))
      show_note(ui_, row, Explainer(ui_, subject_).figure(figure, level, tensor_), {.tensor = tensor_});
    const Box track{row.x, bottom(row) - 2, row.width, 2};
    if (total > 0) {
      meter(ui_, track, real(now) / real(total), ui_.tensor_colour(subject_.workload, tensor_));
    }
    cut_left(row, ui_.draw.text(row, label, font::small, ui_.theme.muted), 4);
    // The digits that climb are the last to be given up.
    const std::string all = grouped(total);
    const std::string brief = abbreviated(real(total));
    const Font font = text_width(all + " / " + all, font::small) <= row.width ? font::small : Font{Face::sans, 11};
    if (text_width(all + " / " + all, font) > row.width) text = grouped(now) + " / " + brief;
    if (text_width(all + " / " + brief, font) > row.width) text = abbreviated(real(now)) + " / " + brief;
    ui_.draw.text(row, text, font, now == total && total > 0 ? ui_.theme.good : ui_.theme.ink, Align::right);
  }

  void accesses(Box box, LevelId level) {
    const TileCounts& now = *now_.moment.counts.tiles[level][tensor_];
    const TileCounts& total = *subject_.evaluation.counts.tiles[level][tensor_];
    const std::string place = subject_.level_name(level);
    counter(cut_top(box, counter_line), place, Figure::reads, level, now.reads(), total.reads());
    counter(cut_top(box, counter_line), place, Figure::writes, level, now.writes(), total.writes());
  }

  // Down to the innermost tile or, for a tensor that has none inside or streams through a systolic array, to the MACs.
  void matrix(const Box& box) {
    const Transfer& last = transfers_.back();
    const bool streams = subject_.evaluation.systolic && last.children > last.parents;
    tiles(box, 0, transfers_.size() > 1 && !streams ? last.parent : subject_.mac());
  }

  // With a word on the tile of each level that keeps it.
  void matrix_block(Column& column) {
    Box box = block(column, counter_line * static_cast<float>(transfers_.size()) + matrix_height - 8, {});
    Box title = cut_top(box, counter_line);
    tensor_chip(ui_, title, subject_.workload, tensor_);
    matrix(cut_top(box, matrix_height - 16));
    for (const Transfer& transfer : transfers_) {
      if (transfer.child == subject_.mac()) continue;
      const std::string place = subject_.level_name(transfer.child);
      status(cut_top(box, counter_line), id(place) + ".brief", place, stay_text(transfer, true), arrives(transfer));
    }
  }

  void whole_block(Column& column, bool with_matrix) {
    Box box = block(column, block_height + 2 + (with_matrix ? matrix_height : 0), {.level = 0});
    Box title = cut_top(box, counter_line, 2);
    tensor_chip(ui_, title, subject_.workload, tensor_);
    const std::string level = subject_.level_name(0);
    ui_.draw.text(cut_right(title, std::min(title.width / 2, text_width(level, font::small_strong)), 6), level,
                  font::small_strong, ui_.theme.ink);
    ui_.draw.text(title, tensor_text(subject_.workload, tensor_).substr(name().size()), font::small_code,
                  ui_.theme.muted);
    if (with_matrix) matrix(cut_top(box, matrix_height));
    accesses(box, 0);
  }

  // Whether the systolic array does nothing in this cycle but take in this tile.
  [[nodiscard]] bool shifts_in(const Transfer& transfer) const {
    const std::optional<SystolicArray> array = systolic_array(subject_.arch, subject_.workload);
    return array && array->stays == tensor_ && transfer.child == subject_.evaluation.systolic->holder &&
           now_.cycle > 0 && now_.timeline.activity_in(now_.cycle) == Activity::load;
  }

  [[nodiscard]] bool arrives(const Transfer& transfer) const {
    return now_.begins_tile(transfer) || shifts_in(transfer);
  }

  [[nodiscard]] std::string stay_text(const Transfer& transfer, bool brief) const {
    if (shifts_in(transfer)) return ui_.text("replay.shifting");
    if (now_.steps == 0) return ui_.text("replay.empty");
    if (!now_.begins_tile(transfer)) {
      return brief ? ui_.text("nest.stays")
                   : ui_.text("replay.stayed", {{"cycles", abbreviated(real(now_.age(transfer)))}});
    }
    if (now_.slid(transfer)) return ui_.text(brief ? "replay.slid.brief" : "replay.slid");
    return ui_.text(brief ? "replay.new" : "replay.loaded");
  }

  void level_block(Column& column, LevelId level) {
    Box box = block(column, block_height, {.level = level});
    const std::string place = subject_.level_name(level);
    const Transfer& arriving = transfer_below(level - 1);
    if (arriving.child != level) {
      status(middle(box, counter_line), id(place), place, ui_.text("replay.bypassed"), false);
      return;
    }
    tiles(cut_left(box, picture_width, 6), level, transfer_below(level).child);
    const Box top = cut_top(box, counter_line);
    status(top, id(place), place, stay_text(arriving, false), arrives(arriving));
    if (ui_.pointing(top)) {
      Explanation loads = Explainer(ui_, subject_).figure(Figure::loads, level, tensor_);
      loads.text += "\n" + ui_.text("replay.period", {{"cycles", cycles_between(ui_, now_.timeline, arriving.loads)}});
      show_note(ui_, top, loads, {.tensor = tensor_});
    }
    accesses(box, level);
  }

  void array_block(Column& column, LevelId level) {
    Box box = block(column, block_height, {.array = level});
    const Transfer& transfer = transfer_below(level);
    const bool output = tensor_ == subject_.workload.output();
    // An input crosses when its tile is loaded, and the sums when theirs is done.
    const bool moving = output ? now_.ends_tile(transfer) : now_.begins_tile(transfer);
    const TileSharing sharing = sharing_of(subject_, level, tensor_);
    draw_wires(ui_, cut_left(box, picture_width, 6), subject_, level, tensor_, moving);
    const char* const shared = output ? "replay.reduction" : "replay.multicast";
    const char* const event = sharing.any() ? shared : "replay.unicast";
    status(cut_top(box, counter_line), id("array." + subject_.level_name(level)), subject_.place(ui_, level, true),
           ui_.text(moving ? event : "replay.quiet"), moving);
    ui_.draw.text(cut_top(box, counter_line), sharing_text(ui_, sharing, output), font::small, ui_.theme.muted);
    if (level != innermost_array(subject_.arch)) return;
    counter(box, "array", Figure::hops, level, now_.moment.counts.hops[tensor_],
            subject_.evaluation.counts.hops[tensor_]);
  }

  Ui& ui_;
  const Subject& subject_;
  const Instant& now_;
  TensorId tensor_;
  std::vector<Transfer> transfers_;  // from the outside in
};

}  // namespace

void tensor_column(Ui& ui, Column& column, const Subject& subject, const Instant& now, TensorId tensor,
                   TensorPart part) {
  TensorColumn(ui, subject, now, tensor).draw(column, part);
}

}  // namespace loopnest::inline ui

#include "ui/panels/nest_view.hpp"

#include <cmath>

#include "app/numbers.hpp"
#include "model/names.hpp"
#include "ui/kit/widgets.hpp"

namespace loopnest {
namespace {

constexpr float line = 20;
constexpr float band_padding = 5;

// A tile that stays in a level while a loop outside it runs.
struct Stay {
  TensorId tensor = 0;
  LevelId level = 0;
};

class NestView {
 public:
  NestView(Ui& ui, const std::string& id, const Workload& workload, const Arch& arch, const Evaluation& evaluation)
      : ui_(ui),
        id_(id),
        workload_(workload),
        arch_(arch),
        evaluation_(evaluation),
        nest_(flatten(evaluation.mapping)) {}

  void draw(Column& column) {
    roomy_ = column.width >= 400;
    gutter_ = roomy_ ? 112 : 96;
    const auto depth = static_cast<float>(std::ranges::count_if(nest_, [](auto& loop) { return loop.bound > 1; }));
    indent_step_ =
        std::clamp(std::floor((column.width - gutter_ - (roomy_ ? 230.0F : 180.0F)) / (depth + 1)), 1.0F, 10.0F);
    for (LevelId level = 0; level < arch_.levels.size(); ++level) {
      level_band(column, level);
      if (arch_.levels[level].has_array()) array_band(column, level);
    }
    Box code = band(column, 1, ui_.theme().rule, {});
    ui_.draw.text(cut_left(code, gutter_), ui_.text("mac"), font::strong, ui_.theme().muted);
    const std::string body = statement(workload_);
    cut_left(code, std::clamp(code.width - text_width(body, font::small_code), 0.0F, indent_));
    ui_.draw.text(code, body, font::small_code, ui_.theme().ink);
    if (ui_.pointing(code)) ui_.explain(body, ui_.text("nest.body"));
  }

 private:
  [[nodiscard]] std::vector<std::size_t> loops_of(LevelId level, bool spatial) const {
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < nest_.size(); ++i) {
      if (nest_[i].level == level && nest_[i].spatial() == spatial && nest_[i].bound > 1) positions.push_back(i);
    }
    return positions;
  }

  // In the next level inwards that keeps each tensor.
  [[nodiscard]] std::vector<Stay> stays_during(std::size_t position) const {
    std::vector<Stay> stays;
    for (TensorId tensor = 0; tensor < workload_.tensors.size(); ++tensor) {
      LevelId level = nest_[position].level + 1;
      while (level < arch_.levels.size() && !evaluation_.counts.tiles[level][tensor]) ++level;
      if (level == arch_.levels.size()) continue;
      const std::vector<std::size_t> still = stationarity(nest_, workload_.tensors[tensor], level).stationary;
      if (std::ranges::find(still, position) != still.end()) stays.push_back({tensor, level});
    }
    return stays;
  }

  // Draws the ground of a band, and gives the room inside it.
  Box band(Column& column, std::size_t lines, Colour shade, const Spot& spot) {
    Box box = column.take(line * static_cast<float>(lines) + 2 * band_padding, 3);
    ui_.pointing(box, spot);
    const bool lit = (spot.level && ui_.lit().level == spot.level) || (spot.array && ui_.lit().array == spot.array);
    ui_.draw.fill(box, lit ? ui_.theme().accent_wash : faded(ui_.theme().well, 0.6F), control_radius);
    ui_.draw.fill(cut_left(box, 4, 8), shade, 2);
    cut_right(box, 8);
    return inset(box, 0, band_padding);
  }

  void level_band(Column& column, LevelId level) {
    const Level& memory = arch_.levels[level];
    const std::vector<std::size_t> loops = loops_of(level, false);
    Box box = band(column, std::max<std::size_t>(loops.size(), 2), ui_.theme().level(arch_, level), {.level = level});
    Box gutter = cut_left(box, gutter_ - 12, 12);
    const Count used = evaluation_.levels[level].bytes_used;
    const std::string fill = fill_text(used, memory.bytes);
    ui_.record(
        {.id = id_ + "." + memory.name, .label = memory.name, .value = fill, .box = gutter, .hint = tiles_text(level)});
    if (ui_.pointing(gutter, {.level = level})) ui_.explain(memory.name + ": " + fill, tiles_text(level));
    Box top = cut_top(gutter, line);
    cut_left(top, std::max(roomy_ ? 42.0F : 28.0F, ui_.draw.text(top, memory.name, font::strong, ui_.theme().ink)), 6);
    if (memory.bytes && top.width > 16) fill_bar(middle(top, 8), level);
    ui_.draw.text(cut_top(gutter, line - 2), fill, font::small, ui_.theme().muted);
    loop_lines(box, loops);
  }

  void array_band(Column& column, LevelId level) {
    const Level& memory = arch_.levels[level];
    const std::vector<std::size_t> loops = loops_of(level, true);
    Box box = band(column, std::max<std::size_t>(loops.size(), 2), ui_.theme().accent, {.array = level});
    Box gutter = cut_left(box, gutter_);
    ui_.draw.text(cut_top(gutter, line), ui_.text("array"), font::strong, ui_.theme().ink);
    ui_.draw.text(cut_top(gutter, line - 2), grouped(memory.rows) + " × " + grouped(memory.cols), font::small,
                  ui_.theme().muted);
    loop_lines(box, loops);
  }

  // "48 of 64 B"
  [[nodiscard]] std::string fill_text(Count used, std::optional<Count> capacity) const {
    std::string text = rounded_bytes(used);
    if (!capacity) return text;
    const std::string size = rounded_bytes(*capacity);
    if (size.ends_with(text.substr(text.find(' ')))) text.erase(text.find(' '));
    return ui_.text("nest.fill", {{"used", text}, {"size", size}});
  }

  [[nodiscard]] std::string tiles_text(LevelId level) const {
    std::vector<std::string> lines;
    for (TensorId tensor = 0; tensor < workload_.tensors.size(); ++tensor) {
      const std::optional<TileCounts>& tile = evaluation_.counts.tiles[level][tensor];
      MessageArgs args{{"tensor", workload_.tensors[tensor].name}, {"bytes", arch_.word_bytes}};
      if (tile) args.insert(args.end(), {{"words", grouped(tile->tile)}, {"loads", grouped(tile->loads)}});
      const char* const held = level == 0 ? "nest.whole" : "nest.tile";
      lines.push_back(ui_.text(tile ? held : "nest.bypass", args));
    }
    if (arch_.levels[level].double_buffered) lines.push_back(ui_.text("nest.double"));
    return joined(lines, "\n");
  }

  void fill_bar(const Box& box, LevelId level) {
    const Level& memory = arch_.levels[level];
    ui_.draw.fill(box, ui_.theme().rule, 2);
    const double word = static_cast<double>(arch_.word_bytes) * (memory.double_buffered ? 2 : 1);
    Box rest = box;
    for (TensorId tensor = 0; tensor < workload_.tensors.size(); ++tensor) {
      const std::optional<TileCounts>& tile = evaluation_.counts.tiles[level][tensor];
      if (!tile) continue;
      const auto share =
          static_cast<float>(static_cast<double>(tile->tile) * word / static_cast<double>(*memory.bytes));
      ui_.draw.fill(cut_left(rest, std::min(rest.width, box.width * share)), ui_.tensor_colour(workload_, tensor));
    }
  }

  void loop_lines(Box box, const std::vector<std::size_t>& positions) {
    if (positions.empty()) {
      cut_left(box, indent_);
      ui_.draw.text(cut_top(box, line), ui_.text("nest.no_loops"), font::small, ui_.theme().muted);
    }
    for (const std::size_t position : positions) loop_line(cut_top(box, line), position);
  }

  void loop_line(Box box, std::size_t position) {
    const Theme& theme = ui_.theme();
    const NestLoop& loop = nest_[position];
    const std::string& name = workload_.dims[loop.dim].name;
    const std::vector<Stay> stays = loop.spatial() ? std::vector<Stay>{} : stays_during(position);
    const MessageArgs args{{"dim", name}, {"bound", grouped(loop.bound)}, {"step", grouped(loop.step)}};
    const char* const side = loop.kind == LoopKind::row ? "nest.rows" : "nest.cols";
    std::string why = ui_.text(loop.spatial() ? side + std::string(".why") : "nest.loop.why", args);
    for (const Stay& stay : stays) {
      why += "\n" + ui_.text("nest.stays.why", {{"tensor", workload_.tensors[stay.tensor].name},
                                                {"level", arch_.levels[stay.level].name},
                                                {"dim", name}});
    }
    const std::string keyword = loop.spatial() ? "par " : "for ";
    const std::string bound = std::to_string(loop.bound);
    const std::string code = keyword + lower(name) + " in 0.." + bound;
    ui_.record({.id = id_ + ".loop." + std::to_string(position), .value = code, .box = box, .hint = why});
    Spot spot{.dim = loop.dim};
    (loop.spatial() ? spot.array : spot.level) = loop.level;
    if (ui_.pointing(box, spot)) ui_.explain(code, why);

    cut_left(box, indent_);
    indent_ += indent_step_;
    // A tensor lights the loops that index it.
    const Spot& lit = ui_.lit();
    const Box words{box.x - 4, box.y + 1, std::min(box.width, text_width(code, font::code)) + 8, box.height - 2};
    if (lit.dim == loop.dim) ui_.draw.fill(words, faded(theme.accent, 0.2F), 4);
    if (lit.tensor && *lit.tensor < workload_.tensors.size() && workload_.tensors[*lit.tensor].relevant(loop.dim)) {
      ui_.draw.fill(words, faded(theme.tensor(workload_, *lit.tensor), 0.28F), 4);
    }
    const auto write = [&](const std::string& text, Colour colour) {
      cut_left(box, ui_.draw.text(box, text, font::code, colour));
    };
    write(keyword, loop.spatial() ? theme.accent : theme.muted);
    write(lower(name), theme.ink);
    write(" in 0..", theme.muted);
    write(bound, theme.ink);
    cut_left(box, 8);
    if (loop.spatial()) ui_.draw.text(box, ui_.text(side), font::small, theme.muted, Align::right);
    if (!stays.empty()) stay_note(box, stays);
  }

  // "B stays in RF", or as much of that as fits.
  void stay_note(Box box, const std::vector<Stay>& stays) {
    float chips = 0;
    for (const Stay& stay : stays) chips += tensor_chip_width(workload_, stay.tensor);
    const bool one_level = std::ranges::all_of(stays, [&](const Stay& stay) { return stay.level == stays[0].level; });
    std::string note = ui_.text("nest.stays_in", {{"level", arch_.levels[stays[0].level].name}});
    if (!one_level || !roomy_ || chips + text_width(note, font::small) > box.width) note = ui_.text("nest.stays");
    if (chips + text_width(note, font::small) > box.width) note.clear();
    if (chips > box.width + 8) return;
    box = cut_right(box, chips + text_width(note, font::small));
    for (const Stay& stay : stays) tensor_chip(ui_, box, workload_, stay.tensor);
    ui_.draw.text(box, note, font::small, ui_.theme().muted);
  }

  Ui& ui_;
  const std::string& id_;
  const Workload& workload_;
  const Arch& arch_;
  const Evaluation& evaluation_;
  Nest nest_;
  bool roomy_ = false;
  float gutter_ = 0;
  float indent_step_ = 0;
  float indent_ = 0;
};

}  // namespace

void nest_view(Ui& ui, Column& column, const std::string& id, const Workload& workload, const Arch& arch,
               const Evaluation& evaluation) {
  NestView(ui, id, workload, arch, evaluation).draw(column);
}

}  // namespace loopnest

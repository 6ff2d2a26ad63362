// Every count in one table, and the derivation of the one that is chosen.

#include "ui/explore/panels.hpp"
#include "ui/parts/explainer.hpp"
#include "ui/parts/prices.hpp"
#include "ui/replay/parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float row_height = 24;
constexpr float nest_width = 236;
constexpr std::size_t figure_count = 6;

struct Number {
  Figure figure = Figure::energy;
  double value = 0;
  std::function<Explanation(Explainer&)> explain;
};

struct Row {
  std::string place_id;
  std::string place;
  Colour shade;
  Spot spot;
  std::vector<Number> numbers;
};

Row place_row(const Subject& subject, const EnergyPlace& place, std::optional<TensorId> tensor) {
  const Evaluation& evaluation = subject.evaluation;
  Row row{place.id, place.name, place.shade, place.spot};
  row.spot.tensor = tensor;
  const auto count = [&](Figure figure, LevelId level, Count value) {
    row.numbers.push_back(
        {figure, real(value), [=](Explainer& words) { return words.figure(figure, level, *tensor); }});
  };
  if (const std::optional<LevelId> level = place.spot.level) {
    const std::optional<TileCounts>& counts = evaluation.counts.tiles[*level][*tensor];
    if (!counts) return row;
    count(Figure::tile, *level, counts->tile);
    count(Figure::loads, *level, counts->loads);
    count(Figure::reads, *level, counts->reads());
    count(Figure::writes, *level, counts->writes());
  }
  if (place.spot.array) count(Figure::hops, *place.spot.array, evaluation.counts.hops[*tensor]);
  row.numbers.push_back({Figure::energy, tensor ? place.pj(evaluation, *tensor) : place.pj(evaluation),
                         [=](Explainer& words) { return words.energy(place, tensor); }});
  return row;
}

std::vector<Row> rows_of(const Ui& ui, const Subject& subject) {
  std::vector<Row> rows;
  for (const EnergyPlace& place : energy_places(ui, subject.arch)) {
    if (!place.by_tensor()) rows.push_back(place_row(subject, place, std::nullopt));
    for (TensorId tensor = 0; place.by_tensor() && tensor < subject.workload.tensors.size(); ++tensor)
      rows.push_back(place_row(subject, place, tensor));
  }
  const auto total = [&](const char* name, const Number& number) {
    rows.push_back({"total", ui.text(name), faded(ui.theme.rule, 0), {}, {number}});
  };
  const Evaluation& evaluation = subject.evaluation;
  total("counts.total", {Figure::energy, evaluation.total_pj, &Explainer::total_energy});
  if (evaluation.cycles != evaluation.steps || evaluation.seconds)
    total("tab.time", {Figure::cycles, real(evaluation.cycles), &Explainer::time});
  return rows;
}

// An energy is written with its unit, so on a phone it needs more than an equal share.
Box figure_cell(Box row, Figure figure) {
  if (figure == Figure::cycles) return cut_right(row, std::min(row.width, 150.0F));
  const Box energy = cut_right(row, std::max(row.width / figure_count, 52.0F));
  return figure == Figure::energy ? energy : cell(row, static_cast<std::size_t>(figure), figure_count - 1);
}

bool cramped(const Box& cell_box) { return cell_box.width < 44; }

Font cell_font(const Box& box) { return cramped(box) ? Font{Face::sans, 11} : font::small; }

class CountsTable {
 public:
  CountsTable(Ui& ui, App& app, const Subject& subject)
      : ui_(ui), app_(app), subject_(subject), rows_(rows_of(ui, subject)) {
    // Until one is chosen, the reads that fill the first level inside.
    chosen_ = &rows_[0].numbers[static_cast<std::size_t>(Figure::reads)];
    for (const Row& row : rows_) {
      for (const Number& number : row.numbers) {
        if (key(row, number) == app.state().view.playback.explain) chosen_ = &number;
      }
    }
  }

  [[nodiscard]] Explanation explanation() const { return explained(*chosen_); }

  // With `notes`, a number is also explained at the pointer, since its explanation may be out of sight.
  void draw(Column& column, bool notes) {
    const float name_width = std::clamp(column.width * 0.12F, 44.0F, 76.0F);
    float gutter = 0;
    for (TensorId tensor = 0; tensor < subject_.workload.tensors.size(); ++tensor)
      gutter = std::max(gutter, name_width + tensor_chip_width(subject_.workload, tensor));
    Box header = column.take(20, 2);
    cut_left(header, gutter);
    for (std::size_t i = 0; i < figure_count; ++i) {
      const Box box = figure_cell(header, static_cast<Figure>(i));
      ui_.draw.text(inset(box, 3, 0), ui_.text("counts." + figure_id(static_cast<Figure>(i))), cell_font(box),
                    ui_.theme.muted, Align::right);
    }
    for (const Row& row : rows_) {
      Box box = column.take(row_height);
      Box names = cut_left(box, gutter);
      Box name = cut_left(names, name_width);
      ui_.draw.fill(cut_left(name, 3, 4), row.shade);
      if (row.spot.tensor.value_or(0) == 0) {
        ui_.draw.horizontal(column.x, right(box), box.y, ui_.theme.rule);
        ui_.draw.text(name, row.place, font::small_strong, ui_.theme.ink);
      }
      if (row.spot.tensor) tensor_chip(ui_, names, subject_.workload, *row.spot.tensor);
      if (row.numbers.empty())
        ui_.draw.text(box, ui_.text("replay.bypassed"), font::small, ui_.theme.muted, Align::centre);
      for (const Number& number : row.numbers) draw_number(figure_cell(box, number.figure), row, number, notes);
    }
  }

 private:
  [[nodiscard]] std::string tensor_name(const Row& row) const { return subject_.tensor_name(*row.spot.tensor); }

  [[nodiscard]] std::string key(const Row& row, const Number& number) const {
    return row.place_id + (row.spot.tensor ? "." + tensor_name(row) : "") + "." + figure_id(number.figure);
  }

  [[nodiscard]] Explanation explained(const Number& number) const {
    Explainer explainer(ui_, subject_);
    return number.explain(explainer);
  }

  void draw_number(const Box& box, const Row& row, const Number& number, bool notes) {
    const bool energy = number.figure == Figure::energy;
    const bool selected = &number == chosen_;
    std::string text = energy ? energy_text(number.value) : grouped(std::llround(number.value));
    if (number.figure == Figure::cycles) text = ui_.text("time.cycles", {{"cycles", count_text(number.value)}});
    const std::string place = row.spot.tensor ? row.place + " " + tensor_name(row) : row.place;
    const Response response = operate(
        ui_, box, Role::option,
        {"counts." + key(row, number), place + " " + ui_.text("counts." + figure_id(number.figure)), selected}, text);
    if (response.pressed) app_.edit([&](State& state) { state.view.playback.explain = key(row, number); });
    if (ui_.pointing(box)) {
      const Explanation explanation = explained(number);
      ui_.pointing(box, {.level = row.spot.level, .array = row.spot.array, .loops = explanation.loops});
      if (notes) ui_.explain(explanation.title, explanation.text);
    }
    if (selected || response.hovered)
      ui_.draw.fill(inset(box, 0, 1), selected ? ui_.theme.accent_wash : ui_.theme.well, 4);
    if (selected) ui_.draw.outline(inset(box, 0, 1), ui_.theme.accent, 4);
    if (!energy && text_width(text, cell_font(box)) > box.width - 6) text = abbreviated(number.value);
    // A space within a number would be as wide as that between two.
    if (cramped(box)) std::erase(text, ' ');
    const Colour ink = number.value == 0 ? ui_.theme.muted : ui_.theme.ink;
    ui_.draw.text(Point{right(box) - 3, centre(box).y}, text, cell_font(box), selected ? ui_.theme.accent : ink,
                  Align::right);
  }

  Ui& ui_;
  App& app_;
  const Subject& subject_;
  std::vector<Row> rows_;
  const Number* chosen_;
};

void derivation(Ui& ui, Column& column, const Explanation& explanation) {
  const Box box = column.take(ui.recalled("counts.derivation"), 10);
  ui.draw.fill(box, faded(ui.theme.accent_wash, 0.7F), 8);
  Column inside{box.x + 12, box.y + 9, box.width - 24};
  paragraph(ui, inside, "counts.number", explanation.title, Tone::plain, font::strong);
  const float top = inside.y;
  for (const std::string_view sentence : split(explanation.text, '\n')) {
    inside.y += 5;
    write_lines(ui, inside, wrap(sentence, font::small, inside.width), font::small, ui.theme.ink);
  }
  ui.record({.id = "counts.derivation",
             .role = Role::status,
             .value = explanation.text,
             .box = {inside.x, top, inside.width, inside.y - top}});
  ui.remember("counts.derivation", inside.y + 10 - box.y);
}

void lit_nest(Ui& ui, Column& column, const Subject& subject, const Explanation& explanation) {
  loop_list(ui, column, "counts", subject, [&](std::size_t position) -> Remark {
    if (std::ranges::binary_search(explanation.loops, position))
      return {"× " + grouped(subject.nest[position].bound), faded(ui.theme.accent, 0.2F)};
    if (std::ranges::binary_search(explanation.stationary, position))
      return {ui.text("nest.stays"), ui.theme.warning_wash};
    return {};
  });
}

}  // namespace

void counts_panel(Ui& ui, Column& column, App& app) {
  name_mapping(ui, heading(ui, column, "counts"), "counts", app);
  const auto* const solved = shown(ui, column, app, app.shown(), 300);
  if (solved == nullptr) return;
  const Subject subject{solved->request.workload, solved->request.arch, solved->result.best};
  CountsTable table(ui, app, subject);
  const Explanation explanation = table.explanation();

  // Three columns, two or one.
  const bool beside = column.width >= 700;
  Column numbers{column.x, column.y, beside ? std::floor(column.width * 0.53F) : column.width};
  table.draw(numbers, !beside);
  numbers.y += 4;
  padding_line(ui, numbers, "counts.padding", subject.workload, subject.evaluation);
  paragraph(ui, numbers, "counts.note", ui.text(counted_id("counts.note", subject.workload, subject.arch)));
  const float indent = beside ? numbers.width + 20 : 0;
  Column words{column.x + indent, beside ? column.y : numbers.y + 10, column.width - indent};
  Column nest = words;
  if (words.width >= 2 * nest_width) {
    words.width -= nest_width + 12;
    nest = {words.x + words.width + 12, words.y, nest_width};
  }
  derivation(ui, words, explanation);
  if (nest.x == words.x) nest.y = words.y;
  lit_nest(ui, nest, subject, explanation);
  column.y = std::max({numbers.y, words.y, nest.y});
}

}  // namespace loopnest::inline ui

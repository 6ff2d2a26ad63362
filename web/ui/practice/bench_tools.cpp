// The buttons that move the selected loop, for a finger, a keyboard or a screen reader.
#include <algorithm>

#include "search/space.hpp"
#include "ui/parts/common.hpp"
#include "ui/practice/bench.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float label_width = 48;
constexpr std::size_t most_factors = 16;

// For buttons, after a label.
Flow tool_row(Ui& ui, Column& column, const std::string& label) {
  return {column, control_height, 4, 4, label_width, labelled_row(ui, column, label, label_width)};
}

float tool_width(const std::string& label) { return std::max(32.0F, button_width(label) - 8); }

// The whole bound, after its smallest divisors.
std::vector<Count> factors_of(Count bound) {
  std::vector<Count> factors = divisors_of(bound);
  factors.erase(factors.begin());
  if (factors.size() > most_factors) {
    factors.resize(most_factors);
    factors.back() = bound;
  }
  return factors;
}

}  // namespace

void Bench::draw_tools(Column& column) {
  column.y += 4;
  const float top = column.y;
  if (grip_) {
    const Loop& loop = loops_on(mapping_, grip_->place.shelf)[grip_->place.index];
    factor_row(column, *grip_, loop);
    destination_row(column, *grip_, loop);
  } else {
    paragraph(ui_, column, "builder.help", ui_.text(ui_.touch() ? "builder.help.touch" : "builder.help"));
  }
  // Selecting a loop should not move what is below.
  column.y = std::max(column.y + 2, top + 2 * (control_height + 4) + 2);
}

void Bench::factor_row(Column& column, const Grip& grip, const Loop& loop) {
  const Theme& theme = ui_.theme();
  Flow flow = tool_row(ui_, column, ui_.text("builder.move"));
  const std::vector<Count> factors = factors_of(loop.bound);
  for (const Count factor : factors) {
    const std::string number = std::to_string(factor);
    const std::string text = factor == loop.bound ? ui_.text("builder.all", {{"bound", number}}) : number;
    const Box box = flow.next(tool_width(text));
    const bool chosen = factor == grip.factor;
    const Response response =
        ui_.control({.id = "builder.factor." + number,
                     .role = Role::option,
                     .label = ui_.text("builder.factor", {{"factor", number}, {"loop", loop_text(loop)}}),
                     .box = box,
                     .selected = chosen});
    const Grip part{grip.mapping, grip.place, factor};
    if (clicked_or_dragged(response, box, part)) app_.grip() = part;
    ui_.draw.fill(box, chosen ? theme.accent_wash : theme.card, control_height / 2);
    ui_.draw.outline(box, chosen || response.hovered ? theme.accent : theme.border, control_height / 2);
    ui_.draw.text(box, text, font::body, chosen ? theme.accent : theme.ink, Align::centre);
  }
  if (factors.size() < 2) return;
  const Grip part{grip.mapping, grip.place, grip.factor == loop.bound ? factors.front() : grip.factor};
  const std::string hint = ui_.text("builder.split.hint", {{"rest", loop_text({loop.dim, loop.bound / part.factor})},
                                                           {"part", loop_text({loop.dim, part.factor})}});
  const std::string split = ui_.text("builder.split");
  if (button(ui_, flow.next(tool_width(split)), {"builder.split", split, false, hint})) apply(split_off(part));
}

void Bench::destination_row(Column& column, const Grip& grip, const Loop& loop) {
  Flow flow = tool_row(ui_, column, ui_.text("builder.to"));
  for (const Shelf shelf : shelves(mapping_, subject_.arch)) {
    const std::string name = shelf_name(shelf);
    const std::string hint =
        ui_.text("builder.to.hint", {{"loop", loop_text({loop.dim, grip.factor})}, {"shelf", name}});
    const bool here = shelf == grip.place.shelf;
    if (button(ui_, flow.next(tool_width(name)), {"builder.to." + shelf_id(shelf), name, here, here ? "" : hint}) &&
        !here) {
      apply(move_to_shelf(grip, shelf));
    }
  }
  const auto& [shelf, index] = grip.place;
  const std::string outwards = ui_.text("builder.outwards");
  const std::string inwards = ui_.text("builder.inwards");
  const float width = std::max(button_width(outwards), button_width(inwards)) - 8;
  const Box pair = flow.next(2 * width + 4);
  const bool first = index == 0;
  const bool last = index + 1 == loops_on(mapping_, shelf).size();
  if (button(ui_, cell(pair, 0, 2, 4),
             {"builder.outwards", outwards, false, ui_.text("builder.outwards.hint"), first, true})) {
    apply(move_to_gap(grip, {shelf, index - 1}));
  }
  if (button(ui_, cell(pair, 1, 2, 4),
             {"builder.inwards", inwards, false, ui_.text("builder.inwards.hint"), last, true})) {
    apply(move_to_gap(grip, {shelf, index + 2}));
  }
}

}  // namespace loopnest::inline ui

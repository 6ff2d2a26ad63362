#include "ui/practice/bench.hpp"

#include <span>
#include <utility>

#include "app/explore/edits.hpp"
#include "app/explore/locks.hpp"
#include "search/space.hpp"
#include "ui/parts/constraints.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float loop_height = 30;
constexpr float loop_gap = 6;
constexpr float handle_width = 16;
constexpr float lock_width = 24;
constexpr float drag_threshold = 5;

float loop_width(const std::string& text) { return std::ceil(text_width(text, font::code)) + handle_width + 10; }

void draw_chip(Ui& ui, Box box, const std::string& text, Colour ground, Colour edge, Colour ink) {
  ui.draw.fill(box, ground, control_radius);
  ui.draw.outline(box, edge, control_radius);
  const Point handle = centre(cut_left(box, handle_width));
  for (const float x : {-0.5F, 3.0F}) {
    for (const float y : {-4.0F, 0.0F, 4.0F}) ui.draw.dot({handle.x + x, handle.y + y}, 1, faded(ink, 0.45F));
  }
  ui.draw.text(box, text, font::code, ink);
}

// How many of the loops come before the point, in reading order.
std::size_t gap_at(const std::vector<Box>& loops, Point point) {
  if (loops.empty()) return 0;
  const float y = std::clamp(point.y, loops.front().y, bottom(loops.back()));
  return static_cast<std::size_t>(std::ranges::count_if(loops, [&](const Box& loop) {
    return y > bottom(loop) + loop_gap / 2 || (y >= loop.y - loop_gap / 2 && point.x > centre(loop).x);
  }));
}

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

Bench::Bench(Ui& ui, App& app)
    : ui_(ui),
      app_(app),
      subject_{app.state().request.workload, app.state().request.arch, app.draft().evaluation},
      mapping_(subject_.evaluation.mapping),
      gesture_(static_cast<Gesture>(std::lround(ui.recalled("builder.gesture")))) {
  if (app.grip() && app.grip()->mapping != mapping_) app.grip().reset();
  grip_ = app.grip();
}

std::string Bench::shelf_id(Shelf shelf) const {
  const std::string& name = subject_.arch.levels[shelf.level].name;
  if (shelf.kind == LoopKind::temporal) return name;
  return name + (shelf.kind == LoopKind::row ? ".rows" : ".cols");
}

std::string Bench::shelf_name(Shelf shelf) const {
  const std::string& name = subject_.arch.levels[shelf.level].name;
  if (shelf.kind == LoopKind::temporal) return name;
  const std::string id = shelf.kind == LoopKind::row ? "builder.rows" : "builder.cols";
  return ui_.text(array_count(subject_.arch) > 1 ? id + ".of" : id, {{"level", name}});
}

std::string Bench::loop_text(const Loop& loop) const {
  return subject_.workload.dims[loop.dim].name + " " + std::to_string(loop.bound);
}

void Bench::draw_shelves(Column& column) {
  for (const Shelf shelf : shelves(mapping_, subject_.arch)) draw_shelf(column, shelf);
}

void Bench::draw_shelf(Column& column, Shelf shelf) {
  const std::vector<Loop>& loops = loops_on(mapping_, shelf);
  const bool temporal = shelf.kind == LoopKind::temporal;
  const float gutter = column.width >= 400 ? 108 : 88;
  const Box first_line{column.x + gutter + 22, column.y + 6, column.width - gutter - 28, loop_height};
  DrawnShelf drawn{.shelf = shelf, .first_line = first_line};
  Box line = first_line;
  for (const Loop& loop : loops) {
    const float width = std::min(loop_width(loop_text(loop)) + lock_room(shelf, loop.dim), first_line.width);
    if (width > line.width) line = {first_line.x, bottom(line) + loop_gap, first_line.width, loop_height};
    drawn.loops.push_back(cut_left(line, width, loop_gap));
  }
  drawn.box = column.take(bottom(line) + 6 - column.y, 3);

  Box inside =
      draw_band(ui_, drawn.box, subject_.shade(ui_, shelf.level, !temporal), loops_spot(shelf.level, !temporal));
  const Box label = inset(cut_left(inside, gutter), 0, 2);
  if (temporal) {
    memory_label(ui_, label, "builder.shelf", subject_, shelf.level);
  } else {
    side_label(label, shelf);
  }
  for (std::size_t i = 0; i < loops.size(); ++i) draw_loop(drawn.loops[i], {shelf, i}, position_++);
  if (loops.empty()) {
    ui_.draw.text(line, ui_.text("builder.empty"), font::small, ui_.theme.muted);
  } else {
    stay_note(ui_, line, subject_, stays_during(subject_, position_ - 1), true);
  }
  drawn_.push_back(std::move(drawn));
}

void Bench::side_label(Box box, Shelf shelf) {
  const Level& level = subject_.arch.levels[shelf.level];
  const Count used = bounds_product(loops_on(mapping_, shelf));
  const Count size = shelf.kind == LoopKind::row ? level.rows : level.cols;
  const std::string fill = ui_.text("builder.side", {{"used", grouped(used)}, {"size", grouped(size)}});
  ui_.record({.id = "builder.shelf." + shelf_id(shelf), .label = shelf_name(shelf), .value = fill, .box = box});
  ui_.draw.text(cut_top(box, 20), shelf_name(shelf), font::strong, ui_.theme.ink);
  ui_.draw.text(cut_top(box, 18), fill, font::small, used > size ? ui_.theme.danger : ui_.theme.muted);
}

bool Bench::may_lock() const { return !ui_.locked && app_.state().page == "explore"; }

float Bench::lock_room(Shelf shelf, Dim dim) const {
  return may_lock() || locked_bound(app_.state().request, shelf, dim) ? lock_width - 6 : 0;
}

void Bench::draw_lock(const Box& box, const std::string& id, Shelf shelf, Dim dim, bool selected) {
  const std::optional<Count> locked = locked_bound(app_.state().request, shelf, dim);
  const Count bound = bound_of(loops_on(mapping_, shelf), dim);
  const MessageArgs args{{"loop", loop_text({dim, locked.value_or(bound)})}, {"shelf", shelf_name(shelf)}};
  const std::string hint = ui_.text(locked ? "builder.locked.hint" : "builder.lock.hint", args);
  const Response response =
      operate(ui_, box, Role::checkbox, {id, ui_.text("builder.lock", args), locked.has_value(), hint, !may_lock()});
  if (response.pressed) app_.edit([&](State& state) { toggle_lock(state, mapping_, shelf, dim); });
  Colour ink = locked || response.hovered ? ui_.theme.accent : faded(ui_.theme.muted, 0.6F);
  if (locked && locked != bound) ink = ui_.theme.danger;
  draw_padlock(ui_, centre(box), locked.has_value(), selected ? ui_.theme.on_accent : ink);
}

void Bench::draw_loop(const Box& whole, LoopPlace place, std::size_t position) {
  const std::vector<Loop>& loops = loops_on(mapping_, place.shelf);
  const Loop& loop = loops[place.index];
  const auto earlier = std::ranges::count(std::span(loops).first(place.index), loop.dim, &Loop::dim);
  const std::string name = shelf_id(place.shelf) + "." + subject_.workload.dims[loop.dim].name +
                           (earlier == 0 ? "" : "." + std::to_string(earlier + 1));
  Box box = whole;
  const Box lock = cut_right(box, lock_room(place.shelf, loop.dim) > 0 ? lock_width : 0);
  const bool selected = grip_ && grip_->place == place;
  const std::string stays(trimmed(stays_text(ui_, subject_, stays_during(subject_, position), loop.dim)));
  const Response response = operate(
      ui_, box, Role::option,
      {"builder.loop." + name,
       ui_.text("builder.loop", {{"loop", loop_text(loop)}, {"shelf", shelf_name(place.shelf)}}), selected, stays});
  ui_.pointing(box, {.dim = loop.dim});
  if (clicked_or_dragged(response, box, selected ? *grip_ : pick_up(mapping_, place)) || (selected && ui_.escaped())) {
    app_.grip() = selected ? std::nullopt : std::optional(pick_up(mapping_, place));
    ui_.request_frame();
  }
  const Colour edge = response.hovered || ui_.lit().dim == loop.dim ? ui_.theme.accent : ui_.theme.border;
  if (selected && gesture_ == Gesture::dragging) {
    const Loop left{loop.dim, loop.bound / grip_->factor};
    draw_chip(ui_, whole, left.bound > 1 ? loop_text(left) : "", ui_.theme.well, ui_.theme.border, ui_.theme.muted);
  } else if (selected) {
    draw_chip(ui_, whole, loop_text(loop), ui_.theme.accent, ui_.theme.accent, ui_.theme.on_accent);
  } else {
    const bool locked = locked_bound(app_.state().request, place.shelf, loop.dim).has_value();
    draw_chip(ui_, whole, loop_text(loop), locked ? ui_.theme.accent_wash : ui_.theme.card, edge, ui_.theme.ink);
  }
  if (lock.width > 0) draw_lock(lock, "builder.lock." + name, place.shelf, loop.dim, selected);
}

bool Bench::clicked_or_dragged(const Response& response, const Box& box, const Grip& grip) {
  const Point at = ui_.pointer();
  const Point pressed_at{ui_.recalled("builder.press.x"), ui_.recalled("builder.press.y")};
  held_ = held_ || response.held;
  if (response.held && gesture_ == Gesture::none) {
    ui_.remember("builder.press.x", at.x);
    ui_.remember("builder.press.y", at.y);
  }
  // A quick drag may be over by the frame after its press, so this does not ask whether the control is still held.
  if (gesture_ == Gesture::pressed && covers(box, pressed_at) && distance(at, pressed_at) > drag_threshold) {
    gesture_ = Gesture::dragging;
    grip_ = app_.grip() = grip;
  }
  return response.pressed && gesture_ != Gesture::dragging;
}

void Bench::finish_drag() {
  ui_.remember("builder.gesture", static_cast<float>(held_ ? std::max(gesture_, Gesture::pressed) : Gesture::none));
  if (gesture_ != Gesture::dragging || !grip_) return;
  const Point at = ui_.pointer();
  const auto target =
      std::ranges::find_if(drawn_, [&](const DrawnShelf& drawn) { return covers(inset(drawn.box, -12, -2), at); });
  std::optional<Grip> outcome;
  if (target != drawn_.end()) {
    const std::size_t gap = gap_at(target->loops, at);
    outcome = move_to_gap(*grip_, {target->shelf, gap});
    const Box& beside = gap == 0 ? target->first_line : target->loops[gap - 1];
    const float x = gap == 0 ? beside.x - loop_gap / 2 : right(beside) + loop_gap / 2;
    ui_.draw.outline(target->box, ui_.theme.accent, control_radius);
    ui_.draw.fill({x - 1.5F, beside.y - 2, 3, beside.height + 4}, ui_.theme.accent, 1.5F);
  }
  if (held_) {
    draw_ghost(*grip_, outcome);
  } else if (outcome) {
    apply(*outcome);
  }
}

// The loop in hand, with what the mapping would cost if it were dropped here.
void Bench::draw_ghost(const Grip& grip, const std::optional<Grip>& outcome) {
  std::string text = loop_text({loops_on(mapping_, grip.place.shelf)[grip.place.index].dim, grip.factor});
  bool fits = true;
  if (outcome) {
    try {
      const Evaluation after = evaluate(subject_.workload, subject_.arch, outcome->mapping);
      fits = after.fits;
      text = ui_.text(fits ? "builder.preview" : "builder.preview.overflow",
                      {{"loop", text}, {"energy", significant(after.pj_per_mac)}});
    } catch (const Error&) {
      fits = false;
    }
  }
  // Above the pointer, where a finger does not hide it.
  const Box& room = drawn_.front().box;
  const float width = loop_width(text);
  const Box box{std::max(room.x, std::min(ui_.pointer().x - 12, right(room) - width)),
                ui_.pointer().y - loop_height - (ui_.touch() ? 28.0F : 12.0F), width, loop_height};
  const Colour colour = fits ? ui_.theme.accent : ui_.theme.danger;
  draw_chip(ui_, box, text, colour, colour, ui_.theme.on_accent);
}

void Bench::apply(const Grip& outcome) {
  app_.edit([&](State& state) { set_own_mapping(state, outcome.mapping); });
  app_.grip() = outcome;
  ui_.request_frame();
}

// The buttons move the selected loop for a finger, a keyboard or a screen reader.
void Bench::draw_tools(Column& column) {
  column.y += 4;
  const float top = column.y;
  if (grip_) {
    const Loop& loop = loops_on(mapping_, grip_->place.shelf)[grip_->place.index];
    factor_row(column, *grip_, loop);
    destination_row(column, *grip_, loop);
  } else {
    paragraph(ui_, column, "builder.help", ui_.text(ui_.touch() ? "builder.help.touch" : "builder.help"));
    if (may_lock()) say(ui_, column, "builder.help.lock");
  }
  // Selecting a loop should not move what is below.
  column.y = std::max(column.y + 2, top + 2 * (control_height + 4) + 2);
}

void Bench::factor_row(Column& column, const Grip& grip, const Loop& loop) {
  Flow flow = tool_row(ui_, column, ui_.text("builder.move"));
  const std::vector<Count> factors = factors_of(loop.bound);
  for (const Count factor : factors) {
    const std::string number = std::to_string(factor);
    const std::string text = factor == loop.bound ? ui_.text("builder.all", {{"bound", number}}) : number;
    const Box box = flow.next(tool_width(text));
    const bool chosen = factor == grip.factor;
    const Response response =
        operate(ui_, box, Role::option,
                {"builder.factor." + number,
                 ui_.text("builder.factor", {{"factor", number}, {"loop", loop_text(loop)}}), chosen});
    const Grip part{grip.mapping, grip.place, factor};
    if (clicked_or_dragged(response, box, part)) app_.grip() = part;
    ui_.draw.fill(box, chosen ? ui_.theme.accent_wash : ui_.theme.card, control_height / 2);
    ui_.draw.outline(box, chosen || response.hovered ? ui_.theme.accent : ui_.theme.border, control_height / 2);
    ui_.draw.text(box, text, font::body, chosen ? ui_.theme.accent : ui_.theme.ink, Align::centre);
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
  const auto step = [&](const char* id, bool at_end) {
    Choice choice = hinted_choice(ui_, id).disabled_if(at_end);
    choice.repeats = true;
    return choice;
  };
  const Choice outwards = step("builder.outwards", index == 0);
  const Choice inwards = step("builder.inwards", index + 1 == loops_on(mapping_, shelf).size());
  const Box pair = flow.next(2 * (std::max(button_width(outwards.label), button_width(inwards.label)) - 8) + 4);
  if (button(ui_, cell(pair, 0, 2, 4), outwards)) apply(move_to_gap(grip, {shelf, index - 1}));
  if (button(ui_, cell(pair, 1, 2, 4), inwards)) apply(move_to_gap(grip, {shelf, index + 2}));
}

}  // namespace loopnest::inline ui

// The cuts, shared loops and resident tensors, chosen by hand, and how far that is from the best.
#include "ui/fusion/panels.hpp"

namespace loopnest::inline ui {
namespace {

// Slices of even sizes, and of the usual sizes too where those do not divide.
std::vector<Count> bound_stops(Count size) {
  std::vector<Count> stops{size};
  for (const Count stop : slider_stops(1, size, true)) {
    if (size % stop == 0) stops.insert(stops.end(), {stop, size / stop});
    if (size % 4 != 0) stops.push_back(ceil_div(size, stop));
  }
  sort_unique(stops);
  return stops;
}

// Until the student touches them the controls show what the search chose, and the first touch starts from there.
class HandEditor {
 public:
  HandEditor(Ui& ui, App& app, const Chain& chain, std::vector<HandGroup> groups)
      : ui_(ui), app_(app), chain_(chain), groups_(covering(std::move(groups), chain.steps.size())) {}

  void draw(Column& column) {
    const std::vector<OwnGroup> fitted = own_groups(groups_, chain_, app_.state().request.arch);
    cuts(column, fitted);
    for (std::size_t group = 0, first = 0; group < fitted.size(); first += fitted[group++].steps) {
      if (fitted[group].steps == 1) continue;
      const Chain part = chain_.part(first, fitted[group].steps);
      const std::string id = "fusion.own." + std::to_string(first + 1);
      const MessageArgs args{{"first", static_cast<Count>(first) + 1},
                             {"last", static_cast<Count>(first + part.steps.size())}};
      subtitle(column, ui_.text(fitted.size() > 1 ? "fusion.own.loops.of" : "fusion.own.loops", args));
      loops(column, id, group, part, offered_loops(fitted[group].fusion, part));
      subtitle(column, ui_.text("fusion.own.resident"));
      residents(column, id, group, part, fitted[group].fusion);
    }
  }

 private:
  void store(State& state, const std::function<void(std::vector<HandGroup>&)>& change) const {
    state.fusion.hand = {true, groups_};
    change(state.fusion.hand.groups);
  }

  void edit(const std::function<void(std::vector<HandGroup>&)>& change) {
    app_.edit([&](State& state) { store(state, change); });
  }

  void subtitle(Column& column, const std::string& text) {
    column.y += 4;
    ui_.draw.text(column.take(20, 2), text, font::small_strong, ui_.theme.muted);
  }

  void cuts(Column& column, const std::vector<OwnGroup>& fitted) {
    Flow flow{column, 24, 12};
    std::size_t step = 0;
    for (const OwnGroup& group : fitted) {
      for (const std::size_t end = step + group.steps; step < end && step + 1 < chain_.steps.size(); ++step) {
        const std::string& name = chain_.steps[step].tensors.back().name;
        const MessageArgs args{{"tensor", name}, {"level", app_.state().request.arch.levels[0].name}};
        const Choice choice{"fusion.own.keep." + name, ui_.text("fusion.own.keep", args), step + 1 < end,
                            ui_.text("fusion.own.keep.hint", args)};
        if (checkbox(ui_, flow.next(text_width(choice.label, font::body) + 28), choice)) {
          edit([&](std::vector<HandGroup>& groups) { toggle_cut(groups, step); });
        }
      }
    }
  }

  void loops(Column& column, const std::string& id, std::size_t group, const Chain& part,
             const std::vector<Loop>& all) {
    if (all.empty()) paragraph(ui_, column, id + ".none", ui_.text("fusion.own.no_loops"));
    for (std::size_t place = 0; place < all.size(); ++place) {
      const Dimension& dim = part.steps[0].dims[all[place].dim];
      const MessageArgs args{
          {"dim", dim.name}, {"size", grouped(dim.size)}, {"slice", grouped(ceil_div(dim.size, all[place].bound))}};
      const std::string loop_id = id + ".loop." + dim.name;
      const auto with_loops = [&](std::vector<Loop> next) {
        return [&, next = std::move(next)](std::vector<HandGroup>& groups) { set_loops(groups[group], next, part); };
      };
      Box row = column.take(control_height, 4);
      const Choice outwards{
          .id = loop_id + ".out", .label = ui_.text("fusion.own.outwards", args), .disabled = place == 0};
      if (sign_button(ui_, cut_left(row, 22, 2), outwards, "↑")) {
        std::vector<Loop> next = all;
        std::swap(next[place], next[place - 1]);
        edit(with_loops(std::move(next)));
      }
      ui_.draw.text(cut_left(row, std::clamp(text_width(dim.name, font::strong), 14.0F, 60.0F), 4), dim.name,
                    font::strong, ui_.theme.ink);
      const Box slice = cut_right(row, 68, 4);
      const auto set = [&](State& state, Count bound) {
        std::vector<Loop> next = all;
        next[place].bound = bound;
        validate(Fusion{next}, part, state.request.arch);
        store(state, with_loops(std::move(next)));
      };
      quantity_slider(ui_, column, row, app_,
                      {.id = loop_id,
                       .label = ui_.text("fusion.own.bound", args),
                       .value = all[place].bound,
                       .stops = bound_stops(dim.size),
                       .set = set,
                       .hint = ui_.text("fusion.own.bound.hint", args)});
      caption(ui_, {.id = loop_id + ".slice", .value = ui_.text("fusion.own.slice", args), .box = slice}, font::small,
              ui_.theme.muted, Align::right);
    }
  }

  void residents(Column& column, const std::string& id, std::size_t group, const Chain& part, const Fusion& fusion) {
    const Level& buffer = app_.state().request.arch.levels[buffer_level];
    Flow flow{column, 26, 4, 4};
    for (const StepTensor& place : part.outer_tensors()) {
      const std::string& name = part.name_of(place);
      const bool kept = keeps(buffer, part.steps[place.step], place.tensor);
      const Choice choice{joined({id, "resident", name}, "."), name, contains(fusion.resident, place),
                          ui_.text(kept ? "fusion.holding.resident.why" : "fusion.holding.bypass.why",
                                   {{"tensor", name}, {"level", buffer.name}}),
                          !kept};
      if (!option(ui_, flow.next(std::max(40.0F, button_width(name))), choice, font::strong)) continue;
      edit([&](std::vector<HandGroup>& groups) {
        if (std::erase(groups[group].resident, name) == 0) groups[group].resident.push_back(name);
      });
    }
  }

  Ui& ui_;
  App& app_;
  const Chain& chain_;
  std::vector<HandGroup> groups_;
};

// By name, so that it holds while the answer to a new size is on its way.
std::vector<HandGroup> searched_groups(const ChainAnswer& answer) {
  if (solved_chain(answer) == nullptr) return {};
  const Plan* const plan = searched_plan(answer.last->result).plan;
  return hand_groups(plan == nullptr ? *answer.last->result.unfused : *plan, answer.last->request.chain());
}

void standing(Ui& ui, Column& column, App& app, const ChainAnswer& answer) {
  if (!may_show(ui, column, app, answer, solved_chain(answer) != nullptr && !answer.last->request.own.empty(), 22))
    return;
  const auto& [request, result] = *answer.last;
  const Objective objective = request.options.objective;
  const double ratio = result.own ? own_ratio(*result.own, *result.best, objective) : HUGE_VAL;
  const bool as_good = ratio <= 1 + tie_tolerance;
  const Certainty certainty = result.optimal ? Certainty::proven : Certainty::estimated;
  const MessageArgs args{{"ratio", with_mark(times(ratio), certainty)},
                         {"part", with_mark(percent(ratio - 1), certainty)},
                         {"objective", objective_noun(ui, objective)}};
  std::string id = ratio < 2 ? "fusion.own.above" : "fusion.own.far_above";
  if (as_good) id = result.optimal ? "fusion.own.as_good" : "fusion.own.as_good.unproven";
  if (!result.own) id = result.optimal ? "fusion.verdict.own.no_room" : "fusion.verdict.not_found";
  const Colour fitting = as_good ? ui.theme.good : ui.theme.ink;
  caption(ui, {.id = "fusion.own.standing", .role = Role::status, .value = ui.text(id, args), .box = column.take(22)},
          font::strong, result.own ? fitting : ui.theme.warning);
  if (as_good) return;
  paragraph(
      ui, column, "fusion.own.cause",
      result.own ? cause_text(ui, *result.own, *result.best, request) : no_plan_text(ui, sides_of(ui, *answer.last)),
      Tone::plain);
}

}  // namespace

void hand_panel(Ui& ui, Column& column, App& app) {
  const State& state = app.state();
  const Hand& hand = state.fusion.hand;
  const ChainAnswer& answer = ask_chain(app);
  const std::vector<HandGroup> searched = searched_groups(answer);
  const Box aside = heading(ui, column, "fusion.own");
  // A lesson asks the student to find the best.
  const bool offers_best = state.page != "lessons";
  const auto pressed =
      offers_best ? two_way(ui, aside, "fusion.own.best", "fusion.own.yours", hand.shown, hinted_choice) : std::nullopt;
  if (pressed) {
    app.edit(
        [&](State& next) { next.fusion.hand = {*pressed, *pressed && hand.groups.empty() ? searched : hand.groups}; });
  }
  const std::optional<Chain> chain = fusable_chain(state);
  if (!chain || (!hand.shown && searched.empty())) return no_result(ui, column, answer, 200);
  HandEditor(ui, app, *chain, hand.shown ? hand.groups : searched).draw(column);
  column.y += 6;
  divider(ui, column);
  if (!hand.shown) {
    const char* const id = hand.groups.empty() ? "fusion.own.invite" : "fusion.own.waiting";
    paragraph(ui, column, "fusion.own.note", ui.text(id));
    return;
  }
  standing(ui, column, app, answer);
  if (const Adaptation change = adaptation(hand.groups, *chain, state.request.arch); change != Adaptation::none) {
    column.y += 4;
    paragraph(ui, column, "fusion.own.adapted",
              ui.text(change == Adaptation::resized ? "fusion.own.resized" : "fusion.own.left_out"));
  }
}

}  // namespace loopnest::inline ui

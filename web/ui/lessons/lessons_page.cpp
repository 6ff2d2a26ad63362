// The list of lessons, or one step of a lesson: its prose beside the live panels, or on a phone above them.

#include "app/pages.hpp"
#include "app/saved/storage.hpp"
#include "ui/lessons/lessons.hpp"
#include "ui/page.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float widest_panels = 1200;
constexpr float margin = 16;
constexpr float navigation_height = 54;

class StepView {
 public:
  StepView(Ui& ui, App& app, const ShelvedLesson& entry, std::size_t position)
      : ui_(ui),
        app_(app),
        entry_(entry),
        steps_(entry.lesson->steps),
        position_(position),
        step_(steps_[position]),
        tutor_(app, *entry.lesson, step_),
        waiting_(step_.prediction && !chosen_option(app.state().view.lesson, step_)),
        key_("lesson " + entry.id + " " + step_.id) {
    if (step_.challenge && !waiting_) attempt_ = tutor_.attempt(*step_.challenge);
    State recorded = app.state();
    put_on_record(recorded);
    store(recorded);
    unmet_ = first_unmet(recorded.view.lesson, *entry.lesson);
  }

  void side_by_side(Box box) {
    Box side = cut_left(box, std::clamp(box.width * 0.36F, 300.0F, 440.0F));
    ui_.draw.fill(side, ui_.theme.card);
    ui_.draw.vertical(right(side), side.y, bottom(side), ui_.theme.rule);
    // The way on follows a short text, and stays in sight below a long one.
    const bool long_text = ui_.recalled(key_ + " story") + navigation_height > side.height;
    const Box bar = cut_bottom(side, long_text ? navigation_height : 0);
    const float padding = side.width > 400 ? 24 : margin;
    ui_.scroll_area(key_ + " prose", side, [&](Column& area) {
      const float top = area.y;
      area.y = story(area, padding);
      ui_.remember(key_ + " story", area.y - top);
      if (!long_text) navigation(area.take(navigation_height), padding);
    });
    if (long_text) navigation(bar, padding);

    const float width = std::min(box.width - 2 * margin, widest_panels);
    if (attempt_) {
      const Box strip = cut_top(box, ui_.recalled("lesson.goals") + 12, 4);
      const Box goals_card{strip.x + margin, strip.y + 12, width, strip.height - 12};
      card(ui_, goals_card);
      goals(goals_card);
    }
    ui_.scroll_area(key_ + " panels", box, [&](Column& area) {
      Column column{area.x + margin, area.y + (attempt_ ? 8.0F : 12.0F), width};
      live_panels(column);
      if (shown_panels().empty() && waiting_) veil({column.x, column.y, width, std::min(box.height - 28, 320.0F)});
      area.y = column.y + margin;
    });
  }

  // The goals stay in sight, so that each move shows its effect however far down it is made.
  void stacked(Box box) {
    const Box bar = cut_bottom(box, navigation_height);
    const Box strip = cut_bottom(box, attempt_ ? ui_.recalled("lesson.goals") : 0);
    ui_.scroll_area(key_, box, [&](Column& area) {
      const Box sheet{area.x, area.y, area.width, ui_.recalled("lesson.sheet")};
      ui_.draw.fill(sheet, ui_.theme.card);
      ui_.draw.horizontal(sheet.x, right(sheet), bottom(sheet), ui_.theme.rule);
      Column column{area.x + 10, story(area, margin) + 10, area.width - 20};
      ui_.remember("lesson.sheet", column.y - 10 - area.y);
      live_panels(column);
      area.y = column.y + 10;
    });
    ui_.draw.fill({box.x, strip.y, box.width, strip.height + bar.height}, ui_.theme.card);
    if (attempt_) {
      ui_.draw.horizontal(strip.x, right(strip), strip.y, ui_.theme.border);
      goals(strip);
    }
    navigation(bar, margin);
  }

 private:
  std::string text(const Prose& written) { return tutor_.fill(written.in(ui_.language())); }
  [[nodiscard]] bool passed() const { return attempt_ && attempt_->passed; }

  // With this step's work, and its challenge if that is met.
  void put_on_record(State& state) const {
    record_step(state, step_);
    if (passed()) add_once(state.view.lesson.records[entry_.id].met, step_.id);
  }

  // Past the last step lies the list. A challenge is put on record as the student leaves it, so that until then undo
  // can take back the winning move.
  void go_to(std::size_t position) {
    app_.edit([&](State& state) {
      put_on_record(state);
      state = with_stored_progress(std::move(state), app_.host());
      LessonProgress& progress = state.view.lesson;
      const bool done =
          position_ + 1 == steps_.size() && !waiting_ && first_unmet(progress, *entry_.lesson) > position_;
      if (done) add_once(progress.completed, entry_.id);
      if (position < steps_.size()) {
        open_step(state, entry_.id, steps_[position]);
      } else {
        open_lesson(state, {});
      }
    });
  }

  void reset() {
    app_.edit([&](State& state) {
      state.view.lesson.records[entry_.id].work.erase(step_.id);
      open_step(state, entry_.id, step_);
    });
  }

  // Stored work goes only when the student has taken it back, and not because a link opens the step afresh.
  void store(const State& state) {
    const bool altered = is_altered(state, step_);
    store_progress(state, app_.host(), !altered && ui_.recalled(key_ + " altered") > 0);
    ui_.remember(key_ + " altered", altered ? 1 : 0);
  }

  void header(Column& column) {
    Box row = column.take(control_height, 2);
    if (right_button(ui_, row, named_choice(ui_, "lesson.all"), 8)) go_to(steps_.size());
    const std::string title = text(entry_.lesson->title);
    caption(ui_, {.id = "lesson.title", .role = Role::heading, .label = title, .box = row}, font::strong,
            ui_.theme.muted);

    const Box track = column.take(24, 4);
    ui_.group({.id = "lesson.steps", .label = ui_.text("lesson.steps"), .box = track}, [&] {
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        const Box box = cell(track, i, steps_.size(), 4);
        const std::string label = text(steps_[i].title);
        const bool barred = i > unmet_ && i > position_;
        const Response response = operate(
            ui_, box, Role::tab,
            {.id = "lesson.step." + steps_[i].id, .label = label, .selected = i == position_, .disabled = barred});
        const Colour reached = faded(ui_.theme.accent, i == position_ ? 1 : 0.4F);
        ui_.draw.fill(middle(box, response.hovered && !barred ? 7 : 5), i <= position_ ? reached : ui_.theme.border,
                      2.5F);
        if (response.hovered && !ui_.touch()) ui_.explain({}, barred ? ui_.text("lesson.barred") : label);
        if (response.pressed && !barred && i != position_) go_to(i);
      }
    });
  }

  // Gives the height that it reached.
  float story(const Column& area, float padding) {
    Column column{area.x + padding, area.y + 12, area.width - 2 * padding};
    header(column);
    const std::string title = text(step_.title);
    const float top = column.y;
    write_lines(ui_, column, wrap(title, font::brand, column.width), font::brand, ui_.theme.ink);
    // As a status, it tells a screen reader that the step has changed.
    ui_.record({.id = "lesson.step",
                .role = Role::status,
                .value = title,
                .box = {column.x, top, column.width, column.y - top}});
    column.y += 8;
    prose(ui_, column, "lesson.text", text(step_.text));
    if (step_.prediction) prediction_view(ui_, column, app_, tutor_, step_);
    if (attempt_) coaching_view(ui_, column, app_, tutor_, step_, passed());
    if (tutor_.error()) banner(ui_, column, "lesson.problem", ui_.text(*tutor_.error()), Tone::warning);
    return column.y + 6;
  }

  [[nodiscard]] const std::vector<std::string>& shown_panels() const {
    return step_.prediction && !waiting_ ? step_.prediction->panels : step_.panels;
  }

  void live_panels(Column& column) {
    edit_notice(ui_, column, app_);
    chosen_panels(ui_, column, app_, shown_panels());
  }

  // Where the panels will be.
  void veil(const Box& box) {
    ui_.draw.outline(box, ui_.theme.border, 12);
    const Point at = centre(box);
    ui_.draw.dot({at.x, at.y - 22}, 26, ui_.theme.accent_wash);
    ui_.draw.text(Point{at.x, at.y - 22}, "?", font::figure, ui_.theme.accent, Align::centre);
    ui_.draw.text({box.x, at.y + 14, box.width, 24}, ui_.text("lesson.veil"), font::body, ui_.theme.muted,
                  Align::centre);
  }

  void goals(const Box& box) {
    Column column{box.x + margin, box.y + 8, std::min(box.width - 2 * margin, 560.0F)};
    goals_view(ui_, column, tutor_, *step_.challenge, *attempt_);
    ui_.remember("lesson.goals", column.y + 8 - box.y);
  }

  void navigation(const Box& bar, float padding) {
    ui_.draw.horizontal(bar.x, right(bar), bar.y, ui_.theme.rule);
    Box row = middle(inset(bar, padding, 0), 34);
    const auto press = [&](const std::string& id) { return left_button(ui_, row, named_choice(ui_, id), control_gap); };
    if (position_ > 0 && press("lesson.back")) go_to(position_ - 1);
    if (is_altered(app_.state(), step_) && press("lesson.reset")) reset();

    if (waiting_ || (attempt_ && !passed())) {
      const std::string note = ui_.text(waiting_ ? "lesson.choose_first" : "lesson.meet_first");
      caption(ui_, {.id = "lesson.waiting", .value = note, .box = row}, font::small, ui_.theme.muted, Align::right);
      return;
    }
    // A link may have led past a challenge.
    const bool last = position_ + 1 == steps_.size();
    const bool owing = last && unmet_ < position_;
    const std::string next = ui_.text(owing ? "lesson.to_unmet" : last ? "lesson.finish" : "lesson.next");
    if (primary_button(ui_, cut_right(row, std::max(96.0F, button_width(next) + 8)), {"lesson.next", next}))
      go_to(owing ? unmet_ : position_ + 1);
  }

  Ui& ui_;
  App& app_;
  const ShelvedLesson& entry_;
  const std::vector<LessonStep>& steps_;
  std::size_t position_;
  const LessonStep& step_;
  Tutor tutor_;
  bool waiting_;     // for the student's prediction
  std::string key_;  // each step scrolls by itself, and so opens at its top
  std::optional<Attempt> attempt_;
  std::size_t unmet_ = 0;  // the way on is barred past this step
};

}  // namespace

void lessons_page(Ui& ui, const Box& box, App& app) {
  const std::vector<ShelvedLesson> shelf = lesson_shelf(app.answers());
  const View& view = app.state().view;
  const auto entry = std::ranges::find(shelf, view.lesson.id, &ShelvedLesson::id);
  if (entry == shelf.end() || entry->lesson == nullptr) {
    store_progress(app.state(), app.host());
    lesson_list(ui, box, app, shelf);
    return;
  }
  const std::vector<LessonStep>& steps = entry->lesson->steps;
  const auto step = std::ranges::find(steps, view.lesson.step, &LessonStep::id);
  // A state that was written by hand may name a step, and leave its problem out.
  const bool bare = step != steps.end() && view.lesson.record(entry->id).step != step->id &&
                    same_questions(app.state(), opening_state()) && !view.practice.mapping;
  // A visit to another page may have brought the optimum back into sight.
  if (step == steps.end() || bare || view.practice.homework != step->state.view.practice.homework) {
    app.complete([&](State& state) {
      if (step == steps.end())
        open_step(state, entry->id, step_to_resume(view.lesson, entry->id, *entry->lesson));
      else if (bare)
        open_step(state, entry->id, *step);
      else
        state.view.practice.homework = step->state.view.practice.homework;
    });
    return;
  }
  StepView page(ui, app, *entry, static_cast<std::size_t>(step - steps.begin()));
  if (box.width < stacking_width) {
    page.stacked(box);
  } else {
    page.side_by_side(box);
  }
}

}  // namespace loopnest::inline ui

// The lessons, each on a card.

#include "app/saved/storage.hpp"
#include "ui/lessons/lessons.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float widest_card = 760;
constexpr float least_card = 500;
constexpr float widest_list = 1180;

// A summary may quote figures too.
std::string filled(Ui& ui, App& app, const Lesson& lesson, const Prose& text) {
  return Tutor(app, lesson, lesson.steps.front()).fill(text.in(ui.language()));
}

// Gives the height that it needs, and fills the column down to its floor.
float lesson_card(Ui& ui, Column column, App& app, const ShelvedLesson& entry, Count number) {
  const std::string id = "lesson.open." + entry.id;
  const LessonProgress& progress = app.state().view.lesson;
  const bool done = contains(progress.completed, entry.id);
  const LessonStep& resumed = step_to_resume(progress, entry.id, *entry.lesson);
  const Count reached = &resumed - entry.lesson->steps.data() + 1;
  const std::string title = filled(ui, app, *entry.lesson, entry.lesson->title);
  const std::string summary = filled(ui, app, *entry.lesson, entry.lesson->summary);
  const char* const unfinished = reached > 1 ? "lessons.reached" : "lessons.steps";
  const std::string note = ui.text(done ? "lessons.completed" : unfinished,
                                   {{"step", reached}, {"count", Count{std::ssize(entry.lesson->steps)}}});

  const float note_width = text_width(note, font::small);
  Column inside{column.x + 60, column.y + 14, column.width - 76};
  const std::vector<std::string_view> titles = wrap(title, font::title, inside.width - note_width - 12);
  const std::vector<std::string_view> lines = wrap(summary, font::body, inside.width);
  const float height = 31 + line_height(font::title) * static_cast<float>(titles.size()) +
                       line_height(font::body) * static_cast<float>(lines.size());
  const Box box = column.take_rest(height);
  const Response response =
      ui.control({.id = id, .role = Role::button, .label = title, .value = note, .box = box, .hint = summary});
  card(ui, box);
  if (response.hovered) ui.draw.outline(box, ui.theme.accent, 12);
  const Point badge{box.x + 31, centre(box).y};
  ui.draw.dot(badge, 16, done ? faded(ui.theme.good, 0.16F) : ui.theme.accent_wash);
  ui.draw.text(badge, done ? "✓" : std::to_string(number), font::title, done ? ui.theme.good : ui.theme.accent,
               Align::centre);
  ui.draw.text({inside.x, inside.y, inside.width, line_height(font::title)}, note, font::small,
               done ? ui.theme.good : ui.theme.muted, Align::right);
  write_lines(ui, inside, titles, font::title, ui.theme.ink);
  inside.y += 3;
  write_lines(ui, inside, lines, font::body, ui.theme.muted);
  if (response.pressed) app.edit([&](State& state) { open_step(state, entry.id, resumed); });
  return height;
}

// Side by side where there is room, and those of a row equally tall.
void cards(Ui& ui, Column& column, App& app, const std::vector<ShelvedLesson>& shelf) {
  std::vector<std::size_t> ready;
  for (std::size_t i = 0; i < shelf.size(); ++i) {
    if (shelf[i].lesson != nullptr) ready.push_back(i);
  }
  const std::size_t across = column.width > widest_card ? 2 : 1;
  for (std::size_t first = 0; first < ready.size(); first += across) {
    const std::string key = "lessons row " + std::to_string(first);
    const Box row{column.x, column.y, column.width, ui.recalled(key)};
    float height = 0;
    for (std::size_t at = first; at < std::min(first + across, ready.size()); ++at) {
      const Box place = cell(row, at - first, across, card_gap);
      const Count number = static_cast<Count>(ready[at]) + 1;
      height = std::max(height,
                        lesson_card(ui, {place.x, place.y, place.width, bottom(place)}, app, shelf[ready[at]], number));
    }
    ui.remember(key, height);
    column.y += height + card_gap;
  }
}

bool lone_button(Ui& ui, Column& column, const std::string& id) {
  Box row = column.take(control_height, card_gap);
  return left_button(ui, row, named_choice(ui, id));
}

void entries(Ui& ui, Column& column, App& app, const std::vector<ShelvedLesson>& shelf) {
  const auto& index = lesson_index(app.answers());
  if (index.error) file_problem(ui, column, "index", lesson_index_path, *index.error);
  const std::string& wanted = app.state().view.lesson.id;
  if (index.content && !wanted.empty() && !contains(shelf, wanted, &ShelvedLesson::id)) {
    banner(ui, column, "lessons.unknown", ui.text("lessons.unknown", {{"id", wanted}}), Tone::warning);
  }
  bool failed = index.error.has_value();
  for (const ShelvedLesson& entry : shelf) {
    if (entry.error) file_problem(ui, column, entry.id, entry.path, *entry.error);
    failed = failed || entry.error;
  }
  if (failed && lone_button(ui, column, "lessons.retry")) app.answers().retry_files();
  cards(ui, column, app, shelf);
  const LessonProgress& progress = app.state().view.lesson;
  if ((!progress.records.empty() || !progress.completed.empty()) && lone_button(ui, column, "lessons.forget")) {
    app.edit([&](State& state) { forget_progress(state, app.host()); });
  }
}

}  // namespace

void lesson_list(Ui& ui, const Box& box, App& app, const std::vector<ShelvedLesson>& shelf) {
  ui.scroll_area("lessons", box, [&](Column& area) {
    const float width = std::min(area.width - 32, area.width - 32 >= 2 * least_card ? widest_list : widest_card);
    Column column{area.x + std::floor((area.width - width) / 2), area.y + (box.width > widest_card ? 32.0F : 14.0F),
                  width};
    const Box title = column.take(44, 2);
    caption(ui, {.id = "lessons.title", .role = Role::heading, .label = ui.text("lessons.title"), .box = title},
            font::figure, ui.theme.ink);
    say(ui, column, "lessons.about", {}, Tone::muted, prose_font);
    column.y += 18;
    entries(ui, column, app, shelf);
    area.y = column.y + 24;
  });
}

}  // namespace loopnest::inline ui

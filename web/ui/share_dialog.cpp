#include "ui/share_dialog.hpp"

#include <array>

#include "app/lessons/shelf.hpp"
#include "app/pages.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {
namespace {

using Subject = ShareChoices::Subject;

constexpr std::array<std::string_view, 4> subject_names{"page", "panels", "lesson", "homework"};
constexpr const char* offline_name = "loopnest-offline.html";

bool chip(Ui& ui, Flow& flow, const Choice& choice) {
  return option(ui, flow.next(text_width(choice.label, font::small) + 18), choice, font::small);
}

// A choice "<id>.<name>" for each name, with its text of the same id.
template <typename Enum>
void choose(Ui& ui, const Box& box, const std::string& id, std::span<const std::string_view> names, Enum& chosen) {
  ui.group({.id = id, .label = ui.text(id), .box = box},
           [&] { chosen = one_of(ui, box, id + ".", names, chosen).value_or(chosen); });
}

// In a lesson, the page whose panels its step shows.
std::string page_of_panels(App& app) {
  const State& state = app.state();
  if (state.page != "lessons") return state.page;
  for (const ShelvedLesson& shelved : lesson_shelf(app.answers())) {
    if (shelved.lesson == nullptr || shelved.id != state.view.lesson.id) continue;
    const auto step = std::ranges::find(shelved.lesson->steps, state.view.lesson.step, &LessonStep::id);
    if (step != shelved.lesson->steps.end()) return step->state.page;
  }
  return "explore";
}

std::vector<std::string> first_results(const std::string& page, const State& state) {
  std::vector<std::string> ids;
  for (const Panel& panel : panels(page)) {
    const bool result = panel.place == Place::top || panel.place >= Place::subject;
    if (result && ids.size() < 3 && panel.shown_in(state)) ids.push_back(panel.id);
  }
  return ids;
}

// A choice that was made on another page, or on the other half of this one, starts again.
void suit_panels(ShareChoices& choices, App& app) {
  choices.page = page_of_panels(app);
  const auto offered = [&](const std::string& id) {
    const Panel* const panel = item_with(panels(choices.page), id, &Panel::id);
    return panel != nullptr && panel->shown_in(app.state());
  };
  if (!std::ranges::all_of(choices.panels, offered)) choices.panels = first_results(choices.page, app.state());
}

bool offers_homework(const State& state) { return page_question(state).task == "search"; }

// Says why not, in place of the link.
bool homework_is_sound(Ui& ui, Column& column, App& app) {
  const SearchAnswer& best = app.best();
  std::optional<Message> flaw = best.error;
  if (!flaw && best.current) {
    flaw = homework_flaw(app.state().request, best.last->result);
    if (!flaw) return true;
  }
  if (flaw && !best.pending && !best.stopped) {
    banner(ui, column, "share.flaw", ui.text("share.flaw", {{"reason", ui.text(*flaw)}}), Tone::danger);
  } else {
    paragraph(ui, column, "share.checking", ui.text(best.stopped ? "share.unchecked" : "share.checking"));
  }
  return false;
}

// The host gives an error as JSON, in place of the page.
std::string read_page(std::string_view text) {
  if (!text.starts_with('<')) {
    const Json reply = parse_json(text);
    throw_if_error(Field(reply));
  }
  return std::string(text);
}

}  // namespace

void ShareDialog::draw(Ui& ui, const Box& button_box, App& app) {
  const State& state = app.state();
  if (primary_button(ui, button_box, named_choice(ui, "share", ui.popup_open("share")))) {
    ui.toggle_popup("share");
    choices_.language = state.view.language;
    choices_.theme = state.view.theme;
    choices_.locked = state.view.embed.locked;
    copied_.clear();
    if (choices_.subject == Subject::homework && !offers_homework(state)) choices_.subject = Subject::page;
  }
  if (fetching_offline_copy_) save_offline_copy(app);

  ui.popup("share", ui.text("share"), button_box, 580, [&](Column& area) {
    Column column{area.x + 10, area.y + 6, area.width - 20};
    Box aside = heading(ui, column, "share", ui.text("share"));
    if (right_button(ui, aside, named_choice(ui, "share.close"))) ui.close_popup();
    column.y += 4;
    suit_panels(choices_, app);
    subject(ui, column, app);
    appearance(ui, column, state);
    divider(ui, column);

    if (choices_.subject == Subject::homework && !homework_is_sound(ui, column, app)) {
      area.y = column.y + 4;
      return;
    }
    const Handouts all = handouts(shared_state(state, choices_), app.host(), ui.text("app.title"));
    handout(ui, column, app.host(), "share.link", all.link);
    handout(ui, column, app.host(), "share.iframe", all.iframe);
    handout(ui, column, app.host(), "share.element", all.element);
    const bool on_site = all.link.starts_with("http");
    if (!on_site) say(ui, column, "share.no_site", {}, Tone::warning);
    divider(ui, column);
    files(ui, column, app, on_site);
    area.y = column.y + 4;
  });
}

void ShareDialog::subject(Ui& ui, Column& column, App& app) {
  // Any other subject would hand a student the optimum.
  if (is_homework(app.state())) {
    choices_.subject = Subject::page;
  } else {
    const std::size_t offered = subject_names.size() - (offers_homework(app.state()) ? 0 : 1);
    choose(ui, column.take(30, 8), "share.subject", std::span(subject_names).first(offered), choices_.subject);
  }
  const std::string name(name_of(choices_.subject, subject_names));
  paragraph(ui, column, "share.about", ui.text("share.about." + name));
  column.y += 10;
  if (choices_.subject == Subject::panels) panel_choices(ui, column, app.state());
  if (choices_.subject == Subject::lesson) lesson_choices(ui, column, app);
}

void ShareDialog::panel_choices(Ui& ui, Column& column, const State& state) {
  std::vector<std::string>& chosen = choices_.panels;
  Flow flow{column, control_height, control_gap, control_gap};
  for (const Panel& panel : panels(choices_.page)) {
    if (panel.place == Place::notice || !panel.shown_in(state)) continue;
    const bool selected = contains(chosen, panel.id);
    if (!chip(ui, flow, {"share.panel." + panel.id, ui.text("panel." + panel.id), selected})) continue;
    if (!selected) chosen.push_back(panel.id);
    // An empty list would mean the whole page.
    if (selected && chosen.size() > 1) std::erase(chosen, panel.id);
  }
  std::ranges::sort(chosen, {},
                    [&](const std::string& id) { return std::ranges::find(panels(choices_.page), id, &Panel::id); });
  column.y += 6;
}

void ShareDialog::lesson_choices(Ui& ui, Column& column, App& app) {
  Flow flow{column, control_height, control_gap, control_gap};
  if (chip(ui, flow, named_choice(ui, "share.lessons", choices_.lesson.empty()))) choices_.lesson.clear();
  for (const ShelvedLesson& shelved : lesson_shelf(app.answers())) {
    if (shelved.lesson == nullptr) continue;
    const std::string title{shelved.lesson->title.in(ui.language())};
    if (chip(ui, flow, {"share.lesson." + shelved.id, title, shelved.id == choices_.lesson})) {
      choices_.lesson = shelved.id;
    }
  }
  column.y += 6;
}

void ShareDialog::appearance(Ui& ui, Column& column, const State& state) {
  constexpr std::array<std::string_view, 3> languages{"reader", "en", "zh"};
  const std::string_view language = choices_.language.empty() ? languages[0] : std::string_view(choices_.language);
  const std::size_t current = index_of(languages, language);
  std::size_t chosen = current;
  choose(ui, labelled_row(ui, column, ui.text("share.language"), 78), "share.language", languages, chosen);
  if (chosen != current) choices_.language = chosen == 0 ? "" : languages.at(chosen);
  choose(ui, labelled_row(ui, column, ui.text("share.theme"), 78), "share.theme", theme_names, choices_.theme);
  if (lockable(state, choices_.subject) &&
      checkbox(ui, column.take(control_height), named_choice(ui, "share.locked", choices_.locked))) {
    choices_.locked = !choices_.locked;
  }
}

// In a field, so that it can be selected by hand where the clipboard is barred.
void ShareDialog::handout(Ui& ui, Column& column, Host& host, const std::string& id, const std::string& text) {
  const std::string label = ui.text(id);
  ui.draw.text(column.take(line_height(font::small), 3), label, font::small, ui.theme.muted);
  Box row = column.take(control_height, 8);
  ui.group({.id = id + ".row", .label = label, .box = row}, [&] {
    const Box side = cut_right(row, button_width(ui.text("share.copied")), control_gap);
    text_field(ui, row, {id, label, text}, [](const std::string& /*typed*/) { return std::nullopt; });
    const bool copied = copied_ == text;
    const Choice copy{id + ".copy", ui.text(copied ? "share.copied" : "share.copy"), false, label};
    if (id == "share.link" ? primary_button(ui, side, copy) : button(ui, side, copy)) {
      host.copy_text(text);
      copied_ = text;
    }
    if (copied) ui.record({.id = id + ".copy.done", .role = Role::status, .value = copy.label, .box = side});
  });
}

void ShareDialog::files(Ui& ui, Column& column, App& app, bool on_site) {
  Flow flow{column, control_height, control_gap, control_gap};
  const auto pressed = [&](const std::string& id, bool busy = false) {
    return button(ui, flow.next(button_width(ui.text(id))), hinted_choice(ui, id).disabled_if(busy));
  };
  if (pressed("share.save")) {
    // A file for the students holds no more than their link does.
    const bool handed_out = choices_.subject != Subject::page;
    app.host().save_file("loopnest-scenario.json",
                         scenario_text(handed_out ? shared_state(app.state(), choices_) : app.state()));
  }
  if (pressed("share.open")) {
    ui.close_popup();
    app.host().choose_file();
  }
  if (on_site && pressed("share.offline", fetching_offline_copy_)) {
    app.answers().retry_files();
    fetching_offline_copy_ = true;
  }
  if (offline_error_) paragraph(ui, column, "share.offline.error", ui.text(*offline_error_), Tone::danger);
}

void ShareDialog::save_offline_copy(App& app) {
  const Loaded<std::string>& page = app.answers().load(offline_name, read_page);
  offline_error_ = page.error;
  fetching_offline_copy_ = page.pending;
  if (page.content) app.host().save_file(offline_name, *page.content);
}

}  // namespace loopnest::inline ui

#include "ui/parts/machine_notes.hpp"

namespace loopnest::inline ui {

void machine_notes(Ui& ui, Column& column, App& app) {
  MachineFiles& files = app.machine_files();
  if (files.notes.empty() || files.noted != app.state().request.arch) return;
  const std::string mark = files.notes.size() > 1 ? "–\u00a0" : "";
  const std::string text = joined(mapped(files.notes, [&](const Message& note) { return mark + ui.text(note); }), "\n");
  if (banner(ui, column, "machine.notes", text, Tone::plain, ui.text("notice.dismiss"))) files.notes.clear();
}

}  // namespace loopnest::inline ui

// The Share button, and the dialog that it opens.
#pragma once

#include "app/app.hpp"
#include "app/saved/sharing.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// Its choices shape what is handed out and not the page itself, so they are no part of the State.
class ShareDialog {
 public:
  void draw(Ui& ui, const Box& button_box, App& app);

 private:
  void subject(Ui& ui, Column& column, App& app);
  void panel_choices(Ui& ui, Column& column, const State& state);
  void lesson_choices(Ui& ui, Column& column, App& app);
  void appearance(Ui& ui, Column& column, const State& state);
  void handout(Ui& ui, Column& column, Host& host, const std::string& id, const std::string& text);
  void files(Ui& ui, Column& column, App& app, bool on_site);
  void save_offline_copy(App& app);

  ShareChoices choices_;
  std::string copied_;
  bool fetching_offline_copy_ = false;
  std::optional<Message> offline_error_;
};

}  // namespace loopnest::inline ui

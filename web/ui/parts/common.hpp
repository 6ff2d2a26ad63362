// What every panel needs: the kit, rows of controls that edit the State, and the ways to show an answer. A page's own
// header includes it, and the page's files do not repeat what it includes.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "app/app.hpp"
#include "app/numbers.hpp"
#include "base/lists.hpp"
#include "base/names.hpp"
#include "ui/kit/chart.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/table.hpp"
#include "ui/kit/ui.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/panel.hpp"

namespace loopnest::inline ui {

// Takes a row from the column, writes the label at its left, and gives the rest.
Box labelled_row(Ui& ui, Column& column, const std::string& label, float label_width = 68);

using TypedChange = std::function<void(State&, const std::string&)>;

// Makes a field edit the State. What `change` throws is shown at the field.
Accept editing(App& app, TypedChange change);
// A text field that does so, in a box that was just taken from the column, with any error below it.
void state_field(Ui& ui, Column& column, const Box& box, App& app, const Input& field, TypedChange change);

// A whole number in the State.
struct Quantity {
  std::string id;
  std::string label;
  Count value = 1;
  std::vector<Count> stops;
  std::function<void(State&, Count)> set;
  std::string hint;
  bool bytes = false;  // written and read as "128 KB"
  Count least = 1;
};

// These two fill a box that was just taken from the column, and write any error below it.
// A slider "<id>.slider" with a field beside it.
void quantity_slider(Ui& ui, Column& column, Box box, App& app, const Quantity& quantity);
// Two steppers with × between them.
void quantity_pair(Ui& ui, Column& column, Box box, App& app, const Quantity& first, const Quantity& second);

// A row with the quantity's label and its slider. With no width, the label takes what it needs.
void labelled_slider(Ui& ui, Column& column, App& app, const Quantity& quantity, float label_width = 0);
// The same for a size, whose name is bold and may be followed by its meaning. Gives the place of those.
Box size_slider(Ui& ui, Column& column, App& app, const Quantity& size, float label_width,
                const std::string& meaning = {});

// A list to start from. `open` is given the position of the chosen one; text that was refused before is dropped.
void example_list(Ui& ui, const Box& box, App& app, const std::string& id, const std::vector<Choice>& examples,
                  const std::function<void(State&, std::size_t)>& open);

// Dims what is drawn from here on, if the answer's result is out of date and the next is slow or has failed.
void dim_if_stale(Ui& ui, App& app, const Status& status);

// The sentence, which says so if the searches behind it are not all proven.
std::string as_far_as_known(const Ui& ui, const std::string& sentence, bool proven);

// That a result is on its way, or that there is none.
std::string no_result_text(const Ui& ui, const Status& status);
void no_result(Ui& ui, Column& column, const Status& status, float height);

// Gives `ready`, after dim_if_stale. Where the result is not ready, this fills `height` with a note instead.
bool may_show(Ui& ui, Column& column, App& app, const Status& status, bool ready, float height);

// The same for the answer's last good result; null while there is none.
template <typename Request>
const Answer<Request>::Solved* shown(Ui& ui, Column& column, App& app, const Answer<Request>& answer, float height) {
  return may_show(ui, column, app, answer, answer.last.has_value(), height) ? &*answer.last : nullptr;
}

// What core/report makes of a finished answer; empty until then.
template <typename Request>
DataTable table_of(const Answer<Request>& answer) {
  return finished(answer) ? result_data(answer.last->result, answer.last->request) : DataTable();
}

// Says why the answer failed, unless asking again may help, which the page offers. Gives whether it did.
bool error_banner(Ui& ui, Column& column, const std::string& id, const Status& status, bool has_result);
// "<id>.0" and so on.
void warning_banners(Ui& ui, Column& column, const std::string& id, const std::vector<Message>& warnings);

// The scroll area of the page's results.
std::string results_area(const State& state);
// Whether a panel of this page may offer to turn to another. A lesson or an embed keeps its reader.
bool may_leave(const Ui& ui, const State& state, std::string_view page);
// Makes an edit that turns to another page, and shows that from its top.
void open_elsewhere(Ui& ui, App& app, const std::function<void(State&)>& change);

// "M = 256, N = 512, K = 512", for pairs of a name and a count.
std::string equations(const auto& sizes) {
  return joined(mapped(sizes, [](const auto& pair) {
    const auto& [name, size] = pair;
    return name + "\u00A0=\u00A0" + std::to_string(size);
  }));
}

// For the names, roles and colours of A, B and C.
const Workload& any_gemm();

// "energy", "time" or their product.
std::string objective_noun(const Ui& ui, Objective objective);

// "weight stationary", "best dataflow", or nothing.
std::string dataflow_name(const Ui& ui, const Dataflow& dataflow, const Workload& workload);

// "stationary.weight" or, for none, "stationary.any": the start of the ids of its texts.
std::string stationary_id(Stationary kind);

// A row of a table that stands for a dataflow: it is marked if it is the state's, and pressing it makes it so.
Response dataflow_row(Ui& ui, const Box& box, App& app, const std::string& prefix, const Dataflow& dataflow,
                      const std::string& value);
// "K|N" and its name.
void dataflow_label(Ui& ui, Box box, const App& app, const Dataflow& dataflow, float code_width);

// "Your mapping", unless a lesson chose it.
std::string own_title(const Ui& ui, const State& state);

// A chip that is refused outside its editor came from a file, so this gives the field's name there too.
std::string notice_text(const Ui& ui, const Message& notice);

// A text field that shows, while it is blank, what then holds.
void optional_field(Ui& ui, const Box& box, const Input& field, const std::string& otherwise, const Accept& accept);

// Room for the longest of the levels' names, which other tools' files make long.
float level_names_width(const Arch& arch);

// The words a cycle that each copy of a level can serve.
void bandwidth_field(Ui& ui, App& app, const Box& box, const std::string& id, LevelId level);

}  // namespace loopnest::inline ui

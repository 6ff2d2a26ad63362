// What a real chip adds to the levels: narrow and sparse data, a clock, and static power.
#include "ui/explore/panels.hpp"
#include "ui/parts/form.hpp"
#include "ui/parts/precision.hpp"

namespace loopnest::inline ui {
namespace {

void zeros_row(Ui& ui, Column& column, App& app) {
  const SearchRequest& request = app.state().request;
  ui.draw.text(column.take(21), ui.text("zeros"), font::small_strong, ui.theme.ink);
  const Box row = column.take(control_height, control_gap);
  ui.group({.id = "zeros", .label = ui.text("zeros"), .box = row}, [&] {
    const auto zeros = one_of(ui, row, "zeros.", zeros_names, request.arch.zeros, hinted_choice);
    if (zeros) app.edit([&](State& state) { state.request.arch.zeros = *zeros; });
  });
  // Each of these settings does nothing without the other.
  const bool sparse = effectual_share(request.workload) < 1;
  const bool exploited =
      request.arch.zeros != Zeros::compute || std::ranges::any_of(request.arch.levels, &Level::compressed);
  if (sparse != exploited) say(ui, column, sparse ? "zeros.unused" : "zeros.dense");
}

}  // namespace

void precision_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "precision");
  element_fields(ui, column, app, layer_elements(app.state(), "elements"));
  zeros_row(ui, column, app);
}

void power_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "power");
  const Arch& arch = app.state().request.arch;
  Form form(ui, column, 3, 100);
  form.machine_figure(app, "power.clock", &Arch::clock_mhz, ui.text("power.none"));
  form.machine_figure(app, "power.static", &Arch::static_mw, "0");
  form.machine_field(
      app, "power.accumulator", arch.sum_bits ? std::to_string(*arch.sum_bits) : "", ui.text("power.as_output"),
      [](Arch& next, const std::string& text, const std::string& label) { next.sum_bits = parse_bits(text, label); });
  field_errors(ui, column);
  say(ui, column, "power.note");
}

}  // namespace loopnest::inline ui

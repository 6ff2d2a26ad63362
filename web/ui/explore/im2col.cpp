// A convolution beside the GEMM that im2col makes of it, on one scale.
#include "app/explore/edits.hpp"
#include "app/explore/locks.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/prices.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

// Throws Error if the GEMM is too large.
SearchRequest lowered_request(State state) {
  set_workload(state, im2col(state.request.workload));
  state.request.options.distribution = false;
  return unlocked(state.request);
}

const SearchAnswer& lowered_answer(App& app, const SearchRequest& request) {
  return app.answers().ask("im2col", request, Priority::shown);
}

void side(Ui& ui, Column& column, App& app, const std::string& id, const SearchAnswer& answer, double most) {
  ui.draw.set_opacity(1);
  Box aside = heading(ui, column, id, ui.text(id));
  if (id == "im2col.gemm" && right_button(ui, aside, named_choice(ui, "im2col.open").disabled_if(ui.locked))) {
    app.edit([](State& state) { set_workload(state, im2col(state.request.workload)); });
  }
  if (answer.error) paragraph(ui, column, id + ".error", ui.text(*answer.error), Tone::danger);
  const auto* const solved = shown(ui, column, app, answer, 240);
  if (solved == nullptr) return;
  const auto& [request, result] = *solved;
  const Evaluation& best = result.best;
  const auto sizes =
      mapped(request.workload.dims, [](const Dimension& dim) { return dim.name + " " + grouped(dim.size); });
  const MessageArgs args{{"sizes", joined(sizes)},
                         {"dataflow", dataflow_text(request.dataflow, request.workload)},
                         {"words", abbreviated(real(best.counts.tiles[0][0]->tile))}};
  paragraph(ui, column, id + ".cost", best_cost_text(ui, answer), Tone::plain, font::strong);
  paragraph(ui, column, id + ".shape", ui.text(counted_id("im2col.shape", request.workload, request.arch), args));
  column.y += control_gap;
  energy_chart(ui, column, id, request.workload, request.arch, best, most);
}

}  // namespace

void im2col_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "im2col");
  SearchRequest lowered;
  if (const auto error = refusal_of([&] { lowered = lowered_request(app.state()); })) {
    paragraph(ui, column, "im2col.error", ui.text(*error), Tone::danger, font::body);
    return;
  }

  const SearchAnswer& direct = app.best();
  const SearchAnswer& gemm = lowered_answer(app, lowered);
  say(ui, column, "im2col.about");
  column.y += control_gap;

  double most = 0;
  for (const SearchAnswer* answer : {&direct, &gemm}) {
    if (answer->last) most = std::max(most, largest_share(answer->last->result.best));
  }
  const bool beside = column.width >= 640;
  const float width = beside ? (column.width - 40) / 2 : column.width;
  Column first{column.x, column.y, width, beside ? column.floor : 0};
  side(ui, first, app, "im2col.direct", direct, most);
  Column second{column.x + column.width - width, beside ? column.y : first.y + 8, width, first.floor};
  side(ui, second, app, "im2col.gemm", gemm, most);
  column.y = std::max(first.y, second.y);
}

DataTable im2col_table(App& app) {
  try {
    const SearchRequest lowered = lowered_request(app.state());
    const SearchAnswer& gemm = lowered_answer(app, lowered);
    if (app.best().pending || gemm.pending) return {};
    return searches_data(std::vector{search_row(app.state().request, app.best()), search_row(lowered, gemm)});
  } catch (const Error&) {
    return {};
  }
}

}  // namespace loopnest::inline ui

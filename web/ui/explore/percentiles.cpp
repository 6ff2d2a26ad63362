// The histogram as a table.
#include "ui/explore/panels.hpp"
#include "ui/parts/common.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float pitch = 23;

void table_row(Ui& ui, Column& column, const std::string& id, const std::array<std::string, 3>& cells,
               const std::string& why, bool marked) {
  const Theme& theme = ui.theme();
  Box row = column.take(pitch);
  ui.record({.id = id, .label = cells[0], .value = cells[1] + " " + cells[2], .box = row, .hint = why});
  if (ui.pointing(row)) ui.explain({}, why);
  ui.draw.horizontal(row.x, right(row), row.y, theme.rule);
  ui.draw.text(cut_right(row, 54), cells[2], font::small, theme.muted, Align::right);
  cut_right(row, ui.draw.text(row, cells[1], font::small_strong, marked ? theme.accent : theme.ink, Align::right));
  ui.draw.text(row, cells[0], font::small, marked ? theme.accent : theme.ink);
}

}  // namespace

void percentiles_panel(Ui& ui, Column& column, App& app) {
  const View& view = app.state().view;
  heading(ui, column, "percentiles", ui.text("panel.percentiles"));
  const SearchAnswer& answer = app.spread(app.state().request.dataflow);
  const Distribution* const all = distribution_of(answer, view);
  if (all == nullptr || all->min <= 0) {
    no_result(ui, column, answer, 260);
    return;
  }
  dim_if_stale(ui, app, answer);
  column.y -= 4;
  Box head = column.take(line_height(font::small), 3);
  ui.draw.text(cut_right(head, 54), ui.text("percentiles.ratio"), font::small, ui.theme().muted, Align::right);
  ui.draw.text(head, ui.text("unit.pj_per_mac"), font::small, ui.theme().muted, Align::right);

  const SearchRequest& request = answer.last->request;
  const auto energy_row = [&](const std::string& id, const std::string& kind, int rank) {
    const Amount amount = rank == 0 ? least_energy(answer, *all) : percentile(*all, rank);
    const bool bound = amount.certainty == Certainty::at_most || amount.certainty == Certainty::at_least;
    const MessageArgs args{
        {"rank", Count{rank}}, {"value", significant(amount.value)}, {"things", counted_noun(ui, view)}};
    table_row(ui, column, "percentile." + id,
              {ui.text(kind, args), amount.text(significant), times(amount.value / all->min)},
              with_coverage(ui, ui.text(kind + (bound ? ".sampled" : ".why"), args), request), rank == 0);
  };
  energy_row("best", "percentiles.best", 0);
  for (const int rank : percentile_ranks) energy_row(std::to_string(rank), "percentiles.rank", rank);
  energy_row("worst", covers_all(request) ? "percentiles.worst" : "percentiles.worst_counted", 100);
  column.y += 8;
  for (std::size_t i = 0; i < within_ratios.size(); ++i) {
    const MessageArgs args{{"ratio", plain(within_ratios.at(i))},
                           {"count", count_text(all->within.at(i) * all->count)},
                           {"value", significant(within_ratios.at(i) * all->min)},
                           {"things", counted_noun(ui, view)}};
    table_row(ui, column, "within." + plain(within_ratios.at(i)),
              {ui.text("percentiles.within", args), "",
               with_mark(percent(all->within.at(i)), all->exact ? Certainty::proven : Certainty::estimated)},
              ui.text(all->exact ? "percentiles.within.why" : "percentiles.within.sampled", args), false);
  }
  if (covers_all(request)) return;
  column.y += 6;
  paragraph(ui, column, "percentiles.coverage", with_coverage(ui, "", request));
}

}  // namespace loopnest::inline ui

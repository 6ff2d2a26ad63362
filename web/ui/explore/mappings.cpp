// The lecture's argument in one picture: the energy of every mapping and, on the same axis, each dataflow's range.

#include "app/explore/lanes.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float marker_room = 18;
constexpr float least_histogram = 96;
constexpr float value_room = 42;  // for a lane's best on its left, and its spread on its right

struct Lane {
  Dataflow dataflow;
  const SearchAnswer* answer;
  const Distribution* spread;  // null until it is known
};

void title_row(Ui& ui, Column& column, App& app, const SearchAnswer& answer, const Distribution* all) {
  const View& view = app.state().view;
  MessageArgs args{{"things", counted_noun(ui, view)}};
  if (all != nullptr) args.insert(args.end(), {{"count", count_text(all->count)}, {"samples", grouped(all->samples)}});
  const char* const counted = all == nullptr || covers_all(answer.last->request) ? "mappings.all" : "mappings.some";
  const char* const known = all != nullptr && all->exact ? counted : "mappings.about";
  Box aside = heading(ui, column, "mappings", ui.text(all == nullptr ? "mappings.unknown" : known, args));
  if (aside.width < 170) aside = column.take(control_height, control_gap);
  const std::vector<Choice> kinds{
      {"histogram.mappings", ui.text("noun.mappings"), !view.blockings, ui.text("histogram.mappings.hint")},
      {"histogram.blockings", ui.text("noun.blockings"), view.blockings, ui.text("histogram.blockings.hint")}};
  if (const auto pressed = segmented(ui, aside.x == column.x ? aside : cut_right(aside, 164), kinds)) {
    app.edit([&](State& state) { state.view.blockings = *pressed == 1; });
  }
  column.y -= 4;
}

void summary(Ui& ui, Column& column, const View& view, const SearchRequest& request, const Distribution& all) {
  const MessageArgs args{{"things", counted_noun(ui, view)},
                         {"count", count_text(all.count)},
                         {"samples", grouped(all.samples)},
                         {"spread", times(all.max / all.min)},
                         {"median", times(percentile(all, 50).value / all.min)},
                         {"within", percent(all.within[0])}};
  paragraph(ui, column, "mappings.summary",
            with_coverage(ui, ui.text(all.exact ? "mappings.summary" : "mappings.sampled", args), request));
}

void draw_markers(Ui& ui, const Box& plot, const Scale& x, const SearchAnswer& answer, const Distribution& all) {
  const float y = plot.y - marker_room / 2;
  const auto mark = [&](double value, Colour colour) {
    const float at = std::floor(x.at(value)) + 0.5F;
    ui.draw.dashed({at, plot.y}, {at, bottom(plot)}, colour);
    return at;
  };
  const std::string best = ui.text("mappings.best", {{"value", least_energy(answer, all).text(significant)}});
  float free_from = mark(all.min, ui.theme.accent) + 6;
  ui.draw.text(Point{free_from, y}, best, font::small_strong, ui.theme.accent, Align::right);
  // Each label moves right until it clears the one before, and is left out if that takes it off its line.
  std::vector<std::pair<double, std::string>> others{
      {all.min * within_ratios[0], times(within_ratios[0])},
      {percentile(all, 50).value, ui.text("mappings.median", {{"value", percentile(all, 50).text(significant)}})},
      {all.max, ui.text("mappings.worst", {{"value", percentile(all, 100).text(significant)}})}};
  std::ranges::sort(others);
  for (const auto& [value, label] : others) {
    if (value > all.max) continue;
    const float at = mark(value, ui.theme.muted);
    const float width = text_width(label, font::small);
    const float from = std::max(std::min(at - width / 2, right(plot) - width), free_from + 6);
    if (from > at + 6 || from + width > right(plot) + 1) continue;
    free_from = from + ui.draw.text(Point{from, y}, label, font::small, ui.theme.ink);
  }
}

std::string lane_best(const Lane& lane) {
  return with_mark(significant(lane.spread->min), amounts_of(*lane.answer).pj_per_mac.certainty);
}

void draw_lane(Ui& ui, const Box& row, const Box& label, const Scale& x, App& app, const Lane& lane, float codes) {
  const Distribution* const spread = lane.spread;
  std::string value = lane.answer->error ? ui.text(*lane.answer->error) : "";
  if (spread != nullptr) {
    value = ui.text("lane.value", {{"best", lane_best(lane)},
                                   {"median", percentile(*spread, 50).text(significant)},
                                   {"worst", percentile(*spread, 100).text(significant)},
                                   {"utilization", percent(lane.answer->last->result.best.utilization)}});
  }
  ui.draw.set_opacity(1);
  dataflow_row(ui, row, app, "lane", lane.dataflow, value);
  const Workload& workload = app.state().request.workload;
  if (ui.pointing(row)) {
    ui.explain(dataflow_text(lane.dataflow, workload) + " " + dataflow_name(ui, lane.dataflow, workload),
               (spread == nullptr ? value : with_coverage(ui, value, lane.answer->last->request)) + "\n" +
                   ui.text("lane.key") + unproven_note(ui, *lane.answer));
  }
  dataflow_label(ui, label, app, lane.dataflow, codes);
  const float y = std::round(centre(row).y);
  if (spread == nullptr) {
    ui.draw.text(Point{x.from, y}, no_result_text(ui, *lane.answer), font::small, ui.theme.muted);
    return;
  }
  dim_if_stale(ui, app, *lane.answer);
  const Colour colour = lane.dataflow == app.state().request.dataflow ? ui.theme.accent : ui.theme.neutral;
  const float first = x.at(spread->min);
  const float last = x.at(spread->max);
  const float lower = x.at(percentile(*spread, 25).value);
  ui.draw.fill({first, y - 1, last - first, 2}, colour);
  ui.draw.fill({lower, y - 4, x.at(percentile(*spread, 75).value) - lower, 8}, colour, 2);
  ui.draw.fill({x.at(percentile(*spread, 50).value) - 1, y - 4, 2, 8}, ui.theme.card);
  ui.draw.fill({last - 1, y - 4, 2, 8}, colour);
  ui.draw.dot({first, y}, 4, ui.theme.accent);
  ui.draw.text(Point{first - 9, y}, lane_best(lane), font::small_strong, ui.theme.ink, Align::right);
  ui.draw.text(Point{last + 7, y}, times(spread->max / spread->min), font::small, ui.theme.muted);
}

constexpr float percentile_pitch = 23;

void table_row(Ui& ui, Column& column, const std::string& id, const std::array<std::string, 3>& cells,
               const std::string& why, bool marked) {
  Box row = column.take(percentile_pitch);
  ui.record({.id = id, .label = cells[0], .value = cells[1] + " " + cells[2], .box = row, .hint = why});
  if (ui.pointing(row)) ui.explain({}, why);
  ui.draw.horizontal(row.x, right(row), row.y, ui.theme.rule);
  ui.draw.text(cut_right(row, 54), cells[2], font::small, ui.theme.muted, Align::right);
  cut_right(row,
            ui.draw.text(row, cells[1], font::small_strong, marked ? ui.theme.accent : ui.theme.ink, Align::right));
  ui.draw.text(row, cells[0], font::small, marked ? ui.theme.accent : ui.theme.ink);
}

}  // namespace

void mappings_panel(Ui& ui, Column& column, App& app) {
  const State& state = app.state();
  const SearchAnswer& answer = app.spread(state.request.dataflow);
  const Distribution* const all = distribution_of(answer, state.view);
  const std::vector<Dataflow> dataflows = lanes(state);
  std::vector<Lane> rows;
  for (const Dataflow& dataflow : dataflows) {
    const SearchAnswer& lane = app.spread(dataflow);
    rows.push_back({dataflow, &lane, lane.error && &lane != &answer ? nullptr : distribution_of(lane, state.view)});
  }
  title_row(ui, column, app, answer, all);
  const float pitch = ui.touch() ? 26 : 21;
  const float lanes_height = pitch * static_cast<float>(rows.size());
  const float height = marker_room + least_histogram + 6 + lanes_height + x_axis_height + 6;
  if (!may_show(ui, column, app, answer, all != nullptr && all->min > 0, height + line_height(font::small))) return;
  summary(ui, column, state.view, answer.last->request, *all);
  const Evaluation* const own = app.own();
  if (own != nullptr) paragraph(ui, column, "mappings.own", rank_text(ui, app), Tone::plain);

  Box area = column.take_rest(height);
  cut_top(area, marker_room + 6);
  cut_bottom(area, x_axis_height);
  const float codes = code_width(dataflows, state.request.workload);
  const float gutter = std::max(y_axis_width, area.width >= 560 ? codes + 118 : codes + 4);
  Box plot = area;
  cut_left(plot, gutter);
  Scale x{all->min, all->max, plot.x + value_room + 6, right(plot) - value_room, true};
  for (const Lane& lane : rows) {
    if (lane.spread == nullptr || lane.spread->min <= 0) continue;
    x.least = std::min(x.least, lane.spread->min);
    x.most = std::max(x.most, lane.spread->max);
  }
  make_room(x, own);
  x_axis(ui, plot, x, ui.text("axis.energy_log"));

  Box histogram = plot;
  cut_bottom(histogram, lanes_height + 6);
  const Scale y = count_scale(histogram, *all);
  y_axis(ui, histogram, y, counted_noun(ui, state.view), abbreviated);
  draw_bars(ui, "mappings.bar", histogram, x, app, answer, state.view.blockings);
  draw_markers(ui, histogram, x, answer, *all);
  if (own != nullptr) draw_own_marker(ui, histogram, x, app);
  describe_chart(ui, "mappings.histogram", histogram, ui.text("panel.mappings"),
                 ui.text("mappings.chart", {{"best", significant(all->min)},
                                            {"median", percentile(*all, 50).text(significant)},
                                            {"worst", percentile(*all, 100).text(significant)}}));
  Box rest = cut_bottom(area, lanes_height + 2);
  for (const Lane& lane : rows) {
    const Box row = cut_top(rest, pitch);
    draw_lane(ui, row, {row.x, row.y, gutter, row.height}, x, app, lane, codes);
  }
}

// The histogram as a table.
void percentiles_panel(Ui& ui, Column& column, App& app) {
  const View& view = app.state().view;
  heading(ui, column, "percentiles");
  const SearchAnswer& answer = app.spread(app.state().request.dataflow);
  const Distribution* const all = distribution_of(answer, view);
  if (!may_show(ui, column, app, answer, all != nullptr && all->min > 0, 260)) return;
  column.y -= 4;
  Box head = column.take(line_height(font::small), 3);
  ui.draw.text(cut_right(head, 54), ui.text("percentiles.ratio"), font::small, ui.theme.muted, Align::right);
  ui.draw.text(head, ui.text("unit.pj_per_mac"), font::small, ui.theme.muted, Align::right);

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

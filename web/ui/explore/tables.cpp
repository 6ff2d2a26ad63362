// Which of the tables of core/report each of Explore's panels saves.
#include "app/explore/lanes.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

const Evaluation* shown_mapping(App& app) {
  const SearchAnswer& answer = app.shown();
  return answer.current ? &answer.last->result.best : nullptr;
}

DataTable of_shown(App& app, DataTable (*data)(const Evaluation&, const Workload&, const Arch&)) {
  const Evaluation* const shown = shown_mapping(app);
  return shown == nullptr ? DataTable() : data(*shown, app.state().request.workload, app.state().request.arch);
}

DataTable of_shown(App& app, DataTable (*data)(const Evaluation&, const Arch&)) {
  const Evaluation* const shown = shown_mapping(app);
  return shown == nullptr ? DataTable() : data(*shown, app.state().request.arch);
}

bool has_distribution(const SearchAnswer& answer) { return answer.current && answer.last->result.distribution; }

SearchRow row_under(const App& app, const Dataflow& dataflow, const SearchAnswer& answer) {
  SearchRow row = search_row(app.state().request, answer);
  row.request.dataflow = dataflow;
  return row;
}

DataTable best_of_each(App& app, const std::vector<Dataflow>& dataflows) {
  std::vector<SearchRow> rows;
  for (const Dataflow& dataflow : dataflows) {
    const SearchAnswer& answer = app.best_under(dataflow);
    if (answer.pending) return {};
    rows.push_back(row_under(app, dataflow, answer));
  }
  return rows.empty() ? DataTable() : searches_data(rows);
}

}  // namespace

DataTable counts_table(App& app) { return of_shown(app, counts_data); }
DataTable transfers_table(App& app) { return of_shown(app, transfers_data); }
DataTable time_table(App& app) { return of_shown(app, time_data); }
DataTable roofline_table(App& app) { return of_shown(app, roofline_data); }
DataTable costs_table(App& app) { return costs_data(app.state().request.arch); }
DataTable dataflows_table(App& app) { return best_of_each(app, lanes(app.state())); }
DataTable pairs_table(App& app) { return best_of_each(app, grid_dataflows(app.state().request)); }

DataTable pareto_table(App& app) {
  const Answer<ParetoRequest>& answer = pareto_front(app);
  if (!answer.current) return {};
  return pareto_data(answer.last->result, answer.last->request.search, shown_mapping(app));
}

DataTable histogram_table(App& app) {
  const SearchRequest& request = app.state().request;
  const SearchAnswer& answer = app.spread(request.dataflow);
  if (!has_distribution(answer)) return {};
  std::vector<SearchRow> rows{search_row(request, answer)};
  for (const Dataflow& dataflow : lanes(app.state())) {
    const SearchAnswer& lane = app.spread(dataflow);
    if (lane.pending) return {};
    if (has_distribution(lane)) rows.push_back(row_under(app, dataflow, lane));
  }
  return histogram_data(rows, app.state().view.blockings);
}

DataTable percentiles_table(App& app) {
  const SearchAnswer& answer = app.spread(app.state().request.dataflow);
  if (!has_distribution(answer)) return {};
  return percentiles_data(search_row(app.state().request, answer), {app.state().view.blockings});
}

}  // namespace loopnest::inline ui

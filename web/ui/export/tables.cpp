#include "ui/export/tables.hpp"

#include "app/lanes.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest {
namespace {

template <typename Value>
CsvCell or_blank(const std::optional<Value>& value) {
  return value ? CsvCell(*value) : CsvCell("");
}

const Distribution* current_distribution(App& app) {
  const SearchAnswer& answer = app.spread(app.state().request.dataflow);
  return answer.current ? distribution_of(answer, app.state().view) : nullptr;
}

Table best_of_each(App& app, const std::vector<Dataflow>& dataflows) {
  const SearchRequest& request = app.state().request;
  Table table{{"dataflow", "pj_per_mac", "utilization", "cycles", "proven", "mapping"}};
  for (const Dataflow& dataflow : dataflows) {
    const SearchAnswer& answer = app.best_under(dataflow);
    if (answer.pending) return {};
    const std::string name = dataflow_text(dataflow, request.workload);
    if (!answer.current || answer.error) {
      table.push_back({name, "", "", "", "", ""});
      continue;
    }
    const Evaluation& best = answer.last->result.best;
    table.push_back({name, best.pj_per_mac, best.utilization, best.cycles, csv_flag(answer.last->result.optimal),
                     mapping_text(best.mapping, request.workload, request.arch)});
  }
  return table;
}

}  // namespace

// With rows for the array and the MAC units, so that the energies add up to the total.
Table counts_table(App& app) {
  const SearchAnswer& answer = app.shown();
  if (!answer.current) return {};
  const Arch& arch = answer.last->request.arch;
  const std::vector<Tensor>& tensors = answer.last->request.workload.tensors;
  const Evaluation& shown = answer.last->result.best;
  Table table{{"level", "tensor", "tile_words", "loads", "reads", "writes", "hops", "energy_pj"}};
  for (LevelId level = 0; level < arch.levels.size(); ++level) {
    for (TensorId tensor = 0; tensor < tensors.size(); ++tensor) {
      const std::optional<TileCounts>& tile = shown.counts.tiles[level][tensor];
      if (!tile) continue;
      table.push_back({arch.levels[level].name, tensors[tensor].name, tile->tile, tile->loads, tile->reads(),
                       tile->writes(), "", shown.levels[level].tensor_pj[tensor]});
    }
  }
  for (TensorId tensor = 0; tensor < tensors.size(); ++tensor) {
    table.push_back(
        {"array", tensors[tensor].name, "", "", "", "", shown.counts.hops[tensor], shown.tensor_array_pj[tensor]});
  }
  table.push_back({"MAC", "", "", "", "", "", "", shown.mac_pj});
  return table;
}

Table levels_table(App& app) {
  const SearchAnswer& answer = app.shown();
  if (!answer.current) return {};
  Table table{{"level", "bytes_used", "accesses", "pj_per_access", "macs_per_word", "words_per_cycle", "cycles"}};
  const std::vector<LevelCost>& costs = answer.last->result.best.levels;
  for (LevelId level = 0; level < costs.size(); ++level) {
    const LevelCost& cost = costs[level];
    table.push_back({answer.last->request.arch.levels[level].name, cost.bytes_used, cost.accesses, cost.access_pj,
                     cost.intensity, or_blank(cost.bandwidth), or_blank(cost.cycles)});
  }
  return table;
}

Table histogram_table(App& app) {
  const Distribution* const all = current_distribution(app);
  if (all == nullptr) return {};
  Table table{
      {"from_pj_per_mac", "to_pj_per_mac", app.state().view.blockings ? "blockings" : "mappings", "exact", "example"}};
  for (const Bin& bin : all->bins) table.push_back({bin.from, bin.to, bin.count, csv_flag(all->exact), bin.example});
  return table;
}

Table percentiles_table(App& app) {
  const Distribution* const all = current_distribution(app);
  if (all == nullptr || all->min <= 0) return {};
  Table table{{"percentile", "pj_per_mac", "ratio_to_best", "exact"}};
  const auto add = [&](Count rank, double pj) { table.push_back({rank, pj, pj / all->min, csv_flag(all->exact)}); };
  add(0, all->min);
  for (const int rank : percentile_ranks) add(rank, percentile(*all, rank));
  add(100, all->max);
  return table;
}

Table dataflows_table(App& app) { return best_of_each(app, lanes(app.state())); }

Table pairs_table(App& app) { return best_of_each(app, grid_dataflows(app.state().request)); }

Table pareto_table(App& app) {
  const Answer<ParetoRequest>& answer = pareto_front(app);
  if (!answer.current) return {};
  const SearchRequest& request = answer.last->request.search;
  Table table{{"cycles", "pj_per_mac", "utilization", "proven", "mapping"}};
  for (const Evaluation& point : answer.last->result.points) {
    table.push_back({point.cycles, point.pj_per_mac, point.utilization, csv_flag(answer.last->result.optimal),
                     mapping_text(point.mapping, request.workload, request.arch)});
  }
  return table;
}

}  // namespace loopnest

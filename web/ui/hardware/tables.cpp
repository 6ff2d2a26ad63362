// The numbers behind the Hardware page, unrounded, under column names that are the same in every language.
#include "app/hardware_answers.hpp"
#include "app/hardware_axes.hpp"
#include "model/names.hpp"
#include "ui/hardware/panels.hpp"

namespace loopnest {
namespace {

using Row = std::vector<CsvCell>;

void add_cost_names(Row& row) {
  row.insert(row.end(), {"energy_pj", "pj_per_mac", "cycles", "utilization", "on_chip_bytes", "proven"});
}

void add_costs(Row& row, const Total& total, double bytes) {
  row.insert(row.end(),
             {total.energy_pj, total.pj_per_mac(), total.cycles, total.utilization(), bytes, csv_flag(total.optimal)});
}

}  // namespace

Table sweep_table(App& app) {
  const SweepAnswer& answer = ask_sweep(app);
  if (!finished(answer)) return {};
  const auto& [request, result] = *answer.last;
  Row names;
  for (const SweepAxis& axis : request.vary) names.emplace_back(axis.name());
  add_cost_names(names);
  for (const Level& level : request.study.arch.levels) names.emplace_back("energy_pj." + level.name);
  names.insert(names.end(), {"energy_pj.array", "energy_pj.MAC", "pareto", "error"});
  Table table{names};
  for (std::size_t i = 0; i < result.points.size(); ++i) {
    const SweepPoint& point = result.points[i];
    Row& row = table.emplace_back();
    for (const KnobValue& value : point_values(request, i)) {
      const bool shape = request.vary[row.size()].knob == Knob::shape;
      row.push_back(shape ? CsvCell(std::to_string(value.value) + "x" + std::to_string(value.cols))
                          : CsvCell(value.value));
    }
    if (!point.error) {
      add_costs(row, point.total, point.on_chip_bytes);
      row.insert(row.end(), point.total.level_pj.begin(), point.total.level_pj.end());
      row.insert(row.end(), {point.total.array_pj, point.total.mac_pj, csv_flag(point.pareto)});
    }
    row.resize(names.size(), "");
    if (point.error) row.back() = point.layer.empty() ? point.error->text : point.layer + ": " + point.error->text;
  }
  return table;
}

Table tune_table(App& app) {
  const Answer<TuneRequest>* const answer = ask_tuning(app);
  if (answer == nullptr || !finished(*answer)) return {};
  Table table{{"machine", "rf_levels", "sizes"}};
  add_cost_names(table.front());
  const auto add = [&](const char* name, const TunedMachine& machine) {
    table.push_back({name, machine.rf_levels, sizes_text(machine.arch, "; ")});
    add_costs(table.back(), machine.total, on_chip_bytes(machine.arch));
  };
  const TuneResult& result = answer->last->result;
  if (result.current) add("current", *result.current);
  for (const TunedMachine& machine : result.by_rf_levels) add(machine == result.best ? "best" : "runner_up", machine);
  return table;
}

Table traffic_table(App& app) {
  const Answer<TrafficRequest>& answer = ask_traffic(app);
  if (!finished(answer)) return {};
  const TrafficResult& result = answer.last->result;
  Table table{{"buffer_bytes", "dram_words", "compulsory_words", "proven"}};
  for (const TrafficPoint& point : result.points) {
    if (!point.error) table.push_back({point.bytes, point.words, result.compulsory_words, csv_flag(point.optimal)});
  }
  return table;
}

}  // namespace loopnest

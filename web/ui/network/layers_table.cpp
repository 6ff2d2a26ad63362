// The layers for a spreadsheet, in the order shown.
#include "app/network_layers.hpp"
#include "ui/network/panels.hpp"

namespace loopnest {

Table layers_table(App& app) {
  const NetworkAnswer& answer = network_answer(app);
  if (!finished(answer)) return {};
  const SolvedNetwork& solved = *answer.last;
  const Arch& arch = solved.request.arch;
  std::vector<CsvCell> head{"layer", "count", "sizes", "macs", "energy_pj", "pj_per_mac", "cycles", "utilization"};
  for (const Level& level : arch.levels) head.emplace_back(level.name + "_pj");
  head.insert(head.end(), {"array_pj", "mac_pj", "dataflow", "mapping", "proven", "error"});
  Table table{head};
  for (const std::size_t index : sorted_layers(solved, app.state().view.network)) {
    const Layer& layer = solved.request.network.layers()[index];
    const ShapeResult& shape = solved.result.layer(index);
    std::vector<CsvCell> row{layer.name, layer.count, shape_text(layer.workload),
                             layer_figure(solved, index, LayerColumn::macs)};
    if (shape.result) {
      Total total;
      total.add(*shape.result, static_cast<double>(layer.count), arch);
      row.insert(row.end(), {total.energy_pj, total.pj_per_mac(), total.cycles, total.utilization()});
      row.insert(row.end(), total.level_pj.begin(), total.level_pj.end());
      row.insert(row.end(), {total.array_pj, total.mac_pj, used_dataflow(solved, index),
                             mapping_text(shape.result->best.mapping, layer.workload, arch), csv_flag(total.optimal)});
    }
    row.resize(head.size());
    if (shape.error) row.back() = shape.error->text;
    table.push_back(std::move(row));
  }
  return table;
}

}  // namespace loopnest

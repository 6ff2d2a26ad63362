// The numbers of networks, and of questions about the machine.

#include "api/codec.hpp"
#include "report/certainty.hpp"
#include "report/groups.hpp"
#include "report/labels.hpp"
#include "report/tables.hpp"

namespace loopnest::inline report {
namespace {

void add_layer(DataTable& table, const Layer& layer, const Arch& arch, const ShapeResult& shape,
               const SearchResult* free) {
  const auto unrolled = [&](const SearchResult& found) {
    return dataflow_text(dataflow_of(found.best.mapping, arch), layer.workload);
  };
  const double runs = real(layer.count);
  table.row(layer.name, layer.count, name_of(layer.workload.kind, workload_kind_names), sizes_text(layer.workload));
  if (shape.result) {
    add_total(table.add(unrolled(*shape.result)), total_of(*shape.result, arch, layer.count));
    table.add(mapping_text(shape.result->best.mapping, layer.workload, arch));
  }
  if (free != nullptr) {
    table.skip_to("best_dataflow").add(unrolled(*free), runs * free->best.total_pj, runs * real(free->best.cycles));
    table.add(free->optimal);
  }
  if (!shape.result) {
    table.skip_to("error").add(shape.error ? shape.error->text.c_str() : not_searched);
    return;
  }
  const Evaluation& best = shape.result->best;
  if (free != nullptr) table.add(best.total_pj / free->best.total_pj, real(best.cycles) / real(free->best.cycles));
  add_accesses(table, best, layer.count);
}

void fused_columns(DataTable& table, const Study& study) {
  if (study.fuse) table.columns({"groups", "fusion_gain", "unfused_energy_pj", "unfused_cycles"});
}

void add_fused(DataTable& table, const std::optional<Fused>& fused) {
  if (fused)
    table.skip_to("groups").add(groups_text(*fused), fused->gain, fused->unfused.energy, fused->unfused.cycles);
}

}  // namespace

DataTable network_data(const NetworkResult& result, const NetworkRequest& request, const NetworkResult* free,
                       const std::vector<std::size_t>& order) {
  DataTable table{"name", "count", "kind", "sizes", "dataflow"};
  total_columns(table, request.arch);
  table.column("mapping");
  if (free != nullptr) {
    table.columns({"best_dataflow", "best_energy_pj", "best_cycles", "best_optimal", "energy_ratio", "cycles_ratio"});
  }
  table.column("error");
  access_columns(table, request.arch);
  if (request.fuse) table.columns({"group", "shared", "resident", "slice", "group_gain"});
  for (std::size_t place = 0; place < request.network.layers().size(); ++place) {
    const std::size_t index = order.empty() ? place : order[place];
    const bool beside = free != nullptr && free->runs_alone(index) && result.group_of(index) == nullptr;
    add_layer(table, request.layer(index), request.arch, result.layer(index),
              beside ? &*free->layer(index).result : nullptr);
    const LayerGroup* const group = result.group_of(index);
    const std::optional<Workload>& slice = result.layer(index).slice;
    if (group == nullptr || !slice) continue;
    table.skip_to("group").add(groups_text({{*group}}), shared_text(*group), resident_text(*slice), sizes_text(*slice),
                               group->gain);
  }
  return table;
}

std::string error_text(const SweepPoint& point) {
  if (!point.error) return "";
  return point.layer.empty() ? point.error->text : layer_label(point.layer) + ": " + point.error->text;
}

DataTable result_data(const SweepResult& result, const SweepRequest& request) {
  DataTable table;
  for (const SweepAxis& axis : request.vary) table.column(axis.name());
  table.columns({"on_chip_bytes", "pareto"});
  total_columns(table, request.study.arch);
  table.columns({"error", "throughput"});
  fused_columns(table, request.study);
  for (std::size_t index = 0; index < static_cast<std::size_t>(point_count(request)); ++index) {
    const std::vector<KnobValue> values = point_values(request, index);
    table.row();
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
      const auto [value, cols, rate] = values[axis];
      if (request.vary[axis].knob == Knob::shape) {
        table.add(std::to_string(value) + "x" + std::to_string(cols));
      } else if (request.vary[axis].knob == Knob::words_per_cycle) {
        table.add(rate);
      } else {
        table.add(value);
      }
    }
    if (index >= result.points.size()) {
      table.skip_to("error").add(not_searched);
      continue;
    }
    const SweepPoint& point = result.points[index];
    table.add(point.on_chip_bytes, point.pareto);
    if (!point.error) add_total(table, point.total);
    table.skip_to("error").add(error_text(point));
    if (!point.error) table.add(point.total.throughput);
    add_fused(table, point.fused);
  }
  return table;
}

std::vector<NamedMachine> machines_of(const TuneResult& result, Objective objective) {
  std::vector<NamedMachine> machines;
  const auto add = [&](std::string name, const TunedMachine& machine) {
    machines.push_back({std::move(name), &machine});
    const double cost = objective_value(machine.total, objective);
    if (result.current && cost > 0) machines.back().gain = objective_value(result.current->total, objective) / cost;
  };
  if (result.current) add("current", *result.current);
  if (result.best) add("best", *result.best);
  if (result.by_rf_levels.size() < 2) return machines;
  for (const TunedMachine& machine : result.by_rf_levels) {
    add("best with " + std::to_string(machine.rf_levels) + (machine.rf_levels == 1 ? " RF level" : " RF levels"),
        machine);
  }
  return machines;
}

DataTable result_data(const TuneResult& result, const TuneRequest& request) {
  DataTable table{"name", "machine", "on_chip_bytes", "energy_pj", "pj_per_mac", "cycles",  "utilization",
                  "gain", "optimal", "machines",      "settled",   "MAC_pj",     "array_pj"};
  const std::vector<NamedMachine> machines = machines_of(result, request.study.options.objective);
  std::vector<std::string> levels;  // of any of them
  for (const NamedMachine& named : machines) {
    for (const Level& level : named.machine->arch.levels) {
      if (!contains(levels, level.name)) table.column(levels.emplace_back(level.name) + "_pj");
    }
  }
  chip_columns(table, request.study.arch);
  fused_columns(table, request.study);
  for (const auto& [name, machine, gain] : machines) {
    const auto& [arch, rf_levels, total, fused] = *machine;
    // A machine is the best only once all the others are settled.
    table.row(name, machine_text(arch), on_chip_bytes(arch), total.energy_pj, total.pj_per_mac(), total.cycles,
              total.utilization(), gain, name == "current" ? total.optimal : result.optimal, result.machines,
              result.settled, total.mac_pj, total.array_pj);
    for (const std::string& level : levels) {
      const LevelId id = index_of(arch.levels, level, &Level::name);
      table.add(id < arch.levels.size() ? std::optional(total.level_pj[id]) : std::nullopt);
    }
    add_chip_total(table, total);
    add_fused(table, fused);
  }
  return table;
}

DataTable result_data(const TrafficResult& result, const TrafficRequest& request) {
  DataTable table{"bytes", "words", "compulsory_words", "optimal", "error", "traffic_bytes", "ratio_to_compulsory"};
  if (request.study.fuse) table.columns({"groups", "fusion_gain", "unfused_words"});
  for (const auto& [bytes, words, optimal, error, fused] : result.points) {
    if (error) {
      table.row(bytes, "", result.compulsory_words, "", error->text);
    } else {
      table.row(bytes, words, result.compulsory_words, optimal, "", words * real(request.study.arch.word_bytes),
                words / result.compulsory_words);
      if (fused) table.add(groups_text(*fused), fused->gain, fused->unfused.energy);
    }
  }
  return table;
}

}  // namespace loopnest::inline report

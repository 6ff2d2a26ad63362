// The codecs of a network, and of the tasks "network", "sweep", "tune" and "traffic". Reading a result that is an error
// throws it.
#pragma once

#include <string>
#include <string_view>

#include "api/codec/chain.hpp"
#include "study/hardware.hpp"
#include "study/network.hpp"

namespace loopnest::inline api {

// [{name, workload, count, reads, kept}]
Json encode(const std::vector<Layer>& layers);
std::vector<Layer> decode_layers(const Field& field);

// The parts of a total's energy, as an object of their own.
struct EnergyParts {};

void list_fields(Total& total, auto& field, const Arch& arch, EnergyParts /*form*/) {
  field("MAC", total.mac_pj);
  field("array", total.array_pj);
  if (field.reading) total.level_pj.resize(arch.levels.size());
  for (LevelId level = 0; level < total.level_pj.size(); ++level) field(arch.levels[level].name, total.level_pj[level]);
  if (arch.static_mw) field("static", total.static_pj);
}

void list_fields(Total& total, auto& field, const Arch& arch) {
  field("macs", total.macs, {.whole = true});
  field("energy_pj", total.energy_pj);
  field.derived("pj_per_mac", total.pj_per_mac());
  field("energy_parts_pj", total, {}, arch, EnergyParts{});
  field("cycles", total.cycles, {.whole = true});
  field("fill_cycles", total.fill_cycles, {.written = total.fill_cycles > 0, .whole = true});
  field("skipped_cycles", total.skipped_cycles, {.written = total.skipped_cycles > 0, .whole = true});
  field("pe_cycles", total.pe_cycles, {.whole = true});
  field.derived("utilization", total.utilization());
  field("throughput", total.throughput);
  if (arch.clock_mhz) {
    field("seconds", total.seconds);
    field.derived("mw", total.mw());
    field.derived("tops_per_watt", total.tops_per_watt());
  }
  field("optimal", total.optimal);
}

void list_fields(ResidentTensor& resident, auto& field) {
  field("layer", resident.layer);
  field("tensor", resident.tensor);
}

// Traffic is searched as energy, and written as what it is.
enum class CostAs : std::uint8_t { energy, words };

void list_cost(Cost& cost, auto& field, CostAs form, bool unfused) {
  if (form == CostAs::words) return field(unfused ? "unfused_words" : "words", cost.energy, {.whole = true});
  field(unfused ? "unfused_energy_pj" : "energy_pj", cost.energy);
  field(unfused ? "unfused_cycles" : "cycles", cost.cycles, {.whole = true});
}

void list_fields(LayerGroup& group, auto& field, CostAs form) {
  field("first", group.first, {.range = {0, max_layers}});
  field("steps", group.steps, {.range = {2, max_steps}});
  field("shared", group.shared, {}, AsLoops{});
  field("resident", group.resident);
  list_cost(group.cost, field, form, false);
  list_cost(group.unfused, field, form, true);
  field("gain", group.gain);
}

void list_fields(Fused& fused, auto& field, CostAs form) {
  field("gain", fused.gain);
  list_cost(fused.unfused, field, form, true);
  field("groups", fused.groups, {}, form);
}

Json encode(const NetworkRequest& request);
NetworkRequest decode_network_request(const Field& field);

// The result's JSON, written a layer at a time, since a tree takes ten times the memory of its text.
std::string result_text(const NetworkResult& result, const NetworkRequest& request);
NetworkResult read_result(std::string_view json, const NetworkRequest& request);

// {"RF.bytes": [16, 32], "GB.shape": ["8x32", "16x16"], "DRAM.words_per_cycle": [0.5, 4], "bits.weight": [4, 8]}
Json encode(const std::vector<SweepAxis>& vary);
std::vector<SweepAxis> decode_vary(const Field& field);
inline void decode(const Field& field, std::vector<SweepAxis>& vary) { vary = decode_vary(field); }

Json encode(const SweepRequest& request);
SweepRequest decode_sweep_request(const Field& field);
Json encode(const SweepResult& result, const SweepRequest& request);
SweepResult read_result(std::string_view json, const SweepRequest& request);

Json encode(const TuneRequest& request);
TuneRequest decode_tune_request(const Field& field);
Json encode(const TuneResult& result, const TuneRequest& request);
TuneResult read_result(std::string_view json, const TuneRequest& request);

Json encode(const TrafficRequest& request);
TrafficRequest decode_traffic_request(const Field& field);
Json encode(const TrafficResult& result, const TrafficRequest& request);
TrafficResult read_result(std::string_view json, const TrafficRequest& request);

}  // namespace loopnest::inline api

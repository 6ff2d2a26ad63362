// The best mapping of every layer of a network on one machine.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "catalog/network.hpp"
#include "search/goal.hpp"
#include "study/layers.hpp"

namespace loopnest::inline study {

struct NetworkRequest {
  Network network;
  Arch arch;
  std::string dataflow = "any";  // text, since layers differ in their dimensions; see layer_dataflow()
  SearchOptions options;
  bool brief = false;   // the result's JSON holds mappings in place of evaluations, a tenth of the bytes
  Elements elements;    // for the tensors of which a layer says nothing itself
  bool im2col = false;  // convolutions run as GEMMs
  bool fuse = false;    // layers run in the best fused groups

  // As it runs, and so what its result is about.
  [[nodiscard]] Layer layer(std::size_t index) const;
  bool operator==(const NetworkRequest&) const = default;
};

// The sum over layers, each as often as its count. Floats, since they can pass 2^53.
struct Total {
  double macs = 0;
  double energy_pj = 0;
  double mac_pj = 0;
  double array_pj = 0;
  std::vector<double> level_pj;
  double static_pj = 0;
  double cycles = 0;
  double fill_cycles = 0;     // of those, filling and draining a systolic array
  double skipped_cycles = 0;  // saved by skipping zeros
  double seconds = 0;         // if the machine has a clock
  double pe_cycles = 0;       // the MACs that the machine could have done while it computed, if it skipped none
  double throughput = 0;      // the share of its peak that it reaches, stalls included
  bool optimal = true;        // every layer's mapping is proven

  void add(const SearchResult& result, double count, const Arch& arch);
  [[nodiscard]] Cost cost() const { return {energy_pj, cycles}; }
  [[nodiscard]] double pj_per_mac() const { return macs > 0 ? energy_pj / macs : 0; }
  [[nodiscard]] double utilization() const { return macs > 0 ? macs / pe_cycles : 0; }
  [[nodiscard]] double mw() const { return seconds > 0 ? milliwatts(energy_pj, seconds) : 0; }
  [[nodiscard]] double tops_per_watt() const { return model::tops_per_watt(macs, energy_pj); }
  [[nodiscard]] bool stalls() const { return throughput * (1 + tie_tolerance) < utilization(); }
  bool operator==(const Total&) const = default;
};

// pJ, cycles or pJ × cycles.
inline double objective_value(const Total& total, Objective objective) {
  return objective_value(total.cost(), objective);
}

// Whether the first is better: by the objective and, where that ties, as a search settles it.
bool beats(const Cost& a, const Cost& b, Objective objective);
inline bool beats(const Total& a, const Total& b, Objective objective) { return beats(a.cost(), b.cost(), objective); }

struct ResidentTensor {
  std::size_t layer = 0;
  std::string tensor;
  bool operator==(const ResidentTensor&) const = default;
};

// Two or more consecutive layers that run fused.
struct LayerGroup {
  std::size_t first = 0;
  std::size_t steps = 0;
  std::vector<std::pair<std::string, Count>> shared;  // outer to inner, in the first layer's dimensions
  std::vector<ResidentTensor> resident;
  Cost cost;  // of all its runs
  Cost unfused;
  double gain = 1;  // the objective unfused, over that fused
  bool operator==(const LayerGroup&) const = default;
};

// What `fuse` chose on one machine, and what the same layers would cost without it.
struct Fused {
  std::vector<LayerGroup> groups;
  Cost unfused;
  double gain = 1;

  // None if the layer runs alone.
  [[nodiscard]] const LayerGroup* group_of(std::size_t layer) const;
  bool operator==(const Fused&) const = default;
};

// Of one run of a layer. It has neither a result nor an error until it has been searched.
struct ShapeResult {
  std::size_t first_layer = 0;
  std::optional<SearchResult> result;
  std::optional<Message> error;
  // Of a fused layer, the workload that the result is about. Only its group has a least objective and a bound.
  std::optional<Workload> slice;
  [[nodiscard]] bool finished() const { return result || error; }
  bool operator==(const ShapeResult&) const = default;
};

struct NetworkResult {
  std::vector<ShapeResult> shapes;    // one for each different workload, or step of a group
  std::vector<std::size_t> shape_of;  // by layer
  Total total;                        // of the layers that have a result
  Count failed = 0;                   // layers with an error
  Count pending = 0;                  // layers not yet searched
  std::vector<Message> warnings;
  std::optional<Fused> fused;  // with `fuse`, at the end; until then the layers are unfused, and the total unproven

  [[nodiscard]] const LayerGroup* group_of(std::size_t index) const { return fused ? fused->group_of(index) : nullptr; }
  // Whether the layer has a mapping, of its own and not of a slice. Only then can it be set beside another result's.
  [[nodiscard]] bool runs_alone(std::size_t index) const { return layer(index).result && !layer(index).slice; }
  [[nodiscard]] const ShapeResult& layer(std::size_t index) const { return shapes[shape_of[index]]; }
  bool operator==(const NetworkResult&) const = default;
};

class NetworkJob final : public Job {
 public:
  // Throws Error if the machine, the dataflow or the options suit no layer. Threads change no result.
  explicit NetworkJob(const NetworkRequest& request, unsigned threads = 1);
  ~NetworkJob() override;

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;

  // Layers fill in from the first.
  [[nodiscard]] const NetworkResult& result() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace loopnest::inline study

// The best mapping of every layer of a network on one machine.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "catalog/network.hpp"
#include "search/request.hpp"

namespace loopnest::inline study {

struct NetworkRequest {
  Network network;
  Arch arch;
  std::string dataflow = "any";  // text, since layers differ in their dimensions; see layer_dataflow()
  SearchOptions options;
  bool brief = false;  // the result's JSON holds mappings in place of evaluations, a tenth of the bytes
  bool operator==(const NetworkRequest&) const = default;
};

// The sum over layers, each as often as its count. Floats, since they can pass 2^53.
struct Total {
  double macs = 0;
  double energy_pj = 0;
  double mac_pj = 0;
  double array_pj = 0;
  std::vector<double> level_pj;
  double cycles = 0;
  double pe_cycles = 0;   // the MACs that the machine could have done while it computed
  double throughput = 0;  // the share of its peak that it reaches, stalls included
  bool optimal = true;    // every layer's mapping is proven

  void add(const SearchResult& result, double count, const Arch& arch);
  [[nodiscard]] double pj_per_mac() const { return macs > 0 ? energy_pj / macs : 0; }
  [[nodiscard]] double utilization() const { return macs > 0 ? macs / pe_cycles : 0; }
  [[nodiscard]] bool stalls() const { return throughput * (1 + tie_tolerance) < utilization(); }
  bool operator==(const Total&) const = default;
};

// pJ, cycles or pJ × cycles.
double objective_value(const Total& total, Objective objective);

// Whether the first is better: by the objective and, where that ties, as a search settles it.
bool beats(const Total& a, const Total& b, Objective objective);

// Of one run of a layer. It has neither a result nor an error until it has been searched.
struct ShapeResult {
  std::size_t first_layer = 0;
  std::optional<SearchResult> result;
  std::optional<Message> error;
  [[nodiscard]] bool finished() const { return result || error; }
  bool operator==(const ShapeResult&) const = default;
};

struct NetworkResult {
  std::vector<ShapeResult> shapes;    // one for each different workload
  std::vector<std::size_t> shape_of;  // by layer
  Total total;                        // of the layers that have a result
  Count failed = 0;                   // layers with an error
  Count pending = 0;                  // layers not yet searched
  std::vector<Message> warnings;

  [[nodiscard]] const ShapeResult& layer(std::size_t index) const { return shapes[shape_of[index]]; }
  bool operator==(const NetworkResult&) const = default;
};

class NetworkJob final : public Job {
 public:
  // Throws Error if the machine, the dataflow or the options suit no layer. Threads change no result.
  explicit NetworkJob(const NetworkRequest& request, unsigned threads = 1);
  NetworkJob(const NetworkJob&) = delete;
  NetworkJob(NetworkJob&&) = delete;
  NetworkJob& operator=(const NetworkJob&) = delete;
  NetworkJob& operator=(NetworkJob&&) = delete;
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

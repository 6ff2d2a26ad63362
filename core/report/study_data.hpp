// The numbers of networks, and of questions about the machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/data_table.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline report {

// A row for each layer, in the network's order unless another is given. `free` is the result of the same request with
// any dataflow, to set beside it.
DataTable network_data(const NetworkResult& result, const NetworkRequest& request, const NetworkResult* free = nullptr,
                       const std::vector<std::size_t>& order = {});

DataTable result_data(const SweepResult& result, const SweepRequest& request);
DataTable result_data(const TuneResult& result, const TuneRequest& request);
DataTable result_data(const TrafficResult& result, const TrafficRequest& request);

// Why the point cannot run, after the name of the layer; empty if it can.
std::string error_text(const SweepPoint& point);

struct NamedMachine {
  std::string name;
  const TunedMachine* machine = nullptr;
  std::optional<double> gain;  // the current machine's objective over this one's
};

// The current one, the best, and the best with each number of register files where there is a choice.
std::vector<NamedMachine> machines_of(const TuneResult& result, Objective objective);

}  // namespace loopnest::inline report

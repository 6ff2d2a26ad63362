// Results about networks and machines, as tables for a terminal.
#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "study/hardware.hpp"

namespace loopnest::inline cli {

// `title` says which network it is, and plays no part for a single workload.
std::string study_heading(const Study& study, const std::string& title);
// "PEs busy" leaves out stalls, so a table that has any also gives the share of the peak. Otherwise this is empty.
std::string throughput_cell(const Total& total, bool any_stall);

// `free` is the result of the same request with any dataflow, to set beside it.
void print_network(std::ostream& out, const NetworkResult& result, const NetworkRequest& request,
                   const std::optional<NetworkResult>& free);

void print_result(std::ostream& out, const SweepResult& result, const SweepRequest& request);
void print_result(std::ostream& out, const TuneResult& result, const TuneRequest& request);
void print_result(std::ostream& out, const TrafficResult& result, const TrafficRequest& request);

}  // namespace loopnest::inline cli

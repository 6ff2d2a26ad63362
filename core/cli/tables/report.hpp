// Results as tables for a terminal.
#pragma once

#include <format>
#include <optional>
#include <ostream>
#include <string>

#include "api/codec.hpp"
#include "base/names.hpp"
#include "cli/terminal.hpp"
#include "npu/matmul_request.hpp"
#include "report/groups.hpp"
#include "report/labels.hpp"
#include "report/tables.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline cli {

// "weight stationary"; empty where the innermost array's dataflow has no usual name.
std::string dataflow_name(const Dataflow& dataflow, const Workload& workload);
// "K|N", "–|N" or "none (one PE)".
std::string dataflow_label(const Dataflow& dataflow, const Workload& workload);
// The same, of what its mapping unrolls.
std::string winning_dataflow(const Evaluation& evaluation, const Workload& workload, const Arch& arch);
// "proven best", or how far from it the mapping may be.
std::string proof_text(const SearchResult& result, Objective objective);

// What the machine has besides its sizes: "200 MHz", "IPAD slides".
std::vector<std::string> chip_traits(const Arch& arch);
// The start of the line "Search    energy, dataflow K|N".
std::string search_line(Objective objective, const std::string& dataflow);
// The lines "Workload", "Sizes" and "Machine", and those for any bits, density and constraints.
std::string problem_heading(const Workload& workload, const Arch& arch, const SearchOptions& options = {});
// These are empty for a machine without a clock, and so is a column of them.
std::string time_cell(double seconds);
// "103.5 ms    278.00 mW    0.19 TOPS/W"
std::string power_text(double macs, double pj, double seconds, std::string_view between);
// A line for each, which opens a report on something that does not fit.
void print_misfits(std::ostream& out, const std::vector<Message>& problems);
void print_evaluation(std::ostream& out, const Evaluation& evaluation, const Workload& workload, const Arch& arch);
void print_distributions(std::ostream& out, const Distributions& both, const SearchRequest& request);
void print_search(std::ostream& out, const SearchResult& result, const SearchRequest& request);
void print_comparison(std::ostream& out, const CompareResult& result, const CompareRequest& request);
void print_pareto(std::ostream& out, const ParetoResult& result, const SearchRequest& request);
// One for each of its rows, which point into the result.
std::vector<SearchRow> search_rows(const CompareResult& result, const CompareRequest& request);
// A convolution beside the GEMM that im2col makes of it.
void print_im2col(std::ostream& out, const SearchResult& conv, const SearchRequest& conv_request,
                  const SearchResult& gemm, const SearchRequest& gemm_request);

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

std::string chain_heading(const ChainRequest& request);
// The part of a bracket around a fused group that stands beside one of its steps.
std::string bracket(std::size_t place, std::size_t steps);
void print_result(std::ostream& out, const ChainResult& result, const ChainRequest& request);

// "Ascend 950PR: 32 cube cores, 486 TFLOP/s, GM 1.6 TB/s"
std::string chip_text(const Chip& chip);

void print_result(std::ostream& out, const MatmulResult& result, const MatmulRequest& request);
void print_result(std::ostream& out, const MatmulSweepResult& result, const MatmulSweepRequest& request);
void print_result(std::ostream& out, const MatmulNetworkResult& result, const MatmulNetworkRequest& request);

}  // namespace loopnest::inline cli

// Results as tables for a terminal.
#pragma once

#include <ostream>
#include <string>

#include "api/codec.hpp"
#include "report/labels.hpp"
#include "report/search_data.hpp"

namespace loopnest::inline cli {

// "weight stationary"; empty where the innermost array's dataflow has no usual name.
std::string dataflow_name(const Dataflow& dataflow, const Workload& workload);
// "K|N", "–|N" or "none (one PE)".
std::string dataflow_label(const Dataflow& dataflow, const Workload& workload);
// The same, of what its mapping unrolls.
std::string winning_dataflow(const Evaluation& evaluation, const Workload& workload, const Arch& arch);
// "proven best", or how far from it the mapping may be.
std::string proof_text(const SearchResult& result, Objective objective);

// The lines "Workload", "Sizes" and "Machine".
std::string problem_heading(const Workload& workload, const Arch& arch);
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

}  // namespace loopnest::inline cli

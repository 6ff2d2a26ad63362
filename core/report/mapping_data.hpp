// The numbers of one mapping.
#pragma once

#include "model/evaluation.hpp"
#include "report/data_table.hpp"

namespace loopnest::inline report {

// With rows for the array and the MAC units, so that the energies add up to the total.
DataTable counts_data(const Evaluation& evaluation, const Workload& workload, const Arch& arch);
// What moves between two levels, for each tensor.
DataTable transfers_data(const Evaluation& evaluation, const Workload& workload, const Arch& arch);
// The cycles by cause, and then what each level's bandwidth allows.
DataTable time_data(const Evaluation& evaluation, const Arch& arch);
DataTable roofline_data(const Evaluation& evaluation, const Arch& arch);

// What passes between a transfer's two levels, in either direction.
inline Count words_moved(const Transfer& transfer) { return transfer.crossing + transfer.refetched; }

}  // namespace loopnest::inline report

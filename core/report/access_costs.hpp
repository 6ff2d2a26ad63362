// What one access costs on a machine, and in the table that its figures come from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/arch.hpp"
#include "report/data_table.hpp"

namespace loopnest::inline report {

struct AccessCost {
  std::string name;
  std::optional<Count> bytes;
  double pj = 0;
};

// Each level, then a hop in the array, then a MAC.
std::vector<AccessCost> access_costs(const Arch& arch);
// The paper's sizes of a register file or an SRAM.
std::vector<AccessCost> tabled_costs(MemoryKind kind);

DataTable costs_data(const Arch& arch);

}  // namespace loopnest::inline report

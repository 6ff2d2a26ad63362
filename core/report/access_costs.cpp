#include "report/access_costs.hpp"

#include "api/codec.hpp"

namespace loopnest::inline report {

std::vector<AccessCost> access_costs(const Arch& arch) {
  std::vector<AccessCost> costs;
  costs.reserve(arch.levels.size() + 2);
  for (const Level& level : arch.levels) costs.push_back({level.name, level.bytes, access_pj(arch, level)});
  costs.push_back({"array", {}, hop_pj(arch)});
  costs.push_back({"MAC", {}, mac_pj(arch)});
  return costs;
}

std::vector<AccessCost> tabled_costs(MemoryKind kind) {
  const bool rf = kind == MemoryKind::rf;
  std::vector<AccessCost> costs;
  for (Count bytes = rf ? 16 : 32 << 10; bytes <= (rf ? 512 : 512 << 10); bytes *= 2) {
    costs.push_back({std::string(name_of(kind, memory_kind_names)), bytes, table_pj(kind, bytes)});
  }
  return costs;
}

DataTable costs_data(const Arch& arch) {
  DataTable table{"source", "name", "bytes", "pj_per_access"};
  const auto add = [&](const char* source, const std::vector<AccessCost>& costs) {
    for (const auto& [name, bytes, pj] : costs) table.row(source, name, bytes, pj);
  };
  add("machine", access_costs(arch));
  add("table", tabled_costs(MemoryKind::rf));
  add("table", tabled_costs(MemoryKind::sram));
  return table;
}

}  // namespace loopnest::inline report

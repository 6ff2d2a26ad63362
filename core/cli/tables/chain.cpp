#include "cli/tables/report.hpp"

namespace loopnest::inline cli {
namespace {

Table plans_table(const ChainResult& result, const ChainRequest& request) {
  const Objective objective = request.options.objective;
  const double compulsory = compulsory_words(request.chain(), request.arch);
  Table table{{left(""), "Energy", "Cycles", "Time", request.arch.levels[0].name + " words", "÷ compulsory", "Gain",
               left("Remark")}};
  for (const auto& [name, plan] : plans_of(result, request)) {
    if (plan == nullptr) {
      table.rows.push_back({name, "", "", "", "", "", "", "does not fit"});
      continue;
    }
    const std::optional<double>& mhz = request.arch.clock_mhz;
    table.rows.push_back({name, decimal_energy(plan->energy_pj), exact_or_rough(plan->cycles),
                          time_cell(mhz ? plan->cycles / (*mhz * 1e6) : 0), exact_or_rough(plan->dram_words),
                          times(plan->dram_words / compulsory),
                          result.unfused ? times(own_ratio(*result.unfused, *plan, objective)) : ""});
  }
  return table;
}

void add_plan_steps(Table& table, const std::string& name, const Plan& plan, const Arch& arch) {
  for (const auto& [step, group, place] : placed_steps(plan)) {
    const auto& [slice, evaluation] = plan.steps[step];
    table.rows.push_back({step == 0 ? name : "", bracket(place, group->mappings.size()), slice.tensors.back().name,
                          place == 0 ? shared_text(group->fusion, slice) : "", resident_text(slice), sizes_text(slice),
                          decimal_energy(evaluation.total_pj), mapping_text(evaluation.mapping, slice, arch)});
  }
}

}  // namespace

std::string bracket(std::size_t place, std::size_t steps) {
  if (steps < 2) return "";
  if (place == 0) return "┌";
  return place + 1 == steps ? "└" : "│";
}

void print_result(std::ostream& out, const ChainResult& result, const ChainRequest& request) {
  const Objective objective = request.options.objective;
  out << search_line(objective, with_dashes(request.dataflow)) << ": "
      << (result.optimal ? "all proven best" : "not all proven; a larger --budget may help") << "\n\n"
      << plans_table(result, request) << '\n';
  Table steps{{left(""), left(""), left("Writes"), left("Shared loops"), left("Resident"), left("Slice"), "Energy",
               left("Mapping of a slice")}};
  for (const auto& [name, plan] : plans_of(result, request)) {
    const bool repeats = name == "best" && (result.best == result.fused || result.best == result.unfused);
    if (plan != nullptr && !repeats) add_plan_steps(steps, name, *plan, request.arch);
  }
  out << steps;
  if (result.own_problem) out << "\nOwn       " << printable(result.own_problem->text) << '\n';
  if (!result.own || !result.best) return;
  out << "\nOwn       " << times(own_ratio(*result.own, *result.best, objective)) << " the best. "
      << printable(largest_cause(*result.own, *result.best, request.arch, objective).text) << '\n';
}

}  // namespace loopnest::inline cli

#include <algorithm>
#include <cmath>

#include "cli/tables/report.hpp"

namespace loopnest::inline cli {
namespace {

constexpr std::size_t bar_cells = 20;

std::string on_chip_text(double bytes) {
  return bytes <= 0x1p53 ? rounded_bytes(std::llround(bytes)) : scientific(bytes) + " B";
}

std::string value_text(Knob knob, const KnobValue& value) {
  if (knob == Knob::shape) return std::format("{}x{}", value.value, value.cols);
  if (knob == Knob::words_per_cycle) return std::format("{:g}", value.rate);
  return knob == Knob::bytes ? bytes_text(value.value) : std::to_string(value.value);
}

// The columns "Time", "Power" and "TOPS/W".
std::vector<std::string> power_cells(const Total& total) {
  if (total.seconds <= 0) return {"", "", ""};
  return {duration_text(total.seconds), decimal_power(total.mw()), decimal(total.tops_per_watt())};
}

// The columns "Groups" and "Fusion gains".
std::vector<std::string> fusion_cells(const std::optional<Fused>& fused) {
  return {fused ? grouped(std::ssize(fused->groups)) : "", fused ? times(fused->gain) : ""};
}

std::string study_line(const Study& study) {
  return search_line(study.options.objective, with_dashes(study.dataflow)) + (study.fuse ? ", fused" : "");
}

}  // namespace

void print_result(std::ostream& out, const SweepResult& result, const SweepRequest& request) {
  Table table;
  for (const SweepAxis& axis : request.vary) table.columns.push_back({axis.name()});
  table.columns.insert(table.columns.end(), {"On chip", "Energy", "Cycles", "Time", "Power", "TOPS/W", "PEs busy",
                                             "Of peak", "Groups", "Fusion gains", "pJ/MAC", left(""), left("Remark")});
  double most = 0;
  for (const SweepPoint& point : result.points) {
    if (!point.error) most = std::max(most, point.total.pj_per_mac());
  }
  const bool any_stall = std::ranges::any_of(result.points, &Total::stalls, &SweepPoint::total);
  for (std::size_t i = 0; i < result.points.size(); ++i) {
    const SweepPoint& point = result.points[i];
    const Total& total = point.total;
    const std::vector<KnobValue> values = point_values(request, i);
    std::vector<std::string>& row = table.rows.emplace_back();
    for (std::size_t axis = 0; axis < values.size(); ++axis)
      row.push_back(value_text(request.vary[axis].knob, values[axis]));
    row.push_back(on_chip_text(point.on_chip_bytes));
    if (point.error) {
      table.end_row(error_text(point));
      continue;
    }
    std::vector<std::string> remarks;
    if (point.pareto) remarks.emplace_back("front");
    if (result.best == i) remarks.emplace_back("best");
    if (!total.optimal) remarks.emplace_back("not proven");
    table.add({decimal_energy(total.energy_pj), exact_or_rough(total.cycles)});
    table.add(power_cells(total));
    table.add({percent(total.utilization()), throughput_cell(total, any_stall)});
    table.add(fusion_cells(point.fused));
    table.add({fixed(total.pj_per_mac(), 3), bar(total.pj_per_mac() / most, bar_cells), joined(remarks)});
  }
  out << study_line(request.study) << "\n"
      << "Front     the points that no other beats in all of energy, cycles and on-chip bytes\n\n"
      << table;
}

void print_result(std::ostream& out, const TuneResult& result, const TuneRequest& request) {
  Table table{{left(""), left("Machine"), "On chip", "pJ/MAC", "In DRAM", "Cycles", "Time", "Power", "TOPS/W", "Groups",
               "Fusion gains", "Gain"}};
  for (const auto& [name, machine, gain] : machines_of(result, request.study.options.objective)) {
    const Total& total = machine->total;
    table.rows.push_back({name, machine_text(machine->arch), on_chip_text(on_chip_bytes(machine->arch)),
                          fixed(total.pj_per_mac(), 3), fixed(total.level_pj.front() / total.macs, 3),
                          exact_or_rough(total.cycles)});
    table.add(power_cells(total));
    table.add(fusion_cells(machine->fused));
    table.add({gain ? times(*gain) : ""});
  }
  const double budget =
      request.max_on_chip_bytes ? real(*request.max_on_chip_bytes) : on_chip_bytes(request.study.arch);
  out << study_line(request.study) << ": " << (result.optimal ? "proven" : "not proven") << " best of "
      << counted(result.machines, "machine", "machines") << " within " << on_chip_text(budget) << "\n\n"
      << table;
}

void print_result(std::ostream& out, const TrafficResult& result, const TrafficRequest& request) {
  const Study& study = request.study;
  // Where elements are not one word wide, a count of words says little by itself.
  const auto* const workload = std::get_if<Workload>(&study.work);
  const bool widths = study.arch.sum_bits || (workload != nullptr ? workload->elements : study.elements) != Elements{};
  const auto in_bytes = [&](double words) {
    return widths ? rounded_bytes(std::llround(std::min(words * real(study.arch.word_bytes), 0x1p62))) : "";
  };
  Table table{{"Buffer", "DRAM words", "In bytes", "÷ compulsory", "Groups", "Fusion gains", left(""), left("Remark")}};
  double most = 0;
  for (const TrafficPoint& point : result.points) most = std::max(most, point.words);
  for (const auto& [bytes, words, optimal, error, fused] : result.points) {
    table.rows.push_back({bytes_text(bytes)});
    if (error) {
      table.end_row(error->text);
      continue;
    }
    table.add({exact_or_rough(words), in_bytes(words), times(words / result.compulsory_words)});
    table.add(fusion_cells(fused));
    table.add({bar(words / most, bar_cells), optimal ? "" : "not proven"});
  }
  out << "Traffic   " << exact_or_rough(result.compulsory_words)
      << (widths ? std::format(" words of {} bits", 8 * study.arch.word_bytes) : " words")
      << " are compulsory: each input read once, and each output written once"
      << (study.fuse ? ", but for those that fusion could keep on the chip" : "") << "\n\n"
      << table;
}

}  // namespace loopnest::inline cli

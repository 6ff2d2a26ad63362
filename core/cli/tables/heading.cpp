// The lines above a report, which say what was asked.
#include "cli/tables/report.hpp"

namespace loopnest::inline cli {
namespace {

// Nothing if there are no parts.
std::string heading_line(std::string_view title, const std::vector<std::string>& parts,
                         std::string_view between = ", ") {
  return parts.empty() ? "" : std::format("{:10}{}\n", title, printable(joined(parts, between)));
}

std::string machine_lines(const Arch& arch) {
  return std::format("Machine   {}\n", machine_text(arch)) + heading_line("", chip_traits(arch), "; ");
}

std::string density_line(const Elements& elements, const Arch& arch) {
  auto parts =
      mapped(elements.density, [](const auto& entry) { return std::format("{} {:g}", entry.first, entry.second); });
  if (!parts.empty() && arch.zeros == Zeros::compute && std::ranges::none_of(arch.levels, &Level::compressed)) {
    parts.back() += "; this changes nothing without --zeros or --compressed";
  }
  return heading_line("Density", parts);
}

std::string bits_line(const Workload& workload, const Arch& arch) {
  if (workload.elements.bits.empty() && !arch.sum_bits) return "";
  std::vector<std::string> parts;
  parts.reserve(workload.tensors.size() + 1);
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    parts.push_back(std::format("{} {}", workload.tensors[tensor].name, element_bits(workload, arch, tensor)));
  }
  parts.push_back(std::format("partial sums {}; a word has {}", sum_bits(workload, arch), 8 * arch.word_bytes));
  return heading_line("Bits", parts);
}

// Of many workloads.
std::string elements_lines(const Elements& elements, const Arch& arch) {
  auto bits = mapped(elements.bits, [](const auto& entry) { return std::format("{} {}", entry.first, entry.second); });
  const auto given = [&](const char* name) {
    return std::ranges::any_of(elements.bits, [&](const auto& entry) { return same_name(entry.first, name); });
  };
  if (given("output") && !given("sum") && !arch.sum_bits)
    bits.back() += "; without sum=, partial sums have the output's";
  return heading_line("Bits", bits) + density_line(elements, arch);
}

// Those of a file's types, where no flag gives any.
std::string own_bits_line(const Network& network) {
  std::vector<std::string> parts = own_bits_texts(network);
  if (!parts.empty()) parts.back() += ", as the layers give them; --bits replaces those";
  return heading_line("Bits", parts);
}

// In the form that --constraint takes. Without a level, dimensions of one bound stand together: "rows.N, P = 1".
void add_constraints(std::vector<std::string>& parts, const std::string& level, const LevelConstraints& fixed) {
  const std::string place = level.empty() ? "" : level + ".";
  const auto add = [&](const char* list, Named<FixedBound> bounds) {
    while (!bounds.empty()) {
      const FixedBound bound = bounds.front().second;
      auto end = bounds.begin() + 1;
      if (level.empty())
        end = std::ranges::stable_partition(bounds, [&](const auto& one) { return one.second == bound; }).begin();
      const auto dims = mapped(std::span(bounds.begin(), end), [](const auto& one) { return one.first; });
      parts.push_back(place + constraint_text(list, joined(dims), bound));
      bounds.erase(bounds.begin(), end);
    }
  };
  add("factors", fixed.factors);
  add("rows", fixed.rows);
  add("cols", fixed.cols);
  if (!fixed.innermost.empty()) parts.push_back(place + constraint_text(fixed.innermost));
  if (!fixed.keeps.empty()) parts.push_back(place + keeps_text(joined(fixed.keeps)));
}

std::string constraint_lines(const Arch& arch, const SearchOptions& options) {
  std::string wired;
  for (const Level& level : arch.levels) {
    std::vector<std::string> parts;
    add_constraints(parts, "", level.constraints);
    if (!parts.empty()) wired += heading_line(wired.empty() ? "Wiring" : "", {level.name + ": " + joined(parts, "; ")});
  }
  std::vector<std::string> asked;
  for (const auto& [level, fixed] : options.constraints) add_constraints(asked, level, fixed);
  return wired + heading_line("Fixed", asked, "; ") +
         (options.bypass ? "Bypass    the search also chooses which tensors each level keeps\n" : "");
}

}  // namespace

std::vector<std::string> chip_traits(const Arch& arch) {
  std::vector<std::string> traits;
  if (arch.clock_mhz) traits.push_back(std::format("{:g} MHz", *arch.clock_mhz));
  if (arch.static_mw) traits.push_back(decimal_power(*arch.static_mw) + " static");
  std::vector<std::string> sliding;
  for (const Level& level : arch.levels) {
    if (level.systolic)
      traits.push_back(std::format("systolic, the {} stays", name_of(*level.systolic, systolic_names)));
    if (level.compressed) traits.push_back(level.name + " compresses");
    if (level.slides) sliding.push_back(level.name);
    const auto add_rate = [&](const char* verb, std::optional<double> words) {
      if (words) traits.push_back(std::format("{} {} {:g} a cycle", level.name, verb, *words));
    };
    add_rate("moves", level.words_per_cycle);
    add_rate("reads", level.reads_per_cycle);
    add_rate("writes", level.writes_per_cycle);
  }
  if (!sliding.empty()) traits.push_back(joined(sliding) + (sliding.size() == 1 ? " slides" : " slide"));
  if (arch.zeros != Zeros::compute)
    traits.emplace_back(arch.zeros == Zeros::gate ? "zeros are gated" : "zeros are skipped");
  return traits;
}

std::string search_line(Objective objective, const std::string& dataflow) {
  return std::format("Search    {}, dataflow {}", name_of(objective, objective_names), dataflow);
}

std::string problem_heading(const Workload& workload, const Arch& arch, const SearchOptions& options) {
  return std::format("Workload  {}\nSizes     {} ({} MACs)\n", statement(workload), sizes_text(workload),
                     grouped(workload.macs())) +
         bits_line(workload, arch) + density_line(workload.elements, arch) + machine_lines(arch) +
         constraint_lines(arch, options);
}

std::string chain_heading(const ChainRequest& request) {
  std::string lines;
  const Chain chain = request.chain();
  for (const Workload& step : chain.steps) lines += heading_line(lines.empty() ? "Chain" : "", {statement(step)});
  return lines + heading_line("Sizes", {sizes_text({.dims = request.recipe.dims})}) +
         elements_lines(request.elements, request.arch) + machine_lines(request.arch) +
         constraint_lines(request.arch, request.options);
}

std::string study_heading(const Study& study, const std::string& title) {
  const char* const im2col =
      study.im2col ? "im2col    convolutions run as GEMMs; making the copies is not counted\n" : "";
  const Network* network = std::get_if<Network>(&study.work);
  if (network == nullptr) return problem_heading(std::get<Workload>(study.work), study.arch, study.options) + im2col;
  return std::format("Network   {} ({}, {} MACs)\n", printable(title),
                     counted(std::ssize(network->layers()), "layer", "layers"), exact_or_rough(network->macs())) +
         (study.elements.bits.empty() ? own_bits_line(*network) : "") + elements_lines(study.elements, study.arch) +
         machine_lines(study.arch) + constraint_lines(study.arch, study.options) + im2col;
}

}  // namespace loopnest::inline cli

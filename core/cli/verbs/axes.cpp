// `loopnest axes`: a vector kernel in; the axes to split and to tile, and the reason for each choice, out.

#include "api/codec/npu.hpp"
#include "cli/output.hpp"
#include "cli/verbs.hpp"
#include "npu/vector/statement.hpp"

namespace loopnest::inline cli {
namespace {

// Lengths that are typed replace an example's.
Json lengths_of(const Flags& flags, const VectorStatement& example) {
  Json lengths = flags.dims ? named_sizes(*flags.dims, "--dims") : Json::object();
  const auto typed = Field(lengths).members();
  for (const auto& [name, length] : example.dims) {
    if (std::ranges::none_of(typed, [&](const auto& member) { return same_name(member.first, name); }))
      lengths.set(name, length);
  }
  return lengths;
}

AxesRequest axes_request(const Flags& flags) {
  if (!flags.statement && !flags.example)
    fail("kernel_needed", "Say what to compute: a statement with --dims, or --example");
  const VectorStatement base =
      flags.example ? vector_example(*flags.example).statement : VectorStatement{*flags.statement};
  Json request =
      Json::object().set("statement", base.text).set("dims", lengths_of(flags, base)).set("merge", !flags.no_merge);
  if (flags.cores) request.set("cores", size_of(*flags.cores, "--cores"));
  return decode_axes_request(Field(request));
}

Table axis_table(const AxesResult& result) {
  Table table{{left("Axis"), "Length", left("Kind"), left("Chosen as")}};
  for (std::size_t at = 0; at < result.kernel.axes.size(); ++at) {
    const VectorAxis& axis = result.kernel.axes[at];
    std::vector<std::string> roles;
    if (contains(result.choice.split, at)) roles.emplace_back("split");
    if (contains(result.choice.tiling, at)) roles.emplace_back("tiling");
    std::vector<std::string> kinds;
    if (contains(result.choice.low, at)) kinds.emplace_back("low");
    if (axis.reduction) kinds.emplace_back("reduction");
    table.rows.push_back({axis.name, grouped(axis.length), joined(kinds), joined(roles)});
  }
  return table;
}

}  // namespace

void axes_verb(const Flags& flags) {
  const AxesRequest request = axes_request(flags);
  if (flags.print_request) return print_json(encode(request));
  const AxesResult result = choose_axes(request);
  if (flags.json) return print_json(encode(result));
  if (flags.csv) {
    print_csv(axes_data(result.kernel, result.choice));
    return print_notes(std::cerr, result.warnings);
  }
  std::cout << "Kernel    " << printable(std::get<VectorStatement>(request.kernel).text) << "\n"
            << std::format("Cores     {} of {} busy; {} utilization\n", result.shares.busy, request.cores,
                           percent(result.shares.utilization));
  if (result.permute) std::cout << "Permute   the accesses order the low axes differently\n";
  std::cout << "\n" << axis_table(result) << "\n";
  for (std::size_t at = 0; at < result.steps.size(); ++at) {
    const AxisStep& step = result.steps[at];
    std::cout << std::format("{:3}. {}\n", at + 1, printable(step.message.text));
    if (at == 0 || result.steps[at - 1].principle != step.principle)
      std::cout << "     Principle: " << principle_message(step.principle).text << "\n";
  }
  print_notes(std::cout, result.warnings);
}

}  // namespace loopnest::inline cli

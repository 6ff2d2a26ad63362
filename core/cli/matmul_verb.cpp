// The verbs that take a chip: matmul and chip.
#include <filesystem>
#include <iostream>

#include "api/chip_codec.hpp"
#include "api/matmul_codec.hpp"
#include "api/run.hpp"
#include "cli/figures.hpp"
#include "cli/matmul_report.hpp"
#include "cli/network_report.hpp"
#include "cli/progress.hpp"
#include "cli/table.hpp"
#include "cli/verbs.hpp"
#include "model/names.hpp"
#include "npu/chip_fields.hpp"
#include "npu/matmul_jobs.hpp"

namespace loopnest {
namespace {

// A built-in chip, or a file that holds a chip, a request or a saved state.
Chip chip_of(const Flags& flags) {
  if (!flags.chip) return chip_preset();
  const std::string& name = *flags.chip;
  std::error_code ignored;
  if (name != "-" && name.find_first_of("./") == std::string::npos && !std::filesystem::is_regular_file(name, ignored))
    return chip_preset(name);
  const Json document = parse_json(read_text(name));
  const Field request = request_in(Field(document));
  if (const auto chip = request.find("chip")) return decode_chip(*chip);
  return request.find("task") ? chip_preset() : decode_chip(request);
}

MatmulTypes types_of(const Flags& flags) {
  if (!flags.dtypes) return {};
  const std::string text = ascii_punctuation(*flags.dtypes);
  const std::vector<std::string_view> names = split(text, ',');
  if (names.size() != 1 && names.size() != 3) {
    fail("dtypes_needed", "--dtypes takes one type, or those of A, B and C, as in bf16,fp4,bf16; \"{text}\" is neither",
         {{"text", excerpt(text)}});
  }
  const auto type = [&](std::size_t at) { return dtype_named(names[at % names.size()], "--dtypes"); };
  return {type(0), type(1), type(2)};
}

std::optional<MatmulPlan> plan_of(const Flags& flags) {
  if (!flags.plan) return std::nullopt;
  const std::vector<std::string> sides = factors(*flags.plan);
  if (sides.size() != 3) {
    fail("plan_needs_sizes", "--plan takes TMxTNxTK, such as 256x256x64, and \"{text}\" is not that",
         {{"text", excerpt(*flags.plan)}});
  }
  return MatmulPlan{size_of(sides[0], "--plan"), size_of(sides[1], "--plan"), size_of(sides[2], "--plan"),
                    size_of(flags.split_k.value_or("1"), "--split-k")};
}

// Notes follow a table, and keep out of the way of what a program will read.
void answer(const auto& request, const Flags& flags, const std::vector<Message>& notes, auto work) {
  if (flags.print_request) {
    print_json(encode(request));
    return print_notes(std::cerr, notes);
  }
  const auto result = work(request);
  if (flags.json) {
    print_json(encode(result, request));
    return print_notes(std::cerr, notes);
  }
  if (flags.csv) {
    std::cout << result_csv(result, request);
  } else {
    print_result(std::cout, result, request);
  }
  std::ostream& out = flags.csv ? std::cerr : std::cout;
  print_notes(out, notes);
  if constexpr (requires { result.notes; }) print_notes(out, result.notes);
}

}  // namespace

void matmul_verb(const Flags& flags) {
  if (!flags.sources.empty()) {
    const OpenedNetwork opened = network_of(flags);
    const MatmulNetworkRequest request{chip_of(flags), types_of(flags), opened.network};
    if (!flags.json && !flags.csv && !flags.print_request) std::cout << "Network   " << printable(opened.title) << "\n";
    return answer(request, flags, opened.warnings, [](const auto& asked) { return solve<MatmulNetworkJob>(asked); });
  }
  const MatmulRequest request{chip_of(flags), types_of(flags), workload_of(flags), plan_of(flags)};
  if (!flags.against_m) return answer(request, flags, {}, plan_matmul);
  const Json json = encode(MatmulSweepRequest{request, list_of(flags.m, "--m", size_of)});  // for the decoder's checks
  const bool for_people = !flags.json && !flags.print_request;
  const MatmulRequest unplanned{request.chip, request.types, request.workload};
  answer(decode_matmul_sweep_request(Field(json)), flags,
         for_people ? plan_matmul(unplanned).notes : std::vector<Message>{},
         [](const auto& asked) { return solve<MatmulSweepJob>(asked); });
}

void chip_verb(const Flags& flags) {
  const Chip chip = chip_of(flags);
  if (flags.json) {
    std::cout << chip_file_text(chip);
    return;
  }
  Table fields{{{"Field", Align::left}, {"Value"}, {"Standing", Align::left}}};
  for (const ChipField& field : chip_fields()) {
    fields.rows.push_back(
        {field.name(), chip_value_text(field.value(chip), field.unit), field.assumed(chip) ? "assumed" : ""});
  }
  Table derived{{{"Derived", Align::left}, {"Value"}}};
  for (const auto& [name, unit, value] : derived_figures(chip))
    derived.rows.push_back({std::string(name), chip_value_text(value, unit)});
  std::cout << chip_text(chip) << "\n\n" << fields << "\n" << derived;
}

}  // namespace loopnest

// The verbs that take a chip: matmul and chip.

#include "api/codec/chip.hpp"
#include "api/codec/npu.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tables/report.hpp"
#include "cli/verbs.hpp"
#include "npu/chip_fields.hpp"
#include "npu/matmul_jobs.hpp"

namespace loopnest::inline cli {
namespace {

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

// The ridge counts elements of bf16, where a roofline counts bytes.
std::string figure_note(ChipUnit unit, double value) {
  if (unit == ChipUnit::elements_per_second) return "elements of fp32";
  if (unit != ChipUnit::flop_per_element) return "";
  return "FLOP an element of bf16, or " + chip_value_text(value / dtype_bytes(Dtype::bf16), unit) + " FLOP a byte";
}

}  // namespace

void matmul_verb(const Flags& flags) {
  if (!flags.sources.empty()) {
    const OpenedNetwork opened = network_of(flags);
    const MatmulNetworkRequest request{chip_of(flags), types_of(flags), opened.network};
    return answer(flags, request, "Network   " + printable(opened.title) + "\n", opened.warnings,
                  [](const auto& asked) { return solve<MatmulNetworkJob>(asked); });
  }
  const MatmulRequest request{chip_of(flags), types_of(flags), workload_of(flags), plan_of(flags)};
  if (!flags.against_m && !flags.m) return answer(flags, request, "", {}, plan_matmul);
  const Json json = encode(MatmulSweepRequest{request, list_of(flags.m, "--m")});  // for the decoder's checks
  const bool for_people = !flags.json && !flags.print_request;
  const MatmulRequest unplanned{request.chip, request.types, request.workload};
  answer(flags, decode_matmul_sweep_request(Field(json)), "",
         for_people ? plan_matmul(unplanned).notes : std::vector<Message>{},
         [](const auto& asked) { return solve<MatmulSweepJob>(asked); });
}

void chip_verb(const Flags& flags) {
  const Chip chip = chip_of(flags);
  if (flags.json) {
    std::cout << chip_file_text(chip);
    return;
  }
  if (flags.csv) return print_csv(chip_data(chip));
  Table fields{{left("Field"), "Value", left("Standing")}};
  for (const ChipField& field : chip_fields()) {
    fields.rows.push_back(
        {field.name(), chip_value_text(field.value(chip), field.unit), field.assumed(chip) ? "assumed" : ""});
  }
  Table derived{{left("Derived"), "Value", left("")}};
  for (const auto& [name, unit, value] : derived_figures(chip))
    derived.rows.push_back({std::string(name), chip_value_text(value, unit), figure_note(unit, value)});
  std::cout << chip_text(chip) << "\n\n" << fields << "\n" << derived;
}

}  // namespace loopnest::inline cli

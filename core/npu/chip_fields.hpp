// A chip's figures as tables, so that its file, its editor and its report are each one loop.
#pragma once

#include <optional>
#include <variant>

#include "npu/chip.hpp"

namespace loopnest::inline npu {

enum class ChipUnit : std::uint8_t {
  count,
  factor,
  bytes,
  bytes_per_second,
  tflops,
  ghz,
  ns,
  flops,
  elements_per_second,
  flop_per_element
};

enum class ChipGroup : std::uint8_t { cores, buffers, memory, moves, cube_factors, vector_factors };
inline constexpr std::array<std::string_view, 6> chip_group_names{"cores", "buffers",      "memory",
                                                                  "moves", "cube_factors", "vector_factors"};

struct ChipField {
  std::string_view key;  // in the file; for a factor, that of the object with one for each type
  ChipGroup group = ChipGroup::cores;
  ChipUnit unit = ChipUnit::count;
  double min = 0;
  double max = 0;
  std::variant<Count Chip::*, double Chip::*, DtypeFactors Chip::*> member;
  std::optional<Dtype> dtype;  // of a factor

  // "l1_bytes" or "cube_dtype_factor.fp8"
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool whole() const { return member.index() == 0; }
  [[nodiscard]] bool assumed(const Chip& chip) const;
  [[nodiscard]] double value(const Chip& chip) const;
  // Both throw Error, at the path "chip.NAME", for a value out of range or not whole where it must be.
  void check(double value) const;
  void set(Chip& chip, double value) const;
};

// Every number of a chip, by group.
const std::vector<ChipField>& chip_fields();

struct ChipFigure {
  std::string_view name;
  ChipUnit unit = ChipUnit::count;
  double value = 0;
};

// q16, bw_gm_per_core, bw_l2_per_core, ridge, aiv_elem_rate, min_core_num and l0c_elems. The ridge is that of bf16,
// and the vector rate that of fp32.
std::vector<ChipFigure> derived_figures(const Chip& chip);

// "512 KB", "1.6 TB/s", "15.1875 TFLOP/s". A rate of elements is "13.5168 T/s", and FLOP an element a bare number.
std::string chip_value_text(double value, ChipUnit unit);

}  // namespace loopnest::inline npu

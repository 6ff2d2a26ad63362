#include "npu/chip_fields.hpp"

#include <cmath>

#include "base/message.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"

namespace loopnest::inline npu {
namespace {

std::vector<ChipField> list_fields() {
  using enum ChipGroup;
  using enum ChipUnit;
  constexpr double gigabyte = 1 << 30;
  std::vector<ChipField> fields{
      {"aic_num", cores, count, 1, 4096, &Chip::aic_num},
      {"aiv_num", cores, count, 1, 65536, &Chip::aiv_num},
      {"cube_peak_tflops", cores, tflops, 0.001, 1e6, &Chip::cube_peak_tflops},
      {"aiv_freq_ghz", cores, ghz, 0.001, 100, &Chip::aiv_freq_ghz},
      {"aiv_fp32_per_cycle", cores, count, 1, 65536, &Chip::aiv_fp32_per_cycle},
      {"fractal", cores, count, 1, 1024, &Chip::fractal},
      {"l1_bytes", buffers, bytes, 1, gigabyte, &Chip::l1_bytes},
      {"l0a_bytes", buffers, bytes, 1, gigabyte, &Chip::l0a_bytes},
      {"l0b_bytes", buffers, bytes, 1, gigabyte, &Chip::l0b_bytes},
      {"l0c_bytes", buffers, bytes, 1, gigabyte, &Chip::l0c_bytes},
      {"l2_bytes", memory, bytes, 2, 1024 * gigabyte, &Chip::l2_bytes},
      // A bandwidth written in GB/s or TB/s by mistake falls below the range.
      {"bw_l2", memory, bytes_per_second, 1e6, 1e18, &Chip::bw_l2},
      {"bw_gm", memory, bytes_per_second, 1e6, 1e18, &Chip::bw_gm},
      {"dvalue_recommend", moves, bytes, 1, gigabyte, &Chip::dvalue_recommend},
      {"dvalue_min", moves, bytes, 1, gigabyte, &Chip::dvalue_min},
      {"dvalue_hw_min", moves, bytes, 1, gigabyte, &Chip::dvalue_hw_min},
      {"min_tile_size", moves, bytes, 1, gigabyte, &Chip::min_tile_size},
      {"min_datamount_per_core", moves, bytes, 1, gigabyte, &Chip::min_datamount_per_core},
      {"min_core_num_ratio", moves, factor, 0, 1, &Chip::min_core_num_ratio},
      {"t_cmd_ns", moves, ns, 0, 1e9, &Chip::t_cmd_ns},
  };
  for (const Dtype dtype : all_dtypes)
    fields.push_back({"cube_dtype_factor", cube_factors, factor, 0.001, 1000, &Chip::cube_dtype_factor, dtype});
  for (const Dtype dtype : all_dtypes)
    fields.push_back({"aiv_dtype_factor", vector_factors, factor, 0.001, 1000, &Chip::aiv_dtype_factor, dtype});
  return fields;
}

std::string figure_text(double value) { return short_decimal(value, 4); }

std::string with_prefix(double value, std::string_view unit) {
  constexpr std::array<std::string_view, 7> prefixes{"", "k", "M", "G", "T", "P", "E"};
  std::size_t prefix = 0;
  for (; value >= 1000 && prefix + 1 < prefixes.size(); ++prefix) value /= 1000;
  return figure_text(value).append(" ").append(prefixes[prefix]).append(unit);
}

}  // namespace

std::string ChipField::name() const {
  return dtype ? std::string(key).append(".").append(dtype_name(*dtype)) : std::string(key);
}

bool ChipField::assumed(const Chip& chip) const { return contains(chip.assumed, name()); }

double ChipField::value(const Chip& chip) const {
  if (dtype) return (chip.*std::get<2>(member))[dtype_index(*dtype)];
  return whole() ? real(chip.*std::get<0>(member)) : chip.*std::get<1>(member);
}

void ChipField::check(double value) const {
  if (std::isnan(value) || value < min || value > max) {
    fail("chip_field_out_of_range", "{field} is {value}; it must be between {min} and {max}",
         {{"field", name()},
          {"value", chip_value_text(value, unit)},
          {"min", chip_value_text(min, unit)},
          {"max", chip_value_text(max, unit)}},
         "chip." + name());
  }
  if (whole() && value != std::floor(value)) {
    fail("chip_field_not_whole", "{field} is {value}; it must be a whole number", {{"field", name()}, {"value", value}},
         "chip." + name());
  }
}

void ChipField::set(Chip& chip, double value) const {
  check(value);
  if (dtype) {
    (chip.*std::get<2>(member))[dtype_index(*dtype)] = value;
  } else if (whole()) {
    chip.*std::get<0>(member) = static_cast<Count>(value);
  } else {
    chip.*std::get<1>(member) = value;
  }
}

const std::vector<ChipField>& chip_fields() {
  static const std::vector<ChipField> fields = list_fields();
  return fields;
}

std::vector<ChipFigure> derived_figures(const Chip& chip) {
  return {{"q16", ChipUnit::flops, chip.q16()},
          {"bw_gm_per_core", ChipUnit::bytes_per_second, chip.bw_gm_per_core()},
          {"bw_l2_per_core", ChipUnit::bytes_per_second, chip.bw_l2_per_core()},
          {"ridge", ChipUnit::flop_per_element, chip.ridge(Dtype::bf16)},
          {"aiv_elem_rate", ChipUnit::elements_per_second, chip.aiv_elem_rate(Dtype::fp32)},
          {"min_core_num", ChipUnit::count, real(chip.min_core_num())},
          {"l0c_elems", ChipUnit::count, real(chip.l0c_elems())}};
}

std::string chip_value_text(double value, ChipUnit unit) {
  if (!(std::abs(value) < 1e21)) return scientific(value);
  const bool whole = value == std::floor(value) && value >= 0 && value <= real(max_bytes);
  switch (unit) {
    case ChipUnit::bytes:
      return whole ? bytes_text(static_cast<Count>(value)) : figure_text(value) + " B";
    case ChipUnit::bytes_per_second:
      return with_prefix(value, "B/s");
    case ChipUnit::flops:
      return with_prefix(value, "FLOP/s");
    case ChipUnit::elements_per_second:
      return with_prefix(value, "/s");
    case ChipUnit::tflops:
      return figure_text(value) + " TFLOP/s";
    case ChipUnit::ghz:
      return figure_text(value) + " GHz";
    case ChipUnit::ns:
      return figure_text(value) + " ns";
    default:
      return whole ? grouped(static_cast<Count>(value)) : figure_text(value);
  }
}

}  // namespace loopnest::inline npu

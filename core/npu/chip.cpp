#include "npu/chip.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "base/names.hpp"
#include "npu/chip_fields.hpp"

namespace loopnest::inline npu {
namespace {

void require_bytes(const std::string& field, Count value, Count least, const std::string& other) {
  if (value >= least) return;
  fail("chip_fields_conflict",
       "{field} is {value:bytes}, but {other} calls for at least {min:bytes}; change one of the two",
       {{"field", field}, {"value", value}, {"other", other}, {"min", least}}, "chip." + field);
}

}  // namespace

double Chip::q16() const { return cube_peak_tflops * 1e12 / real(aic_num); }

double Chip::q_cube(Dtype a, Dtype b) const {
  return q16() * std::min(cube_dtype_factor[dtype_index(a)], cube_dtype_factor[dtype_index(b)]);
}

double Chip::aiv_elem_rate(Dtype dtype) const {
  return real(aiv_num * aiv_fp32_per_cycle) * aiv_freq_ghz * 1e9 * aiv_dtype_factor[dtype_index(dtype)];
}

double Chip::bw_gm_per_core() const { return bw_gm / real(aic_num); }
double Chip::bw_l2_per_core() const { return bw_l2 / real(aic_num); }

double Chip::ridge(Dtype dtype) const { return q_cube(dtype, dtype) * dtype_bytes(dtype) / bw_gm_per_core(); }

Count Chip::min_core_num() const { return static_cast<Count>(std::nearbyint(min_core_num_ratio * real(aic_num))); }

Count Chip::l0c_elems() const { return l0c_bytes / accumulator_bytes; }
double Chip::t_cmd_seconds() const { return t_cmd_ns * 1e-9; }

void validate(const Chip& chip) {
  if (trimmed(chip.name).empty() || chip.name.size() > max_name_bytes) {
    fail("chip_name", "A chip needs a name of 1 to {max} bytes", {{"max", Count{max_name_bytes}}}, "chip.name");
  }
  for (const ChipField& field : chip_fields()) field.check(field.value(chip));
  require_bytes("l0c_bytes", chip.l0c_bytes, accumulator_bytes * chip.fractal * chip.fractal, "fractal");
  require_bytes("dvalue_recommend", chip.dvalue_recommend, chip.dvalue_min, "dvalue_min");
}

}  // namespace loopnest::inline npu

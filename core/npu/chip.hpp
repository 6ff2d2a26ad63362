// An NPU with cube cores for matrices and vector cores, under the names of its file. The files in chips/ are built in;
// api/codec/chip.hpp reads them.
#pragma once

#include <string>
#include <vector>

#include "base/count.hpp"
#include "npu/dtype.hpp"

namespace loopnest::inline npu {

inline constexpr Count accumulator_bytes = 4;  // partial sums are fp32 or int32

using DtypeFactors = std::array<double, all_dtypes.size()>;  // by dtype_index()

struct Chip {
  std::string name;

  Count aic_num = 1;            // cube cores
  Count aiv_num = 1;            // vector cores
  double cube_peak_tflops = 1;  // of all cube cores, where the factor is 1; a MAC is 2 FLOP
  double aiv_freq_ghz = 1;
  Count aiv_fp32_per_cycle = 1;  // of one vector core
  Count fractal = 1;             // the side of the cube's smallest block

  // Of each cube core.
  Count l1_bytes = 1;
  Count l0a_bytes = 1;
  Count l0b_bytes = 1;
  Count l0c_bytes = 1;

  // Of the whole chip, in bytes and bytes a second.
  Count l2_bytes = 1;
  double bw_l2 = 1;  // for reads, and again for writes
  double bw_gm = 1;  // for both together

  // What makes a move efficient, in bytes. A dValue is the length of one contiguous row.
  Count dvalue_recommend = 1;
  Count dvalue_min = 1;
  Count dvalue_hw_min = 1;
  Count min_tile_size = 1;
  Count min_datamount_per_core = 1;
  double min_core_num_ratio = 1;
  double t_cmd_ns = 0;  // the fixed cost of a move

  DtypeFactors cube_dtype_factor{};
  DtypeFactors aiv_dtype_factor{};

  std::vector<std::string> assumed;  // the fields that are guesses, named as in chip_fields.hpp

  // FLOP/s of one cube core: where the factor is 1, and for two operands, of which the slower counts.
  [[nodiscard]] double q16() const;
  [[nodiscard]] double q_cube(Dtype a, Dtype b) const;
  // Elements a second, of all vector cores.
  [[nodiscard]] double aiv_elem_rate(Dtype dtype) const;
  // One cube core's share, in bytes a second.
  [[nodiscard]] double bw_gm_per_core() const;
  [[nodiscard]] double bw_l2_per_core() const;
  // The FLOP for each element from GM at which the cube and GM take equally long.
  [[nodiscard]] double ridge(Dtype dtype) const;
  // Fewer cores cannot use the bandwidth well.
  [[nodiscard]] Count min_core_num() const;
  [[nodiscard]] Count l0c_elems() const;
  [[nodiscard]] double t_cmd_seconds() const;

  bool operator==(const Chip&) const = default;
};

// Throws Error, at the path "chip.FIELD", for a figure that no chip could have.
void validate(const Chip& chip);

}  // namespace loopnest::inline npu

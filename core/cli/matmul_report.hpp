// Results about matrix products on a chip, as tables for a terminal.
#pragma once

#include <ostream>
#include <string>

#include "npu/matmul_request.hpp"

namespace loopnest::inline cli {

// "Ascend 950PR: 32 cube cores, 486 TFLOP/s, GM 1.6 TB/s"
std::string chip_text(const Chip& chip);

void print_result(std::ostream& out, const MatmulResult& result, const MatmulRequest& request);
void print_result(std::ostream& out, const MatmulSweepResult& result, const MatmulSweepRequest& request);
void print_result(std::ostream& out, const MatmulNetworkResult& result, const MatmulNetworkRequest& request);

}  // namespace loopnest::inline cli

// The numbers of an NPU: its figures, its plans for matrix products, and the axes of its vector kernels.
#pragma once

#include "npu/matmul_request.hpp"
#include "npu/vector/axes.hpp"
#include "report/data_table.hpp"

namespace loopnest::inline report {

DataTable chip_data(const Chip& chip);

// The request's plan, if it has one, and then the best.
DataTable result_data(const MatmulResult& result, const MatmulRequest& request);
DataTable result_data(const MatmulSweepResult& result, const MatmulSweepRequest& request);
DataTable result_data(const MatmulNetworkResult& result, const MatmulNetworkRequest& request);

DataTable buffers_data(const PlanScore& score);
// The roof of each type, and then where the plan lies under its own.
DataTable roofline_data(const MatmulResult& result, const MatmulRequest& request);

DataTable axes_data(const VectorKernel& kernel, const AxisChoice& choice);

}  // namespace loopnest::inline report

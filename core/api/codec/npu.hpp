// The codecs of the tasks "matmul", "matmul_sweep", "matmul_network" and "axes". Reading a result that is an error
// throws it.
#pragma once

#include <string_view>

#include "api/codec.hpp"
#include "document/field.hpp"
#include "npu/matmul_request.hpp"
#include "npu/vector/axes.hpp"

namespace loopnest::inline api {

Json encode(Dtype dtype);
void decode(const Field& field, Dtype& dtype);

// {"A": "bf16", "B": "fp4", "C": "bf16"}, or one type for all.
Json encode(const MatmulTypes& types);
void decode(const Field& field, MatmulTypes& types);

Json encode(const MatmulRequest& request);
MatmulRequest decode_matmul_request(const Field& field);
Json encode(const MatmulResult& result, const MatmulRequest& request);
MatmulResult read_result(std::string_view json, const MatmulRequest& request);

Json encode(const MatmulSweepRequest& request);
MatmulSweepRequest decode_matmul_sweep_request(const Field& field);
Json encode(const MatmulSweepResult& result, const MatmulSweepRequest& request);
MatmulSweepResult read_result(std::string_view json, const MatmulSweepRequest& request);

Json encode(const MatmulNetworkRequest& request);
MatmulNetworkRequest decode_matmul_network_request(const Field& field);
Json encode(const MatmulNetworkResult& result, const MatmulNetworkRequest& request);
MatmulNetworkResult read_result(std::string_view json, const MatmulNetworkRequest& request);

Json encode(const AxesRequest& request);
AxesRequest decode_axes_request(const Field& field);

Json encode(const AxesResult& result);
// It chooses the axes again.
AxesResult read_result(std::string_view json, const AxesRequest& request);

}  // namespace loopnest::inline api

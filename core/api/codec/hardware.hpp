// The codecs of the tasks "sweep", "tune" and "traffic". Reading a result that is an error throws that Error.
#pragma once

#include <string_view>

#include "api/codec/network.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline api {

// {"RF.bytes": [16, 32], "GB.shape": ["8x32", "16x16"]}
Json encode(const std::vector<SweepAxis>& vary);
std::vector<SweepAxis> decode_vary(const Field& field);
inline void decode(const Field& field, std::vector<SweepAxis>& vary) { vary = decode_vary(field); }

Json encode(const SweepRequest& request);
SweepRequest decode_sweep_request(const Field& field);
Json encode(const SweepResult& result, const SweepRequest& request);
SweepResult read_result(std::string_view json, const SweepRequest& request);

Json encode(const TuneRequest& request);
TuneRequest decode_tune_request(const Field& field);
Json encode(const TuneResult& result, const TuneRequest& request);
TuneResult read_result(std::string_view json, const TuneRequest& request);

Json encode(const TrafficRequest& request);
TrafficRequest decode_traffic_request(const Field& field);
Json encode(const TrafficResult& result, const TrafficRequest& request);
TrafficResult read_result(std::string_view json, const TrafficRequest& request);

}  // namespace loopnest::inline api

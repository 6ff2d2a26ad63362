// The codecs of a network, and of the task "network".
#pragma once

#include <string>
#include <string_view>

#include "api/codec.hpp"
#include "study/network.hpp"

namespace loopnest::inline api {

// [{name, workload, count}]
Json encode(const std::vector<Layer>& layers);
std::vector<Layer> decode_layers(const Field& field);

// Adds `network` to a request if it is a built-in one, and otherwise `layers`.
void add_network(Json& request, const Network& network);
Network decode_network(const Field& request);

// The fields `arch`, `dataflow` and `search`, which every request about a network has.
void add_setting(Json& request, const Arch& arch, const std::string& dataflow, const SearchOptions& options);
void decode_setting(const Field& request, Arch& arch, std::string& dataflow, SearchOptions& options);

// Adds the total's fields to an object.
Json encode(const Total& total, const Arch& arch, Json into = Json::object());
Total decode_total(const Field& field, const Arch& arch);

Json encode(const NetworkRequest& request);
NetworkRequest decode_network_request(const Field& field);

Json encode(const NetworkResult& result, const NetworkRequest& request);
// The text of that, written a layer at a time, since a tree takes ten times the memory of its text.
std::string result_text(const NetworkResult& result, const NetworkRequest& request);
// Throws the result's error, if it is one.
NetworkResult read_result(std::string_view json, const NetworkRequest& request);

}  // namespace loopnest::inline api

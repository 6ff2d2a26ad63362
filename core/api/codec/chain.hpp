// The codecs of the tasks "chain" and "chain_traffic". Reading a result that is an error throws it.
#pragma once

#include <string_view>

#include "api/codec.hpp"
#include "study/fusion/chain_job.hpp"
#include "study/fusion/chain_traffic.hpp"

namespace loopnest::inline api {

// An example's name, or {statements, dims}.
Json encode(const ChainRecipe& recipe);
void decode(const Field& field, ChainRecipe& recipe);

// A group by the names of its dimensions and tensors.
struct NamedGroup {
  Count steps = 1;
  std::vector<std::pair<std::string, Count>> shared;  // outer to inner
  std::vector<std::string> resident;
};

// [["M", 32], ["N", 8]]
struct AsLoops {};
Json encode(const std::vector<std::pair<std::string, Count>>& loops, AsLoops form);
void decode(const Field& field, std::vector<std::pair<std::string, Count>>& loops, AsLoops form);

void list_fields(NamedGroup& group, auto& field) {
  field("steps", group.steps, {.required = true, .range = {1, max_steps}});
  field("shared", group.shared, {}, AsLoops{});
  field("resident", group.resident, {.most = max_steps * max_tensors});
}

Json encode(const std::vector<OwnGroup>& groups, const ChainRecipe& recipe, const Arch& arch);
void decode(const Field& field, std::vector<OwnGroup>& groups, const ChainRecipe& recipe, const Arch& arch);

// An evaluation, after `slice` and `slices`.
Json encode(const PlanStep& step, const Arch& arch);

Json encode(const ChainRequest& request);
ChainRequest decode_chain_request(const Field& field);

Json encode(const ChainResult& result, const ChainRequest& request);
ChainResult read_result(std::string_view json, const ChainRequest& request);

Json encode(const ChainTrafficRequest& request);
ChainTrafficRequest decode_chain_traffic_request(const Field& field);

Json encode(const ChainTrafficResult& result, const ChainTrafficRequest& request);
ChainTrafficResult read_result(std::string_view json, const ChainTrafficRequest& request);

}  // namespace loopnest::inline api

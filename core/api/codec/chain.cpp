#include "api/codec/request_fields.hpp"
#include "base/names.hpp"
#include "study/fusion/examples.hpp"

namespace loopnest::inline api {
namespace {

NamedGroup named(const Fusion& fusion, const Chain& part) {
  return {
      std::ssize(part.steps),
      mapped(fusion.shared, [&](const Loop& loop) { return std::pair(part.steps[0].dims[loop.dim].name, loop.bound); }),
      mapped(fusion.resident, [&](const StepTensor& place) { return part.name_of(place); })};
}

Fusion fusion_of(const NamedGroup& group, const Chain& part, const Arch& arch) {
  Fusion fusion;
  for (const auto& [name, bound] : group.shared)
    fusion.shared.push_back({part.steps[0].dim_named(name, "shared"), bound});
  std::vector<std::string> known;
  for (const StepTensor& place : part.steps.size() > 1 ? part.outer_tensors() : std::vector<StepTensor>{}) {
    known.push_back(part.name_of(place));
    if (contains(group.resident, known.back())) fusion.resident.push_back(place);
  }
  for (const std::string& name : group.resident) {
    if (contains(known, name)) continue;
    fail("resident_unknown",
         "\"{tensor}\" cannot be resident; only a fused group's tensors can, other than its intermediates",
         {{"tensor", excerpt(name)}}, "resident");
  }
  check_fusable(arch);
  validate(fusion, part, arch);
  return fusion;
}

std::vector<OwnGroup> read_groups(const Field& field, const Chain& chain, const Arch& arch) {
  const std::vector<Field> items = field.items(max_steps);
  const std::vector<NamedGroup> groups = mapped(items, [](const Field& item) { return read_fields<NamedGroup>(item); });
  const Count covered = sum_of(groups, &NamedGroup::steps);
  if (!groups.empty() && covered != std::ssize(chain.steps)) {
    fail("groups_not_covering", "The groups have {covered} steps and the chain {steps}; make them add up",
         {{"covered", covered}, {"steps", std::ssize(chain.steps)}}, field.path());
  }
  std::vector<OwnGroup> own;
  for (std::size_t index = 0, first = 0; index < groups.size(); first += own[index++].steps) {
    const auto steps = static_cast<std::size_t>(groups[index].steps);
    own.push_back(
        {steps, within(items[index], [&] { return fusion_of(groups[index], chain.part(first, steps), arch); })});
  }
  return own;
}

Json write_groups(const std::vector<OwnGroup>& groups, const Chain& chain) {
  Json list = Json::array();
  std::size_t first = 0;
  for (const auto& [steps, fusion] : groups)
    list.push(write_fields(named(fusion, chain.part(std::exchange(first, first + steps), steps))));
  return list;
}

Json encode_chain_plan(const std::optional<Plan>& plan, const Chain& chain, const Arch& arch) {
  if (!plan) return {};
  Json json = Json::object().set("energy_pj", plan->energy_pj).set("cycles", encode_count(plan->cycles));
  json.set("dram_words", encode_count(plan->dram_words));
  if (arch.clock_mhz) json.set("seconds", plan->cycles / (*arch.clock_mhz * 1e6));
  if (plan->groups.size() == 1) {
    const NamedGroup group = named(plan->groups[0].fusion, chain);
    json.set("shared", encode(group.shared, AsLoops{})).set("resident", Json::array(group.resident));
  }
  const auto own = [](const Group& group) { return OwnGroup{group.mappings.size(), group.fusion}; };
  return std::move(json)
      .set("groups", write_groups(mapped(plan->groups, own), chain))
      .set("steps", Json::array(plan->steps, [&](const PlanStep& step) { return encode(step, arch); }));
}

std::optional<Plan> read_chain_plan(const std::optional<Field>& field, const Chain& chain, const Arch& arch) {
  if (!field) return std::nullopt;
  const std::vector<Field> steps = (*field)["steps"].items(max_steps);
  std::vector<Group> groups;
  std::size_t step = 0;
  for (const auto& [count, fusion] : read_groups((*field)["groups"], chain, arch)) {
    Group& group = groups.emplace_back(fusion);
    for (const std::size_t end = step + count; step < end; ++step) {
      group.mappings.push_back(decode_mapping(steps.at(step)["mapping"], chain.steps[step], arch));
    }
  }
  return evaluate(chain, arch, std::move(groups));
}

}  // namespace

Json encode(const PlanStep& step, const Arch& arch) {
  Json sizes = encode(step.slice.dims, WorkloadKind::einsum);
  return encode(step.evaluation, step.slice, arch,
                Json::object().set("slice", std::move(sizes)).set("slices", slice_count(step.slice.slicing)));
}

Json encode(const ChainRecipe& recipe) {
  const ChainExample* const example = item_with(chain_examples(), recipe, &ChainExample::recipe);
  return example == nullptr ? write_fields(recipe) : Json(example->name);
}

void decode(const Field& field, ChainRecipe& recipe) {
  recipe = field.is_text() ? chain_example(field.text()).recipe : read_fields<ChainRecipe>(field);
}

Json encode(const std::vector<Dimension>& sizes, OfChain /*form*/) { return encode(sizes, WorkloadKind::einsum); }

void decode(const Field& field, std::vector<Dimension>& sizes, OfChain /*form*/) {
  for (const auto& [name, size] : field.members(max_steps * max_dims))
    sizes.push_back({upper(name), size.whole(1, max_size)});
}

Json encode(const std::vector<std::pair<std::string, Count>>& loops, AsLoops /*form*/) {
  return Json::array(loops, [](const auto& loop) { return Json::array().push(loop.first).push(loop.second); });
}

void decode(const Field& field, std::vector<std::pair<std::string, Count>>& loops, AsLoops /*form*/) {
  for (const Field& item : field.items(max_dims)) {
    const std::vector<Field> parts = loop_parts(item);
    loops.emplace_back(parts[0].text(), parts[1].whole(1, max_size));
  }
}

Json encode(const std::vector<OwnGroup>& groups, const ChainRecipe& recipe, const Arch& /*arch*/) {
  return write_groups(groups, make_chain(recipe));
}

void decode(const Field& field, std::vector<OwnGroup>& groups, const ChainRecipe& recipe, const Arch& arch) {
  groups = read_groups(field, make_chain(recipe), arch);
}

Json encode(const ChainRequest& request) { return encode_request("chain", request); }
ChainRequest decode_chain_request(const Field& field) { return decode_request<ChainRequest>(field); }

Json encode(const ChainResult& result, const ChainRequest& request) {
  const Chain chain = request.chain();
  const Arch& arch = request.arch;
  Json json =
      versioned().set("optimal", result.optimal).set("compulsory_words", encode_count(compulsory_words(chain, arch)));
  json.set("unfused", encode_chain_plan(result.unfused, chain, arch))
      .set("fused", encode_chain_plan(result.fused, chain, arch))
      .set("best", encode_chain_plan(result.best, chain, arch));
  if (request.own.empty()) return json;
  json.set("own", encode_chain_plan(result.own, chain, arch));
  if (result.own_problem) json.set("own_problem", encode(*result.own_problem));
  if (!result.own || !result.best) return json;
  const Objective objective = request.options.objective;
  json.set("own_ratio", own_ratio(*result.own, *result.best, objective));
  return std::move(json).set("own_cause", encode(largest_cause(*result.own, *result.best, arch, objective)));
}

ChainResult read_result(std::string_view json, const ChainRequest& request) {
  const Json reply = parse_result(json);
  const Field field = Field(reply).as_result();
  const Chain chain = request.chain();
  const auto plan = [&](std::string_view key) { return read_chain_plan(field.find(key), chain, request.arch); };
  ChainResult result{plan("unfused"), plan("fused"), plan("best"), plan("own"), {}, field["optimal"].flag()};
  if (const auto problem = field.find("own_problem")) result.own_problem = decode_message(*problem);
  return result;
}

void list_fields(ChainTrafficPoint& point, auto& field) {
  field("size", point.size);
  field("error", point.error);
  if (point.error) return;
  field("compulsory_words", point.compulsory, {.whole = true});
  field("unfused_words", point.unfused, {.whole = true});
  field("fused_words", point.fused, {.or_null = true, .whole = true});
  field("best_words", point.best, {.whole = true});
  field("optimal", point.optimal);
}

void list_fields(ChainTrafficResult& result, auto& field) { field("points", result.points); }

Json encode(const ChainTrafficRequest& request) { return encode_request("chain_traffic", request); }
ChainTrafficRequest decode_chain_traffic_request(const Field& field) {
  return decode_request<ChainTrafficRequest>(field);
}

Json encode(const ChainTrafficResult& result, const ChainTrafficRequest& /*request*/) {
  return add_fields(versioned(), result);
}

ChainTrafficResult read_result(std::string_view json, const ChainTrafficRequest& /*request*/) {
  return read_listed_result<ChainTrafficResult>(json);
}

}  // namespace loopnest::inline api

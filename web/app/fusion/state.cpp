#include "app/fusion/state.hpp"

#include "api/codec/chain.hpp"
#include "app/explore/edits.hpp"
#include "app/explore/locks.hpp"
#include "app/pages.hpp"
#include "document/field_lists.hpp"

namespace loopnest::inline app {
namespace {

// The hand choice that a request stands for.
Hand hand_of(const ChainRequest& request) {
  return request.own.empty() ? Hand{} : Hand{true, hand_groups(request.own, make_chain(request.recipe))};
}

void take_chain(State& state, const ChainRequest& request) {
  state.fusion = {request.recipe, request.elements, request.dataflow, request.options.constraints, state.fusion.hand};
}

void decode_chain_question(const Field& field, State& state) {
  const ChainRequest request = decode_chain_request(field);
  if (request.arch != state.request.arch) set_arch(state, request.arch);
  set_shared_options(state.request, request.options);
  take_chain(state, request);
  // The choice as it was entered stays for as long as the request follows from it.
  if (chain_request(state).own == request.own) return;
  if (request.own.empty()) state.fusion.hand.shown = false;
  if (!request.own.empty()) state.fusion.hand = hand_of(request);
}

NameList chain_parts(const State& state) {
  NameList parts{"chain"};
  if (hand_of(chain_request(state)) == state.fusion.hand) parts.emplace_back("groups");
  return with_machine(std::move(parts), state);
}

Json encode_chain_part(const State& state) {
  const FusionState& own = state.fusion;
  Json json = Json::object().set("chain", encode(own.recipe)).set("dataflow", own.dataflow);
  if (!own.constraints.empty()) json.set("search", encode(SearchOptions{.constraints = own.constraints}));
  return add_fields(std::move(json), own.elements);
}

void decode_chain_part(const Field& field, State& state) {
  allow_fields(field, {"chain", "dataflow", "search"}, state.fusion.elements);
  take_chain(state, decode_chain_request(field));
}

constexpr auto chain_part = [](const State& state) {
  const FusionState& own = state.fusion;
  return std::tie(own.recipe, own.elements, own.dataflow, own.constraints);
};
constexpr auto groups_part = [](const State& state) -> const Hand& { return state.fusion.hand; };

}  // namespace

std::optional<Chain> fusable_chain(const State& state) {
  try {
    check_fusable(state.request.arch);
    return make_chain(state.fusion.recipe);
  } catch (const Error&) {
    return std::nullopt;  // the search says why
  }
}

ChainRequest chain_request(const State& state) {
  const FusionState& own = state.fusion;
  ChainRequest request{own.recipe, own.elements, state.request.arch, own.dataflow,
                       options_with(state, own.constraints)};
  if (const auto chain = own.hand.shown ? fusable_chain(state) : std::nullopt) {
    request.own = own_groups(own.hand.groups, *chain, request.arch);
  }
  return request;
}

PageRow fusion_row() {
  const Question chain{
      .task = "chain",
      .encode = [](const State& state) { return encode(chain_request(state)); },
      .decode = decode_chain_question,
      .add_defaults = [](Json& request, const State&) { set_default(request, {"chain"}, "attention"); },
      .held_parts = chain_parts};
  const WorkPart groups{"groups", [](const State& state) { return write_fields(state.fusion.hand); },
                        [](const Field& field, State& state) { state.fusion.hand = read_fields<Hand>(field); },
                        differ_in<groups_part>};
  return {.name = "fusion",
          .questions = {chain},
          .parts = {{"chain", encode_chain_part, decode_chain_part, differ_in<chain_part>}, groups},
          .take_back = take_back<&State::fusion>,
          .panel_ids =
              "fusion.headline fusion.chain fusion.nests fusion.own fusion.slices fusion.buffer fusion.energy "
              "fusion.traffic fusion.growth"};
}

}  // namespace loopnest::inline app

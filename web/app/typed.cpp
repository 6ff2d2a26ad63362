#include "app/typed.hpp"

#include "api/codec/parts.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {
namespace {

template <typename Value, typename Encode>
void add_entered(Json& json, std::string_view key, const std::optional<Entered<Value>>& entered, const Value& shown,
                 const Encode& encode_value) {
  if (!entered || entered->derived != shown) return;
  json.set(key, Json::object().set("workload", encode(entered->workload)).set("value", encode_value(*entered)));
}

template <typename Value, typename Decode>
std::optional<Entered<Value>> read_entered(const std::optional<Field>& field, const Value& shown,
                                           const Decode& decode_value) {
  if (!field) return std::nullopt;
  field->allow({"workload", "value"});
  const Workload workload = decode_workload((*field)["workload"]);
  return Entered<Value>{workload, decode_value((*field)["value"], workload), shown};
}

}  // namespace

// Those that need nothing else of the State.
void list_fields(Typed& typed, auto& field) {
  field("mapping", typed.mapping);
  field("kinds", typed.kinds, {.most = workload_kind_names.size(), .written = !typed.kinds.empty()});
  field("dense", typed.dense);
  field("groups", typed.groups, {.range = any_size});
  field("pass", typed.pass);
}

std::optional<Json> encode_typed(const State& state) {
  const Typed& typed = state.typed;
  Json json = Json::object();
  add_entered(json, "dataflow", typed.dataflow, state.request.dataflow,
              [](const auto& entered) { return encode(entered.value, entered.workload); });
  add_entered(json, "arch", typed.arch, state.request.arch, [](const auto& entered) { return encode(entered.value); });
  add_entered(json, "network_dataflow", typed.network_dataflow, state.network.dataflow,
              [](const auto& entered) { return Json(entered.value); });
  if (state.npu.plan) {
    add_entered(json, "plan", typed.plan, *state.npu.plan, [](const auto& entered) {
      const auto [tm, tn, tk, split_k] = entered.value;
      return Json::array(std::array{tm, tn, tk, split_k});
    });
  }
  json = add_fields(std::move(json), typed);
  return Field(json).members().empty() ? std::nullopt : std::optional(std::move(json));
}

void decode_typed(const Field& field, State& state) {
  Typed& typed = state.typed;
  allow_fields(field, {"dataflow", "arch", "network_dataflow", "plan"}, typed);
  typed.dataflow = read_entered(field.find("dataflow"), state.request.dataflow, decode_dataflow);
  typed.arch = read_entered(field.find("arch"), state.request.arch, [](const Field& value, const Workload& workload) {
    Arch arch = decode_arch(value);
    validate(arch, workload);
    return arch;
  });
  typed.network_dataflow = read_entered(field.find("network_dataflow"), state.network.dataflow,
                                        [](const Field& value, const Workload& /*letters*/) { return value.text(); });
  if (state.npu.plan) {
    typed.plan = read_entered(field.find("plan"), *state.npu.plan, [](const Field& value, const Workload& /*product*/) {
      std::array<Count, 4> sizes{1, 1, 1, 1};
      std::ranges::transform(value.items(sizes.size()), sizes.begin(),
                             [](const Field& size) { return size.whole(1, max_size); });
      return MatmulPlan{sizes[0], sizes[1], sizes[2], sizes[3]};
    });
  }
  take_fields(field, typed);
}

}  // namespace loopnest::inline app

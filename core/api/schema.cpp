// The JSON Schema of all requests, which follows from their lists of fields.
#include <array>
#include <type_traits>
#include <utility>

#include "api/codec/request_fields.hpp"
#include "api/task.hpp"
#include "npu/chip_fields.hpp"

namespace loopnest::inline api {
namespace {

Json typed(std::string_view type) { return Json::object().set("type", type); }
Json constant(Json value) { return Json::object().set("const", std::move(value)); }
Json choice_of(const auto& names) { return Json::object().set("enum", Json::array(names)); }
Json defined(const std::string& name) { return Json::object().set("$ref", "#/definitions/" + name); }
Json any_of(Json choices) { return Json::object().set("anyOf", std::move(choices)); }
Json either(Json first, Json second) { return any_of(Json::array().push(std::move(first)).push(std::move(second))); }
Json text_or(Json other) { return either(typed("string"), std::move(other)); }
Json requiring(std::string_view key) { return Json::object().set("required", Json::array().push(key)); }

Json number_in(const NumberRange& range, bool whole) {
  Json number = typed(whole ? "integer" : "number").set(range.above_min ? "exclusiveMinimum" : "minimum", range.min);
  if (whole || range.max != NumberRange{}.max) number.set("maximum", range.max);
  return range.bytes ? text_or(std::move(number)) : std::move(number);
}

Json list_of(Json items, std::size_t fewest, std::size_t most) {
  Json list = typed("array").set("items", std::move(items));
  if (fewest > 0) list.set("minItems", static_cast<Count>(fewest));
  if (most > 0) list.set("maxItems", static_cast<Count>(most));
  return list;
}

Json by_name(Json values, std::size_t most) {
  return typed("object").set("additionalProperties", std::move(values)).set("maxProperties", static_cast<Count>(most));
}

template <typename T>
Json shape_of(T& value, const FieldRule& rule, const auto&... context);

// What a list is given as `field` to describe its struct.
class FieldDescriber {
 public:
  static constexpr bool reading = false;

  // Only the struct's present value is allowed for the field `kind_key`.
  explicit FieldDescriber(std::string_view kind_key = {}) : kind_key_(kind_key) {}

  void operator()(std::string_view key, auto& value, const FieldRule& rule = {}, const auto&... context) {
    if constexpr (std::is_enum_v<std::remove_reference_t<decltype(value)>>) {
      if (key == kind_key_) return add(key, constant(write_value(value, rule)), true);
    }
    add(key, shape_of(value, rule, context...), rule.required);
  }
  static bool of_kind(bool matches) { return matches; }
  void one_of(std::initializer_list<std::string_view> keys, std::string_view /*usual*/) { one_of_ = keys; }

  void add(std::string_view key, Json shape, bool required = false) {
    properties_.set(key, std::move(shape));
    if (required) required_.push_back(key);
  }

  Json finish() {
    Json object = typed("object").set("properties", std::move(properties_)).set("additionalProperties", false);
    if (!required_.empty()) object.set("required", Json::array(required_));
    if (!one_of_.empty()) object.set("oneOf", Json::array(one_of_, requiring));
    return object;
  }

 private:
  std::string_view kind_key_;
  Json properties_ = Json::object();
  std::vector<std::string_view> required_;
  std::vector<std::string_view> one_of_;
};

template <typename T>
Json object_of(FieldDescriber describer = FieldDescriber(), const auto&... context) {
  T value{};
  list_fields(value, describer, context...);
  return describer.finish();
}

// An object for each value of the enumeration that decides which fields the struct has.
template <typename T, typename Kind>
Json each_kind(Json choices, Kind T::* member, std::string_view key, std::size_t kinds) {
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    T value{};
    value.*member = static_cast<Kind>(kind);
    FieldDescriber describer(key);
    list_fields(value, describer);
    choices.push(describer.finish());
  }
  return any_of(std::move(choices));
}

// The types that have a form of their own, or a name in the schema.
Json own_shape(Workload& /*workload*/) { return defined("workload"); }
Json own_shape(Level& /*level*/) { return defined("level"); }
Json own_shape(Arch& /*arch*/) { return defined("arch"); }
Json own_shape(Mapping& /*mapping*/, const Workload& /*workload*/, const Arch& /*arch*/) { return defined("mapping"); }
Json own_shape(Dataflow& /*dataflow*/, const Workload& /*workload*/) { return defined("dataflow"); }
Json own_shape(std::string& /*dataflow*/, ForAnyLayer /*form*/) { return defined("dataflow"); }
Json own_shape(SearchOptions& /*options*/) { return defined("options"); }
Json own_shape(Network& /*network*/, ByLayers /*form*/) { return defined("layers"); }
Json own_shape(Network& /*network*/, ByName /*form*/) { return defined("built_in_network"); }
Json own_shape(TransformStep& /*step*/) { return defined("step"); }
Json own_shape(Dtype& /*dtype*/) { return defined("dtype"); }
Json own_shape(MatmulTypes& /*types*/) { return defined("dtypes"); }
Json own_shape(Chip& /*chip*/) { return defined("chip"); }
Json own_shape(MatmulPlan& /*plan*/) { return defined("plan"); }
Json own_shape(VectorKernel& /*kernel*/) { return defined("kernel"); }
Json own_shape(VectorStatement& /*statement*/) { return typed("string"); }
Json own_shape(Padding& /*padding*/) { return parse_json(R"({"enum": ["auto", true, false]})"); }
Json own_shape(FixedBound& /*fixed*/) { return either(defined("size"), constant("all")); }
Json own_shape(LevelConstraints& /*constraints*/) { return defined("constraints"); }
Json own_shape(Phase& /*phase*/) { return choice_of(phase_names); }

Json own_shape(HeightWidth& /*pair*/, const NumberRange& range) {
  return either(number_in(range, true), list_of(number_in(range, true), 2, 2));
}

Json own_shape(std::vector<Dimension>& /*sizes*/, WorkloadKind kind) {
  if (kind == WorkloadKind::einsum) return by_name(defined("size"), max_dims);
  const bool gemm = kind == WorkloadKind::gemm;
  const std::string_view names = gemm ? "GMNK" : "GNKCPQRS";
  FieldDescriber dims;
  for (std::size_t at = 0; at < names.size(); ++at) dims.add(names.substr(at, 1), defined("size"), gemm && at > 0);
  return dims.finish();
}

Json own_shape(Loop& /*loop*/, const Workload& /*workload*/) {
  return list_of(Json::array().push(typed("string")).push(defined("size")), 2, 2);
}

Json own_shape(std::vector<TensorId>& /*tensors*/, const Workload& /*workload*/) {
  return list_of(typed("string"), 0, 2 * max_tensors);
}

Json own_shape(ChainRecipe& /*recipe*/) { return defined("chain"); }
Json own_shape(std::vector<Dimension>& /*sizes*/, OfChain /*form*/) {
  return by_name(defined("size"), max_steps * max_dims);
}

Json own_shape(std::vector<std::pair<std::string, Count>>& /*loops*/, AsLoops /*form*/) {
  Loop loop;
  return list_of(own_shape(loop, {}), 0, max_dims);
}

Json own_shape(std::vector<OwnGroup>& /*groups*/, const ChainRecipe& /*recipe*/, const Arch& /*arch*/) {
  return list_of(defined("group"), 0, max_steps);
}

Json own_shape(std::vector<SweepAxis>& /*vary*/) {
  Json knobs = Json::object()
                   .set(R"(\.bytes$)", list_of(number_in(any_bytes, true), 1, max_points))
                   .set(R"(\.(rows|cols)$)", list_of(defined("size"), 1, max_points))
                   .set(R"(\.shape$)", list_of(typed("string"), 1, max_points))
                   .set(R"(\.words_per_cycle$)", list_of(number_in(above_zero, false), 1, max_points))
                   .set(R"(^bits(\.|$))", list_of(number_in({1, max_bits}, true), 1, max_points));
  return typed("object")
      .set("minProperties", Count{1})
      .set("patternProperties", std::move(knobs))
      .set("additionalProperties", false);
}

Json own_shape(VectorAccess& /*access*/, const std::vector<VectorAxis>& /*axes*/) {
  return by_name(number_in(not_negative, true), max_dims).set("description", "The stride of each axis.");
}

template <typename T>
Json shape_of(T& value, const FieldRule& rule, const auto&... context) {
  if constexpr (requires { own_shape(value, context...); }) {
    return own_shape(value, context...);
  } else if constexpr (std::is_same_v<T, bool>) {
    return typed("boolean");
  } else if constexpr (std::is_same_v<T, std::string>) {
    return typed("string");
  } else if constexpr (std::is_enum_v<T>) {
    return choice_of(rule.names);
  } else if constexpr (std::is_arithmetic_v<T>) {
    const bool is_size = rule.range.min == any_size.min && rule.range.max == any_size.max;
    return is_size ? defined("size") : number_in(rule.range, std::is_integral_v<T>);
  } else if constexpr (OptionalValue<T>) {
    return either(shape_of(value.emplace(), rule, context...), typed("null"));
  } else if constexpr (NamedList<T>) {
    return by_name(shape_of(value.emplace_back().second, rule, context...), rule.most);
  } else if constexpr (ListValue<T>) {
    return list_of(shape_of(value.emplace_back(), rule, context...), rule.not_empty ? 1 : rule.fewest, rule.most);
  } else {
    static_assert(!HasOwnForm<T, std::remove_cvref_t<decltype(context)>...>, "give the type an own_shape");
    return object_of<T>(FieldDescriber(), context...);
  }
}

Json dtype_shape() {
  std::vector<std::string_view> names(dtype_names.begin(), dtype_names.end());
  for (const auto& [name, dtype] : other_dtype_names) names.push_back(name);
  return choice_of(names);
}

Json chip_shape() {
  FieldDescriber chip;
  chip.add("version", constant(api_version));
  chip.add("name", typed("string"), true);
  for (const ChipField& field : chip_fields()) {
    if (!field.dtype) {
      chip.add(field.key, number_in({.min = 0, .bytes = field.unit == ChipUnit::bytes}, false), true);
    } else if (field.dtype == all_dtypes.front()) {
      Json factors = typed("object").set("propertyNames", defined("dtype"));
      chip.add(field.key, std::move(factors).set("additionalProperties", number_in(above_zero, false)), true);
    }
  }
  chip.add("assumed", list_of(typed("string"), 0, 0));
  return chip.finish();
}

void define_parts(Json& definitions) {
  const auto define = [&](std::string_view name, std::string_view description, Json shape) {
    definitions.set(name, std::move(shape).set("description", description));
  };
  define("size", "A size or a count.", number_in(any_size, true));
  define("workload", "What is computed, or an example's name.",
         each_kind(Json::array().push(typed("string")), &WorkloadRecipe::kind, "kind", workload_kind_names.size()));
  define("level", "One memory, and the array inside it.", object_of<Level>());
  define("constraints", "What one level's loops must be.", object_of<LevelConstraints>());
  define("arch", "A preset's name, or a machine whose levels go from DRAM inwards.", text_or(object_of<Arch>()));
  define("dataflow",
         R"("any", the dimensions on the rows and columns such as "K|N", a name such as "ws", or one such text for )"
         "each level with an array.",
         text_or(by_name(typed("string"), max_levels)));
  define("options", "What a search looks for.", object_of<SearchOptions>());
  define("mapping", R"(An entry a level, or text such as "DRAM: M2; GB: N4 rows K16 cols N16; RF: K4".)",
         text_or(list_of(object_of<LevelMapping>(FieldDescriber(), Workload{}), 0, max_levels)));
  define("layers", "A network of your own.", list_of(object_of<Layer>(), 1, max_layers));
  define("built_in_network", "A network by its name.", text_or(object_of<NetworkName>()));
  define("chain", "Statements that feed each other, or an example's name.", text_or(object_of<ChainRecipe>()));
  define("group", "Steps of a chain that run together.", object_of<NamedGroup>());
  define("step", "One loop transformation.", each_kind(Json::array(), &TransformStep::op, "op", step_op_names.size()));
  define("dtype", "The type of a matrix's elements.", dtype_shape());
  define("dtypes", "One type for all matrices, or one for each.", either(defined("dtype"), object_of<MatmulTypes>()));
  define("chip", "A built-in chip's name, or a whole chip.", text_or(chip_shape()));
  define("plan", "How a matrix product is cut up.", object_of<MatmulPlan>());
  define("kernel", "A vector kernel's axes and accesses.", object_of<VectorKernel>());
}

struct TaskShape {
  std::string_view task;
  std::string_view description;
  Json (*request)(FieldDescriber describer);
};

constexpr auto task_shapes = std::to_array<TaskShape>({
    {"search", "The best mapping.", object_of<SearchRequest>},
    {"evaluate", "The cost of one mapping.", object_of<EvaluateRequest>},
    {"compare", "The best mapping of each dataflow.", object_of<CompareRequest>},
    {"pareto", "The front of energy and cycles.", object_of<SearchRequest>},
    {"grade", "Marks for students' mappings.", object_of<GradeRequest>},
    {"schedule", "A mapping as C and loop transformations.", object_of<EvaluateRequest>},
    {"network", "The best mapping of every layer.", object_of<NetworkRequest>},
    {"sweep", "A grid of machines.", object_of<SweepRequest>},
    {"tune", "The best memory sizes.", object_of<TuneRequest>},
    {"traffic", "The least DRAM traffic for each buffer size.", object_of<TrafficRequest>},
    {"chain", "A chain of statements, unfused and fused.", object_of<ChainRequest>},
    {"chain_traffic", "The least DRAM traffic of a chain, for each size of the buffer or of some dimensions.",
     object_of<ChainTrafficRequest>},
    {"import", "The network in other tools' files.", object_of<ImportRequest>},
    {"import_machine", "The machine in Timeloop's or SCALE-Sim's files.", object_of<MachineRequest>},
    {"export", "A layer, its machine and its mapping as Timeloop's YAML.", object_of<ExportRequest>},
    {"transform", "Steps applied to a loop nest in C.", object_of<TransformRequest>},
    {"matmul", "The fastest plan of a GEMM on an NPU, or the time of a given one.", object_of<MatmulRequest>},
    {"matmul_sweep", "That time against M.", object_of<MatmulSweepRequest>},
    {"matmul_network", "Every GEMM of a network on an NPU.", object_of<MatmulNetworkRequest>},
    {"axes", "The split and tiling axes of a vector kernel.", object_of<AxesRequest>},
});

Json with_task(Json shape) { return requiring("task").set("properties", Json::object().set("task", std::move(shape))); }

}  // namespace

Json request_schema() {
  Json cases = Json::array();
  Json definitions = Json::object();
  for (const auto& [task, description, request] : task_shapes) {
    const std::string name = std::string(task) + "_request";
    cases.push(Json::object().set("if", with_task(constant(task))).set("then", defined(name)));
    FieldDescriber describer;
    describer.add("version", constant(api_version));
    describer.add("task", constant(task));
    definitions.set(name, request(std::move(describer)).set("description", description));
  }
  define_parts(definitions);
  return Json::object()
      .set("$schema", "http://json-schema.org/draft-07/schema#")
      .set("title", "A loopnest request")
      .set("description",
           "The shape of each task's request; docs/api.md gives the meanings. loopnest also takes names in any letter "
           "case, and null for a field that is left out. It checks more than this does, such as whether a dimension "
           "exists.")
      .set("type", "object")
      .set("required", Json::array().push("task"))
      .set("properties", Json::object().set("task", choice_of(mapped(task_shapes, &TaskShape::task))))
      .set("allOf", std::move(cases))
      .set("definitions", std::move(definitions));
}

}  // namespace loopnest::inline api

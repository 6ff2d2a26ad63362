#include "search/dataflow.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "model/names.hpp"

namespace loopnest {
namespace {

constexpr std::size_t max_text_bytes = 8192;

bool holds(const std::vector<Dim>& dims, Dim dim) { return std::ranges::count(dims, dim) > 0; }

std::vector<Dim> parse_side(std::string side, const Workload& workload, const std::string& path) {
  std::ranges::replace(side, ' ', ',');
  std::vector<Dim> dims;
  const auto add = [&](std::string_view name) {
    const Dim dim = workload.dim_named(name, path);
    if (holds(dims, dim)) {
      fail("dataflow_repeats", "{dim} is on one side of the array twice; name it once",
           {{"dim", workload.dims[dim].name}}, path);
    }
    dims.push_back(dim);
  };
  for (const std::string_view word : split(side, ',')) {
    if (word.empty()) continue;
    if (workload.find_dim(word) || !std::ranges::all_of(word, is_letter)) {
      add(word);
    } else {
      for (std::size_t i = 0; i < word.size(); ++i) add(word.substr(i, 1));
    }
  }
  return dims;
}

std::vector<LevelId> array_levels(const Arch& arch) {
  std::vector<LevelId> levels;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    if (arch.levels[id].has_array()) levels.push_back(id);
  }
  return levels;
}

Unrolling free_unrolling() { return {.level = {}, .any = true, .rows = {}, .cols = {}}; }

// Puts the unrolling on the innermost array, and leaves the others to the search.
Dataflow on_innermost_array(Unrolling unrolling, const Arch& arch) {
  const std::vector<LevelId> arrays = array_levels(arch);
  Dataflow dataflow(std::max<std::size_t>(arrays.size(), 1) - 1, free_unrolling());
  unrolling.level.clear();
  dataflow.push_back(std::move(unrolling));
  for (std::size_t i = 0; arrays.size() > 1 && i < arrays.size(); ++i) dataflow[i].level = arch.levels[arrays[i]].name;
  return dataflow;
}

// The tensors that a dimension indexes, as bits for input, weight and output. GEMM's K and a convolution's C agree.
unsigned role_bits(const Workload& workload, Dim dim) {
  unsigned bits = 0;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (workload.tensors[id].relevant(dim)) bits |= id == workload.output() ? 4U : 1U << std::min<TensorId>(id, 1);
  }
  return bits;
}

// The dimension of the same role: the one of the same name where both kinds mean the same by it, or else the largest
// that has no place yet.
std::optional<Dim> counterpart(Dim dim, const Workload& from, const Workload& to, const std::vector<Dim>& taken) {
  const std::optional<Dim> namesake = to.find_dim(from.dims[dim].name);
  const bool gemm_and_conv =
      from.kind != to.kind && from.kind != WorkloadKind::einsum && to.kind != WorkloadKind::einsum;
  if (namesake && !gemm_and_conv && role_bits(to, *namesake) == role_bits(from, dim)) return namesake;
  std::optional<Dim> best;
  const auto rank = [&](Dim d) { return std::pair(role_bits(to, d) == role_bits(from, dim), to.dims[d].size); };
  for (Dim other = 0; other < to.dims.size(); ++other) {
    if (!holds(taken, other) && (!best || rank(other) > rank(*best))) best = other;
  }
  return best;
}

Unrolling carried(const Unrolling& unrolling, const Workload& from, const Workload& to) {
  std::map<Dim, std::optional<Dim>> counterparts;
  std::vector<Dim> taken;
  const auto carry = [&](const std::vector<Dim>& side) {
    std::vector<Dim> dims;
    for (const Dim dim : side) {
      const std::optional<Dim> other = counterparts.try_emplace(dim, counterpart(dim, from, to, taken)).first->second;
      if (!other || holds(dims, *other)) continue;
      dims.push_back(*other);
      taken.push_back(*other);
    }
    return dims;
  };
  return {.level = unrolling.level, .any = unrolling.any, .rows = carry(unrolling.rows), .cols = carry(unrolling.cols)};
}

}  // namespace

std::vector<Dim> all_dims(const Workload& workload) {
  std::vector<Dim> dims(workload.dims.size());
  std::iota(dims.begin(), dims.end(), Dim{0});
  return dims;
}

Unrolling parse_unrolling(std::string_view text, const Workload& workload, const std::string& path) {
  const std::string plain = text.size() > max_text_bytes ? "" : ascii_punctuation(text);
  if (lower(trimmed(plain)) == "any") return free_unrolling();
  const std::vector<std::string_view> sides = split(trimmed(plain), '|');
  if (sides.size() != 2) {
    fail("dataflow_syntax", "\"{text}\" is not a dataflow; write rows|columns, like {example}, or any",
         {{"text", excerpt(text)}, {"example", workload.dims.front().name + "|" + workload.dims.back().name}}, path);
  }
  return {.level = {},
          .any = false,
          .rows = parse_side(std::string(sides[0]), workload, path),
          .cols = parse_side(std::string(sides[1]), workload, path)};
}

std::string unrolling_text(const Unrolling& unrolling, const Workload& workload) {
  if (unrolling.any) return "any";
  const bool commas = std::ranges::any_of(workload.dims, [](const Dimension& dim) { return dim.name.size() > 1; });
  const auto side = [&](const std::vector<Dim>& dims) {
    std::vector<std::string> names;
    names.reserve(dims.size());
    for (const Dim dim : dims) names.push_back(workload.dims[dim].name);
    return joined(names, commas ? "," : "");
  };
  return side(unrolling.rows) + "|" + side(unrolling.cols);
}

Dataflow parse_dataflow(std::string_view text, const Workload& workload, const std::string& path) {
  if (text.size() > max_text_bytes || text.find(':') == std::string_view::npos) {
    const Unrolling only = parse_unrolling(text, workload, path);
    return only.any ? Dataflow{} : Dataflow{only};
  }
  Dataflow dataflow;
  for (const std::string_view part : split(text, ';')) {
    if (trimmed(part).empty()) continue;
    const std::size_t colon = part.find(':');
    dataflow.push_back(
        parse_unrolling(colon == std::string_view::npos ? part : part.substr(colon + 1), workload, path));
    if (colon != std::string_view::npos) dataflow.back().level = trimmed(part.substr(0, colon));
  }
  return dataflow;
}

std::string dataflow_text(const Dataflow& dataflow, const Workload& workload) {
  std::vector<std::string> parts;
  for (const Unrolling& unrolling : dataflow) {
    parts.push_back((unrolling.level.empty() ? "" : unrolling.level + ": ") + unrolling_text(unrolling, workload));
  }
  return parts.empty() ? "any" : joined(parts, "; ");
}

std::vector<Unrolling> unrollings_by_level(const Dataflow& dataflow, const Arch& arch) {
  const std::vector<LevelId> arrays = array_levels(arch);
  std::vector<std::optional<Unrolling>> given(arch.levels.size());
  for (const Unrolling& unrolling : dataflow) {
    if (unrolling.level.empty() && arrays.size() != 1) continue;
    const LevelId level = unrolling.level.empty() ? arrays.front() : level_named(arch, unrolling.level, "dataflow");
    if (given[level]) {
      fail("dataflow_level_repeated", "{level} has two dataflows; keep one", {{"level", arch.levels[level].name}},
           "dataflow");
    }
    given[level] = unrolling;
  }
  std::vector<Unrolling> unrollings(arch.levels.size());
  for (const LevelId level : arrays) {
    if (!dataflow.empty() && !given[level]) {
      fail("dataflow_missing_array",
           "The array of {level} has no dataflow; name one for each array by its level, or use any",
           {{"level", arch.levels[level].name}}, "dataflow");
    }
    unrollings[level] = given[level].value_or(free_unrolling());
    unrollings[level].level = arch.levels[level].name;
  }
  return unrollings;
}

Dataflow dataflow_of(const Mapping& mapping, const Arch& arch) {
  const auto spread = [](const std::vector<Loop>& loops) {
    std::vector<Dim> dims;
    for (const auto& [dim, bound] : loops) {
      if (bound > 1 && !holds(dims, dim)) dims.push_back(dim);
    }
    return dims;
  };
  const std::vector<LevelId> arrays = array_levels(arch);
  Dataflow dataflow;
  for (const LevelId level : arrays) {
    dataflow.push_back({.level = arrays.size() > 1 ? arch.levels[level].name : "",
                        .any = false,
                        .rows = spread(mapping[level].rows),
                        .cols = spread(mapping[level].cols)});
  }
  if (dataflow.empty()) dataflow.emplace_back();
  return dataflow;
}

Stationary stationary_kind(const Unrolling& unrolling, const Workload& workload) {
  std::vector<Dim> dims = unrolling.rows;
  dims.insert(dims.end(), unrolling.cols.begin(), unrolling.cols.end());
  if (dims.empty()) return Stationary::none;
  const auto slides = [&](const Axis& axis) {
    return axis.size() > 1 && std::ranges::all_of(axis, [&](const Term& term) { return holds(dims, term.dim); });
  };
  if (std::ranges::any_of(workload.tensors.front().axes, slides)) return Stationary::row;
  std::vector<TensorId> own;  // the tensors of which no two PEs share a part
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (std::ranges::all_of(dims, [&](Dim dim) { return workload.tensors[id].relevant(dim); })) own.push_back(id);
  }
  // A convolution's input qualifies together with its output (P|Q) or its weights (R|S), and the name goes to those.
  if (own.size() == 2 && own.front() == 0 && workload.kind == WorkloadKind::conv && dims.size() > 1)
    own.erase(own.begin());
  if (own.size() != 1) return Stationary::none;
  if (own.front() == workload.output()) return Stationary::output;
  return own.front() == 0 ? Stationary::input : Stationary::weight;
}

std::string_view stationary_name(Stationary kind) {
  constexpr std::array<std::string_view, 5> names{"", "weight stationary", "output stationary", "input stationary",
                                                  "row stationary"};
  return names[static_cast<std::size_t>(kind)];
}

std::vector<Dataflow> dataflow_pairs(const Workload& workload, const Arch& arch) {
  std::vector<Dim> dims = all_dims(workload);
  const auto trivial = [&](Dim dim) { return workload.dims[dim].size == 1; };
  if (dims.size() > 3 && std::ranges::count_if(dims, trivial) + 2 <= std::ssize(dims)) std::erase_if(dims, trivial);
  std::vector<std::pair<Dim, Dim>> pairs;
  for (std::size_t i = 0; i < dims.size(); ++i) {
    for (std::size_t j = i + 1; j < dims.size(); ++j) pairs.emplace_back(dims[i], dims[j]);
  }
  if (workload.kind == WorkloadKind::gemm && workload.dims.size() == 3) pairs = {{2, 1}, {0, 1}, {0, 2}};
  std::vector<Dataflow> dataflows;
  const auto add = [&](Dim row, Dim col) {
    dataflows.push_back(on_innermost_array({.level = {}, .any = false, .rows = {row}, .cols = {col}}, arch));
  };
  for (const auto& [first, second] : pairs) {
    add(first, second);
    add(second, first);
  }
  if (dataflows.empty()) add(0, 0);
  return dataflows;
}

Dataflow carry_over(const Dataflow& dataflow, const Workload& from, const Workload& to, const Arch& arch) {
  if (dataflow.empty()) return {};
  Dataflow result = on_innermost_array(carried(dataflow.back(), from, to), arch);
  for (Unrolling& array : result) {
    const auto same = std::ranges::find(dataflow, array.level, &Unrolling::level);
    if (same != dataflow.end()) array = carried(*same, from, to);
  }
  if (result.size() == 1 && result.front().any) result.clear();
  return result;
}

}  // namespace loopnest

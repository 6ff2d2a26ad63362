#include "transform/bridge.hpp"

#include <algorithm>
#include <array>

#include "base/names.hpp"

namespace loopnest::inline transform {
namespace {

constexpr std::string_view reserved_words =
    " asm auto bool break case char const continue default do double else enum extern false float for goto if inline "
    "int layer long max min register restrict return short signed sizeof static struct switch true typedef "
    "typeof union unsigned void volatile while ";

// What each tensor and dimension is called in C.
struct CNames {
  std::vector<std::string> tensors;
  std::vector<std::string> dims;
};

// A tile's loop is called like "m_t" or "m_t2", so no name of the source may be.
bool looks_like_tile(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1).ends_with("_t");
}

CNames c_names(const Workload& workload) {
  std::string taken(reserved_words);
  const auto fresh = [&](std::string name) {
    while (looks_like_tile(name) || taken.find(' ' + name + ' ') != std::string::npos) name += '_';
    taken += name + ' ';
    return name;
  };
  return {mapped(workload.tensors, [&](const Tensor& tensor) { return fresh(tensor.name); }),
          mapped(workload.dims, [&](const Dimension& dim) { return fresh(lower(dim.name)); })};
}

std::string index_text(const Axis& axis, const CNames& names) {
  const auto term_text = [&](const Term& term) {
    return (term.coefficient == 1 ? "" : std::to_string(term.coefficient) + " * ") + names.dims[term.dim];
  };
  return joined(mapped(axis, term_text), " + ");
}

std::string plain_loops(const Workload& workload, const CNames& names) {
  std::vector<std::string> parameters;
  std::vector<std::string> elements;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    const std::vector<Axis>& axes = workload.tensors[id].axes;
    std::string shape = axes.empty() ? "[1]" : "";
    std::string index = axes.empty() ? "[0]" : "";
    for (const Axis& axis : axes) {
      shape += '[' + std::to_string(axis_span(axis, workload.dims)) + ']';
      index += '[' + index_text(axis, names) + ']';
    }
    parameters.push_back("float " + names.tensors[id] + shape);
    elements.push_back(names.tensors[id] + index);
  }
  std::string text = "void layer(" + joined(parameters, ",\n           ") + ") {\n";
  std::string indent = "  ";
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
    const std::string& name = names.dims[dim];
    text += fill_in("{indent}for (int {name} = 0; {name} < {size}; {name}++)\n",
                    {{"indent", indent}, {"name", name}, {"size", workload.dims[dim].size}});
    indent += "  ";
  }
  const std::string output = elements.back();
  elements.pop_back();
  return text + indent + output + " += " + joined(elements, " * ") + ";\n}\n";
}

// The id of a dimension's n-th tile loop, from the outside in.
std::string tile_id(const std::string& dim, std::size_t n) {
  return dim + "_t" + (n == 0 ? "" : std::to_string(n + 1));
}

std::string place_name(const NestLoop& loop, const Arch& arch) {
  constexpr std::array<const char*, 3> sides{"", " array: rows", " array: columns"};
  return arch.levels[loop.level].name + sides.at(static_cast<std::size_t>(loop.kind));
}

// Each round cuts the next tile from every dimension that has one left. `order` follows the loops as they come to lie.
std::vector<TransformStep> tile_steps(const Nest& nest, const CNames& names, std::vector<std::string>& order) {
  std::vector<std::vector<Count>> sizes(names.dims.size());
  for (const NestLoop& loop : nest) {
    if (loop.step > 1) sizes[loop.dim].push_back(loop.step);
  }
  std::vector<TransformStep> steps;
  for (std::size_t round = 0;; ++round) {
    TransformStep step{.op = StepOp::tile};
    std::vector<std::string> made;
    for (Dim dim = 0; dim < sizes.size(); ++dim) {
      if (round >= sizes[dim].size()) continue;
      step.loops.push_back(names.dims[dim]);
      step.sizes.push_back(sizes[dim][round]);
      made.push_back(tile_id(names.dims[dim], round));
    }
    if (made.empty()) return steps;
    order.insert(std::ranges::find(order, step.loops.front()), made.begin(), made.end());
    steps.push_back(std::move(step));
  }
}

}  // namespace

TransformRequest mapping_as_code(const Workload& workload, const Arch& arch, const Mapping& mapping) {
  const CNames names = c_names(workload);
  Nest nest = flatten(mapping);
  std::erase_if(nest, [](const NestLoop& loop) { return loop.bound == 1; });
  std::vector<std::string> order = names.dims;
  TransformRequest request{.source = plain_loops(workload, names), .steps = tile_steps(nest, names, order)};

  // A dimension that the mapping has no loop for runs once, and goes outside.
  std::vector<std::string> wanted;
  for (Dim dim = 0; dim < names.dims.size(); ++dim) {
    if (!contains(nest, dim, &NestLoop::dim)) wanted.push_back(names.dims[dim]);
  }
  std::vector<TransformStep> marks;
  std::vector<std::size_t> tiles(names.dims.size());
  for (const NestLoop& loop : nest) {
    const std::string& dim = names.dims[loop.dim];
    wanted.push_back(loop.step > 1 ? tile_id(dim, tiles[loop.dim]++) : dim);
    std::string place = place_name(loop, arch);
    if (marks.empty() || marks.back().text != place) {
      marks.push_back({.op = StepOp::mark, .loops = {wanted.back()}, .text = std::move(place)});
    }
  }

  // Only the loops that move are named; they then fill the places that they leave.
  TransformStep interchange{.op = StepOp::interchange};
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] != order[i]) interchange.loops.push_back(wanted[i]);
  }
  if (!interchange.loops.empty()) request.steps.push_back(std::move(interchange));
  append(request.steps, marks);
  return request;
}

}  // namespace loopnest::inline transform

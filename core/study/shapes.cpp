#include "study/shapes.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "base/names.hpp"
#include "study/groups/handovers.hpp"
#include "study/search_queue.hpp"

namespace loopnest::inline study {
namespace {

bool runs_on_one_pe(const LayerShape& shape) {
  const std::vector<Dim> dims = spread_dims(shape.dataflow);
  return !dims.empty() && std::ranges::none_of(shape.dataflow, &Unrolling::any) &&
         std::ranges::all_of(dims, [&](Dim dim) { return shape.workload.dims[dim].size == 1; });
}

// The same letters, if they were taken as written. K and N are the only ones that both kinds have, besides G.
bool means_two_things(const LayerShape& conv, const LayerShape& gemm) {
  const auto letters = [](const LayerShape& shape) {
    std::string text;
    for (const Dim dim : spread_dims(shape.dataflow)) text += shape.workload.dims[dim].name;
    std::erase(text, 'G');
    return text;
  };
  return !letters(conv).empty() && letters(conv) == letters(gemm);
}

std::vector<Message> dataflow_warnings(const std::vector<LayerShape>& shapes, const Study& study) {
  std::vector<Message> warnings;
  if (study.arch.mac_units() == 1) return warnings;
  const auto first_of_kind = [&](WorkloadKind kind) {
    return std::ranges::find_if(shapes, [&](const LayerShape& shape) { return shape.workload.kind == kind; });
  };
  const auto conv = first_of_kind(WorkloadKind::conv);
  const auto gemm = first_of_kind(WorkloadKind::gemm);
  if (conv != shapes.end() && gemm != shapes.end() && means_two_things(*conv, *gemm)) {
    warnings.push_back(message("dataflow_two_meanings",
                               "{dataflow} is taken as written, but K and N are a convolution's filters and batch, and "
                               "a GEMM's reduction and columns. C|K means the same on both",
                               {{"dataflow", study.dataflow}}, "dataflow"));
  }
  Count idle = 0;
  for (const LayerShape& shape : shapes) idle += runs_on_one_pe(shape) ? shape.layers : 0;
  if (idle > 0 && shapes.size() > 1) {
    warnings.push_back(message(
        "dataflow_one_pe",
        "{dataflow} leaves {count} of the layers on one PE, such as {layer}, where all its dimensions have size 1. "
        "Name another too, such as G for depthwise layers, or use any",
        {{"dataflow", study.dataflow}, {"count", idle}, {"layer", std::ranges::find_if(shapes, runs_on_one_pe)->name}},
        "dataflow"));
  }
  return warnings;
}

Workload run_in(const Study& study, const std::string& name, const Workload& given) {
  try {
    return as_run(given, study.elements, study.im2col);
  } catch (const Error&) {
    fail("im2col_too_large", "The GEMM of {layer} would have a size above {max}; run it without im2col",
         {{"layer", name.empty() ? statement(given) : excerpt(name)}, {"max", max_size}}, "im2col");
  }
}

}  // namespace

std::string shape_key(const Workload& workload) {
  std::string key = std::to_string(static_cast<int>(workload.kind)) + statement(workload);
  for (const Dimension& dim : workload.dims) key += " " + dim.name + "=" + std::to_string(dim.size);
  for (const auto& [name, bits] : workload.elements.bits) key += " " + name + ":" + std::to_string(bits);
  for (const auto& [name, share] : workload.elements.density) {
    key += " " + name + "~" + std::to_string(std::bit_cast<std::uint64_t>(share));
  }
  return workload.weightless ? key + " weightless" : key;
}

SearchRequest LayerShape::request(Arch arch, const SearchOptions& options) const {
  if (error) throw Error(*error);
  return {workload, std::move(arch), dataflow, layer_options(options, workload)};
}

Shapes::Shapes(const Study& study) {
  std::map<std::string, std::size_t> known;
  const auto add = [&](const std::string& name, const Workload& given, Count count) {
    const Workload workload = run_in(study, name, given);
    const auto [entry, fresh] = known.try_emplace(shape_key(workload), list.size());
    if (fresh) list.push_back({.workload = workload, .first_layer = of_layer.size(), .name = name});
    if (fresh) names.add(workload);
    if (study.im2col) names.add_tensors(given);
    of_layer.push_back(entry->second);
    ++list[entry->second].layers;
    list[entry->second].runs += real(count);
  };
  if (const auto* network = std::get_if<Network>(&study.work)) {
    for (const Layer& layer : network->layers()) add(layer.name, layer.workload, layer.count);
  } else {
    add({}, std::get<Workload>(study.work), 1);
  }
  if (list.empty()) fail("no_layers", "The network has no layers; give it at least one", {}, "layers");
  names.check(study.elements);
  names.check(study.options);
  for (LayerShape& shape : list) {
    shape.error = refusal_of([&] {
      validate(study.arch, shape.workload);
      shape.dataflow = layer_dataflow(study.dataflow, shape.workload, study.arch);
    });
  }
  check_some_request(list.size(), [&](std::size_t shape) { return list[shape].request(study.arch, study.options); });
  warnings = dataflow_warnings(list, study);
  if (!study.fuse) return;
  const auto* const given = std::get_if<Network>(&study.work);
  const Network network = given != nullptr ? *given : Network({{{}, std::get<Workload>(study.work)}});
  spans.emplace(network, study.im2col, of_layer);
  if (spans->fusable()) check_fusable(study.arch);
  for (std::size_t layer = 0; layer < of_layer.size(); ++layer) {
    LayerShape& shape = list[of_layer[layer]];
    shape.intermediates |= spans->intermediates(layer, shape.workload);
  }
  append(warnings, edge_warnings(network));
}

void Shapes::put_heaviest_first() {
  std::ranges::sort(list, {}, [](const LayerShape& shape) {
    return std::pair(-shape.runs * real(shape.workload.macs()), shape.first_layer);
  });
  std::vector<std::size_t> moved_to(list.size());
  for (std::size_t place = 0; place < list.size(); ++place) moved_to[of_layer[list[place].first_layer]] = place;
  for (std::size_t& shape : of_layer) shape = moved_to[shape];
}

}  // namespace loopnest::inline study

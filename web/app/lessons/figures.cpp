#include "app/lessons/figures.hpp"

#include <algorithm>

#include "api/codec.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

using Visit = std::function<void(const std::string& path, const Field& value)>;

// Visits every value but objects; a list comes before its items.
void walk(const Field& value, const std::string& path, const Visit& visit) {
  if (!value.is_object()) visit(path, value);
  const std::string prefix = path.empty() ? "" : path + ".";
  for (const auto& [name, part] : value.parts()) walk(part, prefix + name, visit);
}

void add_numbers(Figures& figures, const Field& root, const std::string& root_path) {
  walk(root, root_path, [&](const std::string& path, const Field& value) {
    if (value.is_number()) figures[path] = value.number();
    if (value.is_flag()) figures[path] = value.flag() ? 1 : 0;
    if (value.is_list()) figures[path + ".length"] = static_cast<double>(value.items().size());
  });
}

void add_elements(Figures& figures, const Workload& workload, const Arch& arch) {
  figures["bits.sum"] = real(sum_bits(workload, arch));
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    figures["bits." + workload.tensors[tensor].name] = real(element_bits(workload, arch, tensor));
    figures["density." + workload.tensors[tensor].name] = density(workload, tensor);
  }
}

std::map<std::string, std::string> fixed_values(const Json& request, const std::vector<std::string>& free) {
  std::map<std::string, std::string> values;
  walk(Field(request), {}, [&](const std::string& path, const Field& value) {
    const auto covers = [&](const std::string& part) { return path == part || path.starts_with(part + "."); };
    if (!value.is_list() && std::ranges::none_of(free, covers)) values[path] = value.copy().text();
  });
  return values;
}

}  // namespace

Figures figures_of(const SearchRequest& request, const SearchResult& result) {
  Figures figures;
  const Json json = encode(result, request);
  add_numbers(figures, Field(json)["best"], {});
  if (const auto distribution = Field(json).find("distribution")) add_numbers(figures, *distribution, "distribution");
  for (const auto& [name, size] : request.workload.dims) figures["dims." + name] = real(size);
  add_elements(figures, request.workload, request.arch);
  for (LevelId id = 0; id < request.arch.levels.size(); ++id) {
    const Level& level = request.arch.levels[id];
    const std::string prefix = "levels." + level.name;
    // A result leaves these out where they say nothing new, but a formula must hold whatever the student changes.
    figures[prefix + ".words"] = result.best.levels[id].words;
    figures[prefix + ".write_pj"] = result.best.levels[id].write_pj;
    if (level.words_per_cycle) figures[prefix + ".words_per_cycle"] = *level.words_per_cycle;
    if (level.bytes) figures[prefix + ".bytes"] = real(*level.bytes);
    figures[prefix + ".rows"] = real(level.rows);
    figures[prefix + ".cols"] = real(level.cols);
  }
  figures["pes"] = real(request.arch.mac_units());
  figures["mac_pj"] = mac_pj(request.workload, request.arch);
  figures["hop_pj"] = hop_pj(request.arch);
  figures["word_bytes"] = real(request.arch.word_bytes);
  figures["steps"] = real(result.best.steps);
  figures["array_cycles"] = real(result.best.array_cycles());
  figures["energy_pj.static"] = result.best.static_pj;
  if (request.arch.clock_mhz) figures["clock_mhz"] = *request.arch.clock_mhz;
  return figures;
}

Json encode(const FiguresRequest& request) { return parse_json(request.json); }

Figures read_result(std::string_view json, const FiguresRequest& request) {
  const Json result = parse_json(json);
  throw_if_error(Field(result));
  const Json asked = encode(request);
  Figures figures;
  add_numbers(figures, Field(result), {});
  add_numbers(figures, Field(asked), "request");
  return figures;
}

Message unknown_figure(const std::string& case_name, const std::string& figure, const Figures& figures) {
  const auto names = mapped(figures, [](const auto& figure) { return std::string_view(figure.first); });
  const std::string_view usual = figures.contains("pj_per_mac") || names.empty() ? "pj_per_mac" : names.front();
  return message("lesson_figure_unknown",
                 "The case \"{name}\" has no figure \"{figure}\"; name one such as \"{nearest}\"",
                 {{"name", case_name},
                  {"figure", excerpt(figure)},
                  {"nearest", std::string(nearest(figure, names).value_or(usual))}});
}

bool differ_outside(const Json& first, const Json& second, const std::vector<std::string>& free) {
  return fixed_values(first, free) != fixed_values(second, free);
}

}  // namespace loopnest::inline app

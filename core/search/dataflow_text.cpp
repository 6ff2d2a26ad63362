// A dataflow to and from its text.
#include <algorithm>

#include "base/names.hpp"
#include "search/dataflow_parts.hpp"

namespace loopnest::inline search {
namespace {

constexpr std::size_t max_text_bytes = 8192;
constexpr std::string_view empty_side = "–";

// Empty, which is no dataflow, if it is too long to be one.
std::string plain_dataflow(std::string_view text) {
  return text.size() > max_text_bytes ? "" : ascii_punctuation(text);
}

std::vector<Dim> parse_side(std::string side, const Workload& workload, const std::string& path) {
  std::ranges::replace(side, ' ', ',');
  std::vector<Dim> dims;
  const auto add = [&](std::string_view name) {
    const Dim dim = workload.dim_named(name, path);
    if (contains(dims, dim)) {
      fail("dataflow_repeats", "{dim} is on one side of the array twice; name it once",
           {{"dim", workload.dims[dim].name}}, path);
    }
    dims.push_back(dim);
  };
  for (const std::string_view word : split(side, ',')) {
    if (word.empty() || word == empty_side) continue;
    if (workload.find_dim(word) || !std::ranges::all_of(word, is_letter)) {
      add(word);
    } else {
      for (std::size_t i = 0; i < word.size(); ++i) add(word.substr(i, 1));
    }
  }
  return dims;
}

}  // namespace

Unrolling parse_unrolling(std::string_view text, const Workload& workload, const std::string& path) {
  const std::string plain = plain_dataflow(text);
  if (lower(trimmed(plain)) == "any") return free_unrolling();
  if (const Stationary kind = stationary_named(plain); kind != Stationary::none) {
    Unrolling usual = usual_unrolling(kind, workload);
    if (stationary_kind(usual, workload) == kind) return usual;
    fail("dataflow_name_unsuited",
         "No usual dataflow of this workload is {name}; write rows|columns with its dimensions, {dims}",
         {{"name", std::string(stationary_name(kind))}, {"dims", name_list(workload.dims)}}, path);
  }
  const std::vector<std::string_view> sides = split(trimmed(plain), '|');
  if (sides.size() != 2) {
    fail("dataflow_syntax", "\"{text}\" is not a dataflow; write rows|columns, like {example}, or any",
         {{"text", excerpt(text)}, {"example", workload.dims.front().name + "|" + workload.dims.back().name}}, path);
  }
  return {.rows = parse_side(std::string(sides[0]), workload, path),
          .cols = parse_side(std::string(sides[1]), workload, path)};
}

std::string unrolling_text(const Unrolling& unrolling, const Workload& workload) {
  if (unrolling.any) return "any";
  const bool commas = std::ranges::any_of(workload.dims, [](const Dimension& dim) { return dim.name.size() > 1; });
  const auto side = [&](const std::vector<Dim>& dims) {
    return joined(mapped(dims, [&](Dim dim) { return workload.dims[dim].name; }), commas ? "," : "");
  };
  return side(unrolling.rows) + "|" + side(unrolling.cols);
}

Dataflow parse_dataflow(std::string_view text, const Workload& workload, const std::string& path) {
  const std::string plain = plain_dataflow(text);
  if (plain.find(':') == std::string::npos) {
    const Unrolling only = parse_unrolling(text, workload, path);
    return only.any ? Dataflow{} : Dataflow{only};
  }
  Dataflow dataflow;
  for (const std::string_view part : split(plain, ';')) {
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

std::string with_dashes(std::string_view dataflow) {
  std::string text;
  for (std::size_t i = 0; i < dataflow.size(); ++i) {
    const bool bar = dataflow[i] == '|';
    if (bar && (i == 0 || dataflow[i - 1] == ' ')) text += empty_side;
    text += dataflow[i];
    if (bar && (i + 1 == dataflow.size() || dataflow[i + 1] == ';')) text += empty_side;
  }
  return text;
}

}  // namespace loopnest::inline search

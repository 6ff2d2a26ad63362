// The compact form of a mapping, declared in mapping.hpp.
#include <algorithm>
#include <array>
#include <set>

#include "base/names.hpp"
#include "model/mapping.hpp"

namespace loopnest::inline model {
namespace {

constexpr const char* mapping_path = "mapping";

// Words and numbers, however they are spaced: "K16, n = 4" gives K16, n, 4.
std::vector<std::string_view> tokens(std::string_view text) {
  constexpr std::string_view gaps = " \t\r,=*";
  std::vector<std::string_view> found;
  for (std::size_t at = text.find_first_not_of(gaps); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(gaps, at);
    found.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(gaps, end);
  }
  return found;
}

// "K16": a dimension's name with its bound straight after it.
Loop read_joined_loop(std::string_view token, const Workload& workload) {
  const std::string text = upper(token);
  std::vector<Loop> readings;
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) {
    const std::string& name = workload.dims[dim].name;
    if (!text.starts_with(name)) continue;
    if (const auto bound = whole_number(token.substr(name.size()))) readings.push_back({dim, *bound});
  }
  if (readings.size() == 1) return readings.front();
  fail("loop_unreadable", "\"{text}\" is not a loop; write one of {known} and its bound, like {example}",
       {{"text", excerpt(token)},
        {"known", name_list(workload.dims)},
        {"example", workload.dims.front().name + (readings.empty() ? "4" : "=4")}},
       mapping_path);
}

LevelMapping read_level(std::string_view text, const Workload& workload) {
  LevelMapping level;
  std::vector<Loop>* list = &level.loops;
  std::optional<std::vector<std::string>> kept;
  const std::vector<std::string_view> words = tokens(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = lower(words[i]);
    const std::optional<Count> bound = i + 1 < words.size() ? whole_number(words[i + 1]) : std::nullopt;
    if (bound) {
      list->push_back({workload.dim_named(words[i++], mapping_path), *bound});
    } else if (word == "keeps") {
      kept.emplace();
    } else if (word == "rows" || word == "row") {
      list = &level.rows;
    } else if (word == "cols" || word == "col" || word == "columns") {
      list = &level.cols;
    } else if (kept && word != "-") {
      kept->emplace_back(words[i]);
    } else if (word != "-") {
      list->push_back(read_joined_loop(words[i], workload));
    }
  }
  if (kept) level.keeps = tensors_named(*kept, workload, mapping_path);
  return level;
}

// An answer often comes as a sentence would have it: in quotes, or with a full stop.
std::string_view without_wrapping(std::string_view text) {
  constexpr std::array<std::string_view, 10> quotes{"\"", "'", "`", "“", "”", "‘", "’", "「", "」", "＂"};
  constexpr std::array<std::string_view, 3> stops{".", "。", "．"};
  const auto ends_with = [&](std::string_view mark) {
    const bool found = text.ends_with(mark);
    if (found) text = trimmed(text.substr(0, text.size() - mark.size()));
    return found;
  };
  text = trimmed(text);
  for (;;) {
    if (std::ranges::any_of(stops, ends_with)) continue;
    // A level's name may begin with a quote, so one goes only with its partner.
    if (!std::ranges::any_of(quotes, ends_with)) return text;
    const auto opening = std::ranges::find_if(quotes, [&](std::string_view mark) { return text.starts_with(mark); });
    if (opening != quotes.end()) text.remove_prefix(opening->size());
  }
}

}  // namespace

std::vector<TensorId> tensors_named(const std::vector<std::string>& entries, const Workload& workload,
                                    const std::string& path) {
  std::set<TensorId> named;
  for (const std::string& entry : entries) {
    // As all else in a mapping, a name may be in another letter case.
    const auto in_any_case = [&](TensorId tensor) { return same_name(entry, workload.tensors[tensor].name); };
    std::vector<TensorId> found = tensors_named(workload, entry);
    for (TensorId tensor = 0; tensor < workload.tensors.size() && found.empty(); ++tensor) {
      if (in_any_case(tensor)) found.push_back(tensor);
    }
    if (found.empty()) {
      fail("mapping_keeps_unknown", "\"{tensor}\" is no tensor; after keeps write some of {known}, or - for none",
           {{"tensor", excerpt(entry)}, {"known", name_list(workload.tensors)}}, path);
    }
    named.insert(found.begin(), found.end());
  }
  return {named.begin(), named.end()};
}

std::string mapping_text(const Mapping& mapping, const Workload& workload, const Arch& arch) {
  const bool equals = std::ranges::any_of(workload.dims, [](const auto& dim) { return is_digit(dim.name.back()); });
  std::string text;
  const auto append = [&](std::string_view heading, const std::vector<Loop>& loops) {
    for (const auto& [dim, bound] : loops) {
      if (bound == 1) continue;
      text.append(std::exchange(heading, "")).append(" ").append(workload.dims[dim].name);
      text.append(equals ? "=" : "").append(std::to_string(bound));
    }
  };
  for (LevelId level = 0; level < mapping.size(); ++level) {
    text.append(level > 0 ? "; " : "").append(arch.levels[level].name).append(":");
    append("", mapping[level].loops);
    append(" rows", mapping[level].rows);
    append(" cols", mapping[level].cols);
    if (!mapping[level].keeps) continue;
    text.append(mapping[level].keeps->empty() ? " keeps -" : " keeps");
    for (const TensorId tensor : *mapping[level].keeps) text.append(" ").append(workload.tensors[tensor].name);
  }
  return text;
}

Mapping parse_mapping(std::string_view text, const Workload& workload, const Arch& arch) {
  constexpr std::size_t max_text_bytes = 16384;
  if (text.size() > max_text_bytes) {
    fail("mapping_text_too_long", "The mapping is longer than {max} bytes; paste one mapping only",
         {{"max", Count{max_text_bytes}}}, mapping_path);
  }
  std::string plain(without_wrapping(ascii_punctuation(text)));
  std::ranges::replace(plain, '\n', ';');
  Mapping mapping(arch.levels.size());
  std::vector<bool> seen(mapping.size());
  for (const std::string_view part : split(plain, ';')) {
    if (trimmed(part).empty()) continue;
    const std::vector<std::string_view> halves = split(part, ':');
    if (halves.size() != 2) {
      fail("mapping_syntax",
           "\"{text}\" is not one level; write a name, a colon and loops, with a semicolon between levels, like "
           "DRAM: M2 K8; GB: M128 rows K16 cols N16; RF: N4",
           {{"text", excerpt(trimmed(part))}}, mapping_path);
    }
    const LevelId level = level_named(arch, trimmed(halves[0]), mapping_path);
    if (seen[level]) {
      fail("level_repeated", "{level} appears twice; put its loops together", {{"level", arch.levels[level].name}},
           mapping_path);
    }
    seen[level] = true;
    mapping[level] = read_level(halves[1], workload);
  }
  return mapping;
}

}  // namespace loopnest::inline model

// A mapping with all that it takes to show it.
#pragma once

#include <optional>
#include <string>

#include "base/names.hpp"
#include "model/evaluation.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

inline auto array_count(const Arch& arch) { return std::ranges::count_if(arch.levels, &Level::has_array); }

// The hops of all arrays are shown together, where this one stands.
inline std::optional<LevelId> innermost_array(const Arch& arch) {
  for (LevelId id = arch.levels.size(); id-- > 0;) {
    if (arch.levels[id].has_array()) return id;
  }
  return std::nullopt;
}

// A level's own loops are at the level, and its spatial ones at its array.
inline Spot loops_spot(LevelId level, bool spatial) { return spatial ? Spot{.array = level} : Spot{.level = level}; }

// A loop as code: "for " or "par ", and "m in 0..16".
inline std::string loop_keyword(bool spatial) { return spatial ? "par " : "for "; }
inline std::string loop_range(const Dimension& dim, Count bound) {
  return lower(dim.name) + " in 0.." + std::to_string(bound);
}

struct Subject {
  const Workload& workload;
  const Arch& arch;
  const Evaluation& evaluation;
  Nest nest = flatten(evaluation.mapping);

  [[nodiscard]] LevelId mac() const { return arch.levels.size(); }
  [[nodiscard]] std::string level_name(LevelId id) const { return id == mac() ? "MAC" : arch.levels[id].name; }
  [[nodiscard]] const std::string& tensor_name(TensorId id) const { return workload.tensors[id].name; }

  // The tensors of which the level has a tile.
  [[nodiscard]] std::vector<TensorId> kept_in(LevelId level) const {
    return filtered(std::views::iota(TensorId{0}, workload.tensors.size()),
                    [&](TensorId id) { return evaluation.counts.tiles[level][id].has_value(); });
  }

  // The positions in the nest of the level's own loops, or of its array's, but for those that run once.
  [[nodiscard]] std::vector<std::size_t> loops_of(LevelId level, bool spatial) const {
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < nest.size(); ++i) {
      if (nest[i].level == level && nest[i].spatial() == spatial && nest[i].bound > 1) positions.push_back(i);
    }
    return positions;
  }
  // Where a loop is: "GB", "Array" or, among several, "GB array".
  [[nodiscard]] std::string place(const Ui& ui, LevelId id, bool spatial) const {
    if (!spatial) return level_name(id);
    return array_count(arch) > 1 ? ui.text("explain.array", {{"level", level_name(id)}}) : ui.text("array");
  }
  [[nodiscard]] Colour shade(const Ui& ui, LevelId id, bool spatial) const {
    return spatial ? ui.theme.accent : ui.theme.level(arch, id);
  }
};

}  // namespace loopnest::inline ui

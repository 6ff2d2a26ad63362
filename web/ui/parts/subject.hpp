// A mapping with all that it takes to show it.
#pragma once

#include <optional>
#include <string>

#include "model/evaluation.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

struct Subject {
  const Workload& workload;
  const Arch& arch;
  const Evaluation& evaluation;
  Nest nest = flatten(evaluation.mapping);

  [[nodiscard]] LevelId mac() const { return arch.levels.size(); }
  [[nodiscard]] std::string level_name(LevelId id) const { return id == mac() ? "MAC" : arch.levels[id].name; }

  // The hops of all arrays are shown together, where this one stands.
  [[nodiscard]] std::optional<LevelId> innermost_array() const {
    for (LevelId id = mac(); id-- > 0;) {
      if (arch.levels[id].has_array()) return id;
    }
    return std::nullopt;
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
    const bool several = std::ranges::count_if(arch.levels, &Level::has_array) > 1;
    return several ? ui.text("explain.array", {{"level", level_name(id)}}) : ui.text("array");
  }
};

}  // namespace loopnest::inline ui

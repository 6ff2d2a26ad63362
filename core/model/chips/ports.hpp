// What limits a level's traffic: a port for all its words, or one for each way.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "model/arch.hpp"

namespace loopnest::inline model {

struct Port {
  std::string_view field;
  std::optional<double> Level::* words_per_cycle;
  double reads;  // 1 if they go through it
  double writes;
};

inline constexpr std::array ports{Port{"words_per_cycle", &Level::words_per_cycle, 1, 1},
                                  Port{"reads_per_cycle", &Level::reads_per_cycle, 1, 0},
                                  Port{"writes_per_cycle", &Level::writes_per_cycle, 0, 1}};

// In a whole machine. The search keeps an account for each.
inline constexpr std::size_t max_limited_ports = max_levels;

}  // namespace loopnest::inline model

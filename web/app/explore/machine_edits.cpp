#include "app/explore/machine_edits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "app/explore/edits.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr Count usual_sram_bytes = 128 * kb;
constexpr Count least_rf_bytes = 16;
constexpr Count usual_rf_bytes = 64;
constexpr Count level_ratio = 4;

std::string free_name(const Arch& arch, const std::string& stem) {
  for (int number = 2;; ++number) {
    std::string name = stem + std::to_string(number);
    if (std::ranges::none_of(arch.levels, [&](const Level& level) { return upper(level.name) == name; })) return name;
  }
}

Level level_inside(const Arch& arch, LevelId outer) {
  Level level;
  if (outer + 1 < arch.levels.size()) {
    const Level& inner = arch.levels[outer + 1];
    level.kind = inner.kind == MemoryKind::rf && outer > 0 ? MemoryKind::rf : MemoryKind::sram;
    const bool alike = level.kind == inner.kind;
    level.bytes = alike ? std::min(max_bytes, *inner.bytes * level_ratio) : usual_sram_bytes;
  } else {
    level.kind = MemoryKind::rf;
    const Count smaller = arch.levels[outer].bytes.value_or(max_bytes) / level_ratio;
    level.bytes = std::clamp(smaller, least_rf_bytes, usual_rf_bytes);
  }
  level.name = free_name(arch, level.kind == MemoryKind::rf ? "RF" : "L");
  return level;
}

// The innermost level keeps the tensor that stays, in place of any that it kept only for that, and has room for it.
void hold_staying(Arch& arch, const Workload& workload, const std::optional<SystolicArray>& before) {
  const SystolicArray array = *systolic_array(arch, workload);
  if (array.level + 1 == arch.levels.size()) arch.levels.push_back(level_inside(arch, array.level));
  if (workload.output() < 2 || keepers(workload, arch, {}, array.stays).end()[-2] > array.level) return;
  Level& holder = arch.levels.back();
  if (before && holder.keeps == std::vector{entry_name(workload, before->stays)}) holder.keeps->clear();
  holder.keeps->push_back(entry_name(workload, array.stays));
  double words = 0;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    if (keeps(holder, workload, tensor)) words += stored_width(workload, arch, arch.levels.size() - 1, tensor);
  }
  const auto needed = static_cast<Count>(std::ceil(words * real(arch.word_bytes * holder.buffers())));
  if (needed > holder.bytes.value_or(needed)) holder = resized(holder, needed);
}

}  // namespace

void change_arch(State& state, const std::function<void(Arch&)>& change) {
  Arch arch = state.request.arch;
  change(arch);
  set_arch(state, arch);
}

void change_level(State& state, LevelId level, const std::function<void(Level&)>& change) {
  // Another edit in the same frame may have removed it.
  if (level < state.request.arch.levels.size()) change_arch(state, [&](Arch& arch) { change(arch.levels[level]); });
}

void resize_level(State& state, LevelId level, Count bytes) {
  change_level(state, level, [&](Level& changed) { changed = resized(changed, bytes); });
}

void add_level(State& state, LevelId outer) {
  change_arch(state, [&](Arch& arch) {
    if (outer >= arch.levels.size()) return;
    arch.levels.insert(arch.levels.begin() + static_cast<std::ptrdiff_t>(outer) + 1, level_inside(arch, outer));
  });
}

void remove_level(State& state, LevelId level) {
  change_arch(state, [&](Arch& arch) {
    if (level >= arch.levels.size()) return;
    if (level > 0 && !arch.levels[level - 1].has_array()) {
      arch.levels[level - 1].rows = arch.levels[level].rows;
      arch.levels[level - 1].cols = arch.levels[level].cols;
      arch.levels[level - 1].systolic = arch.levels[level].systolic;
    }
    arch.levels.erase(arch.levels.begin() + static_cast<std::ptrdiff_t>(level));
    if (!arch.levels.empty()) arch.levels.front().keeps.reset();
  });
}

void rename_level(State& state, LevelId level, std::string_view name) {
  if (level >= state.request.arch.levels.size()) return;
  const std::string new_name(trimmed(name));
  const std::string old_name = upper(std::exchange(state.request.arch.levels[level].name, new_name));
  const auto follow = [&](auto& parts) {
    for (auto& part : parts) {
      if (upper(part.level) == old_name) part.level = new_name;
    }
  };
  follow(state.request.dataflow);
  std::ranges::for_each(state.view.lanes, follow);
  follow(state.hardware.vary);
  for (auto* constraints : {&state.request.options.constraints, &state.network.constraints}) {
    for (auto& entry : *constraints) {
      if (upper(entry.first) == old_name) entry.first = new_name;
    }
  }
  // A network's dataflow is kept as text, since each layer reads it in its own letters.
  std::vector<std::string> arrays;
  for (const std::string_view array : split(state.network.dataflow, ';')) {
    const std::size_t colon = array.find(':');
    const bool renamed = colon != std::string_view::npos && upper(trimmed(array.substr(0, colon))) == old_name;
    arrays.push_back(renamed ? new_name + std::string(array.substr(colon)) : std::string(trimmed(array)));
  }
  state.network.dataflow = joined(arrays, "; ");
}

void set_memory_kind(State& state, LevelId level, MemoryKind kind) {
  change_level(state, level, [&](Level& changed) {
    if (kind == changed.kind) return;
    // The old size would be absurd: a register file as large as a buffer costs more than DRAM.
    changed.bytes = kind == MemoryKind::rf ? usual_rf_bytes : usual_sram_bytes;
    if (kind == MemoryKind::dram) changed.bytes.reset();
    changed.kind = kind;
    changed.priced_as.reset();
  });
}

void toggle_kept(State& state, LevelId level, TensorId tensor) {
  const Workload& workload = state.request.workload;
  change_level(state, level, [&](Level& changed) {
    std::vector<std::string> entries;
    for (TensorId other = 0; other < workload.tensors.size(); ++other) {
      if (keeps(changed, workload, other) != (other == tensor)) entries.push_back(entry_name(workload, other));
    }
    changed.keeps = entries;
    if (entries.size() == workload.tensors.size()) changed.keeps.reset();
  });
}

void set_systolic(State& state, LevelId level, std::optional<Systolic> stays) {
  const Workload& workload = state.request.workload;
  change_arch(state, [&](Arch& arch) {
    if (level >= arch.levels.size()) return;
    const std::optional<SystolicArray> before = systolic_array(arch, workload);
    if (before && stays) arch.levels[before->level].systolic.reset();
    arch.levels[level].systolic = stays;
    if (stays) hold_staying(arch, workload, before);
  });
}

std::optional<double> parse_figure(std::string_view text, const std::string& name) {
  const std::string typed = ascii_punctuation(trimmed(text));
  if (typed.empty()) return std::nullopt;
  char* end = nullptr;
  const double figure = std::strtod(typed.c_str(), &end);
  if (*end != '\0' || typed.find_first_not_of("0123456789.eE+-") != std::string::npos) {
    fail("not_a_figure", "{name} must be a number such as 4 or 0.25, with no unit, and \"{text}\" is not",
         {{"name", name}, {"text", excerpt(typed)}});
  }
  return figure;
}

std::string figure_text(std::optional<double> figure) {
  std::array<char, 32> digits{};
  if (figure) std::snprintf(digits.data(), digits.size(), "%.12g", *figure);
  return digits.data();
}

}  // namespace loopnest::inline app

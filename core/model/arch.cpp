#include "model/arch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/names.hpp"
#include "model/chips/ports.hpp"
#include "model/chips/systolic.hpp"
#include "model/chips/widths.hpp"

namespace loopnest::inline model {
namespace {

constexpr Count max_side = Count{1} << 20;
constexpr Count max_word_bytes = 1024;
constexpr double max_pj = 1e9;

// 1.5^log2(x) from products and square roots, which IEEE 754 rounds the same everywhere. A C library's pow does not.
double per_doubling(double x) {
  double result = 1;
  while (x >= 2) x /= 2, result *= 1.5;
  while (x < 1) x *= 2, result /= 1.5;
  // Each squaring brings out one more binary digit of log2(x).
  double root = 1.5;
  for (int digit = 0; digit < std::numeric_limits<double>::digits && x > 1; ++digit) {
    root = std::sqrt(root);
    x *= x;
    if (x >= 2) x /= 2, result *= root;
  }
  return result;
}

double word_ratio(const Arch& arch) { return real(arch.word_bytes) / table_word_bytes; }

Count priced_bytes(const Level& level) { return level.priced_as.value_or(level.bytes.value_or(0)); }

void check_count(Count value, Count most, const std::string& field, const std::string& path) {
  if (value >= 1 && value <= most) return;
  fail("arch_count_out_of_range", "{field} is {value}; it must be between 1 and {max}",
       {{"field", field}, {"value", value}, {"max", most}}, path);
}

void check_real(double value, double least, double most, const std::string& field, const std::string& path) {
  if (value >= least && value <= most) return;
  fail("arch_value_out_of_range", "{field} is {value}; it must be between {min} and {max}",
       {{"field", field}, {"value", value}, {"min", least}, {"max", most}}, path);
}

void check_name(const Arch& arch, LevelId id) {
  const std::string& name = arch.levels[id].name;
  const std::string path = level_path(id, "name");
  // The compact form of a mapping must be able to carry it.
  const std::string plain = ascii_punctuation(name);
  if (name.empty() || name.size() > max_name_bytes || trimmed(plain) != plain ||
      std::ranges::any_of(plain, [](char c) { return c == ':' || c == ';' || (c >= 0 && c < ' '); })) {
    fail("level_name_invalid",
         "\"{level}\" cannot name a level; use 1 to 64 bytes with no colon or semicolon, and no space at either end",
         {{"level", excerpt(name)}}, path);
  }
  const std::string key = upper(plain);
  if (key == "MAC" || key == "ARRAY" || key == "TOTAL" || (key == "STATIC" && arch.static_mw)) {
    fail("level_name_reserved", "Results use the name {level} for another energy; give this level another",
         {{"level", name}}, path);
  }
  for (LevelId other = 0; other < id; ++other) {
    if (same_name(arch.levels[other].name, name)) {
      fail("level_name_repeated", "Two levels are named {level}; rename one", {{"level", name}}, path);
    }
  }
}

void check_keeps(const Level& level, LevelId id, const Workload& workload) {
  if (!level.keeps) return;
  check_kept(level.name, *level.keeps, workload, level_path(id, "keeps"));
  for (TensorId tensor = 0; id == 0 && tensor < workload.tensors.size(); ++tensor) {
    if (!keeps(level, workload, tensor)) refuse_bypass(level, workload.tensors[tensor], level_path(id, "keeps"));
  }
}

void check_level(const Level& level, LevelId id) {
  if (!level.bytes && level.kind != MemoryKind::dram) {
    fail("bytes_missing", "{level} has no size; give its bytes", {{"level", level.name}}, level_path(id, "bytes"));
  }
  const std::string prefix = level.name + ".";
  if (level.bytes) check_count(*level.bytes, max_bytes, prefix + "bytes", level_path(id, "bytes"));
  if (level.priced_as) check_count(*level.priced_as, max_bytes, prefix + "priced_as", level_path(id, "priced_as"));
  check_count(level.rows, max_side, prefix + "rows", level_path(id, "rows"));
  check_count(level.cols, max_side, prefix + "cols", level_path(id, "cols"));
  if (level.energy_pj) check_real(*level.energy_pj, 0, max_pj, prefix + "energy_pj", level_path(id, "energy_pj"));
  if (level.write_pj) check_real(*level.write_pj, 0, max_pj, prefix + "write_pj", level_path(id, "write_pj"));
}

void check_ports(const Arch& arch) {
  std::size_t limited = 0;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    for (const Port& port : ports) {
      const std::optional<double>& rate = arch.levels[id].*port.words_per_cycle;
      if (!rate) continue;
      const std::string field(port.field);
      check_real(*rate, 1e-3, 1e9, arch.levels[id].name + "." + field, level_path(id, field));
      if (++limited <= max_limited_ports) continue;
      fail("too_many_bandwidths", "A machine may limit at most {max} bandwidths; leave out those that never stall it",
           {{"max", Count{max_limited_ports}}}, level_path(id, field));
    }
  }
}

void check_clock(const Arch& arch) {
  if (arch.clock_mhz) check_real(*arch.clock_mhz, 1e-3, 1e6, "clock_mhz", "arch.clock_mhz");
  if (!arch.static_mw) return;
  check_real(*arch.static_mw, 0, 1e9, "static_mw", "arch.static_mw");
  if (arch.clock_mhz) return;
  fail("static_without_clock", "static_mw is a power, so it needs a time; give clock_mhz too, or leave it out", {},
       "arch.static_mw");
}

}  // namespace

Count Arch::mac_units() const {
  return product_of(levels, [](const Level& level) { return level.rows * level.cols; });
}

std::string level_path(LevelId level, const std::string& field) {
  return item_path("arch.levels", level) + "." + field;
}

LevelId level_named(const Arch& arch, std::string_view name, const std::string& path) {
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    if (same_name(arch.levels[id].name, name)) return id;
  }
  fail("unknown_level", "There is no level \"{level}\"; use one of {known}",
       {{"level", excerpt(name)}, {"known", name_list(arch.levels)}}, path);
}

double table_pj(MemoryKind kind, Count bytes) {
  const double size = real(std::max(bytes, Count{1}));
  if (kind == MemoryKind::rf) return 0.03 * size / 16;
  if (kind == MemoryKind::sram) return 6 * per_doubling(size / (32 * kb));
  return 200;
}

double access_pj(const Arch& arch, const Level& level) {
  return level.energy_pj ? *level.energy_pj : table_pj(level.kind, priced_bytes(level)) * word_ratio(arch);
}

double write_pj(const Arch& arch, const Level& level) {
  return level.write_pj ? *level.write_pj : access_pj(arch, level);
}

double hop_pj(const Arch& arch) { return arch.hop_pj.value_or(table_hop_pj * word_ratio(arch)); }

double mac_pj(const Arch& arch) { return arch.mac_pj.value_or(table_mac_pj * word_ratio(arch) * word_ratio(arch)); }

Level resized(Level level, Count bytes) {
  for (std::optional<double>* pj : {&level.energy_pj, &level.write_pj}) {
    if (*pj && level.bytes) **pj *= table_pj(level.kind, bytes) / table_pj(level.kind, *level.bytes);
  }
  if (level.priced_as && level.bytes) {
    const double in_proportion = real(bytes) * real(*level.priced_as) / real(*level.bytes);
    const auto scaled = static_cast<Count>(std::clamp(std::round(in_proportion), 1.0, real(max_bytes)));
    level.priced_as = std::clamp(*level.priced_as, std::min(bytes, scaled), std::max(bytes, scaled));
    if (level.priced_as == bytes) level.priced_as.reset();
  }
  level.bytes = bytes;
  return level;
}

bool keeps(const Level& level, const Workload& workload, TensorId tensor) {
  return !level.keeps || std::ranges::any_of(*level.keeps, [&](const std::string& entry) {
    return names_tensor(workload, entry, tensor);
  });
}

void refuse_bypass(const Level& outermost, const Tensor& tensor, const std::string& path) {
  fail("outermost_bypassed", "{level} is the outermost level and must keep every tensor; add {tensor}",
       {{"level", outermost.name}, {"tensor", tensor.name}}, path);
}

void check_kept(const std::string& level, const std::vector<std::string>& entries, const Workload& workload,
                const std::string& path) {
  for (const std::string& entry : entries) {
    if (is_role_or_tensor(workload, entry)) continue;
    fail("unknown_tensor", "{level} keeps \"{tensor}\", which is no tensor; use {known}, or input, weight, output",
         {{"level", level}, {"tensor", excerpt(entry)}, {"known", name_list(workload.tensors)}}, path);
  }
}

LevelConstraints wiring_for(const Arch& arch, LevelId level, const Workload& workload) {
  LevelConstraints wiring = arch.levels[level].constraints;
  if (wiring.empty()) return wiring;
  const auto names = [&](std::string_view letters) {
    bool found = false;
    for (const Level& other : arch.levels) {
      for_each_dim(other.constraints, [&](const std::string& dim) {
        found = found || (dim.size() == 1 && letters.find(upper(dim)) != std::string_view::npos);
      });
    }
    return found;
  };
  if (workload.kind == WorkloadKind::gemm && names("CPQRS") && !names("M")) {
    for_each_dim(wiring, [](std::string& dim) {
      const std::string letter = upper(dim);
      dim = letter == "N" ? "M" : letter == "K" ? "N" : letter == "C" ? "K" : letter;
    });
  }
  return for_workload(std::move(wiring), workload);
}

Arch with_roles(Arch arch, const Workload& workload) {
  for (Level& level : arch.levels) {
    if (!level.keeps) continue;
    std::vector<std::string> roles;
    for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
      const std::string role = tensor_role(workload, tensor);
      if (keeps(level, workload, tensor) && !contains(roles, role)) roles.push_back(role);
    }
    level.keeps = std::move(roles);
  }
  return arch;
}

void validate(const Arch& arch, const Workload& workload) {
  if (arch.levels.empty() || arch.levels.size() > max_levels) {
    fail("level_count", "The machine has {count} levels; it must have between 1 and {max}",
         {{"count", static_cast<Count>(arch.levels.size())}, {"max", Count{max_levels}}}, "arch.levels");
  }
  check_count(arch.word_bytes, max_word_bytes, "word_bytes", "arch.word_bytes");
  check_real(mac_pj(arch), 0, max_pj, "mac_pj", "arch.mac_pj");
  check_real(hop_pj(arch), 0, max_pj, "hop_pj", "arch.hop_pj");
  if (arch.sum_bits) check_count(*arch.sum_bits, max_bits, "sum_bits", "arch.sum_bits");
  check_clock(arch);
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    check_name(arch, id);
    check_level(arch.levels[id], id);
    check_keeps(arch.levels[id], id, workload);
  }
  check_ports(arch);
  if (arch.mac_units() > max_macs) {
    fail("too_many_pes", "The arrays multiply to more than 2^50 MAC units; shrink one", {}, "arch.levels");
  }
  check_systolic(arch, workload);
  check_elements(workload);
}

std::vector<Message> arch_warnings(const Arch& arch) {
  constexpr Count far = 4;  // times beyond the table's ends
  std::vector<Message> warnings;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const Level& level = arch.levels[id];
    if (level.energy_pj || !level.bytes || level.kind == MemoryKind::dram) continue;
    const Count smallest = level.kind == MemoryKind::rf ? 16 : 32 * kb;
    const Count largest = level.kind == MemoryKind::rf ? 512 : 512 * kb;
    if (priced_bytes(level) * far >= smallest && priced_bytes(level) <= largest * far) continue;
    warnings.push_back(message(
        "size_outside_table",
        "{level} holds {size}, far outside the energy table's {from} to {to}, so its {pj} pJ an access is a guess; "
        "set its energy if you know it",
        {{"level", level.name},
         {"size", bytes_text(priced_bytes(level))},
         {"from", bytes_text(smallest)},
         {"to", bytes_text(largest)},
         {"pj", std::round(access_pj(arch, level) * 1000) / 1000}},
        level_path(id, "bytes")));
  }
  return warnings;
}

}  // namespace loopnest::inline model

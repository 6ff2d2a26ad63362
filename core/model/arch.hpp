// The machine: memory levels from DRAM inwards, each with an optional array of everything inside it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "base/message.hpp"
#include "model/chips/constraints.hpp"
#include "model/workload.hpp"

namespace loopnest::inline model {

using LevelId = std::size_t;  // a position in Arch::levels; one past the last is the MAC unit

enum class MemoryKind : std::uint8_t { dram, sram, rf };
inline constexpr std::array<std::string_view, 3> memory_kind_names{"dram", "sram", "rf"};

// The tensor that stays in the PEs of a systolic array.
enum class Systolic : std::uint8_t { weight, output, input };
inline constexpr std::array<std::string_view, 3> systolic_names{"weight", "output", "input"};

// What a MAC unit does when an operand is zero: the same, nothing for that cycle, or the next MAC at once.
enum class Zeros : std::uint8_t { compute, gate, skip };
inline constexpr std::array<std::string_view, 3> zeros_names{"compute", "gate", "skip"};

struct Level {
  std::string name;
  MemoryKind kind = MemoryKind::sram;
  std::optional<Count> bytes;  // only a DRAM may leave it out, and is then unlimited
  bool double_buffered = false;
  Count rows = 1;
  Count cols = 1;
  // The tensors held here; all of them if absent. An entry is a tensor's name or, so that a machine suits any workload,
  // a role: "input" (the statement's first operand), "weight" (its other operands) or "output".
  std::optional<std::vector<std::string>> keeps;
  std::optional<double> energy_pj;  // per access, in place of the table's
  std::optional<double> words_per_cycle;
  std::optional<double> write_pj;  // then energy_pj is a read's
  bool compressed = false;         // a sparse input takes only its values and a bit mask
  bool slides = false;             // the overlap between consecutive tiles of an input is kept
  std::optional<Systolic> systolic;
  LevelConstraints constraints;           // its wiring
  std::optional<double> reads_per_cycle;  // in words, where each way has a port of its own
  std::optional<double> writes_per_cycle;
  std::optional<Count> priced_as;  // the size whose price the table gives it: that of one bank, say

  [[nodiscard]] bool has_array() const { return rows > 1 || cols > 1; }
  [[nodiscard]] Count buffers() const { return double_buffered ? 2 : 1; }
  bool operator==(const Level&) const = default;
};

// As a request spells them.
void list_fields(Level& level, auto& field) {
  field("name", level.name, {.required = true});
  field("kind", level.kind, {.required = true, .names = memory_kind_names});
  field("bytes", level.bytes, {.range = any_bytes});
  field("double_buffered", level.double_buffered, {.written = level.double_buffered});
  field("rows", level.rows, {.range = any_size, .written = level.has_array()});
  field("cols", level.cols, {.range = any_size, .written = level.has_array()});
  field("keeps", level.keeps, {.most = 2 * max_tensors});  // each by its name and by its role
  field("energy_pj", level.energy_pj, {.range = not_negative});
  field("priced_as", level.priced_as, {.range = any_bytes});
  field("words_per_cycle", level.words_per_cycle, {.range = above_zero});
  field("reads_per_cycle", level.reads_per_cycle, {.range = above_zero});
  field("writes_per_cycle", level.writes_per_cycle, {.range = above_zero});
  field("write_pj", level.write_pj, {.range = not_negative});
  field("compressed", level.compressed, {.written = level.compressed});
  field("slides", level.slides, {.written = level.slides});
  field("systolic", level.systolic, {.names = systolic_names});
  field("constraints", level.constraints, {.written = !level.constraints.empty()});
}

struct Arch {
  std::vector<Level> levels;
  Count word_bytes = 2;
  std::optional<double> mac_pj;  // for one word, in place of the table's
  std::optional<double> hop_pj;
  std::optional<Count> sum_bits;  // of its accumulators: the fewest that partial sums have, unless `bits` gives theirs
  Zeros zeros = Zeros::compute;
  std::optional<double> clock_mhz;
  std::optional<double> static_mw;  // needs the clock

  [[nodiscard]] Count mac_units() const;
  bool operator==(const Arch&) const = default;
};

void list_fields(Arch& arch, auto& field) {
  field("levels", arch.levels, {.fewest = 1, .most = max_levels, .last = true});
  field("word_bytes", arch.word_bytes, {.range = any_size, .written = arch.word_bytes != Arch{}.word_bytes});
  field("mac_pj", arch.mac_pj, {.range = not_negative});
  field("hop_pj", arch.hop_pj, {.range = not_negative});
  field("sum_bits", arch.sum_bits, {.range = {1, max_bits}});
  field("zeros", arch.zeros, {.names = zeros_names, .written = arch.zeros != Zeros::compute});
  field("clock_mhz", arch.clock_mhz, {.range = above_zero});
  field("static_mw", arch.static_mw, {.range = not_negative});
}

// "arch.levels[1].bytes"
std::string level_path(LevelId level, const std::string& field);

// In any letter case. An unknown name is an Error at `path` that lists the known ones.
LevelId level_named(const Arch& arch, std::string_view name, const std::string& path);

// Table 3 of the Interstellar paper: pJ at 28 nm for 16-bit words, extrapolated beyond its sizes.
inline constexpr Count table_word_bytes = 2;
inline constexpr double table_mac_pj = 0.075;
inline constexpr double table_hop_pj = 0.035;
double table_pj(MemoryKind kind, Count bytes);

// The machine's own figure, or else the table's for its words: moving a word costs in proportion to its width, and a
// multiplier in proportion to the square.
double access_pj(const Arch& arch, const Level& level);
double write_pj(const Arch& arch, const Level& level);
double hop_pj(const Arch& arch);
double mac_pj(const Arch& arch);

// What the machine spends in each cycle, whether it works or waits. A milliwatt for a microsecond is 1,000 pJ.
inline double static_pj_per_cycle(const Arch& arch) {
  return arch.static_mw ? *arch.static_mw * 1000 / *arch.clock_mhz : 0;
}

// The same memory in another size. Its own energy moves along the curve of its kind, so more room is never free. One
// that is priced as a bank loses banks as it shrinks, until it is a single one, and its banks grow when it does.
Level resized(Level level, Count bytes);

bool keeps(const Level& level, const Workload& workload, TensorId tensor);

[[noreturn]] void refuse_bypass(const Level& outermost, const Tensor& tensor, const std::string& path);

// Throws Error unless each entry is a tensor's name or a role.
void check_kept(const std::string& level, const std::vector<std::string>& entries, const Workload& workload,
                const std::string& path);

// What a level's wiring says of this workload. A machine that is wired for convolutions runs a GEMM as one with a 1 × 1
// filter and image.
LevelConstraints wiring_for(const Arch& arch, LevelId level, const Workload& workload);

// The same machine with roles in place of this workload's tensor names, so that it suits any. A level keeps a role if
// it kept any tensor of it.
Arch with_roles(Arch arch, const Workload& workload);

// Throws Error unless this is a machine that the model covers, and every tensor that it or `elements` names is the
// workload's.
void validate(const Arch& arch, const Workload& workload);

// Sizes so far outside the energy table that its figures mislead.
std::vector<Message> arch_warnings(const Arch& arch);

}  // namespace loopnest::inline model

// Other tools' machines, with whatever their files say of the layers and the mapping. docs/timeloop.md describes them.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.hpp"
#include "formats/csv.hpp"
#include "formats/import.hpp"
#include "search/request.hpp"

namespace loopnest::inline formats {

struct MachineRequest {
  std::vector<SourceFile> files;  // a SCALE-Sim .cfg or Timeloop's files, and any that hold layers, in any order
  bool operator==(const MachineRequest&) const = default;
};

struct MachineResult {
  Arch arch;
  SearchOptions options;                // with which a search runs layers as that tool does
  bool im2col = false;                  // and likewise
  std::optional<ImportResult> network;  // if the files hold layers
  std::optional<Mapping> mapping;       // then there is one layer
  std::vector<Message> warnings;        // about the machine

  [[nodiscard]] const Workload& layer() const { return network->network.layers().front().workload; }
  bool operator==(const MachineResult&) const = default;
};

// Throws Error, which names the file and the line.
MachineResult import_machine(const MachineRequest& request);

// With the result's options, a search of a GEMM finds SCALE-Sim's folds, and so its cycles without stalls.
MachineResult read_scalesim_config(const SourceFile& file);
// One of the files has the architecture. `network` is what was read of their layers.
MachineResult read_timeloop_design(std::span<const SourceFile> files, std::optional<ImportResult> network);

// For a memory of `bytes` whose entries each count as a word. One beyond the table costs as much as its nearest end: a
// large SRAM is made of banks, and a single register is no cheaper than one of a small file.
void price_by_table(Level& level, Count bytes, Count entry_bits, Count word_bytes);
// Throws Error, which names the file, unless the model covers the machine.
void check_machine(const Arch& arch, const Workload& workload, std::string_view file);

// The top-level keys of Timeloop's files, besides the architecture and the problem.
inline constexpr auto timeloop_parts =
    std::to_array<std::string_view>({"mapping", "constraints", "architecture_constraints", "mapspace_constraints",
                                     "mapspace", "mapper", "variables", "globals", "compound_components", "components",
                                     "sparse_optimizations", "ert", "art", "ert_summary", "art_summary"});

// The page asks this before it loads the readers, so it is here and reads only the start of each line.
enum class MachineFile : std::uint8_t { none, scalesim, timeloop_architecture, timeloop_part };

inline MachineFile machine_file(std::string_view text) {
  constexpr std::size_t enough = 64;
  MachineFile found = MachineFile::none;
  bool problem = false;
  for (text = without_byte_order_mark(text); !text.empty();) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    const std::string plain = lower(ascii_punctuation(trimmed(text.substr(0, end + 1)).substr(0, enough)));
    const std::string_view line = trimmed(plain);
    text.remove_prefix(end + 1);
    if (line.starts_with("[architecture_presets]")) return MachineFile::scalesim;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    // Not a table's title, such as "Architecture: Eyeriss".
    if (const auto value = trimmed(line.substr(colon + 1)); !value.empty() && value.find_first_of("#{[&") > 0) continue;
    const std::string_view key = trimmed(line.substr(0, colon));
    if (key == "architecture" || key == "arch") return MachineFile::timeloop_architecture;
    if (contains(timeloop_parts, key)) found = MachineFile::timeloop_part;
    problem = problem || key == "problem";
  }
  return problem ? MachineFile::none : found;
}

}  // namespace loopnest::inline formats

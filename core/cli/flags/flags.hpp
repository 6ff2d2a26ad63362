// The command line's flags, as typed, and the requests that they stand for.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/codec.hpp"
#include "catalog/presets.hpp"
#include "cli/files.hpp"
#include "formats/machine.hpp"
#include "npu/chip.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline cli {

// A flag's value as people type it. Those that take the flag's name throw an Error that names it.

using Flag = std::optional<std::string>;

// Has `read` take the value as a request's field of this name, so that it is checked as that is, and an Error names it.
auto read_as(const std::string& name, Json value, const auto& read) {
  const Json request = Json::object().set(name, std::move(value));
  return std::invoke(read, Field(request)[name]);
}

// The parts of "16x16", "16 × 16" or "16,16".
std::vector<std::string> factors(std::string text);
// "2" or "2x1".
Json height_width(const std::string& text);
// "DRAM=4"
std::pair<std::string, Json> name_and_number(std::string_view text, const std::string& flag);
// An object, from "K=8,C=4".
Json named_sizes(const std::string& text, const std::string& flag);
// "16,32,48", in which "16..128" stands for 16,32,64,128.
std::vector<KnobValue> values_of(std::string_view typed, const std::string& flag, Knob knob);
// The same of sizes in bytes or, by default, of counts.
std::vector<Count> list_of(const Flag& typed, const std::string& flag, Knob knob = Knob::rows);

// A number if the text is one, and otherwise the text, for the decoder to refuse by name.
Json number(std::string_view typed);
// The same, with "1%" for 0.01.
Json fraction(std::string_view typed);
// What one of those two gave, unless that is text.
double real_of(Json value, const std::string& flag);
// A whole number from 1 to max_size.
Count size_of(std::string_view typed, const std::string& flag);
// One from 1 to max_bits.
Count bits_of(std::string_view typed, const std::string& flag);
// The rows and columns of "16x16", or of "16".
HeightWidth sides_of(const std::string& typed, const std::string& flag);

Level& level_called(Arch& arch, std::string_view name, const std::string& flag);

// Every verb takes its own from these.
struct Flags {
  Flag gemm, conv, einsum, example;
  Flag dims, stride, dilation, input, input_padding;
  bool im2col = false;
  bool beside_im2col = false;
  bool fuse = false;
  Flag bits, density;

  std::vector<std::string> sources;  // a network's name, or its files; a chain's, or its statements
  std::vector<std::string> own;
  Flag batch, tokens, phase, layer;

  std::vector<std::string> archs;                            // a machine's name, or its files
  std::vector<std::string> layer_files;                      // one layer, and perhaps its machine and mapping
  MachineResult machine{.arch = arch_preset(default_arch)};  // these two follow from those, by open_named_files
  std::optional<Workload> opened_layer;
  std::vector<std::string> arrays, rfs, gbs, bandwidths, energies, write_energies, keeps;
  Flag zeros, clock_mhz, static_mw, slides, compressed, systolic;

  std::string dataflow = "any";
  std::vector<std::string> dataflows;
  std::string mapping;

  Flag objective, fill, slack, max_rf_factor, budget;
  bool padding = false;
  bool no_padding = false;
  bool distribution = false;
  bool bypass = false;
  std::vector<std::string> constraints;

  bool compare = false;
  std::vector<std::string> vary;
  Flag max_on_chip_bytes, rf_levels, rf_bytes, sram_bytes, bytes;
  Flag only;

  std::string problem, answers;

  std::string source;
  std::vector<std::string> steps;

  Flag chip, dtypes, plan, split_k, m;
  bool against_m = false;
  Flag statement, cores;
  bool no_merge = false;

  bool json = false;
  bool csv = false;
  bool print_request = false;
  unsigned threads = 1;

  StateReader read_state = request_as_saved;  // for a file or a link that a flag names

  [[nodiscard]] bool names_workload() const { return gemm || conv || einsum || example; }
};

// Reads the machine and any layer in files, before a request is made, and prints the readers' notes.
void open_named_files(Flags& flags);

// These go through the JSON decoders, so a flag is checked exactly as its field is. They throw Error.
SearchRequest search_request(const Flags& flags);
CompareRequest compare_request(const Flags& flags);
EvaluateRequest evaluate_request(const Flags& flags);

// Their parts.
Workload workload_of(const Flags& flags);
Elements elements_of(const Flags& flags);
Arch arch_of(const Flags& flags);
void add_chip_flags(Arch& arch, const Flags& flags);
Named<LevelConstraints> constraints_of(const Flags& flags);
Chip chip_of(const Flags& flags);
SearchOptions options_of(const Flags& flags);
OpenedNetwork network_of(const Flags& flags);

// On a machine with several arrays, a name such as "ws" is for the innermost.
Dataflow typed_dataflow(const std::string& typed, const Workload& workload, const Arch& arch);

}  // namespace loopnest::inline cli

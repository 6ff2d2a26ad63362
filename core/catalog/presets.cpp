#include "catalog/presets.hpp"

#include "base/names.hpp"

namespace loopnest::inline catalog {
namespace {

Level memory(std::string name, MemoryKind kind, std::optional<Count> bytes) {
  return {.name = std::move(name), .kind = kind, .bytes = bytes};
}

Level dram() { return memory("DRAM", MemoryKind::dram, std::nullopt); }

Level buffer(std::string name, Count bytes, Count rows, Count cols) {
  return {.name = std::move(name), .bytes = bytes, .double_buffered = true, .rows = rows, .cols = cols};
}

Level keeping(Level level, std::vector<std::string> roles) {
  level.keeps = std::move(roles);
  return level;
}

Level limited(Level level, double words_per_cycle) {
  level.words_per_cycle = words_per_cycle;
  return level;
}

Arch lecture(Count rf_bytes) {
  return {.levels = {dram(), buffer("GB", 128 * kb, 16, 16), memory("RF", MemoryKind::rf, rf_bytes)}};
}

Arch paper() {
  return {.levels = {dram(), buffer("GB", 256 * kb, 16, 16), memory("RF1", MemoryKind::rf, 128),
                     memory("RF", MemoryKind::rf, 16)}};
}

Arch tpu_like() {
  return {.levels = {limited(dram(), 32), keeping(buffer("UB", 2048 * kb, 1, 1), {"input", "output"}),
                     keeping(buffer("ACC", 256 * kb, 128, 128), {"output"}),
                     keeping(memory("REG", MemoryKind::rf, 16), {"weight"})}};
}

Arch eyeriss_like() {
  Level global = keeping(limited(buffer("GB", 108 * kb, 12, 14), 16), {"input", "output"});
  global.double_buffered = false;
  return {.levels = {limited(dram(), 4), global, keeping(memory("WPAD", MemoryKind::rf, 448), {"weight"}),
                     keeping(memory("OPAD", MemoryKind::rf, 48), {"output"}),
                     keeping(memory("IPAD", MemoryKind::rf, 24), {"input"})}};
}

// docs/validation.md has the source of each figure of these three.
Arch eyeriss() {
  Arch arch = eyeriss_like();
  Level& off_chip = arch.levels[0];
  off_chip.words_per_cycle = 1.2;  // 64 bits at 60 MHz
  off_chip.compressed = true;
  Level& global = arch.levels[1];
  global.bytes = 100 * kb;
  global.words_per_cycle = 9;  // an input and four sums to the array, and four sums back
  arch.levels.back().slides = true;
  arch.zeros = Zeros::gate;
  arch.clock_mhz = 200;
  return arch;
}

// A memory beyond either end of the energy table is priced as the table's nearest: a large one is made of banks.
Level priced_as(Level level, Count bytes_in_table) {
  level.priced_as = bytes_in_table;
  return level;
}

// Each PE holds one weight, and takes in the next meanwhile. The words are bytes, and the sums have 32 bits.
Arch int8_systolic(Level off_chip, Level operands, Level accumulators, double clock_mhz) {
  accumulators.systolic = Systolic::weight;
  Level registers = priced_as(keeping(memory("REG", MemoryKind::rf, 2), {"weight"}), 16);
  registers.double_buffered = true;
  return {.levels = {std::move(off_chip), std::move(operands), keeping(std::move(accumulators), {"output"}), registers},
          .word_bytes = 1,
          .sum_bits = 32,
          .clock_mhz = clock_mhz};
}

Arch tpu_v1() {
  Arch arch = int8_systolic(limited(dram(), 48.57),  // 34 GB/s
                            priced_as(keeping(memory("UB", MemoryKind::sram, 24 * kb * kb), {"input"}), 512 * kb),
                            priced_as(buffer("ACC", 4 * kb * kb, 256, 256), 32 * kb), 700);
  arch.static_mw = 28'000;
  return arch;
}

Arch gemmini() {
  return int8_systolic(limited(dram(), 16), keeping(buffer("SPAD", 256 * kb, 1, 1), {"input", "weight"}),
                       buffer("ACC", 64 * kb, 16, 16), 500);
}

Workload gemm(Count m, Count n, Count k) { return make_gemm({{"M", m}, {"N", n}, {"K", k}}); }

// A square layer whose padding keeps the input's size.
Workload same_conv(std::vector<Dimension> sizes, Count input, Count filter) {
  sizes.insert(sizes.end(), {{"R", filter}, {"S", filter}});
  return make_conv(sizes, {.input = HeightWidth{input, input}, .padding = {filter / 2, filter / 2}});
}

}  // namespace

// Links and saved files name these, and the examples below, so none may ever change. Add a new name instead.
const std::vector<ArchPreset>& arch_presets() {
  static const std::vector<ArchPreset> presets{
      {"lecture", lecture(64),
       message("preset_lecture",
               "The lecture's machine: 16 × 16 PEs with 64 B each and a 128 KB buffer. Bandwidth is unlimited.")},
      {"lecture-512", lecture(512),
       message("preset_lecture_512",
               "The lecture's machine with 512 B in each PE, the paper's baseline. Bandwidth is unlimited.")},
      {"paper", paper(),
       message("preset_paper",
               "The paper's optimised hierarchy: 16 B and 128 B register files in each PE and a 256 KB buffer. "
               "Bandwidth is unlimited.")},
      {"tpu-like", tpu_like(),
       message("preset_tpu_like",
               "In the manner of a TPU: 128 × 128 PEs that hold only weights, which come straight from DRAM, with "
               "accumulators and an activation buffer. The buffers are scaled down to suit the energy table, words "
               "have 16 bits, and the systolic pipeline is modelled as multicast."),
       true},
      {"eyeriss-like", eyeriss_like(),
       message("preset_eyeriss_like",
               "In the manner of Eyeriss: 12 × 14 PEs with a scratchpad for each tensor, and a 108 KB buffer that "
               "weights bypass. Energies come from the table, and compression, zero skipping and sliding-window reuse "
               "are left out."),
       true},
      {"eyeriss", eyeriss(),
       message(
           "preset_eyeriss",
           "Eyeriss (Chen et al., JSSC 2017) at 200 MHz: 12 × 14 PEs with a scratchpad for each tensor, inputs that "
           "slide, gated zeros, and a 100 KB buffer that weights bypass. It may run any dataflow here, and the chip "
           "runs rs. A bit mask stands for its run-length code, the time to start each pass is left out, and "
           "energies are the 28 nm table's, not those of its 65 nm.")},
      {"tpu-v1", tpu_v1(),
       message("preset_tpu_v1",
               "The first TPU (Jouppi et al., ISCA 2017) at 700 MHz and 28 W idle: a 256 × 256 systolic array of 8-bit "
               "weights, 4 MB of 32-bit accumulators, a 24 MB buffer for inputs, and 34 GB/s of DRAM. Activations come "
               "from DRAM here and not from the host, the weight FIFO is left out, and the large memories are priced "
               "as banks from the energy table.")},
      {"gemmini", gemmini(),
       message("preset_gemmini",
               "Gemmini's default configuration (Genc et al., DAC 2021) at 500 MHz: a 16 × 16 systolic array of 8-bit "
               "weights, a 256 KB scratchpad, 64 KB of 32-bit accumulators, and a DMA of 16 B a cycle. The host's time "
               "to issue commands and its cache are left out, and energies come from the table.")},
  };
  return presets;
}

Arch arch_preset(std::string_view name) {
  if (const ArchPreset* found = item_with(arch_presets(), lower(name), &ArchPreset::name)) return found->arch;
  fail("unknown_preset", "There is no machine \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", name_list(arch_presets())}}, "arch");
}

const std::vector<Example>& examples() {
  static const std::vector<Example> all{
      {"lecture-prefill", gemm(256, 512, 512), "K|N", message("example_lecture_prefill", "Lecture: prefill")},
      {"lecture-fc", gemm(16, 1024, 1024), "K|N", message("example_lecture_fc", "Lecture: fully connected, batch 16")},
      {"lecture-thin", gemm(960, 64, 3), "K|N", message("example_lecture_thin", "Lecture: three input channels")},
      {"alexnet-conv3", same_conv({{"N", 16}, {"K", 384}, {"C", 256}}, 13, 3), "C|K",
       message("example_alexnet_conv3", "AlexNet CONV3, batch 16")},
      {"resnet-3x3", same_conv({{"K", 128}, {"C", 128}}, 28, 3), "C|K",
       message("example_resnet_3x3", "ResNet-50 3×3 layer")},
      {"resnet-1x1", same_conv({{"K", 1024}, {"C", 256}}, 14, 1), "C|K",
       message("example_resnet_1x1", "ResNet-50 1×1 layer")},
      {"mobilenet-depthwise", same_conv({{"G", 144}}, 56, 3), "G|P",
       message("example_mobilenet_depthwise", "MobileNetV2 depthwise layer")},
      {"attention-scores", make_gemm({{"G", 12}, {"M", 512}, {"N", 512}, {"K", 64}}), "K|N",
       message("example_attention_scores", "BERT-base attention scores")},
      {"llm-prefill", gemm(2048, 14336, 4096), "K|N",
       message("example_llm_prefill", "Llama 3 8B MLP, prefill of 2,048 tokens")},
      {"llm-decode", gemm(1, 14336, 4096), "K|N", message("example_llm_decode", "Llama 3 8B MLP, decode of one token")},
  };
  return all;
}

const Example& example(std::string_view name) {
  if (const Example* found = item_with(examples(), lower(name), &Example::name)) return *found;
  fail("unknown_example", "There is no example \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", name_list(examples())}}, "workload");
}

}  // namespace loopnest::inline catalog

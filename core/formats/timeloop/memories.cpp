#include "formats/timeloop/memories.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/machine.hpp"

namespace loopnest::inline formats {
namespace {

constexpr Count usual_bits = 16;
// The table's register files cost in proportion to their size, which holds only while they are small.
constexpr Count largest_register_file = 2 * kb;

Count bits_of(const Component& memory) {
  return std::min(memory.attributes.whole({"word_bits", "word_width", "datawidth"}).value_or(usual_bits), max_bits);
}

struct Geometry {
  std::optional<Count> entries;
  Count per_access = 1;  // the entries that an energy is given for
};

Geometry geometry_of(const Component& memory) {
  const Attributes& given = memory.attributes;
  const Count bits = bits_of(memory);
  const std::optional<Count> width = given.whole({"width", "memory_width", "data_storage_width"});
  const Count cluster = given.whole({"cluster_size"}).value_or(1);
  const Count block = given.whole({"block_size", "n_words"}).value_or(width ? *width / bits / cluster : 1);
  if (block == 0) {
    fail("timeloop_width", "{file}, line {line}: the width of {name} is less than its datawidth × its cluster_size",
         memory.where.with({{"name", excerpt(memory.name)}}));
  }
  Geometry geometry{given.whole({"entries"}, 0),
                    std::max(width.value_or(0) / bits, saturating_product(block, cluster))};
  if (geometry.entries) return geometry;
  if (const auto depth = given.whole({"depth", "memory_depth", "data_storage_depth"}, 0)) {
    geometry.entries = saturating_product(*depth, block);
  } else if (const auto size = given.whole({"sizeKB"}, 0)) {
    geometry.entries = saturating_product(*size, 8 * kb) / bits;
  }
  return geometry;
}

Count bytes_of(Count entries, Count bits) { return ((saturating_product(entries, bits) - 1) / 8) + 1; }

void read_ports(const Attributes& given, double entry_words, Level& level) {
  const auto in_words = [&](std::string_view name, double share = 1) {
    const std::optional<double> entries = given.number({name});
    return entries ? std::optional(*entries * share * entry_words) : std::nullopt;
  };
  level.words_per_cycle = in_words("shared_bandwidth");
  level.reads_per_cycle = level.writes_per_cycle = in_words("bandwidth", 0.5);
  if (const auto reads = in_words("read_bandwidth")) level.reads_per_cycle = reads;
  if (const auto writes = in_words("write_bandwidth")) level.writes_per_cycle = writes;
}

void refuse_unmodelled(const Attributes& given) {
  const auto refuse = [](const Yaml& value) { refuse_feature(value.where, value.key + ": " + value.text); };
  for (const std::string_view name : {"network_fill_latency", "network_drain_latency", "min_utilization"}) {
    if (given.number({name}).value_or(0) != 0) refuse(*given.find({name}));
  }
  if (const double buffers = given.number({"multiple_buffering"}).value_or(1); buffers != 1 && buffers != 2) {
    refuse(*given.find({"multiple_buffering"}));
  }
  if (const Yaml* value = given.find({"allow_overbooking"}); value != nullptr && is_true(value->text)) refuse(*value);
  if (const Yaml* value = given.find({"reduction_supported"}); value != nullptr && !is_true(value->text)) {
    refuse(*value);
  }
  if (const Yaml* value = given.find({"per_dataspace_bandwidth_consumption_scale"});
      value != nullptr && !is_empty(*value)) {
    refuse_feature(value->where, value->key);
  }
}

// Timeloop takes the dearest of an action's variants.
std::optional<double> action_pj(const Yaml* energies, const Component& component, Attributes::Names actions) {
  std::optional<double> most;
  if (energies == nullptr) return most;
  for (const Yaml& table : list_in(*energies, "tables")) {
    // "system.PE[0..15].RF[1..16]"
    std::string path = "." + text_in(table, "name");
    if (path.ends_with(']')) path.erase(std::min(path.rfind('['), path.size()));
    if (!path.ends_with("." + component.name)) continue;
    for (const Yaml& action : list_in(table, "actions")) {
      const Yaml* energy = action.find("energy");
      if (energy == nullptr || !contains(actions, text_in(action, "name"))) continue;
      most = std::max(most.value_or(0), yaml_number(*energy));
    }
  }
  return most;
}

class MemoryReader {
 public:
  MemoryReader(const Components& components, const Yaml* energies, const std::optional<Extras>& extras)
      : components_(components), energies_(energies), extras_(extras) {
    arch_.word_bytes = ceil_div(bits_of(components.memories.front()), 8);
    if (extras) arch_ = extras->arch;
    arch_.levels.clear();
  }

  void add_level(std::size_t index) {
    const Component& memory = components_.memories[index];
    refuse_unmodelled(memory.attributes);
    const Count bits = bits_of(memory);
    const Geometry geometry = geometry_of(memory);
    const Count real_bytes = geometry.entries ? bytes_of(*geometry.entries, bits) : 0;
    Level level =
        extras_ ? extras_->arch.levels[index] : Level{.kind = kind_of(memory, real_bytes), .slides = index > 0};
    level.name = memory.name;
    level.double_buffered = memory.attributes.number({"multiple_buffering"}) == 2;
    // An export's elements have widths of their own, and its entries are as wide as the narrowest.
    const Count entry_bits = extras_ ? bits : word_bits();
    const double entry_words = real(entry_bits) / real(word_bits());
    if (geometry.entries && !level.bytes) level.bytes = bytes_of(*geometry.entries, entry_bits);
    read_ports(memory.attributes, entry_words, level);

    std::optional<double> read = action_pj(energies_, memory, {"read", "random_read"});
    if (!read) read = memory.attributes.number({"vector_access_energy"});
    if (read) {
      const double words = real(geometry.per_access) * entry_words;
      const double write = action_pj(energies_, memory, {"write", "random_fill"}).value_or(*read);
      level.energy_pj = *read / words;
      level.write_pj = write != *read ? std::optional(write / words) : std::nullopt;
    }
    if (!level.energy_pj) from_table_.push_back(level.name);
    if (!level.energy_pj && !extras_) price_by_table(level, real_bytes, bits, arch_.word_bytes);
    if (entry_bits != bits && level.bytes) other_widths_.push_back(level.name);
    add_leak(memory, index);
    arch_.levels.push_back(std::move(level));
  }

  Arch finish(std::vector<Message>& warnings) && {
    read_compute();
    if (from_table_.size() > arch_.levels.size() + (components_.meshes.empty() ? 0 : 1)) {
      warnings.push_back(message("timeloop_energies",
                                 "The files give no energies, so they come from loopnest's table; for Timeloop's, "
                                 "give its ERT file too"));
    } else if (!from_table_.empty()) {
      warnings.push_back(message("energies_from_table",
                                 "The files give no energy for {parts}, so those come from loopnest's table",
                                 {{"parts", joined(from_table_)}}));
    }
    if (!other_widths_.empty()) {
      warnings.push_back(message("timeloop_widths",
                                 "The entries of {levels} are not {bits} bits wide. Each counts as one word of {bits} "
                                 "bits here, at the energy of its own width",
                                 {{"levels", joined(other_widths_)}, {"bits", word_bits()}}));
    }
    return std::move(arch_);
  }

 private:
  [[nodiscard]] Count word_bits() const { return 8 * arch_.word_bytes; }
  static double table_words(Count bits) { return real(bits) / real(8 * table_word_bytes); }

  static MemoryKind kind_of(const Component& memory, Count bytes) {
    if (has_text(memory.classes, "dram")) return MemoryKind::dram;
    const bool registers = has_any_text(memory.classes, "reg _rf") || memory.classes == "storage";
    return registers && bytes <= largest_register_file ? MemoryKind::rf : MemoryKind::sram;
  }

  // Of all its copies, which lie inside the meshes before this memory.
  void add_leak(const Component& component, std::size_t memory) {
    double pj = action_pj(energies_, component, {"leak"}).value_or(0);
    for (const Mesh& mesh : components_.meshes) pj *= mesh.after < memory ? real(mesh.x) * real(mesh.y) : 1;
    leak_pj_ += pj;
  }

  void read_compute() {
    const Component& compute = components_.compute;
    add_leak(compute, components_.memories.size());
    if (const auto pj = action_pj(energies_, compute, {"compute", "mac_random", "mult_random"})) arch_.mac_pj = pj;
    if (!arch_.mac_pj) arch_.mac_pj = compute.attributes.number({"energy"});
    if (!arch_.mac_pj) from_table_.push_back(compute.name);
    const auto bits = compute.attributes.whole({"multiplier_width", "width", "word_bits", "datawidth"});
    if (!arch_.mac_pj && !extras_ && bits.value_or(word_bits()) != word_bits()) {
      arch_.mac_pj = table_mac_pj * table_words(*bits) * table_words(*bits);
    }
    // Without a network of its own, an array costs nothing in Timeloop.
    if (energies_ != nullptr && !components_.networks) arch_.hop_pj = 0;
    if (!arch_.hop_pj && !components_.meshes.empty()) from_table_.emplace_back("array");

    constexpr double usual_seconds = 1e-9;
    const std::optional<double> seconds = compute.attributes.number({"global_cycle_seconds"});
    if (extras_ ? arch_.clock_mhz.has_value() : seconds.has_value()) {
      arch_.clock_mhz = std::round(1 / seconds.value_or(usual_seconds)) / 1e6;
    }
    if (leak_pj_ == 0) return;
    arch_.clock_mhz = arch_.clock_mhz.value_or(1e-6 / usual_seconds);
    arch_.static_mw = leak_pj_ * *arch_.clock_mhz / 1000;
  }

  const Components& components_;
  const Yaml* energies_;
  const std::optional<Extras>& extras_;
  Arch arch_;
  double leak_pj_ = 0;  // in each cycle
  std::vector<std::string> from_table_;
  std::vector<std::string> other_widths_;
};

}  // namespace

bool is_dummy(const Component& memory) {
  return has_text(memory.classes, "dummy_storage") || geometry_of(memory).entries == 0;
}

Arch read_memories(const Components& components, const std::vector<bool>& used, const Yaml* energies,
                   const std::optional<Extras>& extras, std::vector<Message>& warnings) {
  MemoryReader reader(components, energies, extras);
  for (std::size_t index = 0; index < used.size(); ++index) {
    if (used[index]) reader.add_level(index);
  }
  return std::move(reader).finish(warnings);
}

}  // namespace loopnest::inline formats

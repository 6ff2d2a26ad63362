// Reads a SCALE-Sim .cfg: a systolic array, and a memory for each tensor.
#include <ini.h>

#include <map>

#include "formats/machine.hpp"
#include "formats/typed_text.hpp"

namespace loopnest::inline formats {
namespace {

// A .cfg's values by their keys, which no two of its sections share.
class Settings {
 public:
  struct Entry {
    std::string text;
    Count line = 1;
  };

  explicit Settings(const SourceFile& file) : file_(file.name) {
    const int line = ini_parse_string(plain_lines(file.text).c_str(), take, this);
    if (repeated_) refuse_repeated_key({file_, repeated_->line}, repeated_->text);
    if (line == 0) return;
    fail("cfg_broken", "{file}, line {line}: this is neither a [section] nor a key and its value; mend or remove it",
         FileLine{file_, line}.with());
  }

  [[nodiscard]] const Entry& required(const std::string& key) const {
    if (const auto found = entries_.find(lower(key)); found != entries_.end()) return found->second;
    fail("cfg_key_missing", "{file} has no {key}; add it under [architecture_presets]",
         {{"file", std::string(file_)}, {"key", key}});
  }

  [[nodiscard]] bool is(const std::string& key, std::string_view text) const {
    return entries_.contains(lower(key)) && lower(required(key).text) == text;
  }

  [[nodiscard]] Count size(const std::string& key) const {
    const auto& [text, line] = required(key);
    return size_in(text, key, max_size, {file_, line});
  }

  [[nodiscard]] Systolic dataflow() const {
    if (is("Dataflow", "ws")) return Systolic::weight;
    if (is("Dataflow", "os")) return Systolic::output;
    if (is("Dataflow", "is")) return Systolic::input;
    const auto& [text, line] = required("Dataflow");
    fail("cfg_dataflow", "{file}, line {line}: Dataflow is \"{text}\"; it must be ws, os or is",
         FileLine{file_, line}.with({{"text", excerpt(text)}}));
  }

 private:
  static constexpr std::string_view keys_read =
      "arrayheight arraywidth ifmapsramszkb filtersramszkb ofmapsramszkb dataflow sparsitysupport";

  // The library is C, so nothing is thrown through it.
  static int take(void* self, const char* /*section*/, const char* key, const char* value, int line) {
    Settings& settings = *static_cast<Settings*>(self);
    if (!is_one_of(lower(key), keys_read)) return 1;
    const bool fresh = settings.entries_.emplace(lower(key), Entry{value, line}).second;
    if (!fresh && !settings.repeated_) settings.repeated_ = Entry{key, line};
    return 1;
  }

  std::string_view file_;
  std::map<std::string, Entry> entries_;
  std::optional<Entry> repeated_;
};

// The elements of a tensor that the array takes in one step.
Count array_tile(Systolic tensor, Systolic stays, Count rows, Count cols) {
  if (tensor == stays) return saturating_product(rows, cols);
  const Systolic down_rows = stays == Systolic::output ? Systolic::weight : Systolic::output;
  return tensor == down_rows ? cols : rows;
}

std::vector<std::string> only(Systolic tensor) {
  return {std::string(systolic_names.at(static_cast<std::size_t>(tensor)))};
}

}  // namespace

MachineResult read_scalesim_config(const SourceFile& file) {
  const Settings settings(file);
  if (settings.is("SparsitySupport", "true")) {
    fail("cfg_sparsity",
         "{file}, line {line}: SCALE-Sim's sparse arrays are not modelled; set SparsitySupport to false",
         FileLine{file.name, settings.required("SparsitySupport").line}.with());
  }
  const Count rows = settings.size("ArrayHeight");
  const Count cols = settings.size("ArrayWidth");
  const Systolic stays = settings.dataflow();
  MachineResult result{.arch = {.levels = {{.name = "DRAM", .kind = MemoryKind::dram}}, .word_bytes = 1},
                       .options = {.objective = Objective::cycles, .padding = Padding::any, .slack = 0},
                       .im2col = true};
  result.warnings.push_back(
      message("cfg_as_scalesim",
              "Layers run as in SCALE-Sim: as GEMMs, in the fewest folds, and without its stalls. "
              "It prints the index of the last cycle, which is one less"));
  std::vector<Level>& levels = result.arch.levels;
  for (const auto& [name, tensor] : {std::pair<std::string, Systolic>{"Ifmap", Systolic::input},
                                     {"Filter", Systolic::weight},
                                     {"Ofmap", Systolic::output}}) {
    Level sram{.name = name, .bytes = settings.size(name + "SramSzkB") * kb, .double_buffered = true};
    sram.keeps = only(tensor);
    // SCALE-Sim fills the whole array however small the memory is.
    if (array_tile(tensor, stays, rows, cols) > *sram.bytes / 2) {
      sram.keeps->clear();
      result.warnings.push_back(message(
          "cfg_sram_small", "Half of {level} cannot hold what the array takes at once, so that tensor comes from DRAM",
          {{"level", name}}));
    }
    levels.push_back(std::move(sram));
  }
  levels.back().rows = rows;
  levels.back().cols = cols;
  levels.back().systolic = stays;
  levels.push_back({.name = "REG", .kind = MemoryKind::rf, .bytes = 1, .keeps = only(stays)});
  for (Level& level : levels) price_by_table(level, level.bytes.value_or(0), 8, 1);
  check_machine(result.arch, make_conv({}), file.name);
  result.warnings.push_back(message("cfg_energies", "A .cfg gives no energies, so they come from loopnest's table"));
  return result;
}

}  // namespace loopnest::inline formats

#include "study/machines.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/names.hpp"

namespace loopnest::inline study {
namespace {

std::vector<Count> sizes_to_try(const TuneRequest& request, MemoryKind kind, std::span<const Level> current) {
  const bool rf = kind == MemoryKind::rf;
  std::vector<Count> sizes = rf ? request.rf_bytes : request.sram_bytes;
  if (sizes.empty()) {
    for (Count bytes = rf ? 16 : 8 * kb; bytes <= (rf ? 512 : 2048 * kb); bytes *= 2) sizes.push_back(bytes);
    for (const Level& level : current) sizes.push_back(level.bytes.value_or(1));
  }
  sort_unique(sizes);
  return sizes;
}

std::string unused_name(const Arch& arch, const std::string& inner_name) {
  for (int number = 1;; ++number) {
    std::string name = "RF" + std::to_string(number);
    const auto taken = [&](const Level& level) { return upper(level.name) == name; };
    if (upper(inner_name) != name && std::ranges::none_of(arch.levels, taken)) return name;
  }
}

std::span<const Level> register_files(const Arch& arch) {
  return std::span(arch.levels).last(static_cast<std::size_t>(rf_levels_of(arch)));
}

// What constraints say of one of several register files would mean nothing for the files that replace them all.
const Level* constrained_file(const Study& study) {
  const std::span<const Level> files = register_files(study.arch);
  const auto file = std::ranges::find_if(files, [&](const Level& level) {
    const auto names_it = [&](const auto& entry) {
      return same_name(entry.first, level.name) && !entry.second.empty();
    };
    return !level.constraints.empty() || std::ranges::any_of(study.options.constraints, names_it);
  });
  return files.size() > 1 && file != files.end() ? &*file : nullptr;
}

// Lists the machines level by level, from the outside in.
class Lister {
 public:
  Lister(const TuneRequest& request, double budget, std::vector<Arch>& list)
      : request_(request), budget_(budget), list_(list), arch_(request.study.arch) {
    const std::span<const Level> levels = request.study.arch.levels;
    files_ = register_files(request.study.arch);
    outer_ = levels.first(levels.size() - files_.size());
    arch_.levels.clear();
  }

  void add_from(std::size_t id) {
    if (id == outer_.size()) {
      add_files();
      return;
    }
    const Level& level = outer_[id];
    arch_.levels.push_back(level);
    if (id == 0 || level.kind == MemoryKind::dram) {
      add_from(id + 1);
    } else {
      for (const Count bytes : sizes_to_try(request_, level.kind, outer_.subspan(id, 1))) {
        arch_.levels.back() = resized(level, bytes);
        if (!affordable()) break;
        add_from(id + 1);
      }
    }
    arch_.levels.pop_back();
  }

 private:
  [[nodiscard]] bool affordable() const { return on_chip_bytes(arch_) <= budget_; }

  void count_one() {
    if (++tried_ <= max_points) return;
    fail("too_many_machines", "There are more than {max} machines to try; give fewer sram_bytes or rf_bytes",
         {{"max", Count{max_points}}}, "sram_bytes");
  }

  // A lone register file passes on all its settings. Several give way to plain ones that are priced as the innermost
  // is, and that slide, compress or preload a systolic array if any of them did. If they split the tensors among them,
  // those keep all.
  [[nodiscard]] Level inner_file() const {
    if (files_.size() == 1) return files_.front();
    const bool named = std::ranges::any_of(outer_, [](const Level& level) { return upper(level.name) == "RF"; });
    Level plain{.name = named ? unused_name(arch_, "") : "RF", .kind = MemoryKind::rf};
    if (files_.empty()) return plain;
    if (std::ranges::count(files_, files_.back().keeps, &Level::keeps) == std::ssize(files_))
      plain.keeps = files_.back().keeps;
    plain.bytes = files_.back().bytes;
    plain.energy_pj = files_.back().energy_pj;
    plain.priced_as = files_.back().priced_as;
    plain.write_pj = files_.back().write_pj;
    plain.slides = std::ranges::any_of(files_, &Level::slides);
    plain.compressed = std::ranges::any_of(files_, &Level::compressed);
    plain.double_buffered = is_systolic(arch_) && std::ranges::any_of(files_, &Level::double_buffered);
    return plain;
  }

  void offer_with(std::span<const Level> files) {
    append(arch_.levels, files);
    count_one();
    if (affordable() && arch_.levels.size() <= max_levels) list_.push_back(arch_);
    arch_.levels.resize(outer_.size());
  }

  void add_files() {
    if (constrained_file(request_.study) != nullptr) return offer_with(files_);
    const std::vector<Count> sizes = sizes_to_try(request_, MemoryKind::rf, files_);
    const Level inner = inner_file();
    Level outer = inner;
    outer.name = unused_name(arch_, inner.name);
    outer.constraints = {};  // the wiring stays with the file next to the MAC unit
    const bool one = contains(request_.rf_levels, 1);
    const bool two = contains(request_.rf_levels, 2);
    if (!one && sizes.size() == 1) count_one();  // nothing is offered, and the listing must still end soon
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (one) offer_with(std::array{resized(inner, sizes[i])});
      for (std::size_t j = i + 1; two && j < sizes.size(); ++j) {
        offer_with(std::array{resized(outer, sizes[j]), resized(inner, sizes[i])});
      }
    }
  }

  const TuneRequest& request_;
  double budget_;
  std::vector<Arch>& list_;
  Arch arch_;  // the levels chosen so far
  std::span<const Level> outer_;
  std::span<const Level> files_;  // the register files to replace
  std::size_t tried_ = 0;
};

}  // namespace

Count rf_levels_of(const Arch& arch) {
  Count count = 0;
  for (LevelId id = arch.levels.size(); id-- > 1; ++count) {
    if (arch.levels[id].kind != MemoryKind::rf || arch.levels[id].has_array()) break;
  }
  return count;
}

Machines::Machines(const TuneRequest& request) {
  const Arch& current = request.study.arch;
  if (current.levels.size() == 1) {
    fail("tune_without_memories", "{level} is the machine's only level, so it has no memory to tune; add one",
         {{"level", current.levels.front().name}}, "arch.levels");
  }
  if (const Level* const file = constrained_file(request.study)) {
    warnings.push_back(message("tune_files_kept", "{level} has constraints, so the register files stay as they are",
                               {{"level", file->name}}));
  }
  if (request.rf_levels.empty()) refuse_no_values("rf_levels", "rf_levels");
  const double budget = request.max_on_chip_bytes ? real(*request.max_on_chip_bytes) : on_chip_bytes(current);
  Lister(request, budget, list).add_from(0);
  // The current machine competes too, unless its number of register files was ruled out.
  const Count files = rf_levels_of(current);
  const bool allowed = (files != 1 && files != 2) || contains(request.rf_levels, files);
  if (allowed && on_chip_bytes(current) <= budget && !contains(list, current)) list.push_back(current);
  if (list.empty()) {
    fail("no_machine_in_budget",
         "No machine to try has at most {budget} on chip; raise the budget, or give smaller sizes",
         {{"budget", bytes_text(static_cast<Count>(std::min(budget, real(max_bytes))))}}, "max_on_chip_bytes");
  }
}

}  // namespace loopnest::inline study

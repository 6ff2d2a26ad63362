#include "model/chips/systolic.hpp"

#include <algorithm>

namespace loopnest::inline model {
namespace {

constexpr Count most_fill_cycles = Count{1} << 60;

bool kept_inside(const SystolicArray& array, const Workload& workload, const Arch& arch, const Mapping& mapping) {
  const std::vector<LevelId> levels = keepers(workload, arch, mapping, array.stays);
  return levels[levels.size() - 2] > array.level;
}

Message no_holder(const SystolicArray& array, const Workload& workload, const Arch& arch, std::string path) {
  return message(
      "systolic_no_holder",
      "{tensor} stays in the systolic array of {level}, but no level inside it keeps {tensor}; let one keep it",
      {{"tensor", workload.tensors[array.stays].name}, {"level", arch.levels[array.level].name}}, std::move(path));
}

}  // namespace

std::optional<SystolicArray> systolic_array(const Arch& arch, const Workload& workload) {
  const auto level = std::ranges::find_if(arch.levels, [](const Level& one) { return one.systolic.has_value(); });
  if (level == arch.levels.end()) return std::nullopt;
  const TensorId input = 0;
  const TensorId weight = 1;
  const TensorId output = workload.output();
  const Systolic kind = *level->systolic;
  return SystolicArray{.level = static_cast<LevelId>(level - arch.levels.begin()),
                       .stays = std::array{weight, output, input}[static_cast<std::size_t>(kind)],
                       .down_rows = kind == Systolic::output ? weight : output,
                       .along_cols = kind == Systolic::input ? weight : input,
                       .skew = level->rows + level->cols - 2,
                       .load_steps = kind == Systolic::output ? 0 : level->rows};
}

void check_systolic(const Arch& arch, const Workload& workload) {
  const std::optional<SystolicArray> array = systolic_array(arch, workload);
  if (!array) return;
  const auto path = [](LevelId level) { return level_path(level, "systolic"); };
  const std::string& name = arch.levels[array->level].name;
  for (LevelId other = array->level + 1; other < arch.levels.size(); ++other) {
    if (!arch.levels[other].systolic) continue;
    fail("systolic_twice", "{first} and {level} are both systolic; a machine may have one systolic array",
         {{"first", name}, {"level", arch.levels[other].name}}, path(other));
  }
  if (!arch.levels[array->level].has_array()) {
    fail("systolic_without_array", "{level} is systolic but has no array; give it rows and cols, or leave that out",
         {{"level", name}}, path(array->level));
  }
  if (workload.output() < 2) {
    fail("systolic_without_weight",
         "The systolic array of {level} multiplies an input by a weight; give the statement two operands",
         {{"level", name}}, path(array->level));
  }
  if (!kept_inside(*array, workload, arch, {})) throw Error(no_holder(*array, workload, arch, path(array->level)));
}

SystolicTime systolic_time(const SystolicArray& array, const Arch& arch, const Counts& counts, Count compute_cycles) {
  const Transfer& staying = *std::ranges::find_if(counts.transfers, [&](const Transfer& transfer) {
    return transfer.tensor == array.stays && transfer.child > array.level;
  });
  const auto product = [](Count a, Count b) { return std::min(saturating_product(a, b), most_fill_cycles); };
  SystolicTime time{.holder = staying.child,
                    .passes = staying.loads,
                    .skew = array.skew,
                    .load = product(array.load_steps, staying.child_tile),
                    .overlapped = staying.child < arch.levels.size() && arch.levels[staying.child].double_buffered};
  time.cycles = time.overlapped ? std::max(compute_cycles, product(time.passes, time.load)) + time.skew + time.load
                                : compute_cycles + product(time.passes, time.skew + time.load);
  return time;
}

std::vector<Message> systolic_problems(const SystolicArray& array, const Workload& workload, const Arch& arch,
                                       const Mapping& mapping) {
  std::vector<Message> problems;
  const auto path = [&] { return item_path("mapping", array.level); };
  const auto indexing = [&](const std::vector<Loop>& loops, TensorId shared) -> std::optional<MessageArgs> {
    const Tensor& tensor = workload.tensors[shared];
    const auto loop = std::ranges::find_if(loops, [&](const Loop& l) { return l.bound > 1 && tensor.relevant(l.dim); });
    if (loop == loops.end()) return std::nullopt;
    return MessageArgs{
        {"level", arch.levels[array.level].name}, {"tensor", tensor.name}, {"dim", workload.dims[loop->dim].name}};
  };
  if (const auto args = indexing(mapping[array.level].rows, array.down_rows)) {
    problems.push_back(message("systolic_rows",
                               "The systolic array of {level} passes {tensor} from row to row, and {dim} indexes "
                               "{tensor}; take {dim} off the rows",
                               *args, path() + ".rows"));
  }
  if (const auto args = indexing(mapping[array.level].cols, array.along_cols)) {
    problems.push_back(message("systolic_cols",
                               "The systolic array of {level} passes {tensor} from column to column, and {dim} indexes "
                               "{tensor}; take {dim} off the columns",
                               *args, path() + ".cols"));
  }
  if (!kept_inside(array, workload, arch, mapping)) problems.push_back(no_holder(array, workload, arch, "mapping"));
  return problems;
}

}  // namespace loopnest::inline model

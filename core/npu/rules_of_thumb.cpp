#include "npu/matmul.hpp"

#include <algorithm>
#include <cmath>

namespace loopnest::inline npu {
namespace {

void check_move(const Chip& chip, const TileMove& move, const std::string& tensor, std::vector<Message>& warnings) {
  const auto args = [&](double bytes, Count limit) -> MessageArgs {
    return {{"tensor", tensor}, {"bytes", bytes}, {"limit", limit}};
  };
  if (move.row_bytes < real(chip.dvalue_min)) {
    warnings.push_back(message("row_under_minimum",
                               "{tensor} moves in rows of {bytes:bytes}, under the minimum of {limit:bytes}",
                               args(move.row_bytes, chip.dvalue_min)));
  } else if (move.row_bytes < real(chip.dvalue_recommend)) {
    warnings.push_back(message("row_under_recommended",
                               "{tensor} moves in rows of {bytes:bytes}, under the recommended {limit:bytes}",
                               args(move.row_bytes, chip.dvalue_recommend)));
  }
  if (const double bytes = real(move.rows) * move.row_bytes; bytes < real(chip.min_tile_size)) {
    warnings.push_back(message("move_too_small",
                               "{tensor} moves {bytes:bytes} at a time, and full speed needs {limit:bytes}",
                               args(bytes, chip.min_tile_size)));
  }
}

}  // namespace

std::vector<Message> broken_rules(const Chip& chip, const PlanScore& score) {
  std::vector<Message> warnings;
  check_move(chip, score.moves[0], "A", warnings);
  check_move(chip, score.moves[1], "B", warnings);
  const Count busy = std::min(score.tasks, chip.aic_num);
  if (const double each = std::floor(score.l2_read_bytes / real(busy)); each < real(chip.min_datamount_per_core)) {
    warnings.push_back(message("core_moves_little",
                               "Each core reads {bytes:bytes} in all, under the {limit:bytes} that keeps it efficient",
                               {{"bytes", static_cast<Count>(each)}, {"limit", chip.min_datamount_per_core}}));
  }
  if (busy < chip.min_core_num()) {
    warnings.push_back(message("few_cores",
                               "The plan uses {busy} of the {cores} cores, and full bandwidth needs {limit}",
                               {{"busy", busy}, {"cores", chip.aic_num}, {"limit", chip.min_core_num()}}));
  }
  if (score.waves > 1 && 2 * score.last_wave < chip.aic_num) {
    warnings.push_back(message("last_wave_empty", "The last of {waves} waves uses only {busy} of the {cores} cores",
                               {{"waves", score.waves}, {"busy", score.last_wave}, {"cores", chip.aic_num}}));
  }
  return warnings;
}

}  // namespace loopnest::inline npu

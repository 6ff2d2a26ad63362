#include "npu/vector/axes.hpp"

namespace loopnest::inline npu {

Message principle_message(AxisPrinciple principle) {
  switch (principle) {
    case AxisPrinciple::merge:
      return message("principle_merge",
                     "Merge before splitting: neighbours that are contiguous in every access act as one axis.");
    case AxisPrinciple::low:
      return message("principle_low", "A low axis has stride 1 in some access: memory is contiguous along it.");
    case AxisPrinciple::split_outer:
      return message("principle_split_outer",
                     "Split the outer axes first, so that each core loads and stores long runs of memory.");
    case AxisPrinciple::split_spare:
      return message("principle_split_spare",
                     "Split a low axis only if the others fall short, and a reduction only if there is nothing else.");
    case AxisPrinciple::split_enough:
      return message("principle_split_enough",
                     "Stop splitting once every core has a piece, or at three axes, the most that a launch can have.");
    case AxisPrinciple::tile_low:
      return message("principle_tile_low", "Tile every low axis, so that a tile moves contiguous memory.");
    case AxisPrinciple::tile_reduction:
      return message("principle_tile_reduction",
                     "Tile every reduction, so that a core adds up a whole tile at a time.");
    case AxisPrinciple::tile_only_reductions:
      return message("principle_tile_only_reductions", "With several reductions, tile nothing more.");
    case AxisPrinciple::tile_cover:
      break;
  }
  return message("principle_tile_cover",
                 "Tile from the inside out, until there are two axes and their lengths add up to 80% of all. A "
                 "transpose needs only the two.");
}

}  // namespace loopnest::inline npu

#include "report/one_side.hpp"

#include "base/numbers.hpp"

namespace loopnest::inline report {

std::optional<SearchRequest> one_side_search(SearchRequest request, const Evaluation& best) {
  if (!on_both_sides(best.mapping)) return std::nullopt;
  request.options.one_side = true;
  return request;
}

Message one_side_note(const Evaluation& exported, const Evaluation& best) {
  return message("export_one_side",
                 "The best mapping has a dimension on both sides of an array, which Timeloop cannot express. "
                 "This is the best without one, at {energy} the energy and {cycles} the cycles",
                 {{"energy", times(best.total_pj > 0 ? exported.total_pj / best.total_pj : 1)},
                  {"cycles", times(real(exported.cycles) / real(best.cycles))}});
}

}  // namespace loopnest::inline report

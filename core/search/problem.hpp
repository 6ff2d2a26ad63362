// A request with all that is worked out from it once, shared by the parts of one search.
#pragma once

#include "base/immovable.hpp"
#include "search/costs/tiles.hpp"
#include "search/costs/timing.hpp"
#include "search/orders.hpp"

namespace loopnest::inline search {

struct Problem : Immovable {
  explicit Problem(Space whole) : space(std::move(whole)) {}

  Space space;
  Tiles tiles{space};
  OrderClasses orders{space};
  Tariff exact{space, Tariff::Kind::exact};
  Timing timing{space, exact};
  // In all slices.
  double mac_pj =
      model::mac_pj(space.request.workload, space.request.arch) * real(slice_count(space.request.workload.slicing));
  Count work = 0;  // steps done so far
};

}  // namespace loopnest::inline search

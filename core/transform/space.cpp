// A nest's instances at a small size, in the order of a schedule.
#include <isl/point.h>
#include <isl/space.h>

#include <tuple>

#include "base/lists.hpp"
#include "transform/dependences.hpp"
#include "transform/instances.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

// Every parameter is `side`.
isl::point point_in(const isl::space& space, const std::vector<Count>& coordinates, Count side) {
  isl::point at = isl::manage(isl_point_zero(space.copy()));
  const auto set = [&](isl_dim_type type, int position, Count value) {
    isl::val number = to_val(space.ctx(), value);
    at = isl::manage(isl_point_set_coordinate_val(at.release(), type, position, number.release()));
  };
  for (int dim = 0; dim < isl_space_dim(space.get(), isl_dim_param); ++dim) set(isl_dim_param, dim, side);
  int dim = 0;
  for (const Count value : coordinates) set(isl_dim_set, dim++, value);
  return at;
}

// Where an arrow fits several dependences, as between two loops that have no distance, isl says which it belongs to.
void settle_arrows(IterationSpace& space, const std::vector<DirectDependence>& dependences) {
  const auto key = [&](const IterationArrow& arrow) {
    const Dependence& facts = dependences[arrow.dependence].facts;
    return std::tuple(arrow.from, arrow.to, facts.kind, facts.array);
  };
  std::map<decltype(key({})), int> claims;
  for (const IterationArrow& arrow : space.arrows) ++claims[key(arrow)];
  std::erase_if(space.arrows, [&](const IterationArrow& arrow) {
    if (claims[key(arrow)] == 1) return false;
    std::vector<Count> both = space.points[arrow.from].iterators;
    append(both, space.points[arrow.to].iterators);
    const isl::set pairs = dependences[arrow.dependence].pairs.wrap();
    return !point_in(pairs.space(), both, space.side).as_set().is_subset(pairs);
  });
}

std::vector<Count> time_of(const IterationPoint& point, const std::vector<isl::aff>& times, Count side) {
  if (times.empty()) return {};
  const isl::point at = point_in(times.front().space().domain(), point.iterators, side);
  return mapped(times, [&](const isl::aff& time) { return to_count(time.eval(at)); });
}

// Positions in `points`, earliest first.
std::vector<std::size_t> running_order(const std::vector<IterationPoint>& points, const Schedule& schedule) {
  const LoopPaths paths = loop_paths(schedule);
  const std::vector<std::size_t> in_text = schedule.root.statements();
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t first, std::size_t second) {
    const IterationPoint& a = points[first];
    const IterationPoint& b = points[second];
    const std::size_t shared = shared_depth(paths, a.statement, b.statement);
    for (std::size_t depth = 0; depth < shared; ++depth) {
      if (a.time[depth] != b.time[depth]) return a.time[depth] < b.time[depth];
    }
    return std::ranges::find(in_text, a.statement) < std::ranges::find(in_text, b.statement);
  });
  return order;
}

}  // namespace

IterationSpace iteration_space(const Kernel& kernel, const Schedule& schedule,
                               const std::vector<DirectDependence>& dependences, Count side) {
  IterationSpace space = source_instances(kernel, mapped(dependences, &DirectDependence::facts), side);
  settle_arrows(space, dependences);
  for (IterationPoint& point : space.points) point.time = time_of(point, schedule.times[point.statement], space.side);

  std::vector<IterationPoint> ordered;
  ordered.reserve(space.points.size());
  std::vector<std::size_t> place(space.points.size());
  for (const std::size_t point : running_order(space.points, schedule)) {
    place[point] = ordered.size();
    ordered.push_back(std::move(space.points[point]));
  }
  space.points = std::move(ordered);
  for (IterationArrow& arrow : space.arrows) arrow = {place[arrow.from], place[arrow.to], arrow.dependence};
  return space;
}

}  // namespace loopnest::inline transform::polyhedral

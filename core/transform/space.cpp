#include "transform/space.hpp"

#include <isl/point.h>

#include <algorithm>
#include <numeric>

#include "transform/instances.hpp"

namespace loopnest::polyhedral {
namespace {

std::vector<Count> time_of(const IterationPoint& point, const std::vector<isl::aff>& times,
                           const IterationSpace& space) {
  if (times.empty()) return {};
  isl::point at = isl::manage(isl_point_zero(times.front().space().domain().release()));
  const auto set = [&](isl_dim_type type, std::size_t position, Count value) {
    isl::val number = to_val(at.ctx(), value);
    at = isl::manage(isl_point_set_coordinate_val(at.release(), type, static_cast<int>(position), number.release()));
  };
  for (std::size_t dim = 0; dim < space.parameters.size(); ++dim) set(isl_dim_param, dim, space.side);
  for (std::size_t dim = 0; dim < point.iterators.size(); ++dim) set(isl_dim_set, dim, point.iterators[dim]);
  std::vector<Count> values;
  values.reserve(times.size());
  for (const isl::aff& time : times) values.push_back(to_count(time.eval(at)));
  return values;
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
                               const std::vector<Dependence>& dependences, Count side) {
  IterationSpace space = source_instances(kernel, dependences, side);
  for (IterationPoint& point : space.points) point.time = time_of(point, schedule.times[point.statement], space);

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

}  // namespace loopnest::polyhedral

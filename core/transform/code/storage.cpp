#include "transform/code/storage.hpp"

#include <isl/set.h>

#include <algorithm>

namespace loopnest::inline transform::polyhedral {
namespace {

// From each copy to the iterations of the outermost `depth` loops that use it.
isl::map iterations_using(const Storage& storage, const Schedule& schedule, std::size_t depth) {
  std::optional<isl::map> all;
  for (const auto& [statement, copies] : storage.copies) {
    const isl::map own = time_map(copies.domain(), schedule.times[statement], depth).apply_domain(copies);
    all = all ? all->unite(own).coalesce() : own;
  }
  return *all;
}

// `widest` is the most by which the iterator differs between two copies that it must tell apart.
CopyAxis axis_of(const isl::set& copies, int iterator, const isl::val& widest) {
  const isl::pw_aff first = isl::manage(isl_set_dim_min(copies.copy(), iterator));
  const isl::pw_aff span = isl::manage(isl_set_dim_max(copies.copy(), iterator)).sub(first).coalesce();
  const isl::set sizes = first.domain();
  const isl::set any = sizes.space().universe_set();
  const isl::val longest = span.max_val();
  // A constant is better than a size, and the iterator itself better than its remainder.
  const isl::pw_aff last =
      widest.is_int() ? any.pw_aff_on_domain(widest) : span.union_add(any.subtract(sizes).pw_aff_on_domain(0));
  return {static_cast<std::size_t>(iterator), first.gist(sizes).coalesce(), last.add_constant(1).coalesce(),
          widest.is_int() && longest.gt(widest)};
}

}  // namespace

Storage storage_for(const std::string& temporary, const Program& program, const Schedule& schedule) {
  Storage storage;
  for (const ElementAccess& access : program.accesses) {
    if (access.array != temporary || access.elements.is_empty()) continue;
    storage.copies.emplace(access.statement, leading_dims(access.elements, isl_dim_out, access.private_depth));
  }
  if (storage.copies.empty()) return storage;

  const LoopPaths paths = loop_paths(schedule);
  std::size_t shared = paths[storage.copies.begin()->first].size();
  for (const auto& entry : storage.copies)
    shared = std::min(shared, shared_depth(paths, storage.copies.begin()->first, entry.first));
  while (storage.depth < shared && iterations_using(storage, schedule, storage.depth + 1).is_single_valued())
    ++storage.depth;

  // Two copies in one iteration first differ in some iterator, by at most its `widest`, and so in that subscript.
  const isl::map iterations = iterations_using(storage, schedule, storage.depth);
  isl::set gaps = iterations.apply_range(iterations.reverse()).deltas().project_out_all_params();
  for (unsigned iterator = 0; iterator < gaps.tuple_dim(); ++iterator) {
    const isl::val widest = gaps.dim_max_val(static_cast<int>(iterator));
    if (widest.is_pos()) storage.axes.push_back(axis_of(iterations.domain(), static_cast<int>(iterator), widest));
    gaps = isl::manage(isl_set_fix_si(gaps.release(), isl_dim_set, iterator, 0));
  }
  return storage;
}

}  // namespace loopnest::inline transform::polyhedral

// The nearest dependences, by isl's dataflow analysis. They are for people: legality rests on all conflicts.
#include <isl/map.h>

#include <tuple>

#include "base/lists.hpp"
#include "transform/dependences.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

std::string distance_text(const isl::val& least, const isl::val& most) {
  if (least.eq(most)) return std::to_string(to_count(least));
  if (least.is_nonneg()) return least.is_zero() ? "0+" : "+";
  if (most.is_nonpos()) return most.is_zero() ? "0-" : "-";
  return "*";
}

std::vector<std::string> distances(const isl::map& pairs, std::size_t depth) {
  const isl::map shared = leading_dims(leading_dims(pairs, isl_dim_in, depth), isl_dim_out, depth);
  const isl::set steps = shared.deltas().project_out_all_params();
  std::vector<std::string> texts;
  texts.reserve(depth);
  for (int dim = 0; dim < static_cast<int>(depth); ++dim) {
    texts.push_back(distance_text(steps.dim_min_val(dim), steps.dim_max_val(dim)));
  }
  return texts;
}

class Finder {
 public:
  explicit Finder(const Program& program) : program_(program), paths_(loop_paths(program.source_order)) {}

  // Each access has an analysis of its own, so that a stencil's neighbours keep their separate distances.
  std::vector<DirectDependence> find() && {
    for (const ElementAccess& access : program_.accesses) {
      isl::union_map writes = isl::union_map::empty(access.elements.ctx());
      std::set<std::size_t> involved{access.statement};
      for (const ElementAccess& other : program_.accesses) {
        if (!other.write || !may_meet(other, access)) continue;
        writes = writes.unite(other.elements);
        involved.insert(other.statement);
      }
      if (writes.is_empty()) continue;
      // An analysis takes time in the square of the statements that it is shown.
      const isl::schedule order = to_isl(restricted(program_.source_order, involved), program_.domains);
      add(access.write ? DependenceKind::output : DependenceKind::flow, access,
          isl::union_access_info(access.elements).set_must_source(writes).set_schedule(order));
      if (access.write) continue;
      add(DependenceKind::anti, access,
          isl::union_access_info(writes).set_may_source(access.elements).set_kill(writes).set_schedule(order));
    }
    std::ranges::stable_sort(found_, {}, [](const DirectDependence& dependence) {
      return std::tuple(dependence.facts.kind, dependence.facts.from, dependence.facts.to);
    });
    return std::move(found_);
  }

 private:
  void add(DependenceKind kind, const ElementAccess& access, const isl::union_access_info& question) {
    const isl::map_list maps = question.compute_flow().may_dependence().map_list();
    for (int at = 0; at < static_cast<int>(maps.size()); ++at) {
      const isl::map pairs = maps.at(at).coalesce();
      if (pairs.is_empty()) continue;
      Dependence facts{.kind = kind,
                       .from = number_in(pairs.domain_tuple_id()),
                       .to = number_in(pairs.range_tuple_id()),
                       .array = access.array};
      const auto same = [&](const DirectDependence& other) {
        return other.facts.signature() == facts.signature() && other.pairs.is_equal(pairs);
      };
      const std::size_t writer = kind == DependenceKind::anti ? facts.to : facts.from;
      facts.reduction = std::ranges::any_of(program_.accesses, [&](const ElementAccess& write) {
        return write.write && write.statement == writer && commute(write, access);
      });
      if (DirectDependence* twin = first_where(found_, same)) {
        twin->facts.reduction = twin->facts.reduction && facts.reduction;
        continue;
      }
      facts.relation = owned_text(isl_map_to_str(pairs.get()));
      facts.distance = distances(pairs, shared_depth(paths_, facts.from, facts.to));
      found_.push_back({std::move(facts), pairs});
    }
  }

  const Program& program_;
  LoopPaths paths_;
  std::vector<DirectDependence> found_;
};

}  // namespace

std::vector<DirectDependence> direct_dependences(const Program& program) { return Finder(program).find(); }

}  // namespace loopnest::inline transform::polyhedral

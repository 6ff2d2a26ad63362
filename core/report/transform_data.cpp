// The dependences of a loop nest.
#include "api/codec.hpp"
#include "base/names.hpp"
#include "report/tables.hpp"

namespace loopnest::inline report {

DataTable dependences_data(const TransformResult& result) {
  DataTable table{"kind", "from", "to", "array", "distance", "reduction", "violated", "relation"};
  for (const Dependence& one : result.dependences) {
    table.row(name_of(one.kind, dependence_kind_names), statement_name(one.from), statement_name(one.to), one.array,
              "(" + joined(one.distance) + ")", one.reduction, one.violated, one.relation);
  }
  return table;
}

ChangedDependences changed_dependences(const TransformResult& result) {
  ChangedDependences changed;
  for (const Dependence& one : result.dependences) {
    if (one.violated) ++(one.reduction ? changed.reordered : changed.broken);
  }
  return changed;
}

}  // namespace loopnest::inline report

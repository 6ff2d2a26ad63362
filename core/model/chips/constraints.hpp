// What a level's loops must be: a machine's wiring, or a question's conditions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "model/workload.hpp"

namespace loopnest::inline model {

struct FixedBound {
  std::optional<Count> bound;  // none for "all", the whole dimension

  [[nodiscard]] Count of(const Dimension& dim) const { return bound.value_or(dim.size); }
  bool operator==(const FixedBound&) const = default;
};

// By the names of dimensions and tensors.
struct LevelConstraints {
  Named<FixedBound> factors;  // of the temporal loops
  Named<FixedBound> rows;
  Named<FixedBound> cols;
  std::vector<std::string> innermost;  // outer to inner; they come last wherever their bounds are above 1
  std::vector<std::string> keeps;      // the tensors that may not bypass it, by name or role

  [[nodiscard]] bool empty() const { return *this == LevelConstraints{}; }
  bool operator==(const LevelConstraints&) const = default;
};

void list_fields(LevelConstraints& fixed, auto& field) {
  field("factors", fixed.factors, {.most = max_dims, .written = !fixed.factors.empty()});
  field("rows", fixed.rows, {.most = max_dims, .written = !fixed.rows.empty()});
  field("cols", fixed.cols, {.most = max_dims, .written = !fixed.cols.empty()});
  field("innermost", fixed.innermost, {.most = max_dims, .written = !fixed.innermost.empty()});
  field("keeps", fixed.keeps, {.most = 2 * max_tensors, .written = !fixed.keeps.empty()});
}

// Visits each name of a dimension.
void for_each_dim(auto& constraints, const auto& visit) {
  for (auto* list : {&constraints.factors, &constraints.rows, &constraints.cols}) {
    for (auto& entry : *list) visit(entry.first);
  }
  for (auto& name : constraints.innermost) visit(name);
}

// By a name or a role.
std::vector<TensorId> tensors_named(const Workload& workload, std::string_view entry);

// Leaves out what they say of dimensions and tensors that the workload lacks.
LevelConstraints for_workload(LevelConstraints constraints, const Workload& workload);

struct LevelMapping;

// Each that the level's loops break, as it is written in a request: "rows.R = all", "innermost = P, Q".
std::vector<std::string> broken_constraints(const LevelConstraints& constraints, const LevelMapping& level,
                                            const Workload& workload);

std::string constraint_text(const std::string& list, const std::string& dim, const FixedBound& fixed);
std::string constraint_text(const std::vector<std::string>& innermost);
inline std::string keeps_text(const std::string& tensor) { return "keeps = " + tensor; }

}  // namespace loopnest::inline model

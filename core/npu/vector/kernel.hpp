// An elementwise, broadcast, transpose or reduction kernel, and the question of how to divide it among cores.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/count.hpp"
#include "base/fields.hpp"

namespace loopnest::inline npu {

struct VectorAxis {
  std::string name;
  Count length = 1;
  bool reduction = false;
  bool operator==(const VectorAxis&) const = default;
};

void list_fields(VectorAxis& axis, auto& field) {
  field("name", axis.name, {.required = true});
  field("length", axis.length, {.required = true, .range = any_size_checked_later});
  field("reduction", axis.reduction);
}

struct VectorAccess {
  std::string name;            // "x[b,j,i]"; empty unless it comes from a statement
  std::vector<Count> strides;  // in elements, by axis; 0 where it does not depend on one
  bool operator==(const VectorAccess&) const = default;
};

struct VectorKernel {
  std::vector<VectorAxis> axes;  // outermost first, reductions last
  std::vector<VectorAccess> loads;
  std::vector<VectorAccess> stores;
  bool operator==(const VectorKernel&) const = default;
};

// "out[b,i,j] = x[b,j,i] + bias[j]", with a length for each axis; see statement.hpp.
struct VectorStatement {
  std::string text;
  Named<Count> dims;
  bool operator==(const VectorStatement&) const = default;
};

struct AxesRequest {
  std::variant<VectorStatement, VectorKernel> kernel;
  Count cores = 64;
  bool merge = true;  // first fuses neighbouring axes that are contiguous in every access
  bool operator==(const AxesRequest&) const = default;
};

}  // namespace loopnest::inline npu

#include "npu/vector/statement.hpp"

#include <algorithm>
#include <map>

#include "base/names.hpp"
#include "model/workload.hpp"

namespace loopnest::inline npu {
namespace {

void check_elements(const std::vector<VectorAxis>& axes, const std::string& path) {
  if (product_of(axes, &VectorAxis::length) > max_macs) {
    fail("too_many_elements", "The lengths multiply to more than 2^50, the most that a kernel may have; reduce one", {},
         path);
  }
}

std::vector<VectorAxis> sized_axes(const VectorSyntax& syntax, const VectorStatement& statement) {
  std::vector<VectorAxis> axes;
  axes.reserve(syntax.axes.size());
  for (const std::string& name : syntax.axes) axes.push_back({name, 0, axes.size() >= syntax.kept});
  for (const auto& [name, length] : statement.dims) {
    const std::string path = "dims." + excerpt(name);
    const auto axis = std::ranges::find(axes, lower(name), [](const VectorAxis& known) { return lower(known.name); });
    if (axis == axes.end()) refuse_unknown_dim(name, name_list(axes), path);
    if (axis->length > 0) fail("size_repeated", "{dim} has two sizes; keep one", {{"dim", axis->name}}, path);
    axis->length = length;
    check_size(axis->name, length, path);
  }
  for (const VectorAxis& axis : axes) {
    if (axis.length == 0)
      fail("size_missing", "{dim} has no size; give it one", {{"dim", axis.name}}, "dims." + axis.name);
  }
  check_elements(axes, "dims");
  return axes;
}

class Layouts {
 public:
  explicit Layouts(const std::vector<VectorAxis>& axes) : axes_(axes) {}

  std::vector<VectorAccess> accesses(const std::vector<TensorUse>& uses) {
    return mapped(uses, [&](const TensorUse& use) { return access(use); });
  }

 private:
  VectorAccess access(const TensorUse& use) {
    const auto shape = mapped(use.indices, [&](std::size_t axis) { return axes_[axis]; });
    check_elements(shape, "dims");
    VectorAccess access{.name = use.tensor + "[" + joined(mapped(shape, &VectorAxis::name), ",") + "]",
                        .strides = std::vector<Count>(axes_.size())};
    const auto& [first, first_shape] = seen_.try_emplace(use.tensor, access.name, shape).first->second;
    if (!std::ranges::equal(shape, first_shape, {}, &VectorAxis::length, &VectorAxis::length)) {
      fail("vector_shapes_differ", "{first} and {second} give one tensor two shapes; rename one, or change the lengths",
           {{"first", first}, {"second", access.name}}, "statement");
    }
    Count stride = 1;
    for (std::size_t i = shape.size(); i-- > 0; stride *= shape[i].length) access.strides[use.indices[i]] += stride;
    return access;
  }

  const std::vector<VectorAxis>& axes_;
  std::map<std::string, std::pair<std::string, std::vector<VectorAxis>>> seen_;  // each tensor's first use and shape
};

}  // namespace

VectorKernel vector_kernel(const VectorStatement& statement) {
  const VectorSyntax syntax = parse_vector_statement(statement.text);
  const std::vector<VectorAxis> axes = sized_axes(syntax, statement);
  Layouts layouts(axes);
  return {axes, layouts.accesses(syntax.loads), layouts.accesses(syntax.stores)};
}

void validate(const VectorKernel& kernel) {
  const std::vector<VectorAxis>& axes = kernel.axes;
  if (axes.empty()) fail("no_axes", "The kernel has no axes; give it at least one", {}, "kernel.axes");
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::string path = item_path("kernel.axes", i);
    const std::string& name = axes[i].name;
    if (name.empty() || name.size() > max_name_bytes || std::ranges::count(axes, name, &VectorAxis::name) > 1) {
      fail("axis_name", "\"{name}\" cannot name an axis; give each a name of its own, of 1 to 64 bytes",
           {{"name", excerpt(name)}}, path + ".name");
    }
    check_size(name, axes[i].length, path + ".length");
    if (i > 0 && axes[i - 1].reduction && !axes[i].reduction) {
      fail("reduction_not_last", "{axis} follows the reduction {reduction}; list reductions last",
           {{"axis", name}, {"reduction", axes[i - 1].name}}, path);
    }
  }
  check_elements(axes, "kernel.axes");
}

// Links and saved files may name these, so none may ever change.
std::span<const VectorExample> vector_examples() {
  static const std::vector<VectorExample> all{
      {"bias-add",
       {"out[b,i,j] = x[b,i,j] + bias[j]", {{"b", 8}, {"i", 512}, {"j", 1024}}},
       message("vector_bias_add", "Bias add")},
      {"transpose",
       {"out[b,i,j] = x[b,j,i]", {{"b", 8}, {"i", 512}, {"j", 1024}}},
       message("vector_transpose", "Transpose")},
      {"row-sum", {"out[i] += x[i,j]", {{"i", 4096}, {"j", 1024}}}, message("vector_row_sum", "Row sum")},
      {"column-sum", {"out[j] += x[i,j]", {{"j", 32}, {"i", 65536}}}, message("vector_column_sum", "Column sum")},
      {"batch-norm",
       {"sum[c] += x[n,c,h,w]; squares[c] += x[n,c,h,w] * x[n,c,h,w]", {{"c", 96}, {"n", 32}, {"h", 56}, {"w", 56}}},
       message("vector_batch_norm", "Batch-norm statistics")},
  };
  return all;
}

const VectorExample& vector_example(std::string_view name) {
  const std::span<const VectorExample> all = vector_examples();
  if (const VectorExample* found = item_with(all, lower(name), &VectorExample::name)) return *found;
  fail("unknown_example", "There is no example \"{name}\"; use one of {known}",
       {{"name", excerpt(name)}, {"known", name_list(all)}}, "statement");
}

}  // namespace loopnest::inline npu

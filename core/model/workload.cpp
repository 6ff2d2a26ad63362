#include "model/workload.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline model {
namespace {

std::string size_path(const std::string& name) { return "workload.dims." + excerpt(name); }

bool names_dim(const std::vector<Dimension>& sizes, std::string_view name) {
  return std::ranges::any_of(sizes, [&](const Dimension& size) { return upper(size.name) == name; });
}

// Gives each dimension its size, and says which of them were given one.
std::vector<bool> assign_sizes(Workload& workload, const std::vector<Dimension>& sizes) {
  std::vector<bool> given(workload.dims.size());
  for (const auto& [name, size] : sizes) {
    const Dim dim = workload.dim_named(name, size_path(name));
    if (given[dim]) {
      fail("size_repeated", "{dim} has two sizes; keep one", {{"dim", workload.dims[dim].name}}, size_path(name));
    }
    workload.dims[dim].size = size;
    given[dim] = true;
  }
  return given;
}

void check_sizes(const Workload& workload) {
  for (const auto& [name, size] : workload.dims) check_size(name, size, size_path(name));
  if (workload.macs() > max_macs) {
    fail("too_many_macs", "The sizes multiply to more than 2^50 MACs, the most that a layer may have; reduce one", {},
         "workload.dims");
  }
}

Workload sized(Workload workload, const std::vector<Dimension>& sizes) {
  const std::vector<bool> given = assign_sizes(workload, sizes);
  for (Dim dim = 0; dim < given.size(); ++dim) {
    const std::string& name = workload.dims[dim].name;
    if (!given[dim]) fail("size_missing", "{dim} has no size; give it one", {{"dim", name}}, size_path(name));
  }
  check_sizes(workload);
  return workload;
}

// Puts the dimension G before all others, and an axis for it before those of every tensor.
void add_groups(Workload& workload) {
  workload.dims.insert(workload.dims.begin(), {.name = "G"});
  for (Tensor& tensor : workload.tensors) {
    for (Axis& axis : tensor.axes) {
      for (Term& term : axis) ++term.dim;
    }
    tensor.axes.insert(tensor.axes.begin(), Axis{Term{}});
  }
}

Axis plain(Dim dim) { return {{.coefficient = 1, .dim = dim}}; }

void check_window(const std::string& field, const HeightWidth& values, Count least, Count most) {
  for (const Count value : values) {
    if (value < least || value > most) {
      fail("window_out_of_range", "The {field} is {value}; it must be between {min} and {max}",
           {{"field", field}, {"value", value}, {"min", least}, {"max", most}}, "workload." + field);
    }
  }
}

// As PyTorch does: the windows that lie wholly inside the padded input.
Count output_size(Count input, Count filter, const Window& window, std::size_t side) {
  const Count padded = input + (2 * window.padding[side]);
  const Count reach = (window.dilation[side] * (filter - 1)) + 1;
  if (reach > padded) {
    fail("filter_exceeds_input",
         "The filter spans {reach} and the padded input only {input}; enlarge the input or its padding",
         {{"reach", reach}, {"input", padded}}, "workload.input");
  }
  return ((padded - reach) / window.stride[side]) + 1;
}

}  // namespace

Count axis_span(const Axis& axis, const std::vector<Dimension>& dims) {
  Count span = 1;
  for (const auto& [coefficient, dim] : axis) span += coefficient * (dims[dim].size - 1);
  return span;
}

bool Tensor::relevant(Dim dim) const {
  return std::ranges::any_of(axes, [&](const Axis& axis) { return contains(axis, dim, &Term::dim); });
}

Count Workload::macs() const { return product_of(dims, &Dimension::size); }

std::optional<Dim> Workload::find_dim(std::string_view name) const {
  const Dim dim = index_of(dims, upper(name), &Dimension::name);
  return dim < dims.size() ? std::optional(dim) : std::nullopt;
}

Dim Workload::dim_named(std::string_view name, const std::string& path) const {
  if (const std::optional<Dim> dim = find_dim(name)) return *dim;
  refuse_unknown_dim(name, name_list(dims), path);
}

void refuse_unknown_dim(std::string_view name, const std::string& known, const std::string& path) {
  fail("unknown_dimension", "There is no dimension \"{dim}\"; use one of {known}",
       {{"dim", excerpt(name)}, {"known", known}}, path);
}

void check_size(const std::string& dim, Count size, const std::string& path) {
  if (size >= 1 && size <= max_size) return;
  fail("size_out_of_range", "{dim} is {size}; a size must be between 1 and 2147483647", {{"dim", dim}, {"size", size}},
       path);
}

void check_amount(const std::string& field, Count value, const std::string& path) {
  if (value >= 1 && value <= max_size) return;
  fail("amount_out_of_range", "\"{field}\" is {value}; it must be between 1 and 2147483647",
       {{"field", field}, {"value", value}}, path);
}

Workload make_gemm(const std::vector<Dimension>& sizes) {
  enum : std::uint8_t { m, n, k };
  Workload gemm;
  gemm.dims = {{"M"}, {"N"}, {"K"}};
  gemm.tensors = {{"A", {plain(m), plain(k)}}, {"B", {plain(k), plain(n)}}, {"C", {plain(m), plain(n)}}};
  if (names_dim(sizes, "G")) add_groups(gemm);
  return sized(std::move(gemm), sizes);
}

Workload make_conv(const std::vector<Dimension>& sizes, const Window& window) {
  check_window("stride", window.stride, 1, max_coefficient);
  check_window("dilation", window.dilation, 1, max_coefficient);
  check_window("padding", window.padding, 0, max_coefficient);
  if (!window.input && window.padding != HeightWidth{0, 0}) {
    fail("padding_without_input", "Padding belongs to the input; give the input's size in place of P and Q", {},
         "workload.padding");
  }
  enum : std::uint8_t { n, k, c, p, q, r, s };
  const Axis height{{window.stride[0], p}, {window.dilation[0], r}};
  const Axis width{{window.stride[1], q}, {window.dilation[1], s}};
  Workload conv;
  conv.kind = WorkloadKind::conv;
  conv.window = window;
  conv.dims = {{"N"}, {"K"}, {"C"}, {"P"}, {"Q"}, {"R"}, {"S"}};
  conv.tensors = {{"I", {plain(n), plain(c), height, width}},
                  {"W", {plain(k), plain(c), plain(r), plain(s)}},
                  {"O", {plain(n), plain(k), plain(p), plain(q)}}};
  if (names_dim(sizes, "G")) add_groups(conv);
  assign_sizes(conv, sizes);
  if (window.input) {
    check_window("input", *window.input, 1, max_size);
    const Dim outputs = conv.dims.size() - 4;  // P, Q, R and S come last
    conv.dims[outputs].size = conv.dims[outputs + 1].size = 1;
    check_sizes(conv);
    for (const std::size_t side : {0U, 1U}) {
      conv.dims[outputs + side].size =
          output_size((*window.input)[side], conv.dims[outputs + 2 + side].size, window, side);
    }
  }
  check_sizes(conv);
  return conv;
}

Workload make_einsum(std::string_view statement, const std::vector<Dimension>& sizes) {
  return sized(parse_statement(statement), sizes);
}

std::string tensor_role(const Workload& workload, TensorId tensor) {
  if (tensor == workload.output()) return "output";
  return tensor == 0 ? "input" : "weight";
}

bool names_tensor(const Workload& workload, std::string_view entry, TensorId tensor) {
  if (contains(workload.tensors, entry, &Tensor::name)) return entry == workload.tensors[tensor].name;
  return lower(entry) == tensor_role(workload, tensor);
}

bool is_role_or_tensor(const Workload& workload, std::string_view entry) {
  return contains(std::array{"input", "weight", "output"}, lower(entry)) ||
         contains(workload.tensors, entry, &Tensor::name);
}

Workload with_size(const Workload& workload, Dim dim, Count size) {
  Workload changed = workload;
  changed.dims.at(dim).size = size;
  if (workload.kind != WorkloadKind::conv) {
    check_sizes(changed);
    return changed;
  }
  if (workload.dims[dim].name == "P" || workload.dims[dim].name == "Q") {
    changed.window.input.reset();
    changed.window.padding = {0, 0};
  }
  changed = make_conv(changed.dims, changed.window);
  changed.elements = workload.elements;
  return changed;
}

Workload im2col(const Workload& conv) {
  if (conv.kind != WorkloadKind::conv) {
    fail("im2col_needs_conv", "Only a convolution has an im2col form; choose one first", {}, "workload.kind");
  }
  const auto size = [&](std::string_view name) { return conv.dims[conv.dim_named(name, "workload.dims")].size; };
  std::vector<Dimension> sizes{
      {"M", size("N") * size("P") * size("Q")}, {"N", size("K")}, {"K", size("C") * size("R") * size("S")}};
  if (conv.find_dim("G")) sizes.push_back({"G", size("G")});
  Workload gemm = make_gemm(sizes);
  gemm.elements = conv.elements;
  const auto rename = [&](auto& entries) {
    for (auto& [name, value] : entries) {
      const TensorId tensor = index_of(conv.tensors, name, &Tensor::name);
      if (tensor < conv.tensors.size()) name = gemm.tensors[tensor].name;
    }
  };
  rename(gemm.elements.bits);
  rename(gemm.elements.density);
  return gemm;
}

}  // namespace loopnest::inline model

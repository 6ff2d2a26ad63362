// Tells a GEMM or a convolution by how its tensors are indexed, whatever its letters are.
#include <utility>

#include "base/lists.hpp"
#include "formats/timeloop/problem.hpp"

namespace loopnest::inline formats {
namespace {

// The letter of a dimension that has an axis to itself, by the tensors that it indexes. `letters` are those for both
// operands, for the first and the output, and for the second and the output.
std::string plain_letter(const Workload& einsum, Dim dim, TensorId first, std::string_view letters) {
  const bool in_first = einsum.tensors[first].relevant(dim);
  const bool in_second = einsum.tensors[1 - first].relevant(dim);
  const bool in_output = einsum.tensors.back().relevant(dim);
  if (in_first && in_second) return {in_output ? 'G' : letters[0]};
  if (!in_output || in_first == in_second) return {};
  return {letters[in_first ? 1 : 2]};
}

// Names the dimensions that have no name yet, and gives all sizes by their new names.
std::optional<std::vector<Dimension>> renamed(const Workload& einsum, TensorId first, std::string_view letters,
                                              std::vector<std::string>& names) {
  std::vector<Dimension> sizes;
  for (Dim dim = 0; dim < names.size(); ++dim) {
    if (names[dim].empty()) names[dim] = plain_letter(einsum, dim, first, letters);
    if (names[dim].empty() || contains(sizes, names[dim], &Dimension::name)) return std::nullopt;
    if (names[dim] == "G" && einsum.dims[dim].size == 1) {
      names[dim].clear();
    } else {
      sizes.push_back({names[dim], einsum.dims[dim].size});
    }
  }
  return sizes;
}

std::vector<Axis> compound_axes(const Tensor& tensor) {
  return filtered(tensor.axes, [](const Axis& axis) { return axis.size() != 1 || axis.front().coefficient != 1; });
}

std::optional<Recognized> as_gemm(const Workload& einsum) {
  std::vector<std::string> names(einsum.dims.size());
  // Where the letters are ours already, they say which operand is which.
  const std::optional<Dim> m = einsum.find_dim("M");
  const TensorId first = m && einsum.find_dim("N") && !einsum.tensors[0].relevant(*m) ? 1 : 0;
  const auto sizes = renamed(einsum, first, "KMN", names);
  if (!sizes || !contains(names, "M") || !contains(names, "N") || !contains(names, "K")) return std::nullopt;
  return Recognized{make_gemm(*sizes), std::move(names), first == 1};
}

std::optional<Recognized> as_conv(const Workload& einsum, TensorId input, std::vector<Axis> windows) {
  const Tensor& weights = einsum.tensors[1 - input];
  const Tensor& output = einsum.tensors.back();
  for (Axis& axis : windows) {
    if (axis.size() != 2) return std::nullopt;
    if (weights.relevant(axis[0].dim)) std::swap(axis[0], axis[1]);
    const Dim place = axis[0].dim;
    const Dim tap = axis[1].dim;
    if (!output.relevant(place) || weights.relevant(place) || !weights.relevant(tap) || output.relevant(tap)) {
      return std::nullopt;
    }
  }
  if (einsum.dims[windows[1][0].dim].name == "P") std::swap(windows[0], windows[1]);
  std::vector<std::string> names(einsum.dims.size());
  Window window;
  for (const std::size_t side : {0U, 1U}) {
    names[windows[side][0].dim] = side == 0 ? "P" : "Q";
    names[windows[side][1].dim] = side == 0 ? "R" : "S";
    window.stride[side] = windows[side][0].coefficient;
    window.dilation[side] = windows[side][1].coefficient;
  }
  const auto sizes = renamed(einsum, input, "CNK", names);
  if (!sizes) return std::nullopt;
  return Recognized{make_conv(*sizes, window), std::move(names), input == 1};
}

}  // namespace

std::optional<Recognized> recognize(const Workload& einsum) {
  if (einsum.tensors.size() != 3 || !compound_axes(einsum.tensors.back()).empty()) return std::nullopt;
  const std::vector<Axis> first = compound_axes(einsum.tensors[0]);
  const std::vector<Axis> second = compound_axes(einsum.tensors[1]);
  if (first.empty() && second.empty()) return as_gemm(einsum);
  if (first.size() == 2 && second.empty()) return as_conv(einsum, 0, first);
  if (second.size() == 2 && first.empty()) return as_conv(einsum, 1, second);
  return std::nullopt;
}

}  // namespace loopnest::inline formats

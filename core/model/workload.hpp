// What is computed: dimensions with sizes, and tensors whose axes are sums of coefficient × dimension.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

namespace loopnest::inline model {

using Dim = std::size_t;       // a position in Workload::dims
using TensorId = std::size_t;  // a position in Workload::tensors

struct Dimension {
  std::string name;  // upper case; a statement and a loop nest write it in lower case
  Count size = 1;
  bool operator==(const Dimension&) const = default;
};

struct Term {
  Count coefficient = 1;
  Dim dim = 0;
  bool operator==(const Term&) const = default;
};

using Axis = std::vector<Term>;

// From its first index to its last, with any gaps.
Count axis_span(const Axis& axis, const std::vector<Dimension>& dims);

struct Tensor {
  std::string name;
  std::vector<Axis> axes;
  // Whether the dimension appears in one of the axes.
  [[nodiscard]] bool relevant(Dim dim) const;
  bool operator==(const Tensor&) const = default;
};

enum class WorkloadKind : std::uint8_t { gemm, conv, einsum };

using HeightWidth = std::array<Count, 2>;

// How a convolution's filter moves. With `input`, the output sizes P and Q follow from it and from `padding`.
struct Window {
  HeightWidth stride{1, 1};
  HeightWidth dilation{1, 1};
  std::optional<HeightWidth> input;
  HeightWidth padding{0, 0};  // on each side
  bool operator==(const Window&) const = default;
};

inline constexpr Count max_bits = 8192;

// What the tensors hold, each by its name or its role; chips/widths.hpp says what follows.
struct Elements {
  Named<Count> bits;      // a word where left out; "sum" is for the output's partial sums
  Named<double> density;  // the share of an input that is not zero
  bool operator==(const Elements&) const = default;
};

// These stand beside the workload, in a request or a layer.
void list_fields(Elements& elements, auto& field) {
  constexpr NumberRange bits{.min = 1, .max = max_bits};
  constexpr NumberRange share{.min = 0, .max = 1, .above_min = true};
  field("bits", elements.bits, {.range = bits, .most = 2 * max_tensors, .written = !elements.bits.empty()});
  field("density", elements.density, {.range = share, .most = 2 * max_tensors, .written = !elements.density.empty()});
}

// A loop outside all the steps of a fused group.
struct SharedLoop {
  Dim dim = 0;
  Count bound = 1;
  Count whole = 1;  // the size that it cuts into slices
  bool operator==(const SharedLoop&) const = default;
};

// Makes a workload one slice of a step that is fused with others; chips/slices.hpp says what follows.
struct Slicing {
  std::vector<SharedLoop> shared;  // outer to inner
  // The tensors whose slices lie whole in the buffer, as bits. An intermediate never leaves it.
  unsigned intermediates = 0;
  unsigned resident = 0;
  double held_bytes = 0;  // the room of those, and of the other steps' resident tensors

  [[nodiscard]] bool is_resident(TensorId tensor) const { return ((resident >> tensor) & 1U) != 0; }
  [[nodiscard]] bool holds(TensorId tensor) const { return (((intermediates | resident) >> tensor) & 1U) != 0; }
  bool operator==(const Slicing&) const = default;
};

// Made by make_gemm, make_conv or make_einsum, which throw Error on bad input. To change a size, make it again.
struct Workload {
  WorkloadKind kind = WorkloadKind::gemm;
  std::vector<Dimension> dims;  // gemm: [G] M N K; conv: [G] N K C P Q R S; einsum: in order of appearance
  std::vector<Tensor> tensors;  // the inputs in the statement's order, then the output
  Window window;                // conv only
  Elements elements;
  Slicing slicing;
  bool weightless = false;  // all its operands are activations, as in attention, which matters to a network's bits

  [[nodiscard]] TensorId output() const { return tensors.size() - 1; }
  [[nodiscard]] Count macs() const;
  // In any letter case.
  [[nodiscard]] std::optional<Dim> find_dim(std::string_view name) const;
  // The same, but an unknown name is an Error at `path` that lists the known ones.
  [[nodiscard]] Dim dim_named(std::string_view name, const std::string& path) const;
  bool operator==(const Workload&) const = default;
};

[[noreturn]] void refuse_unknown_dim(std::string_view name, const std::string& known, const std::string& path);

// Both throw Error at `path` unless the number is from 1 to max_size: a dimension's size, or any other count.
void check_size(const std::string& dim, Count size, const std::string& path);
void check_amount(const std::string& field, Count value, const std::string& path);

// C[m,n] += A[m,k] * B[k,n]. Sizes come in any order; G, if given, leads every tensor.
Workload make_gemm(const std::vector<Dimension>& sizes);

// O[n,k,p,q] += I[n,c,sp*p+dr*r,sq*q+ds*s] * W[k,c,r,s]. A size left out is 1; with G, K and C are per group.
// With window.input, P and Q are computed, and any that `sizes` holds are replaced.
Workload make_conv(const std::vector<Dimension>& sizes, const Window& window = {});

// A typed statement such as "O[k,p] += I[c,2*p+r] * W[k,c,r]", with a size for each of its dimensions.
Workload make_einsum(std::string_view statement, const std::vector<Dimension>& sizes);

// The dimensions that a statement uses, in order of appearance.
std::vector<std::string> statement_dims(std::string_view statement);

// "input" for the statement's first operand, "weight" for its others, or "output".
std::string tensor_role(const Workload& workload, TensorId tensor);

// The tensor of this name or, in any letter case, all of this role.
bool names_tensor(const Workload& workload, std::string_view entry, TensorId tensor);

// A role counts even if the statement lacks it, so that one setting can suit every layer.
bool is_role_or_tensor(const Workload& workload, std::string_view entry);

// The same workload with one size changed. Setting P or Q of a convolution forgets its input size.
Workload with_size(const Workload& workload, Dim dim, Count size);

// The GEMM that a convolution becomes when its windows are copied into rows: M = N·P·Q, N = K, K = C·R·S.
// Each tensor keeps its bits and density.
Workload im2col(const Workload& conv);

// "C[m,n] += A[m,k] * B[k,n]"
std::string statement(const Workload& workload);

// "A[m,k]"
std::string tensor_text(const Workload& workload, TensorId tensor);

// The workload of "O[k,p] += I[c,2*p+r] * W[k,c,r]", with every size 1. Refuses by name what the rules do not cover.
Workload parse_statement(std::string_view text);

}  // namespace loopnest::inline model

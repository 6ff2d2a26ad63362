// Steps of which each reads the output of the one before, and the ways to fuse them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "model/chips/slices.hpp"

namespace loopnest::inline study {

inline constexpr std::size_t max_steps = 8;

// How a step reads the output of the step before it, an intermediate.
struct Handover {
  TensorId tensor = 0;  // of the reader
  // The writer's and the reader's dimensions that alone index the same axis of it.
  std::vector<std::pair<Dim, Dim>> dims;
  bool operator==(const Handover&) const = default;
};

struct StepTensor {
  std::size_t step = 0;
  TensorId tensor = 0;
  auto operator<=>(const StepTensor&) const = default;
};

struct Chain {
  std::vector<Workload> steps;
  std::vector<Handover> handovers;  // one fewer

  [[nodiscard]] Chain part(std::size_t first, std::size_t count) const;
  // The dimensions that a loop around all the steps can have, each as every step numbers it.
  [[nodiscard]] std::vector<std::vector<Dim>> shareable() const;
  [[nodiscard]] const std::string& name_of(StepTensor place) const {
    return steps[place.step].tensors[place.tensor].name;
  }
  // As bits.
  [[nodiscard]] unsigned intermediates(std::size_t step) const;
  // All but the intermediates.
  [[nodiscard]] std::vector<StepTensor> outer_tensors() const;
  bool operator==(const Chain&) const = default;
};

// Statements that share their dimensions and intermediates by name.
struct ChainRecipe {
  std::vector<std::string> statements;
  std::vector<Dimension> dims;
  std::vector<std::string> activations;  // a statement is `weightless` if all its operands after the first are here
  bool operator==(const ChainRecipe&) const = default;
};

// Throws an Error that names the statement and the tensor unless they connect and their sizes agree.
Chain make_chain(const ChainRecipe& recipe, const Elements& elements = {});

// What fusing a chain's steps decides, besides their mappings.
struct Fusion {
  std::vector<Loop> shared;  // outer to inner, in the first step's dimensions
  std::vector<StepTensor> resident;
  bool operator==(const Fusion&) const = default;
};

// Throws Error unless the machine has one buffer inside its outermost level.
void check_fusable(const Arch& arch);

// Throws Error unless the loops can be shared and the tensors be resident.
void validate(const Fusion& fusion, const Chain& chain, const Arch& arch);

// The room in the buffer of a slice of so many elements.
double slice_bytes(const Workload& step, const Arch& arch, TensorId tensor, double words);

// One slice of each step, which evaluate() and a search take as it is.
std::vector<Workload> fused_steps(const Chain& chain, const Arch& arch, const Fusion& fusion);

}  // namespace loopnest::inline study

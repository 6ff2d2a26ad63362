// The changes to a State that take more than an assignment. Each may throw Error; App::edit then drops the change.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/state.hpp"
#include "catalog/presets.hpp"

namespace loopnest::inline app {

// Whether every tensor that the machine names is one of the workload's.
bool has_tensors_of(const Workload& workload, const Arch& arch);

// These two derive the dataflow, and the tensors that each level keeps, from what was typed. The bits and densities
// stay those of the state.
void set_workload(State& state, const Workload& workload);
void set_arch(State& state, const Arch& arch);
// For a layer that comes with its own bits and densities.
void set_layer(State& state, const Workload& workload);
// The same for a layer of a network or a step of a chain, with what their constraints and dataflow mean for it.
void explore_alone(State& state, const Workload& workload, const SearchOptions& options, const std::string& dataflow);

// Each kind comes back as it was left. At first GEMM and convolution are an example, and an einsum the present
// statement.
void set_kind(State& state, WorkloadKind kind);
// Dimensions keep their sizes by name.
void set_statement(State& state, std::string_view statement);
// Adds or removes the leading dimension G of a GEMM or a convolution, whose K and C are then per group.
void set_grouped(State& state, bool grouped);
// A group for each input channel, or back to one group that mixes them all.
void set_depthwise(State& state, bool depthwise);
bool is_depthwise(const Workload& workload);
void set_window(State& state, const Window& window);
// Whether a convolution is given by its input size, or by P and Q. The output keeps its size.
void set_by_input(State& state, bool by_input);

void open_example(State& state, const Example& example);

// Puts a dimension on one side of a level's array, or takes it off.
void toggle_unrolled(State& state, LevelId level, LoopKind side, Dim dim);

// The panels then show it, in place of the best.
void set_own_mapping(State& state, Mapping mapping);
// An edit that alters the problem and not the student's mapping derives that anew, from the mapping as they left it.
// The locks follow their loops.
void carry_mapping(const State& before, State& edited);

// The lecture's demonstrations, all on its machine.
struct Demo {
  std::string id;
  std::string example;
  std::string tab;
  std::vector<std::string> lanes;
};

const std::vector<Demo>& demos();
void open_demo(State& state, const Demo& demo);

}  // namespace loopnest::inline app

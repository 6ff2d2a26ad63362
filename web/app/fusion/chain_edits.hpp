// Changes to the Fusion page's chain. Each may throw Error; App::edit then drops the change.
#pragma once

#include "app/state.hpp"
#include "study/fusion/examples.hpp"

namespace loopnest::inline app {

// It must be a statement, though it need not yet connect to the others. Dimensions keep their sizes by name.
void set_chain_statement(State& state, std::size_t step, std::string_view text);
// A matrix product of the last output.
void add_chain_statement(State& state);
void remove_chain_statement(State& state, std::size_t step);

// The chain must have this dimension.
Count size_in(const ChainRecipe& recipe, const std::string& dim);
// Whether an index is a sum, as in a convolution, whose sizes are smaller than a matrix's.
bool has_window(const ChainRecipe& recipe);

// Those whose statements the chain begins with.
std::vector<const ChainExample*> examples_like(const ChainRecipe& recipe);
// Whether these are an example's tokens.
bool counts_tokens(const ChainRecipe& recipe, const std::vector<std::string>& dims);
// Those of the chart of growth: the student's choice, an example's if they have one size, or the first.
std::vector<std::string> growing_dims(const State& state);

// One slice of a step, as an ordinary layer from DRAM to DRAM. `count` is the number of slices.
void explore_step(State& state, Workload slice, Count count);

}  // namespace loopnest::inline app

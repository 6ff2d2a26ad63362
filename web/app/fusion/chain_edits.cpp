#include "app/fusion/chain_edits.hpp"

#include "app/explore/edits.hpp"
#include "app/explore/locks.hpp"
#include "app/navigation.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr Count new_chain_dim_size = 64;

bool has_dim(const ChainRecipe& recipe, const std::string& name) {
  return contains(recipe.dims, name, &Dimension::name);
}

void set_statements(ChainRecipe& recipe, std::vector<std::string> statements) {
  std::vector<std::string> used;
  std::vector<Tensor> tensors;
  for (const std::string& statement : statements) {
    append(tensors, parse_statement(statement).tensors);
    for (const std::string& name : statement_dims(statement)) {
      used.push_back(name);
      if (!has_dim(recipe, name)) recipe.dims.push_back({name, new_chain_dim_size});
    }
  }
  std::erase_if(recipe.dims, [&](const Dimension& dim) { return !contains(used, dim.name); });
  std::erase_if(recipe.activations, [&](const std::string& name) { return !contains(tensors, name, &Tensor::name); });
  recipe.statements = std::move(statements);
}

// The first of these letters that is free, and then the same with a number.
std::string free_name(std::string_view letters, const std::vector<std::string>& taken) {
  for (int round = 1;; ++round) {
    for (const char letter : letters) {
      std::string name = letter + (round == 1 ? "" : std::to_string(round));
      if (!contains(taken, name)) return name;
    }
  }
}

}  // namespace

void set_chain_statement(State& state, std::size_t step, std::string_view text) {
  std::vector<std::string> statements = state.fusion.recipe.statements;
  statements.at(step) = statement(parse_statement(text));
  set_statements(state.fusion.recipe, std::move(statements));
}

void add_chain_statement(State& state) {
  ChainRecipe& recipe = state.fusion.recipe;
  std::vector<std::string> tensors;
  Workload last;
  for (const std::string& text : recipe.statements) {
    last = parse_statement(text);
    for (const Tensor& tensor : last.tensors) tensors.push_back(tensor.name);
  }
  std::vector<std::string> axes =
      mapped(last.tensors.back().axes, [&](const Axis& axis) { return lower(last.dims[axis[0].dim].name); });
  const std::string fresh = lower(free_name("FGHIJLTU", mapped(recipe.dims, &Dimension::name)));
  const std::string summed = axes.empty() ? "" : axes.back() + ",";
  if (!axes.empty()) axes.pop_back();
  axes.push_back(fresh);
  std::vector<std::string> statements = recipe.statements;
  statements.push_back(free_name("YZ", tensors) + "[" + joined(axes, ",") + "] += " + tensor_text(last, last.output()) +
                       " * " + free_name("W", tensors) + "[" + summed + fresh + "]");
  set_statements(recipe, std::move(statements));
}

void remove_chain_statement(State& state, std::size_t step) {
  std::vector<std::string> statements = state.fusion.recipe.statements;
  statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(step));
  set_statements(state.fusion.recipe, std::move(statements));
}

Count size_in(const ChainRecipe& recipe, const std::string& dim) {
  return item_with(recipe.dims, dim, &Dimension::name)->size;
}

bool has_window(const ChainRecipe& recipe) {
  return std::ranges::any_of(recipe.statements,
                             [](const std::string& text) { return std::ranges::count(text, '+') > 1; });
}

std::vector<const ChainExample*> examples_like(const ChainRecipe& recipe) {
  std::vector<const ChainExample*> alike;
  for (const ChainExample& example : chain_examples()) {
    const std::vector<std::string>& written = example.recipe.statements;
    const bool sized = std::ranges::all_of(example.growing, [&](const auto& name) { return has_dim(recipe, name); });
    if (sized && std::ranges::mismatch(written, recipe.statements).in1 == written.end()) alike.push_back(&example);
  }
  return alike;
}

bool counts_tokens(const ChainRecipe& recipe, const std::vector<std::string>& dims) {
  return !has_window(recipe) && std::ranges::any_of(examples_like(recipe), [&](const ChainExample* example) {
    return std::ranges::is_permutation(example->growing, dims);
  });
}

std::vector<std::string> growing_dims(const State& state) {
  const ChainRecipe& recipe = state.fusion.recipe;
  std::vector<std::string> chosen = state.view.fusion.grow;
  std::erase_if(chosen, [&](const std::string& name) { return !has_dim(recipe, name); });
  if (!chosen.empty() || recipe.dims.empty()) return chosen;
  for (const ChainExample* example : examples_like(recipe)) {
    if (with_sizes(recipe, example->growing, size_in(recipe, example->growing[0])) == recipe) return example->growing;
  }
  return {recipe.dims[0].name};
}

void explore_step(State& state, Workload slice, Count count) {
  turn_to(state, "explore");
  slice.slicing = {};
  slice.weightless = false;  // it has its bits by now
  explore_alone(state, slice, options_with(state, state.fusion.constraints), state.fusion.dataflow);
  state.view.layer = {slice.tensors.back().name, count, without_elements(slice), true};
}

}  // namespace loopnest::inline app

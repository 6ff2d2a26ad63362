#include "study/fusion/chain.hpp"

#include <algorithm>
#include <span>

#include "base/names.hpp"
#include "model/chips/widths.hpp"
#include "study/layers.hpp"

namespace loopnest::inline study {
namespace {

std::string statement_path(std::size_t step) { return item_path("chain.statements", step); }

Count ordinal(std::size_t step) { return static_cast<Count>(step) + 1; }

// With the errors of a workload placed in the chain.
Workload make_step(const ChainRecipe& recipe, std::size_t step) {
  const auto make = [&] {
    const Workload parsed = parse_statement(recipe.statements[step]);
    const auto is_used = [&](const Dimension& size) { return parsed.find_dim(size.name); };
    Workload made = make_einsum(recipe.statements[step], filtered(recipe.dims, is_used));
    const auto is_activation = [&](const Tensor& tensor) { return contains(recipe.activations, tensor.name); };
    const auto later_operands = std::span(made.tensors).subspan(1, made.output() - 1);
    made.weightless = !later_operands.empty() && std::ranges::all_of(later_operands, is_activation);
    return made;
  };
  return amending_errors(make, [&](Message& error) {
    const bool of_size = error.path.starts_with("workload.dims");
    error.path = of_size ? replaced(error.path, "workload.", "chain.") : statement_path(step);
  });
}

// A reader with a stride may stop short of the end by less than that stride.
bool spans_agree(const Axis& written, const Workload& writer, const Axis& read, const Workload& reader) {
  const Count left_over = axis_span(written, writer.dims) - axis_span(read, reader.dims);
  return left_over >= 0 && left_over < std::ranges::max(read, {}, &Term::coefficient).coefficient;
}

Handover handover_to(const std::vector<Workload>& steps, std::size_t step) {
  const Workload& writer = steps[step - 1];
  const Workload& reader = steps[step];
  const Tensor& written = writer.tensors.back();
  const auto read = std::ranges::find(reader.tensors.begin(), reader.tensors.end() - 1, written.name, &Tensor::name);
  MessageArgs args{{"statement", ordinal(step)}, {"before", ordinal(step - 1)}, {"tensor", written.name}};
  if (read == reader.tensors.end() - 1) {
    fail("chain_not_connected",
         "Statement {statement} does not read {tensor}, which statement {before} writes; make it one of its operands",
         args, statement_path(step));
  }
  if (read->axes.size() != written.axes.size()) {
    args.insert(args.end(), {{"read", std::ssize(read->axes)}, {"written", std::ssize(written.axes)}});
    fail("chain_axes_differ",
         "Statement {statement} reads {tensor} with {read} axes, and statement {before} writes it with {written}; give "
         "it the same in both",
         args, statement_path(step));
  }
  Handover handover{static_cast<TensorId>(read - reader.tensors.begin())};
  for (std::size_t axis = 0; axis < written.axes.size(); ++axis) {
    const Axis& from = written.axes[axis];
    const Axis& to = read->axes[axis];
    if (!spans_agree(from, writer, to, reader)) {
      args.insert(
          args.end(),
          {{"axis", ordinal(axis)}, {"read", axis_span(to, reader.dims)}, {"written", axis_span(from, writer.dims)}});
      fail("chain_sizes_differ",
           "Statement {statement} reads {read} along axis {axis} of {tensor}, and statement {before} writes {written}; "
           "make the sizes agree",
           args, statement_path(step));
    }
    const bool alike = to.size() == 1 && to[0].coefficient == from[0].coefficient &&
                       reader.dims[to[0].dim].name == writer.dims[from[0].dim].name;
    if (alike) handover.dims.emplace_back(from[0].dim, to[0].dim);
  }
  return handover;
}

void check_tensor_names(const Chain& chain, const std::vector<std::string>& activations) {
  std::vector<std::string> names;
  for (std::size_t step = 0; step < chain.steps.size(); ++step) {
    for (TensorId id = 0; id < chain.steps[step].tensors.size(); ++id) {
      if (step > 0 && id == chain.handovers[step - 1].tensor) continue;
      const std::string& name = chain.name_of({step, id});
      if (contains(names, name)) {
        fail("chain_tensor_reused",
             "Statement {statement} uses {tensor} again, but a chain passes on only the last output; give it another "
             "name",
             {{"statement", ordinal(step)}, {"tensor", name}}, statement_path(step));
      }
      names.push_back(name);
    }
  }
  for (const std::string& name : activations) {
    if (contains(names, name)) continue;
    fail("chain_activation_unknown", "activations names \"{tensor}\", which is no tensor; use some of {known}",
         {{"tensor", excerpt(name)}, {"known", joined(names)}}, "chain.activations");
  }
}

}  // namespace

Chain Chain::part(std::size_t first, std::size_t count) const {
  const auto from = static_cast<std::ptrdiff_t>(first);
  const auto to = static_cast<std::ptrdiff_t>(first + count);
  return {{steps.begin() + from, steps.begin() + to}, {handovers.begin() + from, handovers.begin() + to - 1}};
}

std::vector<std::vector<Dim>> Chain::shareable() const {
  std::vector<std::vector<Dim>> threads;
  for (Dim first = 0; !handovers.empty() && first < steps[0].dims.size(); ++first) {
    std::vector<Dim> thread{first};
    for (const Handover& handover : handovers) {
      const auto pair = std::ranges::find(handover.dims, thread.back(), &std::pair<Dim, Dim>::first);
      if (pair == handover.dims.end()) break;
      thread.push_back(pair->second);
    }
    if (thread.size() == steps.size()) threads.push_back(std::move(thread));
  }
  return threads;
}

unsigned Chain::intermediates(std::size_t step) const {
  const unsigned read = step > 0 ? 1U << handovers[step - 1].tensor : 0;
  return read | (step + 1 < steps.size() ? 1U << steps[step].output() : 0);
}

std::vector<StepTensor> Chain::outer_tensors() const {
  std::vector<StepTensor> tensors;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (TensorId id = 0; id < steps[step].tensors.size(); ++id) {
      if (((intermediates(step) >> id) & 1U) == 0) tensors.push_back({step, id});
    }
  }
  return tensors;
}

Chain make_chain(const ChainRecipe& recipe, const Elements& elements) {
  if (recipe.statements.size() < 2 || recipe.statements.size() > max_steps) {
    fail("chain_length", "The chain has {count} statements; it must have between 2 and {max}",
         {{"count", std::ssize(recipe.statements)}, {"max", Count{max_steps}}}, "chain.statements");
  }
  Chain chain;
  LayerNames names;
  for (std::size_t step = 0; step < recipe.statements.size(); ++step) {
    chain.steps.push_back(as_run(make_step(recipe, step), elements, false));
    names.add(chain.steps.back());
    if (step > 0) chain.handovers.push_back(handover_to(chain.steps, step));
  }
  for (const Dimension& size : recipe.dims) {
    if (std::ranges::any_of(chain.steps, [&](const Workload& step) { return step.find_dim(size.name).has_value(); }))
      continue;
    fail("chain_size_unused", "No statement has the dimension {dim}; leave it out", {{"dim", excerpt(size.name)}},
         "chain.dims." + excerpt(size.name));
  }
  check_tensor_names(chain, recipe.activations);
  names.check(elements);
  return chain;
}

void check_fusable(const Arch& arch) {
  if (arch.levels.size() <= buffer_level) {
    fail("fusion_needs_buffer", "Fusion keeps tensors in the second level, and the machine has one; add a buffer", {},
         "arch.levels");
  }
  if (!arch.levels[0].has_array()) return;
  fail("fusion_needs_one_buffer", "Fusion needs one {buffer}, and the array of {level} makes several; move it inwards",
       {{"buffer", arch.levels[buffer_level].name}, {"level", arch.levels[0].name}}, "arch.levels[0].rows");
}

void validate(const Fusion& fusion, const Chain& chain, const Arch& arch) {
  const std::vector<Dimension>& dims = chain.steps[0].dims;
  std::vector<Dim> free = mapped(chain.shareable(), [](const std::vector<Dim>& thread) { return thread[0]; });
  for (const auto& [dim, bound] : fusion.shared) {
    if (std::erase(free, dim) == 0) {
      fail("not_shareable",
           "{dim} can be shared only once, and only if it alone indexes the same axis of every intermediate; "
           "leave it out",
           {{"dim", dims[dim].name}}, "shared");
    }
    if (bound <= dims[dim].size) continue;
    fail("shared_bound_too_large",
         "The shared loop of {dim} has the bound {bound}; it can have at most the size, {size}",
         {{"dim", dims[dim].name}, {"bound", bound}, {"size", dims[dim].size}}, "shared");
  }
  for (const auto& [step, tensor] : fusion.resident) {
    const Level& buffer = arch.levels[buffer_level];
    if (keeps(buffer, chain.steps[step], tensor)) continue;
    fail("resident_bypasses", "{tensor} bypasses {level}, so it cannot be resident there; leave it out",
         {{"tensor", chain.name_of({step, tensor})}, {"level", buffer.name}}, "resident");
  }
}

double slice_bytes(const Workload& step, const Arch& arch, TensorId tensor, double words) {
  return room_bytes(step, arch, buffer_level, tensor, words);
}

std::vector<Workload> fused_steps(const Chain& chain, const Arch& arch, const Fusion& fusion) {
  std::vector<Workload> slices = chain.steps;
  const std::vector<std::vector<Dim>> threads = chain.shareable();
  for (const auto& [first, bound] : fusion.shared) {
    const std::vector<Dim>& thread = *std::ranges::find(threads, first, [](const std::vector<Dim>& t) { return t[0]; });
    for (std::size_t step = 0; step < slices.size() && bound > 1; ++step) {
      Count& size = slices[step].dims[thread[step]].size;
      slices[step].slicing.shared.push_back({thread[step], bound, size});
      size = ceil_div(size, bound);
      slices[step].window.input.reset();
      slices[step].window.padding = {};
    }
  }
  const auto bytes_of = [&](std::size_t step, TensorId id) {
    return slice_bytes(slices[step], arch, id, real(slice_words(slices[step], id)));
  };
  double resident_bytes = 0;
  for (const auto& [step, tensor] : fusion.resident) {
    slices[step].slicing.resident |= 1U << tensor;
    resident_bytes += bytes_of(step, tensor);
  }
  for (std::size_t step = 0; step < slices.size(); ++step) {
    Slicing& slicing = slices[step].slicing;
    slicing.intermediates = chain.intermediates(step);
    slicing.held_bytes = resident_bytes;
    if (step > 0) slicing.held_bytes += bytes_of(step, chain.handovers[step - 1].tensor);
    if (step + 1 < slices.size()) slicing.held_bytes += bytes_of(step, slices[step].output());
  }
  return slices;
}

}  // namespace loopnest::inline study

#include "study/groups/grouping.hpp"

#include "base/lists.hpp"

namespace loopnest::inline study {
namespace {

constexpr Count work_a_span = 2'000;  // besides its search
// Mostly it is neighbours that share searches, so a long network may forget them now and then.
constexpr std::size_t spans_remembered = 2048;

double gain_of(const Cost& apart, const Cost& fused, Objective objective) {
  const double value = objective_value(fused, objective);
  return value > 0 ? objective_value(apart, objective) / value : 1;
}

}  // namespace

Grouping::Grouping(const Shapes& shapes, const Study& study, const Arch& arch, std::vector<UnfusedShape> unfused,
                   Watch watch)
    : shapes_(shapes),
      spans_(*shapes.spans),
      study_(study),
      arch_(arch),
      unfused_(std::move(unfused)),
      watch_(std::move(watch)),
      all_apart_(cost_apart({0, shapes.of_layer.size()})) {
  if (spans_.fusable()) check_fusable(arch);
  ways_.reserve(spans_.list.size());  // groups point into it
}

// Of all their runs.
Cost Grouping::cost_apart(const Span& span) const {
  Cost cost;
  for (std::size_t layer = span.first; layer < span.end(); ++layer) {
    if (const auto& result = unfused(layer).result) cost = cost + (spans_.counts[layer] * cost_of(result->best));
  }
  return cost;
}

Chain Grouping::chain(const Span& span) const {
  return chain_of(span, spans_.handovers, [&](std::size_t layer) { return unfused(layer).workload; });
}

std::optional<Cost> Grouping::best_split(const Span& span) const {
  std::optional<Cost> best;
  for (std::size_t steps = 1; steps < span.steps; ++steps) {
    const std::optional<Cost>& head = ways_[spans_.id({span.first, steps})].best;
    const std::optional<Cost>& tail = ways_[spans_.id({span.first + steps, span.steps - steps})].best;
    if (!head || !tail) return std::nullopt;
    if (!best || beats(*head + *tail, *best, study_.options.objective)) best = *head + *tail;
  }
  return best;
}

void Grouping::open_span() {
  if (ways_.size() % spans_remembered == 0)
    steps_ = std::make_unique<StepShapes>(arch_, study_.dataflow, study_.options);
  const Span& span = spans_.list[ways_.size()];
  if (span.steps == 1) {
    const std::optional<SearchResult>& result = unfused(span.first).result;
    ways_.push_back({result ? std::optional(cost_of(result->best)) : std::nullopt});
  } else if (const std::optional<Cost> split = best_split(span)) {
    search_ = std::make_unique<GroupSearch>(*steps_, chain(span), GroupAim{.rivals = {*split}});
  } else {
    ways_.emplace_back();
  }
}

// A group may spend its slack only as far as it still beats the split, so slack never adds up.
void Grouping::close_span() {
  const Span& span = spans_.list[ways_.size()];
  Way way{.best = best_split(span), .proven = search_->proven()};
  Front<const Group*> winners;
  for (const auto& [cost, group] : search_->front().points()) {
    if (beats(cost, way.best.value_or(Cost{}), study_.options.objective)) winners.add(cost, &group);
  }
  if (const auto* const winner = winners.choice(study_.options)) {
    way.plan = evaluate(chain(span), arch_, {*winner->item});
    way.best = way.plan->cost();
  }
  ways_.push_back(std::move(way));
  search_.reset();
}

// EDP is no sum over the groups. E/E₀ + C/C₀ is one, and where it is at most the unfused 2, E·C is at most E₀·C₀.
bool Grouping::adds_less(const Cost& one, const Cost& other) const {
  if (study_.options.objective != Objective::edp) return beats(one, other, study_.options.objective);
  const auto weighed = [&](const Cost& cost) {
    return (cost.energy * all_apart_.cycles) + (cost.cycles * all_apart_.energy);
  };
  return weighed(one) * (1 + tie_tolerance) < weighed(other);
}

void Grouping::cut(const Span& stretch) {
  struct Prefix {
    Cost cost;
    std::size_t last_steps = 0;
  };
  std::vector<Prefix> best(stretch.steps + 1);
  for (std::size_t end = 1; end <= stretch.steps; ++end) {
    for (std::size_t steps = 1; steps <= std::min(end, max_steps); ++steps) {
      const Way& way = ways_[spans_.id({stretch.first + end - steps, steps})];
      const Cost cost = best[end - steps].cost + way.best.value_or(Cost{});
      if (steps == 1 || (way.plan && adds_less(cost, best[end].cost))) best[end] = {cost, steps};
    }
  }
  const auto before = std::ssize(groups_);
  for (std::size_t end = stretch.steps; end > 0; end -= best[end].last_steps) {
    const Span span{stretch.first + end - best[end].last_steps, best[end].last_steps};
    if (const Way& way = ways_[spans_.id(span)]; way.plan) groups_.push_back({span, &*way.plan, way.proven});
  }
  std::reverse(groups_.begin() + before, groups_.end());
  settled_ = settled_ + (spans_.counts[stretch.first] * best.back().cost);
  abandoned_ = watch_ && !watch_(stretch.end(), settled_);
}

bool Grouping::advance(Count work) {
  for (; !abandoned_ && stretches_cut_ < spans_.longest.size(); work -= work_a_span) {
    if (work <= 0) return false;
    const Span& stretch = spans_.longest[stretches_cut_];
    if (search_) {
      const Count before = search_->work_done();
      if (!search_->advance(work)) return false;
      work -= search_->work_done() - before;
      close_span();
    } else if (ways_.size() < spans_.list.size() && spans_.list[ways_.size()].end() <= stretch.end()) {
      open_span();
    } else {
      cut(stretch);
      ++stretches_cut_;
    }
  }
  return true;
}

double Grouping::progress() const {
  return (static_cast<double>(ways_.size()) + (search_ ? search_->progress() : 0)) /
         static_cast<double>(spans_.list.size());
}

Total Grouping::total() const {
  Total total{.level_pj = std::vector<double>(arch_.levels.size())};
  std::vector<double> runs_alone = mapped(shapes_.list, &LayerShape::runs);
  for (const auto& [span, plan, proven] : groups_) {
    for (std::size_t step = 0; step < span.steps; ++step) {
      total.add({.best = plan->steps[step].evaluation, .optimal = true}, spans_.counts[span.first], arch_);
      runs_alone[shapes_.of_layer[span.first + step]] -= spans_.counts[span.first];
    }
  }
  for (std::size_t shape = 0; shape < unfused_.size(); ++shape) {
    const std::optional<SearchResult>& result = unfused_[shape].result;
    if (result && runs_alone[shape] > 0) total.add(*result, runs_alone[shape], arch_);
    total.optimal = total.optimal && (!result || result->optimal);
  }
  total.optimal = total.optimal && proven();
  return total;
}

Fused Grouping::fused() const {
  const Objective objective = study_.options.objective;
  Fused fused{.unfused = all_apart_, .gain = groups_.empty() ? 1 : gain_of(all_apart_, settled_, objective)};
  for (const auto& [span, plan, proven] : groups_) {
    LayerGroup group{.first = span.first,
                     .steps = span.steps,
                     .cost = spans_.counts[span.first] * plan->cost(),
                     .unfused = cost_apart(span)};
    group.gain = gain_of(group.unfused, group.cost, objective);
    const Fusion& fusion = plan->groups[0].fusion;
    for (const auto& [dim, bound] : fusion.shared)
      group.shared.emplace_back(plan->steps[0].slice.dims[dim].name, bound);
    for (const auto& [step, tensor] : fusion.resident) {
      group.resident.push_back({span.first + step, plan->steps[step].slice.tensors[tensor].name});
    }
    fused.groups.push_back(std::move(group));
  }
  return fused;
}

}  // namespace loopnest::inline study

#include "study/tune.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "base/lists.hpp"
#include "study/groups/floor.hpp"

namespace loopnest::inline study {
namespace {

constexpr Count max_searches = 2'000'000;
constexpr double overshoot = 1.2;  // so that the layers which pass their cutoffs make up for those that do not

// Between machines that tie, the smaller wins.
bool better(const Total& total, const Arch& arch, const TunedMachine& other, Objective objective) {
  if (beats(other.total, total, objective)) return false;
  return beats(total, other.total, objective) || on_chip_bytes(arch) < on_chip_bytes(other.arch);
}

// Layers' objectives add up. For EDP their roots add up to a bound, by the Cauchy–Schwarz inequality.
double additive(double value, Objective objective) { return objective == Objective::edp ? std::sqrt(value) : value; }

}  // namespace

TuneJob::TuneJob(TuneRequest request, unsigned threads)
    : request_(std::move(request)), threads_(threads), shapes_(request_.study), machines_(request_) {
  if (std::ssize(machines_.list) * Count{std::ssize(shapes_.list)} > max_searches) {
    fail("too_many_searches",
         "{machines} machines and {shapes} different layers take more than {max} searches; give fewer of either",
         {{"machines", Count{std::ssize(machines_.list)}},
          {"shapes", Count{std::ssize(shapes_.list)}},
          {"max", max_searches}},
         "sram_bytes");
  }
  request_.study.options.distribution = false;
  shapes_.put_heaviest_first();
  warnings_ = shapes_.warnings;
  append(warnings_, machines_.warnings);
  open(request_.study.arch, std::vector<Cost>(shapes_.list.size()));
  search_on(HUGE_VAL);
}

void TuneJob::open(const Arch& arch, const std::vector<Cost>& bounds) {
  open_ = &arch;
  rounds_ = 0;
  grouping_.reset();
  findings_.clear();
  for (const Cost& bound : bounds)
    findings_.push_back({bound, objective_value(bound, request_.study.options.objective)});
}

bool TuneJob::could_win(const Cost& bound) const {
  const auto best = best_.find(rf_levels_of(*open_));
  return best == best_.end() || better({.energy_pj = bound.energy, .cycles = bound.cycles}, *open_, best->second,
                                       request_.study.options.objective);
}

// The factor by which the objective of every shape that has no result would have to exceed its bound for the open
// machine to lose. It is below 1 if that has lost already.
double TuneJob::growth_to_lose() const {
  const auto best = best_.find(rf_levels_of(*open_));
  if (best == best_.end()) return HUGE_VAL;
  const Objective objective = request_.study.options.objective;
  Cost bound;
  double left = additive(objective_value(best->second.total, objective) * (1 + tie_tolerance), objective);
  double bounded = 0;
  for (std::size_t shape = 0; shape < findings_.size(); ++shape) {
    const Finding& finding = findings_[shape];
    const double runs = shapes_.list[shape].runs;
    bound = bound + (runs * finding.bound);
    const double part = runs * additive(finding.objective, objective);
    const bool stays = finding.result || shapes_.list[shape].intermediates != 0;
    (stays ? left : bounded) += stays ? -part : part;
  }
  if (!could_win(bound) || left < bounded) return 0;
  const double growth = bounded > 0 ? left / bounded : HUGE_VAL;
  return objective == Objective::edp ? growth * growth : growth;
}

void TuneJob::search_on(double growth) {
  std::vector<std::size_t> shapes;
  std::vector<double> cutoffs;
  for (std::size_t shape = 0; shape < findings_.size(); ++shape) {
    if (findings_[shape].result) continue;
    shapes.push_back(shape);
    const bool cut_off = rounds_ == 0 && findings_[shape].objective > 0 && shapes_.list[shape].intermediates == 0;
    cutoffs.push_back(cut_off ? findings_[shape].objective * growth * overshoot : HUGE_VAL);
  }
  ++rounds_;
  queue_.emplace(
      shapes.size(), threads_,
      [this, shapes, arch = open_](std::size_t i) {
        return shapes_.list[shapes[i]].request(*arch, request_.study.options);
      },
      [this, shapes, cutoffs](std::size_t i, Outcome outcome) {
        take_finding(shapes[i], std::move(outcome), cutoffs[i]);
      },
      cutoffs);
}

void TuneJob::take_finding(std::size_t shape, Outcome outcome, double cutoff) {
  Finding& finding = findings_[shape];
  const Objective objective = request_.study.options.objective;
  if (!outcome.result) {
    if (!error_) error_ = outcome.error;
  } else if (outcome.result->least > cutoff && outcome.result->lower_bound >= cutoff) {
    finding.objective = cutoff;
  } else {
    proven_ = proven_ && outcome.result->optimal;
    const Evaluation& best = outcome.result->best;
    if (shapes_.list[shape].intermediates == 0) finding = {cost_of(best), objective_value(best, objective)};
    finding.result = std::move(outcome.result);
  }
  if (!outcome.error && growth_to_lose() >= 1) return;
  open_ = nullptr;
  queue_->stop();
}

// The layers that are still to be grouped cost at least their bounds.
void TuneJob::start_grouping() {
  std::vector<UnfusedShape> unfused;
  unfused.reserve(findings_.size());
  for (std::size_t shape = 0; shape < findings_.size(); ++shape) {
    unfused.push_back({shapes_.list[shape].workload, findings_[shape].result});
  }
  std::vector<Cost> from(shapes_.of_layer.size() + 1);
  for (std::size_t layer = shapes_.of_layer.size(); layer-- > 0;) {
    from[layer] = from[layer + 1] + (shapes_.spans->counts[layer] * findings_[shapes_.of_layer[layer]].bound);
  }
  grouping_.emplace(shapes_, request_.study, *open_, std::move(unfused),
                    [this, from](std::size_t layers, const Cost& cost) { return could_win(cost + from[layers]); });
}

TunedMachine TuneJob::open_machine() const {
  if (grouping_) return {*open_, rf_levels_of(*open_), grouping_->total(), grouping_->fused()};
  Total total;
  for (std::size_t shape = 0; shape < findings_.size(); ++shape) {
    total.add(*findings_[shape].result, shapes_.list[shape].runs, *open_);
  }
  return {*open_, rf_levels_of(*open_), std::move(total)};
}

// A search with no budget stops at its first bounds. There is one for energy and, where the objective needs it, one for
// cycles.
void TuneJob::start_bounds() {
  const std::size_t shapes = shapes_.list.size();
  const std::size_t searches = machines_.list.size() * shapes;
  candidates_ = mapped(machines_.list, [&](const Arch& arch) { return Candidate{&arch, std::vector<Cost>(shapes)}; });
  const auto ask = [this, shapes, searches](std::size_t index) {
    SearchOptions options = request_.study.options;
    options.objective = index < searches ? Objective::energy : Objective::cycles;
    options.budget = 1;
    return shapes_.list[index % shapes].request(machines_.list[(index % searches) / shapes], options);
  };
  queue_.emplace(searches * (request_.study.options.objective == Objective::energy ? 1 : 2), threads_, ask,
                 [this](std::size_t index, const Outcome& outcome) { take_bound(index, outcome); });
}

void TuneJob::take_bound(std::size_t index, const Outcome& outcome) {
  const std::size_t shape = index % shapes_.list.size();
  const std::size_t turn = index / shapes_.list.size();
  Candidate& candidate = candidates_[turn % candidates_.size()];
  std::vector<Cost>& bounds = candidate.bounds;
  if (!outcome.result) bounds.clear();
  if (!error_) error_ = outcome.error;
  if (bounds.empty()) return;
  const LayerShape& layer = shapes_.list[shape];
  const auto figure = turn < candidates_.size() ? &Cost::energy : &Cost::cycles;
  candidate.bound.*figure += layer.runs * outcome.result->lower_bound;
  if (layer.intermediates == 0) bounds[shape].*figure = outcome.result->lower_bound;
  if (!shapes_.spans || !shapes_.spans->fusable() || figure != &Cost::energy) return;
  const auto [whole, on_chip_pj] = fused_floor(layer.workload, layer.intermediates, *candidate.arch, request_.study);
  if (layer.intermediates != 0) bounds[shape] = whole;
  std::optional<double>& sum = candidate.on_chip_pj;
  sum = on_chip_pj && (sum || shape == 0) ? std::optional(sum.value_or(0) + (layer.runs * *on_chip_pj)) : std::nullopt;
}

// For each size of the buffer, unless that is a register file, which may change in more than its size.
void TuneJob::start_traffic() {
  const Arch& current = request_.study.arch;
  std::set<Count> sizes;
  for (const Candidate& candidate : candidates_) {
    const std::optional<Count> bytes = candidate.arch->levels[buffer_level].bytes;
    if (candidate.on_chip_pj && bytes) sizes.insert(*bytes);
  }
  if (sizes.empty() || rf_levels_of(current) + 1 == std::ssize(current.levels)) return;
  traffic_.emplace(TrafficRequest{request_.study, {sizes.begin(), sizes.end()}}, threads_);
}

void TuneJob::take_traffic(const TrafficResult& traffic) {
  for (Candidate& candidate : candidates_) {
    const Count bytes = candidate.arch->levels[buffer_level].bytes.value_or(0);
    const TrafficPoint* const point = item_with(traffic.points, bytes, &TrafficPoint::bytes);
    if (!candidate.on_chip_pj || point == nullptr || !point->optimal) continue;
    candidate.floor = outermost_floor(point->words, *candidate.arch) + Cost{*candidate.on_chip_pj};
    double cycles = 0;
    for (std::size_t shape = 0; shape < candidate.bounds.size(); ++shape) {
      cycles += shapes_.list[shape].runs * candidate.bounds[shape].cycles;
    }
    candidate.floor.cycles = std::max(candidate.floor.cycles, cycles);
    candidate.bound = candidate.floor;
  }
}

void TuneJob::order_candidates() {
  std::erase_if(candidates_, [](const Candidate& candidate) { return candidate.bounds.empty(); });
  // Fewer levels are quicker to search, so a good answer comes early.
  std::ranges::sort(candidates_, {}, [&](const Candidate& candidate) {
    const Cost& bound = candidate.bound;
    return std::tuple(rf_levels_of(*candidate.arch), objective_value(bound, request_.study.options.objective),
                      bound.energy, candidate.arch);
  });
}

void TuneJob::keep() { best_.insert_or_assign(rf_levels_of(*open_), open_machine()); }

void TuneJob::next_machine() {
  for (; settled_ < candidates_.size(); ++settled_) {
    open(*candidates_[settled_].arch, candidates_[settled_].bounds);
    const double growth = growth_to_lose();
    if (*open_ == request_.study.arch || growth < 1 || !could_win(candidates_[settled_].floor)) continue;
    search_on(growth);
    return;
  }
  stage_ = Stage::done;
  if (best_.empty()) throw Error(*error_);
}

bool TuneJob::all_found() const {
  return std::ranges::all_of(findings_, [](const Finding& finding) { return finding.result.has_value(); });
}

void TuneJob::go_on_with_machine() {
  if (open_ != nullptr && !all_found()) {
    search_on(growth_to_lose());
    return;
  }
  if (open_ != nullptr) keep();
  ++settled_;
  next_machine();
}

bool TuneJob::advance(Count work) {
  if (stage_ == Stage::done) return true;
  if (!queue_->advance(work)) return false;
  if (shapes_.spans && open_ != nullptr && all_found()) {
    if (!grouping_) start_grouping();
    if (!grouping_->advance(work)) return false;
    proven_ = proven_ && grouping_->proven();
    if (grouping_->abandoned()) open_ = nullptr;
  }
  if (stage_ == Stage::current) {
    const Arch& arch = request_.study.arch;
    if (open_ != nullptr) current_ = open_machine();
    if (open_ != nullptr && contains(machines_.list, arch)) keep();
    if (error_) warnings_.push_back(*error_);
    open_ = nullptr;
    stage_ = Stage::bounds;
    start_bounds();
  } else if (stage_ == Stage::bounds) {
    if (!traffic_) start_traffic();
    if (traffic_ && !traffic_->advance(work)) return false;
    if (traffic_) take_traffic(traffic_->result());
    order_candidates();
    stage_ = Stage::machines;
    next_machine();
  } else {
    go_on_with_machine();
  }
  return stage_ == Stage::done;
}

double TuneJob::progress() const {
  constexpr double bounding = 0.3;
  if (stage_ == Stage::current) return 0;
  if (stage_ == Stage::bounds) return bounding * queue_->progress();
  if (stage_ == Stage::done) return 1;
  const double settled = static_cast<double>(settled_) + ((rounds_ - 1 + queue_->progress()) / 2);
  return bounding + ((1 - bounding) * settled / static_cast<double>(candidates_.size()));
}

TuneResult TuneJob::result() const {
  const Objective objective = request_.study.options.objective;
  TuneResult result{.current = current_,
                    .machines = std::ssize(machines_.list),
                    .optimal = stage_ == Stage::done && proven_,
                    .warnings = warnings_};
  if (stage_ >= Stage::machines) result.settled = result.machines - static_cast<Count>(candidates_.size() - settled_);
  result.by_rf_levels.reserve(best_.size());
  for (const auto& [files, machine] : best_) {
    result.by_rf_levels.push_back(machine);
    if (!result.best || better(machine.total, machine.arch, *result.best, objective)) result.best = machine;
  }
  if (!result.best) return result;
  append(result.warnings, arch_warnings(result.best->arch));
  const double least = objective_value(result.best->total, objective);
  if (current_ && least > 0) result.gain = objective_value(current_->total, objective) / least;
  return result;
}

}  // namespace loopnest::inline study

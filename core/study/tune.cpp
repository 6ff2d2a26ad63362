#include "study/tune.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace loopnest::inline study {
namespace {

constexpr Count max_searches = 2'000'000;

// Between machines that tie, the smaller wins.
bool better(const Total& total, const Arch& arch, const TunedMachine& other, Objective objective) {
  if (beats(other.total, total, objective)) return false;
  return beats(total, other.total, objective) || on_chip_bytes(arch) < on_chip_bytes(other.arch);
}

Total costing(const Cost& cost) { return {.energy_pj = cost.energy, .cycles = cost.cycles}; }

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
  std::ranges::sort(shapes_.list, {}, [](const LayerShape& shape) {
    return std::pair(-shape.runs * real(shape.workload.macs()), shape.first_layer);
  });
  warnings_ = shapes_.warnings;
  search_on(request_.study.arch, nullptr);
}

void TuneJob::search_on(const Arch& arch, const Candidate* candidate) {
  open_.emplace();
  queue_.emplace(
      shapes_.list.size(), threads_,
      [this, &arch](std::size_t shape) { return shapes_.list[shape].request(arch, request_.study.options); },
      [this, &arch, candidate](std::size_t shape, const Outcome& outcome) {
        if (outcome.result) {
          open_->add(*outcome.result, shapes_.list[shape].runs, arch);
          proven_ = proven_ && outcome.result->optimal;
          if (candidate == nullptr || can_win(*candidate, shape + 1)) return;
        } else if (!error_) {
          error_ = outcome.error;
        }
        open_.reset();
        queue_->stop();
      });
}

// A search with no budget stops at its first bounds. There is one for energy and, where the objective needs it, one for
// cycles.
void TuneJob::start_bounds() {
  const std::size_t shapes = shapes_.list.size();
  const std::size_t searches = machines_.list.size() * shapes;
  candidates_.reserve(machines_.list.size());
  for (const Arch& arch : machines_.list) candidates_.push_back({&arch, std::vector<Cost>(shapes + 1)});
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
  std::vector<Cost>& bounds = candidates_[turn % candidates_.size()].rest;
  if (!outcome.result) bounds.clear();
  if (!error_) error_ = outcome.error;
  if (bounds.empty()) return;
  (turn < candidates_.size() ? bounds[shape].energy : bounds[shape].cycles) =
      outcome.result->lower_bound * shapes_.list[shape].runs;
}

void TuneJob::order_candidates() {
  std::erase_if(candidates_, [](const Candidate& candidate) { return candidate.rest.empty(); });
  for (Candidate& candidate : candidates_) {
    for (std::size_t shape = shapes_.list.size(); shape-- > 0;) {
      candidate.rest[shape].energy += candidate.rest[shape + 1].energy;
      candidate.rest[shape].cycles += candidate.rest[shape + 1].cycles;
    }
  }
  // Fewer levels are quicker to search, so a good answer comes early.
  std::ranges::sort(candidates_, {}, [&](const Candidate& candidate) {
    const Cost& bound = candidate.rest.front();
    return std::tuple(rf_levels_of(*candidate.arch), objective_value(bound, request_.study.options.objective),
                      bound.energy, candidate.arch);
  });
}

bool TuneJob::can_win(const Candidate& candidate, std::size_t searched) const {
  const auto best = best_.find(rf_levels_of(*candidate.arch));
  if (best == best_.end()) return true;
  Cost bound = candidate.rest[searched];
  if (searched > 0) bound = {bound.energy + open_->energy_pj, bound.cycles + open_->cycles};
  return better(costing(bound), *candidate.arch, best->second, request_.study.options.objective);
}

void TuneJob::keep(const Arch& arch) {
  const Count files = rf_levels_of(arch);
  best_.insert_or_assign(files, TunedMachine{arch, files, *open_});
}

void TuneJob::next_machine() {
  const auto open = [&](const Candidate& next) { return *next.arch != request_.study.arch && can_win(next, 0); };
  while (settled_ < candidates_.size() && !open(candidates_[settled_])) ++settled_;
  if (settled_ < candidates_.size()) {
    search_on(*candidates_[settled_].arch, &candidates_[settled_]);
    return;
  }
  stage_ = Stage::done;
  if (best_.empty()) throw Error(*error_);
}

bool TuneJob::advance(Count work) {
  if (stage_ == Stage::done) return true;
  if (!queue_->advance(work)) return false;
  if (stage_ == Stage::current) {
    const Arch& arch = request_.study.arch;
    if (open_) current_ = {arch, rf_levels_of(arch), *open_};
    if (open_ && std::ranges::count(machines_.list, arch) > 0) keep(arch);
    if (error_) warnings_.push_back(*error_);
    stage_ = Stage::bounds;
    start_bounds();
    return false;
  }
  if (stage_ == Stage::bounds) {
    order_candidates();
    stage_ = Stage::machines;
  } else {
    if (open_) keep(*candidates_[settled_].arch);
    ++settled_;
  }
  next_machine();
  return stage_ == Stage::done;
}

double TuneJob::progress() const {
  constexpr double bounding = 0.3;
  if (stage_ == Stage::current) return 0;
  if (stage_ == Stage::bounds) return bounding * queue_->progress();
  if (stage_ == Stage::done) return 1;
  const double settled = static_cast<double>(settled_) + queue_->progress();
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
  for (Message& warning : arch_warnings(result.best->arch)) result.warnings.push_back(std::move(warning));
  const double least = objective_value(result.best->total, objective);
  if (current_ && least > 0) result.gain = objective_value(current_->total, objective) / least;
  return result;
}

}  // namespace loopnest::inline study

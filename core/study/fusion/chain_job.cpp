#include "study/fusion/chain_job.hpp"

#include "search/constraints/first_mapping.hpp"
#include "study/layers.hpp"

namespace loopnest::inline study {
namespace {

std::vector<Group> joined_groups(std::vector<Group> groups, const std::vector<Group>& more) {
  append(groups, more);
  return groups;
}

Message no_room(const Chain& part, const Arch& arch, const Fusion& fusion, std::size_t group) {
  double held = 0;
  for (const Workload& slice : fused_steps(part, arch, fusion)) held = std::max(held, slice.slicing.held_bytes);
  const Level& buffer = arch.levels[buffer_level];
  return message(
      "fusion_no_room",
      "The slices that stay in {level} take {held:bytes} of its {bytes:bytes}, and no mapping fits beside them; "
      "share more loops, or keep fewer tensors resident",
      {{"level", buffer.name},
       {"held", static_cast<Count>(std::ceil(std::min(held, real(max_bytes))))},
       {"bytes", buffer.bytes.value_or(max_bytes)}},
      item_path("own", group));
}

}  // namespace

ChainJob::ChainJob(ChainRequest request)
    : request_(std::move(request)),
      chain_(request_.chain()),
      shapes_(request_.arch, request_.dataflow, request_.options) {
  const std::size_t steps = chain_.steps.size();
  LayerNames names;
  for (const Workload& step : chain_.steps) names.add(step);
  names.check(request_.options);
  validate(request_.arch, chain_.steps[0]);
  check_fusable(request_.arch);
  const Space checked({chain_.steps[0], request_.arch, {}, {.slack = request_.options.slack}});
  for (const Workload& step : chain_.steps) required_first_mapping(shapes_.of(step).space());
  tasks_ = {{Role::unfused, 0, steps}, {Role::fused, 0, steps}};
  for (std::size_t count = 1; count < steps && steps > 2; ++count) {
    for (std::size_t first = 0; first + count <= steps; ++first) tasks_.push_back({Role::part, first, count});
  }
  std::size_t first = 0;
  for (std::size_t group = 0; group < request_.own.size(); ++group) {
    tasks_.push_back({Role::own, first, request_.own[group].steps, group});
    first += request_.own[group].steps;
  }
  own_.add({}, {});
}

// The best ways to run these steps in two groups or more. Every shorter part is known by then.
ChainJob::Plans ChainJob::cut_up(std::size_t first, std::size_t count) const {
  Plans plans;
  for (std::size_t head = 1; head < count; ++head) {
    plans.add(sums(parts_.at({first, head}), parts_.at({first + head, count - head}), joined_groups));
  }
  return plans;
}

std::optional<Plan> ChainJob::chosen(const Plans& plans) const {
  const Plans::Point* point = plans.choice(request_.options);
  return point == nullptr ? std::nullopt : std::optional(evaluate(chain_, request_.arch, point->item));
}

GroupAim ChainJob::aim_of(const Task& task) const {
  if (task.role == Role::own) return {.given = request_.own[task.own].fusion};
  if (task.role != Role::part) return {.apart = task.role == Role::unfused};
  GroupAim aim{.rest = Cost{}, .known = whole_.least(request_.options.objective)};
  aim.rivals = mapped(cut_up(task.first, task.count).points(), &Plans::Point::cost);
  for (std::size_t step = 0; step < chain_.steps.size(); ++step) {
    if (step < task.first || step >= task.first + task.count)
      aim.rest = *aim.rest + least_cost(chain_.steps[step], request_.arch);
  }
  return aim;
}

void ChainJob::take(const Task& task, const Front<Group>& found) {
  Plans plans = task.role == Role::part ? cut_up(task.first, task.count) : Plans{};
  for (const auto& [cost, group] : found.points()) {
    const auto alone = [](const Mapping& mapping) { return Group{{}, {mapping}}; };
    plans.add(cost, task.role == Role::unfused ? mapped(group.mappings, alone) : std::vector{group});
  }
  if (task.role == Role::part) {
    parts_[{task.first, task.count}] = std::move(plans);
  } else if (task.role == Role::own) {
    own_ = sums(own_, plans, joined_groups);
    if (!plans.points().empty() || result_.own_problem) return;
    result_.own_problem =
        no_room(chain_.part(task.first, task.count), request_.arch, request_.own[task.own].fusion, task.own);
  } else {
    (task.role == Role::unfused ? result_.unfused : result_.fused) = chosen(plans);
    whole_.add(plans);
  }
}

void ChainJob::conclude() {
  if (!parts_.empty()) whole_.add(cut_up(0, chain_.steps.size()));
  result_.best = chosen(whole_);
  if (!request_.own.empty()) result_.own = chosen(own_);
  result_.optimal = proven_;
}

bool ChainJob::advance(Count work) {
  while (work > 0 && next_ < tasks_.size()) {
    const Task& task = tasks_[next_];
    if (!search_) search_ = std::make_unique<GroupSearch>(shapes_, chain_.part(task.first, task.count), aim_of(task));
    const Count before = search_->work_done();
    if (!search_->advance(work)) return false;
    work -= search_->work_done() - before;
    proven_ = proven_ && search_->proven();
    take(task, search_->front());
    search_.reset();
    if (++next_ == tasks_.size()) conclude();
  }
  return next_ == tasks_.size();
}

double ChainJob::progress() const {
  return (static_cast<double>(next_) + (search_ ? search_->progress() : 0)) / static_cast<double>(tasks_.size());
}

}  // namespace loopnest::inline study

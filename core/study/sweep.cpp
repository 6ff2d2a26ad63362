#include "study/sweep.hpp"

#include <algorithm>
#include <utility>

namespace loopnest::inline study {
namespace {

void check_bits(const SweepAxis& axis, const LayerNames& names) {
  for (const KnobValue& bits : axis.values) {
    const Elements elements{.bits = {{axis.tensor.empty() ? "input" : axis.tensor, bits.value}}};
    amending_errors([&] { names.check(elements); }, [&](Message& error) { error.path = "vary." + axis.name(); });
  }
}

SweepRequest checked(SweepRequest request) {
  const Arch& arch = request.study.arch;
  if (request.vary.empty()) {
    fail("sweep_empty", "Nothing varies; name something to vary, such as RF.bytes, with its values", {}, "vary");
  }
  for (std::size_t i = 0; i < request.vary.size(); ++i) {
    const SweepAxis& axis = request.vary[i];
    const std::string path = "vary." + axis.name();
    if (axis.knob != Knob::bits) level_named(arch, axis.level, path);
    if (axis.values.empty()) refuse_no_values(path, path);
    for (std::size_t other = 0; other < i; ++other) {
      const SweepAxis& earlier = request.vary[other];
      if (!overlap(earlier, axis)) continue;
      fail("sweep_repeats", "{first} and {second} set the same thing; keep one",
           {{"first", earlier.name()}, {"second", axis.name()}}, path);
    }
  }
  if (point_count(request) > Count{max_points}) {
    fail("too_many_points", "The sweep has more than {max} points; give fewer values", {{"max", Count{max_points}}},
         "vary");
  }
  request.study.options.distribution = false;
  return request;
}

std::vector<Message> sweep_warnings(const SweepRequest& request) {
  std::vector<Message> warnings;
  Arch smallest = request.study.arch;
  Arch largest = smallest;
  for (const SweepAxis& axis : request.vary) {
    if (axis.knob != Knob::bytes) continue;
    const LevelId id = level_named(smallest, axis.level, "vary");
    smallest.levels[id].bytes = std::ranges::min(axis.values, {}, &KnobValue::value).value;
    largest.levels[id].bytes = std::ranges::max(axis.values, {}, &KnobValue::value).value;
  }
  for (const Arch& arch : {smallest, largest}) {
    for (Message& warning : arch_warnings(arch)) {
      if (!contains(warnings, warning)) warnings.push_back(std::move(warning));
    }
  }
  return warnings;
}

bool as_good(const SweepPoint& a, const SweepPoint& b) {
  return a.total.energy_pj <= b.total.energy_pj * (1 + tie_tolerance) && a.total.cycles <= b.total.cycles &&
         a.on_chip_bytes <= b.on_chip_bytes;
}

bool dominates(const SweepPoint& a, const SweepPoint& b) { return as_good(a, b) && !as_good(b, a); }

}  // namespace

SweepJob::SweepJob(SweepRequest request, unsigned threads)
    : request_(checked(std::move(request))),
      shapes_(request_.study),
      queue_(
          static_cast<std::size_t>(point_count(request_)) * shapes_.list.size(), threads,
          [this](std::size_t index) {
            const std::size_t shapes = shapes_.list.size();
            const std::size_t point = index / shapes;
            SearchRequest asked =
                shapes_.list[index % shapes].request(point_machine(request_, point), request_.study.options);
            asked.workload = point_workload(request_, point, std::move(asked.workload));
            return asked;
          },
          [this](std::size_t index, Outcome outcome) { take(index, std::move(outcome)); }) {
  for (const SweepAxis& axis : request_.vary) {
    if (axis.knob == Knob::bits) check_bits(axis, shapes_.names);
  }
  result_.warnings = shapes_.warnings;
  append(result_.warnings, sweep_warnings(request_));
}

void SweepJob::take(std::size_t index, Outcome outcome) {
  const LayerShape& shape = shapes_.list[index % shapes_.list.size()];
  const std::size_t place = index / shapes_.list.size();
  const Arch arch = point_machine(request_, place);
  SweepPoint& point = open_.point;
  if (outcome.result) {
    point.total.add(*outcome.result, shape.runs, arch);
  } else if (!point.error) {
    point.error = std::move(outcome.error);
    point.layer = shape.name;
  }
  if (shapes_.spans)
    open_.unfused.push_back({point_workload(request_, place, shape.workload), std::move(outcome.result)});
  if (&shape != &shapes_.list.back()) return;
  point.on_chip_bytes = on_chip_bytes(arch);
  if (shapes_.spans) {
    ungrouped_.push_back(std::exchange(open_, {}));
  } else {
    add_point(std::exchange(point, {}));
  }
}

void SweepJob::add_point(SweepPoint point) {
  if (point.error) point.total = {};
  result_.points.push_back(std::move(point));
  if (!result_.points.back().error) rank_last_point();
}

void SweepJob::group_next(Count work) {
  auto& [point, unfused] = ungrouped_.front();
  if (!point.error && !grouping_) {
    const Arch arch = point_machine(request_, result_.points.size());
    point.error = refusal_of([&] { grouping_.emplace(shapes_, request_.study, arch, std::move(unfused)); });
  }
  if (grouping_) {
    if (!grouping_->advance(work)) return;
    point.total = grouping_->total();
    point.fused = grouping_->fused();
    grouping_.reset();
  }
  add_point(std::move(point));
  ungrouped_.pop_front();
}

bool SweepJob::advance(Count work) {
  if (ungrouped_.empty()) {
    queue_.advance(work);
  } else {
    group_next(work);
  }
  return std::ssize(result_.points) == point_count(request_);
}

double SweepJob::progress() const {
  if (!shapes_.spans) return queue_.progress();
  return (static_cast<double>(result_.points.size()) + (grouping_ ? grouping_->progress() : 0)) /
         real(point_count(request_));
}

void SweepJob::rank_last_point() {
  std::vector<SweepPoint>& points = result_.points;
  SweepPoint& point = points.back();
  if (!result_.best || beats(point.total, points[*result_.best].total, request_.study.options.objective) ||
      dominates(point, points[*result_.best])) {
    result_.best = points.size() - 1;
  }
  if (std::ranges::any_of(front_, [&](std::size_t other) { return dominates(points[other], point); })) return;
  for (const std::size_t other : front_) points[other].pareto = !dominates(point, points[other]);
  std::erase_if(front_, [&](std::size_t other) { return !points[other].pareto; });
  point.pareto = true;
  front_.push_back(points.size() - 1);
}

}  // namespace loopnest::inline study

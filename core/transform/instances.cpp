#include "transform/instances.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/lists.hpp"

namespace loopnest::inline transform {
namespace {

constexpr Count max_iterations = 200'000;  // also of loops in which no statement runs

class Runner {
 public:
  Runner(const Kernel& kernel, Count side, IterationSpace& space)
      : side_(side), parameters_(kernel.parameters.size(), side), space_(space) {}

  // False if it stopped at a limit.
  bool run(const std::vector<KernelNode>& nodes) {
    return std::ranges::all_of(nodes, [&](const KernelNode& node) {
      if (node.kind == KernelNodeKind::loop) return run_loop(node);
      if (node.kind == KernelNodeKind::branch) return value(node.condition) == 0 || run(node.body);
      if (space_.points.size() == max_instances) return false;
      space_.points.push_back({node.statement, iterators_, {}});
      return true;
    });
  }

 private:
  [[nodiscard]] Count value(const Affine& affine) const { return affine_value(affine, iterators_, parameters_); }

  bool run_loop(const KernelNode& node) {
    const Count start = value(node.loop.start);
    const auto reaches = [&](Count trip) {
      iterators_.back() = start + trip * node.loop.step;
      return value(node.loop.condition) != 0;
    };
    iterators_.push_back(start);
    const Count most = side_ == 1 ? 1 : 2 * side_;
    Count trips = 0;
    while (trips <= most && reaches(trips)) ++trips;
    if (trips > most) {
      trips = side_;
      space_.cut = true;
    }
    for (Count trip = 0; trip < trips; ++trip) {
      reaches(trip);
      if (++iterations_ > max_iterations || !run(node.body)) return false;
    }
    iterators_.pop_back();
    return true;
  }

  Count side_;
  std::vector<Count> parameters_;
  IterationSpace& space_;
  std::vector<Count> iterators_;
  Count iterations_ = 0;
};

bool allows(const std::string& distance, Count step) {
  if (distance == "*") return true;
  if (distance == "+" || distance == "0+") return step >= (distance == "+" ? 1 : 0);
  if (distance == "-" || distance == "0-") return step <= (distance == "-" ? -1 : 0);
  return distance == std::to_string(step);
}

// Follows each element through the run: who wrote it last, and who has read it since.
class ArrowFinder {
 public:
  ArrowFinder(const std::vector<Dependence>& dependences, IterationSpace& space)
      : dependences_(dependences), space_(space), parameters_(space.parameters.size(), space.side) {}

  // False if it stopped at the limit.
  bool find(const Kernel& kernel) {
    for (std::size_t point = 0; point < space_.points.size() && space_.arrows.size() <= max_arrows; ++point) {
      const KernelStatement& statement = kernel.statements[space_.points[point].statement];
      for (const ArrayAccess& access : statement.reads) {
        History& history = history_of(access, point);
        if (history.writer) add(DependenceKind::flow, access, *history.writer, point);
        history.readers.insert(point);
      }
      for (const ArrayAccess& access : statement.writes) {
        History& history = history_of(access, point);
        if (history.writer) add(DependenceKind::output, access, *history.writer, point);
        for (const std::size_t reader : history.readers) add(DependenceKind::anti, access, reader, point);
        history.readers.erase(history.readers.begin(), history.readers.lower_bound(point));
        history.writer = point;
      }
    }
    return space_.arrows.size() <= max_arrows;
  }

 private:
  struct History {
    std::optional<std::size_t> writer;
    std::set<std::size_t> readers;
  };

  History& history_of(const ArrayAccess& access, std::size_t point) {
    auto index = mapped(access.index, [&](const Affine& part) {
      return affine_value(part, space_.points[point].iterators, parameters_);
    });
    return histories_[{access.array, std::move(index)}];
  }

  void add(DependenceKind kind, const ArrayAccess& access, std::size_t from, std::size_t to) {
    const IterationPoint& source = space_.points[from];
    const IterationPoint& sink = space_.points[to];
    const auto fits = [&](const Dependence& one) {
      if (one.signature() != std::tie(kind, source.statement, sink.statement, access.array)) return false;
      for (std::size_t depth = 0; depth < one.distance.size(); ++depth) {
        if (!allows(one.distance[depth], sink.iterators[depth] - source.iterators[depth])) return false;
      }
      return true;
    };
    for (std::size_t index = 0; from != to && index < dependences_.size(); ++index) {
      if (fits(dependences_[index]) && seen_.emplace(from, to, index).second)
        space_.arrows.push_back({from, to, index});
    }
  }

  const std::vector<Dependence>& dependences_;
  IterationSpace& space_;
  std::vector<Count> parameters_;
  std::map<std::pair<std::string, std::vector<Count>>, History> histories_;
  std::set<std::tuple<std::size_t, std::size_t, std::size_t>> seen_;
};

}  // namespace

IterationSpace source_instances(const Kernel& kernel, const std::vector<Dependence>& dependences, Count side) {
  for (;; --side) {
    IterationSpace space{.side = side};
    space.parameters = mapped(kernel.parameters, [&](const std::string& name) { return std::pair(name, side); });
    const bool fits = Runner(kernel, side, space).run(kernel.body) && ArrowFinder(dependences, space).find(kernel);
    if (fits || side <= 1) return space;
  }
}

}  // namespace loopnest::inline transform

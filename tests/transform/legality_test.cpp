// Checks what isl says of random steps against listing every instance.
#include <doctest/doctest.h>
#include <isl/aff.h>
#include <isl/point.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "base/random.hpp"
#include "transform/c/parser.hpp"
#include "transform/dependences.hpp"
#include "transform/steps/steps.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

constexpr std::array sources{
    "for (int i = 0; i < 3; i++) for (int j = 0; j < 4; j++) { c[i][j] = 0; for (int k = 0; k < 3; k++) c[i][j] += "
    "a[i][k] * b[k][j]; }",
    "for (int t = 0; t < 4; t++) for (int i = 1; i < 7; i++) a[i] = a[i - 1] + a[i + 1];",
    "for (int t = 0; t < 3; t++) { for (int i = 1; i < 6; i++) b[i] = a[i - 1] + a[i + 1]; for (int i = 1; i < 6; i++) "
    "a[i] = b[i]; }",
    "for (int i = 5; i >= 0; i--) for (int j = i; j < 9; j += 2) if ((i + j) % 3 != 0) a[i][j] = a[i + 1][j - 1];",
    "for (int i = 0; i < 4; i++) for (int j = 0; j <= i; j++) { s += a[i][j]; if (i == 3 && j == 3) b[0] = s; }",
    "for (int i = -4; i < 5; i++) a[i / 2 + 2] += b[i + 4]; for (int i = 0; i < 6; i++) c[i] = a[(5 - i) % 5];",
    "for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) { s += a[i][j]; p[j] *= a[j][i]; p[i] += 1; }",
    "for (int i = 0; i < 3; i++) { double u = a[i]; for (int j = 0; j < 3; j++) { double t = u; b[j] += t; u *= 2; } "
    "}"};

struct Cell {
  std::string array;
  std::vector<Count> index;
  bool write = false;
  std::size_t private_depth = 0;
  ReductionKind reduction = ReductionKind::none;
};

struct Run {
  StatementInstance instance;
  std::vector<Cell> cells;
};

void execute(const Kernel& kernel, const std::vector<KernelNode>& nodes, std::vector<Count>& at,
             std::vector<Run>& runs) {
  for (const KernelNode& node : nodes) {
    if (node.kind == KernelNodeKind::loop) {
      at.push_back(affine_value(node.loop.start, at, {}));
      for (; affine_value(node.loop.condition, at, {}) != 0; at.back() += node.loop.step)
        execute(kernel, node.body, at, runs);
      at.pop_back();
    } else if (node.kind == KernelNodeKind::branch) {
      if (affine_value(node.condition, at, {}) != 0) execute(kernel, node.body, at, runs);
    } else {
      const KernelStatement& statement = kernel.statements[node.statement];
      Run& run = runs.emplace_back(Run{{node.statement, at}});
      for (const auto* accesses : {&statement.reads, &statement.writes}) {
        for (const ArrayAccess& access : *accesses) {
          Cell& cell =
              run.cells.emplace_back(Cell{access.array, {}, accesses == &statement.writes, access.private_depth});
          if (&access == &accesses->front()) cell.reduction = statement.reduction;
          for (const Affine& index : access.index) cell.index.push_back(affine_value(index, at, {}));
        }
      }
    }
  }
}

// Parallel if the two do not conflict, and reduction if they only update an accumulator.
Parallelism tie_between(const Run& a, const Run& b) {
  Parallelism tie = Parallelism::parallel;
  for (const Cell& x : a.cells) {
    for (const Cell& y : b.cells) {
      if (x.array != y.array || x.index != y.index || !(x.write || y.write)) continue;
      if (x.reduction == ReductionKind::none || x.reduction != y.reduction) return Parallelism::sequential;
      tie = Parallelism::reduction;
    }
  }
  return tie;
}

// Positions in bodies at the even places, and loops' values at the odd ones.
std::vector<Count> timestamp(const StatementInstance& instance, const Schedule& schedule) {
  std::vector<Count> stamp;
  const TreeNode* node = &schedule.root;
  for (std::size_t depth = 0; !node->statement; ++depth) {
    const auto child = std::ranges::find_if(node->body, [&](const TreeNode& part) {
      return std::ranges::count(part.statements(), instance.statement) > 0;
    });
    stamp.push_back(child - node->body.begin());
    node = &*child;
    if (node->statement) break;
    const isl::aff& time = schedule.times[instance.statement][depth];
    isl_point* point = isl_point_zero(isl_aff_get_domain_space(time.get()));
    for (std::size_t dim = 0; dim < instance.iterators.size(); ++dim) {
      point = isl_point_set_coordinate_val(point, isl_dim_set, static_cast<int>(dim),
                                           to_val(time.ctx(), instance.iterators[dim]).release());
    }
    stamp.push_back(to_count(time.eval(isl::manage(point))));
  }
  return stamp;
}

struct Truth {
  std::vector<std::vector<Count>> stamps;
  Parallelism swapped = Parallelism::parallel;  // the strongest tie between two swapped instances
  std::map<std::string, Parallelism> carriers;
};

Truth by_listing(const std::vector<Run>& runs, const Schedule& schedule) {
  Truth truth;
  truth.stamps.reserve(runs.size());
  for (const Run& run : runs) truth.stamps.push_back(timestamp(run.instance, schedule));
  const LoopPaths paths = loop_paths(schedule);
  const auto strengthen = [](Parallelism& held, Parallelism tie) {
    held = held == Parallelism::sequential ? held : tie;
  };
  for (std::size_t a = 0; a < runs.size(); ++a) {
    for (std::size_t b = a + 1; b < runs.size(); ++b) {
      const Parallelism tie = tie_between(runs[a], runs[b]);
      if (tie == Parallelism::parallel) continue;
      if (truth.stamps[b] < truth.stamps[a]) strengthen(truth.swapped, tie);
      const auto place = static_cast<std::size_t>(std::ranges::mismatch(truth.stamps[a], truth.stamps[b]).in1 -
                                                  truth.stamps[a].begin());
      if (place % 2 == 0) continue;
      strengthen(truth.carriers.try_emplace(paths[runs[a].instance.statement].at(place / 2)->id, tie).first->second,
                 tie);
    }
  }
  return truth;
}

TransformStep random_step(Random& random, const Schedule& schedule) {
  TransformStep step{.op = static_cast<StepOp>(random.below(step_op_names.size())), .by = random.between(-1, 3)};
  const LoopPaths paths = loop_paths(schedule);
  std::vector<const TreeNode*> loops = paths[random.below(paths.size())];
  random.shuffle(loops);
  const bool several = step.op == StepOp::skew || step.op == StepOp::interchange || step.op == StepOp::coalesce;
  loops.resize(std::min(loops.size(), (several ? 2 : 1) + random.below(2)));
  for (const TreeNode* loop : loops) {
    step.loops.push_back(loop->id);
    step.sizes.push_back(random.between(2, 3));
  }
  return step;
}

void check_witness(const Violation& violation, const std::vector<Run>& runs, const Truth& truth) {
  const auto first = std::ranges::find(runs, violation.first, &Run::instance);
  const auto second = std::ranges::find(runs, violation.second, &Run::instance);
  REQUIRE(first < second);
  REQUIRE(second != runs.end());
  CHECK(truth.stamps[static_cast<std::size_t>(second - runs.begin())] <
        truth.stamps[static_cast<std::size_t>(first - runs.begin())]);
  const auto touches = [&](const Run& run, bool write) {
    return std::ranges::any_of(run.cells, [&](const Cell& cell) {
      return cell.array == violation.array &&
             std::ranges::equal(std::span(cell.index).subspan(cell.private_depth), violation.index) &&
             cell.write == write;
    });
  };
  CHECK(touches(*first, violation.kind != DependenceKind::anti));
  CHECK(touches(*second, violation.kind != DependenceKind::flow));
  CHECK(violation.reduction == (truth.swapped == Parallelism::reduction));
}

std::vector<std::size_t> order_of(const Truth& truth) {
  std::map<std::vector<Count>, std::size_t> by_time;
  for (std::size_t at = 0; at < truth.stamps.size(); ++at) by_time.emplace(truth.stamps[at], at);
  std::vector<std::size_t> order;
  order.reserve(by_time.size());
  for (const auto& entry : by_time) order.push_back(entry.second);
  return order;
}

TEST_CASE("verdicts, witnesses and parallel loops are those of listing every instance") {
  const std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> ctx(isl_ctx_alloc(), &isl_ctx_free);
  Random random(7);
  std::set<StepOp> applied;
  std::set<Parallelism> verdicts;
  for (const char* source : sources) {
    const Kernel kernel = parse_kernel(source);
    const Program program = model_kernel(ctx.get(), kernel);
    const Dependences dependences(program);
    std::vector<Run> runs;
    std::vector<Count> iterators;
    execute(kernel, kernel.body, iterators, runs);
    for (int round = 0; round < 8; ++round) {
      Schedule schedule = program.source_order;
      std::vector<std::size_t> order = order_of(by_listing(runs, schedule));
      CHECK(std::ranges::is_sorted(order));
      std::string story = source;
      for (int attempt = 0; attempt < 8; ++attempt) {
        const TransformStep step = random_step(random, schedule);
        try {
          Schedule next = schedule;
          apply_step(step, program, next);
          schedule = std::move(next);
        } catch (const Error&) {
          continue;
        }
        story += "\n" + step_text(step);
        CAPTURE(story);
        applied.insert(step.op);
        const Truth truth = by_listing(runs, schedule);
        verdicts.insert(truth.swapped);
        const std::vector<std::size_t> before = std::exchange(order, order_of(truth));
        REQUIRE(order.size() == runs.size());  // no two tie
        if (!can_reorder(step)) CHECK(order == before);
        const std::optional<Violation> violation = dependences.violation(schedule);
        CHECK(violation.has_value() == (truth.swapped != Parallelism::parallel));
        CHECK(violation.has_value() == std::ranges::any_of(dependences.judged(schedule), &Dependence::violated));
        if (violation) check_witness(*violation, runs, truth);
        CHECK(dependences.carriers(schedule) == truth.carriers);
      }
    }
  }
  CHECK(applied.size() == step_op_names.size());
  CHECK(verdicts.size() == 3);
}

}  // namespace
}  // namespace loopnest::inline transform::polyhedral

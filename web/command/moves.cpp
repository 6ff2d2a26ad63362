// What a student might do next in a challenge.
#include <algorithm>

#include "api/codec/transform.hpp"
#include "app/explore/edits.hpp"
#include "app/explore/machine_edits.hpp"
#include "app/lessons/paths.hpp"
#include "base/names.hpp"
#include "command/desk.hpp"
#include "search/space.hpp"

namespace loopnest::inline command {
namespace {

using Moves = std::vector<App::Change>;

Count least_factor(Count bound) { return bound > 1 ? divisors_of(bound)[1] : bound; }

void add_mappings(Moves& moves, Desk& desk) {
  const auto add = [&](const Mapping& mapping) {
    moves.emplace_back([own = without_unit_loops(mapping)](State& state) { state.view.practice.mapping = own; });
  };
  for (const Objective objective : {Objective::energy, Objective::cycles, Objective::edp}) {
    if (const auto best = desk.best_mapping(objective)) add(*best);
  }
  const Mapping& mapping = *desk.state().view.practice.mapping;
  const std::vector<Shelf> all = shelves(mapping, desk.state().request.arch);
  for (const Shelf& shelf : all) {
    const std::size_t loops = loops_on(mapping, shelf).size();
    for (std::size_t index = 0; index < loops; ++index) {
      Grip grip = pick_up(mapping, {shelf, index});
      for (std::size_t gap = 0; gap <= loops; ++gap) add(move_to_gap(grip, {shelf, gap}).mapping);
      for (const Count factor : {grip.factor, least_factor(grip.factor)}) {
        grip.factor = factor;
        for (const Shelf& other : all) {
          if (other != shelf) add(move_to_shelf(grip, other).mapping);
        }
      }
    }
  }
}

void add_dataflows(Moves& moves, const State& from, bool of_network) {
  // A network's dataflow is spelt in the letters of its layer that has the most.
  State layer = from;
  SearchRequest& request = layer.request;
  if (of_network) {
    const auto letters = [](const Layer& one) { return one.workload.dims.size(); };
    request.workload = std::ranges::max(from.network.network.layers(), {}, letters).workload;
    request.dataflow = layer_dataflow(from.network.dataflow, request.workload, request.arch);
  }
  const auto add = [&](const Dataflow& dataflow) {
    moves.emplace_back([=, text = dataflow_text(dataflow, request.workload)](State& state) {
      if (of_network) return set_network_dataflow(state, text);
      state.request.dataflow = dataflow;
    });
  };
  for (LevelId level = 0; level < request.arch.levels.size(); ++level) {
    if (!request.arch.levels[level].has_array()) continue;
    for (const Dim dim : all_dims(request.workload)) {
      for (const LoopKind side : {LoopKind::row, LoopKind::col}) {
        State toggled = layer;
        toggle_unrolled(toggled, level, side, dim);
        add(toggled.request.dataflow);
      }
    }
  }
  for (const Dataflow& pair : dataflow_pairs(request.workload, request.arch)) add(pair);
}

void add_transform_steps(Moves& moves, const State& from, const Question& question) {
  const Json result = parse_json(run(all_tasks(), question.encode(from).text()));
  const auto loops = Field(result).find("loops");
  if (!loops) return;
  const auto add = [&](StepOp op, std::vector<std::string> ids, Count by = 1) {
    TransformStep step{.op = op, .loops = std::move(ids), .by = by};
    if (op == StepOp::tile) step.sizes.assign(step.loops.size(), 4);
    moves.emplace_back([step](State& state) { state.transform.steps.push_back(step); });
  };
  for (const Field& loop : loops->items()) {
    const std::string& id = loop.text();
    for (const Count by : {1, -1}) add(StepOp::shift, {id}, by);
    for (const StepOp op : {StepOp::reverse, StepOp::distribute, StepOp::tile}) add(op, {id});
    for (const Field& other : loops->items()) {
      if (other.text() == id) continue;
      for (const StepOp op : {StepOp::fuse, StepOp::interchange, StepOp::skew, StepOp::tile, StepOp::coalesce}) {
        add(op, {id, other.text()});
      }
    }
  }
}

// Other values for each whole number and flag at or under the path.
void add_values(Moves& moves, const Question& question, const Field& part, const std::string& path) {
  const auto add = [&](auto value) {
    moves.emplace_back([=, &question](State& state) {
      const Json json(value);
      set_at_path(state, question, path, Field(json));
    });
  };
  if (part.is_flag()) add(!part.flag());
  for (const auto& [name, inner] : part.parts()) add_values(moves, question, inner, joined({path, name}, "."));
  if (!part.is_number() || part.number() < 1 || part.number() > real(max_bytes)) return;
  const auto now = static_cast<Count>(part.number());
  const std::vector<std::string_view> names = split(path, '.');
  const bool level_size = names.size() == 4 && names[0] == "arch" && names[3] == "bytes";
  for (const Count next : {now * 2, now / 2, now * 3 / 2, now * 3 / 4}) {
    if (level_size) {
      const auto level = static_cast<LevelId>(*whole_number(names[2]));
      moves.emplace_back([=](State& state) { resize_level(state, level, next); });
    } else {
      add(next);
    }
  }
  if (level_size) return;
  for (const Count change : {1, -1, 16, -16}) add(now + change);  // a cube's tiles go in sixteens
}

}  // namespace

std::vector<App::Change> moves_at(Desk& desk, const LessonStep& step) {
  Moves moves;
  if (step.challenge->free_mapping) add_mappings(moves, desk);
  const State& from = desk.state();
  const Question& question = *step.question;
  const Json request = request_in_full(question, from);
  for (const std::string& path : step.challenge->free_paths) {
    if (path == "dataflow") {
      add_dataflows(moves, from, asks_of_network(question, from));
    } else if (path == "steps") {
      add_transform_steps(moves, from, question);
    } else if (path.starts_with("plan") && !from.npu.plan) {
      moves.emplace_back([](State& state) { state.npu.plan = MatmulPlan{}; });
    } else if (const auto part = at_path(Field(request), path);
               part && !path.ends_with("energy_pj") && !path.ends_with("priced_as")) {
      add_values(moves, question, *part, path);
    }
  }
  return moves;
}

}  // namespace loopnest::inline command

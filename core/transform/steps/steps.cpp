#include "transform/steps/steps.hpp"

#include <isl/aff.h>
#include <isl/map.h>
#include <isl/point.h>
#include <isl/set.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/lists.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

using Times = std::vector<isl::aff>;

// The steps that change what loops count. regroup.cpp has those that only change the tree.
class Editor {
 public:
  Editor(const TransformStep& step, const Program& program, Schedule& schedule)
      : step_(step), program_(program), schedule_(schedule), loops_(select_loops(step, schedule)) {}

  std::vector<std::string> apply() && {
    switch (step_.op) {
      case StepOp::reverse:
        change_each([](const isl::aff& time) { return time.neg(); });
        break;
      case StepOp::scale:
        change_each([by = factor()](const isl::aff& time) { return time.scale(by); });
        break;
      case StepOp::shift:
        change_each([by = value(step_.by)](const isl::aff& time) { return time.add_constant(by); });
        break;
      case StepOp::scale_down:
        scale_down();
        break;
      case StepOp::skew:
        skew();
        break;
      case StepOp::interchange:
        interchange();
        break;
      case StepOp::tile:
        tile();
        break;
      case StepOp::coalesce:
        coalesce();
        break;
      default:
        return regroup(step_, loops_, schedule_);
    }
    return std::move(made_);
  }

 private:
  [[nodiscard]] isl::val value(Count number) const { return to_val(program_.domains.front().ctx(), number); }

  [[nodiscard]] isl::val factor() const {
    if (step_.by >= 1) return value(step_.by);
    fail("step_factor", "The factor is {by}; it must be at least 1, and reverse turns a loop round", {{"by", step_.by}},
         "by");
  }

  template <typename Edit>
  void edit_inside(const TreePlace& place, Edit edit) {
    for (const std::size_t statement : place.loop().statements()) edit(schedule_.times[statement]);
  }

  template <typename Change>
  void change_each(Change change) {
    for (const TreePlace& place : loops_) {
      edit_inside(place, [&](Times& times) { times[place.depth] = change(times[place.depth]); });
    }
  }

  std::string new_id(const std::string& stem) { return made_.emplace_back(schedule_.fresh_id(stem, "")); }

  void skew() {
    const std::vector<TreePlace> pair = nested(loops_);
    edit_inside(pair[1], [&](Times& times) {
      times[pair[1].depth] = times[pair[1].depth].add(times[pair[0].depth].scale(value(step_.by)));
    });
  }

  // Two loops swap. More take, in the order listed, the places that they had.
  void interchange() {
    perfect_nest(loops_);
    const std::vector<TreePlace> places = nested(loops_);
    const std::vector<TreePlace> order = places.size() == 2 ? std::vector{places[1], places[0]} : loops_;
    edit_inside(places.front(), [&](Times& times) {
      const Times before = times;
      for (std::size_t at = 0; at < places.size(); ++at) times[places[at].depth] = before[order[at].depth];
    });
    auto labels = mapped(
        order, [](const TreePlace& place) { return TreeNode{.id = place.loop().id, .marks = place.loop().marks}; });
    for (std::size_t at = 0; at < places.size(); ++at) {
      places[at].loop().id = std::move(labels[at].id);
      places[at].loop().marks = std::move(labels[at].marks);
    }
  }

  // A tile loop counts the first value of each tile, and the old loop goes on counting within it.
  void tile() {
    std::vector<Count> sizes = step_.sizes;
    if (sizes.size() == 1) sizes.assign(loops_.size(), step_.sizes.front());
    if (sizes.size() != loops_.size() || std::ranges::min(sizes) < 1) {
      fail("tile_sizes",
           "Tiling takes one size of at least 1 for all its loops, or one for each (loops: {count}, sizes: {sizes})",
           {{"count", Count{std::ssize(loops_)}}, {"sizes", Count{std::ssize(step_.sizes)}}}, "sizes");
    }
    const TreePlace top = perfect_nest(loops_).front();
    const std::vector<TreePlace> places = nested(loops_);
    edit_inside(top, [&](Times& times) {
      const Times tiles = mapped(places, [&](const TreePlace& place) {
        const isl::val size = value(sizes[index_of(loops_, place.depth, &TreePlace::depth)]);
        return times[place.depth].scale_down(size).floor().scale(size);
      });
      times.insert(times.begin() + static_cast<std::ptrdiff_t>(top.depth), tiles.begin(), tiles.end());
    });
    for (const TreePlace& place : places) new_id(place.loop().id + "_t");
    const bool joined = std::exchange(top.loop().joined, false);
    for (std::size_t at = made_.size(); at-- > 0;) wrap(top.loop(), made_[at]).joined = at > 0 || joined;
  }

  // Puts a new loop around the node, in its place.
  static TreeNode& wrap(TreeNode& node, const std::string& id) {
    TreeNode loop{.id = id};
    loop.body.push_back(std::move(node));
    return node = std::move(loop);
  }

  // Instances that now tie keep their order by one more loop, just around their statement, where isl would put it.
  void scale_down() {
    const isl::val by = factor();
    for (const TreePlace& place : loops_) add_remainders(place.loop(), place, by);
  }

  void add_remainders(TreeNode& node, const TreePlace& scaled, const isl::val& by) {
    if (!node.statement) {
      for (TreeNode& child : node.body) add_remainders(child, scaled, by);
      return;
    }
    Times& times = schedule_.times[*node.statement];
    const isl::aff before = times[scaled.depth];
    times[scaled.depth] = before.scale_down(by).floor();
    if (time_map(program_.domains[*node.statement], times, times.size()).is_injective()) return;
    times.push_back(before);
    wrap(node, new_id(scaled.loop().id + "_r"));
  }

  // From the values of the loops outside, to this one's. A loop that never runs is given one value.
  [[nodiscard]] isl::map values_of(const TreePlace& place) const {
    std::optional<isl::set> all;
    for (const std::size_t statement : place.loop().statements()) {
      unite_into(all, time_map(program_.domains[statement], schedule_.times[statement], place.depth + 1).range());
    }
    if (all->is_empty()) all = isl::manage(isl_set_from_point(isl_point_zero(all->space().release())));
    isl_map* map = isl_map_from_range(all->coalesce().release());
    return isl::manage(isl_map_move_dims(map, isl_dim_in, 0, isl_dim_out, 0, static_cast<unsigned>(place.depth)));
  }

  // Makes a loop count in ones, which changes no order.
  void remove_stride(const TreePlace& place) {
    const isl::map values = values_of(place);
    const std::unique_ptr<isl_stride_info, decltype(&isl_stride_info_free)> info(
        isl_map_get_range_stride_info(values.get(), 0), &isl_stride_info_free);
    const isl::val stride = isl::manage(isl_stride_info_get_stride(info.get()));
    edit_inside(place, [&](Times& times) { times[place.depth] = times[place.depth].scale_down(stride).floor(); });
  }

  // The new loop counts outer × width + (inner − its first value). That is affine only if the width is a constant.
  void coalesce_with_next(const TreePlace& outer) {
    const TreePlace inner = *outer.only_loop_inside();
    remove_stride(outer);
    remove_stride(inner);
    const isl::fixed_box box = values_of(inner).range_simple_fixed_box_hull();
    if (!box.is_valid()) {
      fail("coalesce_width",
           "{loop} has no constant greatest length, so one index over it would not be affine; give it a constant size, "
           "or tile it first",
           {{"loop", inner.loop().id}}, "loops");
    }
    for (const std::size_t statement : outer.loop().statements()) {
      Times& times = schedule_.times[statement];
      isl::multi_aff outside = times.front();
      for (std::size_t at = 1; at < inner.depth; ++at) outside = outside.flat_range_product(times[at]);
      const isl::aff first = box.offset().at(0).pullback(outside);
      times[outer.depth] = times[outer.depth].scale(box.size().at(0)).add(times[inner.depth].sub(first));
      times.erase(times.begin() + static_cast<std::ptrdiff_t>(inner.depth));
    }
    TreeNode absorbed = std::move(inner.loop());
    append(outer.loop().marks, absorbed.marks);
    outer.loop().body = std::move(absorbed.body);
  }

  void coalesce() {
    const std::vector<TreePlace> nest = perfect_nest(loops_);
    std::string stem;
    for (const TreePlace& place : nest) {
      if (!contains(loops_, place.depth, &TreePlace::depth)) {
        fail("coalesce_gap", "{loop} stands between the loops; name it too, or first interchange it out of the way",
             {{"loop", place.loop().id}}, "loops");
      }
      stem += (stem.empty() ? "" : "_") + place.loop().id;
    }
    for (std::size_t at = 1; at < nest.size(); ++at) coalesce_with_next(nest.front());
    nest.front().loop().id = new_id(stem.substr(0, max_name_bytes));
  }

  const TransformStep& step_;
  const Program& program_;
  Schedule& schedule_;
  std::vector<TreePlace> loops_;
  std::vector<std::string> made_;
};

bool has_huge_number(const isl::aff& time) {
  const isl::val most = to_val(time.ctx(), max_size);
  bool huge = time.constant_val().abs().gt(most);
  for (const isl_dim_type type : {isl_dim_in, isl_dim_div}) {
    for (int at = 0; at < isl_aff_dim(time.get(), type); ++at) {
      huge = huge || isl::manage(isl_aff_get_coefficient_val(time.get(), type, at)).abs().gt(most);
    }
  }
  return huge;
}

}  // namespace

std::vector<std::string> apply_step(const TransformStep& step, const Program& program, Schedule& schedule) {
  std::vector<std::string> made = Editor(step, program, schedule).apply();
  for (const Times& times : schedule.times) {
    if (times.size() > max_loop_depth) {
      fail("step_too_deep", "This would nest more than {max} loops, which is the limit",
           {{"max", Count{max_loop_depth}}});
    }
    if (std::ranges::any_of(times, has_huge_number)) {
      fail("step_too_large", "This would put a number above {max} into a loop's index; use a smaller one",
           {{"max", max_size}});
    }
  }
  return made;
}

bool can_reorder(const TransformStep& step) {
  if (step.op == StepOp::tile) return step.loops.size() > 1;
  return step.op == StepOp::reverse || step.op == StepOp::interchange || step.op == StepOp::scale_down ||
         step.op == StepOp::fuse || step.op == StepOp::distribute;
}

}  // namespace loopnest::inline transform::polyhedral

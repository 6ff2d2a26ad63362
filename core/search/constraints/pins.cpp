#include "search/constraints/pins.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline search {
namespace {

class PinReader {
 public:
  PinReader(Pins& pins, LevelId level, const SearchRequest& request, std::string path)
      : pins_(pins),
        level_(pins.levels[level]),
        memory_(request.arch.levels[level]),
        workload_(request.workload),
        path_(std::move(path)) {}

  void read(const LevelConstraints& constraints) {
    read_bounds("factors", constraints.factors, level_.factors);
    read_bounds("rows", constraints.rows, level_.rows);
    read_bounds("cols", constraints.cols, level_.cols);
    read_order(constraints.innermost);
    check_kept(memory_.name, constraints.keeps, workload_, path_ + ".keeps");
    for (const std::string& entry : constraints.keeps) read_kept(entry);
    for (Dim dim = 0; dim < max_dims; ++dim) {
      level_.pinned |= level_.factors[dim] > 0 ? bit(dim) : 0;
      level_.absent |= level_.factors[dim] == 1 ? bit(dim) : 0;
    }
  }

 private:
  Dim new_dim(const std::string& list, const std::string& name, DimSet& seen) {
    const std::string path = path_ + "." + list;
    const Dim dim = workload_.dim_named(name, path);
    if (has(seen, dim)) {
      fail("constraint_repeated", "{field} names {name} twice; keep one", {{"field", path}, {"name", upper(name)}},
           path);
    }
    seen |= bit(dim);
    pins_.named |= bit(dim);
    return dim;
  }

  void read_bounds(const std::string& list, const Named<FixedBound>& entries, PerDim<Count>& bounds) {
    DimSet seen = 0;
    for (const auto& [name, fixed] : entries) {
      const Dim dim = new_dim(list, name, seen);
      const Count bound = fixed.of(workload_.dims[dim]);
      check_amount(upper(name), bound, path_ + "." + list);
      if (bounds[dim] != 0 && bounds[dim] != bound) pins_.contradictory = true;
      bounds[dim] = bound;
    }
  }

  void read_kept(const std::string& entry) {
    for (const TensorId id : tensors_named(workload_, entry)) {
      level_.kept |= bit(id);
      if (!keeps(memory_, workload_, id)) pins_.contradictory = true;
    }
  }

  // Two lists agree if one ends with the other.
  void read_order(const std::vector<std::string>& names) {
    DimSet seen = 0;
    std::vector<Dim> order = mapped(names, [&](const std::string& name) { return new_dim("innermost", name, seen); });
    if (order.size() > level_.innermost.size()) std::swap(order, level_.innermost);
    if (!std::equal(order.rbegin(), order.rend(), level_.innermost.rbegin())) pins_.contradictory = true;
    level_.ordered |= seen;
  }

  Pins& pins_;
  LevelPins& level_;
  const Level& memory_;
  const Workload& workload_;
  std::string path_;
};

}  // namespace

std::vector<Loop> LevelPins::in_order(std::vector<Loop> loops) const {
  for (const Dim dim : innermost) {
    const auto loop = std::ranges::find(loops, dim, &Loop::dim);
    if (loop != loops.end()) std::rotate(loop, loop + 1, loops.end());
  }
  return loops;
}

Mapping Pins::in_order(Mapping mapping) const {
  for (LevelId id = 0; id < levels.size(); ++id) mapping[id].loops = levels[id].in_order(std::move(mapping[id].loops));
  return mapping;
}

Pins::Pins(const SearchRequest& request) : levels(request.arch.levels.size()) {
  const auto& [workload, arch, dataflow, options] = request;
  for (LevelId id = 0; id < levels.size(); ++id) {
    if (arch.levels[id].constraints.empty()) continue;
    PinReader(*this, id, request, level_path(id, "constraints")).read(wiring_for(arch, id, workload));
  }
  for (const auto& [name, constraints] : options.constraints) {
    const std::string path = "search.constraints." + excerpt(name);
    PinReader(*this, level_named(arch, name, path), request, path).read(constraints);
  }
}

std::vector<std::string> broken_constraints(const SearchRequest& request, const Mapping& mapping) {
  std::vector<std::string> broken;
  for (const auto& [name, constraints] : request.options.constraints) {
    const LevelId level = level_named(request.arch, name, "search.constraints");
    for (const std::string& text : broken_constraints(constraints, mapping[level], request.workload)) {
      broken.push_back(request.arch.levels[level].name + "." + text);
    }
  }
  return broken;
}

}  // namespace loopnest::inline search

#include "model/derivation.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/lists.hpp"
#include "model/footprint.hpp"

namespace loopnest::inline model {
namespace {

using Purpose = Product::Purpose;
using Unit = Factor::Unit;

template <typename Test>
Positions loops_where(const Nest& nest, Test test) {
  Positions loops;
  for (std::size_t i = 0; i < nest.size(); ++i) {
    if (nest[i].bound > 1 && test(nest[i])) loops.push_back(i);
  }
  return loops;
}

Factor bounds_of(const Nest& nest, const Positions& loops, Unit unit) {
  return {unit, mapped(loops, [&](std::size_t loop) { return Piece{nest[loop].bound, {loop}}; })};
}

}  // namespace

Count Factor::value() const {
  const Count product = product_of(pieces, &Piece::value);
  return unit == Unit::other_copies || unit == Unit::further_steps ? product - 1 : product;
}

Count Product::value() const { return product_of(factors, &Factor::value); }

Count value_of(const Derivation& derivation) {
  return sum_of(derivation, [](const Product& term) { return term.subtracted ? -term.value() : term.value(); });
}

Deriver::Deriver(const Workload& workload, const Evaluation& evaluation)
    : workload_(workload), evaluation_(evaluation), nest_(flatten(evaluation.mapping)) {}

Factor Deriver::copies(LevelId level) const {
  const auto outside = [&](const NestLoop& loop) { return loop.spatial() && loop.level < level; };
  return bounds_of(nest_, loops_where(nest_, outside), Unit::copies);
}

Factor Deriver::cycles() const {
  return bounds_of(nest_, loops_where(nest_, [](const NestLoop& loop) { return !loop.spatial(); }), Unit::cycles);
}

Factor Deriver::macs() const {
  return bounds_of(nest_, loops_where(nest_, [](const NestLoop&) { return true; }), Unit::macs);
}

bool Deriver::feeds_macs(const Transfer& transfer) const { return transfer.child == evaluation_.levels.size(); }

// In all copies of `level` below one copy of `parent`.
Factor Deriver::words(TensorId tensor, LevelId parent, LevelId level) const {
  Factor factor{Unit::words};
  for (const Axis& axis : workload_.tensors[tensor].axes) {
    const Tensor line{.axes = {axis}};
    const Positions loops = loops_where(nest_, [&](const NestLoop& loop) {
      return line.relevant(loop.dim) && loop.level >= (loop.spatial() ? parent : level);
    });
    const Nest running = mapped(loops, [&](std::size_t loop) { return nest_[loop]; });
    const Factor apart = bounds_of(nest_, loops, Unit::words);
    const Count places = footprint(line, running);
    append(factor.pieces, places == apart.value() ? apart.pieces : std::vector<Piece>{{places, loops}});
  }
  std::ranges::sort(factor.pieces, {}, [](const Piece& piece) { return piece.loops.front(); });
  return factor;
}

Product Deriver::each_load(Purpose purpose, const Transfer& transfer) const {
  if (feeds_macs(transfer)) return {purpose, transfer, {cycles()}};
  Stationarity loops = stationarity(nest_, workload_.tensors[transfer.tensor], transfer.child);
  return {purpose, transfer, {bounds_of(nest_, loops.reloading, Unit::loads)}, false, std::move(loops.stationary)};
}

// What the transfer moves, as counted at its parent or at its child.
Product Deriver::moved(Purpose purpose, const Transfer& transfer, LevelId end) const {
  Product product = each_load(purpose, transfer);
  product.factors.push_back(words(transfer.tensor, end, transfer.child));
  if (instances_in_use(nest_, end) > 1) product.factors.push_back(copies(end));
  return product;
}

// The same, less what a level that slides already has at each step of the innermost reloading loop but the first.
Derivation Deriver::less_overlap(Purpose purpose, const Transfer& transfer, LevelId end) const {
  Derivation sum{moved(purpose, transfer, end)};
  const Count overlap = end == transfer.child ? transfer.child_tile - transfer.slide.child_tile
                                              : transfer.group_tile - transfer.slide.group_tile;
  if (transfer.slide.steps == 1 || overlap == 0) return sum;
  Product kept = sum.front();
  kept.purpose = Purpose::kept;
  kept.subtracted = true;
  kept.stationary.clear();
  std::vector<Piece>& loads = kept.factors[0].pieces;
  const Factor steps{Unit::further_steps, {loads.back()}};
  loads.pop_back();
  kept.factors[1].pieces = {{overlap, {}}};
  kept.factors.insert(kept.factors.begin() + 1, steps);
  if (kept.factors[0].pieces.empty()) kept.factors.erase(kept.factors.begin());
  sum.push_back(std::move(kept));
  return sum;
}

Derivation Deriver::refetched(const Transfer& transfer) const {
  Derivation sum{moved(Purpose::refetched, transfer, transfer.parent),
                 {Purpose::fresh, transfer, {words(transfer.tensor, 0, 0)}, true}};
  // Each hop further out adds up a partial sum that began at zero.
  for (const Transfer& outer : evaluation_.counts.transfers) {
    if (outer.tensor != transfer.tensor || outer.parent >= transfer.parent) continue;
    for (Product& product : hops(outer)) {
      product.purpose = Purpose::restarted;
      product.subtracted = !product.subtracted;
      sum.push_back(std::move(product));
    }
  }
  return sum;
}

Derivation Deriver::tile(LevelId level, TensorId tensor) const {
  return {{Purpose::itself, {{}, tensor, 0, level}, {words(tensor, level, level)}}};
}

Derivation Deriver::loads(LevelId level, TensorId tensor) const {
  return {each_load(Purpose::itself, {{}, tensor, 0, level})};
}

Derivation Deriver::accesses(const Transfer& transfer, const Access& access) const {
  if (access.words == Access::Words::refetched) return refetched(transfer);
  const bool at_parent = access.end == Access::End::parent;
  Purpose purpose = at_parent ? Purpose::sent : Purpose::arrived;
  if (access.cause == Access::Cause::drain) purpose = at_parent ? Purpose::collected : Purpose::drained;
  if (access.cause == Access::Cause::mac) purpose = Purpose::computed;
  return less_overlap(purpose, transfer, transfer.level(access.end));
}

// For the levels inside, and then for the one outside. Writes that never happen are left out.
Derivation Deriver::accesses(LevelId level, TensorId tensor, Access::Kind kind) const {
  Derivation sum;
  for (const Transfer& transfer : std::views::reverse(evaluation_.counts.transfers)) {
    for (const Access& access : accesses_of(transfer.route)) {
      if (transfer.tensor != tensor || transfer.level(access.end) != level || access.kind != kind) continue;
      if (kind == Access::Kind::read || transfer.count(access.words) > 0) append(sum, accesses(transfer, access));
    }
  }
  return sum;
}

Derivation Deriver::hops(const Transfer& transfer) const {
  if (transfer.hops() == 0) return {};
  const Positions sharing = loops_where(nest_, [&](const NestLoop& loop) {
    return loop.spatial() && loop.level >= transfer.parent && loop.level < transfer.child &&
           !workload_.tensors[transfer.tensor].relevant(loop.dim);
  });
  const Factor others = bounds_of(nest_, sharing, Unit::other_copies);
  if (transfer.slide.steps == 1 && transfer.crossing * others.value() == transfer.hops()) {
    Product product = moved(Purpose::passed, transfer, transfer.parent);
    product.factors.push_back(others);
    return {product};
  }
  // Where windows overlap, some words are shared more widely than others.
  Derivation sum = less_overlap(feeds_macs(transfer) ? Purpose::computed : Purpose::arrived, transfer, transfer.child);
  for (Product& sent : less_overlap(Purpose::sent, transfer, transfer.parent)) {
    sent.subtracted = !sent.subtracted;
    sum.push_back(std::move(sent));
  }
  return sum;
}

Derivation Deriver::hops(TensorId tensor) const {
  Derivation sum;
  for (const Transfer& transfer : evaluation_.counts.transfers) {
    if (transfer.tensor == tensor) append(sum, hops(transfer));
  }
  return sum;
}

Derivation Deriver::traffic(const Transfer& transfer) const {
  Derivation sum;
  for (const Access& access : accesses_of(transfer.route)) {
    if (access.end == Access::End::parent && transfer.count(access.words) > 0) append(sum, accesses(transfer, access));
  }
  return sum;
}

}  // namespace loopnest::inline model

#include "npu/vector/axes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/names.hpp"
#include "base/numbers.hpp"
#include "model/workload.hpp"
#include "npu/vector/statement.hpp"

namespace loopnest::inline npu {
namespace {

constexpr std::size_t most_split_axes = 3;
constexpr std::size_t fewest_tiling_axes = 2;
constexpr Count long_reduction = 32768;

void insert(AxisList& list, std::size_t axis) {
  if (!contains(list, axis)) list.insert(std::ranges::upper_bound(list, axis), axis);
}

class Selector {
 public:
  Selector(AxesResult& result, Count cores)
      : result_(result),
        axes_(result.kernel.axes),
        choice_(result.choice),
        cores_(cores),
        reductions_(axes_where([&](std::size_t axis) { return axes_[axis].reduction; })) {}

  void explain_merge() {
    const AxisList fused = axes_where([&](std::size_t axis) { return !contains(result_.given.axes, axes_[axis]); });
    say(AxisPrinciple::merge, fused,
        fused.empty() ? message("axes_none_merge", "No neighbouring axes can be merged.")
                      : message("axes_merged", "Neighbours merge into {axes}.", {{"axes", names(fused)}}));
  }

  // A kernel with a reduction stores little, so only its loads count.
  void find_low() {
    std::vector<VectorAccess> accesses = result_.kernel.loads;
    if (reductions_.empty()) append(accesses, result_.kernel.stores);
    choice_.low = axes_where([&](std::size_t axis) {
      return contains(accesses, 1, [&](const VectorAccess& access) { return access.strides[axis]; });
    });
    result_.permute = orders_differ(accesses);
    const MessageArgs args{{"axes", names(choice_.low)}};
    Message found = message("axes_low", "Stride 1: {axes}.", args);
    if (choice_.low.empty()) found = message("axes_no_low", "No axis has stride 1.");
    if (result_.permute) {
      found = message("axes_permute", "Stride 1: {axes}. The accesses order them differently, so this is a transpose.",
                      args);
    }
    say(AxisPrinciple::low, choice_.low, std::move(found));
  }

  void split() {
    while (pieces() < cores_ && choice_.split.size() < most_split_axes) {
      if (const auto outer = next_to_split(false)) {
        insert(choice_.split, *outer);
        say(AxisPrinciple::split_outer, {*outer},
            message("axes_split", "Split {axis}, the outermost that is neither low nor a reduction. Pieces: {pieces}.",
                    split_args(*outer)));
      } else if (const auto low = next_to_split(true)) {
        insert(choice_.split, *low);
        say(AxisPrinciple::split_spare, {*low},
            message("axes_split_low",
                    "Cores are still idle and no other axis is free, so split the low axis {axis}. Pieces: {pieces}.",
                    split_args(*low)));
      } else {
        break;
      }
    }
    if (choice_.split.empty()) split_first();
    say(AxisPrinciple::split_enough, choice_.split, why_splitting_stops());
  }

  void tile() {
    tile_all(AxisPrinciple::tile_low, choice_.low,
             message("axes_tile_low", "Tile the low axes: {axes}.", {{"axes", names(choice_.low)}}));
    tile_all(AxisPrinciple::tile_reduction, reductions_,
             message("axes_tile_reductions", "Tile the reductions: {axes}.", {{"axes", names(reductions_)}}));
    if (reductions_.size() > 1) {
      return say(AxisPrinciple::tile_only_reductions, choice_.tiling,
                 message("axes_several_reductions", "There are {count} reductions, so tiling ends with {axes}.",
                         {{"count", static_cast<Count>(reductions_.size())}, {"axes", names(choice_.tiling)}}));
    }
    for (std::size_t axis = axes_.size(); axis-- > 0 && !tiled_enough();) {
      if (contains(choice_.tiling, axis)) continue;
      const MessageArgs args{{"axis", axes_[axis].name}, {"cover", cover()}};
      tile_all(AxisPrinciple::tile_cover, {axis},
               enough_axes()
                   ? message("axes_tile_cover", "The tiled lengths are only {cover} of all, so tile {axis} too.", args)
                   : message("axes_tile_second", "Too few axes are tiled, so tile {axis} too.", {args.front()}));
    }
    const MessageArgs args{{"axes", names(choice_.tiling)}, {"cover", cover()}};
    say(AxisPrinciple::tile_cover, choice_.tiling,
        result_.permute
            ? message("axes_tiled_transpose", "A transpose needs no more, so tiling ends with {axes}.", {args.front()})
            : message("axes_tiled", "The tiled lengths are {cover} of all, so tiling ends with {axes}.", args));
  }

  void advise() {
    const CoreShares& shares = result_.shares;
    if (shares.idle > 0) {
      result_.warnings.push_back(message("idle_cores",
                                         "Idle cores: {idle} of {cores}. The split axes give too few pieces.",
                                         {{"idle", shares.idle}, {"cores", cores_}}));
    }
    for (const std::size_t axis : reductions_) {
      if (axes_[axis].length <= long_reduction || contains(choice_.low, axis) || contains(choice_.split, axis))
        continue;
      result_.warnings.push_back(message("split_long_reduction",
                                         "The reduction {axis} has {length} elements and is not the lowest axis; "
                                         "consider splitting it across cores and combining their partial results.",
                                         {{"axis", axes_[axis].name}, {"length", grouped(axes_[axis].length)}}));
    }
  }

 private:
  [[nodiscard]] AxisList axes_where(const std::function<bool(std::size_t)>& test) const {
    return filtered(std::views::iota(std::size_t{0}, axes_.size()), test);
  }

  void say(AxisPrinciple principle, const AxisList& axes, Message text) {
    result_.steps.push_back({principle, std::move(text), axes, choice_});
  }

  [[nodiscard]] std::string names(const AxisList& list) const { return joined(axis_names(result_.kernel, list)); }

  // Among the accesses that use every low axis.
  [[nodiscard]] bool orders_differ(const std::vector<VectorAccess>& accesses) const {
    std::optional<AxisList> first;
    for (const VectorAccess& access : accesses) {
      const auto stride = [&](std::size_t axis) { return access.strides[axis]; };
      if (contains(choice_.low, 0, stride)) continue;
      AxisList order = choice_.low;
      std::ranges::sort(order, {}, [&](std::size_t axis) { return std::pair(stride(axis), axis); });
      if (first && order != *first) return true;
      first = std::move(order);
    }
    return false;
  }

  [[nodiscard]] Count pieces() const { return core_shares(result_.kernel, choice_.split, cores_).pieces; }

  [[nodiscard]] MessageArgs split_args(std::size_t axis) const {
    return {{"axis", axes_[axis].name}, {"pieces", grouped(pieces())}};
  }

  [[nodiscard]] std::optional<std::size_t> next_to_split(bool low) const {
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      if (!axes_[axis].reduction && contains(choice_.low, axis) == low && !contains(choice_.split, axis)) return axis;
    }
    return std::nullopt;
  }

  // A launch needs an axis, even with one core or nothing but reductions.
  void split_first() {
    choice_.split = {0};
    say(AxisPrinciple::split_spare, {0},
        axes_[0].reduction
            ? message("axes_split_reduction",
                      "Every axis is a reduction, so split the outermost, {axis}. Pieces: {pieces}.", split_args(0))
            : message("axes_split_first",
                      "One core needs no split, but a launch needs an axis, so take {axis}. Pieces: {pieces}.",
                      split_args(0)));
  }

  [[nodiscard]] Message why_splitting_stops() const {
    const MessageArgs args{{"pieces", grouped(pieces())}, {"cores", cores_}};
    if (pieces() >= cores_)
      return message("axes_split_enough", "Every core has work (pieces: {pieces}, cores: {cores}), so splitting ends.",
                     args);
    if (choice_.split.size() == most_split_axes) {
      return message("axes_split_three",
                     "Three axes are split, so splitting ends with cores idle (pieces: {pieces}, cores: {cores}).",
                     args);
    }
    return message("axes_split_no_more",
                   "No axis is left to split, so some cores stay idle (pieces: {pieces}, cores: {cores}).", args);
  }

  void tile_all(AxisPrinciple principle, const AxisList& axes, Message text) {
    if (axes.empty()) return;
    for (const std::size_t axis : axes) insert(choice_.tiling, axis);
    say(principle, axes, std::move(text));
  }

  // The compiler adds lengths here, where a count of elements would multiply them.
  [[nodiscard]] std::pair<Count, Count> tiled_and_all() const {
    return {sum_of(choice_.tiling, [&](std::size_t axis) { return axes_[axis].length; }),
            sum_of(axes_, &VectorAxis::length)};
  }

  // Rounded down, so that what falls short of 80% never reads as 80%.
  [[nodiscard]] std::string cover() const {
    const auto [tiled, all] = tiled_and_all();
    return std::to_string(100 * tiled / all) + "%";
  }

  [[nodiscard]] bool enough_axes() const { return choice_.tiling.size() >= std::min(fewest_tiling_axes, axes_.size()); }

  [[nodiscard]] bool tiled_enough() const {
    const auto [tiled, all] = tiled_and_all();
    return enough_axes() && (result_.permute || 5 * tiled >= 4 * all);
  }

  AxesResult& result_;
  const std::vector<VectorAxis>& axes_;
  AxisChoice& choice_;
  Count cores_;
  AxisList reductions_;
};

}  // namespace

Message principle_message(AxisPrinciple principle) {
  switch (principle) {
    case AxisPrinciple::merge:
      return message("principle_merge",
                     "Merge before splitting: neighbours that are contiguous in every access act as one axis.");
    case AxisPrinciple::low:
      return message("principle_low", "A low axis has stride 1 in some access: memory is contiguous along it.");
    case AxisPrinciple::split_outer:
      return message("principle_split_outer",
                     "Split the outer axes first, so that each core loads and stores long runs of memory.");
    case AxisPrinciple::split_spare:
      return message("principle_split_spare",
                     "Split a low axis only if the others fall short, and a reduction only if there is nothing else.");
    case AxisPrinciple::split_enough:
      return message("principle_split_enough",
                     "Stop splitting once every core has a piece, or at three axes, the most that a launch can have.");
    case AxisPrinciple::tile_low:
      return message("principle_tile_low", "Tile every low axis, so that a tile moves contiguous memory.");
    case AxisPrinciple::tile_reduction:
      return message("principle_tile_reduction",
                     "Tile every reduction, so that a core adds up a whole tile at a time.");
    case AxisPrinciple::tile_only_reductions:
      return message("principle_tile_only_reductions", "With several reductions, tile nothing more.");
    case AxisPrinciple::tile_cover:
      break;
  }
  return message("principle_tile_cover",
                 "Tile from the inside out, until there are two axes and their lengths add up to 80% of all. A "
                 "transpose needs only the two.");
}

std::vector<std::string> axis_names(const VectorKernel& kernel, const AxisList& axes) {
  return mapped(axes, [&](std::size_t axis) { return kernel.axes[axis].name; });
}

AxesResult choose_axes(const AxesRequest& request) {
  check_amount("cores", request.cores, "cores");
  const auto* statement = std::get_if<VectorStatement>(&request.kernel);
  AxesResult result{.given = statement != nullptr ? vector_kernel(*statement) : std::get<VectorKernel>(request.kernel)};
  validate(result.given);
  result.kernel = request.merge ? merge_axes(result.given) : result.given;
  Selector selector(result, request.cores);
  if (request.merge) selector.explain_merge();
  selector.find_low();
  selector.split();
  selector.tile();
  result.shares = core_shares(result.kernel, result.choice.split, request.cores);
  selector.advise();
  return result;
}

CoreShares core_shares(const VectorKernel& kernel, const AxisList& split, Count cores) {
  CoreShares shares;
  for (std::size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    (contains(split, axis) ? shares.pieces : shares.piece_elements) *= kernel.axes[axis].length;
  }
  shares.busy = std::min(shares.pieces, cores);
  shares.idle = cores - shares.busy;
  shares.most_pieces = ceil_div(shares.pieces, cores);
  shares.utilization = real(shares.pieces) / real(shares.most_pieces * cores);
  return shares;
}

// The first cores take one piece more than the rest.
Count core_of(const VectorKernel& kernel, const AxisList& split, Count cores, std::span<const Count> element) {
  Count piece = 0;
  Count pieces = 1;
  for (const std::size_t axis : split) {
    piece = (piece * kernel.axes[axis].length) + element[axis];
    pieces *= kernel.axes[axis].length;
  }
  const Count fewest = pieces / cores;
  const Count fuller = pieces % cores;
  return piece < fuller * (fewest + 1) ? piece / (fewest + 1) : (piece - fuller) / fewest;
}

}  // namespace loopnest::inline npu

#include "app/explore/tile_picture.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/lists.hpp"

namespace loopnest::inline app {
namespace {

struct Repeat {
  double step = 1;
  Count count = 1;
};

// Repeats must come by rising step: then only those with a step above `least_gap` are enumerated.
std::vector<Run> repeated(std::vector<Run> runs, const Repeat& repeat, double least_gap) {
  if (runs.size() == 1 && repeat.step <= runs[0].to - runs[0].from + least_gap) {
    runs[0].to += repeat.step * real(repeat.count - 1);
    return runs;
  }
  std::vector<Run> all;
  all.reserve(runs.size() * static_cast<std::size_t>(repeat.count));
  for (Count i = 0; i < repeat.count; ++i) {
    const double shift = repeat.step * real(i);
    for (const Run& run : runs) all.push_back({run.from + shift, run.to + shift});
  }
  std::ranges::sort(all, {}, &Run::from);
  runs = {all.front()};
  for (const Run& run : all) {
    if (run.from > runs.back().to + least_gap) runs.push_back(run);
    runs.back().to = std::max(runs.back().to, run.to);
  }
  return runs;
}

// Of every other axis, from the one that has `skipped` after it.
Strip strip_of(const Tensor& tensor, const Nest& nest, const std::vector<Count>& indices, const TileInFrame& tile,
               double resolution, std::size_t skipped) {
  Strip strip;
  double first = 0;
  std::vector<Repeat> repeats;
  for (; skipped < tensor.axes.size(); skipped += 2) {
    const Axis& axis = tensor.axes[tensor.axes.size() - 1 - skipped];
    const double pitch = strip.extent;
    for (std::size_t i = 0; i < nest.size(); ++i) {
      const NestLoop& loop = nest[i];
      const auto term = std::ranges::find(axis, loop.dim, &Term::dim);
      if (term == axis.end() || loop.level < tile.frame) continue;
      const double step = pitch * real(term->coefficient * loop.step);
      strip.extent += step * real(loop.bound - 1);
      if (loop.level >= (loop.spatial() ? tile.parent : tile.level)) {
        repeats.push_back({step, loop.bound});
      } else {
        first += step * real(indices[i]);
      }
    }
  }
  std::ranges::sort(repeats, {}, &Repeat::step);
  strip.runs = {{first, first + 1}};
  for (const Repeat& repeat : repeats) strip.runs = repeated(std::move(strip.runs), repeat, strip.extent / resolution);
  return strip;
}

std::vector<Run> common_runs(const std::vector<Run>& first, const std::vector<Run>& second) {
  std::vector<Run> common;
  for (const Run& one : first) {
    for (const Run& other : second) {
      const Run both{std::max(one.from, other.from), std::min(one.to, other.to)};
      if (both.from < both.to) common.push_back(both);
    }
  }
  return common;
}

}  // namespace

TilePicture tile_picture(const Tensor& tensor, const Nest& nest, const std::vector<Count>& indices,
                         const TileInFrame& tile, double resolution) {
  return {strip_of(tensor, nest, indices, tile, resolution, 1), strip_of(tensor, nest, indices, tile, resolution, 0)};
}

WindowPicture window_picture(const Tensor& tensor, const Nest& nest, const std::vector<Count>& indices, LevelId level,
                             double most_words, double resolution) {
  WindowPicture picture{.loop = stationarity(nest, tensor, level).reloading.back()};
  const NestLoop& sliding = nest[picture.loop];
  const auto moved =
      std::ranges::find_if(tensor.axes, [&](const Axis& axis) { return contains(axis, sliding.dim, &Term::dim); });
  picture.axis = static_cast<std::size_t>(moved - tensor.axes.begin());

  const Tensor line{.axes = {*moved}};
  Nest loops{sliding};
  std::ranges::copy_if(nest, std::back_inserter(loops), [&](const NestLoop& loop) { return loop.level >= level; });
  const auto strip_at = [&](Count index, Count bound) {
    loops.front().bound = bound;
    std::vector<Count> at(loops.size());
    at.front() = index;
    return strip_of(line, loops, at, {0, level, level}, resolution, 0);
  };
  const double width = strip_at(0, 1).extent;
  const double shift = strip_at(0, 2).extent - width;
  const Count slides = std::min(static_cast<Count>(std::max((most_words - width) / shift, 2.0)), sliding.bound - 1);
  const Count index = indices[picture.loop] == 0 ? 0 : 1 + ((indices[picture.loop] - 1) % slides);
  picture.tile = strip_at(index, slides + 1);
  if (index > 0) picture.kept = common_runs(picture.tile.runs, strip_at(index - 1, slides + 1).runs);
  return picture;
}

}  // namespace loopnest::inline app

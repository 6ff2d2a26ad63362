// Conv and ConvTranspose, along one to three axes.
#include <algorithm>
#include <numeric>
#include <utility>

#include "base/names.hpp"
#include "formats/onnx/products.hpp"

namespace loopnest::inline formats::graph {
namespace {

constexpr std::size_t max_sides = 3;

// One axis along which the filter moves.
struct Side {
  Count input = 1;
  Count filter = 1;
  Count stride = 1;
  Count dilation = 1;
  Count before = 0;  // padding
  Count after = 0;
  Count output = 1;

  [[nodiscard]] Count reach() const { return (dilation * (filter - 1)) + 1; }
};

struct Channels {
  Count batch = 1;
  Count groups = 1;
  Count in = 1;  // of each group
  Count out = 1;
};

bool pads_to_same(const Node& node) { return node.text("auto_pad").starts_with("SAME"); }

// All but their outputs, and the padding that auto_pad asks for.
std::vector<Side> sides_of(const Node& node, const Shape& input, const Shape& weight) {
  node.require(input.size() > 2 && input.size() == weight.size());
  const std::size_t count = input.size() - 2;
  if (count > max_sides) refuse_operator(node);
  const Shape filter(weight.begin() + 2, weight.end());
  const Shape strides = node.wholes("strides", Shape(count, 1));
  const Shape dilations = node.wholes("dilations", Shape(count, 1));
  const Shape pads = node.wholes("pads", Shape(2 * count, 0));
  node.require(strides.size() == count && dilations.size() == count && pads.size() == 2 * count &&
               node.wholes("kernel_shape", filter) == filter);
  std::vector<Side> sides;
  for (std::size_t at = 0; at < count; ++at) {
    const Side side{input[at + 2], filter[at], strides[at], dilations[at], pads[at], pads[at + count]};
    for (const Count size : {side.input, side.filter}) node.require(size >= 1 && size <= max_size);
    for (const Count step : {side.stride, side.dilation}) node.require(step >= 1 && step <= max_coefficient);
    for (const Count pad : {side.before, side.after}) node.require(pad >= 0 && pad <= max_size);
    sides.push_back(side);
  }
  return sides;
}

Count groups_of(const Node& node, Count channels) {
  const Count groups = node.whole("group", 1);
  node.require(groups >= 1 && channels % groups == 0);
  return groups;
}

Shape output_shape(const Channels& channels, const std::vector<Side>& sides) {
  Shape shape{channels.batch, saturating_product(channels.groups, channels.out)};
  for (const Side& side : sides) shape.push_back(side.output);
  return shape;
}

// With `padded`, the input's size and its padding are stated, which takes the same padding before and after.
Workload workload_of(const Channels& channels, std::vector<Side> sides, bool padded) {
  if (sides.size() == 1) sides.emplace_back();
  const Side& height = sides.end()[-2];
  const Side& width = sides.back();
  std::vector<Dimension> dims{{"N", channels.batch}, {"K", channels.out},  {"C", channels.in}, {"P", height.output},
                              {"Q", width.output},   {"R", height.filter}, {"S", width.filter}};
  if (channels.groups > 1) dims.push_back({"G", channels.groups});
  if (sides.size() == 2) {
    Window window{{height.stride, width.stride}, {height.dilation, width.dilation}};
    if (padded) {
      window.input = {height.input, width.input};
      window.padding = {height.before, width.before};
    }
    return make_conv(dims, window);
  }
  dims.insert(dims.end(), {{"D", sides[0].output}, {"T", sides[0].filter}});
  const auto axis = [](const Side& side, const char* output, const char* filter) {
    return std::to_string(side.stride) + output + "+" + std::to_string(side.dilation) + filter;
  };
  return make_einsum(fill_in("O[n,{g}k,d,p,q] += I[n,{g}c,{depth},{height},{width}] * W[{g}k,c,t,r,s]",
                             {{"g", channels.groups > 1 ? "g," : ""},
                              {"depth", axis(sides[0], "d", "t")},
                              {"height", axis(height, "p", "r")},
                              {"width", axis(width, "q", "s")}}),
                     dims);
}

// Whether the input is as long as the windows alone would suggest, give or take the filter.
bool fits_windows(const Side& side) {
  return side.input > side.stride * (side.output - 1) && (side.input > 1 || side.reach() + side.stride == 2);
}

// The outputs of a transposed convolution that are a stride apart use the same taps of the filter. Each such phase is
// a plain convolution with those taps, and the phases with equally many make one, with that many times the channels.
struct Phases {
  Count count = 1;
  std::vector<Side> sides;
};

std::vector<Phases> phases_of(const std::vector<Side>& sides) {
  std::vector<Phases> all(1);
  for (const Side& side : sides) {
    const Count common = std::gcd(side.stride, side.dilation);
    const Count period = side.stride / common;
    const Count longer = side.filter % period;
    std::vector<Phases> split;
    for (const Phases& outer : all) {
      for (const auto& [count, taps] :
           {std::pair(longer, (side.filter / period) + 1), {period - longer, side.filter / period}}) {
        if (count == 0 || taps == 0) continue;
        split.push_back({outer.count * count, outer.sides});
        split.back().sides.push_back({.filter = taps, .dilation = side.dilation / common, .output = side.input});
      }
    }
    all = std::move(split);
  }
  return all;
}

}  // namespace

Product convolution(const Node& node, const Operator& kind) {
  const Shape& input = node.shape(0);
  const Shape& weight = node.shape(kind.step);
  std::vector<Side> sides = sides_of(node, input, weight);
  const Count groups = groups_of(node, weight[0]);
  node.require(input[1] == saturating_product(weight[1], groups));
  for (Side& side : sides) {
    if (pads_to_same(node)) {
      // Which end has the odd element makes no difference to the counts.
      const Count needed = ((ceil_div(side.input, side.stride) - 1) * side.stride) + side.reach() - side.input;
      side.before = std::max<Count>(needed, 0) / 2;
      side.after = std::max<Count>(needed, 0) - side.before;
    }
    const Count room = side.input + side.before + side.after - side.reach();
    node.require(room >= 0);
    side.output = (room / side.stride) + 1;
  }
  const Channels channels{input[0], groups, weight[1], weight[0] / groups};
  Product product{.output = output_shape(channels, sides)};
  if (elements(input) == 0 || elements(weight) == 0) return product;
  const bool padded = sides.size() < max_sides &&
                      std::ranges::all_of(sides, [](const Side& side) { return side.before == side.after; });
  product.workloads = {workload_of(channels, sides, padded)};
  product.in_order = {padded || std::ranges::all_of(sides, fits_windows), false, true};
  product.loose_window = !padded;
  return product;
}

Product transposed_convolution(const Node& node) {
  const Shape& input = node.shape(0);
  const Shape& weight = node.shape(1);
  std::vector<Side> sides = sides_of(node, input, weight);
  const Count groups = groups_of(node, weight[0]);
  const Shape extra = node.wholes("output_padding", Shape(sides.size(), 0));
  const Shape stated = node.wholes("output_shape");
  node.require(input[1] == weight[0] && extra.size() == sides.size() &&
               (stated.empty() || stated.size() >= sides.size()));
  for (std::size_t at = 0; at < sides.size(); ++at) {
    Side& side = sides[at];
    node.require(extra[at] >= 0 && extra[at] <= max_size);
    side.output = (side.stride * (side.input - 1)) + side.reach() + extra[at] - side.before - side.after;
    if (pads_to_same(node)) side.output = side.stride * side.input;
    if (!stated.empty()) side.output = stated[stated.size() - sides.size() + at];
    node.require(side.output >= 1);
  }
  const Channels channels{input[0], groups, weight[0] / groups, weight[1]};
  Product product{.output = output_shape(channels, sides), .in_order = {false, false, false}};
  if (elements(input) == 0 || elements(weight) == 0) return product;
  for (const Phases& phases : phases_of(sides)) {
    Channels widened = channels;
    widened.out = saturating_product(channels.out, phases.count);
    product.workloads.push_back(workload_of(widened, phases.sides, false));
  }
  return product;
}

}  // namespace loopnest::inline formats::graph

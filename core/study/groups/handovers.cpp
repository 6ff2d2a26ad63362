#include "study/groups/handovers.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline study {
namespace {

// An axis of a tensor, as the other end of an edge sees it.
struct AxisLength {
  // The lengths that it may be given. They differ under a window, which may be padded or stop short.
  Count least = 1;
  Count most = 1;
  std::optional<Dim> dim;  // if that alone indexes all of it
};

AxisLength length_of(const Axis& axis, const Workload& workload) {
  AxisLength length{axis_span({axis[0]}, workload.dims), axis_span(axis, workload.dims) + axis[0].coefficient - 1};
  if (length.least == length.most) length.dim = axis[0].dim;
  return length;
}

// Those longer than 1. A convolution's groups come next to its channels, of which they are the outer part.
std::vector<AxisLength> lengths_of(const Layer& layer, TensorId tensor, bool as_gemm) {
  const bool conv = layer.workload.kind == WorkloadKind::conv;
  const Workload workload = conv && as_gemm ? im2col(layer.workload) : layer.workload;
  auto lengths = mapped(workload.tensors[tensor].axes, [&](const Axis& axis) { return length_of(axis, workload); });
  if (conv && workload.find_dim("G")) std::swap(lengths[0], lengths[1]);
  for (std::size_t side = 0; side < 2 && tensor == 0 && workload.window.input; ++side) {
    AxisLength& length = lengths[lengths.size() - 2 + side];
    length.least = length.most = (*workload.window.input)[side];
    if (workload.window.padding[side] > 0) length.dim.reset();
  }
  std::erase_if(lengths, [](const AxisLength& length) { return length.most == 1; });
  return lengths;
}

// Axis by axis, in order. Axes that one end splits and the other joins pair no dimensions. None if the sizes disagree.
std::optional<Handover> aligned(const std::vector<AxisLength>& written, const std::vector<AxisLength>& read,
                                TensorId tensor) {
  Handover handover{tensor};
  auto from = written.begin();
  for (auto to = read.begin(); to != read.end(); ++to) {
    if (from != written.end() && from->most >= to->least && from->most <= to->most) {
      if (from->dim && to->dim) handover.dims.emplace_back(*from->dim, *to->dim);
      ++from;
      continue;
    }
    Count supplied = 1;
    for (Count wanted = to->least; supplied != wanted;) {
      if (supplied < wanted ? from == written.end() : to + 1 == read.end()) return std::nullopt;
      if (supplied < wanted) {
        supplied = saturating_product(supplied, (from++)->most);
      } else {
        wanted = saturating_product(wanted, (++to)->least);
      }
    }
  }
  return from == written.end() ? std::optional(handover) : std::nullopt;
}

std::string lengths_text(const std::vector<AxisLength>& lengths) {
  const auto texts = mapped(lengths, [](const AxisLength& length) {
    return std::to_string(length.least) + (length.least < length.most ? ".." + std::to_string(length.most) : "");
  });
  return texts.empty() ? "1" : joined(texts, " × ");
}

std::string reads_path(const Edge& edge) { return item_path("layers", edge.reader) + ".reads"; }

// The GEMM of any other convolution reads a copy.
bool is_own_gemm(const Workload& workload, TensorId tensor) {
  if (workload.kind != WorkloadKind::conv) return true;
  const auto size = [&](std::string_view name) { return workload.dims[workload.dim_named(name, {})].size; };
  return tensor == 0 && size("R") * size("S") == 1 && workload.window.stride == Window{}.stride &&
         workload.window.padding == Window{}.padding;
}

std::optional<Handover> handover_of(const std::vector<Layer>& layers, const Edge& edge, bool as_gemm) {
  const Layer& writer = layers[edge.writer];
  const Layer& reader = layers[edge.reader];
  const std::vector<AxisLength> written = lengths_of(writer, writer.workload.output(), as_gemm);
  const std::vector<AxisLength> read = lengths_of(reader, edge.tensor, as_gemm);
  std::optional<Handover> handover = aligned(written, read, edge.tensor);
  if (handover || as_gemm) return handover;
  fail("edge_sizes_differ",
       "{reader} reads {tensor} as {read}, and {writer} writes {written}; make the sizes agree, or leave \"reads\" out "
       "where pooling lies between them",
       {{"reader", excerpt(reader.name)},
        {"tensor", reader.workload.tensors[edge.tensor].name},
        {"read", lengths_text(read)},
        {"writer", excerpt(writer.name)},
        {"written", lengths_text(written)}},
       reads_path(edge));
}

// Those whose output nothing else needs.
std::vector<Edge> sole_edges(const std::vector<Layer>& layers) {
  std::vector<Edge> edges = edges_of(layers);
  std::vector<Count> readers(layers.size());
  for (const Edge& edge : edges) ++readers[edge.writer];
  std::erase_if(edges, [&](const Edge& edge) { return readers[edge.writer] > 1 || layers[edge.writer].kept; });
  return edges;
}

bool run_in_turn(const std::vector<Layer>& layers, const Edge& edge) {
  return edge.writer + 1 == edge.reader && layers[edge.writer].count == layers[edge.reader].count;
}

}  // namespace

std::vector<std::optional<Handover>> network_handovers(const Network& network, bool im2col) {
  const std::vector<Layer>& layers = network.layers();
  std::vector<std::optional<Handover>> handovers(layers.size());
  for (const Edge& edge : sole_edges(layers)) {
    if (!run_in_turn(layers, edge)) continue;
    std::optional<Handover>& handover = handovers[edge.reader] = handover_of(layers, edge, false);
    if (!im2col) continue;
    handover = is_own_gemm(layers[edge.reader].workload, edge.tensor) ? handover_of(layers, edge, true) : std::nullopt;
  }
  return handovers;
}

std::vector<Message> edge_warnings(const Network& network) {
  const std::vector<Layer>& layers = network.layers();
  if (std::ranges::all_of(layers, [](const Layer& layer) { return layer.reads.empty(); })) {
    return {message("fuse_without_edges",
                    "Nothing says which layer feeds which, so nothing is fused. Use a built-in network, a "
                    "config.json or an ONNX model, or give the layers of a request the field \"reads\"",
                    {}, "fuse")};
  }
  for (const Edge& edge : sole_edges(layers)) {
    if (run_in_turn(layers, edge)) continue;
    return {message("edge_not_in_turn",
                    "{reader} is not fused with {writer}; to allow that, list it next and give both the same count",
                    {{"reader", excerpt(layers[edge.reader].name)}, {"writer", excerpt(layers[edge.writer].name)}},
                    reads_path(edge))};
  }
  return {};
}

}  // namespace loopnest::inline study

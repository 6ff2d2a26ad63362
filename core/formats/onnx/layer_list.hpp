// The layers of a graph as its nodes come, with their bits and the edges between them.
#pragma once

#include <map>

#include "formats/onnx/products.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline formats::graph {

class LayerList {
 public:
  // Takes a node that multiplies, and gives its output. Throws Error.
  Value add(const Node& node, const Operator& kind);
  // Takes any other node, and tells its outputs whose they are and how they are stored.
  void pass(const Node& node, const Operator& kind, std::vector<Value>& outputs);
  // Notes that something that is no layer needs this.
  void keep(const Value* value);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  void move_to(Reading& reading) &&;

 private:
  struct Entry {
    Layer layer;
    Shape output;
    bool slides = false;
    Count result_bits = 0;
    Count sum_bits = 0;
    Count quantized_bits = 0;   // after the first QuantizeLinear
    bool needed_whole = false;  // by something before that
    bool read = false;
  };

  Entry& use(const Value& value);
  Named<std::string> edges_into(const Node& node, const Operator& kind, const Product& product);
  std::string unique(const std::string& name);

  std::vector<Entry> entries_;
  std::map<std::string, Count> names_;
};

}  // namespace loopnest::inline formats::graph

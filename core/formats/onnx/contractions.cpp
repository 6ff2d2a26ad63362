// Gemm, MatMul and Einsum. Each is a sum of products over labelled axes, and with two operands nearly always a GEMM.
#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "base/names.hpp"
#include "formats/onnx/products.hpp"

namespace loopnest::inline formats::graph {
namespace {

// An equation's letters. The axes of its "..." are negative, and -1 is the last.
using Labels = std::vector<int>;

struct Operand {
  Shape shape;
  Labels labels;

  [[nodiscard]] Count size_of(int label) const { return shape[index_of(labels, label)]; }
};

Labels leading(std::size_t axes, const Labels& then = {}) {
  Labels labels(axes);
  std::iota(labels.begin(), labels.end(), -static_cast<int>(axes));
  append(labels, then);
  return labels;
}

class Contraction {
 public:
  Contraction(const Node& node, const std::vector<Operand>& operands, const Labels& output) {
    for (const auto& [shape, labels] : operands) {
      node.require(shape.size() == labels.size());
      tensors_.emplace_back();
      for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        Count& size = sizes_.try_emplace(labels[axis], 1).first->second;
        if (shape[axis] == 1) continue;  // it is broadcast
        node.require(size == 1 || size == shape[axis]);
        if (contains(tensors_.back(), labels[axis])) refuse_operator(node);  // a diagonal
        if (size == 1) order_.push_back(labels[axis]);
        size = shape[axis];
        tensors_.back().push_back(labels[axis]);
      }
    }
    tensors_.emplace_back();
    for (const int label : output) {
      node.require(sizes_.contains(label) && std::ranges::count(output, label) == 1);
      output_.push_back(sizes_[label]);
      if (sizes_[label] != 1) tensors_.back().push_back(label);
    }
  }

  [[nodiscard]] Product product() const {
    if (std::ranges::any_of(order_, [&](int label) { return sizes_.at(label) == 0; })) return {{}, output_};
    if (tensors_.size() == 3 && std::ranges::all_of(order_, [&](int label) { return gemm_dim(label) != none; })) {
      return {{gemm()}, output_, {in_order(0, {g, m, k}), in_order(1, {g, k, n}), in_order(2, {g, m, n})}};
    }
    return {{statement()}, output_, std::vector(tensors_.size(), true)};
  }

 private:
  enum GemmDim : std::uint8_t { g, m, n, k, none };

  [[nodiscard]] GemmDim gemm_dim(int label) const {
    const bool left = contains(tensors_[0], label);
    const bool right = contains(tensors_[1], label);
    if (!contains(tensors_[2], label)) return left && right ? k : none;
    if (left && right) return g;
    return left ? m : n;
  }

  [[nodiscard]] Workload gemm() const {
    std::vector<Dimension> dims{{"G"}, {"M"}, {"N"}, {"K"}};
    for (const int label : order_) {
      Count& size = dims[gemm_dim(label)].size;
      size = saturating_product(size, sizes_.at(label));
    }
    if (dims[g].size == 1) dims.erase(dims.begin());
    return make_gemm(dims);
  }

  [[nodiscard]] bool in_order(std::size_t tensor, const std::array<GemmDim, 3>& dims) const {
    return std::ranges::is_sorted(tensors_[tensor], {}, [&](int label) {
      return std::pair(std::ranges::find(dims, gemm_dim(label)), std::ranges::find(order_, label));
    });
  }

  [[nodiscard]] Workload statement() const {
    // A dimension's name knows no letter case, and a label does.
    const auto name = [&](int label) { return "d" + std::to_string(index_of(order_, label)); };
    const auto axes = [&](const Labels& labels) { return "[" + joined(mapped(labels, name), ",") + "]"; };
    std::vector<std::string> factors;
    for (std::size_t at = 0; at + 1 < tensors_.size(); ++at)
      factors.push_back("I" + std::to_string(at) + axes(tensors_[at]));
    return make_einsum("O" + axes(tensors_.back()) + " += " + joined(factors, " * "),
                       mapped(order_, [&](int label) { return Dimension{name(label), sizes_.at(label)}; }));
  }

  std::map<int, Count> sizes_;
  Labels order_;                 // those of a size other than 1, as they first appear
  std::vector<Labels> tensors_;  // the same of each operand, and then of the output
  Shape output_;
};

// The labels of one term of an equation, whose "..." stands for so many axes.
Labels term_labels(const Node& node, std::string_view term, std::size_t dots) {
  const std::size_t at = term.find("...");
  Labels labels;
  for (std::size_t place = 0; place < term.size(); ++place) {
    if (place == at) {
      append(labels, leading(dots));
      place += 2;
    } else {
      node.require(is_letter(term[place]) && labels.size() < max_rank);
      labels.push_back(term[place]);
    }
  }
  return labels;
}

// The output where an equation leaves it out: the "...", and the letters that appear once, in their order in ASCII.
Labels implied_output(std::string_view terms, std::size_t dots) {
  Labels once;
  for (char letter = 'A'; letter <= 'z'; ++letter) {
    if (std::ranges::count(terms, letter) == 1) once.push_back(letter);
  }
  return leading(dots, once);
}

}  // namespace

Product matrix_product(const Node& node, const Operator& kind) {
  if (node.whole("transBatchA", 0) != 0 || node.whole("transBatchB", 0) != 0) refuse_operator(node);
  const Shape& left = node.shape(0);
  const Shape right =
      kind.role == Role::packed_matmul ? Shape{node.whole("K", -1), node.whole("N", -1)} : node.shape(kind.step);
  node.require(!left.empty() && !right.empty() && std::ranges::min(right) >= 0);
  node.require(kind.role != Role::gemm || (left.size() == 2 && right.size() == 2));

  // A vector has only the axis that is summed.
  const auto operand = [&](const Shape& shape, Labels last, std::string_view transpose) {
    if (node.whole(transpose, 0) != 0) std::swap(last[0], last[1]);
    return Operand{shape, shape.size() == 1 ? Labels{'k'} : leading(shape.size() - 2, last)};
  };
  const std::vector operands{operand(left, {'m', 'k'}, "transA"), operand(right, {'k', 'n'}, "transB")};
  node.require(operands[0].size_of('k') == operands[1].size_of('k'));
  Labels output = leading(std::max({left.size(), right.size(), std::size_t{2}}) - 2);
  if (left.size() > 1) output.push_back('m');
  if (right.size() > 1) output.push_back('n');
  return Contraction(node, operands, output).product();
}

Product einsum_product(const Node& node) {
  const std::string equation = replaced(node.text("equation"), " ", "");
  const std::size_t arrow = equation.find("->");
  const std::string_view inputs = std::string_view(equation).substr(0, arrow);
  const std::vector<std::string_view> terms = split(inputs, ',');
  node.require(terms.size() == node.inputs.size());
  if (terms.size() >= max_tensors) refuse_operator(node);

  std::vector<Operand> operands;
  std::size_t most_dots = 0;
  for (const std::string_view term : terms) {
    const Shape& shape = node.shape(operands.size());
    const std::size_t letters = term_labels(node, term, 0).size();
    node.require(letters <= shape.size());
    most_dots = std::max(most_dots, shape.size() - letters);
    operands.push_back({shape, term_labels(node, term, shape.size() - letters)});
  }
  const Labels output = arrow == std::string::npos ? implied_output(inputs, most_dots)
                                                   : term_labels(node, equation.substr(arrow + 2), most_dots);
  if (operands.size() > 1) return Contraction(node, operands, output).product();
  // A transpose, a sum or a diagonal multiplies nothing.
  return {{}, mapped(output, [&](int label) {
            node.require(contains(operands[0].labels, label));
            return operands[0].size_of(label);
          })};
}

}  // namespace loopnest::inline formats::graph

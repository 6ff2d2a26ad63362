// The tensors of a vector statement and their indices, before any axis has a length.

#include <algorithm>
#include <array>
#include <utility>

#include "base/scanner.hpp"
#include "npu/vector/statement.hpp"

namespace loopnest::inline npu {
namespace {

constexpr const char* path = "statement";

// The longer of two that begin alike comes first.
constexpr auto assignments = std::to_array<std::string_view>({"+=", "-=", "*=", "/=", "max=", "min=", "="});
constexpr auto operators = std::to_array<std::string_view>(
    {"**", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "^", "<", ">", "&", "|", "?", ":"});

// Only the accesses matter to the choice of axes, so an expression is checked and not kept.
class VectorReader : StatementScanner {
 public:
  explicit VectorReader(std::string_view text) : StatementScanner(text, path) {}

  VectorSyntax read() && {
    for (bool more = true; more; more = !rest().empty()) {
      read_assignment();
      accept(";");
    }
    if (syntax_.axes.empty()) refuse_no_dims();
    return std::move(syntax_);
  }

 private:
  [[noreturn]] void expected(const std::string& token) const {
    fail("vector_syntax",
         "The statement needs \"{expected}\" at column {column}; write it like out[i,j] = x[j,i] + bias[j]",
         {{"expected", token}, {"column", column()}}, path);
  }

  bool accept_any(std::span<const std::string_view> tokens) {
    return std::ranges::any_of(tokens, [this](std::string_view token) { return accept(token); });
  }

  std::size_t axis_named(const std::string& name) {
    std::vector<std::string>& axes = syntax_.axes;
    if (const std::size_t known = index_of(axes, lower(name), lower); known < axes.size()) return known;
    if (axes.size() == max_dims) refuse_another_dim();
    axes.push_back(name);
    return axes.size() - 1;
  }

  // An index 0 is an axis of length 1, as a reduction that keeps its dimension has, and changes no stride.
  void read_index(TensorUse& use) {
    const bool plain = at_name() || rest().starts_with('0');
    if (at_name()) {
      use.indices.push_back(axis_named(read_name()));
    } else {
      accept("0");
    }
    if (plain && rest().empty()) expected("]");
    if (!plain || use.indices.size() > max_dims || !(rest().starts_with(',') || rest().starts_with(']'))) {
      fail("vector_index",
           "An index of {tensor}, at column {column}, is not the plain name of an axis; give a kernel's strides for "
           "anything else",
           {{"tensor", use.tensor}, {"column", column()}}, path);
    }
  }

  // Both x[i,j] and C's x[i][j]; a scalar is s or s[].
  TensorUse read_indices(std::string tensor) {
    TensorUse use{.tensor = std::move(tensor)};
    while (accept("[")) {
      for (bool more = !rest().starts_with(']'); more; more = accept(",")) read_index(use);
      accept("]");
    }
    return use;
  }

  static void add(std::vector<TensorUse>& uses, TensorUse use) {
    if (contains(uses, use)) return;
    if (uses.size() == max_vector_accesses) {
      fail("too_many_accesses", "The statement has more than {max} loads or stores; split it in two",
           {{"max", Count{max_vector_accesses}}}, path);
    }
    uses.push_back(std::move(use));
  }

  void read_number() {
    const std::string_view digits = take_while([](char c) { return is_word_character(c) || c == '.'; });
    if ((digits.ends_with('e') || digits.ends_with('E')) && (accept("-") || accept("+"))) take_while(is_word_character);
  }

  // Up to the end of a number or a tensor, with the signs, parentheses and calls that open before it.
  void read_operand(Count& open) {
    while (true) {
      if (accept("(")) {
        ++open;
      } else if (!rest().empty() && (is_digit(rest().front()) || rest().front() == '.')) {
        return read_number();
      } else if (!accept("-") && !accept("+") && !accept("!")) {
        std::string name = read_name();
        if (rest().starts_with('(')) continue;
        TensorUse use = read_indices(std::move(name));
        if (!use.indices.empty() && !contains(syntax_.stores, use)) add(syntax_.loads, std::move(use));
        return;
      }
    }
  }

  void read_expression() {
    Count open = 0;
    for (bool more = true; more; more = accept_any(operators) || (open > 0 && accept(","))) {
      read_operand(open);
      while (open > 0 && accept(")")) --open;
    }
    if (open > 0) expected(")");
    if (!rest().empty() && !rest().starts_with(';') && !at_name()) expected(";");
  }

  void read_assignment() {
    TensorUse store = read_indices(read_name());
    std::vector<std::size_t> sorted = store.indices;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
      refuse_repeated_dim(store.tensor, syntax_.axes[*twice]);
    }
    if (!accept_any(assignments)) expected("=");
    if (syntax_.stores.empty()) syntax_.kept = sorted.size();
    if (sorted.size() != syntax_.kept || (!sorted.empty() && sorted.back() >= syntax_.kept)) {
      fail("vector_outputs_differ", "{tensor} and {first} have different axes; give each its own kernel",
           {{"tensor", store.tensor}, {"first", syntax_.stores.front().tensor}}, path);
    }
    read_expression();
    add(syntax_.stores, std::move(store));
  }

  VectorSyntax syntax_;
};

}  // namespace

VectorSyntax parse_vector_statement(std::string_view text) { return VectorReader(text).read(); }

}  // namespace loopnest::inline npu

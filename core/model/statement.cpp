#include "model/workload.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/names.hpp"
#include "base/scanner.hpp"

namespace loopnest::inline model {
namespace {

constexpr const char* statement_path = "workload.statement";

class StatementReader : StatementScanner {
 public:
  explicit StatementReader(std::string_view text) : StatementScanner(text, statement_path) {}

  Workload read() {
    workload_.kind = WorkloadKind::einsum;
    read_tensor();
    if (!accept("+=") && !accept("=")) expected("+=");
    read_tensor();
    while (accept("*")) read_tensor();
    accept(";");
    if (!rest().empty()) expected("*");
    std::ranges::rotate(workload_.tensors, workload_.tensors.begin() + 1);
    check_output();
    return workload_;
  }

 private:
  [[noreturn]] void expected(const std::string& token) const {
    fail("statement_syntax",
         "The statement needs \"{expected}\" at column {column}; write it like O[k,p] += I[c,2*p+r] * W[k,c,r]",
         {{"expected", token}, {"column", column()}}, statement_path);
  }

  Dim read_dim() {
    const std::string name = read_name();
    if (const std::optional<Dim> known = workload_.find_dim(name)) return *known;
    if (workload_.dims.size() == max_dims) refuse_another_dim();
    workload_.dims.push_back({.name = upper(name)});
    return workload_.dims.size() - 1;
  }

  // "p", "2*p", "2p" or "p*2"
  Term read_term() {
    std::optional<Count> coefficient = whole_number(take_while(is_digit));
    if (coefficient) accept("*");
    const Dim dim = read_dim();
    if (!coefficient && accept("*")) {
      coefficient = whole_number(take_while(is_digit));
      if (!coefficient) expected("2");
    }
    const Term term{.coefficient = coefficient.value_or(1), .dim = dim};
    if (term.coefficient < 1 || term.coefficient > max_coefficient) {
      fail("coefficient_out_of_range", "The coefficient of {dim} is {value}; it must be between 1 and {max}",
           {{"dim", lower(workload_.dims[dim].name)}, {"value", term.coefficient}, {"max", max_coefficient}},
           statement_path);
    }
    return term;
  }

  void read_axis(Tensor& tensor) {
    tensor.axes.emplace_back();
    for (bool more = true; more; more = accept("+")) {
      const Term term = read_term();
      if (tensor.relevant(term.dim)) {
        refuse_repeated_dim(tensor.name, lower(workload_.dims[term.dim].name));
      }
      tensor.axes.back().push_back(term);
    }
  }

  void read_tensor() {
    Tensor tensor{.name = read_name(), .axes = {}};
    if (contains(workload_.tensors, tensor.name, &Tensor::name)) {
      fail("tensor_repeated", "{tensor} is named twice; give each tensor its own name", {{"tensor", tensor.name}},
           statement_path);
    }
    if (workload_.tensors.size() == max_tensors) {
      fail("too_many_tensors", "The statement has more than {max} tensors; split it in two",
           {{"max", Count{max_tensors}}}, statement_path);
    }
    if (rest().starts_with('(') && rest().find('[') < rest().find(')')) {
      fail("statement_function", "Leave out {name}(): only the products count here, and such work between them is free",
           {{"name", tensor.name}}, statement_path);
    }
    if (!accept("[")) expected("[");
    // Both A[m,k] and C's A[m][k]; a scalar is s[].
    for (bool more = !accept("]"); more;) {
      read_axis(tensor);
      if (accept(",")) continue;
      if (!accept("]")) expected("]");
      more = accept("[");
    }
    workload_.tensors.push_back(std::move(tensor));
  }

  void check_output() const {
    if (workload_.dims.empty()) refuse_no_dims();
    const Tensor& output = workload_.tensors.back();
    if (std::ranges::any_of(output.axes, [](const Axis& axis) { return axis.size() > 1; })) {
      fail("sum_in_output", "An axis of the output {tensor} is a sum; each may hold one dimension only",
           {{"tensor", output.name}}, statement_path);
    }
  }

  Workload workload_;
};

}  // namespace

Workload parse_statement(std::string_view text) { return StatementReader(text).read(); }

std::vector<std::string> statement_dims(std::string_view statement) {
  return mapped(parse_statement(statement).dims, &Dimension::name);
}

std::string tensor_text(const Workload& workload, TensorId tensor) {
  std::vector<std::string> axes;
  for (const Axis& axis : workload.tensors[tensor].axes) {
    std::vector<std::string> terms;
    for (const auto& [coefficient, dim] : axis) {
      terms.push_back((coefficient == 1 ? "" : std::to_string(coefficient) + "*") + lower(workload.dims[dim].name));
    }
    axes.push_back(joined(terms, "+"));
  }
  return workload.tensors[tensor].name + "[" + joined(axes, ",") + "]";
}

std::string statement(const Workload& workload) {
  std::vector<std::string> inputs;
  inputs.reserve(workload.output());
  for (TensorId tensor = 0; tensor < workload.output(); ++tensor) inputs.push_back(tensor_text(workload, tensor));
  return tensor_text(workload, workload.output()) + " += " + joined(inputs, " * ");
}

}  // namespace loopnest::inline model

// tests/cases/axes.jsonl holds the compiler's own choices; these are the parts around them.
#include "npu/vector/axes.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "api/codec/npu.hpp"
#include "base/names.hpp"
#include "base/random.hpp"
#include "npu/vector/statement.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

using Lengths = std::vector<std::pair<std::string, Count>>;
using Strides = std::vector<Count>;

AxesResult choose(const std::string& text, const Lengths& dims) { return choose_axes({VectorStatement{text, dims}}); }

// "split / tiling"
std::string summary(const AxesResult& result) {
  return joined(axis_names(result.kernel, result.choice.split)) + " / " +
         joined(axis_names(result.kernel, result.choice.tiling));
}

bool warns(const AxesResult& result, std::string_view code) {
  return std::ranges::count(result.warnings, code, &Message::code) > 0;
}

// Tensors with random axes, some of them out of order.
VectorStatement random_statement(Random& random) {
  VectorStatement statement;
  const Count axes = random.between(1, 5);
  for (Count axis = 0; axis < axes; ++axis)
    statement.dims.emplace_back(std::string(1, static_cast<char>('a' + axis)), random.between(1, 4));
  const auto tensor = [&](const std::string& name, bool whole) {
    std::vector<std::string> indices;
    for (const auto& [index, length] : statement.dims) {
      if (whole || random.below(3) > 0) indices.push_back(index);
    }
    if (random.below(3) == 0) random.shuffle(indices);
    return name + "[" + joined(indices) + "]";
  };
  statement.text = tensor("out", false) + " += ";
  statement.text += tensor("x", true) + " * ";
  statement.text += tensor("y", false);
  return statement;
}

void for_each_element(const VectorKernel& kernel, const auto& visit) {
  Count elements = 1;
  for (const VectorAxis& axis : kernel.axes) elements *= axis.length;
  for (Count number = 0; number < elements; ++number) {
    std::vector<Count> element(kernel.axes.size());
    Count rest = number;
    for (std::size_t axis = element.size(); axis-- > 0; rest /= kernel.axes[axis].length)
      element[axis] = rest % kernel.axes[axis].length;
    visit(element);
  }
}

std::vector<Count> addresses(const VectorKernel& kernel) {
  std::vector<Count> all;
  for_each_element(kernel, [&](const std::vector<Count>& element) {
    for (const auto* accesses : {&kernel.loads, &kernel.stores}) {
      for (const VectorAccess& access : *accesses) {
        all.push_back(0);
        for (std::size_t axis = 0; axis < element.size(); ++axis) all.back() += access.strides[axis] * element[axis];
      }
    }
  });
  return all;
}

TEST_CASE("a statement is row-major, and an axis that is missing on the left is a reduction") {
  const VectorKernel kernel = vector_kernel({"out[b,i] += x[b,j,i] * bias[j]", {{"B", 2}, {"j", 5}, {"i", 3}}});
  CHECK(kernel.axes == std::vector<VectorAxis>{{"b", 2}, {"i", 3}, {"j", 5, true}});
  CHECK(kernel.loads == std::vector<VectorAccess>{{"x[b,j,i]", {15, 1, 3}}, {"bias[j]", {0, 0, 1}}});
  CHECK(kernel.stores == std::vector<VectorAccess>{{"out[b,i]", {3, 1, 0}}});
  CHECK(vector_kernel({"d[i] = x[i,i]", {{"i", 4}}}).loads.front().strides == Strides{5});
}

TEST_CASE("a statement means the same however it is typed") {
  const Lengths dims{{"i", 3}, {"j", 5}};
  const VectorKernel plain = vector_kernel({"out[i] += x[i,j] + w[j]", dims});
  for (const char* text : {"out[i]=x[i][j]+w[j];", "out[i] max= max(x[i, j], -w[J] * 1.5e-3f) / eps",
                           "out[i，0] = sum（x[i，j] ** 2 > 0 ? x[i,j] : w[j]）\r\n"}) {
    CAPTURE(text);
    CHECK(vector_kernel({text, dims}) == plain);
  }
  const VectorKernel fused = vector_kernel({"t[i,j] = x[i,j] + 1\nout[i,j] = relu(t[i,j])", dims});
  CHECK(fused.loads.size() == 1);
  CHECK(fused.stores.size() == 2);
}

TEST_CASE("the examples") {
  const auto example = [](std::string_view name) { return choose_axes({vector_example(name).statement}); };
  CHECK(summary(example("bias-add")) == "b*i / b*i, j");
  CHECK(summary(example("transpose")) == "b, i / i, j");
  CHECK(example("transpose").permute);
  CHECK(summary(example("row-sum")) == "i / i, j");
  CHECK(summary(example("column-sum")) == "j / j, i");
  CHECK(example("column-sum").shares.idle == 32);
  CHECK(summary(example("batch-norm")) == "c / n, h*w");
  CHECK(example("batch-norm").shares.utilization == 0.75);
}

TEST_CASE("only a reduction longer than 32,768 that is not the lowest axis gets the advice to split it") {
  CHECK(warns(choose("out[j] += x[i,j]", {{"i", 32769}, {"j", 8}}), "split_long_reduction"));
  CHECK_FALSE(warns(choose("out[j] += x[i,j]", {{"i", 32768}, {"j", 8}}), "split_long_reduction"));
  CHECK_FALSE(warns(choose("out[j] += x[j,i]", {{"i", 32769}, {"j", 8}}), "split_long_reduction"));
}

TEST_CASE("tiled lengths that add up to exactly 80% are enough") {
  const auto tiled = [](Count b) {
    return choose_axes({VectorStatement{"o[b,i,j] = x[b,i,j]", {{"b", b}, {"i", 30}, {"j", 50}}}, 64, false})
        .choice.tiling;
  };
  CHECK(tiled(20) == AxisList{1, 2});
  CHECK(tiled(21) == AxisList{0, 1, 2});
}

TEST_CASE(
    "merging keeps every address, the shares are those of walking the elements, and the steps lead to the choice") {
  Random random(950);
  for (int trial = 0; trial < 300; ++trial) {
    const VectorStatement statement = random_statement(random);
    const AxesRequest request{statement, random.between(1, 20)};
    CAPTURE(statement.text);
    const AxesResult result = choose_axes(request);
    CHECK(addresses(result.kernel) == addresses(result.given));
    CHECK(merge_axes(result.kernel) == result.kernel);

    std::map<Count, Count> work;
    for_each_element(result.kernel, [&](const std::vector<Count>& element) {
      ++work[core_of(result.kernel, result.choice.split, request.cores, element)];
    });
    const auto [least, most] = std::ranges::minmax(std::views::values(work));
    CHECK(std::ssize(work) == result.shares.busy);
    CHECK(work.rbegin()->first == result.shares.busy - 1);
    CHECK(most == result.shares.most_pieces * result.shares.piece_elements);
    CHECK(most - least <= result.shares.piece_elements);
    CHECK(warns(result, "idle_cores") == (std::ssize(work) < request.cores));

    AxisChoice before;
    for (const AxisStep& step : result.steps) {
      CHECK(std::ranges::includes(step.choice.split, before.split));
      CHECK(std::ranges::includes(step.choice.tiling, before.tiling));
      before = step.choice;
    }
    CHECK(before == result.choice);

    const Json asked = encode(request);
    CHECK(decode_axes_request(Field(asked)) == request);
    const Json by_strides = encode(AxesRequest{result.given, request.cores});
    CHECK(choose_axes(decode_axes_request(Field(by_strides))).choice == result.choice);
  }
}

TEST_CASE("a bad statement is refused with its cause") {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"", "statement_name"},
      {"o[i,j] x[i,j]", "vector_syntax"},
      {"o[i,j] = (x[i,j]", "vector_syntax"},
      {"o[i,j] = x[i,j])", "vector_syntax"},
      {"o[i,j] = x[i,j", "vector_syntax"},
      {"o[i,j] = x[i,j] +", "statement_name"},
      {"o[i,j] = x[i+1,j]", "vector_index"},
      {"o[i,j] = x[2*i,j]", "vector_index"},
      {"o[i,j] = x[rows[i],j]", "vector_index"},
      {"o[i,i] = x[i,j]", "dimension_repeated"},
      {"o[i] = x[i,j]; p[j] = x[i,j]", "vector_outputs_differ"},
      {"o[i,j] = x[i,j] + x[j,i]", "vector_shapes_differ"},
      {"o = 1", "no_dimensions"},
      {"o[i] = x[i]", "unknown_dimension"},
      {"o[i,j] = x[i,j,k]", "size_missing"},
      {"o[a,b,c,d,e,f] = x[g,h,i,j,k]", "too_many_dimensions"},
      {"o[i,j] = " + std::string(100'000, '('), "statement_name"},
  };
  for (const auto& cause : causes) {
    CAPTURE(excerpt(cause.first));
    CHECK(error_of([&] { choose(cause.first, {{"i", 2}, {"j", 3}}); }).code == cause.second);
  }
  CHECK(error_of([] { choose("o[i] = 1", {{"i", 0}}); }).path == "dims.i");
  CHECK(error_of([] { choose("o[i,j] = 1", {{"i", max_size}, {"j", max_size}}); }).code == "too_many_elements");
}

TEST_CASE("a bad kernel is refused at its field") {
  const auto path_of = [](const std::string& kernel) {
    const Json request = parse_json(R"({"kernel": )" + kernel + "}");
    return error_of([&] { decode_axes_request(Field(request)); }).path;
  };
  CHECK(path_of(R"({"axes": []})") == "kernel.axes");
  CHECK(path_of(R"({"axes": [{"name": "a", "length": 0}]})") == "kernel.axes[0].length");
  CHECK(path_of(R"({"axes": [{"name": "a", "length": 2}, {"name": "a", "length": 2}]})") == "kernel.axes[0].name");
  CHECK(path_of(R"({"axes": [{"name": "a", "length": 2, "reduction": true}, {"name": "b", "length": 2}]})") ==
        "kernel.axes[1]");
  CHECK(path_of(R"({"axes": [{"name": "a", "length": 2}], "loads": [{"b": 1}]})") == "kernel.loads[0].b");
  CHECK(path_of(R"({"axes": [{"name": "a", "length": 2}], "stores": [{"a": -1}]})") == "kernel.stores[0].a");
}

}  // namespace
}  // namespace loopnest

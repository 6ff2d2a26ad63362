#include "formats/timeloop/problem.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/names.hpp"
#include "formats/sheet.hpp"
#include "formats/timeloop/attributes.hpp"
#include "formats/typed_text.hpp"

namespace loopnest::inline formats {
namespace {

Count whole(const Yaml& value, const std::string& name, Count most) {
  return size_in(value.text, name, most, value.where);
}

// A name that a statement can hold.
std::string identifier(std::string name) {
  std::ranges::replace_if(name, [](char c) { return !is_word_character(c); }, '_');
  return (name.empty() || !is_letter(name.front()) ? "T" + name : name).substr(0, max_name_bytes);
}

class ProblemReader {
 public:
  ProblemReader(const Yaml& problem, Reading& reading) : problem_(problem), reading_(reading) {
    const Yaml* instance = problem.find("instance");
    instance_ = instance != nullptr ? instance : &problem;
    shape_ = problem.find("shape");
  }

  Problem read() && {
    result_.workload = shape_ == nullptr || shape_->kind == Yaml::Kind::scalar ? named_shape() : inline_shape();
    read_densities();
    warn_of_unread(*instance_);
    if (instance_ != &problem_) warn_of_unread(problem_);
    return std::move(result_);
  }

 private:
  // "A: 0.5", or "A: {density: 0.5, distribution: …}".
  void read_densities() {
    const Yaml* const common = given("commonDensity");
    const Yaml* const each = given("densities");
    Workload& workload = result_.workload;
    for (const auto& [name, tensor] : result_.tensors) {
      const Yaml* const entry = common == nullptr && each != nullptr ? each->find(name) : common;
      if (entry == nullptr) continue;
      const Yaml* const value = entry->kind == Yaml::Kind::map ? entry->find("density") : entry;
      const double share = value != nullptr ? yaml_number(*value) : 0;
      if (share == 1) continue;
      if (share > 0 && share < 1 && tensor != workload.output()) {
        workload.elements.density.emplace_back(workload.tensors[tensor].name, share);
      } else {
        warn_of_density(*entry, name);
      }
    }
    for (const Yaml& entry : each != nullptr ? each->items : std::vector<Yaml>()) {
      const auto names_it = [&](const auto& tensor) { return yaml_key(tensor.first) == yaml_key(entry.key); };
      if (std::ranges::none_of(result_.tensors, names_it)) warn_of_density(entry, entry.key);
    }
  }

  void warn_of_density(const Yaml& entry, const std::string& tensor) {
    reading_.warn(message("density_ignored",
                          "{file}, line {line}: {name} counts as dense; only an input can have a density, between 0 "
                          "and 1 and spread evenly",
                          entry.where.with({{"name", excerpt(tensor)}})));
  }

  // From the instance, or else directly under the problem.
  const Yaml* given(const std::string& name) {
    read_.insert(yaml_key(name));
    const Yaml* value = instance_->find(name);
    return value != nullptr ? value : problem_.find(name);
  }

  // Timeloop has no default for a size.
  void read_sizes(const std::vector<std::string>& names) {
    std::vector<std::string> missing;
    for (const std::string& name : names) {
      if (const Yaml* size = given(name)) {
        dims_.push_back({name, whole(*size, name, max_size)});
        result_.dims.emplace_back(name, upper(identifier(name)));
      } else {
        missing.push_back(excerpt(name));
      }
    }
    if (!missing.empty()) refuse_missing(joined(missing));
  }

  [[noreturn]] void refuse_missing(const std::string& names) const {
    fail("timeloop_no_sizes",
         "{file}, line {line}: the problem gives no value for {names}; put each under instance, even a 1",
         instance_->where.with({{"names", names}}));
  }

  Count coefficient(const std::string& name, const Yaml* otherwise) {
    const Yaml* value = given(name);
    if (value == nullptr) value = otherwise;
    if (value == nullptr) refuse_missing(excerpt(name));
    return whole(*value, name, max_coefficient);
  }

  Window cnn_window() {
    const Yaml one{.text = "1"};
    return {.stride = {coefficient("Wstride", &one), coefficient("Hstride", &one)},
            .dilation = {coefficient("Wdilation", &one), coefficient("Hdilation", &one)}};
  }

  // One of those that come with Timeloop.
  Workload named_shape() {
    const std::string name = shape_ != nullptr ? yaml_key(shape_->text) : "cnn_layer";
    const bool conv = name == "cnn_layer";
    if (!conv && name != "gemm_abz") {
      fail("timeloop_shape_unknown",
           "{file}, line {line}: the shape \"{name}\" is not known; use cnn_layer or gemm_ABZ, or write the shape out",
           shape_->where.with({{"name", excerpt(shape_->text)}}));
    }
    if (const Yaml* m = given("M"); conv && m != nullptr && m->text != "1") {
      fail("timeloop_m_for_k",
           "{file}, line {line}: cnn_layer, which is the default shape, has no M; call the output channels K, "
           "or name another shape",
           m->where.with());
    }
    using Names = std::vector<std::string>;
    read_sizes(conv ? Names{"N", "K", "C", "P", "Q", "R", "S"} : Names{"M", "N", "K"});
    result_.tensors = conv ? cnn_tensors() : Named<TensorId>{{"A", 0}, {"B", 1}, {"Z", 2}};
    const Window window = conv ? cnn_window() : Window{};
    return workload_at(instance_->where, [&] { return conv ? make_conv(dims_, window) : make_gemm(dims_); });
  }

  Count declared_coefficient(const Yaml& name) {
    if (looks_numeric(name.text)) return whole(name, "projection", max_coefficient);
    if (const Yaml* coefficients = shape_->find("coefficients")) {
      for (const Yaml& entry : coefficients->items) {
        if (yaml_key(text_in(entry, "name")) == yaml_key(name.text))
          return coefficient(name.text, entry.find("default"));
      }
    }
    fail("timeloop_coefficient_unknown",
         "{file}, line {line}: \"{name}\" is not among the shape's coefficients; add it there",
         name.where.with({{"name", excerpt(name.text)}}));
  }

  [[noreturn]] static void refuse_projection(const Yaml& part) {
    fail("timeloop_projection",
         "{file}, line {line}: each axis of a projection must be a dimension or a list of terms, such as {example}",
         part.where.with({{"example", "[[R, Wdilation], [P, Wstride]]"}}));
  }

  std::string projected_name(const Yaml& dim) {
    const std::string name = upper(identifier(dim.text));
    if (!contains(dims_, name, [](const Dimension& known) { return upper(identifier(known.name)); })) {
      fail("timeloop_dimension_unknown", "{file}, line {line}: \"{name}\" is not among the shape's dimensions, {known}",
           dim.where.with({{"name", excerpt(dim.text)}, {"known", name_list(dims_)}}));
    }
    projected_.insert(name);
    return name;
  }

  // "2*P"
  std::string term_text(const Yaml& term) {
    if (term.kind != Yaml::Kind::list || term.items.empty() || term.items.size() > 2) refuse_projection(term);
    const std::string name = projected_name(term.items.front());
    return std::to_string(term.items.size() == 2 ? declared_coefficient(term.items[1]) : 1) + "*" + name;
  }

  // "2*P+1*R". A dimension's bare name is an axis too.
  std::string axis_text(const Yaml& axis, bool output) {
    if (axis.kind == Yaml::Kind::scalar) return projected_name(axis);
    if (axis.kind != Yaml::Kind::list || axis.items.empty() || axis.items.size() > max_dims) refuse_projection(axis);
    const auto terms = mapped(axis.items, [&](const Yaml& term) { return term_text(term); });
    if (output && terms.size() > 1) {
      fail("timeloop_transposed",
           "{file}, line {line}: an axis of the output is a sum, as in a transposed convolution, which the model does "
           "not cover; give each axis of the output one dimension",
           axis.where.with());
    }
    return joined(terms, "+");
  }

  // "Inputs[1*C,2*P+1*R]"
  std::string space_text(const Yaml& space, bool output) {
    std::vector<std::string> axes;
    for (const Yaml& axis : list_in(space, "projection")) {
      if (axes.size() == max_dims) refuse_projection(axis);
      axes.push_back(axis_text(axis, output));
    }
    return identifier(text_in(space, "name")) + "[" + joined(axes, ",") + "]";
  }

  std::string statement_text() {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    for (const Yaml& space : shape_list("data_spaces", max_tensors)) {
      const bool output = is_true(text_in(space, "read_write"));
      (output ? outputs : inputs).push_back(space_text(space, output));
    }
    if (outputs.size() != 1 || inputs.empty()) {
      fail("timeloop_output",
           "{file}, line {line}: one data space must have read_write: true, and at least one other must not",
           shape_->find("data_spaces")->where.with());
    }
    // A statement's first operand has the role of the input.
    std::ranges::stable_partition(inputs, [](const std::string& input) { return !lower(input).starts_with("weight"); });
    return outputs.front() + " += " + joined(inputs, " * ");
  }

  [[nodiscard]] const std::vector<Yaml>& shape_list(const std::string& key, std::size_t most) const {
    const std::vector<Yaml>& list = list_in(*shape_, key);
    if (list.size() > most) refuse_length(list[most].where, key, most);
    return list;
  }

  // A dimension that indexes nothing may only be dropped if it has one step.
  std::vector<Dimension> projected_sizes() const {
    std::vector<Dimension> sizes;
    for (const auto& [name, size] : dims_) {
      if (projected_.contains(upper(identifier(name)))) {
        sizes.push_back({identifier(name), size});
      } else if (size > 1) {
        fail("timeloop_dimension_unused", "{file}, line {line}: no projection uses {dim}; use it in one, or remove it",
             shape_->where.with({{"dim", excerpt(name)}}));
      }
    }
    return sizes;
  }

  Workload inline_shape() {
    if (const Yaml* flatten = shape_->find("flatten")) {
      fail("timeloop_flatten",
           "{file}, line {line}: flattened dimensions are not supported; write each as one dimension",
           flatten->where.with());
    }
    const auto names = mapped(shape_list("dimensions", max_dims), &Yaml::text);
    read_sizes(names);
    const std::string text = statement_text();
    const std::vector<Dimension> sizes = projected_sizes();
    return workload_at(shape_->where, [&] { return familiar(make_einsum(text, sizes)); });
  }

  void note_names(const Workload& einsum, const std::optional<Recognized>& known) {
    for (auto& [theirs, ours] : result_.dims) {
      const std::optional<Dim> dim = einsum.find_dim(ours);
      if (!dim || known) ours = dim ? known->names[*dim] : "";
    }
    for (const Yaml& space : list_in(*shape_, "data_spaces")) {
      const std::string name = text_in(space, "name");
      TensorId id = index_of(einsum.tensors, identifier(name), &Tensor::name);
      if (known && known->swapped && id < 2) id = 1 - id;
      result_.tensors.emplace_back(name, id);
    }
  }

  Workload familiar(Workload einsum) {
    std::optional<Recognized> known = recognize(einsum);
    note_names(einsum, known);
    if (!known) return einsum;
    std::vector<std::string> changes;
    for (Dim dim = 0; dim < einsum.dims.size(); ++dim) {
      const std::string& name = known->names[dim];
      if (!name.empty() && name != einsum.dims[dim].name) changes.push_back(einsum.dims[dim].name + " → " + name);
    }
    if (!changes.empty()) {
      reading_.warn(message("dimensions_renamed",
                            "Going by the projections, dimensions have other letters here: {changes}",
                            {{"changes", joined(changes)}}));
    }
    return std::move(known->workload);
  }

  void warn_of_unread(const Yaml& map) {
    for (const Yaml& item : map.items) {
      const std::string key = yaml_key(item.key);
      // A stray size or coefficient of 1 would change nothing.
      if (read_.contains(key) || item.text == "1") continue;
      reading_.warn(message("key_ignored", "{file}, line {line}: {key} is ignored, because the shape does not use it",
                            item.where.with({{"key", excerpt(item.key)}})));
    }
  }

  const Yaml& problem_;
  Reading& reading_;
  const Yaml* instance_;
  const Yaml* shape_;
  Problem result_;
  std::vector<Dimension> dims_;  // by the file's names
  std::set<std::string> projected_;
  std::set<std::string> read_{"version", "shape", "instance"};
};

}  // namespace

Problem read_problem(const Yaml& problem, Reading& reading) { return ProblemReader(problem, reading).read(); }

}  // namespace loopnest::inline formats

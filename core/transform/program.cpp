#include "transform/program.hpp"

#include <isl/aff.h>
#include <isl/local_space.h>
#include <isl/map.h>
#include <isl/space.h>

namespace loopnest::polyhedral {
namespace {

// Turns the kernel's expressions into functions and sets of one statement's instances.
class Translator {
 public:
  Translator(const isl::space& parameters, std::size_t statement, const std::vector<std::string>& iterators)
      : space_(parameters.add_named_tuple(named(parameters.ctx(), statement_name(statement)),
                                          static_cast<unsigned>(iterators.size()))) {
    for (unsigned dim = 0; dim < iterators.size(); ++dim) {
      space_ = isl::manage(isl_space_set_dim_name(space_.release(), isl_dim_set, dim, iterators[dim].c_str()));
    }
  }

  [[nodiscard]] isl::set universe() const { return space_.universe_set(); }

  [[nodiscard]] isl::aff variable(isl_dim_type type, Count position) const {
    return isl::manage(
        isl_aff_var_on_domain(isl_local_space_from_space(space_.copy()), type, static_cast<unsigned>(position)));
  }

  [[nodiscard]] isl::pw_aff number(const Affine& affine) const {
    const auto operand = [&](std::size_t at) { return number(affine.operands[at]); };
    const isl::val value = to_val(space_.ctx(), affine.value);
    switch (affine.op) {
      case AffineOp::iterator:
        return variable(isl_dim_set, affine.value);
      case AffineOp::parameter:
        return variable(isl_dim_param, affine.value);
      case AffineOp::add:
        return operand(0).add(operand(1));
      case AffineOp::times:
        return operand(0).scale(value);
      case AffineOp::divide:
        return operand(0).tdiv_q(constant(value));
      case AffineOp::remainder:
        return operand(0).tdiv_r(constant(value));
      case AffineOp::floor_divide:
        return operand(0).scale_down(value).floor();
      case AffineOp::min:
        return operand(0).min(operand(1));
      case AffineOp::max:
        return operand(0).max(operand(1));
      case AffineOp::select: {
        const isl::set chosen = condition(affine.operands[0]);
        return operand(1).intersect_domain(chosen).union_add(operand(2).subtract_domain(chosen));
      }
      default:
        return constant(value);
    }
  }

  [[nodiscard]] isl::set condition(const Affine& affine) const {
    const std::vector<Affine>& parts = affine.operands;
    switch (affine.op) {
      case AffineOp::less_equal:
        return number(parts[0]).le_set(number(parts[1])).coalesce();
      case AffineOp::equal:
        return number(parts[0]).eq_set(number(parts[1]));
      case AffineOp::both:
        return condition(parts[0]).intersect(condition(parts[1]));
      case AffineOp::either:
        return condition(parts[0]).unite(condition(parts[1])).coalesce();
      default:
        return condition(parts[0]).complement();
    }
  }

  // It rises as the loop runs.
  [[nodiscard]] isl::aff time(const KernelLoop& loop, std::size_t depth) const {
    const isl::aff iterator = variable(isl_dim_set, static_cast<Count>(depth));
    return loop.step > 0 ? iterator : iterator.neg();
  }

  [[nodiscard]] isl::set iterations(const KernelLoop& loop, std::size_t depth) const {
    const isl::pw_aff start = number(loop.start);
    const isl::pw_aff gone = isl::pw_aff(time(loop, depth)).sub(loop.step > 0 ? start : start.neg());
    const isl::pw_aff zero = constant(isl::val::zero(space_.ctx()));
    const isl::set on_a_step = gone.mod(to_val(space_.ctx(), loop.step).abs()).eq_set(zero);
    return gone.ge_set(zero).intersect(on_a_step).intersect(condition(loop.condition)).coalesce();
  }

  [[nodiscard]] isl::map elements(const ArrayAccess& access, const isl::set& domain) const {
    isl::map map = isl::manage(isl_map_from_domain(domain.copy()));
    for (const Affine& index : access.index) {
      map = isl::manage(isl_map_flat_range_product(map.release(), number(index).as_map().release()));
    }
    return map.set_range_tuple(named(space_.ctx(), access.array)).coalesce();
  }

 private:
  [[nodiscard]] isl::pw_aff constant(const isl::val& value) const {
    return space_.zero_aff_on_domain().add_constant(value);
  }

  isl::space space_;
};

class Modeller {
 public:
  Modeller(isl::ctx ctx, const Kernel& kernel) : kernel_(kernel), parameters_(isl::space::unit(ctx)) {
    program_.parameters = kernel.parameters;
    for (const std::string& name : kernel.parameters) parameters_ = parameters_.add_param(named(ctx, name));
  }

  Program build() && {
    add(kernel_.body, program_.source_order.root);
    return std::move(program_);
  }

 private:
  // A branch leaves no trace in the tree: it only narrows the domains.
  void add(const std::vector<KernelNode>& nodes, TreeNode& parent) {
    for (const KernelNode& node : nodes) {
      if (node.kind == KernelNodeKind::statement) {
        parent.body.push_back({.statement = node.statement});
        add_statement(node.statement);
        continue;
      }
      const bool loop = node.kind == KernelNodeKind::loop;
      if (loop) parent.body.push_back({.id = loop_id(node.loop.iterator)});
      around_.push_back(&node);
      add(node.body, loop ? parent.body.back() : parent);
      around_.pop_back();
    }
  }

  // The first loop over a variable has its name, even if an earlier loop's suffix could have spelt that.
  std::string loop_id(const std::string& iterator) {
    Schedule& schedule = program_.source_order;
    if (schedule.used_ids.empty()) {
      schedule.used_ids.insert(kernel_.names.begin(), kernel_.names.end());
      for (const KernelStatement& statement : kernel_.statements) {
        schedule.used_ids.insert(statement.iterators.begin(), statement.iterators.end());
      }
    }
    return named_.insert(iterator).second ? iterator : schedule.fresh_id(iterator, "_");
  }

  void add_statement(std::size_t number) {
    const KernelStatement& statement = kernel_.statements[number];
    const Translator translator(parameters_, number, statement.iterators);
    isl::set domain = translator.universe();
    std::vector<isl::aff> times;
    for (const KernelNode* node : around_) {
      if (node->kind == KernelNodeKind::branch) {
        domain = domain.intersect(translator.condition(node->condition));
      } else {
        domain = domain.intersect(translator.iterations(node->loop, times.size()));
        times.push_back(translator.time(node->loop, times.size()));
      }
    }
    domain = domain.coalesce();
    for (const bool write : {false, true}) {
      ReductionKind reduction = statement.reduction;
      for (const ArrayAccess& access : write ? statement.writes : statement.reads) {
        program_.accesses.push_back({number, access.array, translator.elements(access, domain), write, reduction});
        reduction = ReductionKind::none;
      }
    }
    program_.statements.push_back(
        {statement_text(statement, statement.iterators), statement.place.line, statement.iterators});
    program_.domains.push_back(domain);
    program_.source_order.times.push_back(std::move(times));
  }

  const Kernel& kernel_;
  isl::space parameters_;
  std::vector<const KernelNode*> around_;
  std::set<std::string> named_;
  Program program_;
};

}  // namespace

Program model_kernel(isl::ctx ctx, const Kernel& kernel) { return Modeller(ctx, kernel).build(); }

}  // namespace loopnest::polyhedral

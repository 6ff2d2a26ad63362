#include "transform/program.hpp"

#include <isl/aff.h>
#include <isl/map.h>
#include <isl/set.h>

#include <algorithm>

#include "base/lists.hpp"
#include "transform/translator.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

// When a loop ends, as numbers that rise in the source's order, and then the value of its variable.
struct LoopExit {
  isl::set points;
  std::vector<isl::aff> moment;
  isl::aff value;
};

// That of the latest exit.
isl::pw_aff last_value(const std::vector<LoopExit>& exits) {
  std::size_t longest = 0;
  for (const LoopExit& exit : exits) longest = std::max(longest, exit.moment.size());
  std::optional<isl::set> all;
  for (const LoopExit& exit : exits) {
    std::vector<isl::aff> row = exit.moment;
    row.resize(longest, exit.points.space().zero_aff_on_domain());
    row.push_back(exit.value);
    unite_into(all, time_map(exit.points, row, row.size()).range());
  }
  return all->lexmax_pw_multi_aff().at(static_cast<int>(longest)).coalesce();
}

SubscriptValues subscript_values(const isl::map& elements, unsigned subscript) {
  isl_set* values = elements.range().project_out_all_params().release();
  values = isl_set_project_out(values, isl_dim_set, subscript + 1, elements.range_tuple_dim() - subscript - 1);
  const isl::set own = isl::manage(isl_set_project_out(values, isl_dim_set, 0, subscript));
  if (own.is_empty()) return {};
  const isl::val offset = own.sample_point().multi_val().at(0);
  const isl::val stride = own.is_singleton() ? isl::val::zero(own.ctx()) : own.stride(0);
  const isl::val most = to_val(own.ctx(), max_bytes);
  return offset.abs().gt(most) || stride.gt(most) ? SubscriptValues{}
                                                  : SubscriptValues{to_count(offset), to_count(stride)};
}

class Modeller {
 public:
  Modeller(isl::ctx ctx, const Kernel& kernel) : kernel_(kernel) {
    isl::space parameters = isl::space::unit(ctx);
    for (const std::string& name : kernel.parameters) parameters = parameters.add_param(named(ctx, name));
    isl_set* context = parameters.universe_set().release();
    for (unsigned at = 0; at < kernel.parameters.size(); ++at) {
      if (contains(kernel.unsigned_parameters, kernel.parameters[at]))
        context = isl_set_lower_bound_si(context, isl_dim_param, at, 0);
    }
    program_.context = isl::manage(context);
    program_.parameters = kernel.parameters;
  }

  Program build() && {
    add(kernel_.body, isl::manage(isl_set_from_params(program_.context.copy())), program_.source_order.root);
    for (const auto& [name, exits] : exits_) program_.final_values.emplace(name, last_value(exits));
    return std::move(program_);
  }

 private:
  struct Around {
    const KernelLoop* loop = nullptr;
    Count number = 0;  // in the order of the source
  };

  // `reached` are the iterations of the loops around the nodes in which they run.
  void add(const std::vector<KernelNode>& nodes, const isl::set& reached, TreeNode& parent) {
    for (const KernelNode& node : nodes) {
      if (node.kind == KernelNodeKind::statement) {
        parent.body.push_back({.statement = node.statement});
        add_statement(node.statement, reached);
      } else if (node.kind == KernelNodeKind::branch) {
        // A branch leaves no trace in the tree: it only narrows the domains.
        check_ranges(kernel_, node.condition, reached, node.place);
        add(node.body, reached.intersect(Translator(reached.space()).condition(node.condition)), parent);
      } else {
        TreeNode loop{.id = has_statement(node) ? loop_id(node.loop.iterator) : ""};
        around_.push_back({&node.loop, loops_++});
        add(node.body, iterations(node, reached), loop);
        around_.pop_back();
        if (!loop.body.empty()) parent.body.push_back(std::move(loop));
      }
    }
  }

  static bool has_statement(const KernelNode& node) {
    return node.kind == KernelNodeKind::statement || std::ranges::any_of(node.body, has_statement);
  }

  isl::set iterations(const KernelNode& node, const isl::set& reached) {
    const KernelLoop& loop = node.loop;
    check_ranges(kernel_, loop.start, reached, node.place);
    const unsigned depth = reached.tuple_dim();
    const isl::set inside = isl::manage(isl_set_set_dim_name(isl_set_add_dims(reached.copy(), isl_dim_set, 1),
                                                             isl_dim_set, depth, loop.iterator.c_str()));
    const Translator translator(inside.space());
    const isl::set holds = translator.condition(loop.condition);
    const isl::set steps = translator.steps(loop);
    const isl::set plain = inside.intersect(steps.intersect(holds).coalesce());
    const bool may_wrap = has_op(loop.condition, {AffineOp::in_signed_range, AffineOp::in_both_ranges});
    if (!may_wrap && !loop.lasting) return plain;

    const isl::set tested = translator.tested(loop, inside.intersect(steps));
    const isl::set exits = tested.subtract(holds).coalesce();
    if (loop.lasting) note_exits(loop, exits);
    if (!may_wrap) return plain;
    isl_set* const ending = isl_set_eliminate(exits.copy(), isl_dim_set, depth, 1);
    const isl::set finite = tested.intersect(isl::manage(ending));
    check_ends(kernel_, node, reached.subtract(isl::manage(isl_set_project_out(exits.copy(), isl_dim_set, depth, 1))));
    check_ranges(kernel_, loop.condition, finite, node.place);
    return finite.intersect(holds).coalesce();
  }

  void note_exits(const KernelLoop& loop, const isl::set& points) {
    const Translator translator(points.space());
    std::vector<isl::aff> moment;
    for (std::size_t depth = 0; depth < around_.size(); ++depth) {
      moment.push_back(points.space().zero_aff_on_domain().add_constant(to_val(points.ctx(), around_[depth].number)));
      moment.push_back(translator.time(*around_[depth].loop, depth));
    }
    const isl::aff value = loop.step > 0 ? moment.back() : moment.back().neg();
    moment.pop_back();
    exits_[loop.iterator].push_back({points, std::move(moment), value});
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

  void add_statement(std::size_t number, const isl::set& reached) {
    const KernelStatement& statement = kernel_.statements[number];
    isl::id name = named(reached.ctx(), statement_name(number));
    isl::set whole = reached.coalesce();
    const isl::set domain = isl::manage(isl_set_set_tuple_id(whole.release(), name.release()));
    const Translator translator(domain.space());
    std::vector<isl::aff> times;
    times.reserve(around_.size());
    for (const Around& around : around_) times.push_back(translator.time(*around.loop, times.size()));
    for (const bool write : {false, true}) {
      ReductionKind reduction = statement.reduction;
      for (const ArrayAccess& access : write ? statement.writes : statement.reads) {
        for (const Affine& index : access.index) check_ranges(kernel_, index, domain, statement.place);
        ElementAccess& added = program_.accesses.emplace_back(ElementAccess{
            number, access.array, translator.elements(access, domain), write, reduction, access.private_depth});
        for (unsigned at = 0; at < access.index.size(); ++at)
          added.subscripts.push_back(subscript_values(added.elements, at));
        reduction = ReductionKind::none;
      }
    }
    program_.statements.push_back(
        {statement_text(statement, statement.iterators), statement.place.line, statement.iterators});
    program_.domains.push_back(domain);
    program_.source_order.times.push_back(std::move(times));
  }

  const Kernel& kernel_;
  std::vector<Around> around_;
  Count loops_ = 0;
  std::map<std::string, std::vector<LoopExit>> exits_;  // of the lasting loops, by their variables
  std::set<std::string> named_;
  Program program_;
};

}  // namespace

Program model_kernel(isl::ctx ctx, const Kernel& kernel) { return Modeller(ctx, kernel).build(); }

}  // namespace loopnest::inline transform::polyhedral

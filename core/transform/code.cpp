#include "transform/code.hpp"

#include <algorithm>
#include <utility>

#include "transform/code_expression.hpp"

namespace loopnest::polyhedral {
namespace {

// By statement: the loops around it, from the outside in.
using Surroundings = std::vector<std::vector<const ScheduleLoop*>>;

Surroundings surroundings(const Kernel& kernel, const std::vector<ScheduleNode>& nodes) {
  Surroundings around(kernel.statements.size());
  for (const ScheduleNode& node : nodes) {
    for (const std::size_t statement : node.statements) {
      for (const ScheduleLoop& loop : node.loops) around[statement].push_back(&loop);
    }
  }
  return around;
}

// isl calls the variable of a loop by its depth, which no parameter can be called.
isl::ast_node build_ast(const isl::schedule& schedule, const Surroundings& around) {
  isl::ctx ctx = schedule.ctx();
  // Otherwise isl divides a loop by its stride, and so undoes a step that scales it.
  isl_options_set_ast_build_scale_strides(ctx.get(), 0);
  std::size_t deepest = 0;
  for (const auto& loops : around) deepest = std::max(deepest, loops.size());
  isl::id_list depths(ctx, static_cast<int>(deepest));
  for (std::size_t depth = 0; depth < deepest; ++depth) depths = depths.add(named(ctx, std::to_string(depth)));
  return isl::manage(isl_ast_build_set_iterators(isl::ast_build(ctx).release(), depths.release())).node_from(schedule);
}

std::size_t number_of(const isl::ast_expr& identifier) { return number_in(identifier.as<isl::ast_expr_id>().id()); }

// The first at or under the node: the statement's name, then the values of its iterators.
isl::ast_expr_op first_call(const isl::ast_node& node) {
  if (node.isa<isl::ast_node_for>()) return first_call(node.as<isl::ast_node_for>().body());
  if (node.isa<isl::ast_node_if>()) return first_call(node.as<isl::ast_node_if>().then_node());
  if (node.isa<isl::ast_node_mark>()) return first_call(node.as<isl::ast_node_mark>().node());
  if (node.isa<isl::ast_node_block>()) return first_call(node.as<isl::ast_node_block>().children().at(0));
  return node.as<isl::ast_node_user>().expr().as<isl::ast_expr_op>();
}

std::size_t statement_of(const isl::ast_expr_op& call) { return number_of(call.arg(0)); }

// isl's loops all count up. One that only ever lowers the source's iterators reads better as its negation.
bool counts_down(const isl::ast_expr_op& call, const std::string& identifier) {
  bool falls = false;
  for (int i = 1; std::cmp_less(i, call.n_arg()); ++i) {
    const int sign = slope_sign(call.arg(i), identifier);
    if (sign > 0) return false;
    falls = falls || sign < 0;
  }
  return falls;
}

std::string advance(const std::string& step, bool down) {
  if (step == "1") return down ? "--" : "++";
  return (down ? " -= " : " += ") + step;
}

// On one line, and with nothing in it that ends the comment or begins another.
std::string comment(const std::string& text) {
  std::string safe;
  for (const char c : text) {
    const char last = safe.empty() ? ' ' : safe.back();
    if ((c == '/' && last == '*') || (c == '*' && last == '/')) safe += ' ';
    safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return "/* " + (safe.empty() ? "mark" : safe) + " */";
}

std::string remark(Parallelism parallelism) {
  if (parallelism == Parallelism::sequential) return "";
  return parallelism == Parallelism::parallel ? "  // parallel" : "  // parallel as a reduction";
}

std::set<std::string> names_in_use(const Kernel& kernel, const Surroundings& around) {
  std::set<std::string> names(kernel.names.begin(), kernel.names.end());
  for (const auto& loops : around) {
    for (const ScheduleLoop* loop : loops) names.insert(loop->id);
  }
  return names;
}

class CodeWriter {
 public:
  // With `wide`, all arithmetic is in long long.
  CodeWriter(const Kernel& kernel, const Surroundings& around, bool wide)
      : kernel_(kernel),
        around_(around),
        type_(wide || kernel.long_iterators ? "long long" : "int"),
        taken_(names_in_use(kernel, around)),
        expressions_(taken_) {
    // Bounds go below zero, so an unsigned size is always cast.
    for (const std::string& name : wide ? kernel.parameters : kernel.unsigned_parameters) {
      expressions_.bind(name, "(" + type_ + ")" + name);
    }
  }

  // A variable that the source declares outside its loops may be used after them. The others stay out of sight.
  std::string write(const isl::ast_node& ast) {
    const auto declare = [&](bool inner) {
      for (const KernelLocal& local : kernel_.locals) {
        if ((local.depth > 0) == inner) line(local.declaration);
      }
    };
    const bool enclosed = std::ranges::any_of(kernel_.locals, [](const KernelLocal& local) { return local.depth > 0; });
    declare(false);
    if (enclosed) {
      line("{");
      ++indent_;
      declare(true);
    }
    node(ast);
    if (enclosed) {
      --indent_;
      line("}");
    }
    return expressions_.definitions() + code_ + expressions_.removals();
  }

  [[nodiscard]] bool has_large_number() const { return expressions_.has_large_number(); }

 private:
  void line(const std::string& text) { code_ += std::string(2 * indent_, ' ') + text + "\n"; }

  void indented(const isl::ast_node& body) {
    ++indent_;
    node(body);
    --indent_;
  }

  void node(const isl::ast_node& ast) {
    if (ast.isa<isl::ast_node_for>()) return loop(ast.as<isl::ast_node_for>());
    if (ast.isa<isl::ast_node_if>()) return branch(ast.as<isl::ast_node_if>(), "");
    if (ast.isa<isl::ast_node_user>()) return statement(ast);
    if (ast.isa<isl::ast_node_mark>()) {
      line(comment(ast.as<isl::ast_node_mark>().id().name()));
      return node(ast.as<isl::ast_node_mark>().node());
    }
    const isl::ast_node_list children = ast.as<isl::ast_node_block>().children();
    for (int child = 0; std::cmp_less(child, children.size()); ++child) node(children.at(child));
  }

  // A loop's id, unless the source has a use for that name.
  std::string variable(const std::string& id) {
    if (!std::ranges::binary_search(kernel_.names, id)) return id;
    const auto [entry, fresh] = renamed_.try_emplace(id, free_name(id, taken_));
    if (fresh) taken_.insert(entry->second);
    return entry->second;
  }

  // "i < 1024" where isl says "i <= 1023".
  std::string condition(const isl::ast_expr& test, const std::string& name, bool unit_step) {
    if (unit_step && test.isa<isl::ast_expr_op>() && test.as<isl::ast_expr_op>().isa<isl::ast_expr_op_le>()) {
      const auto op = test.as<isl::ast_expr_op>();
      const isl::ast_expr last = op.arg(1);
      if (expressions_.text(op.arg(0)) == name && last.isa<isl::ast_expr_int>() &&
          last.as<isl::ast_expr_int>().val().is_pos()) {
        const isl::val end = last.as<isl::ast_expr_int>().val().add(1);
        return name + " < " + expressions_.text(isl::manage(isl_ast_expr_from_val(end.copy())));
      }
    }
    return expressions_.text(test);
  }

  void loop(const isl::ast_node_for& ast) {
    const std::size_t depth = number_of(ast.iterator());
    const isl::ast_expr_op call = first_call(ast);
    const bool down = counts_down(call, std::to_string(depth));
    const ScheduleLoop& scheduled = *around_.at(statement_of(call)).at(depth);
    const std::string name = variable(scheduled.id);
    expressions_.bind(std::to_string(depth), name, down);
    const std::string step = expressions_.text(ast.inc());
    const isl::ast_node body = ast.body();
    const bool braces = body.isa<isl::ast_node_block>() || body.isa<isl::ast_node_mark>();
    line("for (" + type_ + " " + name + " = " + expressions_.text(ast.init(), down) + "; " +
         condition(ast.cond(), name, step == "1") + "; " + name + advance(step, down) + (braces ? ") {" : ")") +
         remark(scheduled.parallelism));
    indented(body);
    if (braces) line("}");
  }

  // Always with braces, so that no `else` can dangle.
  void branch(const isl::ast_node_if& ast, const std::string& before) {
    line(before + "if (" + expressions_.text(ast.cond()) + ") {");
    indented(ast.then_node());
    if (ast.has_else_node()) {
      const isl::ast_node other = ast.else_node();
      if (other.isa<isl::ast_node_if>()) return branch(other.as<isl::ast_node_if>(), "} else ");
      line("} else {");
      indented(other);
    }
    line("}");
  }

  void statement(const isl::ast_node& ast) {
    const isl::ast_expr_op call = first_call(ast);
    std::vector<std::string> values;
    values.reserve(call.n_arg());
    for (int i = 1; std::cmp_less(i, call.n_arg()); ++i) values.push_back(expressions_.text(call.arg(i)));
    line(statement_text(kernel_.statements.at(statement_of(call)), values));
  }

  const Kernel& kernel_;
  const Surroundings& around_;
  std::string type_;  // of the loops' variables
  std::set<std::string> taken_;
  std::map<std::string, std::string> renamed_;
  ExpressionWriter expressions_;
  std::string code_;
  std::size_t indent_ = 0;
};

}  // namespace

std::string c_code(const Kernel& kernel, const isl::schedule& schedule, const std::vector<ScheduleNode>& nodes) {
  const Surroundings around = surroundings(kernel, nodes);
  const isl::ast_node ast = build_ast(schedule, around);
  CodeWriter narrow(kernel, around, false);
  std::string code = narrow.write(ast);
  if (narrow.has_large_number()) return CodeWriter(kernel, around, true).write(ast);
  return code;
}

}  // namespace loopnest::polyhedral

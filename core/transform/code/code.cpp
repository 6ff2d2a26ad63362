#include "transform/code/code.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "transform/code/tree.hpp"
#include "transform/code/variables.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

struct Temporary {
  const KernelLocal* local = nullptr;
  Storage storage;
  std::set<const isl_ast_node*> homes;
};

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

std::set<std::string> names_in_use(const Kernel& kernel, const LoopPaths& around) {
  std::set<std::string> names(kernel.names.begin(), kernel.names.end());
  for (const auto& loops : around) {
    for (const TreeNode* loop : loops) names.insert(loop->id);
  }
  return names;
}

class CodeWriter {
 public:
  // With `wide`, all arithmetic is in long long.
  CodeWriter(const Kernel& kernel, const LoopPaths& around, const Carriers& carriers,
             const std::vector<Temporary>& temporaries, bool wide)
      : kernel_(kernel),
        around_(around),
        carriers_(carriers),
        temporaries_(temporaries),
        statements_(kernel.statements),
        type_(wide || kernel.long_iterators ? "long long" : "int"),
        taken_(names_in_use(kernel, around)),
        expressions_(taken_) {
    // Bounds go below zero, so an unsigned size is always cast.
    for (const std::string& name : wide ? kernel.parameters : kernel.unsigned_parameters) {
      expressions_.bind(name, "(" + type_ + ")" + name);
    }
    for (KernelStatement& statement : statements_) {
      if (wide) keep_ints_narrow(statement);
      for (const Temporary& temporary : temporaries)
        choose_copies(statement, temporary.local->name, temporary.storage, expressions_);
    }
  }

  // A variable that the source declares outside its loops may be used after them. The others stay out of sight.
  std::string write(const isl::ast_node& ast, const Program& program) {
    for (const KernelLocal& local : kernel_.locals) {
      if (!local.temporary) line(declaration_of(local));
    }
    if (is_home(ast)) {
      line("{");
      indented(ast);
      line("}");
    } else {
      node(ast);
    }
    lines(final_assignments(program, expressions_));
    return expressions_.definitions() + code_ + expressions_.removals();
  }

  [[nodiscard]] bool has_large_number() const { return expressions_.has_large_number(); }

 private:
  void line(const std::string& text) { code_ += std::string(2 * indent_, ' ') + text + "\n"; }

  void lines(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) line(text);
  }

  [[nodiscard]] bool is_home(const isl::ast_node& body) const {
    return std::ranges::any_of(temporaries_, [&](const Temporary& one) { return one.homes.contains(body.get()); });
  }

  void indented(const isl::ast_node& body) {
    ++indent_;
    const std::size_t outer = declared_.size();
    std::vector<std::string> closing;
    for (const Temporary& temporary : temporaries_) {
      if (!temporary.homes.contains(body.get())) continue;
      const Lifetime lifetime = lifetime_of(*temporary.local, temporary.storage, expressions_);
      lines(lifetime.opening);
      append(closing, lifetime.closing);
      declared_.push_back(&temporary.storage);
    }
    node(body);
    lines(closing);
    declared_.resize(outer);
    --indent_;
  }

  // Whether its iterations take turns with a temporary that had to be declared outside it.
  [[nodiscard]] bool shares_temporary(const isl::ast_node_for& loop) const {
    return std::ranges::any_of(
        declared_, [&](const Storage* storage) { return depth_of(loop) < storage->depth && uses(loop, *storage); });
  }

  void node(const isl::ast_node& ast) {
    if (ast.isa<isl::ast_node_for>()) return loop(ast.as<isl::ast_node_for>());
    if (ast.isa<isl::ast_node_if>()) return branch(ast.as<isl::ast_node_if>(), "");
    if (ast.isa<isl::ast_node_user>()) return statement(ast);
    if (ast.isa<isl::ast_node_mark>()) line(comment(ast.as<isl::ast_node_mark>().id().name()));
    for (const isl::ast_node& part : parts_of(ast)) node(part);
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
    const std::size_t depth = depth_of(ast);
    const isl::ast_expr_op call = first_call(ast);
    const bool down = counts_down(call, std::to_string(depth));
    const TreeNode& scheduled = *around_.at(statement_of(call)).at(depth);
    const std::string name = variable(scheduled.id);
    expressions_.bind(std::to_string(depth), name, down);
    const std::string step = expressions_.text(ast.inc());
    const isl::ast_node body = ast.body();
    const bool braces = body.isa<isl::ast_node_block>() || body.isa<isl::ast_node_mark>() || is_home(body);
    line("for (" + type_ + " " + name + " = " + expressions_.text(ast.init(), down) + "; " +
         condition(ast.cond(), name, step == "1") + "; " + name + advance(step, down) + (braces ? ") {" : ")") +
         remark(shares_temporary(ast) ? Parallelism::sequential : parallelism_of(scheduled, carriers_)));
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
    line(statement_text(statements_.at(statement_of(call)), values));
  }

  const Kernel& kernel_;
  const LoopPaths& around_;
  const Carriers& carriers_;
  const std::vector<Temporary>& temporaries_;
  std::vector<KernelStatement> statements_;  // the kernel's, as they are written here
  std::vector<const Storage*> declared_;     // in the blocks that are open
  std::string type_;                         // of the loops' variables
  std::set<std::string> taken_;
  std::map<std::string, std::string> renamed_;
  ExpressionWriter expressions_;
  std::string code_;
  std::size_t indent_ = 0;
};

}  // namespace

std::string c_code(const Kernel& kernel, const Program& program, const Schedule& schedule, const isl::schedule& tree,
                   const Carriers& carriers) {
  const LoopPaths around = loop_paths(schedule);
  std::size_t deepest = 0;
  for (const auto& loops : around) deepest = std::max(deepest, loops.size());
  const CodeTree ast(program, tree, deepest, std::ranges::any_of(kernel.locals, &KernelLocal::temporary));
  std::vector<Temporary> temporaries;
  for (const KernelLocal& local : kernel.locals) {
    if (!local.temporary) continue;
    Temporary& temporary = temporaries.emplace_back(Temporary{&local, storage_for(local.name, program, schedule)});
    temporary.homes = ast.homes(temporary.storage);
  }
  CodeWriter narrow(kernel, around, carriers, temporaries, false);
  std::string code = narrow.write(ast.root(), program);
  if (narrow.has_large_number())
    return CodeWriter(kernel, around, carriers, temporaries, true).write(ast.root(), program);
  return code;
}

}  // namespace loopnest::inline transform::polyhedral

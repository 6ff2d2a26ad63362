#include "transform/c/parser.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "transform/c/stages.hpp"

namespace loopnest::inline transform {
namespace c_source {
namespace {

constexpr std::size_t max_loop_depth = 16;
constexpr std::size_t max_statements = 200;

using Body = std::vector<KernelNode>;

bool passes_int(const Affine& affine) {
  return std::abs(affine.value) > max_size || std::ranges::any_of(affine.operands, passes_int);
}

class NestParser {
 public:
  NestParser(Tokens nest, CScope& scope) : cursor_(nest), scope_(scope) {}

  Kernel run() && {
    const CToken& first = cursor_.peek();
    while (!cursor_.done()) item(kernel_.body);
    if (!has_loop_)
      first.fail("c_no_loop", "Line {line}, column {column}: there is no for loop with an assignment in it; write one");
    for (auto& [symbol, local] : locals_) {
      if (symbol->as_iterator == nullptr || scope_.outlives_nest(*symbol)) kernel_.locals.push_back(std::move(local));
    }
    return std::move(kernel_);
  }

 private:
  void item(Body& into) {
    const CToken& token = cursor_.peek();
    const CNesting nesting(depth_, token);
    if (token.among({"while", "do", "switch", "break", "continue", "return", "goto", "typedef", "enum", "struct"})) {
      token.fail(
          "c_control",
          "Line {line}, column {column}: \"{text}\" is not supported in a loop nest; use for, if and assignments");
    }
    if (cursor_.accept(";")) return;
    // A label, as high-level synthesis gives its loops.
    if (token.is_name() && cursor_.peek(1).text == ":") {
      cursor_.take();
      cursor_.take();
      return item(into);
    }
    if (cursor_.next_is("for")) return loop(into);
    if (cursor_.next_is("if")) return branch(into);
    if (cursor_.next_is("{")) return block(into);
    if (token.among({"}", "else"})) {
      token.fail("c_stray", "Line {line}, column {column}: \"{text}\" belongs to nothing; check the braces before it");
    }
    if (at_declaration(cursor_)) {
      for (const CDeclarator& declarator : parse_declaration(cursor_)) declare(declarator, into);
    } else {
      for (bool more = true; more; more = cursor_.accept(",")) {
        const CToken& first = cursor_.peek();
        add_statement(first, parse_expression(cursor_), into);
      }
    }
    cursor_.expect(";");
  }

  void block(Body& into) {
    cursor_.take();
    scope_.open();
    while (!cursor_.done() && !cursor_.next_is("}")) item(into);
    cursor_.expect("}");
    scope_.close();
  }

  void add_statement(const CToken& first, const CExpr& expression, Body& into) {
    if (kernel_.statements.size() == max_statements) {
      first.fail("c_too_many_statements",
                 "Line {line}, column {column}: the nest has more than {limit} statements, which is the limit",
                 {{"limit", Count{max_statements}}});
    }
    KernelStatement statement = read_statement(expression, scope_);
    statement.place = first.place;
    statement.iterators = iterators_;
    has_loop_ = has_loop_ || !iterators_.empty();
    into.push_back({.place = first.place, .statement = kernel_.statements.size()});
    kernel_.statements.push_back(std::move(statement));
  }

  [[nodiscard]] bool at_top() const { return depth_ == 1; }

  CSymbol& declare_name(const CDeclarator& declarator) {
    return scope_.declare_local(declarator, iterators_.size(), !at_top());
  }

  void declare(const CDeclarator& declarator, Body& into) {
    const CToken& name = *declarator.name;
    const bool listed =
        !declarator.initializer.empty() && (!declarator.extents.empty() || declarator.initializer.front().text == "{");
    if (declarator.pointers > 0 || declarator.parameters || declarator.is_static || declarator.type == "auto" ||
        listed || locals_.size() == max_statements) {
      name.fail("c_local",
                "Line {line}, column {column}: {text} cannot be declared here; declare it before the first loop");
    }
    if (const std::optional<Affine> value = scope_.fixed_value(declarator)) return declare_fixed(declarator, *value);
    std::string extents;
    for (const auto& extent : declarator.extents) extents += "[" + invariant_text(parse_part(extent), scope_) + "]";
    const CSymbol& symbol = declare_name(declarator);
    locals_.push_back({&symbol, {declarator.type, symbol.name, extents, symbol.temporary}});
    if (declarator.initializer.empty()) return;
    const CToken equals{.kind = CTokenKind::symbol, .text = "=", .place = name.place};
    CExpr assignment{.kind = CExprKind::assignment, .token = &equals};
    assignment.operands = {{.kind = CExprKind::variable, .token = &name}, parse_part(declarator.initializer)};
    add_statement(name, assignment, into);
  }

  // Code after the nest may use one at the top, so that keeps its declaration.
  void declare_fixed(const CDeclarator& declarator, const Affine& value) {
    const CExpr initializer = parse_part(declarator.initializer);
    const bool top = at_top();
    const std::string text = top ? invariant_text(initializer, scope_) : "";
    CSubstitute substitute = top ? CSubstitute{} : substitute_for(initializer, declarator.type, scope_);
    CSymbol& symbol = declare_name(declarator);
    symbol.value = value;
    symbol.substitute = std::move(substitute);
    if (top) locals_.push_back({&symbol, {"const " + declarator.type, symbol.name, " = " + text}});
  }

  void branch(Body& into) {
    const CToken& keyword = cursor_.take();
    cursor_.expect("(");
    KernelNode node{.kind = KernelNodeKind::branch,
                    .place = keyword.place,
                    .condition = scope_.branch_condition(parse_expression(cursor_))};
    cursor_.expect(")");
    KernelNode otherwise = node;
    otherwise.condition = {.op = AffineOp::negation, .operands = {node.condition}};
    add_with_body(std::move(node), into);
    if (cursor_.accept("else")) add_with_body(std::move(otherwise), into);
  }

  void add_with_body(KernelNode node, Body& into) {
    scope_.open();
    item(node.body);
    scope_.close();
    if (!node.body.empty() || node.loop.lasting) into.push_back(std::move(node));
  }

  [[noreturn]] static void refuse_header(const CToken& token) {
    token.fail("c_loop_form",
               "Line {line}, column {column}: a loop must set, test and step one variable, as in {example}",
               {{"example", "for (int i = 0; i < n; i++)"}});
  }

  // Reads "int i = start" or "i = start", and opens the iterator's block.
  const CSymbol& loop_start(KernelLoop& loop) {
    const CToken& first = cursor_.peek();
    const auto open = [&](const CToken& name, const std::string& type, const CExpr& start) -> const CSymbol& {
      const CValue value = scope_.number(start);
      const CSymbol& iterator = scope_.open_loop(name, type, iterators_.size());
      loop.start = converted(value, promoted(iterator.type), name);
      return iterator;
    };
    if (at_declaration(cursor_)) {
      const std::vector<CDeclarator> declared = parse_declaration(cursor_);
      if (declared.size() != 1 || declared[0].initializer.empty() || declared[0].rank() > 0) refuse_header(first);
      return open(*declared[0].name, declared[0].type, parse_part(declared[0].initializer));
    }
    if (!first.is_name() || cursor_.peek(1).text != "=") refuse_header(first);
    loop.lasting = scope_.outlives_nest(scope_.find(first));
    return open(first, "", parse_expression(cursor_).operands[1]);
  }

  Count loop_step(const CSymbol& iterator) {
    const CToken& first = cursor_.peek();
    if (cursor_.next_is(")")) refuse_header(first);
    const CExpr update = ungrouped(parse_expression(cursor_));
    if (update.kind != CExprKind::assignment || cursor_.next_is(",")) refuse_header(first);
    const CExpr& target = ungrouped(update.operands[0]);
    if (target.kind != CExprKind::variable || target.token->text != iterator.name) refuse_header(first);
    const CToken& op = *update.token;
    const Count sign = op.text.front() == '-' ? -1 : 1;
    if (update.operands.size() == 1) return sign;
    const Affine value = converted(scope_.number(update.operands[1]), promoted(iterator.type), op);
    if (op.among({"+=", "-="}) && value.op == AffineOp::number && value.value != 0) return sign * value.value;
    const bool adds = op.text == "=" && value.op == AffineOp::add && value.operands[0] == iterator.value;
    if (adds && value.operands[1].op == AffineOp::number) return value.operands[1].value;
    op.fail("c_loop_step",
            "Line {line}, column {column}: a loop must step by adding or subtracting a constant other than 0");
  }

  void loop(Body& into) {
    const CToken& keyword = cursor_.take();
    if (iterators_.size() == max_loop_depth) {
      keyword.fail("c_too_many_loops",
                   "Line {line}, column {column}: loops nest more than {limit} deep, which is the limit",
                   {{"limit", Count{max_loop_depth}}});
    }
    KernelNode node{.kind = KernelNodeKind::loop, .place = keyword.place};
    cursor_.expect("(");
    const CSymbol& iterator = loop_start(node.loop);
    node.loop.iterator = iterator.name;
    if (cursor_.next_is(",")) refuse_header(cursor_.peek());
    cursor_.expect(";");
    const CToken& test = cursor_.peek();
    if (test.text == ";") refuse_header(test);
    node.loop.condition = scope_.condition(parse_expression(cursor_));
    cursor_.expect(";");
    node.loop.step = loop_step(iterator);
    cursor_.expect(")");
    if (!ends_loop(node.loop.condition, static_cast<Count>(iterators_.size()), node.loop.step)) {
      test.fail("c_loop_test",
                "Line {line}, column {column}: the test must bound {name} in the direction of its step, with "
                "{operators}; join several with &&",
                {{"name", iterator.name}, {"operators", node.loop.step > 0 ? "<, <=" : ">, >="}});
    }
    if (passes_int(node.loop.start) || passes_int(node.loop.condition)) kernel_.long_iterators = true;
    iterators_.push_back(iterator.name);
    add_with_body(std::move(node), into);
    iterators_.pop_back();
    scope_.close();
  }

  CCursor cursor_;
  CScope& scope_;
  Kernel kernel_;
  std::vector<std::string> iterators_;
  std::vector<std::pair<const CSymbol*, KernelLocal>> locals_;
  bool has_loop_ = false;
  int depth_ = 0;
};

}  // namespace
}  // namespace c_source

Kernel parse_kernel(std::string_view source) {
  using namespace c_source;
  const std::vector<CToken> written = lex(source);
  const std::vector<CToken> tokens = preprocess(written);
  const Tokens region = find_region(tokens);
  CScope scope(tokens, written);
  read_context({tokens.data(), region.data() + 1}, scope);
  const Tokens nest = find_nest(region, scope);
  scope.enter_nest(nest);
  Kernel kernel = NestParser(nest, scope).run();
  scope.finish(kernel);
  kernel.frame = frame_around(source, written, tokens, nest);
  if (kernel.long_iterators) std::ranges::for_each(kernel.statements, keep_ints_narrow);
  return kernel;
}

}  // namespace loopnest::inline transform

// The preprocessor, without #include.
#include <algorithm>
#include <map>
#include <optional>

#include "base/names.hpp"
#include "transform/c/affine.hpp"
#include "transform/c/stages.hpp"

namespace loopnest::inline transform::c_source {
namespace {

struct Macro {
  std::optional<std::vector<std::string_view>> parameters;  // of one like a function
  Tokens body;
  bool expanding = false;
};

struct Conditional {
  const CToken* opening = nullptr;
  bool active = false;
  bool settled = false;  // no later branch is taken
};

class Preprocessor {
 public:
  std::vector<CToken> run(Tokens tokens) {
    std::vector<CToken> out;
    const Tokens::iterator last = tokens.end() - 1;
    for (auto at = tokens.begin(); at != last;) {
      const bool is_directive = at->opens_directive();
      const auto end = is_directive ? std::ranges::find_if(at + 1, last, &CToken::starts_line)
                                    : std::ranges::find_if(at, last, &CToken::opens_directive);
      if (!is_directive && active()) expand({at, end}, out);
      if (is_directive && end - at > 1) directive(at[1], {at + 2, end}, out);
      at = end;
    }
    if (!open_.empty()) refuse_unmatched(*open_.back().opening);
    out.push_back(*last);
    return out;
  }

 private:
  [[nodiscard]] bool active() const { return open_.empty() || open_.back().active; }

  [[noreturn]] static void refuse_unmatched(const CToken& word) {
    word.fail("c_conditional_unmatched",
              "Line {line}, column {column}: #{text} has no partner; pair each #if with an #endif");
  }

  void directive(const CToken& word, Tokens rest, std::vector<CToken>& out) {
    if (word.among({"if", "ifdef", "ifndef"})) open_.push_back({.opening = &word, .settled = !active()});
    if (word.among({"if", "ifdef", "ifndef", "elif", "else", "endif"})) return branch(word, rest);
    if (!active() || rest.empty()) return;
    if (word.text == "define") define(rest);
    if (word.text == "undef") macros_.erase(rest.front().text);
    const std::string pragma = word.text == "pragma" ? lower(rest.front().text) : "";
    if (pragma == "scop" || pragma == "endscop") {
      out.push_back({.kind = pragma == "scop" ? CTokenKind::scop : CTokenKind::endscop,
                     .text = rest.front().text,
                     .place = rest.front().place,
                     .span = rest.front().span});
    }
  }

  void branch(const CToken& word, Tokens rest) {
    if (open_.empty()) refuse_unmatched(word);
    if (word.text == "endif") return open_.pop_back();
    Conditional& conditional = open_.back();
    conditional.active = !conditional.settled && holds(word, rest);
    conditional.settled = conditional.settled || conditional.active;
  }

  bool holds(const CToken& word, Tokens rest) {
    if (word.text == "else") return true;
    if (word.among({"ifdef", "ifndef"}))
      return (!rest.empty() && macros_.contains(rest.front().text)) == (word.text == "ifdef");
    std::vector<CToken> settled;
    for (std::size_t at = 0; at < rest.size(); ++at) {
      settled.push_back(rest[at]);
      if (rest[at].text != "defined" || at + 1 == rest.size()) continue;
      const bool bracketed = rest[at + 1].text == "(" && at + 3 < rest.size();
      settled.back().kind = CTokenKind::number;
      settled.back().text = macros_.contains(rest[at + (bracketed ? 2 : 1)].text) ? "1" : "0";
      at += bracketed ? 3 : 1;
    }
    std::vector<CToken> expanded;
    expand(settled, expanded);
    expanded.push_back({.place = word.place});
    CCursor cursor(expanded);
    return affine_value(affine_condition(parse_expression(cursor), [](const CToken&) { return CValue{}; }), {}, {}) !=
           0;
  }

  void define(Tokens line) {
    Macro macro{.body = line.subspan(1)};
    if (line.size() > 1 && line[1].text == "(" && !line[1].spaced) {
      const auto close = std::ranges::find(line, ")", &CToken::text);
      // One that takes any number of arguments is left as a call.
      if (close == line.end() || close[-1].text == "...") return;
      macro.parameters.emplace();
      for (auto at = line.begin() + 2; at != close; ++at) {
        if (at->is_name()) macro.parameters->push_back(at->text);
      }
      macro.body = {close + 1, line.end()};
    }
    macros_[line.front().text] = std::move(macro);
  }

  void emit(const CToken& token, std::vector<CToken>& out) {
    // A token is copied once for each macro around it.
    if (out.size() == max_tokens || ++work_ > 10 * max_tokens) token.refuse_length();
    out.push_back(token);
  }

  // Moves `at` from the macro's name to the closing parenthesis.
  std::vector<std::vector<CToken>> arguments(Tokens in, std::size_t& at, std::size_t wanted) {
    const CToken& name = in[at];
    std::vector<std::vector<CToken>> found;
    std::size_t start = at + 2;
    Count open = 0;
    for (++at; at < in.size(); ++at) {
      open += static_cast<Count>(in[at].text == "(") - static_cast<Count>(in[at].text == ")");
      if (open > 1 || (open == 1 && in[at].text != ",")) continue;
      if (wanted > 0 || at > start) expand(in.subspan(start, at - start), found.emplace_back());
      start = at + 1;
      if (open == 0) break;
    }
    if (open == 0 && found.size() == wanted) return found;
    name.fail("c_macro_arguments",
              "Line {line}, column {column}: the macro {text} needs its arguments in parentheses, {count} in all",
              {{"count", static_cast<Count>(wanted)}});
  }

  std::vector<CToken> substituted(const Macro& macro, Tokens in, std::size_t& at) {
    const CToken& name = in[at];
    std::vector<std::vector<CToken>> values;
    if (macro.parameters) values = arguments(in, at, macro.parameters->size());
    std::vector<CToken> body;
    for (CToken token : macro.body) {
      token.place = name.place;
      const std::size_t which = macro.parameters ? index_of(*macro.parameters, token.text) : 0;
      for (const CToken& part : which < values.size() ? Tokens(values[which]) : Tokens(&token, 1)) emit(part, body);
    }
    for (CToken& token : body) token.span = {name.span.begin, in[at].span.end};
    return body;
  }

  void expand(Tokens in, std::vector<CToken>& out) {
    for (std::size_t at = 0; at < in.size(); ++at) {
      const auto found = in[at].is_name() ? macros_.find(in[at].text) : macros_.end();
      const bool called = at + 1 < in.size() && in[at + 1].text == "(";
      if (found == macros_.end() || found->second.expanding || (found->second.parameters && !called)) {
        emit(in[at], out);
        continue;
      }
      const CNesting nesting(depth_, in[at]);
      Macro& macro = found->second;
      const std::vector<CToken> body = substituted(macro, in, at);
      macro.expanding = true;
      expand(body, out);
      macro.expanding = false;
    }
  }

  std::map<std::string_view, Macro> macros_;
  std::vector<Conditional> open_;
  std::size_t work_ = 0;
  int depth_ = 0;
};

}  // namespace

std::vector<CToken> preprocess(Tokens tokens) { return Preprocessor().run(tokens); }

}  // namespace loopnest::inline transform::c_source

#include "transform/c/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline transform::c_source {
namespace {

constexpr std::size_t none = std::string_view::npos;

// Longest first.
constexpr std::array<std::string_view, 22> long_symbols{
    "<<=", ">>=", "...", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=",  "^=",  "<<",  ">>", "<=", ">=", "==", "!=", "&&", "||", "->"};

// With what copying from a page or a slide brings along: no-break and wide spaces, and a byte order mark.
constexpr std::array<std::string_view, 11> spaces{" ",    "\t",     "\f",     "\v",     "\\\r\n", "\\\n",
                                                  "\\\r", "\u00A0", "\u3000", "\u200B", "\uFEFF"};

class Lexer {
 public:
  explicit Lexer(std::string_view source) : size_(source.size()), rest_(source) {}

  std::vector<CToken> run() {
    std::vector<CToken> tokens;
    for (next_.starts_line = true; skip_blanks(), !rest_.empty(); next_.starts_line = next_.spaced = false) {
      const std::size_t size = measure();
      next_.text = rest_.substr(0, size);
      next_.span = {size_ - rest_.size(), size_ - rest_.size() + next_.text.size()};
      if (tokens.size() == max_tokens) next_.refuse_length();
      tokens.push_back(next_);
      advance(size);
    }
    tokens.push_back({.place = next_.place, .span = {size_, size_}, .starts_line = true});
    return tokens;
  }

 private:
  void advance(std::size_t size) {
    size = std::min(size, rest_.size());
    for (std::size_t at = 0; at < size; ++at) {
      if (rest_[at] == '\n' || (rest_[at] == '\r' && !rest_.substr(at).starts_with("\r\n"))) {
        next_.place = {.line = next_.place.line + 1};
      } else if (!continues_character(rest_[at]) && !rest_.substr(at).starts_with("\uFEFF")) {
        ++next_.place.column;
      }
    }
    rest_.remove_prefix(size);
  }

  [[nodiscard]] std::size_t prefix_among(std::span<const std::string_view> texts) const {
    const auto* found = first_where(texts, [&](std::string_view text) { return rest_.starts_with(text); });
    return found != nullptr ? found->size() : 0;
  }

  void skip_blanks() {
    for (; !rest_.empty(); next_.spaced = true) {
      if (rest_.front() == '\n' || rest_.front() == '\r') {
        next_.starts_line = true;
        advance(1);
      } else if (const std::size_t size = prefix_among(spaces); size > 0) {
        advance(size);
      } else if (rest_.starts_with("//") || (next_.starts_line && rest_.starts_with("```"))) {
        advance(rest_.find_first_of("\r\n"));
      } else if (rest_.starts_with("/*")) {
        const std::size_t end = rest_.find("*/", 2);
        if (end == none)
          next_.fail("c_comment_open", "Line {line}, column {column}: this comment is never closed; end it with */");
        advance(end + 2);
      } else {
        return;
      }
    }
  }

  std::size_t measure() {
    const char first = rest_.front();
    std::size_t size = 1;
    if (is_digit(first) || (first == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
      next_.kind = CTokenKind::number;
      while (size < rest_.size() && in_number(size)) ++size;
    } else if (is_word_character(first)) {
      next_.kind = CTokenKind::name;
      while (size < rest_.size() && is_word_character(rest_[size])) ++size;
    } else if (first == '"' || first == '\'') {
      next_.kind = CTokenKind::literal;
      while (size < rest_.size() && rest_[size] != first && rest_[size] != '\n' && rest_[size] != '\r')
        size += rest_[size] == '\\' ? 2 : 1;
      if (size < rest_.size() && rest_[size] == first) ++size;
    } else {
      next_.kind = CTokenKind::symbol;
      size = std::max(size, prefix_among(long_symbols));
      while (size < rest_.size() && continues_character(rest_[size])) ++size;
    }
    return size;
  }

  [[nodiscard]] bool in_number(std::size_t at) const {
    const bool after_exponent = std::string_view("eEpP").find(rest_[at - 1]) != none;
    return is_word_character(rest_[at]) || rest_[at] == '.' ||
           (after_exponent && (rest_[at] == '+' || rest_[at] == '-'));
  }

  std::size_t size_;
  std::string_view rest_;
  CToken next_;
};

}  // namespace

bool CToken::among(std::initializer_list<std::string_view> texts) const { return contains(texts, text); }

Message CToken::message(std::string_view code, std::string_view english, MessageArgs args) const {
  args.emplace(args.begin(), "text", excerpt(text));
  return loopnest::message(code, english, place.with(std::move(args)), "source");
}

void CToken::fail(std::string_view code, std::string_view english, MessageArgs args) const {
  throw Error(message(code, english, std::move(args)));
}

void CToken::refuse_length() const {
  fail("c_too_long",
       "Line {line}, column {column}: the source passes {limit} tokens, which is the limit; keep only the loop nest",
       {{"limit", Count{max_tokens}}});
}

void CToken::refuse_nesting() const {
  fail("c_too_deep", "Line {line}, column {column}: the code nests more than {limit} deep, which is the limit",
       {{"limit", Count{max_nesting}}});
}

std::vector<CToken> lex(std::string_view source) { return Lexer(source).run(); }

const CToken& CCursor::peek(std::size_t ahead) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }

const CToken& CCursor::take() { return done() ? tokens_.back() : tokens_[at_++]; }

bool CCursor::accept(std::string_view text) {
  const bool found = next_is(text);
  if (found) ++at_;
  return found;
}

const CToken& CCursor::expect(std::string_view text) {
  if (!next_is(text)) refuse(text);
  return take();
}

void CCursor::skip() {
  Count open = 0;
  for (bool more = true; more; more = open > 0 && !done()) {
    const CToken& token = take();
    open += static_cast<Count>(token.among({"(", "[", "{"})) - static_cast<Count>(token.among({")", "]", "}"}));
  }
}

void CCursor::refuse(std::string_view wanted) const {
  const CToken& token = peek();
  const MessageArgs args{{"expected", std::string(wanted)}};
  if (done()) token.fail("c_ends_early", "Line {line}, column {column}: the code ends where it needs {expected}", args);
  if (static_cast<unsigned char>(token.text.front()) >= 0x80U) {
    token.fail("c_foreign_character",
               "Line {line}, column {column}: \"{text}\" is not a character of C; type it in ASCII");
  }
  token.fail("c_expected", "Line {line}, column {column}: the code needs {expected} before \"{text}\"", args);
}

}  // namespace loopnest::inline transform::c_source

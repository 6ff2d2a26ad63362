// C text as tokens, and a cursor over them.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "base/immovable.hpp"
#include "transform/kernel.hpp"

namespace loopnest::inline transform::c_source {

inline constexpr std::size_t max_tokens = 200'000;  // with macros expanded
inline constexpr int max_nesting = 64;

enum class CTokenKind : std::uint8_t { name, number, literal, symbol, scop, endscop, end };

// In bytes.
struct SourceSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct CToken {
  CTokenKind kind = CTokenKind::end;
  std::string_view text;  // in the source, which must outlive it
  SourcePlace place;
  SourceSpan span;  // of the macro's use, if it comes from one
  bool starts_line = false;
  bool spaced = false;  // from the token before it

  [[nodiscard]] bool is_name() const { return kind == CTokenKind::name; }
  [[nodiscard]] bool opens_directive() const { return starts_line && text == "#"; }
  [[nodiscard]] bool among(std::initializer_list<std::string_view> texts) const;
  // These add the arguments {line}, {column} and {text}.
  [[nodiscard]] Message message(std::string_view code, std::string_view english, MessageArgs args = {}) const;
  [[noreturn]] void fail(std::string_view code, std::string_view english, MessageArgs args = {}) const;
  [[noreturn]] void refuse_length() const;
  [[noreturn]] void refuse_nesting() const;
};

using Tokens = std::span<const CToken>;

// Without comments, and with one of kind `end` last. A character that C does not know is a symbol.
std::vector<CToken> lex(std::string_view source);

class CCursor {
 public:
  // It stays at the last token, which is never taken.
  explicit CCursor(Tokens tokens) : tokens_(tokens) {}

  [[nodiscard]] const CToken& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool done() const { return at_ + 1 == tokens_.size(); }
  [[nodiscard]] bool next_is(std::string_view text) const { return !done() && peek().text == text; }
  const CToken& take();
  bool accept(std::string_view text);
  const CToken& expect(std::string_view text);
  // Passes one token or, if it opens a bracket, all up to the one that closes it.
  void skip();

  // Refuses the next token; `wanted` is C, the same in every language.
  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  Tokens tokens_;
  std::size_t at_ = 0;
};

// Counts one level of nesting while it lives.
class CNesting : Immovable {
 public:
  CNesting(int& depth, const CToken& token) : depth_(depth) {
    if (depth_ == max_nesting) token.refuse_nesting();
    ++depth_;
  }
  ~CNesting() { --depth_; }

 private:
  int& depth_;
};

}  // namespace loopnest::inline transform::c_source

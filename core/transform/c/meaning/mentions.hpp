// Where each name stands in a source, and where it may change. It goes by spelling alone, so it errs towards "yes".
#pragma once

#include <map>
#include <set>

#include "transform/c/lexer.hpp"

namespace loopnest::inline transform::c_source {

// Every token given to it is one of those that it was made from.
class CMentions {
 public:
  explicit CMentions(Tokens tokens);

  // Whether the name may be assigned after `from`, in the block that holds `from`.
  [[nodiscard]] bool changes_in_block(std::string_view name, const CToken& from) const;
  // The same, up to the end of the source.
  [[nodiscard]] bool changes_later(const CToken& name) const;
  [[nodiscard]] bool is_addressed(std::string_view name) const { return addressed_.contains(name); }
  // Whether it stands again in the rest of its block, other than in `nest`, which comes with the token that ends it.
  [[nodiscard]] bool recurs_outside(const CToken& name, Tokens nest) const;

 private:
  using Places = std::map<std::string_view, std::vector<const CToken*>>;

  static bool any_between(const Places& places, std::string_view name, const CToken* after, const CToken* before);
  [[nodiscard]] const CToken* block_end(const CToken& token) const;

  Tokens tokens_;
  std::vector<const CToken*> block_ends_;  // for each token
  Places mentions_;
  Places changes_;
  std::set<std::string_view> addressed_;
};

}  // namespace loopnest::inline transform::c_source

#include "transform/c/meaning/mentions.hpp"

#include <algorithm>

#include "transform/c/binding.hpp"
#include "transform/c/expression.hpp"

namespace loopnest::inline transform::c_source {
namespace {

// After a type, name = … is a declaration.
bool may_change(const CToken& before, const CToken& after) {
  if (before.among({"++", "--", "&"}) || after.among({"++", "--"})) return true;
  return is_assignment(after.text) && !is_type_word(before);
}

}  // namespace

CMentions::CMentions(Tokens tokens) : tokens_(tokens), block_ends_(tokens.size()) {
  std::vector<const CToken*> ends{&tokens.back()};
  for (std::size_t at = tokens.size(); at-- > 0;) {
    if (tokens[at].text == "}") ends.push_back(&tokens[at]);
    if (tokens[at].text == "{" && ends.size() > 1) ends.pop_back();
    block_ends_[at] = ends.back();
  }
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const CToken& name = tokens[at];
    if (!name.is_name()) continue;
    mentions_[name.text].push_back(&name);
    // A macro puts its arguments in parentheses, but those of if (n) ++k are not the name's.
    std::size_t reach = 1;
    while (reach < at && tokens[at - reach].text == "(" && tokens[at + reach].text == ")" &&
           !tokens[at - reach - 1].among({"if", "while"})) {
      ++reach;
    }
    if (may_change(tokens[at - reach], tokens[at + reach])) changes_[name.text].push_back(&name);
    if (tokens[at - reach].text == "&") addressed_.insert(name.text);
  }
}

bool CMentions::changes_in_block(std::string_view name, const CToken& from) const {
  return any_between(changes_, name, &from, block_end(from));
}

bool CMentions::changes_later(const CToken& name) const {
  return any_between(changes_, name.text, &name, &tokens_.back());
}

bool CMentions::recurs_outside(const CToken& name, Tokens nest) const {
  return any_between(mentions_, name.text, &name, &nest.front()) ||
         any_between(mentions_, name.text, &nest.back(), block_end(name));
}

bool CMentions::any_between(const Places& places, std::string_view name, const CToken* after, const CToken* before) {
  const auto found = places.find(name);
  if (found == places.end()) return false;
  const auto next = std::ranges::upper_bound(found->second, after);
  return next != found->second.end() && *next < before;
}

const CToken* CMentions::block_end(const CToken& token) const {
  return block_ends_[static_cast<std::size_t>(&token - tokens_.data())];
}

}  // namespace loopnest::inline transform::c_source

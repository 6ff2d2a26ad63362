#include "formats/huggingface/module_patterns.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::size_t most_globs = 200;
constexpr std::size_t longest_entry = 500;

// A regular expression can take exponential time, and wildcards cannot. Nothing if they cannot say it.
std::optional<std::string> as_glob(std::string_view expression) {
  std::string glob(expression);
  for (const auto& [from, to] :
       {std::pair{"\\.", "\n"}, {"\\d+", "[0-9].*"}, {"\\d", "[0-9]"}, {".*?", "\t"}, {".*", "\t"}, {".+", ".\t"}}) {
    glob = replaced(glob, from, to);
  }
  if (glob.find_first_of("\\*+?{}()|^$") != std::string::npos) return std::nullopt;
  return replaced(replaced(replaced(glob, ".", "?"), "\t", "*"), "\n", ".");
}

// "a(b|c)" is "ab" and "ac". Empty if there are too many.
std::vector<std::string> alternatives(const std::string& expression) {
  std::vector<std::string> done;
  for (std::vector<std::string> open{expression}; !open.empty();) {
    if (done.size() + open.size() > most_globs) return {};
    const std::string text = std::move(open.back());
    open.pop_back();
    const std::size_t end = text.find(')');
    const std::size_t start = text.rfind('(', end);
    if (end == std::string::npos || start == std::string::npos) {
      for (const std::string_view choice : split(text, '|')) done.emplace_back(choice);
      continue;
    }
    for (const std::string_view choice : split(std::string_view(text).substr(start + 1, end - start - 1), '|')) {
      open.push_back(text.substr(0, start).append(choice).append(text, end + 1));
    }
  }
  return done;
}

// For a module's name between two dots. Empty if the entry is not understood.
std::vector<std::string> globs_of(const std::string& entry) {
  const bool marked = entry.starts_with("re:");
  if (!marked && !entry.starts_with(".*") && !contains(entry, '\\')) {
    const std::string module = entry.ends_with(".weight") ? entry.substr(0, entry.rfind('.')) : entry;
    return {"*." + module + (entry.ends_with('.') || entry.ends_with('*') ? "*" : ".*")};
  }
  std::vector<std::string> globs;
  for (const std::string& choice : alternatives(replaced(entry.substr(marked ? 3 : 0), "(?:", "("))) {
    std::string_view expression = choice;
    const bool closed = expression.ends_with('$');
    if (closed) expression.remove_suffix(1);
    if (expression.starts_with('^')) expression.remove_prefix(1);
    const std::optional<std::string> glob = as_glob(expression);
    if (!glob) return {};
    globs.push_back("*." + *glob + (closed ? "." : "*"));
  }
  return globs;
}

// The 3 of "*.layers.3.mlp.experts.7.*".
std::optional<Count> block_in(const std::string& glob) {
  const std::string dotted = replaced(glob, "?", ".");
  const std::vector<std::string_view> parts = split(dotted, '.');
  const auto number = std::ranges::find_if(parts, [](std::string_view part) { return whole_number(part).has_value(); });
  return number == parts.end() || *(number - 1) == "experts" ? std::nullopt : whole_number(*number);
}

}  // namespace

bool ModulePatterns::add(const std::string& entry) {
  if (entry.size() > longest_entry) return false;
  std::vector<std::string> globs = globs_of(entry);
  if (globs.empty()) return false;
  const Count block = globs.size() == 1 ? block_in(globs.front()).value_or(any_block) : any_block;
  if (block == any_block) general_globs_ += globs.size();
  by_block_[block].push_back({entry, std::move(globs)});
  return general_globs_ <= most_globs;
}

bool ModulePatterns::names(const std::string& module, Count block) {
  const std::string dotted = "." + module + ".";
  const auto fits = [&](const std::string& glob) { return fnmatch(glob.c_str(), dotted.c_str(), 0) == 0; };
  bool named = false;
  for (const Count key : {any_block, block}) {
    for (Entry& entry : by_block_[key]) {
      if (std::ranges::any_of(entry.globs, fits)) named = entry.used = true;
    }
  }
  return named;
}

std::vector<std::string> ModulePatterns::idle(Count blocks) const {
  std::vector<std::string> idle;
  for (const auto& [block, entries] : by_block_) {
    for (const Entry& entry : entries) {
      const bool later = block_in(replaced(entry.globs.front(), "*", "")) >= blocks;
      if (!entry.used && !later) idle.push_back(entry.text);
    }
  }
  return idle;
}

}  // namespace loopnest::inline formats

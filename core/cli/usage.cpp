#include "cli/usage.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/names.hpp"
#include "cli/terminal.hpp"

namespace loopnest::inline cli {
namespace {

// A slip spares the first letter, and a word of a letter or two is near to everything.
std::string guess(std::string_view word, const std::vector<std::string>& names, const std::string& dashes) {
  if (word.size() <= 2) return "";
  std::vector<std::string_view> known(names.begin(), names.end());
  std::erase_if(known, [&](std::string_view name) { return !name.starts_with(lower(word.substr(0, 1))); });
  const auto name = nearest(word, known);
  return name ? "Did you mean " + dashes + std::string(*name) + "? " : "";
}

std::string verb_hint(const CLI::App& app, const std::string& word) {
  const auto names = mapped(app.get_subcommands({}), [](const CLI::App* verb) { return verb->get_name(); });
  return word.starts_with('-') ? "" : guess(word, names, "");
}

std::string flag_hint(const CLI::App& app, const CLI::App& verb, const std::string& word) {
  if (!word.starts_with('-')) return "";
  const std::string typed = word.substr(0, word.find('='));
  std::vector<std::string> names;
  for (const CLI::App* other : app.get_subcommands({})) {
    if (other->get_option_no_throw(typed) != nullptr) names.push_back(other->get_name());
  }
  if (!names.empty()) return typed + " is only for " + joined(names) + ". ";
  for (const CLI::Option* option : verb.get_options()) append(names, option->get_lnames());
  return guess(typed.substr(typed.starts_with("--") ? 2 : 1), names, "--");
}

bool was_typed(const CLI::App& verb, const std::string& flag) {
  const CLI::Option* option = verb.get_option_no_throw(flag);
  return option != nullptr && option->count() > 0;
}

// Empty if no flag stands for the field.
std::string flag_for(std::string field, const CLI::App& verb) {
  if (field.starts_with("arch") || field.starts_with("chip")) return "";  // a file's own
  if (field.starts_with("workload.padding")) field = "input-padding";
  for (const std::string_view parent : {"search.", "workload."}) {
    if (field.starts_with(parent)) field.erase(0, parent.size());
  }
  if (field.starts_with("dims.")) {
    const auto typed = [&](const char* flag) { return was_typed(verb, flag); };
    return typed("--gemm") || typed("--conv") || typed("--dims") ? field.substr(field.find('.') + 1) : "";
  }
  std::string flag = "--" + field.substr(0, field.find_first_of(".["));
  std::ranges::replace(flag, '_', '-');
  return was_typed(verb, flag) ? flag : "";
}

// An error's own words may not say which of these it is about.
std::string flag_at_fault(const std::string& path, const CLI::App& verb) {
  constexpr auto fields =
      std::to_array<std::pair<std::string_view, const char*>>({{"bits.", "--bits"},
                                                               {"density.", "--density"},
                                                               {"arch.clock_mhz", "--clock-mhz"},
                                                               {"arch.static_mw", "--static-mw"},
                                                               {".systolic", "--systolic"},
                                                               {".energy_pj", "--energy-pj"},
                                                               {".write_pj", "--write-pj"},
                                                               {"search.constraints", "--constraint"}});
  for (const auto& [field, flag] : fields) {
    if ((path.starts_with(field) || path.ends_with(field)) && was_typed(verb, flag)) return flag;
  }
  return "";
}

}  // namespace

std::string usage_error(const CLI::App* app, const CLI::Error& error) {
  const std::vector<CLI::App*> verbs = app->get_subcommands();
  const CLI::App& verb = verbs.empty() ? *app : *verbs.front();
  std::string hint;
  for (const std::string& word : verb.remaining()) {
    if (hint.empty()) hint = verbs.empty() ? verb_hint(*app, word) : flag_hint(*app, verb, word);
  }
  const std::string command = verbs.empty() ? "loopnest" : "loopnest " + verb.get_name();
  return printable(error.what()) + "\n" + printable(hint) + "See '" + command + " --help'.\n";
}

std::string in_flags(const Message& error, const CLI::App& verb) {
  if (const std::string flag = flag_at_fault(error.path, verb); !flag.empty()) return flag + ": " + error.text;
  const std::string flag = error.text.starts_with(error.path + " ") ? flag_for(error.path, verb) : "";
  return flag.empty() ? error.text : flag + error.text.substr(error.path.size());
}

}  // namespace loopnest::inline cli

// The flags for what real chips add: bits and zeros, sliding windows, systolic arrays, time, and constraints.
#include <array>

#include "cli/output.hpp"
#include "document/field_lists.hpp"

namespace loopnest::inline cli {
namespace {

[[noreturn]] void refuse_repeat(const std::string& flag, const std::string& name) {
  fail("flag_repeats", "{flag} gives {name} twice; keep one", {{"flag", flag}, {"name", name}});
}

void set_once(Json& entries, const std::string& name, Json value, const std::string& flag) {
  if (Field(entries).find(name)) refuse_repeat(flag, name);
  entries.set(name, std::move(value));
}

// A bare number is for each role that is not named: "8,weight=4".
Json bits_json(const std::string& typed) {
  const std::string text = ascii_punctuation(typed);
  Json bits = Json::object();
  std::vector<std::string> roles{"input", "weight", "output"};
  std::vector<std::string_view> bare;
  for (const std::string_view part : split(text, ',')) {
    if (part.find('=') == std::string_view::npos) {
      bare.push_back(part);
      continue;
    }
    auto [name, value] = name_and_number(part, "--bits");
    std::erase(roles, lower(name));
    set_once(bits, name, std::move(value), "--bits");
  }
  for (const std::string_view part : bare) {
    for (const std::string& role : roles) set_once(bits, role, bits_of(part, "--bits"), "--bits");
  }
  return bits;
}

Json density_json(const std::string& typed) {
  const std::string text = ascii_punctuation(typed);
  Json density = Json::object();
  for (const std::string_view part : split(text, ',')) {
    const std::string name = name_and_number(part, "--density").first;
    set_once(density, name, fraction(part.substr(part.find('=') + 1)), "--density");
  }
  return density;
}

// "none" clears every level.
void mark_levels(Arch& arch, const Flag& typed, const std::string& flag, bool Level::* mark) {
  if (!typed) return;
  for (const std::string_view name : split(*typed, ',')) {
    if (lower(trimmed(name)) != "none") {
      level_called(arch, trimmed(name), flag + " " + *typed).*mark = true;
      continue;
    }
    for (Level& level : arch.levels) level.*mark = false;
  }
}

std::size_t typed_choice(std::string_view typed, const std::string& flag, std::span<const std::string_view> names) {
  return read_as(flag, trimmed(typed), [&](const Field& field) { return field.choice(names); });
}

void set_systolic(Arch& arch, const std::string& typed) {
  for (Level& level : arch.levels) level.systolic.reset();
  if (lower(trimmed(typed)) == "none") return;
  const std::size_t equals = typed.rfind('=');
  const auto stays = static_cast<Systolic>(typed_choice(typed.substr(equals + 1), "--systolic", systolic_names));
  if (equals != std::string::npos) {
    level_called(arch, trimmed(typed.substr(0, equals)), "--systolic " + typed).systolic = stays;
    return;
  }
  const auto array = std::ranges::find_if(arch.levels.rbegin(), arch.levels.rend(), &Level::has_array);
  if (array == arch.levels.rend())
    fail("flag_needs_array", "--systolic needs an array; give one with --array LEVEL=RxC");
  array->systolic = stays;
}

LevelConstraints& entry_of_level(Named<LevelConstraints>& all, std::string_view level) {
  const auto found = std::ranges::find_if(all, [&](const auto& entry) { return same_name(entry.first, level); });
  return (found == all.end() ? all.emplace_back(std::string(level), LevelConstraints{}) : *found).second;
}

// The text before its last dot, and in lower case after it.
std::pair<std::string_view, std::string> at_last_dot(std::string_view text) {
  const std::size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) return {};
  return {trimmed(text.substr(0, dot)), lower(trimmed(text.substr(dot + 1)))};
}

void add_constraint(Named<LevelConstraints>& all, const std::string& typed) {
  constexpr std::array<std::string_view, 3> list_names{"factors", "rows", "cols"};
  const std::string text = ascii_punctuation(typed);
  const std::size_t equals = text.rfind('=');
  const std::string_view value = trimmed(std::string_view(text).substr(equals + 1));
  const auto [place, dim] = at_last_dot(std::string_view(text).substr(0, equals));
  const auto [level, list] = at_last_dot(place);
  const std::size_t at = index_of(list_names, list);
  if (equals == std::string::npos || (dim != "innermost" && dim != "keeps" && at == list_names.size())) {
    fail("constraint_syntax",
         "--constraint takes a level's factors, rows, cols, innermost or keeps, such as RF.factors.S=all, GB.rows.K=4 "
         "or GB.innermost=P,Q; \"{text}\" is none of them",
         {{"text", excerpt(typed)}});
  }
  if (dim == "innermost" || dim == "keeps") {
    LevelConstraints& lists = entry_of_level(all, place);
    for (const std::string_view name : split(value, ',')) {
      dim == "keeps" ? lists.keeps.push_back(std::string(trimmed(name)))
                     : lists.innermost.push_back(upper(trimmed(name)));
    }
    return;
  }
  LevelConstraints& fixed = entry_of_level(all, level);
  Named<FixedBound>& bounds = *std::array{&fixed.factors, &fixed.rows, &fixed.cols}.at(at);
  if (contains(bounds, upper(dim), &Named<FixedBound>::value_type::first)) {
    refuse_repeat("--constraint", text.substr(0, equals));
  }
  bounds.emplace_back(upper(dim), FixedBound{});
  if (lower(value) != "all") bounds.back().second.bound = size_of(value, "--constraint " + text.substr(0, equals));
}

}  // namespace

Elements elements_of(const Flags& flags) {
  Json json = Json::object();
  if (flags.bits) json.set("bits", bits_json(*flags.bits));
  if (flags.density) json.set("density", density_json(*flags.density));
  return read_fields<Elements>(Field(json));
}

void add_chip_flags(Arch& arch, const Flags& flags) {
  if (flags.zeros) arch.zeros = static_cast<Zeros>(typed_choice(*flags.zeros, "--zeros", zeros_names));
  if (flags.clock_mhz) arch.clock_mhz = real_of(number(*flags.clock_mhz), "--clock-mhz");
  if (flags.static_mw) arch.static_mw = real_of(number(*flags.static_mw), "--static-mw");
  if (flags.static_mw && !arch.clock_mhz) {
    fail("static_without_clock", "--static-mw is a power, so it needs a time; give --clock-mhz too");
  }
  mark_levels(arch, flags.slides, "--slides", &Level::slides);
  mark_levels(arch, flags.compressed, "--compressed", &Level::compressed);
  if (flags.systolic) set_systolic(arch, *flags.systolic);
}

Named<LevelConstraints> constraints_of(const Flags& flags) {
  Named<LevelConstraints> all;
  for (const std::string& typed : flags.constraints) add_constraint(all, typed);
  return all;
}

}  // namespace loopnest::inline cli

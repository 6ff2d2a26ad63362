// The machine and the chip that the flags stand for.

#include "api/codec/chip.hpp"
#include "cli/output.hpp"

namespace loopnest::inline cli {
namespace {

// "UB=8MB" is for that level, and "8MB" for the innermost that suits the flag.
std::pair<Level&, std::string> level_and_value(Arch& arch, const std::string& flag, const std::string& text,
                                               auto suits) {
  if (const std::size_t equals = text.rfind('='); equals != std::string::npos) {
    return {level_called(arch, trimmed(text.substr(0, equals)), flag + " " + text), text.substr(equals + 1)};
  }
  const auto found = std::ranges::find_if(arch.levels.rbegin(), arch.levels.rend(), suits);
  if (found == arch.levels.rend()) {
    fail("flag_has_no_level", "{flag} suits no level of this machine, which has {levels}",
         {{"flag", flag}, {"levels", name_list(arch.levels)}});
  }
  if (const auto other = std::ranges::find_if(found + 1, arch.levels.rend(), suits); other != arch.levels.rend()) {
    print_notes(std::cerr, {message("flag_level_chosen",
                                    "{flag} resizes {level}; for another level, write as in {flag} {other}={text}",
                                    {{"flag", flag}, {"level", found->name}, {"other", other->name}, {"text", text}})});
  }
  return {*found, text};
}

}  // namespace

Level& level_called(Arch& arch, std::string_view name, const std::string& flag) {
  Level* const found = first_where(arch.levels, [&](const Level& level) { return same_name(level.name, name); });
  if (found != nullptr) return *found;
  fail("flag_has_no_level", "{flag} names no level of this machine, which has {levels}",
       {{"flag", flag}, {"levels", name_list(arch.levels)}});
}

Arch arch_of(const Flags& flags) {
  Arch arch = flags.machine.arch;
  const auto resize = [&](const std::vector<std::string>& texts, const std::string& flag, MemoryKind kind) {
    for (const std::string& text : texts) {
      auto [level, size] = level_and_value(arch, flag, text, [&](const Level& any) { return any.kind == kind; });
      level = resized(level, parse_bytes(size, flag));
    }
  };
  resize(flags.rfs, "--rf", MemoryKind::rf);
  resize(flags.gbs, "--gb", MemoryKind::sram);
  for (const std::string& text : flags.arrays) {
    auto [level, shape] = level_and_value(arch, "--array", text, &Level::has_array);
    const HeightWidth sides = sides_of(shape, "--array");
    level.rows = sides[0];
    level.cols = sides[1];
  }
  const auto set = [&](const std::vector<std::string>& texts, const std::string& flag, auto Level::* field) {
    for (const std::string& text : texts) {
      auto [name, value] = name_and_number(text, flag);
      level_called(arch, name, joined({flag, text}, " ")).*field = real_of(std::move(value), flag);
    }
  };
  set(flags.bandwidths, "--bandwidth", &Level::words_per_cycle);
  std::vector<std::string> energies;
  for (const std::string& text : flags.energies) {
    auto [name, value] = name_and_number(text, "--energy-pj");
    if (!same_name(name, "MAC") && !same_name(name, "array")) {
      energies.push_back(text);
    } else {
      (same_name(name, "MAC") ? arch.mac_pj : arch.hop_pj) = real_of(std::move(value), "--energy-pj");
    }
  }
  set(energies, "--energy-pj", &Level::energy_pj);
  for (const std::string& text : flags.keeps) {
    auto [level, tensors] =
        level_and_value(arch, "--keeps", text, [&](const Level& any) { return &any == &arch.levels.back(); });
    level.keeps = mapped(split(tensors, ','), [](std::string_view name) { return std::string(trimmed(name)); });
  }
  set(flags.write_energies, "--write-pj", &Level::write_pj);
  add_chip_flags(arch, flags);
  return arch;
}

// A built-in chip, or a file that holds a chip, a request or a saved state.
Chip chip_of(const Flags& flags) {
  const std::string name = flags.chip.value_or(std::string(default_chip));
  if (!flags.chip || !names_file(name)) return chip_preset(name);
  return naming_source(name, [&] {
    const Json document = first_request(read_text(name), flags.read_state);
    const Field request(document);
    if (const auto chip = request.find("chip")) return decode_chip(*chip);
    return request.find("task") ? chip_preset() : decode_chip(request);
  });
}

}  // namespace loopnest::inline cli

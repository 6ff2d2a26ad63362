#include "ui/parts/shares.hpp"

#include <array>

#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {
namespace {

std::vector<EnergyPlace> places_with(const Ui& ui, const Arch& arch, std::optional<LevelId> array, Colour mac_shade) {
  using Kind = EnergyPlace::Kind;
  std::vector<EnergyPlace> places;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const std::string& name = arch.levels[id].name;
    places.push_back({Kind::level, name, name, ui.theme.level(arch, id), {.level = id}});
    if (array == id) places.push_back({Kind::array, "array", ui.text("array"), ui.theme.accent, {.array = id}});
  }
  places.push_back({Kind::mac, "MAC", ui.text("mac"), mac_shade});
  if (arch.static_mw) places.push_back({Kind::static_power, "static", ui.text("static"), ui.theme.static_energy()});
  return places;
}

}  // namespace

double EnergyPlace::pj(const Evaluation& evaluation) const {
  const double of_level = spot.level ? evaluation.levels[*spot.level].energy_pj : 0;
  return std::array{of_level, evaluation.array_pj, evaluation.mac_pj, evaluation.static_pj}.at(
      static_cast<std::size_t>(kind));
}

double EnergyPlace::pj(const Total& total) const {
  const double of_level = spot.level && *spot.level < total.level_pj.size() ? total.level_pj[*spot.level] : 0;
  return std::array{of_level, total.array_pj, total.mac_pj, total.static_pj}.at(static_cast<std::size_t>(kind));
}

double EnergyPlace::pj(const Evaluation& evaluation, TensorId tensor) const {
  return spot.level ? evaluation.levels[*spot.level].tensor_pj[tensor] : evaluation.tensor_array_pj[tensor];
}

std::vector<EnergyPlace> energy_places(const Ui& ui, const Arch& arch) {
  return places_with(ui, arch, innermost_array(arch), ui.theme.rule);
}

std::vector<EnergyPlace> stacked_places(const Ui& ui, const Arch& arch) {
  return places_with(ui, arch, arch.levels.size() - 1, ui.theme.border);
}

Colour cause_colour(const Theme& theme, const CycleCause& cause) {
  const std::string_view name = cause.name;
  if (name == "useful") return theme.accent;
  if (name == "padding") return mixed(theme.accent, theme.card, 0.55F);
  if (name == "idle") return theme.neutral;
  return name == "fill" ? theme.warning : theme.danger;
}

}  // namespace loopnest::inline ui

// Where a machine's energy and cycles go, with the same names and colours in every chart and table.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/tables.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

struct EnergyPlace {
  enum class Kind : std::uint8_t { level, array, mac, static_power };
  Kind kind = Kind::level;
  std::string id;
  std::string name;
  Colour shade;
  Spot spot;  // says which level or array

  [[nodiscard]] bool by_tensor() const { return kind <= Kind::array; }
  [[nodiscard]] double pj(const Evaluation& evaluation) const;
  [[nodiscard]] double pj(const Total& total) const;
  // It must be by_tensor().
  [[nodiscard]] double pj(const Evaluation& evaluation, TensorId tensor) const;
};

// The levels from the outside in, with the array where it stands, if there is one; the MAC units; any static power.
std::vector<EnergyPlace> energy_places(const Ui& ui, const Arch& arch);
// The same for the parts of one bar. The array follows all the levels, and is always there.
std::vector<EnergyPlace> stacked_places(const Ui& ui, const Arch& arch);

Colour cause_colour(const Theme& theme, const CycleCause& cause);

}  // namespace loopnest::inline ui

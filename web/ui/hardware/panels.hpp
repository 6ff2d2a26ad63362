// The Hardware page's panels, and what they share: the words for a sweep's points, and the picking of one.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/hardware/answers.hpp"
#include "report/certainty.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

DrawPanel hardware_headline_panel, hardware_notices_panel, hardware_subject_panel, sweep_panel, curves_panel,
    heat_map_panel, front_panel, tune_panel, traffic_panel;
MakeTable sweep_table, tune_table, traffic_table;

// "RF size", "Array shape"
std::string axis_title(const Ui& ui, const SweepAxis& axis, const Arch& arch);
// "RF 64 B, GB 128 KB". The axis `without` is left out.
std::string point_name(const Ui& ui, const SweepRequest& request, std::size_t point,
                       std::initializer_list<std::size_t> without = {});
// The point that is the state's machine, if there is one.
std::optional<std::size_t> current_point(const App& app, const SweepRequest& request);
// Why it cannot run, naming the layer.
std::string point_error(const Ui& ui, const SweepPoint& point);
// "5.13 pJ/MAC, 262,144 cycles, 100% of PEs busy, 144 KB on chip"
std::string cost_summary(const Ui& ui, const Total& total, Objective objective, double bytes);

// What decides between machines that are equal in the objective.
inline Objective tie_breaker(Objective objective) {
  return objective == Objective::energy ? Objective::cycles : Objective::energy;
}

// Whether every machine has been searched, and every search proven.
bool is_proven(const Sweep& sweep);

Amount measure_of(const Sweep& sweep, const SweepPoint& point, SweepMeasure measure);
std::string measure_text(const Amount& amount, SweepMeasure measure);
std::string measure_title(const Ui& ui, SweepMeasure measure);

struct EnergyShare {
  std::string name;
  Colour colour;
  double pj_per_mac = 0;
  std::optional<LevelId> level;
};

// One for each of stacked_places().
std::vector<EnergyShare> energy_shares(const Ui& ui, const Arch& arch, const Total& total);
// "DRAM 3.52 · GB 0.949 · …"
std::string shares_text(const std::vector<EnergyShare>& shares);

struct Marks {
  std::string id;
  std::string title;
  Box plot;
  std::vector<Box> boxes;
  std::optional<std::size_t> selected;
  // The id, label, value and hint of one.
  std::function<Element(std::size_t)> describe;
  bool scattered = false;                      // they may lie on each other
  const char* action = "hardware.point.load";  // the text that says what pressing one does
};

struct Pick {
  std::optional<std::size_t> pointed;
  std::optional<std::size_t> pressed;
};

// Each mark is a control. Where they are scattered or too many, the plot is one control: the pointer takes the nearest
// mark, and arrow keys the next.
Pick pick_mark(Ui& ui, const Marks& marks);

// The same for these points of a sweep, in the order of `marks.boxes`. Pressing one loads it.
Pick pick_point(Ui& ui, App& app, const Sweep& sweep, Marks marks, const std::vector<std::size_t>& points);

}  // namespace loopnest::inline ui

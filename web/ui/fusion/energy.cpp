// Where the energy goes: for each level a bar of each plan, split by tensor.
#include "ui/fusion/panels.hpp"
#include "ui/parts/shares.hpp"

namespace loopnest::inline ui {
namespace {

double tensor_pj(const EnergyPlace& place, const PlanTensor& tensor) {
  return place.spot.level ? tensor.level_pj[*place.spot.level] : tensor.array_pj;
}

double side_pj(const EnergyPlace& place, const Side& side) {
  if (side.plan == nullptr) return 0;
  if (place.by_tensor()) return sum_of(side.tensors, [&](const PlanTensor& one) { return tensor_pj(place, one); });
  return plan_sum(*side.plan, place.kind == EnergyPlace::Kind::mac ? &Evaluation::mac_pj : &Evaluation::static_pj);
}

void energy_bar(Ui& ui, Box row, const EnergyPlace& place, const Side& side, double most) {
  const double pj = side_pj(place, side);
  const std::string name = place.name + ", " + side.title;
  const auto share = [&](double part) {
    return ui.text("fusion.energy.share", {{"energy", energy_text(part)},
                                           {"share", percent(part / std::max(side.plan->energy_pj, tie_tolerance))}});
  };
  std::vector<double> parts;
  std::vector<std::string> lines;
  for (std::size_t i = 0; place.by_tensor() && i < side.tensors.size(); ++i) {
    parts.push_back(tensor_pj(place, side.tensors[i]));
    lines.push_back(side.tensors[i].name + " " + energy_text(parts.back()));
  }
  ui.record({.id = "fusion.energy." + side.id + "." + place.id,
             .label = name,
             .value = energy_text(pj),
             .box = row,
             .hint = joined(lines)});
  if (ui.pointing(row, place.spot)) ui.explain(name, share(pj) + (lines.empty() ? "" : "\n" + joined(lines)));
  const bool first = side.kind == PlanKind::unfused;
  ui.draw.text(cut_left(row, 54, 4), side.title, fitted(font::small, side.title, 54),
               first ? ui.theme.muted : ui.theme.accent);
  ui.draw.text(cut_right(row, 52, 2), energy_text(pj), font::small_strong, ui.theme.ink, Align::right);
  const Box bar = middle(row, 16);
  if (!place.by_tensor())
    ui.draw.fill({bar.x, bar.y, bar.width * static_cast<float>(pj / most), bar.height}, ui.theme.neutral, 2);
  tensor_bar(ui, bar, side.tensors, parts, most, [&](std::size_t i) { return name + ": " + share(parts[i]); });
}

}  // namespace

void chain_energy_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "fusion.energy");
  const std::optional<Sides> sides = shown_sides(ui, column, app, 280);
  if (!sides) return;
  Flow key{column, 20, 5};
  for (std::size_t place = 0; place < sides->tensors().size(); ++place) {
    Box chip = key.next(chip_width(sides->tensors()[place].name));
    chain_chip(ui, chip, sides->tensors(), place);
  }
  column.y += 6;
  const std::vector<EnergyPlace> places = energy_places(ui, sides->arch);
  double most = tie_tolerance;
  for (const EnergyPlace& place : places)
    most = std::max({most, side_pj(place, sides->both[0]), side_pj(place, sides->both[1])});
  const auto count = static_cast<float>(places.size());
  Box rows = column.take_rest(46 * count);
  const float pitch = std::min(64.0F, std::floor(rows.height / count));
  for (const EnergyPlace& place : places) {
    Box row = middle(cut_top(rows, pitch), 38);
    if (place.spot.same_place(ui.lit())) ui.draw.fill(inset(row, -6, -2), faded(ui.theme.accent, 0.1F), control_radius);
    ui.draw.fill(middle(cut_left(row, 4, 6), 32), place.shade, 2);
    ui.draw.text(cut_left(row, 42, 2), place.name, fitted(font::small_strong, place.name, 42), ui.theme.ink);
    for (const Side& side : sides->both) {
      if (side.plan != nullptr) energy_bar(ui, cut_top(row, 19), place, side, most);
    }
  }
}

}  // namespace loopnest::inline ui

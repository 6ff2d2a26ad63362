// What the charts of machines share: the words for a point, its energy by level, and the way one is picked.

#include "app/hardware/axes.hpp"
#include "report/labels.hpp"
#include "ui/hardware/panels.hpp"
#include "ui/parts/shares.hpp"
#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::size_t most_controls = 256;
constexpr float reach = 24;  // from a scattered mark

std::string knob_id(const char* prefix, const SweepAxis& axis, const Arch& arch) {
  const bool named = axis.knob == Knob::bits
                         ? !axis.tensor.empty()
                         : axis.knob == Knob::bytes || axis.knob == Knob::words_per_cycle || array_count(arch) > 1;
  return prefix + std::string(name_of(axis.knob, knob_names)) + (named ? ".of" : "");
}

// Its level, or the tensor whose bits it varies.
std::string owner_of(const Ui& ui, const SweepAxis& axis) {
  if (axis.knob != Knob::bits) return axis.level;
  if (axis.tensor == "sum") return ui.text("precision.sums");
  return contains(systolic_names, axis.tensor) ? ui.text("role." + axis.tensor + ".short") : axis.tensor;
}

Pick pick_apart(Ui& ui, const Marks& marks) {
  Pick pick;
  for (std::size_t i = 0; i < marks.boxes.size(); ++i) {
    Element element = marks.describe(i);
    element.role = Role::option;
    element.box = marks.boxes[i];
    element.selected = marks.selected == i;
    element.disabled = ui.locked;
    element.read_first = true;
    if (ui.control(std::move(element)).pressed) pick.pressed = i;
    if (ui.pointing(marks.boxes[i])) pick.pointed = i;
  }
  return pick;
}

Pick pick_nearest(Ui& ui, const Marks& marks) {
  const Element now = marks.selected ? marks.describe(*marks.selected) : Element{};
  const Response response = ui.control({.id = marks.id + ".points",
                                        .role = Role::slider,
                                        .label = marks.title,
                                        .value = marks.selected ? now.label + ": " + now.value : "",
                                        .box = marks.plot,
                                        .disabled = ui.locked,
                                        .read_first = true});
  const auto away = [&](const Box& box) { return distance(centre(box), ui.pointer()); };
  const auto nearest = std::ranges::min_element(marks.boxes, {}, away);
  Pick pick;
  if (ui.pointing(marks.plot) && (away(*nearest) <= reach || covers(*nearest, ui.pointer()))) {
    pick.pointed = static_cast<std::size_t>(nearest - marks.boxes.begin());
  }
  if (response.pressed) pick.pressed = pick.pointed;
  if (response.steps != 0) {
    const Count next = marks.selected ? static_cast<Count>(*marks.selected) + response.steps : 0;
    pick.pressed = static_cast<std::size_t>(std::clamp<Count>(next, 0, std::ssize(marks.boxes) - 1));
  }
  return pick;
}

Element describe_point(const Ui& ui, const Sweep& sweep, const std::string& prefix, std::size_t index) {
  Element element{.id = prefix + "." + std::to_string(index), .label = point_name(ui, sweep.request, index)};
  if (index >= sweep.result.points.size()) {
    element.value = ui.text("hardware.point.waiting");
    return element;
  }
  const SweepPoint& point = sweep.result.points[index];
  if (point.error) {
    element.value = point_error(ui, point);
    return element;
  }
  element.value = cost_summary(ui, point.total, sweep.request.study.options.objective, point.on_chip_bytes);
  element.hint = shares_text(energy_shares(ui, sweep.request.study.arch, point.total));
  if (!point.total.optimal) element.hint += "\n" + ui.text("hardware.point.unproven");
  if (point.pareto) element.hint += "\n" + ui.text("hardware.point.pareto");
  return element;
}

}  // namespace

std::string axis_title(const Ui& ui, const SweepAxis& axis, const Arch& arch) {
  return ui.text(knob_id("hardware.knob.", axis, arch), {{"level", owner_of(ui, axis)}});
}

std::string point_name(const Ui& ui, const SweepRequest& request, std::size_t point,
                       std::initializer_list<std::size_t> without) {
  const std::vector<KnobValue> values = point_values(request, point);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (contains(without, i)) continue;
    const SweepAxis& axis = request.vary[i];
    parts.push_back(ui.text(knob_id("hardware.value.", axis, request.study.arch),
                            {{"level", owner_of(ui, axis)}, {"value", value_text(axis.knob, values[i])}}));
  }
  return joined(parts, " · ");
}

std::optional<std::size_t> current_point(const App& app, const SweepRequest& request) {
  const Arch& arch = app.state().request.arch;
  const std::size_t nearest = nearest_point(request, arch);
  return is_point_of(request, nearest, arch) ? std::optional(nearest) : std::nullopt;
}

std::string point_error(const Ui& ui, const SweepPoint& point) {
  const std::string reason = point.error ? ui.text(*point.error) : "";
  return point.layer.empty()
             ? reason
             : ui.text("hardware.point.layer", {{"layer", layer_label(point.layer)}, {"reason", reason}});
}

std::string cost_summary(const Ui& ui, const Total& total, Objective objective, double bytes) {
  const Amounts amounts = amounts_of(total, objective);
  return ui.text("hardware.point.costs", {{"pj", amounts.pj_per_mac.text(significant)},
                                          {"cycles", amounts.cycles.text(count_text)},
                                          {"busy", percent(total.utilization())},
                                          {"bytes", bytes_tick(bytes)}});
}

bool is_proven(const Sweep& sweep) {
  const std::vector<SweepPoint>& points = sweep.result.points;
  return std::ssize(points) == point_count(sweep.request) &&
         std::ranges::all_of(points, [](const SweepPoint& point) { return point.error || point.total.optimal; });
}

Amount measure_of(const Sweep& sweep, const SweepPoint& point, SweepMeasure measure) {
  const Amounts amounts = amounts_of(point.total, sweep.request.study.options.objective);
  if (measure == SweepMeasure::cycles) return amounts.cycles;
  return measure == SweepMeasure::energy ? amounts.pj_per_mac : amounts.utilization;
}

std::string measure_text(const Amount& amount, SweepMeasure measure) {
  if (measure == SweepMeasure::cycles) return amount.text(abbreviated);
  return amount.text(measure == SweepMeasure::energy ? significant : percent);
}

std::string measure_title(const Ui& ui, SweepMeasure measure) {
  return ui.text("hardware.axis." + std::string(name_of(measure, sweep_measure_names)));
}

std::vector<EnergyShare> energy_shares(const Ui& ui, const Arch& arch, const Total& total) {
  return mapped(stacked_places(ui, arch), [&](const EnergyPlace& place) {
    const std::optional<LevelId> level = place.spot.level;
    const Colour shade = faded(place.shade, level && ui.lit().level.value_or(*level) != level ? 0.3F : 1);
    return EnergyShare{place.name, shade, place.pj(total) / std::max(total.macs, 1.0), level};
  });
}

std::string shares_text(const std::vector<EnergyShare>& shares) {
  const auto text = [](const EnergyShare& share) { return share.name + "\u00A0" + significant(share.pj_per_mac); };
  return joined(mapped(shares, text), " + ");
}

Pick pick_mark(Ui& ui, const Marks& marks) {
  if (marks.boxes.empty()) return {};
  const bool apart = !marks.scattered && marks.boxes.size() <= most_controls && marks.boxes.front().width >= 2 &&
                     marks.boxes.front().height >= 2;
  const Pick pick = apart ? pick_apart(ui, marks) : pick_nearest(ui, marks);
  if (pick.pointed) {
    const Element element = marks.describe(*pick.pointed);
    std::string body = element.hint.empty() ? element.value : element.value + "\n" + element.hint;
    if (!ui.locked && !ui.touch() && pick.pointed != marks.selected) body += "\n" + ui.text(marks.action);
    ui.explain(element.label, std::move(body));
  }
  return pick;
}

Pick pick_point(Ui& ui, App& app, const Sweep& sweep, Marks marks, const std::vector<std::size_t>& points) {
  const auto current = std::ranges::find(points, current_point(app, sweep.request));
  if (current != points.end()) marks.selected = static_cast<std::size_t>(current - points.begin());
  marks.describe = [&](std::size_t mark) { return describe_point(ui, sweep, marks.id, points[mark]); };
  const Pick pick = pick_mark(ui, marks);
  if (pick.pressed) app.edit([&](State& state) { load_point(state, sweep.request, points[*pick.pressed]); });
  return pick;
}

}  // namespace loopnest::inline ui

// Where a mapping's energy goes: a bar for each level, the array and the MACs, split by tensor.

#include "ui/explore/panels.hpp"
#include "ui/parts/explainer.hpp"
#include "ui/parts/prices.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float least_bar_pitch = 28;
constexpr float most_pitch = 52;

struct Part {
  std::optional<TensorId> tensor;
  double pj = 0;
  std::string why;
};

std::string words(Count count) { return abbreviated(real(count)); }

std::vector<Part> parts_of(const Ui& ui, const Subject& subject, const EnergyPlace& bar) {
  const auto& [workload, arch, evaluation, nest] = subject;
  if (bar.kind == EnergyPlace::Kind::static_power)
    return {{std::nullopt, evaluation.static_pj, static_product(subject)}};
  if (bar.kind == EnergyPlace::Kind::mac) {
    const MessageArgs args{{"macs", words(evaluation.padded_macs)}, {"pj", plain(mac_pj(workload, arch))}};
    return {{std::nullopt, evaluation.mac_pj, ui.text("energy.macs", args)}};
  }
  std::vector<Part> parts;
  const std::optional<LevelId> level = bar.spot.level;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    if (level && !evaluation.counts.tiles[*level][tensor]) continue;
    const std::string product =
        level ? access_product(ui, subject, *level, tensor, words) : hop_product(ui, subject, tensor, words);
    const MessageArgs args{{"tensor", subject.tensor_name(tensor)}, {"sum", product}};
    parts.push_back({tensor, bar.pj(evaluation, tensor), ui.text("explain.tensor", args)});
  }
  return parts;
}

void tensor_legend(Ui& ui, Column& column, const Workload& workload) {
  Legend legend(ui, column);
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    const std::string role = ui.text("role." + tensor_role(workload, tensor) + ".short");
    Box sample = legend.entry(role, tensor_chip_width(workload, tensor) - 5, {.tensor = tensor});
    tensor_chip(ui, sample, workload, tensor);
  }
  column.y += 2;
}

// Of the whole bar, or of one tensor's part.
std::string derivation(const Ui& ui, const Subject& subject, const EnergyPlace& bar, std::optional<TensorId> tensor) {
  Explanation why = Explainer(ui, subject).energy(bar, tensor);
  if (tensor) return why.title + "\n" + why.text;
  if (bar.by_tensor()) return why.text;
  return why.text.insert(std::min(why.text.find('\n'), why.text.size()),
                         " = " + energy_text(bar.pj(subject.evaluation)));
}

void draw_parts(Ui& ui, const Box& row, const Scale& scale, const Subject& subject, const EnergyPlace& bar,
                const std::vector<Part>& parts) {
  const double macs = real(subject.evaluation.macs);
  double sum = 0;
  for (const Part& part : parts) {
    const float from = scale.at(sum / macs);
    sum += part.pj;
    const Box box = middle({from, row.y, scale.at(sum / macs) - from, row.height}, std::min(22.0F, row.height - 10));
    if (part.pj <= 0) continue;
    if (!part.tensor) {
      const Colour colour = bar.kind == EnergyPlace::Kind::mac ? ui.theme.neutral : bar.shade;
      ui.draw.fill({box.x, box.y, std::max(1.0F, box.width - 1), box.height}, colour, 2);
      continue;
    }
    const std::string& name = subject.tensor_name(*part.tensor);
    tensor_part(ui, box, name, ui.tensor_colour(subject.workload, *part.tensor), *part.tensor);
    Spot spot = bar.spot;
    spot.tensor = part.tensor;
    if (ui.pointing(box, spot)) {
      ui.explain(ui.text("energy.part", {{"place", bar.name}, {"tensor", name}, {"each", significant(part.pj / macs)}}),
                 derivation(ui, subject, bar, part.tensor));
    }
  }
}

}  // namespace

double largest_share(const Evaluation& evaluation) {
  double most = std::max({evaluation.mac_pj, evaluation.array_pj, evaluation.static_pj});
  for (const LevelCost& cost : evaluation.levels) most = std::max(most, cost.energy_pj);
  return most / real(evaluation.macs);
}

void energy_chart(Ui& ui, Column& column, const std::string& id, const Workload& workload, const Arch& arch,
                  const Evaluation& evaluation, double most) {
  tensor_legend(ui, column, workload);
  const Subject subject{workload, arch, evaluation};
  const std::vector<EnergyPlace> bars = energy_places(ui, arch);
  const auto count = static_cast<float>(bars.size());
  Box rows = column.take_rest(least_bar_pitch * count + x_axis_height + 4);
  cut_top(rows, 4);
  const float pitch = std::min(most_pitch, std::floor((rows.height - x_axis_height) / count));
  rows.height = pitch * count;
  const float name_width = std::clamp(widest(bars, font::small_strong, &EnergyPlace::name), 40.0F, 80.0F);
  Box plot = rows;
  cut_left(plot, name_width + 18);
  cut_right(plot, 92);
  const Scale scale{0, most, plot.x, right(plot)};
  x_axis(ui, plot, scale, ui.text("axis.energy"));

  for (const EnergyPlace& bar : bars) {
    Box row = cut_top(rows, pitch);
    const Spot& lit = ui.lit();
    if ((bar.spot.level && lit.level == bar.spot.level) || (bar.spot.array && lit.array)) {
      ui.draw.fill(inset(row, -6, 1), faded(ui.theme.accent, 0.1F), control_radius);
    }
    const std::vector<Part> parts = parts_of(ui, subject, bar);
    const std::string each = significant(bar.pj(evaluation) / real(evaluation.macs));
    const std::string share = percent(evaluation.total_pj > 0 ? bar.pj(evaluation) / evaluation.total_pj : 0);
    const std::string value = ui.text("energy.value", {{"each", each}, {"share", share}});
    const std::string why = joined(mapped(parts, &Part::why), "\n");
    ui.record({.id = id + "." + bar.id, .label = bar.name, .value = value, .box = row, .hint = why});
    if (ui.pointing(row, bar.spot)) ui.explain(bar.name + ": " + value, derivation(ui, subject, bar, std::nullopt));

    draw_parts(ui, row, scale, subject, bar, parts);
    ui.draw.fill(middle(cut_left(row, 4, 6), 16), bar.shade, 2);
    ui.draw.text(cut_left(row, name_width), bar.name, font::small_strong, ui.theme.ink);
    ui.draw.text(cut_right(row, 43), share, font::small, ui.theme.muted, Align::right);
    ui.draw.text(row, each, font::small_strong, ui.theme.ink, Align::right);
  }
}

// The shown mapping's energy.
void energy_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "energy");
  if (const auto* const solved = shown(ui, column, app, app.shown(), 260)) {
    const Evaluation& best = solved->result.best;
    energy_chart(ui, column, "energy", solved->request.workload, solved->request.arch, best, largest_share(best));
  }
}

}  // namespace loopnest::inline ui

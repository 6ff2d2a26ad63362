// The student's mapping against the best: how far behind it is, where, and why.
#include <vector>

#include "study/grade.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/prices.hpp"
#include "ui/parts/shares.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float row_height = 23;
constexpr float number_width = 54;
constexpr double least_change = 0.001;  // a smaller one has more digits than its column holds

// Energies are in pJ/MAC.
struct Row {
  std::string id;
  std::string name;
  std::optional<LevelId> level;
  double own = 0;
  double best = 0;
  std::string why;
};

std::string loops_text(const Ui& ui, const Workload& workload, const std::vector<Loop>& loops) {
  std::vector<std::string> parts;
  for (const auto& [dim, bound] : loops) {
    if (bound > 1) parts.push_back(workload.dims[dim].name + " " + std::to_string(bound));
  }
  return parts.empty() ? ui.text("nest.no_loops") : joined(parts);
}

std::string place_why(const Ui& ui, const EnergyPlace& place, const Subject& subject, const Evaluation& best) {
  const auto& [workload, arch, own, nest] = subject;
  if (place.kind == EnergyPlace::Kind::static_power) {
    return ui.text("difference.static.why",
                   {{"own", static_product(subject)}, {"best", static_product({workload, arch, best})}});
  }
  const auto counts = [](double of_own, double of_best, double pj) {
    return MessageArgs{{"own", abbreviated(of_own)}, {"best", abbreviated(of_best)}, {"pj", plain(pj)}};
  };
  if (place.kind == EnergyPlace::Kind::mac)
    return ui.text("difference.mac.why", counts(real(own.padded_macs), real(best.padded_macs), mac_pj(workload, arch)));
  if (place.kind == EnergyPlace::Kind::array) {
    return ui.text(counted_id("difference.array.why", workload, arch),
                   counts(sum_of(own.counts.hops, real), sum_of(best.counts.hops, real), hop_pj(arch)));
  }
  const LevelId id = *place.spot.level;
  MessageArgs args = counts(real(own.levels[id].accesses), real(best.levels[id].accesses), own.levels[id].access_pj);
  args.insert(args.end(), {{"own_pj", energy_text(place.pj(own))},
                           {"best_pj", energy_text(place.pj(best))},
                           {"own_loops", loops_text(ui, workload, own.mapping[id].loops)},
                           {"best_loops", loops_text(ui, workload, best.mapping[id].loops)}});
  return ui.text(has_one_price(subject, id) ? "difference.level.why" : "difference.level.priced", args);
}

std::vector<Row> rows_of(const Ui& ui, const SearchRequest& request, const Evaluation& own, const Evaluation& best) {
  const Subject subject{request.workload, request.arch, own};
  std::vector<Row> rows;
  for (const EnergyPlace& place : stacked_places(ui, request.arch)) {
    if (place.spot.array && request.arch.mac_units() == 1) continue;
    const std::string id = place.spot.level ? "level." + place.id : lower(place.id);
    const double macs = real(own.macs);
    rows.push_back({id, place.name, place.spot.level, place.pj(own) / macs, place.pj(best) / macs,
                    place_why(ui, place, subject, best)});
  }
  return rows;
}

void draw_row(Ui& ui, Box box, const Row& row, double most) {
  const double extra = row.own - row.best;
  const bool same = std::abs(extra) <= row.best * tie_tolerance;
  const bool slight = std::abs(extra) < least_change;
  std::string change = (extra > 0 ? "+" : "−") + significant(std::abs(extra));
  if (same || slight) change = same ? "0" : "≈ 0";
  const std::string value =
      ui.text("difference.row", {{"own", significant(row.own)}, {"best", significant(row.best)}, {"change", change}});
  ui.record({.id = "difference." + row.id, .label = row.name, .value = value, .box = box, .hint = row.why});
  if (ui.pointing(box, {.level = row.level})) ui.explain(row.name, row.why);
  if (row.level && ui.lit().level == row.level) ui.draw.fill(inset(box, -4, 0), ui.theme.accent_wash, 4);
  ui.draw.text(cut_left(box, 52, 4), row.name, font::small_strong, ui.theme.ink);
  const Colour changed = extra > 0 ? ui.theme.danger : ui.theme.good;
  ui.draw.text(cut_right(box, number_width + 6), change, font::small_strong, same || slight ? ui.theme.muted : changed,
               Align::right);
  ui.draw.text(cut_right(box, number_width), significant(row.best), font::small, ui.theme.accent, Align::right);
  ui.draw.text(cut_right(box, number_width), significant(row.own), font::small, ui.theme.ink, Align::right);
  const auto length = [&](double energy) { return std::max(1.0F, box.width * static_cast<float>(energy / most)); };
  ui.draw.fill({box.x, centre(box).y - 7, length(row.own), 6}, ui.theme.ink, 1);
  ui.draw.fill({box.x, centre(box).y + 1, length(row.best), 6}, ui.theme.accent, 1);
}

void draw_table(Ui& ui, Column& column, const std::vector<Row>& rows) {
  Box head = column.take(20, 2);
  ui.draw.horizontal(head.x, right(head), bottom(head), ui.theme.rule);
  ui.draw.text(cut_right(head, number_width + 6), ui.text("difference.change"), font::small, ui.theme.muted,
               Align::right);
  ui.draw.text(cut_right(head, number_width), ui.text("show.best"), font::small_strong, ui.theme.accent, Align::right);
  ui.draw.text(cut_right(head, number_width), ui.text("difference.own"), font::small_strong, ui.theme.ink,
               Align::right);
  ui.draw.text(head, ui.text("unit.pj_per_mac"), font::small, ui.theme.muted);
  double most = 1e-12;
  for (const Row& row : rows) most = std::max({most, row.own, row.best});
  for (const Row& row : rows) draw_row(ui, column.take(row_height), row, most);
}

void draw_rank(Ui& ui, Column& column, App& app) {
  paragraph(ui, column, "difference.rank", rank_text(ui, app), Tone::plain);
  Box plot = column.take(62 + x_axis_height);
  const SearchAnswer& answer = app.spread(app.state().request.dataflow);
  if (!answer.last || !answer.last->result.distribution) return;
  const Distribution& all = answer.last->result.distribution->mappings;
  if (all.min <= 0) return;
  dim_if_stale(ui, app, answer);
  cut_top(plot, 4);
  cut_bottom(plot, x_axis_height);
  Scale x{all.min, all.max, plot.x + 10, right(plot) - 10, true};
  make_room(x, &app.draft().evaluation);
  x_axis(ui, plot, x, ui.text("axis.energy_log"));
  draw_bars(ui, "difference.bar", plot, x, app, answer, false);
  draw_own_marker(ui, plot, x, app);
}

}  // namespace

void difference_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "difference");
  column.y -= 4;
  const SearchRequest& request = app.state().request;
  const SearchAnswer& answer = app.best();
  if (!answer.current) {
    no_result(ui, column, answer, std::max(260.0F, ui.recalled("difference.height")));
    return;
  }
  const float top = column.y;
  const Draft& draft = app.draft();
  const Evaluation& best = answer.last->result.best;
  const std::string ratio = ratio_text(ui, app).value_or("");
  const Box line = column.take(22, 2);
  const bool legal = draft.faults.empty();
  const Objective objective = request.options.objective;
  const bool behind =
      objective_value(draft.evaluation, objective) > objective_value(best, objective) * (1 + tie_tolerance);
  const std::string standing = legal ? ratio : ui.text("difference.illegal");
  const Colour colour = behind ? ui.theme.ink : ui.theme.good;
  caption(ui, {.id = "difference.ratio", .role = Role::status, .value = standing, .box = line}, font::title,
          legal ? colour : ui.theme.danger);
  if (behind)
    paragraph(ui, column, "difference.cause", ui.text(largest_cause(request, draft.evaluation, best)), Tone::plain);
  if (!answer.last->result.optimal) say(ui, column, "difference.unproven", {}, Tone::warning);
  column.y += 6;
  draw_table(ui, column, rows_of(ui, request, draft.evaluation, best));
  column.y += 10;
  draw_rank(ui, column, app);
  ui.remember("difference.height", column.y - top);
}

}  // namespace loopnest::inline ui

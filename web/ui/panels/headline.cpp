// The answer in four figures, each with how it comes about.
#include <array>
#include <cmath>

#include "ui/panels/common.hpp"
#include "ui/panels/panels.hpp"

namespace loopnest {
namespace {

struct Figure {
  std::string id;
  std::string value;
  std::string unit;
  std::string note;
  std::string why;
  Colour colour;
};

Figure energy(const Ui& ui, const Evaluation& best) {
  const MessageArgs args{{"total", energy_text(best.total_pj)},
                         {"macs", abbreviated(static_cast<double>(best.macs))},
                         {"each", significant(best.pj_per_mac)}};
  return {"energy",
          significant(best.pj_per_mac),
          ui.text("unit.pj_per_mac"),
          ui.text("headline.energy.note", args),
          ui.text("headline.energy.why", args),
          ui.theme().ink};
}

Figure utilization(const Ui& ui, const Arch& arch, const Evaluation& best) {
  const bool padded = best.padded_macs > best.macs;
  const MessageArgs args{{"used", grouped(best.pes_used)},
                         {"all", grouped(arch.mac_units())},
                         {"lost", percent(1 - static_cast<double>(best.macs) / static_cast<double>(best.padded_macs))},
                         {"macs", count_text(static_cast<double>(best.macs))},
                         {"steps", count_text(static_cast<double>(best.compute_cycles))}};
  return {"utilization",
          percent(best.utilization),
          ui.text("headline.utilization.unit"),
          ui.text(padded ? "headline.utilization.padded" : "headline.utilization.note", args),
          ui.text("headline.utilization.why", args),
          best.utilization < 0.5 ? ui.theme().warning : ui.theme().ink};
}

Figure cycles(const Ui& ui, const Arch& arch, const Evaluation& best) {
  MessageArgs args{{"steps", count_text(static_cast<double>(best.compute_cycles))},
                   {"throughput", percent(best.throughput)}};
  std::string cause = "headline.cycles.compute";
  if (best.bottleneck) {
    const LevelCost& cost = best.levels[*best.bottleneck];
    cause = "headline.cycles.stalled";
    args.insert(args.end(), {{"level", arch.levels[*best.bottleneck].name},
                             {"words", abbreviated(static_cast<double>(cost.accesses))},
                             {"rate", plain(cost.bandwidth.value_or(0))}});
  }
  const auto count = static_cast<double>(best.cycles);
  return {"cycles",
          count >= 1e7 ? abbreviated(count) : count_text(count),
          ui.text("unit.cycles"),
          ui.text(cause, args),
          ui.text(cause + ".why", args),
          ui.theme().ink};
}

Figure proof(const Ui& ui, const SearchAnswer& answer, const SearchAnswer& spread) {
  if (answer.error) {
    return {"proof", ui.text("result.none"), "", ui.text("headline.kept"), ui.text(*answer.error), ui.theme().danger};
  }
  const auto& [request, result] = *answer.last;
  const std::string objective = ui.text(
      "objective." + std::string(objective_names.at(static_cast<std::size_t>(request.options.objective))) + ".noun");
  if (result.optimal) {
    std::optional<double> ties = result.ties;
    if (!ties && spread.current) ties = spread.last->result.ties;
    const MessageArgs args{{"ties", count_text(ties.value_or(1))}, {"objective", objective}};
    return {"proof",
            ui.text("headline.proven"),
            "",
            ui.text(ties > 1 ? "headline.ties" : "headline.least", args),
            ui.text("headline.proven.why", args),
            ui.theme().good};
  }
  const double ratio = objective_value(result.best, request.options.objective) / result.lower_bound;
  // Rounded up, since it is a promise.
  const double gap = std::ceil((ratio - 1) * (ratio < 1.1 ? 1000 : 100)) / (ratio < 1.1 ? 10 : 1);
  const MessageArgs args{{"gap", ratio < 3 ? plain(gap) + "%" : times(ratio)}, {"objective", objective}};
  const char* const note = answer.pending ? "headline.searching" : "headline.budget";
  return {"proof",
          ui.text(std::isfinite(ratio) ? "headline.within" : "headline.so_far", args),
          "",
          ui.text(answer.stopped ? "headline.stopped" : note),
          ui.text("headline.within.why", args),
          ui.theme().warning};
}

void draw_figure(Ui& ui, Box box, const Figure& figure, Font large, bool with_note) {
  const Theme& theme = ui.theme();
  const std::string whole = figure.unit.empty() ? figure.value : figure.value + " " + figure.unit;
  ui.record({.id = "headline." + figure.id, .role = Role::status, .value = whole, .box = box, .hint = figure.why});
  if (ui.pointing(box)) ui.explain(whole, figure.why);
  const Box note = cut_bottom(box, 18);
  ui.record({.id = "headline." + figure.id + ".note", .value = figure.note, .box = note});
  // Words are set smaller than numbers, on the same baseline.
  const auto on_baseline = [&](Font font) {
    return Box{box.x, box.y + std::round((large.size - font.size) * 0.37F), box.width, box.height};
  };
  Font font = large;
  if (figure.unit.empty()) font.size = std::min(large.size, 17.0F);
  cut_left(box, ui.draw.text(on_baseline(font), figure.value, font, figure.colour), 6);
  if (with_note) ui.draw.text(on_baseline(font::body), figure.unit, font::body, theme.ink);
  ui.draw.text(note, with_note ? figure.note : figure.unit, font::small, theme.muted);
}

}  // namespace

void headline_panel(Ui& ui, Column& column, App& app) {
  const bool wide = column.width >= 860;
  Box box = column.take(wide ? 58 : 66, wide ? 12 : 8);
  const SearchAnswer& answer = app.best();
  const SearchAnswer& spread = app.spread(app.state().request.dataflow);
  if (!answer.last) {
    Column room{box.x, box.y, box.width};
    no_result(ui, room, answer, box.height);
    return;
  }
  dim_if_stale(ui, app, answer);
  const Arch& arch = answer.last->request.arch;
  const Evaluation& best = answer.last->result.best;
  const std::array figures{energy(ui, best), utilization(ui, arch, best), cycles(ui, arch, best)};
  const Figure verdict = proof(ui, answer, spread);
  ui.group({.id = "headline", .label = ui.text("panel.headline"), .box = box}, [&] {
    Box last = wide ? cut_right(box, box.width * 0.22F) : cut_bottom(box, 20);
    for (std::size_t i = 0; i < figures.size(); ++i) {
      Box place = cell(box, i, figures.size());
      if (wide) ui.draw.vertical(right(place), place.y + 6, bottom(place), ui.theme().border);
      if (wide) cut_left(place, i == 0 ? 4 : 20);
      draw_figure(ui, place, figures.at(i), wide ? font::figure : Font{Face::bold, 22}, wide);
    }
    if (answer.error) ui.draw.set_opacity(1);
    if (wide) {
      cut_left(last, 20);
      draw_figure(ui, last, verdict, font::figure, true);
      return;
    }
    ui.record({.id = "headline.proof", .role = Role::status, .value = verdict.value, .box = last, .hint = verdict.why});
    if (ui.pointing(last)) ui.explain(verdict.value, verdict.why);
    cut_left(last, ui.draw.text(last, verdict.value, font::small_strong, verdict.colour), 6);
    ui.draw.text(last, verdict.note, font::small, ui.theme().muted);
  });
  ui.draw.set_opacity(1);
}

}  // namespace loopnest

// Why the mapping takes the cycles that it takes, and which memory holds it up.
#include "ui/explore/panels.hpp"
#include "ui/parts/explainer.hpp"
#include "ui/parts/prices.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float field_width = 84;

std::string verdict(Ui& ui, const Arch& arch, const Evaluation& best) {
  if (!best.bottleneck) {
    return ui.text(
        best.systolic ? "time.array_bound" : "time.compute_bound",
        {{"cycles", grouped(best.cycles)}, {"share", percent(1 - real(best.compute_cycles) / real(best.cycles))}});
  }
  return ui.text("time.memory_bound", {{"level", arch.levels[*best.bottleneck].name},
                                       {"cycles", grouped(best.cycles)},
                                       {"ratio", times(real(best.cycles) / real(best.compute_cycles))}});
}

// "M 256 × N 512 × K 512"
std::string sizes_product(const Workload& workload) {
  return joined(mapped(workload.dims, [](const Dimension& dim) { return dim.name + "\u00a0" + grouped(dim.size); }),
                " × ");
}

void causes(Ui& ui, Column& column, const Subject& subject) {
  const auto& [workload, arch, best, nest] = subject;
  Explainer words(ui, subject);
  const MessageArgs args{{"macs", grouped(best.macs)},
                         {"sizes", sizes_product(workload)},
                         {"padded", words.macs()},
                         {"extra", grouped(best.padded_macs - best.macs)},
                         {"units", grouped(arch.mac_units())},
                         {"used", words.copies(subject.mac())},
                         {"cycles", grouped(best.cycles)},
                         {"compute", words.compute_cycles()},
                         {"share", plain(timed_share(workload, arch))},
                         {"array", grouped(best.array_cycles())}};
  const auto why_of = [&](const std::string& id) {
    if (id == "time.fill") return fill_lines(ui, subject);
    if (id == "time.stalled") return ui.text("explain.time.stalled", args);
    const bool skips = subject.evaluation.steps > subject.evaluation.compute_cycles && id != "time.idle";
    return ui.text("explain." + id + (skips ? ".skipping" : ""), args);
  };
  Box bar = column.take(18, 8);
  for (const CycleCause& cause : cycle_causes(best, arch)) {
    const Colour colour = cause_colour(ui.theme, cause);
    const std::string id = std::string("time.") + cause.name;
    const double share = cause.cycles / real(best.cycles);
    ui.draw.fill(inset(cut_left(bar, column.width * static_cast<float>(share)), 0.5F, 0), colour, 3);

    const Box whole = column.take(23);
    const std::string label = ui.text(id);
    const std::string why = why_of(id);
    const std::string value = grouped(std::llround(cause.cycles));
    const Colour ink = share > 0 ? ui.theme.ink : ui.theme.muted;
    Box row = whole;
    ui.draw.fill(middle(cut_left(row, 10, 8), 10), colour, 2);
    ui.draw.text(cut_right(row, 48, 6), percent(share), font::small, ui.theme.muted, Align::right);
    cut_right(row, ui.draw.text(row, value, font::code, ink, Align::right), 6);
    ui.draw.text(row, label, font::body, ink);
    ui.record(
        {.id = id, .label = label, .value = ui.text("time.cycles", {{"cycles", value}}), .box = whole, .hint = why});
    if (ui.pointing(whole)) ui.explain(label, why);
  }
}

// How much of a level's bandwidth the mapping takes.
void demand(Ui& ui, Box box, const Subject& subject, LevelId id) {
  const auto& [workload, arch, best, nest] = subject;
  Explainer words(ui, subject);
  const LevelCost& cost = best.levels[id];
  const bool stalls = best.bottleneck == id;
  const double busy = real(cost.cycles.value_or(0)) / real(best.cycles);
  const MessageArgs args{{"needed", plain(bandwidth_needed(best, id))},
                         {"busy", percent(busy)},
                         {"words", count_text(cost.words)},
                         {"copies", words.copies(id)},
                         {"array", grouped(best.array_cycles())}};
  const char* const limited = stalls ? "time.demand.bottleneck" : "time.demand.limited";
  const std::string text = ui.text(cost.cycles ? limited : "time.demand", args);
  const std::string why = ui.text("explain.time.demand", args);
  const std::string& name = arch.levels[id].name;
  ui.record({.id = "time." + std::to_string(id), .label = name, .value = text, .box = box, .hint = why});
  if (ui.pointing(box, {.level = id})) ui.explain(name, why + "\n" + words.accesses(id).text);
  if (cost.cycles) meter(ui, cut_bottom(box, 6, 3), busy, stalls ? ui.theme.danger : ui.theme.level(arch, id));
  ui.draw.text(box, text, stalls ? font::small_strong : font::small, stalls ? ui.theme.danger : ui.theme.muted);
}

}  // namespace

void time_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "time");
  const auto* const solved = shown(ui, column, app, app.shown(), 300);
  if (solved == nullptr) return;
  const Arch& evaluated = solved->request.arch;
  const Evaluation& best = solved->result.best;
  paragraph(ui, column, "time.verdict", verdict(ui, evaluated, best), Tone::plain, font::body);
  if (evaluated.clock_mhz) {
    const Clocked clock = clocked(ui, evaluated, best);
    column.y += 4;
    const Box box = say(ui, column, "time.clock",
                        {{"mhz", plain(*evaluated.clock_mhz)},
                         {"time", clock.time},
                         {"power", clock.power},
                         {"efficiency", clock.efficiency}},
                        Tone::plain, font::body);
    if (ui.pointing(box)) ui.explain({}, clock.why);
  }
  column.y += 10;
  const Subject subject{solved->request.workload, evaluated, best};
  causes(ui, column, subject);

  column.y += 12;
  say(ui, column, "time.bandwidth", {}, Tone::plain, font::small_strong);
  column.y += control_gap;
  const Arch& arch = app.state().request.arch;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    Box row = column.take(control_height, control_gap);
    ui.draw.set_opacity(1);
    const Colour ink = ui.lit().level == id ? ui.theme.accent : ui.theme.ink;
    ui.draw.text(cut_left(row, level_names_width(arch) + 8), arch.levels[id].name, font::strong, ink);
    bandwidth_field(ui, app, cut_left(row, field_width, 10), "time." + std::to_string(id) + ".bandwidth", id);
    field_errors(ui, column);
    dim_if_stale(ui, app, app.shown());
    if (evaluated.levels.size() == arch.levels.size()) demand(ui, row, subject, id);
  }
}

}  // namespace loopnest::inline ui

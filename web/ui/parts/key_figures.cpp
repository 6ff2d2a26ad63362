#include "ui/parts/key_figures.hpp"

#include <utility>

#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

namespace {

// The room for one figure, with a rule after it.
Box figure_place(Ui& ui, const Box& box, std::size_t index, std::size_t count, bool wide) {
  Box place = cell(box, index, count);
  if (!wide) return place;
  ui.draw.vertical(right(place), place.y + 6, bottom(place), ui.theme.border);
  cut_left(place, index == 0 ? 4 : 20);
  return place;
}

void draw_figure(Ui& ui, Box box, const KeyFigure& figure, bool wide) {
  const Font large = wide ? font::figure : Font{Face::bold, 22};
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
  font = fitted(font, figure.value, box.width - (figure.unit.empty() ? 0 : 10.0F));
  cut_left(box, ui.draw.text(on_baseline(font), figure.value, font, figure.colour), 6);
  if (wide) ui.draw.text(on_baseline(font::body), figure.unit, font::body, ui.theme.ink);
  const std::string& brief = figure.caveat.empty() ? figure.unit : figure.caveat;
  const std::string& below = wide ? figure.note : brief;
  ui.draw.text(note, below, fitted(font::small, below, note.width), ui.theme.muted);
}

void draw_verdict(Ui& ui, Box box, const KeyFigure& verdict, bool wide) {
  if (wide) return draw_figure(ui, box, verdict, true);
  ui.record({.id = "headline.proof", .role = Role::status, .value = verdict.value, .box = box, .hint = verdict.why});
  if (ui.pointing(box)) ui.explain(verdict.value, verdict.why);
  cut_left(box, ui.draw.text(box, verdict.value, font::small_strong, verdict.colour), 6);
  if (text_width(verdict.note, font::small) <= box.width) ui.draw.text(box, verdict.note, font::small, ui.theme.muted);
}

}  // namespace

KeyFigure key_figure(const Ui& ui, std::string id, std::string value, std::string unit, const std::string& text,
                     const MessageArgs& args, bool poor) {
  return {std::move(id),
          std::move(value),
          std::move(unit),
          ui.text(text + ".note", args),
          ui.text(text + ".why", args),
          poor ? ui.theme.warning : ui.theme.ink};
}

KeyFigure energy_figure(const Ui& ui, const Amount& each, double total_pj, double macs) {
  const MessageArgs args{
      {"total", energy_text(total_pj)}, {"macs", abbreviated(macs)}, {"each", significant(each.value)}};
  KeyFigure figure =
      key_figure(ui, "energy", each.text(significant), ui.text("unit.pj_per_mac"), "headline.energy", args);
  figure.amount = each.value;
  return figure;
}

KeyFigure utilization_figure(const Ui& ui, const Amount& busy, double throughput, bool fills, const char* note,
                             MessageArgs args) {
  const bool below_peak = throughput < 0.99 * busy.value;
  if (below_peak) note = fills ? "network.utilization.filled" : "network.utilization.stalled";
  args.emplace_back("throughput", percent(throughput));
  return {.id = "utilization",
          .value = busy.text(percent),
          .unit = ui.text("headline.utilization.unit"),
          .note = ui.text(note, args),
          .why = ui.text("headline.utilization.why", args),
          .colour = busy.value < 0.5 ? ui.theme.warning : ui.theme.ink,
          .amount = busy.value,
          .caveat = below_peak ? ui.text("headline.utilization.caveat", args) : ""};
}

KeyFigure verdict_figure(std::string value, std::string note, std::string why, Colour colour) {
  return {"proof", std::move(value), "", std::move(note), std::move(why), colour};
}

KeyFigure verdict_figure(const Ui& ui, const std::string& id, const MessageArgs& args, Colour colour) {
  return verdict_figure(ui.text(id, args), ui.text(id + ".note", args), ui.text(id + ".why", args), colour);
}

KeyFigure failed_verdict(const Ui& ui, const Message& error) {
  return verdict_figure(ui.text("result.none"), ui.text("headline.kept"), ui.text(error), ui.theme.danger);
}

std::string cycles_figure(double cycles) { return cycles >= 1e7 ? abbreviated(cycles) : count_text(cycles); }

void headline_line(Ui& ui, Column& column, const std::string& id, const std::string& figures, const std::string& note,
                   const std::string& why) {
  const bool wide = column.width >= wide_headline;
  column.y -= wide ? 8 : 6;
  Box box = column.take(22, wide ? 8 : 6);
  ui.record({.id = "headline." + id, .role = Role::status, .label = note, .value = figures, .box = box, .hint = why});
  cut_left(box, wide ? 4 : 0);
  const Box written =
      cut_left(box, ui.draw.text(box, figures, wide ? font::strong : font::small_strong, ui.theme.ink), 8);
  if (text_width(note, font::small) <= box.width) ui.draw.text(box, note, font::small, ui.theme.muted);
  if (ui.pointing(written)) ui.explain(figures, why);
}

void clock_line(Ui& ui, Column& column, const Arch& arch, const Clocked& clock) {
  headline_line(ui, column, "clock", joined({clock.time, clock.power, clock.efficiency}, "  ·  "),
                ui.text("clock.at", {{"mhz", plain(*arch.clock_mhz)}}), clock.why);
}

void total_clock_line(Ui& ui, Column& column, App& app, const Status& status, const Arch& arch, const Total& total,
                      Objective objective) {
  if (!arch.clock_mhz || total.macs == 0) return;
  dim_if_stale(ui, app, status);
  clock_line(ui, column, arch, clocked(ui, arch, amounts_of(total, objective), total.macs));
}

void key_figures(Ui& ui, Column& column, App& app, const Status& status, const std::vector<KeyFigure>& figures,
                 const KeyFigure& verdict, const HeadlineExtras& extras) {
  const bool wide = column.width >= wide_headline;
  const float line = extras.line_height;
  Box box = column.take(wide ? 58 + line : 72 + 2 * line, wide ? 12 : 6);
  if (figures.empty()) {
    Column room{box.x, box.y, box.width};
    no_result(ui, room, status, box.height);
    return;
  }
  ui.group({.id = "headline", .label = ui.text("panel.headline"), .box = box}, [&] {
    Box last = wide ? cut_right(box, std::max(260.0F, 256 + extras.tools_width)) : cut_bottom(box, 24 + line, 2);
    dim_if_stale(ui, app, status);
    for (std::size_t i = 0; i < figures.size(); ++i) {
      Box place = figure_place(ui, box, i, figures.size(), wide);
      const Box under = cut_bottom(place, line);
      draw_figure(ui, place, figures[i], wide);
      if (extras.under_figure) extras.under_figure(under, i);
    }
    if (status.error) ui.draw.set_opacity(1);
    if (wide) cut_left(last, 20);
    const Box by_verdict = wide ? cut_bottom(last, line) : cut_top(last, line);
    const Box tools = cut_right(last, extras.tools_width, extras.by_verdict ? 6 : 0);
    draw_verdict(ui, last, verdict, wide);
    if (extras.by_verdict) extras.by_verdict(by_verdict, tools);
  });
}

}  // namespace loopnest::inline ui

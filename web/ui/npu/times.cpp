// The cube's, L2's and GM's times side by side. They overlap, so the longest is the plan's.
#include <utility>

#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

using Solved = Answer<MatmulRequest>::Solved;

constexpr float time_pitch = 30;

struct Span {
  std::string id;
  std::string name;
  double start = 0;
  double seconds = 0;
  Colour colour;
  bool longest = false;
};

std::vector<Span> spans_of(const Ui& ui, const MatmulSeconds& seconds) {
  std::vector<Span> spans;
  for (const auto& [bound, time] :
       {std::pair{MatmulBound::cube, seconds.cube}, {MatmulBound::l2, seconds.l2}, {MatmulBound::gm, seconds.gm}}) {
    spans.push_back({std::string(name_of(bound, matmul_bound_names)), bound_name(ui, bound), 0, time,
                     bound_colour(ui.theme, bound), bound == seconds.bound()});
  }
  if (seconds.reduce > 0) {
    spans.push_back(
        {"reduce", ui.text("npu.reduce"), seconds.total - seconds.reduce, seconds.reduce, ui.theme.warning, true});
  }
  return spans;
}

MessageArgs reasons(const Solved& solved) {
  const Chip& chip = solved.request.chip;
  const PlanScore& score = solved.result.score;
  const auto bytes = [](double count) { return rounded_bytes(static_cast<Count>(std::min(count, 4e18))); };
  return {{"waves", grouped(score.waves)},
          {"tm", score.plan.tm},
          {"tn", score.plan.tn},
          {"depth", score.depth},
          {"rate", significant(chip.q_cube(solved.request.types.a, solved.request.types.b) / 1e12)},
          {"reads", bytes(score.l2_read_bytes)},
          {"writes", bytes(score.l2_write_bytes)},
          {"a", percent(score.moves[0].efficiency)},
          {"b", percent(score.moves[1].efficiency)},
          {"l2", plain(chip.bw_l2 / 1e12)},
          {"bytes", bytes(score.gm_bytes)},
          {"gm", plain(chip.bw_gm / 1e12)},
          {"busy", std::min(score.tasks, chip.aic_num)},
          {"cores", chip.aic_num},
          {"split", score.plan.split_k}};
}

void span_row(Ui& ui, Box row, const Scale& scale, const Span& span, const MessageArgs& args, Certainty certainty) {
  const std::string value = with_mark(duration_text(span.seconds), certainty);
  const std::string why = ui.text("npu.times." + span.id + ".why", args);
  ui.record({.id = "npu.times." + span.id, .label = span.name, .value = value, .box = row, .hint = why});
  if (ui.pointing(row)) ui.explain(span.name + ": " + value, why);
  const float from = scale.at(span.start);
  ui.draw.fill(middle({from, row.y, std::max(1.5F, scale.at(span.start + span.seconds) - from), row.height}, 18),
               span.colour, 2);
  ui.draw.text(row, value, span.longest ? font::small_strong : font::small,
               span.longest ? ui.theme.ink : ui.theme.muted, Align::right);
  ui.draw.text(cut_left(row, scale.from - row.x - 2), span.name, font::small_strong, ui.theme.ink);
}

}  // namespace

void matmul_times_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.times");
  const Solved* const solved = shown(ui, column, app, matmul_answer(app), 190);
  if (solved == nullptr) return;
  const MatmulSeconds& seconds = solved->result.score.seconds;
  const std::vector<Span> spans = spans_of(ui, seconds);
  const MatmulRequest& request = solved->request;
  const Certainty rate = rate_certainty(request.chip, request.types);
  const Scale scale{0, seconds.total, column.x + 48, column.x + column.width - 66};
  const float top = column.y;
  const MessageArgs args = reasons(*solved);
  for (const Span& span : spans)
    span_row(ui, column.take(time_pitch), scale, span, args, span.id == "cube" ? rate : Certainty::proven);
  ui.draw.vertical(scale.from, top, column.y, ui.theme.border);

  const double floor = solved->result.roofline.seconds;
  const float x = scale.at(std::min(floor, seconds.total));
  ui.draw.dashed({x, top}, {x, column.y + 2}, ui.theme.ink);
  const std::string label = ui.text("npu.times.roofline", {{"time", with_mark(duration_text(floor), rate)}});
  const float width = text_width(label, font::small);
  const Box line = column.take(22, 4);
  const Box place{std::max(line.x, std::min(x - width / 2, right(line) - width)), line.y, width + 1, line.height};
  caption(ui, {.id = "npu.times.roofline", .value = label, .box = place, .hint = ui.text("npu.times.roofline.why")},
          font::small, ui.theme.muted);
  if (ui.pointing(place)) ui.explain(label, ui.text("npu.times.roofline.why"));

  say(ui, column, "npu.model");
  assumed_note(ui, column, "npu.assumed", request.chip, request.types);
}

DataTable matmul_plans_table(App& app) { return table_of(matmul_answer(app)); }

}  // namespace loopnest::inline ui

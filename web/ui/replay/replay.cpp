// A mapping as it runs: the nest beside a column for each tensor.

#include "ui/explore/panels.hpp"
#include "ui/replay/parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float least_column = 220;
constexpr float column_gap = 8;

// "C[3,0] += A[3,2] * B[2,0]": what the first PE does in this cycle.
std::string mac_text(const Subject& subject, const Moment& moment) {
  const std::vector<Interval> point = tile_at(subject.workload, subject.nest, moment.indices, subject.mac());
  const auto place_on = [&](const Axis& axis) {
    Count place = 0;
    for (const Term& term : axis) place += term.coefficient * point[term.dim].first;
    return std::to_string(place);
  };
  auto words = mapped(subject.workload.tensors, [&](const Tensor& tensor) {
    return tensor.name + "[" + joined(mapped(tensor.axes, place_on), ",") + "]";
  });
  const std::string output = words.back();
  words.pop_back();
  return output + " += " + joined(words, " * ");
}

// A moment spreads the static energy over the steps, but it is drawn while the array fills and drains too.
double energy_by(const Subject& subject, const Instant& now) {
  const double ahead = (real(now.cycle) / real(now.timeline.cycles())) - (real(now.steps) / real(now.timeline.steps()));
  return now.moment.energy_pj + (subject.evaluation.static_pj * ahead);
}

void nest_column(Ui& ui, Column& column, const Subject& subject, const Instant& now) {
  const Moment& moment = now.moment;
  const bool stepping = now.steps > now.steps_before;
  // The loop that has just moved on is the innermost whose index is not 0.
  std::size_t moved = subject.nest.size();
  for (std::size_t i = 0; stepping && i < moment.indices.size(); ++i) moved = moment.indices[i] > 0 ? i : moved;
  loop_list(ui, column, "replay", subject, [&](std::size_t position) -> Remark {
    const NestLoop& loop = subject.nest[position];
    if (loop.spatial()) return {ui.text("replay.at_once")};
    if (now.steps == 0) return {};
    const Count index = moment.indices[position];
    return {std::to_string(index), position == moved ? std::optional(faded(ui.theme.accent, 0.2F)) : std::nullopt,
            static_cast<float>(index + 1) / static_cast<float>(loop.bound)};
  });
  column.y += 4;
  // Room for two lines, so that nothing below moves as the indices grow.
  const float below = column.y + 2 * line_height(font::small_code);
  if (stepping || now.cycle == 0) {
    paragraph(ui, column, "replay.mac", stepping ? mac_text(subject, moment) : statement(subject.workload), Tone::plain,
              font::small_code);
  } else {
    paragraph(ui, column, "replay.mac", ui.text("replay.no_mac"));
  }
  column.y = std::max(column.y, below);
  say(ui, column, "replay.energy",
      {{"used", energy_text(energy_by(subject, now))}, {"all", energy_text(subject.evaluation.total_pj)}}, Tone::plain);
}

void in_rows(Column& column, std::size_t count, std::size_t across,
             const std::function<void(Column&, std::size_t)>& draw) {
  Box row;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % across == 0) row = column.take(0);
    const Box box = cell(row, i % across, across, column_gap);
    Column inside{std::round(box.x), box.y, std::floor(box.width)};
    draw(inside, i);
    column.y = std::max(column.y, inside.y + column_gap);
  }
}

// How the clock differs from a step of the loops a cycle, and from the time that the run takes.
void clock_notes(Ui& ui, Column& column, const Subject& subject) {
  const Evaluation& evaluation = subject.evaluation;
  if (evaluation.compute_cycles < evaluation.steps) {
    say(ui, column, "replay.skips",
        {{"steps", grouped(evaluation.steps)}, {"cycles", grouped(evaluation.compute_cycles)}});
  }
  if (!evaluation.bottleneck) return;
  const MessageArgs args{{"level", subject.level_name(*evaluation.bottleneck)}, {"cycles", grouped(evaluation.cycles)}};
  paragraph(ui, column, "replay.stalls",
            ui.text(evaluation.systolic ? "replay.stalls.systolic" : "replay.stalls", args));
}

}  // namespace

void recess(Ui& ui, Column& column, const std::string& id, const std::function<void(Column&)>& body) {
  const Box box = column.take(ui.recalled(id));
  draw_ground(ui, box);
  Column inside{box.x + 10, box.y + 8, box.width - 20};
  body(inside);
  ui.remember(id, inside.y + 8 - box.y);
  column.y = inside.y + 8 + column_gap;
}

void name_mapping(Ui& ui, const Box& box, const std::string& id, const App& app) {
  const std::string text = ui.text(app.showing_own() ? "replay.own" : "replay.best");
  caption(ui, {.id = id + ".mapping", .value = text, .box = box}, font::small, ui.theme.muted);
}

void replay_panel(Ui& ui, Column& column, App& app) {
  name_mapping(ui, heading(ui, column, "replay"), "replay", app);
  const auto* const solved = shown(ui, column, app, app.shown(), 300);
  if (solved == nullptr) return;
  const Subject subject{solved->request.workload, solved->request.arch, solved->result.best};
  Instant now{Timeline(subject.evaluation), transport(ui, column, app, subject)};
  now.moment = moment_after(subject.workload, subject.arch, subject.evaluation, now.steps);
  wavefront(ui, column, subject, now);
  sliding_windows(ui, column, subject, now);

  const std::size_t parts = subject.workload.tensors.size() + 1;
  const std::size_t across = even_row(parts, column.width, least_column, column_gap);
  if (across < parts) {
    in_rows(column, parts - 1, parts - 1, [&](Column& inside, TensorId tensor) {
      tensor_column(ui, inside, subject, now, tensor, TensorPart::matrix);
    });
  }
  in_rows(column, parts, across, [&](Column& inside, std::size_t part) {
    if (part == 0) {
      nest_column(ui, inside, subject, now);
    } else {
      tensor_column(ui, inside, subject, now, part - 1, across < parts ? TensorPart::levels : TensorPart::all);
    }
  });
  padding_line(ui, column, "replay.padding", subject.workload, subject.evaluation);
  say(ui, column, "replay.key");
  clock_notes(ui, column, subject);
}

}  // namespace loopnest::inline ui

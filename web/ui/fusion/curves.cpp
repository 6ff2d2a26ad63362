// The least DRAM traffic, unfused and fused, against the size of the buffer and against that of some dimensions.
#include "app/explore/machine_edits.hpp"
#include "app/fusion/chain_edits.hpp"
#include "ui/fusion/panels.hpp"
#include "ui/hardware/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float traffic_curve_height = 230;

struct CurveAxis {
  std::string id;
  std::string name;  // of what varies
  TickText tick = nullptr;
  std::optional<Count> now;
  std::function<void(State&, Count)> set;
};

class TrafficCurves {
 public:
  TrafficCurves(Ui& ui, const ChainTrafficAnswer::Solved& solved, CurveAxis axis)
      : ui_(ui), arch_(solved.request.arch), axis_(std::move(axis)), points_(solved.result.points) {
    std::erase_if(points_, [](const ChainTrafficPoint& point) { return point.error.has_value(); });
  }

  [[nodiscard]] const std::vector<ChainTrafficPoint>& points() const { return points_; }

  [[nodiscard]] MessageArgs args(const ChainTrafficPoint& point) const {
    const auto amount = [&](double words) {
      return with_mark(traffic_text(words, arch_), point.optimal ? Certainty::proven : Certainty::at_most);
    };
    return {{"level", arch_.levels[buffer_level].name},
            {"name", axis_.name},
            {"size", axis_.tick(real(point.size))},
            {"unfused", amount(point.unfused)},
            {"fused", point.fused ? amount(*point.fused)
                                  : ui_.text(point.optimal ? "fusion.curve.no_room" : "fusion.curve.not_found")},
            {"best", amount(point.best)},
            {"ratio", times(point.unfused / point.compulsory)},
            {"compulsory", traffic_text(point.compulsory, arch_)}};
  }

  void draw(Column& column, App& app, const std::string& summary) {
    paragraph(ui_, column, axis_.id + ".summary",
              as_far_as_known(ui_, summary, std::ranges::all_of(points_, &ChainTrafficPoint::optimal)));
    column.y += 4;
    const bool cut = std::ranges::any_of(points_, is_cut);
    Legend legend(ui_, column);
    legend.line(ui_.text("fusion.plan.unfused"), ui_.theme.muted);
    legend.line(ui_.text("fusion.plan.fused"), ui_.theme.accent);
    if (cut) legend.line(ui_.text("fusion.plan.best"), ui_.theme.warning);
    const Box sample = legend.entry(ui_.text("fusion.curve.compulsory"), 16);
    ui_.draw.dashed({sample.x, centre(sample).y}, {right(sample), centre(sample).y}, ui_.theme.good);
    column.y += 6;
    const Box plot = plot_in(column.take_rest(traffic_curve_height), 12, y_axis_width + 12);
    axes(plot);
    pick(app, plot);
    for (std::size_t i = 1; i < points_.size(); ++i) {
      ui_.draw.dashed(at(points_[i - 1], points_[i - 1].compulsory), at(points_[i], points_[i].compulsory),
                      ui_.theme.good);
    }
    curve(ui_.theme.muted, true, [](const ChainTrafficPoint& point) { return point.unfused; });
    if (cut) curve(ui_.theme.warning, false, [](const ChainTrafficPoint& point) { return point.best; });
    curve(ui_.theme.accent, false, [](const ChainTrafficPoint& point) { return point.fused; });
  }

 private:
  static bool is_cut(const ChainTrafficPoint& point) {
    return point.best < std::min(point.unfused, point.fused.value_or(HUGE_VAL)) * (1 - tie_tolerance);
  }

  [[nodiscard]] Point at(const ChainTrafficPoint& point, double words) const {
    return {x_.at(real(point.size)), y_.at(words * real(arch_.word_bytes))};
  }

  void axes(const Box& plot) {
    double least = HUGE_VAL;
    double most = 0;
    for (const ChainTrafficPoint& point : points_) {
      least = std::min(least, point.compulsory);
      most = std::max({most, point.unfused, point.fused.value_or(0), 2 * least});
    }
    const double word = real(arch_.word_bytes);
    // Each size has a strip, one doubling wide.
    x_ = {real(points_.front().size) / 1.42, real(points_.back().size) * 1.42, plot.x, right(plot), true, true};
    y_ = bytes_scale(least * word, most * word, bottom(plot), plot.y);
    x_axis(ui_, plot, x_, axis_.name, axis_.tick);
    y_axis(ui_, plot, y_, ui_.text("hardware.axis.traffic"), bytes_tick, y_axis_width + 12);
  }

  void pick(App& app, const Box& plot) {
    Marks marks{axis_.id, axis_.name, plot};
    marks.action = "fusion.curve.take";
    const float pitch = x_.at(2) - x_.at(1);
    for (const ChainTrafficPoint& point : points_) {
      if (point.size == axis_.now) marks.selected = marks.boxes.size();
      marks.boxes.push_back({x_.at(real(point.size)) - pitch / 2, plot.y, pitch, plot.height});
    }
    marks.describe = [&](std::size_t i) {
      return Element{
          .id = axis_.id + "." + std::to_string(points_[i].size),
          .label = ui_.text("fusion.curve.at", args(points_[i])),
          .value = ui_.text(is_cut(points_[i]) ? "fusion.curve.point.cut" : "fusion.curve.point", args(points_[i])),
          .hint = points_[i].optimal ? "" : ui_.text("hardware.point.unproven")};
    };
    const Pick picked = pick_mark(ui_, marks);
    if (marks.selected) ui_.draw.fill(marks.boxes[*marks.selected], faded(ui_.theme.accent, 0.13F), 3);
    if (picked.pointed) ui_.draw.fill(marks.boxes[*picked.pointed], faded(ui_.theme.ink, 0.06F), 3);
    if (picked.pressed) app.edit([&](State& state) { axis_.set(state, points_[*picked.pressed].size); });
  }

  // The unfused dots are rings, so that they show around fused ones in the same place.
  void curve(Colour colour, bool hollow, const std::function<std::optional<double>(const ChainTrafficPoint&)>& words) {
    std::vector<Point> line;
    for (const ChainTrafficPoint& point : points_) {
      if (const std::optional<double> value = words(point)) line.push_back(at(point, *value));
    }
    if (line.size() > 1) ui_.draw.line(line, colour, 1.8F);
    for (const Point& dot : line) {
      ui_.draw.dot(dot, hollow ? 4 : 2.8F, colour);
      if (hollow) ui_.draw.dot(dot, 2.6F, ui_.theme.card);
    }
  }

  Ui& ui_;
  const Arch& arch_;
  CurveAxis axis_;
  std::vector<ChainTrafficPoint> points_;
  Scale x_;
  Scale y_;
};

// Null, with the reason, unless a point has an answer.
const ChainTrafficAnswer::Solved* shown_curve(Ui& ui, Column& column, App& app, const std::string& id,
                                              const ChainTrafficAnswer& answer) {
  const auto* const solved = shown(ui, column, app, answer, traffic_curve_height + 80);
  const auto failed = [](const ChainTrafficPoint& point) { return point.error.has_value(); };
  if (solved == nullptr || !std::ranges::all_of(solved->result.points, failed)) return solved;
  if (solved->result.points.empty()) return nullptr;
  paragraph(ui, column, id + ".problem", ui.text(*solved->result.points.back().error), Tone::warning);
  return nullptr;
}

void growing_choice(Ui& ui, Column& column, App& app) {
  const std::vector<std::string> growing = growing_dims(app.state());
  Flow flow{column, 24, 4, 4};
  const std::string label = ui.text("fusion.grow");
  ui.draw.text(flow.next(text_width(label, font::small) + 4), label, font::small, ui.theme.muted);
  for (const Dimension& dim : app.state().fusion.recipe.dims) {
    const Choice choice{"fusion.grow." + dim.name, dim.name, contains(growing, dim.name), ui.text("fusion.grow.hint")};
    if (!option(ui, flow.next(std::max(28.0F, text_width(dim.name, font::small_strong) + 14)), choice,
                font::small_strong))
      continue;
    std::vector<std::string> next = growing;
    if (std::erase(next, dim.name) == 0) next.push_back(dim.name);
    if (!next.empty()) app.edit([&](State& state) { state.view.fusion.grow = next; });
  }
}

// The size that these dimensions all have, if they do.
std::optional<Count> common_size(const ChainRecipe& recipe, const std::vector<std::string>& names) {
  const auto first = std::ranges::find(recipe.dims, names.front(), &Dimension::name);
  if (first == recipe.dims.end() || with_sizes(recipe, names, first->size) != recipe) return std::nullopt;
  return first->size;
}

}  // namespace

void chain_traffic_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "fusion.traffic");
  const auto* const solved = shown_curve(ui, column, app, "fusion.traffic", ask_buffer_curve(app));
  if (solved == nullptr) return;
  const std::vector<Level>& levels = app.state().request.arch.levels;
  const bool sized = levels.size() > buffer_level && levels[buffer_level].bytes;
  const auto resize = [&](State& state, Count bytes) {
    if (sized) resize_level(state, buffer_level, bytes);
  };
  TrafficCurves curves(
      ui, *solved,
      {"fusion.traffic", ui.text("hardware.knob.bytes.of", {{"level", solved->request.arch.levels[buffer_level].name}}),
       bytes_tick, sized ? levels[buffer_level].bytes : std::nullopt, resize});
  const ChainTrafficPoint* const enough = first_where(curves.points(), [](const ChainTrafficPoint& point) {
    return point.best <= point.compulsory * (1 + tie_tolerance);
  });
  curves.draw(column, app,
              enough != nullptr ? ui.text("fusion.traffic.enough", curves.args(*enough))
                                : ui.text("fusion.traffic.above", curves.args(curves.points().back())));
}

void growth_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "fusion.growth");
  column.y -= 4;
  growing_choice(ui, column, app);
  column.y += 2;
  const auto* const solved = shown_curve(ui, column, app, "fusion.growth", ask_growth_curve(app));
  if (solved == nullptr) return;
  const std::vector<std::string>& grow = solved->request.grow;
  const std::string names = joined(grow, " = ");
  const auto resize = [&](State& state, Count size) {
    state.fusion.recipe = with_sizes(state.fusion.recipe, grow, size);
  };
  const char* const title = counts_tokens(solved->request.recipe, grow) ? "fusion.growth.tokens" : "fusion.growth.size";
  TrafficCurves curves(ui, *solved,
                       {"fusion.growth", ui.text(title, {{"dims", names}}), count_text,
                        common_size(app.state().fusion.recipe, grow), resize});
  const ChainTrafficPoint& last = curves.points().back();
  const ChainTrafficPoint& before = curves.points()[std::max<std::size_t>(curves.points().size(), 2) - 2];
  const MessageArgs args{{"from", grouped(before.size)},
                         {"to", grouped(last.size)},
                         {"unfused", times(last.unfused / before.unfused)},
                         {"fused", times(last.fused && before.fused ? *last.fused / *before.fused : 1)},
                         {"compulsory", times(last.compulsory / before.compulsory)}};
  const char* const summary = last.fused && before.fused ? "fusion.growth.rate" : "fusion.growth.rate.unfused";
  curves.draw(column, app, ui.text(&last == &before ? "fusion.growth.alone" : summary, args));
}

}  // namespace loopnest::inline ui

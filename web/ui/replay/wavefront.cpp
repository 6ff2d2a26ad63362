// A systolic array at work: the tile that is shifted in, the skewed stream, and where the cycles go.

#include "ui/replay/parts.hpp"

namespace loopnest::inline ui {
namespace {

constexpr Count most_squares = 16;   // along a side
constexpr Count margin_squares = 3;  // for the words on their way in and out
constexpr float picture_side = 190;
constexpr float largest_square = 27;
constexpr Count most_counted_side = 4096;  // the PEs at work are counted a row at a time

enum class Square : std::uint8_t { unused, empty, holding, working };

class Wavefront {
 public:
  Wavefront(Ui& ui, const Subject& subject, const Instant& now, const SystolicArray& array)
      : ui_(ui),
        subject_(subject),
        timeline_(now.timeline),
        cycle_(now.cycle),
        activity_(timeline_.activity_in(cycle_)),
        array_(array),
        level_(subject.arch.levels[array.level]),
        time_(*subject.evaluation.systolic),
        rows_used_(bounds_product(subject.evaluation.mapping[array.level].rows)),
        cols_used_(bounds_product(subject.evaluation.mapping[array.level].cols)),
        scale_(ceil_div(std::max(level_.rows, level_.cols), most_squares)) {}

  void draw(Column& column) {
    const bool beside = column.width >= 2 * picture_side + 60;
    Box room = column.take(picture_side, beside ? 0 : 6);
    picture(beside ? cut_left(room, picture_side, 20) : room);
    Column words{room.x, beside ? room.y : column.y, std::min(room.width, 640.0F)};
    status(words.take(20, 4));
    for (const Activity activity : {Activity::load, Activity::stream, Activity::wait, Activity::drain})
      activity_row(words, activity);
    words.y += 4;
    key(words);
    words.y += 2;
    explanation(words);
    column.y = std::max(column.y, words.y);
  }

 private:
  [[nodiscard]] const std::string& name(TensorId tensor) const { return subject_.tensor_name(tensor); }
  [[nodiscard]] Colour colour(TensorId tensor) const { return ui_.tensor_colour(subject_.workload, tensor); }
  [[nodiscard]] bool sums_leave() const { return array_.down_rows == subject_.workload.output(); }
  [[nodiscard]] std::string activity_text(Activity activity) const {
    return ui_.text("wave." + std::string(activity_names[static_cast<std::size_t>(activity)]),
                    {{"stays", name(array_.stays)}, {"streams", name(array_.along_cols)}});
  }

  // The share of a square's diagonals that the stream is on. Squares before the array's edge have negative places.
  [[nodiscard]] float stream_on(Count row, Count col) const {
    const Count nearest = (row + col) * scale_;
    const Count diagonals = (2 * scale_) - 1;
    return static_cast<float>(real(timeline_.working(cycle_, nearest, nearest + diagonals - 1)) / real(diagonals));
  }

  [[nodiscard]] std::optional<Count> pes_working() const {
    const auto [fewer, more] = std::minmax(rows_used_, cols_used_);
    if (fewer > most_counted_side) return std::nullopt;
    Count working = 0;
    for (Count line = 0; line < fewer; ++line) working += timeline_.working(cycle_, line, line + more - 1);
    return working;
  }

  void square(const Box& box, Square kind, float strength = 1) {
    const Colour own = colour(array_.stays);
    if (kind == Square::unused) ui_.draw.fill(box, faded(ui_.theme.rule, 0.7F), 2);
    if (kind == Square::empty) ui_.draw.outline(box, ui_.theme.border, 2);
    if (kind == Square::holding) ui_.draw.fill(box, mixed(ui_.theme.card, own, 0.3F), 2);
    if (kind != Square::working) return;
    ui_.draw.fill(box, mixed(ui_.theme.card, own, 0.5F + (0.5F * strength)), 2);
    ui_.draw.dot(centre(box), box.width * 0.2F, ui_.theme.card);
  }

  void incoming(const Box& box) { ui_.draw.outline(box, ui_.theme.ink, 3, 1.5F); }

  // A word that points the way it goes.
  void word(const Box& box, TensorId tensor) {
    const auto [x, y] = centre(box);
    const float reach = box.width * 0.4F;
    if (tensor == array_.along_cols) {
      ui_.draw.polygon({{x - reach, y - reach}, {x + reach, y}, {x - reach, y + reach}}, colour(tensor));
    } else {
      ui_.draw.polygon({{x - reach, y - reach}, {x + reach, y - reach}, {x, y + reach}}, colour(tensor));
    }
  }

  // The rows of squares that the tile on its way in has reached.
  [[nodiscard]] Count rows_reached() const {
    return time_.load == 0 ? 0 : ceil_div(ceil_div(timeline_.shifted_by(cycle_), time_.load / level_.rows), scale_);
  }

  void place(const Box& box, Count row, Count col, float stream) {
    const bool in_array = row >= 0 && col >= 0 && row * scale_ < level_.rows;
    const bool row_used = row >= 0 && row * scale_ < rows_used_;
    const bool col_used = col >= 0 && col * scale_ < cols_used_;
    if (row_used && col_used) {
      const Square resting = activity_ == Activity::load && row >= rows_reached() ? Square::empty : Square::holding;
      square(box, stream > 0 ? Square::working : resting, stream);
      return;
    }
    if (in_array) square(box, Square::unused);
    // Words cross the PEs that have no work too, which is why the whole array counts.
    if (stream > 0 && (row_used || col_used)) word(box, row_used ? array_.along_cols : array_.down_rows);
  }

  void picture(const Box& box) {
    const Count rows = ceil_div(level_.rows, scale_);
    const Count cols = ceil_div(level_.cols, scale_);
    const Count top = sums_leave() ? 0 : -margin_squares;
    const float pitch =
        std::min(largest_square, std::floor(picture_side / static_cast<float>(std::max(rows, cols) + margin_squares)));
    const auto length = [&](Count squares) { return pitch * static_cast<float>(squares); };
    const Point origin{std::round(centre(box).x - (length(cols - margin_squares) / 2)),
                       std::round(centre(box).y - (length(rows + margin_squares) / 2) - length(top))};
    const float gap = pitch > 14 ? 3 : 1;
    const Count first_diagonal = top - margin_squares;
    std::vector<float> streams;
    for (Count diagonal = first_diagonal; diagonal < rows + cols + margin_squares; ++diagonal)
      streams.push_back(stream_on(diagonal, 0));
    for (Count row = top; row < top + rows + margin_squares; ++row) {
      for (Count col = -margin_squares; col < cols; ++col) {
        const Box one{origin.x + length(col), origin.y + length(row), pitch - gap, pitch - gap};
        place(one, row, col, cycle_ == 0 ? 0 : streams[static_cast<std::size_t>(row + col - first_diagonal)]);
      }
    }
    if (const Count reached = rows_reached(); reached > 0)
      incoming(inset({origin.x, origin.y, length(ceil_div(cols_used_, scale_)) - gap, length(reached) - gap}, -2, -2));
    describe_chart(ui_, "replay.wave", box, ui_.text("wave.title"), cycle_ == 0 ? "" : activity_text(activity_));
  }

  void status(Box row) {
    const std::string pass =
        ui_.text("wave.pass", {{"pass", grouped(timeline_.pass_in(cycle_) + 1)}, {"passes", grouped(time_.passes)}});
    const Box left = cut_left(row, std::min(std::ceil(text_width(pass, font::small_strong)), row.width / 2), 8);
    caption(ui_, {.id = "replay.wave.pass", .value = pass, .box = left}, font::small_strong, ui_.theme.ink);
    const std::optional<Count> working = pes_working();
    if (!working) return;
    const std::string text =
        ui_.text("wave.at_work", {{"working", grouped(*working)}, {"pes", grouped(level_.rows * level_.cols)}});
    caption(ui_, {.id = "replay.wave.working", .value = text, .box = row}, font::small, ui_.theme.ink, Align::right);
  }

  // The bars share one scale, that of the whole run.
  void activity_row(Column& column, Activity activity) {
    const Count total = timeline_.spent(activity, timeline_.cycles());
    if (total == 0) return;
    const Count so_far = timeline_.spent(activity, cycle_);
    const bool present = cycle_ > 0 && activity == activity_;
    Box row = column.take(22, 2);
    const std::string figures = ui_.text("wave.cycles", {{"so_far", grouped(so_far)}, {"total", grouped(total)}});
    ui_.record({.id = "replay.wave." + std::string(activity_names[static_cast<std::size_t>(activity)]),
                .label = activity_text(activity),
                .value = figures,
                .box = row,
                .selected = present});
    Box bar = cut_bottom(row, 4);
    ui_.draw.fill(bar, faded(ui_.theme.rule, 0.6F), 2);
    bar.width *= static_cast<float>(real(total) / real(timeline_.cycles()));
    ui_.draw.fill({bar.x, bar.y, std::max(bar.width, 2.0F), bar.height}, ui_.theme.border, 2);
    bar.width *= static_cast<float>(real(so_far) / real(total));
    ui_.draw.fill(bar, activity == Activity::stream ? ui_.theme.accent : ui_.theme.muted, 2);
    cut_right(row, ui_.draw.text(row, figures, font::small, ui_.theme.ink, Align::right), 6);
    ui_.draw.text(row, activity_text(activity), present ? font::small_strong : font::small,
                  present ? ui_.theme.accent : ui_.theme.muted);
  }

  void key(Column& column) {
    Legend legend(ui_, column);
    const auto entry = [&](const char* id, TensorId tensor) {
      return middle(legend.entry(ui_.text(id, {{"tensor", name(tensor)}}), 12, {.tensor = tensor}), 12);
    };
    if (time_.load > 0) incoming(entry(time_.overlapped ? "wave.key.next" : "wave.key.incoming", array_.stays));
    square(entry("wave.key.holding", array_.stays), Square::holding);
    square(entry("wave.key.working", array_.stays), Square::working);
    word(entry("wave.key.in", array_.along_cols), array_.along_cols);
    word(entry(sums_leave() ? "wave.key.out" : "wave.key.in", array_.down_rows), array_.down_rows);
  }

  void explanation(Column& column) {
    const MessageArgs args{{"tensor", name(array_.stays)},
                           {"load", grouped(time_.load)},
                           {"skew", grouped(time_.skew)},
                           {"stream", plain(real(subject_.evaluation.compute_cycles) / real(time_.passes))},
                           {"side", grouped(scale_)}};
    const std::string kind = std::string(time_.overlapped ? "overlapped" : "serial") + (time_.load > 0 ? "" : ".sums");
    paragraph(ui_, column, "replay.wave.why", ui_.text("wave.why." + kind, args));
    if (scale_ > 1) say(ui_, column, "wave.scale", args);
  }

  Ui& ui_;
  const Subject& subject_;
  const Timeline& timeline_;
  Count cycle_;
  Activity activity_;
  const SystolicArray& array_;
  const Level& level_;
  const SystolicTime& time_;
  Count rows_used_;
  Count cols_used_;
  Count scale_;  // the PEs along the side of a square
};

}  // namespace

void wavefront(Ui& ui, Column& column, const Subject& subject, const Instant& now) {
  const std::optional<SystolicArray> array = systolic_array(subject.arch, subject.workload);
  if (!array) return;
  recess(ui, column, "replay.wave", [&](Column& inside) { Wavefront(ui, subject, now, *array).draw(inside); });
}

}  // namespace loopnest::inline ui

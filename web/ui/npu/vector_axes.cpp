// Each axis with its length, its stride in every access, and what has been chosen for it so far.

#include "ui/npu/vector_panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float axis_row_height = 25;

class AxisTable {
 public:
  AxisTable(Ui& ui, Column& column, const VectorScene& scene)
      : ui_(ui), column_(column), scene_(scene), kernel_(scene.result.kernel) {
    for (const bool store : {false, true}) {
      for (std::size_t i = 0; i < (store ? kernel_.stores : kernel_.loads).size(); ++i) {
        label_width_ = std::max(label_width_, text_width(access_name(ui, kernel_, store, i), font::small_code) + 8);
      }
    }
    label_width_ = std::min(label_width_, column.width * 0.36F);
  }

  void draw() {
    const std::size_t accesses = kernel_.loads.size() + kernel_.stores.size();
    const Box whole{column_.x, column_.y, column_.width, axis_row_height * static_cast<float>(accesses + 6) + 16};
    for (const std::size_t axis : scene_.result.steps[scene_.step].axes) {
      ui_.draw.fill(place(whole, axis), faded(ui_.theme.accent, 0.08F), control_radius);
    }
    row("names", ui_.text("vector.axes.axis"), font::small,
        [&](std::size_t axis) { return Entry{kernel_.axes[axis].name, true}; });
    row("lengths", ui_.text("vector.axes.length"), font::small,
        [&](std::size_t axis) { return Entry{number(kernel_.axes[axis].length)}; });
    rule();
    const bool reduces = kernel_.axes.back().reduction;
    for (const bool store : {false, true}) {
      const std::vector<VectorAccess>& all = store ? kernel_.stores : kernel_.loads;
      for (std::size_t i = 0; i < all.size(); ++i) {
        row((store ? "store." : "load.") + std::to_string(i), access_name(ui_, kernel_, store, i), font::small_code,
            [&](std::size_t axis) {
              return Entry{number(all[i].strides[axis]), all[i].strides[axis] == 1 && !(store && reduces)};
            });
      }
    }
    rule();
    marks("reduction", filtered(axes_, [&](std::size_t axis) { return kernel_.axes[axis].reduction; }), ui_.theme.ink);
    marks("low", scene_.choice().low, ui_.theme.ink);
    marks("split", scene_.choice().split, ui_.theme.accent);
    marks("tiling", scene_.choice().tiling, ui_.theme.good);
  }

 private:
  struct Entry {
    std::string text;
    bool strong = false;
  };

  [[nodiscard]] Box place(Box line, std::size_t axis) const {
    cut_left(line, label_width_);
    return cell(line, axis, kernel_.axes.size(), 2);
  }

  [[nodiscard]] std::string number(Count value) const {
    const float room = place({0, 0, column_.width, 0}, 0).width;
    return text_width(grouped(value), font::small) <= room ? grouped(value) : abbreviated(real(value));
  }

  void rule() {
    const Box line = column_.take(8);
    ui_.draw.horizontal(line.x, right(line), line.y + 4, ui_.theme.rule);
  }

  Box labelled(const std::string& id, const std::string& label, Font font, const std::string& value,
               const std::string& hint) {
    const Box line = column_.take(axis_row_height);
    ui_.record({.id = "vector.axes." + id, .label = label, .value = value, .box = line, .hint = hint});
    if (ui_.pointing(line)) ui_.explain(label, hint.empty() ? value : hint);
    ui_.draw.text({line.x, line.y, label_width_ - 4, line.height}, label, font, ui_.theme.muted);
    return line;
  }

  void row(const std::string& id, const std::string& label, Font font, const std::function<Entry(std::size_t)>& entry) {
    const auto texts = mapped(axes_, [&](std::size_t axis) { return entry(axis).text; });
    const Box line = labelled(id, label, font, joined(texts, "; "), {});
    for (std::size_t axis = 0; axis < texts.size(); ++axis) {
      ui_.draw.text(place(line, axis), texts[axis], entry(axis).strong ? font::strong : font::small,
                    texts[axis] == "0" ? ui_.theme.muted : ui_.theme.ink, Align::centre);
    }
  }

  void marks(const std::string& id, const AxisList& axes, Colour colour) {
    const std::string text = "vector.axes." + id;
    const Box line = labelled(id, ui_.text(text), font::small, scene_.names(axes), ui_.text(text + ".hint"));
    for (const std::size_t axis : axes) ui_.draw.text(place(line, axis), "✓", font::strong, colour, Align::centre);
  }

  Ui& ui_;
  Column& column_;
  const VectorScene& scene_;
  const VectorKernel& kernel_;
  std::ranges::iota_view<std::size_t, std::size_t> axes_{0, kernel_.axes.size()};
  float label_width_ = 70;
};

}  // namespace

void vector_axes_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "vector.axes");
  column.y -= 4;
  say(ui, column, "vector.axes.about");
  column.y += 6;
  const VectorScene scene(app.state());
  AxisTable(ui, column, scene).draw();
}

}  // namespace loopnest::inline ui

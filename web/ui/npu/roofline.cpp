// The chip's roofline for each data type, and where this matrix multiply lies under it.

#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr double tera = 1e12;

struct TypeRoof {
  Dtype dtype;
  MatmulRoofline roof;  // with A, B and C all of this type
  Certainty certainty;
};

std::vector<TypeRoof> roofs_of(const Chip& chip, const GemmShape& shape) {
  return mapped(all_dtypes, [&](Dtype dtype) {
    const MatmulTypes types{dtype, dtype, dtype};
    return TypeRoof{dtype, matmul_roofline(chip, types, shape), rate_certainty(chip, types)};
  });
}

// Types of one rate share a roof. Gives the roofs in words.
std::vector<std::string> draw_roofs(Ui& ui, const std::vector<TypeRoof>& roofs, double own_peak, const Scale& x,
                                    const Scale& y) {
  std::vector<std::string> sentences;
  std::vector<float> labelled;
  for (auto entry = roofs.begin(); entry != roofs.end(); ++entry) {
    const MatmulRoofline& roof = entry->roof;
    const auto same = [&](const TypeRoof& other) { return other.roof.peak_flops == roof.peak_flops; };
    if (std::any_of(roofs.begin(), entry, same)) continue;
    std::vector<std::string> names;
    for (const TypeRoof& other : roofs) {
      if (same(other)) names.push_back(with_mark(std::string(dtype_name(other.dtype)), other.certainty));
    }
    const bool own = roof.peak_flops == own_peak;
    const Point ridge{x.at(roof.ridge), y.at(roof.peak_flops / tera)};
    ui.draw.line({ridge, {x.to, ridge.y}}, own ? ui.theme.accent : ui.theme.neutral, own ? 2.5F : 1.5F);
    if (std::ranges::none_of(labelled, [&](float taken) { return std::abs(taken - ridge.y) < 13; })) {
      labelled.push_back(ridge.y);
      ui.draw.text(Box{x.to + 6, ridge.y - 8, 72, 16}, joined(names, " "), own ? font::small_strong : font::small,
                   own ? ui.theme.accent : ui.theme.muted);
    }
    sentences.push_back(
        ui.text("npu.roofline.roof",
                {{"types", joined(names)}, {"peak", plain(roof.peak_flops / tera)}, {"ridge", plain(roof.ridge)}}));
    if (ui.pointing({ridge.x, ridge.y - 6, x.to + 78 - ridge.x, 12})) ui.explain({}, sentences.back());
  }
  return sentences;
}

}  // namespace

void npu_roofline_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.roofline");
  const auto* const solved = shown(ui, column, app, matmul_answer(app), 320);
  if (solved == nullptr) return;
  const Chip& chip = solved->request.chip;
  const MatmulRoofline& own = solved->result.roofline;
  const double reached = solved->result.score.flops_per_second / tera;
  const double slope = chip.bw_gm / tera;
  const double allowed = std::min(own.peak_flops / tera, own.intensity * slope);
  const std::string summary = ui.text(own.intensity < own.ridge ? "npu.roofline.left" : "npu.roofline.right",
                                      {{"intensity", plain(own.intensity)},
                                       {"ridge", rated(plain(own.ridge), solved->request)},
                                       {"allowed", rated(plain(allowed), solved->request)},
                                       {"reached", rated(plain(reached), solved->request)}});
  paragraph(ui, column, "npu.roofline.note", summary);
  const std::vector<TypeRoof> roofs = roofs_of(chip, solved->result.shape);
  if (contains(roofs, Certainty::assumed, &TypeRoof::certainty)) say(ui, column, "npu.roofline.assumed");
  column.y += 8;
  const auto [lowest, highest] = std::ranges::minmax(roofs, {}, [](const TypeRoof& entry) { return entry.roof.ridge; });
  const Box box = column.take_rest(270);
  const Box plot = plot_in(box, 78);
  const double least = std::min(own.intensity / 2, lowest.roof.ridge / 10);
  const Scale x{least, std::max(own.intensity, highest.roof.ridge) * 3, plot.x, right(plot), true};
  const Scale y{std::min(least * slope, reached / 1.5), highest.roof.peak_flops / tera * 1.4, bottom(plot), plot.y,
                true};
  x_axis(ui, plot, x, ui.text("npu.roofline.x"), number_tick);
  y_axis(ui, plot, y, "TFLOP/s", number_tick);

  const auto on_slope = [&](double intensity) { return Point{x.at(intensity), y.at(intensity * slope)}; };
  ui.draw.line({on_slope(own.ridge), on_slope(highest.roof.ridge)}, ui.theme.neutral, 1.5F);
  std::vector<std::string> sentences = draw_roofs(ui, roofs, own.peak_flops, x, y);
  ui.draw.line({on_slope(least), on_slope(own.ridge)}, ui.theme.accent, 2.5F);
  const Point halfway = on_slope(std::sqrt(least * lowest.roof.ridge));
  ui.draw.text(Point{halfway.x + 12, halfway.y + 8}, "GM " + plain(slope) + " TB/s", font::small, ui.theme.muted);

  const Point here{x.at(own.intensity), y.at(reached)};
  ui.draw.dashed({here.x, y.at(allowed)}, {here.x, bottom(plot)}, ui.theme.muted);
  marker(ui, here, ui.theme.ink);
  if (ui.pointing({here.x - 9, here.y - 9, 18, 18})) ui.explain(plan_label(ui, solved->result.score.plan), summary);
  describe_chart(ui, "npu.roofline.chart", box, ui.text("panel.npu.roofline"), joined(sentences, " "));
}

DataTable npu_roofline_table(App& app) {
  const Answer<MatmulRequest>& answer = matmul_answer(app);
  return finished(answer) ? roofline_data(answer.last->result, answer.last->request) : DataTable();
}

}  // namespace loopnest::inline ui

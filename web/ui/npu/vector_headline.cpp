// How well a vector kernel fills the cores, once every choice is made.
#include "ui/npu/vector_panels.hpp"
#include "ui/parts/common.hpp"
#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {

void vector_headline_panel(Ui& ui, Column& column, App& app) {
  const Theme& theme = ui.theme();
  const VectorScene scene(app.state());
  const CoreShares& shares = scene.result.shares;
  const Count most = shares.most_pieces * shares.piece_elements;
  const MessageArgs args{{"cores", grouped(scene.cores)},
                         {"pieces", grouped(shares.pieces)},
                         {"most", grouped(shares.most_pieces)},
                         {"each", grouped(shares.piece_elements)},
                         {"split", scene.names(scene.result.choice.split)},
                         {"tiling", scene.names(scene.result.choice.tiling)}};
  const auto figure = [&](const std::string& id, const std::string& value, bool poor) {
    const std::string text = "vector.headline." + id;
    return KeyFigure{id,
                     value,
                     ui.text(text, args),
                     ui.text(text + ".note", args),
                     ui.text(text + ".why", args),
                     poor ? theme.warning : theme.ink};
  };
  key_figures(ui, column, app, {.current = true},
              {figure("cores", grouped(shares.busy), shares.idle > 0),
               figure("utilization", percent(shares.utilization), shares.utilization < 0.8),
               figure("elements", abbreviated(static_cast<double>(most)), false)},
              verdict_figure(ui.text("vector.headline.split", args), ui.text("vector.headline.tiling", args),
                             ui.text("vector.headline.choice.why"), theme.accent));
}

void vector_notices_panel(Ui& ui, Column& column, App& app) {
  warning_banners(ui, column, "warning", choose_axes(app.state().npu.axes).warnings);
}

}  // namespace loopnest::inline ui

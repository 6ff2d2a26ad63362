#include "ui/parts/sharing.hpp"

#include <algorithm>

namespace loopnest::inline ui {

TileSharing sharing_of(const Subject& subject, LevelId array, TensorId tensor) {
  TileSharing sharing;
  bool slides = false;
  for (const NestLoop& loop : subject.nest) {
    if (loop.level != array || !loop.spatial() || loop.bound == 1) continue;
    const Tensor& shared = subject.workload.tensors[tensor];
    if (!shared.relevant(loop.dim)) (loop.kind == LoopKind::row ? sharing.down_columns : sharing.along_rows) = true;
    slides |= std::ranges::any_of(shared.axes, [&](const Axis& axis) {
      return axis.size() > 1 && std::ranges::find(axis, loop.dim, &Term::dim) != axis.end();
    });
  }
  sharing.overlap =
      slides && !sharing.any() && std::ranges::any_of(subject.evaluation.counts.transfers, [&](const Transfer& link) {
        return link.tensor == tensor && link.parent <= array && array < link.child && link.hops() > 0;
      });
  return sharing;
}

std::string sharing_text(const Ui& ui, const TileSharing& sharing, bool output) {
  if (!sharing.any()) return ui.text("array.own");
  if (sharing.overlap) return ui.text("array.shared.overlap");
  const std::string verb = output ? "array.summed." : "array.shared.";
  if (sharing.down_columns && sharing.along_rows) return ui.text(verb + "both");
  return ui.text(verb + (sharing.down_columns ? "cols" : "rows"));
}

}  // namespace loopnest::inline ui

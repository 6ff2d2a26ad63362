#include "ui/parts/explainer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/numbers.hpp"
#include "base/names.hpp"
#include "report/tables.hpp"
#include "ui/parts/prices.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::array figure_ids{"tile", "loads", "reads", "writes", "hops", "energy", "cycles"};
constexpr std::array unit_ids{"loads", "cycles", "words", "copies", "other_copies", "macs", "further_steps"};
constexpr std::array purpose_ids{"",          "sent",    "arrived",   "computed", "refetched", "fresh",
                                 "restarted", "drained", "collected", "passed",   "kept"};

std::string purpose_id(const Product& product, bool output) {
  if (output && product.purpose == Product::Purpose::arrived) return "explain.zeroed";
  if (output && product.purpose == Product::Purpose::passed) return "explain.reduced";
  return std::string("explain.") + purpose_ids.at(static_cast<std::size_t>(product.purpose));
}

std::string sign_of(const Product& product) { return product.subtracted ? "− " : "+ "; }

}  // namespace

std::string figure_id(Figure figure) { return figure_ids.at(static_cast<std::size_t>(figure)); }

void show_note(Ui& ui, const Box& box, const Explanation& explanation, Spot spot) {
  spot.loops = explanation.loops;
  ui.pointing(box, spot);
  ui.explain(explanation.title, explanation.text);
}

Explainer::Explainer(const Ui& ui, const Subject& subject)
    : ui_(ui), subject_(subject), derive_(subject.workload, subject.evaluation) {}

// "DRAM m 2 × n 4 × GB m 128": a place is named where it changes.
std::string Explainer::loops_text(const std::vector<Piece>& pieces) const {
  std::string last_place;
  const auto loop_text = [&](std::size_t position) {
    const NestLoop& loop = subject_.nest[position];
    const std::string place = subject_.place(ui_, loop.level, loop.spatial());
    return (std::exchange(last_place, place) == place ? "" : place + "\u00a0") +
           lower(subject_.workload.dims[loop.dim].name) + "\u00a0" + grouped(loop.bound);
  };
  const auto piece_text = [&](const Piece& piece) {
    const std::string loops = joined(mapped(piece.loops, loop_text));
    return piece.loops.size() == 1 ? loops
                                   : ui_.text("explain.overlap", {{"count", grouped(piece.value)}, {"loops", loops}});
  };
  return joined(mapped(pieces, piece_text), " × ");
}

std::string Explainer::factor_text(const Factor& factor) {
  std::string unit = std::string("explain.unit.") + unit_ids.at(static_cast<std::size_t>(factor.unit));
  if (factor.unit == Factor::Unit::words) unit = counted(unit);
  // Where zeros are skipped, not every step of the loops takes a cycle.
  const bool skips = subject_.evaluation.steps != subject_.evaluation.compute_cycles;
  if (factor.unit == Factor::Unit::cycles && skips) unit = "explain.unit.steps";
  std::string amount = ui_.text(factor.value() == 1 ? unit + ".one" : unit, {{"count", grouped(factor.value())}});
  for (const Piece& piece : factor.pieces) loops_.insert(piece.loops.begin(), piece.loops.end());
  const bool less_one = factor.unit == Factor::Unit::other_copies || factor.unit == Factor::Unit::further_steps;
  const std::string loops = loops_text(factor.pieces) + (less_one ? " − 1" : "");
  const bool spell_out =
      !factor.pieces.empty() && !factor.pieces.front().loops.empty() && spelled_out_.insert(amount + loops).second;
  if (!spell_out) return amount;
  return ui_.text("explain.factor", {{"amount", amount}, {"loops", loops}});
}

std::string Explainer::product_text(const Product& product) {
  return joined(mapped(product.factors, [&](const Factor& factor) { return factor_text(factor); }), " × ");
}

MessageArgs Explainer::names(const Transfer& transfer) const {
  return {{"tensor", subject_.tensor_name(transfer.tensor)},
          {"parent", subject_.level_name(transfer.parent)},
          {"child", subject_.level_name(transfer.child)}};
}

void Explainer::write_stationary(const Product& product) {
  if (product.stationary.empty()) return;
  stationary_.insert(product.stationary.begin(), product.stationary.end());
  const auto pieces =
      mapped(product.stationary, [&](std::size_t loop) { return Piece{subject_.nest[loop].bound, {loop}}; });
  MessageArgs args = names(product.transfer);
  args.emplace_back("loops", loops_text(pieces));
  std::string line = ui_.text("explain.stays", args);
  if (!contains(stays_, line)) stays_.push_back(std::move(line));
}

void Explainer::write(const Derivation& derivation) {
  for (const Product& product : derivation) {
    std::string text = product_text(product);
    if (product.factors.size() > 1) text += " =\u00a0" + grouped(product.value());
    if (product.purpose != Product::Purpose::itself) {
      MessageArgs args = names(product.transfer);
      args.emplace_back("product", text);
      text = ui_.text(purpose_id(product, product.transfer.tensor == subject_.workload.output()), args);
    }
    lines_.push_back(&product == derivation.data() ? text : sign_of(product) + text);
    write_stationary(product);
  }
}

void Explainer::write_briefly(TensorId tensor, const std::vector<Derivation>& derivations) {
  Derivation sum;
  for (const Derivation& derivation : derivations) {
    if (value_of(derivation) > 0) append(sum, derivation);
  }
  lines_.push_back(
      ui_.text("explain.tensor", {{"tensor", subject_.tensor_name(tensor)}, {"sum", grouped(value_of(sum))}}));
  for (const Product& product : sum)
    lines_.push_back((&product == sum.data() ? "= " : sign_of(product)) + product_text(product));
}

void Explainer::write_term(TensorId tensor, const std::string& product, double pj) {
  lines_.push_back(ui_.text(
      "explain.tensor", {{"tensor", subject_.tensor_name(tensor)}, {"sum", product + " =\u00a0" + energy_text(pj)}}));
}

Explanation Explainer::finish(std::string title) {
  append(lines_, stays_);
  return {
      std::move(title), joined(lines_, "\n"), {loops_.begin(), loops_.end()}, {stationary_.begin(), stationary_.end()}};
}

std::string Explainer::about(const std::string& id, LevelId level, TensorId tensor, std::string value) const {
  return ui_.text(
      id,
      {{"level", subject_.level_name(level)}, {"tensor", subject_.tensor_name(tensor)}, {"value", std::move(value)}});
}

std::string Explainer::title(Figure figure, LevelId level, TensorId tensor, Count value) const {
  const std::string id = "explain." + figure_id(figure);
  return about(figure == Figure::tile ? counted(id) : id, level, tensor, grouped(value));
}

std::string Explainer::counted(const std::string& id) const { return counted_id(id, subject_.workload, subject_.arch); }

void Explainer::write_room(LevelId level, TensorId tensor) {
  const auto& [workload, arch, evaluation, nest] = subject_;
  const double bytes = tile_bytes(workload, arch, evaluation.counts, level, tensor);
  lines_.push_back(ui_.text(arch.levels[level].double_buffered ? "explain.room.double" : "explain.room",
                            {{"bits", stored_bits_text(ui_, subject_, level, tensor)},
                             {"room", bytes < kb ? plain(bytes) + " B" : rounded_bytes(std::llround(bytes))}}));
}

Explanation Explainer::figure(Figure figure, LevelId level, TensorId tensor) {
  constexpr std::array at_level{&Deriver::tile, &Deriver::loads, &Deriver::reads, &Deriver::writes};
  const Derivation derivation = figure == Figure::hops
                                    ? derive_.hops(tensor)
                                    : (derive_.*at_level.at(static_cast<std::size_t>(figure)))(level, tensor);
  write(derivation);
  // No loop multiplies into it, which needs a reason of its own.
  if (loops_.empty() && (derivation.empty() || figure <= Figure::loads)) {
    lines_ = {about("explain." + figure_id(figure) + ".least", level, tensor)};
  }
  if (figure == Figure::tile && has_widths(subject_.workload, subject_.arch)) write_room(level, tensor);
  return finish(title(figure, level, tensor, value_of(derivation)));
}

Explanation Explainer::energy(const EnergyPlace& place, std::optional<TensorId> tensor) {
  if (const auto level = place.spot.level) return tensor ? access_energy(*level, *tensor) : level_energy(*level);
  if (place.spot.array) return tensor ? hop_energy(*tensor) : array_energy();
  return place.kind == EnergyPlace::Kind::mac ? mac_energy() : static_energy();
}

Explanation Explainer::access_energy(LevelId level, TensorId tensor) {
  lines_.push_back(access_product(ui_, subject_, level, tensor, grouped));
  append(lines_, width_lines(ui_, subject_, level, tensor));
  for (const auto& [figure, derivation] : {std::pair(Figure::reads, derive_.reads(level, tensor)),
                                           std::pair(Figure::writes, derive_.writes(level, tensor))}) {
    if (value_of(derivation) == 0) continue;
    lines_.push_back(title(figure, level, tensor, value_of(derivation)));
    write(derivation);
  }
  return finish(
      about("explain.energy", level, tensor, energy_text(subject_.evaluation.levels[level].tensor_pj[tensor])));
}

Explanation Explainer::hop_energy(TensorId tensor) {
  lines_.push_back(hop_product(ui_, subject_, tensor, grouped));
  if (has_widths(subject_.workload, subject_.arch)) lines_.push_back(ui_.text("explain.hop_width"));
  write(derive_.hops(tensor));
  return finish(ui_.text("explain.hop_energy", {{"tensor", subject_.tensor_name(tensor)},
                                                {"value", energy_text(subject_.evaluation.tensor_array_pj[tensor])}}));
}

Explanation Explainer::traffic(const Transfer& transfer) {
  const Derivation words = derive_.traffic(transfer);
  write(words);
  if (transfer.hops() > 0) {
    const bool output = transfer.tensor == subject_.workload.output();
    lines_.push_back(
        ui_.text(output ? "hierarchy.link.reduced" : "hierarchy.link.multicast", {{"hops", grouped(transfer.hops())}}));
    write(derive_.hops(transfer));
  }
  if (transfer.child > transfer.parent + 1) lines_.push_back(ui_.text("hierarchy.link.bypass"));
  MessageArgs args = names(transfer);
  args.emplace_back("value", grouped(value_of(words)));
  return finish(ui_.text(counted("explain.traffic"), args));
}

Explanation Explainer::accesses(LevelId level) {
  for (const TensorId tensor : subject_.kept_in(level))
    write_briefly(tensor, {derive_.reads(level, tensor), derive_.writes(level, tensor)});
  return finish(subject_.level_name(level));
}

Explanation Explainer::level_energy(LevelId level) {
  const LevelCost& cost = subject_.evaluation.levels[level];
  if (!has_one_price(subject_, level)) {
    for (const TensorId tensor : subject_.kept_in(level)) {
      write_term(tensor, access_product(ui_, subject_, level, tensor, grouped), cost.tensor_pj[tensor]);
      append(lines_, width_lines(ui_, subject_, level, tensor));
    }
    return finish(subject_.level_name(level));
  }
  lines_.push_back(ui_.text(
      "explain.level_energy",
      {{"accesses", grouped(cost.accesses)}, {"pj", plain(cost.access_pj)}, {"value", energy_text(cost.energy_pj)}}));
  return accesses(level);
}

Explanation Explainer::array_energy() {
  if (has_widths(subject_.workload, subject_.arch)) {
    for (TensorId tensor = 0; tensor < subject_.workload.tensors.size(); ++tensor) {
      write_term(tensor, hop_product(ui_, subject_, tensor, grouped), subject_.evaluation.tensor_array_pj[tensor]);
    }
    lines_.push_back(ui_.text("explain.hop_width"));
    return finish(ui_.text("array"));
  }
  Count hops = 0;
  for (TensorId tensor = 0; tensor < subject_.workload.tensors.size(); ++tensor) {
    hops += subject_.evaluation.counts.hops[tensor];
    write_briefly(tensor, {derive_.hops(tensor)});
  }
  lines_.insert(lines_.begin(),
                ui_.text("explain.energy.hops", {{"hops", grouped(hops)}, {"pj", plain(hop_pj(subject_.arch))}}) +
                    " = " + energy_text(subject_.evaluation.array_pj));
  return finish(ui_.text("array"));
}

Explanation Explainer::mac_energy() {
  lines_.push_back(macs() + " × " + plain(mac_pj(subject_.workload, subject_.arch)) + " pJ");
  append(lines_, mac_lines(ui_, subject_));
  return finish(ui_.text("explain.mac_energy", {{"value", energy_text(subject_.evaluation.mac_pj)}}));
}

Explanation Explainer::static_energy() {
  const Evaluation& evaluation = subject_.evaluation;
  lines_ = {static_product(subject_),
            ui_.text("explain.static",
                     {{"cycles", grouped(evaluation.cycles)}, {"mhz", plain(subject_.arch.clock_mhz.value_or(0))}})};
  return finish(ui_.text("explain.static_energy", {{"value", energy_text(evaluation.static_pj)}}));
}

Explanation Explainer::time() {
  const auto& [workload, arch, evaluation, nest] = subject_;
  lines_.push_back(ui_.text("explain.cycles.loops", {{"compute", compute_cycles()}}));
  if (evaluation.systolic) lines_.push_back(fill_lines(ui_, subject_));
  if (evaluation.bottleneck) {
    const LevelCost& cost = evaluation.levels[*evaluation.bottleneck];
    lines_.push_back(ui_.text("explain.cycles.stalled", {{"level", subject_.level_name(*evaluation.bottleneck)},
                                                         {"words", count_text(cost.words)},
                                                         {"rate", plain(cost.bandwidth.value_or(0))},
                                                         {"cycles", grouped(evaluation.cycles)}}));
  }
  if (arch.clock_mhz) lines_.push_back(clocked(ui_, arch, evaluation).why);
  return finish(ui_.text("explain.cycles", {{"value", grouped(evaluation.cycles)}}));
}

Explanation Explainer::total_energy() {
  const Evaluation& evaluation = subject_.evaluation;
  const auto parts = mapped(energy_places(ui_, subject_.arch), [&](const EnergyPlace& place) {
    return place.name + " " + energy_text(place.pj(evaluation));
  });
  lines_ = {joined(parts, " + "), ui_.text("explain.per_mac", {{"macs", grouped(evaluation.macs)},
                                                               {"each", significant(evaluation.pj_per_mac)}})};
  return finish(ui_.text("explain.total_energy", {{"value", energy_text(evaluation.total_pj)}}));
}

std::string Explainer::copies(LevelId level) { return factor_text(derive_.copies(level)); }

std::string Explainer::compute_cycles() {
  const Evaluation& evaluation = subject_.evaluation;
  std::string steps = factor_text(derive_.cycles());
  if (evaluation.steps == evaluation.compute_cycles) return steps;
  return ui_.text("explain.skipped", {{"steps", steps},
                                      {"share", plain(effectual_share(subject_.workload))},
                                      {"cycles", grouped(evaluation.compute_cycles)}});
}

std::string Explainer::macs() { return factor_text(derive_.macs()); }

}  // namespace loopnest::inline ui

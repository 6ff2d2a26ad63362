// The words for every count and energy, down to the loops.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "model/derivation.hpp"
#include "ui/parts/shares.hpp"
#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {

enum class Figure : std::uint8_t { tile, loads, reads, writes, hops, energy, cycles };

// "reads", as in the ids of texts and elements.
std::string figure_id(Figure figure);

struct Explanation {
  std::string title;
  std::string text;
  Positions loops;       // those that multiply into the number
  Positions stationary;  // those that leave a tile in place
};

// Shows it beside the pointer, which is in the box, and lights its loops.
void show_note(Ui& ui, const Box& box, const Explanation& explanation, Spot spot);

// Each one writes one explanation, in which a factor's loops are spelled out only the first time.
class Explainer {
 public:
  Explainer(const Ui& ui, const Subject& subject);

  // A count. The level matters for all but hops, and must then keep the tensor.
  Explanation figure(Figure figure, LevelId level, TensorId tensor);
  // Of one tensor there, or of all.
  Explanation energy(const EnergyPlace& place, std::optional<TensorId> tensor);
  Explanation traffic(const Transfer& transfer);

  // These add up all tensors, and are briefer.
  Explanation accesses(LevelId level);
  Explanation level_energy(LevelId level);
  Explanation total_energy();
  Explanation time();

  // "16 copies (Array k 16)"
  std::string copies(LevelId level);
  std::string compute_cycles();
  std::string macs();

 private:
  [[nodiscard]] std::string loops_text(const std::vector<Piece>& pieces) const;
  [[nodiscard]] std::string about(const std::string& id, LevelId level, TensorId tensor, std::string value = {}) const;
  [[nodiscard]] std::string title(Figure figure, LevelId level, TensorId tensor, Count value) const;
  [[nodiscard]] MessageArgs names(const Transfer& transfer) const;
  [[nodiscard]] std::string counted(const std::string& id) const;
  std::string factor_text(const Factor& factor);
  std::string product_text(const Product& product);
  void write(const Derivation& derivation);
  void write_briefly(TensorId tensor, const std::vector<Derivation>& derivations);
  void write_room(LevelId level, TensorId tensor);
  void write_term(TensorId tensor, const std::string& product, double pj);
  void write_stationary(const Product& product);
  Explanation access_energy(LevelId level, TensorId tensor);
  Explanation hop_energy(TensorId tensor);
  Explanation array_energy();
  Explanation mac_energy();
  Explanation static_energy();
  Explanation finish(std::string title);

  const Ui& ui_;
  const Subject& subject_;
  Deriver derive_;
  std::vector<std::string> lines_;
  std::vector<std::string> stays_;
  std::set<std::string> spelled_out_;
  std::set<std::size_t> loops_;
  std::set<std::size_t> stationary_;
};

}  // namespace loopnest::inline ui

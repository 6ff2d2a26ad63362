// The Fusion page's panels, and what they share: the two plans that stand side by side, and the look of their tensors.
#pragma once

#include <array>
#include <functional>

#include "app/fusion/answers.hpp"
#include "report/certainty.hpp"
#include "report/fusion_data.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

DrawPanel fusion_headline_panel, fusion_notices_panel, chain_panel, hand_panel, fused_nests_panel, slices_panel,
    buffer_panel, chain_energy_panel, chain_traffic_panel, growth_panel;

struct Side {
  std::string id;  // "unfused" or "fused"
  std::string title;
  PlanKind kind = PlanKind::unfused;
  const Plan* plan = nullptr;  // null if it does not fit
  std::vector<PlanTensor> tensors;
};

struct Sides {
  const SolvedChain& solved;
  const Arch& arch;
  Chain chain;
  std::array<Side, 2> both;  // the unfused one always has a plan

  [[nodiscard]] const std::vector<PlanTensor>& tensors() const { return both[0].tensors; }
};

Sides sides_of(const Ui& ui, const SolvedChain& solved);
// As shown() does.
std::optional<Sides> shown_sides(Ui& ui, Column& column, App& app, float height);

// Each under its title, or one above the other where the column is narrow. One that has no plan says why instead.
void both_sides(Ui& ui, Column& column, const std::string& id, const Sides& sides, float least_width,
                const std::function<void(Column&, const Side&)>& draw);
// Why the second side has no plan.
std::string no_plan_text(const Ui& ui, const Sides& sides);

// The chief reason that one plan costs more than the best, with its traffic in bytes as elsewhere on the page.
std::string cause_text(const Ui& ui, const Plan& plan, const Plan& best, const ChainRequest& request);

// On this page a Spot's tensor is a place in the chain's tensors.
Colour chain_colour(const Ui& ui, const std::vector<PlanTensor>& tensors, std::size_t place);
void chain_chip(Ui& ui, Box& box, const std::vector<PlanTensor>& tensors, std::size_t place);

// A bar of one part for each tensor, from the left of the box, in which `full` is its whole width. `why` explains one.
void tensor_bar(Ui& ui, Box box, const std::vector<PlanTensor>& tensors, const std::vector<double>& parts, double full,
                const std::function<std::string(std::size_t)>& why);

// Bytes to and from the outermost level.
std::string traffic_text(double words, const Arch& arch);

}  // namespace loopnest::inline ui

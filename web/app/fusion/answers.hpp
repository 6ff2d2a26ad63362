// The Fusion page's questions to the core, and which plan it sets beside the unfused one.
#pragma once

#include "api/codec/chain.hpp"
#include "app/app.hpp"

namespace loopnest::inline app {

using ChainAnswer = Answer<ChainRequest>;
using SolvedChain = ChainAnswer::Solved;
using ChainTrafficAnswer = Answer<ChainTrafficRequest>;

// Each keeps its last whole result while the next is computed, so that nothing flickers under a slider.
const ChainAnswer& ask_chain(App& app);
// Null until there is a result with all its plans.
const SolvedChain* solved_chain(const ChainAnswer& answer);
// Against the size of the buffer, and against that of the growing dimensions.
const ChainTrafficAnswer& ask_buffer_curve(App& app);
const ChainTrafficAnswer& ask_growth_curve(App& app);

enum class PlanKind : std::uint8_t { unfused, fused, best, own };
inline constexpr std::array<std::string_view, 4> plan_kind_names{"unfused", "fused", "best", "own"};

struct ShownPlan {
  PlanKind kind = PlanKind::unfused;
  const Plan* plan = nullptr;  // null if it does not fit
};

// The best if that fuses some steps and not all, and else all of them fused, even where that loses.
ShownPlan searched_plan(const ChainResult& result);
// The student's, if they have one.
ShownPlan rival_plan(const SolvedChain& solved);

}  // namespace loopnest::inline app

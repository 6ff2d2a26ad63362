// How far a figure can be trusted, and the mark that says so wherever it is written.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "npu/matmul.hpp"
#include "search/space.hpp"
#include "study/hardware.hpp"

namespace loopnest::inline report {

enum class Certainty : std::uint8_t {
  proven,
  at_most,    // ≤ 5.13: a search that goes on can only lower it
  at_least,   // ≥ 256
  estimated,  // ≈ 20.4: from a sample, or from a search that may yet move it either way
  assumed,    // 1.2 ms*: it rests on a figure of the chip that is a guess
};

std::string with_mark(const std::string& figure, Certainty certainty);

struct Amount {
  double value = 0;
  Certainty certainty = Certainty::proven;

  [[nodiscard]] std::string text(std::string (*write)(double)) const { return with_mark(write(value), certainty); }
};

// What the best mappings take. Until they are proven, only the objective is bounded.
struct Amounts {
  Amount energy_pj;
  Amount pj_per_mac;
  Amount cycles;
  Amount utilization;
};

Amounts amounts_of(const Total& total, Objective objective);
// Of `count` runs.
Total total_of(const SearchResult& result, const Arch& arch, Count count = 1);
Amounts amounts_of(const SearchResult& result, const Arch& arch, Objective objective, Count count = 1);

Amount ratio_of(const Amount& part, const Amount& whole);

// The current machine's objective over the best's. The result must have a gain.
Amount tuning_gain(const TuneResult& result);

// In pJ/MAC. The rank is one of percentile_ranks, 0 for the best or 100 for the worst.
Amount percentile(const Distribution& distribution, int rank);

// The operand type that sets the cube's rate, if the chip's file calls that rate a guess.
std::optional<Dtype> assumed_rate(const Chip& chip, const MatmulTypes& types);
// Of any time or speed for these types.
Certainty rate_certainty(const Chip& chip, const MatmulTypes& types);

// Which mappings a distribution counts. It keeps the best mapping's spatial factors and padding, so it leaves some out
// where the search could choose those.
enum class Coverage : std::uint8_t { all, best_array, best_padding, best_array_and_padding };
inline constexpr std::array<std::string_view, 4> coverage_names{"all", "best_array", "best_padding",
                                                                "best_array_and_padding"};

// Of a request that the search has accepted.
inline Coverage coverage_of(const SearchRequest& request) {
  const Space space(request);
  if (space.free_arrays.empty()) return space.padded == 0 ? Coverage::all : Coverage::best_padding;
  return space.padded == 0 ? Coverage::best_array : Coverage::best_array_and_padding;
}

}  // namespace loopnest::inline report

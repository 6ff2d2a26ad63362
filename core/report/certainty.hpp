// How far a figure can be trusted, and the mark that says so wherever it is written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "npu/matmul.hpp"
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

}  // namespace loopnest::inline report

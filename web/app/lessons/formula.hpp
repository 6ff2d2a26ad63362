// Arithmetic on the figures of the core's results.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopnest::inline app {

// "plain.pj_per_mac / tiled.pj_per_mac : times", worked from left to right.
struct Formula {
  struct Term {
    char operation = '+';
    double number = 0;  // if it names no case
    std::string case_name;
    std::string figure;
  };
  enum class Style : std::uint8_t { number, times, percent, bytes, check };

  std::vector<Term> terms;
  Style style = Style::number;
};

// Throws Error.
Formula parse_formula(std::string_view text);

// Nothing while `figure` has nothing for one of the terms.
std::optional<double> work_out(const Formula& formula,
                               const std::function<std::optional<double>(const Formula::Term&)>& figure);

std::string styled(double value, Formula::Style style);

// Whether a paragraph is in backticks.
bool is_code(std::string_view line);

// Replaces each {formula} in the text by what `write` gives for it. Throws Error.
std::string fill_formulas(std::string_view text, const std::function<std::string(const Formula&)>& write);

}  // namespace loopnest::inline app

#include "app/lessons/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "app/numbers.hpp"
#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::array<std::string_view, 5> style_names{"number", "times", "percent", "bytes", "check"};

[[noreturn]] void malformed(std::string_view text) {
  fail("formula_malformed",
       "\"{formula}\" is not a formula; write numbers and CASE.FIGURE with + - * / between spaces, and then perhaps "
       ":times, :percent or :bytes",
       {{"formula", excerpt(text)}});
}

std::optional<Formula::Term> parse_term(const std::string& word, char operation) {
  if (is_digit(word.front())) {
    char* end = nullptr;
    const double number = std::strtod(word.c_str(), &end);
    return *end == '\0' ? std::optional<Formula::Term>({operation, number}) : std::nullopt;
  }
  const std::size_t dot = word.find('.');
  if (dot == 0 || dot == std::string::npos) return std::nullopt;
  return Formula::Term{operation, 0, word.substr(0, dot), word.substr(dot + 1)};
}

// Code has braces of its own, so there only "{CASE." opens a formula.
std::size_t next_formula(std::string_view line, bool code) {
  std::size_t open = line.find('{');
  for (; code && open != std::string_view::npos; open = line.find('{', open + 1)) {
    const std::string_view rest = line.substr(open + 1);
    const auto after_name = std::ranges::find_if_not(rest, is_word_character);
    if (after_name != rest.end() && *after_name == '.' && is_letter(rest.front())) break;
  }
  return open;
}

}  // namespace

Formula parse_formula(std::string_view text) {
  Formula formula;
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos) {
    const std::size_t style = index_of(style_names, lower(trimmed(text.substr(colon + 1))));
    if (style == style_names.size()) malformed(text);
    formula.style = static_cast<Formula::Style>(style);
  }
  std::vector<std::string_view> words = split(text.substr(0, colon), ' ');
  std::erase(words, "");
  if (words.size() % 2 == 0) malformed(text);
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string_view operation = i == 0 ? "+" : words[i - 1];
    const std::optional<Formula::Term> term = parse_term(std::string(words[i]), operation.front());
    if (!term || operation.size() > 1 || operation.find_first_of("+-*/") != 0) malformed(text);
    formula.terms.push_back(*term);
  }
  return formula;
}

std::optional<double> work_out(const Formula& formula,
                               const std::function<std::optional<double>(const Formula::Term&)>& figure) {
  double value = 0;
  bool known = true;
  // Every term is asked for even after one is missing, so that their searches run side by side.
  for (const Formula::Term& term : formula.terms) {
    const std::optional<double> operand = term.case_name.empty() ? term.number : figure(term);
    known = known && operand;
    if (!known) continue;
    if (term.operation == '+') value += *operand;
    if (term.operation == '-') value -= *operand;
    if (term.operation == '*') value *= *operand;
    if (term.operation == '/') value /= *operand;
  }
  return known ? std::optional(value) : std::nullopt;
}

std::string styled(double value, Formula::Style style) {
  if (!(std::abs(value) < real(max_bytes))) return std::isfinite(value) ? abbreviated(value) : "∞";
  if (value < 0) return "−" + styled(-value, style);
  if (style == Formula::Style::times) return times(value);
  if (style == Formula::Style::percent) return percent(value);
  if (style == Formula::Style::bytes) {
    // A no-break space keeps the unit on the number's line.
    std::string text = rounded_bytes(std::llround(value));
    return text.replace(text.find(' '), 1, "\u00A0");
  }
  return value == std::floor(value) ? count_text(value) : plain(value);
}

bool is_code(std::string_view line) { return line.size() > 2 && line.starts_with('`') && line.ends_with('`'); }

std::string fill_formulas(std::string_view text, const std::function<std::string(const Formula&)>& write) {
  std::vector<std::string> lines;
  for (std::string_view line : split(text, '\n')) {
    const bool code = is_code(line);
    std::string& filled = lines.emplace_back();
    for (std::size_t open = next_formula(line, code); open != std::string_view::npos; open = next_formula(line, code)) {
      const std::size_t close = line.find('}', open);
      if (close == std::string_view::npos) malformed(line.substr(open));
      filled.append(line.substr(0, open)).append(write(parse_formula(line.substr(open + 1, close - open - 1))));
      line.remove_prefix(close + 1);
    }
    filled.append(line);
  }
  return joined(lines, "\n");
}

}  // namespace loopnest::inline app

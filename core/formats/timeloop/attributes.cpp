#include "formats/timeloop/attributes.hpp"

#include <cmath>
#include <cstdlib>
#include <span>

#include "base/scanner.hpp"
#include "formats/typed_text.hpp"

namespace loopnest::inline formats {
namespace {

using Scopes = std::span<const Yaml* const>;

constexpr std::size_t most_attributes = 1000;
constexpr int most_operands = 100;  // also ends names that lead back to themselves

// Gives the value, and drops the scopes inside the one that has it.
const Yaml* look_up(Scopes& scopes, Attributes::Names names, const Yaml* but = nullptr) {
  for (; !scopes.empty(); scopes = scopes.subspan(1)) {
    for (const std::string_view name : names) {
      if (const Yaml* value = scopes.front()->find(name); value != nullptr && value != but) return value;
    }
  }
  return nullptr;
}

// Numbers, names, brackets and + - * / //, as in Python.
class Arithmetic {
 public:
  Arithmetic(const Yaml& value, Scopes scopes, int& operands)
      : value_(value), scopes_(scopes), operands_(operands), scanner_(value.text, "") {}

  double result() {
    const double number = sum();
    if (!scanner_.rest().empty() || !std::isfinite(number) || number < 0) refuse();
    return number;
  }

 private:
  [[noreturn]] void refuse() const {
    fail("timeloop_not_a_number",
         "{file}, line {line}: {key} is \"{text}\", which is not a number, nor + - * / of known names; write the "
         "value out, or give the file of variables too",
         value_.where.with({{"key", excerpt(value_.key)}, {"text", excerpt(value_.text)}}));
  }

  double sum() {
    for (double number = product();;) {
      if (scanner_.accept("+")) {
        number += product();
      } else if (scanner_.accept("-")) {
        number -= product();
      } else {
        return number;
      }
    }
  }

  double product() {
    for (double number = operand();;) {
      if (scanner_.accept("*")) {
        number *= operand();
      } else if (scanner_.accept("//")) {
        number = std::floor(number / operand());
      } else if (scanner_.accept("/")) {
        number /= operand();
      } else {
        return number;
      }
    }
  }

  double operand() {
    if (++operands_ > most_operands) refuse();
    if (scanner_.accept("(")) {
      const double number = sum();
      if (!scanner_.accept(")")) refuse();
      return number;
    }
    if (scanner_.at_name()) {
      Scopes scopes = scopes_;
      const Yaml* named = look_up(scopes, {scanner_.take_while(is_word_character)}, &value_);
      if (named == nullptr) refuse();
      return Arithmetic(*named, scopes, operands_).result();
    }
    const std::string rest(scanner_.rest());
    char* end = nullptr;
    const double number = std::strtod(rest.c_str(), &end);
    if (end == rest.c_str()) refuse();
    scanner_.accept(std::string_view(rest.c_str(), end));
    return number;
  }

  const Yaml& value_;
  Scopes scopes_;
  int& operands_;
  StatementScanner scanner_;
};

double worked_out(const Yaml& value, Scopes scopes) {
  int operands = 0;
  return Arithmetic(value, scopes, operands).result();
}

}  // namespace

double yaml_number(const Yaml& value) { return worked_out(value, {}); }

Attributes Attributes::with(const Yaml* map) const {
  Attributes inner = *this;
  if (map == nullptr) return inner;
  check_length(*map, most_attributes);
  inner.scopes_.insert(inner.scopes_.begin(), map);
  return inner;
}

const Yaml* Attributes::find(Names names) const {
  Scopes scopes = scopes_;
  return look_up(scopes, names);
}

std::optional<double> Attributes::number(Names names) const {
  Scopes scopes = scopes_;
  const Yaml* value = look_up(scopes, names);
  return value != nullptr ? std::optional(worked_out(*value, scopes)) : std::nullopt;
}

std::optional<Count> Attributes::whole(Names names, Count least) const {
  const std::optional<double> value = number(names);
  if (!value) return std::nullopt;
  if (*value >= real(least) && *value <= real(max_bytes) && *value == std::floor(*value)) {
    return static_cast<Count>(*value);
  }
  const Yaml& written = *find(names);
  refuse_size_value(written.text, written.key, max_bytes, written.where);
}

}  // namespace loopnest::inline formats

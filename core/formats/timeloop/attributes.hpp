// The attributes of a Timeloop component: its own, those of what contains it, and the variables.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/timeloop/yaml.hpp"

namespace loopnest::inline formats {

// The documents must outlive it.
class Attributes {
 public:
  using Names = std::initializer_list<std::string_view>;  // of one attribute

  // These and, in their place where both have one, the map's. The map may be null.
  [[nodiscard]] Attributes with(const Yaml* map) const;

  [[nodiscard]] const Yaml* find(Names names) const;
  // A value may be arithmetic on other attributes, such as "datawidth * 3". Both throw Error for anything else.
  [[nodiscard]] std::optional<double> number(Names names) const;
  [[nodiscard]] std::optional<Count> whole(Names names, Count least = 1) const;

 private:
  std::vector<const Yaml*> scopes_;  // innermost first
};

// A number that is not negative, or arithmetic on such. Throws Error.
double yaml_number(const Yaml& value);

}  // namespace loopnest::inline formats

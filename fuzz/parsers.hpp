// Every parser of the project, as a function that takes any bytes.
#pragma once

#include <span>
#include <string_view>

namespace loopnest {

struct FuzzedParser {
  std::string_view name;  // also its folder in fuzz/inputs
  // Throws Error to refuse the input. Any other exception is a fault, such as text that does not read back the same.
  void (*read)(std::string_view input);
};

std::span<const FuzzedParser> fuzzed_parsers();

// Says whether the input was accepted.
bool accepts(const FuzzedParser& parser, std::string_view input);

}  // namespace loopnest

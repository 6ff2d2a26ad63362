// libFuzzer's entry. LOOPNEST_PARSER names the parser; `./dev fuzz` sets it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "parsers.hpp"

namespace {

const loopnest::FuzzedParser& chosen_parser() {
  const char* const name = std::getenv("LOOPNEST_PARSER");
  const auto parsers = loopnest::fuzzed_parsers();
  const auto found = std::ranges::find(parsers, name == nullptr ? "" : name, &loopnest::FuzzedParser::name);
  if (found == parsers.end()) throw std::invalid_argument("LOOPNEST_PARSER must name a folder of fuzz/inputs");
  return *found;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const loopnest::FuzzedParser& parser = chosen_parser();
  loopnest::accepts(parser, std::string(data, data + size));
  return 0;
}

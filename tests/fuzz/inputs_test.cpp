#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "parsers.hpp"

namespace loopnest {
namespace {

TEST_CASE("each kept input is accepted or refused as its name says, without a fault") {
  for (const FuzzedParser& parser : fuzzed_parsers()) {
    int tried = 0;
    for (const auto& entry : std::filesystem::directory_iterator("fuzz/inputs/" + std::string(parser.name))) {
      INFO(entry.path().string());
      std::ifstream file(entry.path(), std::ios::binary);
      const std::string input(std::istreambuf_iterator<char>(file), {});
      CHECK(accepts(parser, input) != entry.path().filename().string().starts_with("refused-"));
      ++tried;
    }
    CHECK(tried > 0);
  }
}

}  // namespace
}  // namespace loopnest

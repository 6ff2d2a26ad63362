#include "model/footprint.hpp"

#include <doctest/doctest.h>

#include <set>

#include "support/problems.hpp"

namespace loopnest {
namespace {

Count plain_count(const std::vector<Progression>& progressions) {
  std::set<Count> sums{0};
  for (const auto& [step, count] : progressions) {
    std::set<Count> next;
    for (const Count sum : sums) {
      for (Count i = 0; i < count; ++i) next.insert(sum + (i * step));
    }
    sums = next;
  }
  return std::ssize(sums);
}

TEST_CASE("distinct sums agree with listing them") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<Progression> progressions(random.below(5));
    const Count widest = std::array<Count, 3>{6, 90, 60000}.at(random.below(3));
    for (Progression& progression : progressions) progression = {random.between(1, widest), random.between(1, 6)};
    const Count expected = plain_count(progressions);
    REQUIRE(distinct_sums(progressions) == expected);
  }
}

TEST_CASE("a stride wider than the window leaves holes") {
  std::array window{Progression{4, 10}, Progression{1, 3}};
  CHECK(distinct_sums(window) == 30);
}

TEST_CASE("an irregular axis too large to enumerate is refused") {
  std::array irregular{Progression{65521, 1000}, Progression{65519, 1000}, Progression{65497, 1000}};
  CHECK(error_of([&] { distinct_sums(irregular); }).code == "footprint_too_large");
}

}  // namespace
}  // namespace loopnest

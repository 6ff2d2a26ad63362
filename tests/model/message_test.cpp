#include "base/message.hpp"

#include <doctest/doctest.h>

namespace loopnest {
namespace {

TEST_CASE("a message's arguments stay text") {
  CHECK(fill_in("{a} and {b} {c", {{"a", "{b}"}, {"b", 0.5}}) == "{b} and 0.5 {c");
}

TEST_CASE("an argument may be shown as a size") {
  const auto size = [](const MessageValue& value) { return fill_in("{n:bytes}", {{"n", value}}); };
  CHECK(size(Count{100}) == "100 B");
  CHECK(size(7.5) == "7.5 B");
  CHECK(size(Count{379'584}) == "371 KB");
  CHECK(size(1'572'864.0) == "1.5 MB");
  CHECK(size(Count{1'048'575}) == "1 MB");
  CHECK(fill_in("{m:bytes} {n:words}", {{"n", Count{1}}}) == "{m:bytes} {n:words}");
}

}  // namespace
}  // namespace loopnest

#include "formats/csv.hpp"

#include <doctest/doctest.h>

namespace loopnest {
namespace {

TEST_CASE("text stays text in a CSV, and numbers stay numbers") {
  CHECK(csv_text({{"=1+1", " @x", "a,\"b\"", "寄存器"}, {Count{-3}, 5.1271875, ""}}) ==
        "\xEF\xBB\xBF'=1+1,' @x,\"a,\"\"b\"\"\",寄存器\r\n-3,5.1271875,\r\n");
}

TEST_CASE("a number keeps every digit") {
  CHECK(csv_text({{962'072'674'304.0, 1.0 / 3, 0.075, 1e-7, 3e20}}) ==
        "\xEF\xBB\xBF"
        "962072674304,0.333333333333333,0.075,1e-07,3e+20\r\n");
}

}  // namespace
}  // namespace loopnest

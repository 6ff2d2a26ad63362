#include "formats/csv.hpp"

#include <doctest/doctest.h>

namespace loopnest {
namespace {

TEST_CASE("text stays text in a CSV, and numbers stay numbers") {
  CHECK(csv_text({{"=1+1", " @x", "a,\"b\"", "寄存器"}, {Count{-3}, 5.1271875, ""}}) ==
        "\xEF\xBB\xBF'=1+1,' @x,\"a,\"\"b\"\"\",寄存器\r\n-3,5.1271875,\r\n");
}

}  // namespace
}  // namespace loopnest

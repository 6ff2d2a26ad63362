#include "app/numbers.hpp"

#include <doctest/doctest.h>

#include "base/message.hpp"

namespace loopnest {

TEST_CASE("figures have three significant digits, also where rounding carries") {
  CHECK(significant(5.1349) == "5.13");
  CHECK(significant(0.075) == "0.0750");
  CHECK(significant(9.996) == "10.0");
  CHECK(significant(99.96) == "100");
  CHECK(significant(1250.4) == "1,250");
  CHECK(plain(200) == "200");
  CHECK(plain(20) == "20");
  CHECK(plain(0.075) == "0.075");
  CHECK(abbreviated(4'194'304) == "4.19 M");
  CHECK(abbreviated(999'999) == "1 M");
  CHECK(abbreviated(2.5e19) == "2.5e19");
  CHECK(count_text(262'144) == "262,144");
  CHECK(rounded_bytes(98'816) == "96.5 KB");
  CHECK(rounded_bytes(1026) == "1,026 B");
  CHECK(rounded_bytes(1280) == "1.25 KB");
  CHECK(energy_text(3.44e8) == "344 µJ");
}

TEST_CASE("a percentage is never rounded to all or nothing") {
  CHECK(percent(3.0 / 16) == "19%");
  CHECK(percent(1) == "100%");
  CHECK(percent(0.9999) == "99.9%");
  CHECK(percent(0.004) == "0.4%");
  CHECK(percent(1e-6) == "<0.1%");
}

TEST_CASE("a typed count is whole and in range") {
  for (const char* text : {"1024", " 1024 ", "1,024", "1 024"}) CHECK(parse_count(text, "M") == 1024);
  CHECK(parse_count("0", "Border", 0) == 0);
  for (const char* text : {"", "0", "-4", "1.5", "1,5", "12x", "2147483648", "99999999999999999999"}) {
    CHECK_THROWS_WITH_AS(parse_count(text, "M"), "M must be a whole number from 1 to 2,147,483,647", Error);
  }
}

TEST_CASE("slider stops") { CHECK(slider_stops(1, 16, true) == std::vector<Count>{1, 2, 3, 4, 6, 8, 12, 16}); }

}  // namespace loopnest

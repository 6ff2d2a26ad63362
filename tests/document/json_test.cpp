#include "document/json.hpp"

#include <doctest/doctest.h>

#include <tuple>

#include "document/field.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

Message parse_error(const std::string& text) {
  return error_of([&] { parse_json(text); });
}

std::string nested(std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); }

TEST_CASE("JSON keeps its fields in order, however many there are") {
  Json object = Json::object();
  std::string expected;
  for (Count i = 40; i > 0; --i) {
    object.set(std::to_string(i), Json::array().push(i));
    expected += (i == 40 ? "{\"" : ",\"") + std::to_string(i) + "\":[" + std::to_string(i) + "]";
  }
  CHECK(object.text() == expected + "}");
  CHECK(parse_json(object.text(true)).text() == object.text());
}

TEST_CASE("bytes that are not UTF-8 are replaced on the way out, and refused on the way in") {
  CHECK(Json("a\xFF").text() == "\"a\uFFFD\"");
  CHECK(parse_error("\"a\xFF\"").code == "broken_json");
}

TEST_CASE("broken JSON is placed by line and by column in characters") {
  CHECK(parse_error("{\n \"能量\": 1,,\n}").text.starts_with("This is not valid JSON, at line 2, column 10: "));
  CHECK(parse_error("{} {}").code == "broken_json");
  CHECK(parse_error("[1e999]").text.ends_with("a number is too large"));
  CHECK(parse_error(" \n").code == "json_empty");
  CHECK(parse_error(std::string("{}\0{", 4)).code == "json_not_text");
  CHECK(parse_error("\"" + std::string(100'000, 'a')).text.size() < 200);
}

TEST_CASE("a field given twice is refused by its path") {
  const Message error = parse_error(R"({"a": [0, {"b": {"c": 1, "d": 2, "c": 3}}]})");
  CHECK(error.code == "duplicate_field");
  CHECK(error.path == "a[1].b.c");
}

TEST_CASE("a message cuts a long name or value between characters") {
  std::string name;
  while (name.size() <= max_name_bytes) name += "层";
  const Json document = Json::object().set(name, true);
  CHECK(is_utf8(error_of([&] { Field(document).allow({"layers"}); }).text));
  const Json value = Json::object().set("count", "x" + name);
  CHECK(is_utf8(error_of([&] { std::ignore = Field(value)["count"].whole(); }).text));
  CHECK(is_utf8(parse_error("{\"" + name + "\": 1, \"" + name + "\": 2}").text));
}

TEST_CASE("the limits on depth and size hold from both sides") {
  CHECK(parse_error(nested(max_json_depth)).code.empty());
  CHECK(parse_error(nested(max_json_depth + 1)).code == "json_too_deep");
  CHECK(parse_error(nested(1'000'000)).code == "json_too_deep");
  const std::string largest = std::string(max_json_bytes - 1, ' ') + "1";
  CHECK(parse_error(largest).code.empty());
  CHECK(parse_error(largest + " ").code == "json_too_large");
}

TEST_CASE("the parser stops at the first entry or value past the limit, whatever follows") {
  const auto error = [](const char* text) {
    return error_of([&] { parse_json(text, 1, {.list_entries = 3, .values = 8}); });
  };
  CHECK(error(R"({"a": [{"b": [1, 2, 3]}, 4]})").code.empty());
  const Message list = error(R"({"a": [{"b": [1, 2, 3, 4 oops)");
  CHECK(list.code == "json_list_too_long");
  CHECK(list.path == "a[0].b");
  CHECK(error("[1, 2, 3, 4]").text.starts_with("JSON has more than 3 entries"));
  CHECK(error("[[1, 2, 3], [4, 5, 6 oops").code == "json_too_many_values");
}

TEST_CASE("a whole number may be written with a point, and is compared exactly") {
  const auto whole = [](const char* text) {
    const Json json = parse_json(text);
    return Field(json).whole();
  };
  CHECK(whole("256.0") == 256);
  CHECK(whole("1e3") == 1000);
  CHECK(whole("9007199254740992") == max_bytes);
  for (const char* text : {"9007199254740993", "18446744073709551615", "-1e300"}) {
    CHECK(error_of([&] { whole(text); }).code == "number_out_of_range");
  }
  for (const char* text : {"2.5", "\"4\"", "true", "[4]"}) {
    CHECK(error_of([&] { whole(text); }).code == "expected_whole_number");
  }
}

}  // namespace
}  // namespace loopnest

#include "document/field_lists.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cstdint>

#include "base/message.hpp"

namespace loopnest::shelves {

enum class Wood : std::uint8_t { oak, pine };
constexpr std::array<std::string_view, 2> wood_names{"oak", "pine"};

struct Shelf {
  Wood wood = Wood::oak;
  std::optional<Count> bytes;
  bool operator==(const Shelf&) const = default;
};

void list_fields(Shelf& shelf, auto& field) {
  field("wood", shelf.wood, {.required = true, .names = wood_names});
  field("bytes", shelf.bytes, {.range = any_bytes});
}

struct Cupboard {
  std::vector<Shelf> shelves;
  Count doors = 2;
  std::vector<std::pair<std::string, double>> prices;
  bool operator==(const Cupboard&) const = default;
};

void list_fields(Cupboard& cupboard, auto& field) {
  field("shelves", cupboard.shelves, {.most = 2, .last = true});
  field("doors", cupboard.doors, {.range = any_size, .written = cupboard.doors != 2});
  field("prices", cupboard.prices, {.written = !cupboard.prices.empty(), .or_null = true, .whole = true});
}

namespace {

Cupboard cupboard_in(std::string_view text) {
  const Json json = parse_json(text);
  return read_fields<Cupboard>(Field(json));
}

std::string refusal_of(std::string_view text) {
  try {
    cupboard_in(text);
  } catch (const Error& error) {
    return error.detail().code + " at " + error.detail().path;
  }
  return "none";
}

TEST_CASE("one list writes a struct and reads it back") {
  const Cupboard full{.shelves = {{Wood::pine, 2048}, {}}, .doors = 1, .prices = {{"new", 90}}};
  const std::string text = write_fields(full).text();
  CHECK(text == R"({"doors":1,"prices":{"new":90},"shelves":[{"wood":"pine","bytes":2048},{"wood":"oak"}]})");
  CHECK(cupboard_in(text) == full);
  CHECK(write_fields(Cupboard{}).text() == R"({"prices":null,"shelves":[]})");
  CHECK(cupboard_in("{}") == Cupboard{});
  CHECK(cupboard_in(R"({"shelves":[{"wood":"oak","bytes":"1 KB"}]})").shelves[0].bytes == 1024);
}

TEST_CASE("a list's rules refuse what breaks them") {
  CHECK(refusal_of(R"({"door":1})") == "unknown_field at door");
  CHECK(refusal_of(R"({"doors":0})") == "number_out_of_range at doors");
  CHECK(refusal_of(R"({"shelves":[{}]})") == "missing_field at shelves[0].wood");
  CHECK(refusal_of(R"({"shelves":[{"wood":"ash"}]})") == "expected_choice at shelves[0].wood");
  CHECK(refusal_of(R"({"shelves":[{},{},{}]})") == "too_many_entries at shelves");
}

TEST_CASE("a result may have more fields than a list reads, but not fewer than it writes") {
  const Json json = parse_json(R"({"age":3,"shelves":[{"wood":"pine","age":1}]})");
  CHECK(read_fields<Cupboard>(Field(json).as_result()).shelves[0].wood == Wood::pine);
  const Json empty = Json::object();
  CHECK_THROWS_AS(read_fields<Cupboard>(Field(empty).as_result()), Error);
}

}  // namespace
}  // namespace loopnest::shelves

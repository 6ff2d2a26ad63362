#include "app/explore/mapping_edits.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "app/explore/edits.hpp"
#include "app/saved/saved_state.hpp"
#include "search/rules.hpp"
#include "search/space.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

constexpr Shelf dram{0};
constexpr Shelf buffer{1};
constexpr Shelf rows{1, LoopKind::row};
constexpr Shelf registers{2};
constexpr const char* blocked = "DRAM: M2 N4 K8; GB: N2 M64 rows K16 cols N16; RF: M2 N4 K4";

Mapping read(std::string_view text) {
  const SearchRequest request = opening_state().request;
  return parse_mapping(text, request.workload, request.arch);
}

std::string written(const Mapping& mapping, const SearchRequest& request = opening_state().request) {
  return mapping_text(mapping, request.workload, request.arch);
}

template <typename Change>
std::string carried(std::string_view text, Change change) {
  State state = opening_state();
  change(state);
  return written(carry_over(read(text), opening_state().request, state.request), state.request);
}

}  // namespace

TEST_CASE("a loop moves into a gap, and joins a neighbour of its dimension") {
  const Mapping start = read("DRAM: M256 N32 K32; RF: N2");
  CHECK(written(move_to_gap(pick_up(start, {dram, 0}), {dram, 2}).mapping) == "DRAM: N32 M256 K32; GB:; RF: N2");
  CHECK(written(move_to_gap(pick_up(start, {dram, 2}), {dram, 0}).mapping) == "DRAM: K32 M256 N32; GB:; RF: N2");
  CHECK(move_to_gap(pick_up(start, {dram, 1}), {dram, 2}).mapping == start);
  CHECK(move_to_gap({start, {dram, 1}, 4}, {dram, 1}).mapping == start);

  const Grip joined = move_to_gap({start, {dram, 1}, 4}, {registers, 1});
  CHECK(written(joined.mapping) == "DRAM: M256 N8 K32; GB:; RF: N8");
  CHECK(joined.place == LoopPlace{registers, 0});
  CHECK(joined.factor == 8);
}

TEST_CASE("a loop moves to the nearer end of a shelf, unless its dimension is there") {
  const Mapping start = read("DRAM: M256; GB: N4 K2; RF: M2");
  CHECK(written(move_to_shelf({start, {dram, 0}, 4}, buffer).mapping) == "DRAM: M64; GB: M4 N4 K2; RF: M2");
  CHECK(written(move_to_shelf(pick_up(start, {registers, 0}), buffer).mapping) == "DRAM: M256; GB: N4 K2 M2; RF:");
  CHECK(written(move_to_shelf(pick_up(start, {registers, 0}), dram).mapping) == "DRAM: M512; GB: N4 K2; RF:");
  CHECK(written(move_to_shelf(pick_up(start, {buffer, 1}), rows).mapping) == "DRAM: M256; GB: N4 rows K2; RF: M2");
}

TEST_CASE("a split leaves two loops, and a whole bound cannot be split off") {
  const Mapping start = read("DRAM: M256 N32");
  const Grip part = split_off({start, {dram, 0}, 8});
  CHECK(written(part.mapping) == "DRAM: M32 M8 N32; GB:; RF:");
  CHECK(part.place == LoopPlace{dram, 1});
  CHECK(split_off(part) == part);
}

TEST_CASE("any run of edits covers each dimension exactly, and can be written and read back") {
  Random random{5};
  const SearchRequest request = opening_state().request;
  Mapping mapping = starting_mapping(request);
  const std::vector<Shelf> all = shelves(mapping, request.arch);
  REQUIRE(all.size() == 5);
  for (int step = 0; step < 500; ++step) {
    const Shelf from = all[random.below(all.size())];
    const Shelf to = all[random.below(all.size())];
    if (loops_on(mapping, from).empty()) continue;
    Grip grip = pick_up(mapping, {from, random.below(loops_on(mapping, from).size())});
    const std::vector<Count> factors = divisors_of(grip.factor);
    grip.factor = factors[1 + random.below(factors.size() - 1)];
    const std::array outcomes{move_to_gap(grip, {to, random.below(loops_on(mapping, to).size() + 1)}),
                              move_to_shelf(grip, to), split_off(grip)};
    const Grip& outcome = outcomes.at(random.below(outcomes.size()));
    REQUIRE(loops_on(outcome.mapping, outcome.place.shelf).at(outcome.place.index).dim ==
            loops_on(mapping, from)[grip.place.index].dim);
    mapping = outcome.mapping;
    REQUIRE(padded_sizes(flatten(mapping), request.workload) == std::vector<Count>{256, 512, 512});
    REQUIRE(read(written(mapping)) == mapping);
  }
}

TEST_CASE("a mapping carried over keeps its inner tiles and follows the dataflow") {
  const auto sized = [](Count m, Count k) { return [=](State& state) { set_workload(state, gemm(m, 512, k)); }; };
  CHECK(carried(blocked, sized(1024, 512)) == "DRAM: M8 N4 K8; GB: N2 M64 rows K16 cols N16; RF: M2 N4 K4");
  CHECK(carried(blocked, sized(24, 512)) == "DRAM: M3 N4 K8; GB: N2 M4 rows K16 cols N16; RF: M2 N4 K4");
  CHECK(carried(blocked, sized(256, 3)) == "DRAM: M2 N4; GB: N2 M64 rows K3 cols N16; RF: M2 N4");
  CHECK(carried(blocked, [](State& state) {
          state.request.dataflow = parse_dataflow("M|N", state.request.workload);
        }) == "DRAM: N4 K128; GB: N2 M8 rows M16 cols N16; RF: M2 N4 K4");
  CHECK(carried(blocked, [](State& state) { state.request.arch.levels[1].name = "L2"; }) ==
        "DRAM: M2 N4 K8; L2: N2 M64 rows K16 cols N16; RF: M2 N4 K4");
}

TEST_CASE("where a size may be padded, a mapping keeps tiles that do not divide it") {
  const auto sized = [](Count m, Padding padding) {
    return [=](State& state) {
      set_workload(state, gemm(m, 512, 512));
      state.request.options.padding = padding;
    };
  };
  CHECK(carried(blocked, sized(601, Padding::awkward)) == "DRAM: M5 N4 K8; GB: N2 M64 rows K16 cols N16; RF: M2 N4 K4");
  CHECK(carried(blocked, sized(300, Padding::any)) == "DRAM: M3 N4 K8; GB: N2 M64 rows K16 cols N16; RF: M2 N4 K4");
  CHECK(carried(blocked, sized(101, Padding::awkward)) == "DRAM: N4 K8; GB: N2 M51 rows K16 cols N16; RF: M2 N4 K4");
  CHECK(carried(blocked, sized(601, Padding::none)) == "DRAM: M601 N4 K8; GB: N2 rows K16 cols N16; RF: N4 K4");
}

TEST_CASE("a change that does not concern a mapping leaves it alone, even if it breaks a rule") {
  for (const char* text :
       {blocked, "DRAM: M16 N32 K512; GB: rows M16 cols N16; RF:", "DRAM: M300 N32 K32; GB: rows K16 cols N16; RF:"}) {
    CHECK(carried(text, [](State& state) { state.request.arch.levels[2].bytes = 8; }) == text);
  }
}

TEST_CASE("a mapping carried to any example on any machine keeps that problem's rules") {
  const SearchRequest from = opening_state().request;
  Random random{7};
  for (const Example& one : examples()) {
    for (std::size_t levels = 2; levels <= 5; ++levels) {
      State state = opening_state();
      open_example(state, one);
      set_arch(state, random_arch(random, one.workload, levels));
      const Mapping mapping = carry_over(read(blocked), from, state.request);
      CHECK_NOTHROW(validate(mapping, state.request.workload, state.request.arch));
      CHECK(broken_rules(state.request, mapping).empty());
    }
  }
}

TEST_CASE("a problem can adopt a mapping's array") {
  for (const char* text : {"DRAM: M16 N32 K512; GB: rows M16 cols N16", "DRAM: M256 N32 K128; GB: rows K4 cols N16",
                           "DRAM: M256 N512 K512"}) {
    SearchRequest request = opening_state().request;
    REQUIRE(std::ranges::any_of(broken_rules(request, read(text)), is_array_rule));
    adopt_dataflow(request, read(text));
    CHECK(broken_rules(request, read(text)).empty());
    State state = opening_state();
    state.request = request;
    CHECK(parse_state(state_json(state)) == state);
  }
}

}  // namespace loopnest

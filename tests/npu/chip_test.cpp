#include <doctest/doctest.h>

#include <fstream>
#include <iterator>

#include "api/codec/chip.hpp"
#include "base/numbers.hpp"
#include "npu/chip_fields.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

Chip read_chip(const std::string& text) {
  const Json request = parse_json(R"({"chip": )" + text + "}");
  return decode_chip(Field(request)["chip"]);
}

// The built-in chip's file with one change.
std::string file_with(const std::string& before, const std::string& after) {
  std::string text = chip_file_text(chip_preset());
  REQUIRE(text.find(before) != std::string::npos);
  return text.replace(text.find(before), before.size(), after);
}

std::string refusal(const std::string& text) {
  const Message error = error_of([&] { read_chip(text); });
  return error.code + " " + error.path;
}

TEST_CASE("the Ascend 950PR's derived figures") {
  const Chip& chip = chip_preset();
  CHECK(chip.q16() == 15.1875e12);
  CHECK(chip.bw_gm_per_core() == 50e9);
  CHECK(chip.bw_l2_per_core() == 162.5e9);
  CHECK(chip.min_core_num() == 26);
  CHECK(chip.l0c_elems() == 65536);
  CHECK(chip.aiv_elem_rate(Dtype::fp8) == doctest::Approx(4 * 13.5168e12));
  CHECK(chip.q_cube(Dtype::fp4, Dtype::fp8) == 2 * chip.q16());
  for (const Dtype dtype : all_dtypes) CHECK(chip.ridge(dtype) == 607.5);
}

TEST_CASE("the manual has every field, and today's derived figures") {
  std::ifstream file("docs/npu.md");
  const std::string manual(std::istreambuf_iterator<char>(file), {});
  for (const ChipField& field : chip_fields())
    CHECK(manual.find("`" + std::string(field.key) + "`") != std::string::npos);
  for (const auto& [name, unit, value] : derived_figures(chip_preset())) {
    const std::size_t row = manual.find("\n| `" + std::string(name) + "`");
    REQUIRE(row != std::string::npos);
    CHECK(manual.substr(0, manual.find('\n', row + 1)).ends_with("| " + chip_value_text(value, unit) + " |"));
  }
}

TEST_CASE("a data type has several spellings") {
  using Spelling = std::pair<const char*, double>;
  for (const auto& [name, bytes] : std::initializer_list<Spelling>{{"fp32", 4},
                                                                   {"f32", 4},
                                                                   {"tf32", 4},
                                                                   {"fp16", 2},
                                                                   {"f16", 2},
                                                                   {" BF16 ", 2},
                                                                   {"fp8", 1},
                                                                   {"fp8_e4m3", 1},
                                                                   {"FP8_E5M2", 1},
                                                                   {"int8", 1},
                                                                   {"fp4", 0.5},
                                                                   {"fp4_e2m1", 0.5}}) {
    CHECK(dtype_bytes(dtype_named(name, "")) == bytes);
  }
  const Message error = error_of([] { dtype_named("fp6", "dtypes.A"); });
  CHECK(error.path == "dtypes.A");
  CHECK(error.text.find("\"fp6\"") != std::string::npos);
}

TEST_CASE("a built-in chip goes by its name, and any change to a field survives JSON") {
  for (const auto& [id, chip] : chip_presets()) {
    CHECK(encode(chip).text() == Json(id).text());
    CHECK(read_chip(Json(chip.name).text()) == chip);
    CHECK(read_chip(chip_file_text(chip)) == chip);
  }
  for (const ChipField& field : chip_fields()) {
    Chip chip = chip_preset();
    const double value = field.value(chip) + (field.whole() ? 1 : 0.1);
    field.set(chip, value);
    CAPTURE(field.name());
    CHECK(chip != chip_preset());
    CHECK(field.value(read_chip(encode(chip).text())) == value);
  }
}

TEST_CASE("a chip's file may be written as people type it") {
  CHECK(read_chip(file_with("524288", "\"512 KB\"")) == chip_preset());
  CHECK(read_chip(file_with("\"fp32\": 0.5", R"("F32": 0.5, "float32": 0.5)")) == chip_preset());
  const Chip chip = read_chip(file_with("\"aiv_dtype_factor.fp4\"", "\"aiv_dtype_factor\""));
  CHECK(chip.assumed.size() == chip_preset().assumed.size() + 1);
  const Json partial = parse_json(R"({"aic_num": 2})");
  const Json request = parse_json(R"({"task": "matmul", "chip": "ascend950pr"})");
  CHECK(is_chip_file(Field(partial)));
  CHECK(!is_chip_file(Field(request)));
}

TEST_CASE("a missing or impossible field is an error that names it") {
  CHECK(refusal(file_with("\"aic_num\": 32,", "")) == "missing_field chip.aic_num");
  CHECK(refusal(file_with("\"int8\": 2.0,", "")) == "missing_field chip.cube_dtype_factor.int8");
  CHECK(refusal(file_with("aic_num", "aic_nun")) == "unknown_field chip.aic_nun");
  CHECK(refusal(file_with("\"aic_num\": 32", "\"aic_num\": 0")) == "chip_field_out_of_range chip.aic_num");
  CHECK(refusal(file_with("\"aic_num\": 32", "\"aic_num\": 1e300")) == "chip_field_out_of_range chip.aic_num");
  CHECK(refusal(file_with("\"aic_num\": 32", "\"aic_num\": 2.5")) == "chip_field_not_whole chip.aic_num");
  CHECK(refusal(file_with("1600000000000.0", "1.6")) == "chip_field_out_of_range chip.bw_gm");
  CHECK(refusal(file_with("262144", "256")) == "chip_fields_conflict chip.l0c_bytes");
  CHECK(refusal(file_with("\"tf32\": 0.5", "\"f32\": 1")) == "chip_factors_differ chip.cube_dtype_factor.f32");
  CHECK(refusal(file_with("\"tf32\": 0.5", "\"fp6\": 1")) == "unknown_dtype chip.cube_dtype_factor.fp6");
  CHECK(refusal(file_with("\"t_cmd_ns\",", "\"luck\",")) == "chip_assumed_unknown chip.assumed[0]");
  CHECK(refusal(file_with("Ascend 950PR", " ")) == "chip_name chip.name");
  CHECK(refusal("\"abacus\"") == "unknown_chip chip");
}

TEST_CASE("a duration has four significant digits") {
  CHECK(duration_text(20.976e-6) == "20.98 µs");
  CHECK(duration_text(2.2624e-3) == "2.262 ms");
  CHECK(duration_text(999.96e-6) == "1.000 ms");
  CHECK(duration_text(99.996e-9) == "100.0 ns");
  CHECK(duration_text(1500.4) == "1,500 s");
}

}  // namespace
}  // namespace loopnest

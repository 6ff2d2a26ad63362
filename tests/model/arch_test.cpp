#include "model/arch.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "support/problems.hpp"

namespace loopnest {
namespace {

TEST_CASE("the energy table") {
  CHECK(table_pj(MemoryKind::rf, 64) == 0.12);
  CHECK(table_pj(MemoryKind::sram, 131072) == 13.5);
  for (const Count bytes : {Count{1}, Count{24}, Count{110592}, Count{1} << 40}) {
    const double expected = 6 * std::pow(1.5, std::log2(static_cast<double>(bytes) / 32768));
    CHECK(table_pj(MemoryKind::sram, bytes) / expected == doctest::Approx(1).epsilon(1e-13));
  }
}

TEST_CASE("a memory that is priced as a bank has the table's price once it is resized to less than one") {
  const Arch tpu = arch_preset("tpu-v1");
  const auto price = [&](const std::string& name, Count bytes) {
    return 2 * access_pj(tpu, resized(tpu.levels[level_named(tpu, name, {})], bytes));  // for 16 bits
  };
  CHECK(price("UB", 128 * kb) == 13.5);
  CHECK(price("UB", 4 * kb * kb) == table_pj(MemoryKind::sram, 512 * kb));
  CHECK(price("UB", 48 * kb * kb) == table_pj(MemoryKind::sram, kb * kb));
  CHECK(price("REG", 4) == 0.03);
  CHECK(price("REG", 64) == 0.12);
}

TEST_CASE("every preset suits every example, within the table") {
  for (const ArchPreset& preset : arch_presets()) {
    CHECK(arch_warnings(preset.arch).empty());
    for (const Example& layer : examples()) CHECK_NOTHROW(validate(preset.arch, layer.workload));
  }
}

TEST_CASE("a bad machine is refused at its field") {
  const auto path_after = [](auto change) {
    Arch arch = arch_preset("lecture");
    change(arch);
    return error_of([&] { validate(arch, gemm(1, 1, 1)); }).path;
  };
  CHECK(path_after([](Arch& a) { a.levels[2].bytes = 0; }) == "arch.levels[2].bytes");
  CHECK(path_after([](Arch& a) { a.levels[1].bytes.reset(); }) == "arch.levels[1].bytes");
  CHECK(path_after([](Arch& a) { a.levels[1].name = "total"; }) == "arch.levels[1].name");
  CHECK(path_after([](Arch& a) { a.levels[2].name = "gb"; }) == "arch.levels[2].name");
  CHECK(path_after([](Arch& a) { a.levels[2].keeps = {"Z"}; }) == "arch.levels[2].keeps");
  CHECK(path_after([](Arch& a) { a.levels[0].keeps = {"A"}; }) == "arch.levels[0].keeps");
  CHECK(path_after([](Arch& a) { a.levels[0].words_per_cycle = 0; }) == "arch.levels[0].words_per_cycle");
  CHECK(path_after([](Arch& a) { a.mac_pj = std::nan(""); }) == "arch.mac_pj");
  CHECK(path_after([](Arch& a) { a.levels.resize(7); }) == "arch.levels");
  CHECK(path_after([](Arch& a) { a.levels[2].name = "寄存器"; }).empty());
}

TEST_CASE("memory sizes read and print") {
  CHECK(parse_bytes("64", "") == 64);
  CHECK(parse_bytes(" 128 kb", "") == 131072);
  CHECK(parse_bytes("1.5MiB", "") == 1572864);
  for (const Count bytes : {Count{1}, Count{1025}, Count{1280}, Count{5} << 30}) {
    CHECK(parse_bytes(bytes_text(bytes), "") == bytes);
  }
  for (const char* text : {"", "-1", "0", "1.5", "1,5 KB", "12 parsecs", "99999999999999999999 TB"}) {
    CHECK(error_of([&] { parse_bytes(text, "rf"); }).path == "rf");
  }
}

TEST_CASE("the table's energies follow the word size, and a machine's own stand as given") {
  Arch arch = arch_preset("lecture");
  arch.word_bytes = 1;
  CHECK(access_pj(arch, arch.levels[0]) == 100);
  CHECK(hop_pj(arch) == 0.035 / 2);
  CHECK(mac_pj(arch) == 0.075 / 4);
  arch.levels[0].energy_pj = arch.hop_pj = arch.mac_pj = 3;
  CHECK((access_pj(arch, arch.levels[0]) == 3 && hop_pj(arch) == 3 && mac_pj(arch) == 3));
}

}  // namespace
}  // namespace loopnest

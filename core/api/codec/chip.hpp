// A chip as JSON, and the chips that are built in.
#pragma once

#include "document/field.hpp"
#include "npu/chip.hpp"

namespace loopnest::inline api {

inline constexpr std::string_view default_chip = "ascend950pr";

struct ChipPreset {
  std::string_view id;  // its file's name in core/npu/chips
  Chip chip;
};

const std::vector<ChipPreset>& chip_presets();

// By id or name, in any letter case. An unknown one is an Error at "chip" that lists the known ones.
const Chip& chip_preset(std::string_view name = default_chip);

// The id of a built-in chip, and otherwise every field.
Json encode(const Chip& chip);
// Either form. An error names the field.
Chip decode_chip(const Field& field);
inline void decode(const Field& field, Chip& chip) { chip = decode_chip(field); }

// Every field, as a file to save.
std::string chip_file_text(const Chip& chip);
// Whether a JSON document is meant as a chip's file, complete or not.
bool is_chip_file(const Field& document);

}  // namespace loopnest::inline api

#include "api/codec/chip.hpp"

#include <algorithm>
#include <utility>

#include "api/codec.hpp"
#include "base/names.hpp"
#include "npu/chip_fields.hpp"

namespace loopnest::inline api {
namespace {

struct ChipFile {
  std::string_view id;
  std::string_view text;
};

// CMake lists the files in core/npu/chips.
constexpr auto chip_files = std::to_array<ChipFile>({
#include "chip_files.inc"
});

// "Ascend 950PR" and "ascend950pr" are the same.
std::string preset_key(std::string_view name) {
  std::string key = lower(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

// A spelling such as f32 may stand for its type, or beside it with the same factor.
Field factor_field(const Field& factors, Dtype dtype) {
  std::optional<Field> found;
  for (const auto& [name, factor] : factors.members()) {
    if (dtype_named(name, factor.path()) != dtype) continue;
    if (found && found->number() != factor.number()) {
      fail("chip_factors_differ", "{field} and {other} are the same data type with different factors; keep one",
           {{"field", factor.path()}, {"other", found->path()}}, factor.path());
    }
    found = factor;
  }
  return found ? *found : factors[dtype_name(dtype)];
}

double decode_value(const Field& object, const ChipField& field) {
  const Field value = field.dtype ? factor_field(object[field.key], *field.dtype) : object[field.key];
  if (field.unit == ChipUnit::bytes && value.is_text()) return real(parse_bytes(value.text(), value.path()));
  return value.number();
}

// In the order of the fields, so that equal chips compare equal. The name of all factors stands for each.
std::vector<std::string> decode_assumed(const Field& list) {
  const std::vector<ChipField>& fields = chip_fields();
  const auto names = [](const Field& item, const ChipField& field) {
    return field.key == item.text() || field.name() == item.text();
  };
  const std::vector<Field> items = list.items();
  for (const Field& item : items) {
    if (std::ranges::any_of(fields, [&](const ChipField& field) { return names(item, field); })) continue;
    fail("chip_assumed_unknown", "\"{name}\" is listed as assumed, but a chip has no such field; correct or remove it",
         {{"name", excerpt(item.text())}}, item.path());
  }
  const auto listed = [&](const ChipField& field) {
    return std::ranges::any_of(items, [&](const Field& item) { return names(item, field); });
  };
  return mapped(filtered(fields, listed), &ChipField::name);
}

Chip decode_fields(const Field& object) {
  std::vector<std::string_view> keys{"version", "name", "assumed"};
  for (const ChipField& field : chip_fields()) {
    if (field.key != keys.back()) keys.push_back(field.key);
  }
  check_version(object);
  object.allow(keys);
  Chip chip{.name = object["name"].text()};
  for (const ChipField& field : chip_fields()) field.set(chip, decode_value(object, field));
  if (const auto assumed = object.find("assumed")) chip.assumed = decode_assumed(*assumed);
  validate(chip);
  return chip;
}

Json encode_fields(const Chip& chip, Json into) {
  into.set("name", chip.name);
  Json factors = Json::object();
  for (const ChipField& field : chip_fields()) {
    const double value = field.value(chip);
    if (!field.dtype) {
      into.set(field.key, field.whole() ? Json(static_cast<Count>(value)) : Json(value));
      continue;
    }
    factors.set(dtype_name(*field.dtype), value);
    if (field.dtype == all_dtypes.back()) into.set(field.key, std::exchange(factors, Json::object()));
  }
  return std::move(into).set("assumed", Json::array(chip.assumed));
}

}  // namespace

const std::vector<ChipPreset>& chip_presets() {
  static const std::vector<ChipPreset> presets = mapped(chip_files, [](const auto& file) {
    const auto& [id, text] = file;
    const Json document = parse_json(text);
    return ChipPreset{id, decode_fields(Field(document))};
  });
  return presets;
}

const Chip& chip_preset(std::string_view name) {
  std::vector<std::string> ids;
  for (const auto& [id, chip] : chip_presets()) {
    if (preset_key(name) == preset_key(id) || preset_key(name) == preset_key(chip.name)) return chip;
    ids.emplace_back(id);
  }
  fail("unknown_chip", "There is no chip \"{name}\"; use one of {known}, or give all of a chip's fields",
       {{"name", excerpt(name)}, {"known", joined(ids)}}, "chip");
}

Json encode(const Chip& chip) {
  const ChipPreset* const preset = item_with(chip_presets(), chip, &ChipPreset::chip);
  return preset != nullptr ? Json(preset->id) : encode_fields(chip, Json::object());
}

Chip decode_chip(const Field& field) { return field.is_text() ? chip_preset(field.text()) : decode_fields(field); }

std::string chip_file_text(const Chip& chip) { return encode_fields(chip, versioned()).text(true) + "\n"; }

bool is_chip_file(const Field& document) {
  return document.is_object() && std::ranges::any_of(chip_fields(), [&](const ChipField& field) {
           return document.find(field.key).has_value();
         });
}

}  // namespace loopnest::inline api

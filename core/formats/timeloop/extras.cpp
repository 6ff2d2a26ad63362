#include "formats/timeloop/extras.hpp"

#include <cmath>
#include <utility>

#include "base/names.hpp"
#include "document/field_lists.hpp"
#include "formats/timeloop/attributes.hpp"

namespace loopnest::inline formats {

// Chooses the list below, and not a level's own.
struct AsExtra {};

void list_fields(Level& level, auto& field, AsExtra /*form*/) {
  field("kind", level.kind, {.required = true, .names = memory_kind_names});
  field("slides", level.slides);
  field("bytes", level.bytes, {.range = any_bytes});
  field("energy_pj", level.energy_pj);
  field("priced_as", level.priced_as, {.range = any_bytes});
  field("write_pj", level.write_pj);
  field("compressed", level.compressed, {.written = level.compressed});
  field("systolic", level.systolic, {.names = systolic_names});
}

void list_fields(Extras& extras, auto& field) {
  Arch& arch = extras.arch;
  field("word_bytes", arch.word_bytes, {.required = true, .range = {1, max_bits / 8}});
  field("mac_pj", arch.mac_pj);
  field("hop_pj", arch.hop_pj);
  field("sum_bits", arch.sum_bits);
  field("zeros", arch.zeros, {.names = zeros_names, .written = arch.zeros != Zeros::compute});
  field("clock_mhz", arch.clock_mhz);
  field("static_mw", arch.static_mw);
  field("bits", extras.bits, {.range = {1, max_bits}, .most = 2 * max_tensors, .written = !extras.bits.empty()});
  field("levels", arch.levels, {.most = max_levels}, AsExtra{});
}

namespace {

Json as_json(const Yaml& value) {
  if (value.kind == Yaml::Kind::list) return Json::array(value.items, as_json);
  if (value.kind == Yaml::Kind::map) {
    check_length(value, 2 * max_dims);
    Json object = Json::object();
    for (const Yaml& item : value.items) object.set(item.key, as_json(item));
    return object;
  }
  if (value.text == "true" || value.text == "false") return value.text == "true";
  return !value.text.empty() && is_digit(value.text.front()) ? Json(yaml_number(value)) : Json(value.text);
}

}  // namespace

std::string extras_text(const Extras& extras) {
  return std::string(extras_key) + ": " + write_fields(extras).text() + '\n';
}

Extras read_extras(const Yaml& section, std::size_t levels) {
  const Json json = as_json(section);
  std::string reason = "levels";
  try {
    auto extras = read_fields<Extras>(Field(json));
    if (extras.arch.levels.size() == levels) return extras;
  } catch (const Error& error) {
    reason = error.detail().path;
  }
  fail("timeloop_extras", "{file}, line {line}: {key} no longer suits the architecture ({field}); mend or remove it",
       section.where.with({{"key", section.key}, {"field", reason}}));
}

}  // namespace loopnest::inline formats

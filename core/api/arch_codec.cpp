#include "api/codec_parts.hpp"
#include "catalog/presets.hpp"

namespace loopnest::inline api {
namespace {

// A tensor may be named both by itself and by its role.
constexpr std::size_t max_keeps = 2 * max_tensors;

Json encode_level(const Level& level) {
  Json json = Json::object().set("name", level.name).set("kind", name_of(level.kind, memory_kind_names));
  if (level.bytes) json.set("bytes", *level.bytes);
  if (level.double_buffered) json.set("double_buffered", true);
  if (level.has_array()) json.set("rows", level.rows).set("cols", level.cols);
  if (level.keeps) json.set("keeps", Json::array(*level.keeps));
  if (level.energy_pj) json.set("energy_pj", *level.energy_pj);
  if (level.words_per_cycle) json.set("words_per_cycle", *level.words_per_cycle);
  return json;
}

Level decode_level(const Field& field) {
  field.allow({"name", "kind", "bytes", "double_buffered", "rows", "cols", "keeps", "energy_pj", "words_per_cycle"});
  Level level{.name = field["name"].text(), .kind = static_cast<MemoryKind>(field["kind"].choice(memory_kind_names))};
  if (const auto bytes = field.find("bytes")) level.bytes = decode_bytes(*bytes);
  if (const auto doubled = field.find("double_buffered")) level.double_buffered = doubled->flag();
  if (const auto rows = field.find("rows")) level.rows = rows->whole(1, max_size);
  if (const auto cols = field.find("cols")) level.cols = cols->whole(1, max_size);
  if (const auto kept = field.find("keeps")) level.keeps = decode_texts(*kept, max_keeps);
  if (const auto energy = field.find("energy_pj")) level.energy_pj = energy->number();
  if (const auto rate = field.find("words_per_cycle")) level.words_per_cycle = rate->number();
  return level;
}

}  // namespace

Json encode(const Arch& arch) {
  for (const ArchPreset& preset : arch_presets()) {
    if (preset.arch == arch) return preset.name;
  }
  return encode_in_full(arch);
}

Json encode_in_full(const Arch& arch) {
  Json json = Json::object();
  if (arch.word_bytes != Arch{}.word_bytes) json.set("word_bytes", arch.word_bytes);
  if (arch.mac_pj) json.set("mac_pj", *arch.mac_pj);
  if (arch.hop_pj) json.set("hop_pj", *arch.hop_pj);
  json.set("levels", Json::array(arch.levels, encode_level));
  return json;
}

Arch decode_arch(const Field& field) {
  if (field.is_text()) return arch_preset(field.text());
  field.allow({"levels", "word_bytes", "mac_pj", "hop_pj"});
  const auto levels = field.find("levels");
  Arch arch{.levels = levels ? decode_list(*levels, decode_level, max_levels) : arch_preset(default_arch).levels};
  if (const auto word = field.find("word_bytes")) arch.word_bytes = word->whole(1, max_size);
  if (const auto mac = field.find("mac_pj")) arch.mac_pj = mac->number();
  if (const auto hop = field.find("hop_pj")) arch.hop_pj = hop->number();
  return arch;
}

Arch arch_in(const Field& request) {
  const auto arch = request.find("arch");
  return arch ? decode_arch(*arch) : arch_preset(default_arch);
}

}  // namespace loopnest::inline api

#include "report/labels.hpp"

#include <set>

#include "base/names.hpp"

namespace loopnest::inline report {

std::string sizes_text(const Workload& workload) {
  return joined(mapped(workload.dims, [](const Dimension& dim) { return dim.name + " " + std::to_string(dim.size); }));
}

std::string machine_text(const Arch& arch) {
  std::vector<std::string> parts;
  for (const Level& level : arch.levels) {
    parts.push_back(level.bytes ? level.name + " " + bytes_text(*level.bytes) : level.name);
    if (level.has_array()) parts.push_back(std::to_string(level.rows) + "×" + std::to_string(level.cols) + " array");
  }
  return joined(parts, " → ");
}

std::string layer_label(std::string_view name) {
  if (name.size() <= max_name_bytes) return std::string(name);
  std::size_t head = max_name_bytes / 3;
  std::size_t tail = name.size() - (max_name_bytes - head);
  while (head > 0 && continues_character(name[head])) --head;
  while (tail < name.size() && continues_character(name[tail])) ++tail;
  return std::string(name.substr(0, head)).append("…").append(name.substr(tail));
}

std::string file_stem(std::string_view name) {
  std::string stem = layer_label(name);
  for (char& byte : stem) {
    if (!is_word_character(byte) && static_cast<unsigned char>(byte) < 0x80) byte = '_';
  }
  return stem;
}

// Each number is padded with zeros to one length.
std::string natural_key(std::string_view name) {
  constexpr std::size_t number_length = 20;
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    std::size_t digits = 0;
    while (at + digits < name.size() && is_digit(name[at + digits])) ++digits;
    if (digits > 0 && digits < number_length) key.append(number_length - digits, '0');
    const std::string_view piece = name.substr(at, digits > 0 ? digits : 1);
    key += piece;
    at += piece.size();
  }
  return lower(key);
}

std::vector<std::string> own_bits_texts(const Network& network) {
  std::set<Count> widths;
  for (const Layer& layer : network.layers()) {
    for (const auto& entry : layer.workload.elements.bits) widths.insert(entry.second);
  }
  return mapped(widths, [](Count bits) { return std::to_string(bits); });
}

}  // namespace loopnest::inline report

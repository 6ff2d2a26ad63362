// Small helpers for the names and sizes that people type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/count.hpp"

namespace loopnest {

// ASCII letters only; other bytes stay as they are.
std::string upper(std::string_view text);
std::string lower(std::string_view text);

std::string_view trimmed(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

// "M, N, K" for anything with a `name`.
template <typename Named>
std::string name_list(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return joined(names);
}

// "64 B", "128 KB", "1.5 MB". A KB is 1,024 B. Exact: a size that no unit states in two decimals is given in bytes.
std::string bytes_text(Count bytes);

// Reads "64", "64B", "128 kb", "1.5MiB". Anything else is an Error at `path`.
Count parse_bytes(std::string_view text, const std::string& path);

}  // namespace loopnest

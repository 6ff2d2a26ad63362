// Workloads, machines and layers by name.
#pragma once

#include <string>
#include <string_view>

#include "catalog/network.hpp"
#include "model/arch.hpp"

namespace loopnest::inline report {

// "M 256, N 512, K 512"
std::string sizes_text(const Workload& workload);
// "DRAM → GB 128 KB → 16×16 array → RF 64 B"
std::string machine_text(const Arch& arch);

// A long name loses its middle, since a network's layers differ at their ends.
std::string layer_label(std::string_view name);
// The same as part of a file's name: letters of any script, digits and underscores.
std::string file_stem(std::string_view name);
// Sorts "block2" before "Block10".
std::string natural_key(std::string_view name);

// The different numbers of bits that the layers give themselves, rising.
std::vector<std::string> own_bits_texts(const Network& network);

}  // namespace loopnest::inline report

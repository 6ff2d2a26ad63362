// What the command line reads from files.
#pragma once

#include <string>
#include <vector>

#include "model/message.hpp"
#include "model/network.hpp"

namespace loopnest {

// The whole file, or the standard input for "-". Throws Error unless it is UTF-8 and within the limit.
std::string read_text(const std::string& path);

// The parts of a Pass that were typed.
struct TypedPass {
  Pass pass;
  bool batch = false;
  bool tokens = false;
  bool phase = false;
};

struct OpenedNetwork {
  std::string title;  // "Llama 3 8B, batch 1, prefill of 512 tokens"
  Network network;
  std::vector<Message> warnings;  // what the files' reader assumed or left out, and flags that changed nothing
};

// The sources are the name of one built-in network, or files whose layers join in order. Throws Error.
OpenedNetwork open_network(const std::vector<std::string>& sources, const TypedPass& typed);

}  // namespace loopnest

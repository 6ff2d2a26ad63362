// Networks that have a name, from their published shapes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/network.hpp"

namespace loopnest::inline catalog {

struct BuiltInNetwork {
  std::string name;           // "resnet-50"
  std::string title;          // "ResNet-50", the same in every language
  bool takes_tokens = false;  // all take a batch
  bool decodes = false;
  std::vector<Layer> (*layers)(const Pass&) = nullptr;
};

const std::vector<BuiltInNetwork>& built_in_networks();

// In any letter case. An unknown name is an Error at "network" that lists the known ones.
const BuiltInNetwork& built_in_named(std::string_view name);

// Its built_in() has the defaults for whatever of the pass the network does not take, so that equal networks compare
// equal. Throws Error for an unknown name or a bad pass.
Network built_in_network(std::string_view name, const Pass& pass = {});

}  // namespace loopnest::inline catalog

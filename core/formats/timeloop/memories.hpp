// Timeloop's components as levels: their room, bandwidth and energies.
#pragma once

#include <optional>
#include <vector>

#include "formats/timeloop/extras.hpp"
#include "formats/timeloop/hierarchy.hpp"

namespace loopnest::inline formats {

// A level for each of the memories that are `used`, without arrays, tensors or wiring. `energies` is Accelergy's ERT,
// and may be null.
//
// In Timeloop an element takes one entry of a memory, whatever its width there. So each is a word here, and a level of
// another width has the room and the bandwidth of its entries and the energy of its bits.
Arch read_memories(const Components& components, const std::vector<bool>& used, const Yaml* energies,
                   const std::optional<Extras>& extras, std::vector<Message>& warnings);

// Whether it is there only to hold a mesh.
bool is_dummy(const Component& memory);

}  // namespace loopnest::inline formats
